"""What the game waits for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, islice
from typing import TypeVar

from adjudicator.rules import actions as a
from adjudicator.rules import options
from adjudicator.rules.position import Position, QuestionKind

Actions = Iterator[a.SeatAction]
A = TypeVar("A", bound=a.SeatAction)


@dataclass(frozen=True, slots=True)
class Decision:
    seat: str
    kind: QuestionKind
    actions: tuple[a.SeatAction, ...]
    """All that is legal, except conceding, proposing terms and resigning, which need no asking."""

    def of(self, kind: type[A]) -> list[A]:
        return [action for action in self.actions if isinstance(action, kind)]


def pending(p: Position) -> Decision | None:
    """The decision that the game waits for. On a view it is None unless it is that seat's."""
    if not p.question:
        return None
    return Decision(p.question.seat, p.question.kind, tuple(_legal(p)))


def forced(p: Position) -> a.SeatAction | None:
    """The next step of a decision that has only one possible outcome, and so need not be asked."""
    # An engagement can always be conceded or settled, so its questions are asked even with one listed answer.
    if not p.question or p.question.kind == "fight" or (p.engagement and p.engagement.terms):
        return None
    if p.question.kind in ("strike", "strike_back"):
        only_owed = options.owed_strikes(p.fight).keys() == options.strikes(p.fight).keys()
        return forced_strike(p) if only_owed else None
    first, *others = islice(_legal(p), 2)
    return None if others else first


def forced_strike(p: Position) -> a.Strike | None:
    """One of the strikes that must be made, if none of them leaves a choice."""
    owed = options.owed_strikes(p.fight)
    choices = [(hex, target) for hex, aims in owed.items() for target, blows in aims.items() for _ in blows]
    if choices and len(choices) == len(owed):
        return a.Strike(p.engaged.seats[p.fight.acting], *choices[0])
    return None


def _legal(p: Position) -> Actions:
    assert p.question
    seat = p.question.seat
    yield from _BY_KIND[p.question.kind](p, seat)
    if p.engagement and p.engagement.terms and p.engagement.terms.by != seat:
        yield from (a.Accept(seat), a.Reject(seat))


def _split(p: Position, seat: str) -> Actions:
    if not any(options.is_undivided(legion) for legion in p.legions_of(seat)):
        yield a.Roll(seat)
    for legion in options.splittable(p, seat):
        yield from (a.Split(seat, legion.marker, part) for part in options.splits(p, legion))


def _move(p: Position, seat: str) -> Actions:
    if options.may_mulligan(p):
        yield a.Mulligan(seat)
    for legion in p.legions_of(seat):
        routes = options.routes(p, legion)
        for land, sides in routes.moves.items():
            yield from (a.Move(seat, legion.marker, land, side) for side in sides or [None])
        for land, sides in routes.teleports.items():
            yield from (a.Teleport(seat, legion.marker, land, "Titan", side) for side in sides)
            if not sides:
                yield from (a.Teleport(seat, legion.marker, land, x) for x in options.lords_of(p, legion))
    if not options.must_move(p)[1]:
        yield a.EndMoves(seat)


def _fight(p: Position, seat: str) -> Actions:
    yield a.Fight(seat)
    if options.may_flee(p):
        yield a.Flee(seat)


def _newcomers(p: Position, seat: str) -> Actions:
    if summonses := options.summonses(p):
        yield from (a.Summon(seat, name, donor) for name, donor in summonses)
        yield a.Decline(seat, "summon")
    if recruits := options.reinforcements(p):
        yield from (a.Reinforce(seat, name, way) for name, ways in recruits.items() for way in ways)
        yield a.Decline(seat, "reinforce")


def _maneuver(p: Position, seat: str) -> Actions:
    battle = p.fight
    newcomers = list(_newcomers(p, seat))
    yield from newcomers
    waiting = {piece.name: options.reach(battle, piece) for piece in battle.outside(battle.active)}
    for name, hexes in waiting.items():
        yield from (a.Enter(seat, name, hex) for hex in hexes)
        if hexes:
            yield a.Abandon(seat, name)
    for piece in battle.of(battle.active):
        if piece.hex:
            yield from (a.Step(seat, piece.hex, hex) for hex in options.reach(battle, piece))
    if not newcomers and not any(waiting.values()):
        yield a.EndManeuver(seat)


def _strike(p: Position, seat: str) -> Actions:
    for hex, targets in options.strikes(p.fight).items():
        for target, (_, *weaker) in targets.items():
            yield a.Strike(seat, hex, target)
            yield from (a.Strike(seat, hex, target, blow.dice, blow.number) for blow in weaker)
    if not options.owed_strikes(p.fight):
        yield a.EndStrikes(seat)


def _carry(p: Position, seat: str) -> Actions:
    yield from (a.Carry(seat, hex) for hex in options.carries(p.fight))
    yield a.Decline(seat, "carry")


def _spoils(p: Position, seat: str) -> Actions:
    if angels := options.acquisitions(p):
        yield from (a.Acquire(seat, name) for name in angels)
        yield a.Decline(seat, "acquire")
    yield from _newcomers(p, seat)


def _muster(p: Position, seat: str) -> Actions:
    for marker, recruits in options.musters(p).items():
        yield from (a.Muster(seat, marker, name, way) for name, ways in recruits.items() for way in ways)
        yield a.Muster(seat, marker, None)


_BY_KIND: dict[QuestionKind, Callable[[Position, str], Actions]] = {
    "split": _split,
    "move": _move,
    "engage": lambda p, seat: (a.Engage(seat, land) for land in p.engagements()),
    "fight": _fight,
    "terms": lambda p, seat: iter(()),
    "maneuver": _maneuver,
    "strike": _strike,
    "strike_back": _strike,
    "carry": _carry,
    "spoils": _spoils,
    "muster": _muster,
    "take": lambda p, seat: (a.Take(seat, count) for count in options.takes(p, seat)),
    "give": lambda p, seat: (a.Give(seat, x) for x in combinations(options.givable(p, seat), p.taking)),
}
