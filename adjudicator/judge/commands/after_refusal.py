"""Lets a player answer a refusal with the correction alone, and keeps the rest of the refused mail."""

from collections.abc import Iterator, Sequence

from adjudicator.judge.commands.boundaries import guess
from adjudicator.judge.commands.guessing import CORRECTING, Guess, trial_of
from adjudicator.judge.commands.holding import is_standard
from adjudicator.judge.commands.questions import is_question
from adjudicator.judge.commands.reading import Reader
from adjudicator.judge.members import offers
from adjudicator.orders import Order, Parsed
from adjudicator.orders.grammar.terminals import is_name
from adjudicator.orders.grammar.tidy import words_of
from adjudicator.orders.parsed import Playing, is_step
from adjudicator.orders.reading.parser import parse
from adjudicator.play.matching import MOST_READINGS
from adjudicator.play.matching.trying import tried
from adjudicator.play.preview import as_seen
from adjudicator.play.receipt import Run, is_preview
from adjudicator.play.state import State
from adjudicator.play.trial import try_out

_WITH_THE_REST = "The judge has read this together with your refused mail."
_THE_REST = "Your refused mail also had these orders, which have not run."
_MOST_NAMES = 3
"""In a reply that may change one word of the refused line."""


def follow_up(reader: Reader, run: Run) -> None:
    """Keeps the lines of a mail that was refused, or offers the kept lines that a mail has left out."""
    game, member = reader.game, reader.submission.member
    if offers.current(game, member):
        return
    is_same_decision = game.state.moment(reader.seat) == reader.view.moment
    if run.refusal:
        lines = [x.order for x in run.receipt.understood if x.fate in ("not run", "refused")]
        if _leaves_out_the_rest(reader, _orders(reader, lines)):
            lines[:0] = (str(x) for x in _rest(reader) if is_step(x))
        play = [x for x in lines if _orders(reader, [x])]
        offers.make(game, member, [], [x.line for x in run.receipt.refused if x.line in play], "", play)
    elif is_same_decision and _leaves_out_the_rest(reader, run.carried_out):
        rest = tried(as_seen(game.state, reader.seat), reader.seat, _rest(reader))
        if any(map(is_step, rest.orders)):
            orders = _in_standard_form(game.state, reader.seat, rest.orders)
            offers.make(game, member, [orders], [], f"{_THE_REST} {rest.fault}".strip(), [*map(str, orders)])


def with_the_rest(reader: Reader, parsed: Parsed) -> Guess | None:
    """The readings of a mail as a correction of the refused one. Standard orders are always run alone."""
    orders, refused = [x.order for x in parsed.orders], reader.refused
    is_plain = all(map(is_standard, parsed.orders)) and all(is_question(x.text) for x in parsed.doubts)
    if not refused or is_plain or is_preview(orders) or not all(isinstance(x, Playing) for x in orders):
        return None
    trial = trial_of(reader, orders)
    is_unread = bool(parsed.doubts or trial.is_unclear)
    alone = guess(reader, parsed).choices if is_unread else [trial.in_standard_form(orders)]
    if not (_leaves_out_the_rest(reader, alone[0]) if alone else is_unread):
        return None
    if (changed := list(dict.fromkeys(_with_one_word_changed(reader, parsed)))) and is_unread:
        return Guess(changed[:MOST_READINGS], [], _WITH_THE_REST)
    # The refused lines come last, since a correction is taken to be about the latest order.
    earlier = [*map(str, _rest(reader)), *refused.unplaced, CORRECTING]
    both = guess(reader, parsed, earlier)
    without = [_in_standard_form(reader.state, reader.seat, _rest(reader))] * is_unread
    choices: dict[frozenset[Order], tuple[Order, ...]] = {}
    for choice in (*changed, *both.choices[:1], *without, *alone[:2]):
        choices.setdefault(frozenset(choice), choice)
    legal = [x for x in choices.values() if any(map(is_step, x)) and not trial_of(reader, x).faults]
    if all(x in alone for x in legal):
        return None
    return Guess(legal[:MOST_READINGS], [x for x in both.unplaced if x not in earlier], _WITH_THE_REST)


def _with_one_word_changed(reader: Reader, parsed: Parsed) -> Iterator[tuple[Order, ...]]:
    """For "Sorry, 7" or "A Lion, then": the legal forms of the refused mail that have the reply's names."""
    refused, lexicon = reader.refused, reader.writer.lexicon
    names = {x for text in parsed.about_play for x in words_of(text) if is_name(x, lexicon)}
    if not refused or len(refused.unplaced) != 1 or len(names) > _MOST_NAMES:
        return
    words = words_of(line := refused.unplaced[0])
    new = names - set(words)
    for at in (at for at, word in enumerate(words) if len(new) == 1 and is_name(word, lexicon)):
        changed = " ".join([*words[:at], *new, *words[at + 1 :]])
        orders = _orders(reader, [changed if x == line else x for x in refused.sentences])
        is_whole = len(orders) == len(refused.sentences) and names <= set(words_of(changed))
        if is_whole and not (trial := trial_of(reader, orders)).faults:
            yield trial.in_standard_form(orders)


def _rest(reader: Reader) -> list[Order]:
    """The play orders of the refused mail that were not refused themselves."""
    refused = reader.refused
    return _orders(reader, [x for x in refused.sentences if x not in refused.unplaced]) if refused else []


def _leaves_out_the_rest(reader: Reader, orders: Sequence[Order]) -> bool:
    """Somebody who repeats any of the other orders has sent all that is still wanted."""
    rest = [x for x in _rest(reader) if is_step(x)]
    return bool(rest) and any(isinstance(x, Playing) for x in orders) and not any(x in orders for x in rest)


def _orders(reader: Reader, lines: Sequence[str]) -> list[Order]:
    return [x.order for x in parse(lines, writer=reader.writer).orders if isinstance(x.order, Playing)]


def _in_standard_form(state: State, seat: str, orders: Sequence[Order]) -> tuple[Order, ...]:
    return try_out(state, seat, orders).in_standard_form(orders)
