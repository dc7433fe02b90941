"""A battleland as tables for the engine's search. Each is filled in by asking the rules, when first needed.

A hex is its index in `LABELS`, and a set of hexes is a bit mask.
"""

from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import Any

from adjudicator.captain._engine import ffi, lib
from adjudicator.captain.tables import Tables
from adjudicator.rules import maneuvering, striking
from adjudicator.rules.battlelands import EDGES, HEXES, SIDES, WALLED_HEXES, Battleland, steps_between
from adjudicator.rules.masterboard import ENTRY_SIDES
from adjudicator.rules.pieces import Piece
from adjudicator.rules.sight import lines_from

LABELS = (*HEXES, "")
INDEX = {label: hex for hex, label in enumerate(LABELS)}


def _mask(labels: Iterable[str]) -> int:
    return sum(1 << INDEX[label] for label in labels)


@cache
def _in_range(skill: int, label: str) -> list[str]:
    return [x for x in HEXES if 0 < steps_between(x, label) < skill]


class Ground:
    def __init__(self, tables: Tables, land: Battleland) -> None:
        self._tables, self._land, self._characters = tables, land, tables.rules.characters
        self._hazards = frozenset({*land.ground.values(), *land.borders.values()})
        self._made: dict[object, Any] = {}
        """Keeps alive what `compiled` points to. Two threads may make a table, and the first is kept."""
        self.compiled = c = ffi.new("Ground *")
        c.terrain, c.walled = tables.terrains[land.terrain], _mask(WALLED_HEXES) * (land.terrain == "Tower")
        c.home = [INDEX[EDGES[entry]["defender"][1]] for entry in ENTRY_SIDES]
        c.contact = [_mask(land.contact[x]) for x in HEXES]
        c.in_range = [[_mask(_in_range(skill, x)) for x in HEXES] for skill in range(lib.MOST_SKILL + 1)]
        for origin in HEXES:
            for to, lines in lines_from(land, origin).items():
                c.lines[INDEX[origin]][INDEX[to]] = [_mask(lines[0].blockers), _mask(lines[-1].blockers)]

    def prepare(self, ours: Iterable[str], theirs: Iterable[str]) -> None:
        """Fills in the tables that a battle between these characters needs."""
        c, kinds, ours, theirs = self.compiled, self._tables.kinds, set(ours), set(theirs)
        for name in ours | theirs:
            if not c.footwork[kinds[name]]:
                c.footwork[kinds[name]] = self._made.setdefault(name, self._footwork(name))
        for x, y in (*product(ours, theirs), *product(theirs, ours)):
            if not c.strikes[kinds[x]][kinds[y]]:
                if self._characters[x].rangestrikes:
                    c.shots[kinds[x]][kinds[y]] = self._blows(x, y, ranged=True)
                c.strikes[kinds[x]][kinds[y]] = self._blows(x, y, ranged=False)

    def _footwork(self, name: str) -> Any:
        land, table, character = self._land, ffi.new("Footwork *"), self._characters[name]
        costs = maneuvering.step_costs(land, name)
        origins = [*((x, ENTRY_SIDES[0], SIDES[0]) for x in HEXES), *product([""], ENTRY_SIDES, SIDES)]
        for n, (label, entry, side) in enumerate(origins):
            steps = [(to, cost) for to, cost, _ in costs[label] if label or to in EDGES[entry][side]]
            table.easy[n], table.hard[n] = (_mask(to for to, cost in steps if cost == x) for x in (1, 2))
            if character.flies:
                table.flights[n] = _mask(maneuvering.reach(land, entry, (), Piece(side, name, 1, label)))
        table.standing = _mask(x for x in HEXES if maneuvering.can_stand(land, name, x))
        table.drifts = _mask(x for x in HEXES if maneuvering.drift_wounds(land, name, x))
        table.footing = [self._footing(name, x) for x in HEXES]
        table.is_native = bool(character.native & self._hazards)
        return table

    def _footing(self, name: str, label: str) -> float:
        angel, around = self._land.rules.least_angel, sorted(self._land.contact[label])
        gains = (self._gain(name, label, angel, x) - self._gain(angel, x, name, label) for x in around)
        return sum(gains) / 6 / (len(around) or 1)

    def _gain(self, striker: str, origin: str, target: str, to: str) -> int:
        """The sixths of a hit that the ground adds to a strike's mean."""
        x, y, blows = self._characters[striker], self._characters[target], self._blows(striker, target, False)
        dice, number = (table[INDEX[origin]][INDEX[to]] for table in (blows.extra_dice, blows.number))
        return int((x.power + dice) * (7 - number) - x.power * max(1, 3 + x.skill - y.skill))

    def _blows(self, striker: str, target: str, ranged: bool) -> Any:
        """Characters that differ only in their power, or in hazards that are not here, share a table."""
        land, x, y = self._land, self._characters[striker], self._characters[target]
        key = (
            *((each.skill, each.native & self._hazards) for each in (x, y)),
            ranged and (x.magic, y.rank == "lord"),
        )
        if key not in self._made:
            table, targets = (
                ffi.new("Blows *"),
                {label: Piece("defender", target, 1, label) for label in HEXES},
            )
            for origin in HEXES:
                piece, near = Piece("attacker", striker, 0, origin), land.contact[origin]
                aims = [targets[to] for to in _in_range(x.skill, origin) if (to in near) != ranged]
                for aim in aims:
                    if blow := striking.targets(land, (piece, aim), piece, ranged).get(aim.hex):
                        table.extra_dice[INDEX[origin]][INDEX[aim.hex]] = blow.dice
                        table.number[INDEX[origin]][INDEX[aim.hex]] = max(1, blow.number)
            self._made.setdefault(key, table)
        return self._made[key]


ground_of = cache(Ground)
