"""A seat's view as the engine's positions: one world for each deal of the legions that it has not seen."""

from collections.abc import Callable, Iterable, Iterator
from statistics import fmean
from typing import Any

from adjudicator.captain._engine import ffi, lib
from adjudicator.captain.guessing import deals
from adjudicator.captain.levels import CONFIDENCE
from adjudicator.captain.player import new_player
from adjudicator.captain.tables import tables_of
from adjudicator.captain.weights import shipped
from adjudicator.fog import Knowledge
from adjudicator.rules.house import house_of
from adjudicator.rules.masterboard import ENTRY_SIDES
from adjudicator.rules.position import Position

World = Any
"""A pointer to the engine's `Position`."""
Change = Callable[[World], object]


class Worlds:
    """Its values are the chance that the seat's team wins the game, averaged over the worlds."""

    def __init__(
        self,
        view: Position,
        seat: str,
        knowledge: Knowledge | None,
        count: int,
        confidence: float = CONFIDENCE,
    ) -> None:
        self.view, self.seat, self.tables = view, seat, tables_of(view.rules)
        self.player = new_player(self.tables, shipped())
        self.seats = {name: index for index, name in enumerate(view.seats)}
        self.teams = {name: index for index, team in enumerate(view.teams) for name in team}
        self.legions = {marker: index for index, marker in enumerate(view.legions)}
        self.deals = deals(view, knowledge or Knowledge(), count)
        self.compiled = ffi.new("Position[]", count)
        for number, (world, deal) in enumerate(zip(self, self.deals, strict=True)):
            self._set_seats(world)
            self._set_legions(world, deal)
            world.confidence[self.teams[seat]] = confidence
            world.rounding = (number + 0.5) / count
            lib.view_as(self.player, world, self.seats[seat], self._is_next())

    def __iter__(self) -> Iterator[World]:
        return (self.compiled + number for number in range(len(self.compiled)))

    def _set_seats(self, world: World) -> None:
        view, house = self.view, house_of(self.view)
        world.seat_count, world.turn, world.roll = len(self.seats), view.turn, view.roll
        world.mover, world.is_twins = self.seats[view.mover], any(team[1:] for team in view.teams)
        world.titans_teleport, world.towers_teleport = house.titan_teleport, house.tower_teleport
        world.teleported, world.summoned = view.teleported, view.mover in view.summoners
        world.seats = [
            (
                self.teams[x.name],
                x.score,
                len(x.markers) + len(view.legions_of(x.name)),
                x.has_titan and not x.out,
            )
            for x in view.seats.values()
        ]
        world.supply = [1] * len(self.tables.kinds)
        for name, left in view.supply.items():
            lib.set_supply(world, self.tables.kinds[name], max(0, left))

    def _set_legions(self, world: World, deal: dict[str, tuple[str, ...]]) -> None:
        for x in self.view.legions.values():
            army = self._army(world, self.seats[x.seat], deal[x.marker])
            legion = world.legions[lib.add_legion(world, army, self.seats[x.seat], self.tables.lands[x.land])]
            if x.seat == self.view.mover and (x.moved or x.side):
                legion.moved, legion.may_muster = True, not x.mustered
                legion.entry = ENTRY_SIDES.index(x.side) if x.side else 0

    def _is_next(self) -> bool:
        """Whether the seat's moves come before any other seat's."""
        view = self.view
        order = [name for name, seat in view.seats.items() if not seat.out or name == view.mover]
        return self.seat == order[(order.index(view.mover) + (view.phase != "split")) % len(order)]

    def _army(self, world: World, seat: int, names: Iterable[str]) -> Any:
        held = self.tables.held(names)
        return lib.army_of(self.player, world, seat, held, len(held))

    def holding(self, marker: str, names: Iterable[str]) -> Change:
        legion, seat, held = self.legions[marker], self.seats[self.view.legions[marker].seat], tuple(names)
        return lambda world: lib.set_army(world, legion, self._army(world, seat, held))

    def splitting_off(self, marker: str, names: Iterable[str]) -> Change:
        """Adds the new legion, and leaves the old one as it is."""
        legion, held = self.view.legions[marker], tuple(names)
        seat, land = self.seats[legion.seat], self.tables.lands[legion.land]
        return lambda world: lib.add_legion(world, self._army(world, seat, held), seat, land)

    def changed(self, *changes: Change) -> Any:
        """Copies of the worlds."""
        copies = ffi.new("Position[]", list(self.compiled))
        for number in range(len(copies)):
            for change in changes:
                change(copies + number)
        return copies

    def value(self, *changes: Change) -> float:
        """After some changes, and the engagements and musters that the mover has still to settle."""
        copies = self.changed(*changes)
        return fmean(self.value_of(copies + number) for number in range(len(copies)))

    def value_of(self, world: World) -> float:
        chances = lib.after_turn(self.player, world)
        return float(chances.of[self.teams[self.seat]])


def chances(game: Position) -> dict[str, float]:
    """Each seat's chance of winning, in a position whose legions are all known. Partners share theirs."""
    worlds = Worlds(game, game.mover, None, 1, confidence=0)
    by_team = lib.after_turn(worlds.player, worlds.compiled)
    return {seat: by_team.of[team] for seat, team in worlds.teams.items()}
