"""Searches a mail's mentions for the decisions that it can reach, and writes each draft out as orders."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from adjudicator.orders import Order
from adjudicator.orders import play as o
from adjudicator.orders.ahead import AutoBattle, IfRoll, Plan
from adjudicator.play.matching.acts import Draft
from adjudicator.play.matching.answers import answers
from adjudicator.play.matching.battle import Fighting
from adjudicator.play.matching.mentions import Mention
from adjudicator.play.matching.moves import Moves
from adjudicator.play.matching.newcomers import NEWCOMER
from adjudicator.play.matching.rolls import FACES
from adjudicator.play.matching.search import Guess, search
from adjudicator.play.matching.splits import Splits
from adjudicator.play.plans import next_turn
from adjudicator.play.state import State
from adjudicator.rules import Position, Refusal, options
from adjudicator.rules import actions as a
from adjudicator.rules.lookahead import after

_PLAIN = 2.4
"""What a move has to score to be taken as meant before the roll, if it has no condition."""
_SECOND = 0.1
"""Puts one of two readings behind the other, and keeps both."""


@dataclass(frozen=True)
class Reading:
    score: float
    orders: tuple[Order, ...]
    used: tuple[Mention, ...]
    is_literal: bool = False
    """It assumes nothing, not even the end of the phase."""


def drafts(state: State, seat: str, mentions: Sequence[Mention]) -> list[Reading]:
    """The best first, not yet tried."""
    view = state.view(seat)
    asked = view.question.kind if view.question else ""
    if asked == "split":
        found = _from_the_start(view, seat, mentions)
    elif asked == "move":
        found = _moves(view, seat, mentions)
    elif view.is_fighting(seat) and asked not in ("", "terms"):
        found = _in_battle(view, seat, mentions)
    elif asked or view.is_fighting(seat):
        found = _answers(view, seat, mentions)
    else:
        found = map(_as_plan, _from_the_start(next_turn(state, seat).view(seat), seat, mentions))
    return sorted(found, key=lambda x: -x.score)


def _of(draft: Draft, *kinds: str) -> list[Order]:
    return [line.order for kind in kinds for line in draft.values() if line.kind == kind]


def _endings(guess: Guess, mentions: Sequence[Mention], is_whole: bool = False) -> list[tuple[Guess, bool]]:
    """Whether the phase ends. If the mail does not say, the player is shown both."""
    if any(x.names & {"more", "no done", "no roll"} for x in mentions):
        return [(guess, False)]
    if is_whole or ("end", "") in guess.draft:
        return [(guess, True)]
    return [(replace(guess, is_literal=False), True), (replace(guess, score=guess.score - _SECOND), False)]


def _reading(guess: Guess, *orders: Order) -> Reading:
    return Reading(guess.score, orders, guess.used, guess.is_literal)


def _answers(view: Position, seat: str, mentions: Sequence[Mention]) -> Iterator[Reading]:
    moves = Moves(view, seat)
    acts = [*answers(view, seat), *moves.acts * (view.mover == seat and not view.is_fighting(seat))]
    for guess in search(mentions, lambda _: acts):
        first = _of(guess.draft, "terms", "answer", "proposal", "take", "give", "acquire", NEWCOMER)
        if ("proposal", "") in guess.draft or o.Reject() in first:  # "No. I would give up a Centaur."
            first = [x for x in first if not isinstance(x, o.Concede | o.Accept)]
        orders = [*first, *moves.orders(guess.draft), *_of(guess.draft, "engage", "auto")]
        yield _reading(guess, *dict.fromkeys(orders))


def _moves(view: Position, seat: str, mentions: Sequence[Mention]) -> Iterator[Reading]:
    moves = Moves(view, seat)
    acts = [*moves.acts, *answers(view, seat)]
    mentions = [x for x in mentions if view.roll in (x.rolls or FACES)]
    for guess in search(mentions, lambda _: acts):
        orders, last = moves.orders(guess.draft), _of(guess.draft, "engage", NEWCOMER, "auto")
        unmoved = [x for x in view.legions_of(seat) if not x.moved and options.routes(view, x)]
        is_whole = all(("move", x.marker) in guess.draft for x in unmoved)
        # With every legion moved, the phase ends by itself.
        is_over = sum(isinstance(x, o.LegionMove) for x in orders) == sum(
            not x.moved for x in view.legions_of(seat)
        )
        is_said = ("end", "") in guess.draft
        may_end = (is_said or (orders and (last or not is_over))) and orders != [o.Mulligan()]
        for each, ends in _endings(guess, mentions, is_whole) if may_end else [(guess, False)]:
            yield _reading(each, *orders, *[o.Done()] * ends, *last)


def _from_the_start(view: Position, seat: str, mentions: Sequence[Mention]) -> Iterator[Reading]:
    """Splits, the roll, and the moves on each roll."""
    acts = [*Splits(view, seat).acts, *answers(view, seat)]
    guesses = search([x for x in mentions if x.rolls is None], lambda _: acts)
    for guess in (x for x in guesses[:4] if x.score > guesses[0].score - 1.5):
        splits: list[Order] = [x for x in _of(guess.draft, "split") if isinstance(x, o.Split)]
        last = _of(guess.draft, "auto")
        last_used = max((at for at, x in enumerate(mentions) if any(x is y for y in guess.used)), default=-1)
        rest = [x for at, x in enumerate(mentions) if x.rolls or at > last_used]
        moves = _on_each_roll(view, seat, splits, rest)
        opening = any(options.is_undivided(x) for x in view.legions_of(seat))
        rolls = (
            bool(moves)
            or ("end", "") in guess.draft
            or (not splits and bool(_of(guess.draft, "split", "whole")))
        )
        is_assumed = rolls and ("end", "") not in guess.draft
        for ended, rolling in _endings(guess, mentions, rolls) if splits or rolls else [(guess, False)]:
            first = [*splits, *[o.Roll()] * (rolling and not opening)]
            for each in moves or [Reading(0, (), ())]:
                orders, used = (*first, *each.orders, *last), (*guess.used, *each.used)
                is_literal = (guess if opening else ended).is_literal and not (is_assumed or moves)
                yield Reading(ended.score + each.score, orders, used, is_literal)


def _on_each_roll(view: Position, seat: str, splits: list[Order], mentions: list[Mention]) -> list[Reading]:
    """The best moves for each roll, with and without the `done` that the mail leaves open."""
    if not any(x.rolls or x.is_exact or "best" in x.names for x in mentions):
        return []
    try:
        for split in cast(list[o.Split], splits):
            view = after(view, a.Split(seat, split.legion, split.characters, split.into))
        rolled = {
            n: after(view, a.Roll(seat), n) if view.phase == "split" else replace(view, roll=n) for n in FACES
        }
    except Refusal:
        return []
    found: dict[int, list[Reading]] = {}
    for face, position in sorted(rolled.items()):
        readings = sorted(_moves(position, seat, mentions), key=lambda x: -x.score)
        best = readings[0]
        moving = [x for x in best.orders if not isinstance(x, o.Done | o.Stay | o.MusterNone)]
        is_plain = best.score > _PLAIN or any(x.rolls for x in best.used)
        if (
            moving
            and is_plain
            and all(_is_in_reach(position, x) or any(y.rolls for y in best.used) for x in moving)
        ):
            found[face] = [
                x
                for x in readings
                if x.used == best.used and x.orders[: len(moving)] == best.orders[: len(moving)]
            ][:2]
    if not found:
        return []
    used = tuple(x for readings in found.values() for x in readings[0].used)
    score = max(x[0].score for x in found.values())
    ways = (
        {
            face: tuple(x for x in each[pick].orders if isinstance(x, o.TurnOrder))
            for face, each in found.items()
        }
        for pick in (0, -1)
    )
    return [Reading(score - _SECOND * n, _merged(way), used) for n, way in enumerate(ways)]


def _is_in_reach(view: Position, order: Order) -> bool:
    if not isinstance(order, o.Move):
        return True
    return order.land in options.routes(view, view.legions[order.legion]).moves


def _merged(orders: Mapping[int, tuple[Order, ...]]) -> tuple[Order, ...]:
    """Rolls with the same orders share their lines."""
    rolls: dict[tuple[Order, ...], tuple[int, ...]] = {}
    for face, each in orders.items():
        rolls[each] = (*rolls.get(each, ()), face)
    return tuple(
        x if len(faces) == len(FACES) else IfRoll(faces, cast(Any, x))
        for each, faces in rolls.items()
        for x in each
    )


def _as_plan(reading: Reading) -> Reading:
    steps = tuple(x for x in reading.orders if isinstance(x, o.TurnOrder | IfRoll))
    others = tuple(x for x in reading.orders if x not in steps)
    return replace(reading, orders=(*[Plan(steps)] * bool(steps), *others))


def _in_battle(view: Position, seat: str, mentions: Sequence[Mention]) -> Iterator[Reading]:
    fighting, short = Fighting(view, seat), list(answers(view, seat))
    for guess in search(mentions, lambda draft: [*fighting.acts(draft), *short]):
        first, last = _of(guess.draft, "terms", "answer"), _of(guess.draft, "auto")
        said = [x.order for x in guess.draft.values() if x.kind not in ("end", "hold")]
        if ("proposal", "") in guess.draft:  # "... and if he refuses, I fight"
            said = [x for x in said if not isinstance(x, o.Fight | o.Reject)]
        if said and isinstance(said[-1], o.Settlement):
            # Of two answers the later is likelier, but it may be only a remark.
            rivals = [
                x for x in guess.draft.values() if isinstance(x.order, o.Settlement) and x.order in said
            ]
            for n, line in enumerate(reversed(rivals)):
                others = {id(x) for at, fit in guess.sources.items() if at != line.slot for _, x in fit.said}
                used = tuple(x for x in guess.used if id(x) not in others)
                yield Reading(guess.score - _SECOND * n, (line.order,), used)
            continue
        # The mail goes on to fight, or leaves that to the captain.
        delegates = any(isinstance(x, AutoBattle) for x in last)
        settling = (guess.sources[x.slot] for x in guess.draft.values() if isinstance(x.order, o.Settlement))
        passed_over = {id(x) for fit in settling for _, x in fit.said}
        guess = replace(guess, used=tuple(x for x in guess.used if id(x) not in passed_over))
        first = [x for x in first if not isinstance(x, o.Settlement) and not (delegates and x == o.Fight())]
        # A corrected strike keeps its place among the others.
        draft = {slot: guess.draft[slot] for slot in guess.sources if slot in guess.draft}
        orders = fighting.orders(draft)
        may_end = (orders or (("end", "") in draft and not last)) and o.Hold() not in orders
        # `Fighting.orders` leaves out a carry that no strike allows.
        carries = sum(x.kind.endswith("carry") for x in draft.values())
        literal = replace(
            guess, is_literal=guess.is_literal and carries == sum("carry" in str(x) for x in orders)
        )
        is_whole = ("hold", "") in draft or fighting.places_everybody(draft)
        for each, ends in _endings(literal, mentions, is_whole) if may_end else [(literal, False)]:
            yield _reading(each, *first, *orders, *[o.Done()] * ends, *last)
        if ("end", "") in draft and fighting.may_pass_up_shots(draft):
            # The mail may also pass up the shots that its maneuver leaves open.
            ended = (*first, *orders, *[o.Done()] * bool(may_end), o.Heading("strikes"), o.Done())
            cost = _SECOND if any("no attack" in x.names for x in guess.used) else -2 * _SECOND
            yield Reading(guess.score + cost, ended, guess.used)
