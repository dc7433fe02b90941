"""Offers the commands that a GM's sentences stand for, and asks for a reason that is missing."""

import re
from collections.abc import Sequence
from dataclasses import replace

from adjudicator.judge.commands import shown
from adjudicator.judge.commands.gm import lacks_reason
from adjudicator.judge.commands.reading import Reader
from adjudicator.judge.members import delivery, names, offers
from adjudicator.orders import Line, Order, Parsed, anytime, gm
from adjudicator.orders.grammar.lines import split_reason
from adjudicator.orders.parsed import Answer, place_of
from adjudicator.orders.reading.gm_prose import Facts, read_prose
from adjudicator.orders.reading.parser import parse
from adjudicator.orders.spelling import parted
from adjudicator.play.receipt import Run, is_preview
from adjudicator.reports.model import Receipt, Refused
from adjudicator.reports.news.offer import NOT_YET
from adjudicator.store.member_values import Offer

_WHY = "That needs a reason, which every player will be told. Reply with the reason alone."
_PUBLIC = 'Every player will be told the reason. To change it, reply with "because" and other words.'
_REPLACED = "You sent other commands, so those that waited for your answer are dropped."
_MOVED_ON = "Play has moved on since that offer, so it did not run. Answer `yes` again if it still holds."
_NUMBER = re.compile(r"\b\d+\b")


def settle(reader: Reader, parsed: Parsed) -> Run | None:
    """None if the mail is to be settled like a player's."""
    game, sent = reader.game, reader.submission
    typed = [line.order for line in parsed.orders]
    if sent.role != "gm" or not sent.by_mail or parsed.too_long or anytime.Confirm() in typed:
        return None
    prose = [x for x in parsed.doubts if not x.meant]
    reading = read_prose([x.text for x in prose], _facts(reader))
    found = [Line(prose[at].number, "", order, prose[at].at) for at, order in reading.commands]
    orders = [x.order for x in sorted([*parsed.orders, *parsed.suggested, *found], key=place_of)]
    old = offers.current(game, sent.member)
    answered = old if old and old.number == sent.offer and parsed.answer != Answer(False) else None
    is_yes = answered and parsed.answer and parsed.answer.yes and len(answered.choices) == 1
    if answered and is_yes and not prose and shown.is_outdated(game, sent):
        delivery.tell(sent.member, _MOVED_ON, at_once=False)
        return _offer(reader, [*answered.choices[0], *orders], ())
    last = sent.member.submissions.offer
    if last and last.number == sent.offer and last.generation == sent.member.generation and not orders:
        if changed := _with_new_number(reader, last, parsed):
            return _offer(reader, changed, ())
        if not old and parsed.answer and parsed.answer.yes and len(last.choices) == 1:
            delivery.tell(sent.member, _MOVED_ON, at_once=False)
            return _offer(reader, list(last.choices[0]), [x.text for x in prose])
        answered = last if not (old or last.choices or parsed.answer) else answered
    if answered and prose and not orders:
        return _with_new_reason(reader, answered, " ".join(x.text for x in prose))
    if not found and (is_preview(typed) or not lacks_reason(orders)):
        return None
    if answered and parsed.answer and len(answered.choices) == 1:
        orders[:0] = answered.choices[0]
    elif old:
        delivery.tell(sent.member, _REPLACED, at_once=False)
    orders = [x for x in orders if not isinstance(x, anytime.Preview)]
    reason = reading.reason or reading.explanation * lacks_reason(orders)
    reasoned = [because(x, reason) for x in orders]
    left = [x for x in (reading.reason, reading.explanation) if x and (x != reason or reasoned == orders)]
    run = _offer(reader, reasoned, [*reading.unplaced, *left])
    run.receipt.refused = [
        Refused(x.text, x.cause) for x in prose if x.text in reading.unplaced and x in parsed.mistakes
    ]
    return run


def _with_new_number(reader: Reader, offer: Offer, parsed: Parsed) -> list[Order]:
    """As in "No, 45" or "Yes, but make it 85", if the offer is one command with one number."""
    said = [split_reason(x.text)[0] for x in parsed.doubts]
    said += [str(parsed.answer.number)] if parsed.answer and parsed.answer.number > 1 else []
    numbers = _NUMBER.findall(" ".join(said))
    command = offer.choices[0][0] if [len(x) for x in offer.choices] == [1] else None
    if not isinstance(command, gm.Command) or len(old := _NUMBER.findall(command.words())) != 1:
        return []
    if len(new := set(numbers) - set(old)) != 1:
        return []
    changed = parse([_NUMBER.sub(new.pop(), command.words())], role="gm", writer=reader.writer).orders
    return [because(x.order, command.reason) for x in changed]


def _with_new_reason(reader: Reader, offer: Offer, words: str) -> Run | None:
    """Any words answer the question why. Only `because ...` changes the reason of an offer."""
    before, reason = split_reason(words)
    if not offer.choices:
        waiting = parse("\n".join(parted(offer.sentences)).splitlines(), role="gm", writer=reader.writer)
        orders = [because(x.order, words if before else reason) for x in waiting.orders]
        return _offer(reader, orders, offer.unplaced) if orders else None
    if before or offer.choices[1:]:
        return None
    orders = [because(x, reason, anew=True) for x in offer.choices[0]]
    return _offer(reader, orders, offer.unplaced) if tuple(orders) != offer.choices[0] else None


def _offer(reader: Reader, orders: list[Order], unplaced: Sequence[str]) -> Run:
    """The commands are not tried, since a refusal could tell a GM who plays what is hidden."""
    game, member, written = reader.game, reader.submission.member, [str(x) for x in orders]
    if lacks_reason(orders):
        offers.make(game, member, [], unplaced, "\n".join([*written, "", _WHY]), written)
    else:
        has_reason = any(isinstance(x, gm.Command) and x.reason for x in orders)
        offers.make(game, member, [orders], unplaced, _PUBLIC * has_reason, ())
    return Run(Receipt(problem=NOT_YET))


def because(order: Order, reason: str, anew: bool = False) -> Order:
    if isinstance(order, gm.Command) and not isinstance(order, gm.Announce) and (anew or not order.reason):
        return replace(order, reason=reason)
    return order


def _facts(reader: Reader) -> Facts:
    game = reader.game
    return Facts(
        reader.writer,
        reader.submission.arrived_at.date(),
        {seat: name for seat, name in names.shown(game).items() if seat != "GM"},
        {seat: each.score for seat, each in reader.view.seats.items()},
        {x.number: x.seat for x in game.row.appeals if x.open},
        [number for number, x in enumerate(game.row.applications, 1) if x.open],
    )
