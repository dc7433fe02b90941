"""A rule set as the tables that the engine looks things up in. Each is filled in by asking the rules."""

from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from adjudicator.captain import strength
from adjudicator.captain._engine import ffi, lib
from adjudicator.captain.weights import Layers, shipped
from adjudicator.rules import movement
from adjudicator.rules.battlelands import SIDES
from adjudicator.rules.characters import MAX_HEIGHT
from adjudicator.rules.masterboard import ENTRY_SIDES
from adjudicator.rules.mustering import recruits
from adjudicator.rules.ruleset import RuleSet
from adjudicator.rules.threats import ROLLS

_NEXT_RUNG = 0.4
"""How much of a character's promise is that of the best character that it musters."""


class Tables:
    """`kinds`, `lands` and `terrains` give the engine's index for each name or number."""

    def __init__(self, rules: RuleSet, weights: Layers) -> None:
        self.rules, self._weights = rules, weights
        self.might = {name: strength.might(weights, x) for name, x in rules.characters.items()}
        self.kinds = _indexes(sorted(self.might, key=lambda name: (name == "Titan", self.might[name])))
        self.lands, self.terrains = _indexes(rules.lands), _indexes(rules.terrains)
        self.compiled: Any = ffi.new("Rules *")
        self._set_totals()
        self._set_kinds(self._set_musters())
        self._set_lands()
        self._set_reach()

    def _set_totals(self) -> None:
        c, rules = self.compiled, self.rules
        c.kind_count, c.terrain_count, c.land_count = len(self.kinds), len(self.terrains), len(self.lands)
        c.titan, c.tower = self.kinds["Titan"], self.terrains["Tower"]
        c.angel_count, c.angels = len(rules.angels), [self.kinds[x] for x in rules.angels]
        c.angel_points, c.teleport_score = [*rules.angels.values()], movement.TITAN_TELEPORT_SCORE
        c.newcomer_share = self._weights["newcomers"].tolist()
        for (terrain, t), (e, entry) in product(self.terrains.items(), enumerate(ENTRY_SIDES)):
            c.ground[t][e] = strength.entry_features(rules.battlelands[terrain], entry)

    def _set_musters(self) -> dict[str, dict[str, int]]:
        """Returns how many of each character muster each other."""
        supply, found = dict.fromkeys(self.kinds, 1), {name: dict[str, int]() for name in self.kinds}
        for terrain, t in self.terrains.items():
            table, offered = self.compiled.terrains[t], self.rules.offered_in(terrain)
            table.offered_count, table.offered = len(offered), [self.kinds[x] for x in offered]
            for name, kind in self.kinds.items():
                for recruit, ways in recruits(terrain, [name] * MAX_HEIGHT, supply, rules=self.rules).items():
                    table.needed[offered.index(recruit)][kind] = needed = max(1, min(map(len, ways)))
                    found[name] |= {recruit: needed} if terrain != "Tower" else {}
        return found

    def _set_kinds(self, musters: dict[str, dict[str, int]]) -> None:
        rules, promises = self.rules, dict[str, float]()
        for name, index in reversed(self.kinds.items()):
            x, kind = rules.characters[name], self.compiled.kinds[index]
            kind.power, kind.skill, kind.value = x.power, x.skill, rules.value_of([name])
            kind.is_lord, kind.is_angel = name in rules.lords, name in rules.angels
            kind.returns = x.rank != "creature" and name != "Titan"
            kind.flies, kind.shoots, kind.magic, kind.might = (
                x.flies,
                x.rangestrikes,
                x.magic,
                self.might[name],
            )
            kind.strength = [
                [strength.strength(self._weights, x, rules.battlelands[terrain], side) for side in SIDES]
                for terrain in self.terrains
            ]
            stronger = ((promises[y], needed) for y, needed in musters[name].items() if y in promises)
            kind.next_promise, kind.next_needs = max(stronger, default=(kind.might, 0))
            kind.promise = promises[name] = kind.might + _NEXT_RUNG * (kind.next_promise - kind.might)

    def _set_lands(self) -> None:
        rules, index = self.rules, self.lands
        for number, land in rules.lands.items():
            table = self.compiled.lands[index[number]]
            table.terrain, table.is_tower = self.terrains[land.terrain], number in rules.towers
            table.exit_count = len(land.exits)
            table.exits = [
                (
                    index[to],
                    ENTRY_SIDES.index(rules.lands[to].sides[number]),
                    to in land.first_steps,
                    to in land.onward,
                )
                for to in land.exits
            ]
            for to in movement.tower_teleports(number, ["Titan"], (), rules=rules):
                table.teleports[index[to]] = True
            for *passed, end in movement.walks(rules, number, max(ROLLS)):
                approach = self.compiled.approaches[index[number]][index[end]]
                if not approach.steps[1]:
                    way = int(approach.steps[0] > 0)
                    approach.steps[way], approach.passed[way] = len(passed) + 1, [index[x] for x in passed]
                    approach.entries[way] = ENTRY_SIDES.index(rules.lands[end].sides[[number, *passed][-1]])

    def _set_reach(self) -> None:
        """Where the next turns lead over the empty board, with the best choice for each roll."""
        c, count = self.compiled, len(self.lands)
        landings = np.array([[self._landings(number, roll) for roll in ROLLS] for number in self.lands])
        terrains = np.array([c.lands[n].terrain for n in range(count)])

        def a_turn_earlier(chances: Any, now: Any = 0) -> Any:
            """Whole numbers keep the sums exact. Each turn multiplies them by six."""
            return np.maximum(chances, now)[landings].max(axis=2).sum(axis=1)

        steps = np.array([[c.approaches[a][b].steps[0] for b in range(count)] for a in range(count)])
        second = a_turn_earlier(np.where(steps, 7 - steps, 0))
        later = np.stack([6 * second, a_turn_earlier(second)], axis=2).tolist()
        there = (terrains[:, None] == np.arange(len(self.terrains))).astype(int)
        soon = [0 * there]
        for turn in range(4):
            soon.append(a_turn_earlier(soon[-1], there * 6**turn))
        for a in range(count):
            c.lands[a].landings = terrains[landings[a]].tolist()
            c.lands[a].soon = [(soon[turns][a] / 6**turns).tolist() for turns in (2, 4)]
            for b in range(count):
                c.approaches[a][b].later = later[a][b]
        for t in self.terrains.values():
            c.terrains[t].ease = soon[2][:, t].sum() / 36 / count

    def _landings(self, origin: int, roll: int) -> list[int]:
        lands = [*movement.ordinary_moves(origin, roll, (), (), rules=self.rules)] or [origin]
        return [self.lands[x] for x in (lands * lib.MOST_LANDINGS)[: lib.MOST_LANDINGS]]

    def held(self, names: Iterable[str]) -> bytes:
        return bytes(self.kinds[name] for name in names)


def _indexes(names: Iterable[Any]) -> dict[Any, int]:
    return {name: index for index, name in enumerate(names)}


@cache
def tables_of(rules: RuleSet) -> Tables:
    return Tables(rules, shipped().parts["strength"])
