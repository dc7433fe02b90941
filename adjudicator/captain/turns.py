"""Weighs the seat's moves, each by the whole turn that it would begin."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any

from adjudicator.captain._engine import ffi, lib
from adjudicator.captain.levels import Level
from adjudicator.captain.worlds import Change, Worlds
from adjudicator.rules import options
from adjudicator.rules.actions import EndMoves, Move, Mulligan, Teleport
from adjudicator.rules.masterboard import ENTRY_SIDES
from adjudicator.rules.threats import ROLLS

AnyMove = Move | Teleport | EndMoves

_MOST_MULLIGANS = 6
"""The captain's own limit where a house rule sets none."""
_OUT_OF_THE_RUNNING = 0.04
"""A turn that is this far behind the best is not worth a look at the replies."""


def move_values(worlds: Worlds, level: Level, standing_in: bool) -> dict[AnyMove | Mulligan, float]:
    """The best few of the legal actions."""
    for world in worlds:
        world.spares_titan = standing_in
    legal = list(_legal(worlds))
    if standing_in:
        legal = [x for x in legal if not _risks_the_titan(worlds, x)] or legal
    values = {x: weigh(worlds, x).chance for x in legal}
    if level.turns:
        values = _whole_turns(worlds, level, sorted(legal, key=values.__getitem__, reverse=True))
    view, found = worlds.view, dict[AnyMove | Mulligan, float](values.items())
    if options.may_mulligan(view) and view.mulligans < _MOST_MULLIGANS:
        by_roll = roll_values(worlds)
        found[Mulligan(worlds.seat)] = max(values.values()) + fmean(by_roll) - by_roll[view.roll - 1]
    return found


def _legal(worlds: Worlds) -> Iterator[AnyMove]:
    view, seat = worlds.view, worlds.seat
    if not options.must_move(view)[1]:
        yield EndMoves(seat)
    for legion in view.legions_of(seat):
        routes = options.routes(view, legion)
        for land, sides in routes.moves.items():
            yield from (Move(seat, legion.marker, land, side) for side in sides or [None])
        for land, sides in routes.teleports.items():
            walks_there = land in routes.moves
            if not (sides or walks_there):
                yield Teleport(seat, legion.marker, land, options.lords_of(view, legion)[0])
            others = (x for x in sides if x not in routes.moves.get(land, ()))
            yield from (Teleport(seat, legion.marker, land, "Titan", side) for side in others)


def _risks_the_titan(worlds: Worlds, move: AnyMove) -> bool:
    return not isinstance(move, EndMoves) and bool(move.side) and "Titan" in worlds.view.contents[move.legion]


def _whole_turns(worlds: Worlds, level: Level, ranked: list[AnyMove]) -> dict[AnyMove, float]:
    """Of first moves that lead to the same turn, the one that gains most by itself is kept."""
    values, keys = dict[AnyMove, float](), set()
    for move in (*ranked[: level.turns], *(x for x in ranked if isinstance(x, EndMoves))):
        turn = weigh(worlds, move, goes_on=True)
        if turn.key not in keys:
            keys.add(turn.key)
            values[move] = turn.chance
    floor = max(values.values()) - _OUT_OF_THE_RUNNING
    best = sorted((x for x in values if values[x] > floor), key=values.__getitem__, reverse=True)[
        : level.replies
    ]
    return {x: weigh(worlds, x, goes_on=True, looks_ahead=True).chance for x in best} if best[1:] else values


def weigh(worlds: Worlds, move: AnyMove, goes_on: bool = False, looks_ahead: bool = False) -> Any:
    """The engine's `Turn`, with the captain's further moves if it `goes_on`."""
    first, count = ffi.NULL, len(worlds.compiled)
    if not isinstance(move, EndMoves):
        place = worlds.tables.lands[move.land], ENTRY_SIDES.index(move.side or ENTRY_SIDES[0])
        first = ffi.new("Move *", (worlds.legions[move.legion], *place, isinstance(move, Teleport)))
    if looks_ahead:  # the replies of many seats take longer
        count = max(1, count // max(1, sum(not x.out for x in worlds.view.seats.values()) - 1))
    return lib.weigh_turn(worlds.player, worlds.compiled, count, first, goes_on and bool(first), looks_ahead)


def roll_values(worlds: Worlds, *changes: Change) -> list[float]:
    """For each roll, the value of the mover's turn as the captain would play it."""
    copies, values = worlds.changed(*changes), []
    for roll in ROLLS:
        for number in range(len(copies)):
            copies[number].roll = roll
            lib.view_as(worlds.player, copies + number, copies[number].mover, False)
        values.append(lib.weigh_turn(worlds.player, copies, len(copies), ffi.NULL, True, False).chance)
    return values
