"""Holds back a mail that was fully understood, if its writer may still not have meant it to run."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

from adjudicator.judge.commands.gm import MAX_REASON
from adjudicator.orders import Mistake, Parsed, ahead, anytime, gm, loose, play
from adjudicator.orders.base import BaseOrder
from adjudicator.orders.grammar.tidy import uncommented, words_of
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.parsed import Line, place_of, suggestion
from adjudicator.orders.reading.parser import parse
from adjudicator.play.matching import second_thoughts

_Message = anytime.Press | anytime.Memo | anytime.Appeal | gm.Announce
_MAY_BE_PRESS = "This may be a part of your press, and could not be taken back."
_WITHDRAWN = "This message seems to end by taking itself back."
_GOES_ON = "The judge would publish this whole reason, and would act on no condition or correction in it."
_MAY_BE_ASIDE = (
    "All of this paragraph would be part of your message. If some of it is meant for the judge, it would "
    "change none of your orders."
)
_MAY_BE_PRIVATE = (
    "All of this paragraph would go to the other player, and none of it would be an order. Press that is "
    "closed by a line with `end` is sent at once."
)


def with_doubtful_orders(parsed: Parsed, orders_in_press: Collection[str]) -> Parsed:
    """Turns each doubtful order into a suggestion, which a `yes` runs unchanged."""
    press_at = min((place_of(x) for x in parsed.orders if isinstance(x.order, anytime.Press)), default=None)
    has_more = bool(parsed.answer) or not all(isinstance(x.order, _Message) for x in parsed.orders)
    kept, held = [], []
    for place, group in groupby(parsed.orders, place_of):
        lines = list(group)
        below_press = press_at is not None and place > press_at
        causes = (_doubt_about(x, below_press, has_more, orders_in_press) for x in lines)
        if cause := next(filter(None, causes), ""):
            first, meant = lines[0], tuple(x.order for x in lines)
            returned = tuple(row for order in meant for row in str(order).splitlines())
            held.append(
                Mistake(first.number, first.text, cause + suggestion(meant), meant, returned, at=first.at)
            )
        else:
            kept += lines
    return replace(parsed, orders=kept, mistakes=sorted([*parsed.mistakes, *held], key=place_of))


def _doubt_about(line: Line, below_press: bool, mail_has_more: bool, orders_in_press: Collection[str]) -> str:
    order = line.order
    if isinstance(order, _Message) and not line.has_end:
        if isinstance(order, anytime.Press) and any(x in order.text for x in orders_in_press):
            return _MAY_BE_PRIVATE
        is_for_players = isinstance(order, anytime.Press) and order.to != "gm"
        if is_for_players and (line.further_line or second_thoughts.names_the_judge(order.text)):
            return _MAY_BE_PRIVATE
        if mail_has_more and (line.further_line or second_thoughts.may_turn_to_the_judge(order.text)):
            return _MAY_BE_ASIDE
    if isinstance(order, anytime.Press | anytime.Appeal | gm.Announce):
        return _WITHDRAWN * second_thoughts.withdraws(order.text)
    if isinstance(order, gm.Command):
        will_be_refused = len(order.reason) > MAX_REASON
        return "" if will_be_refused or second_thoughts.is_one_statement(order.reason) else _GOES_ON
    return _MAY_BE_PRESS * (
        below_press and (is_for_good(order) or loose.may_be(order, play.Fight)) and not is_standard(line)
    )


def is_standard(line: Line) -> bool:
    return not isinstance(line.order, loose.Loose) and uncommented(line.text).strip() == str(line.order)


def is_for_good(order: object) -> bool:
    if isinstance(order, loose.Loose):
        return any(map(is_for_good, order.readings))
    if isinstance(order, loose.Answering | ahead.Conditional):
        return is_for_good(order.order)
    return order.GIVES_UP if isinstance(order, BaseOrder) else isinstance(order, loose.Proposing)


def with_unread_comments(parsed: Parsed, writer: Writer, sheet: Sequence[str] = ()) -> Parsed:
    """Counts the writer's own comment as unread if it has second thoughts, or comes with a `yes`."""
    judges = {part.strip() for line in sheet for part in line.split("#")}
    unread, about_play = list(parsed.unread), list(parsed.about_play)
    for comment in parsed.comments:
        text = comment.text
        if judges.issuperset(map(str.strip, text.split("#"))) or text.isdigit() or not words_of(text):
            continue
        if says_yes(parsed) or (second_thoughts.has_second_thoughts(text) and not _is_order(text, writer)):
            unread.append(comment)
            after = (at for at, x in enumerate(about_play, 1) if "#" in x and x.endswith(text))
            about_play.insert(next(after, len(about_play)), text)
    return replace(parsed, unread=unread, about_play=about_play)


def says_yes(parsed: Parsed) -> bool:
    confirms = any(isinstance(line.order, anytime.Confirm) for line in parsed.orders)
    return confirms or bool(parsed.answer and parsed.answer.yes)


def _is_order(comment: str, writer: Writer) -> bool:
    """Whether a comment is only an order that was left out with `#`, such as `if roll 3: done`."""
    parsed = parse([comment], writer=writer)
    is_exact = [str(x.order) for x in parsed.orders] == [uncommented(comment).strip()]
    return is_exact or (bool(parsed.orders) and not (parsed.doubts or second_thoughts.corrects(comment)))
