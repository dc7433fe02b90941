"""Self-play in battle, which trains the networks that judge a maneuver."""

from bisect import bisect_left, bisect_right
from functools import cache
from random import Random
from typing import NamedTuple

from adjudicator.captain._engine import ffi, lib

from adjudicator.captain.ground import ground_of
from adjudicator.captain.stakes import stakes
from adjudicator.captain.tables import Tables
from adjudicator.captain.weights import Weights
from adjudicator.rules.battlelands import SIDES
from adjudicator.rules.masterboard import ENTRY_SIDES
from training.armies import Army, army
from training.learner import Examples, outcome_errors
from training.practice import Practice

_ARMIES = 8000
_BATTLES = 20
"""In a job."""
_STRAYING = 0.2
"""The share of maneuvers in which one character goes astray, so that the networks see what mistakes cost."""


class Meeting(NamedTuple):
    terrain: str
    entry: int
    armies: tuple[Army, Army]
    summons: str | None


class Arena:
    """Fights battles in the engine."""

    def __init__(self, tables: Tables, seed: int) -> None:
        self.tables, rules = tables, tables.rules
        self._armies, self._values = _armies(seed)
        self._grounds = {x: ground_of(tables, rules.battlelands[x]) for x in rules.terrains}
        for ground in self._grounds.values():
            ground.prepare(rules.characters, rules.characters)

    def meeting(self, chance: Random) -> Meeting:
        """Most are close."""
        first, within = chance.choice(self._armies), chance.choices([1.3, 2, 99], [12, 5, 3])[0]
        low, high = (
            bisect_left(self._values, first.value / within),
            bisect_right(self._values, first.value * within),
        )
        armies = first, self._armies[chance.randrange(low, high)]
        terrain = chance.choice(self.tables.rules.terrains)
        entry = chance.randrange(len(ENTRY_SIDES)) * (terrain != "Tower")
        summons = chance.choices([None, *self.tables.rules.angels], [5, 1, 4])[0]
        return Meeting(terrain, entry, armies[:: chance.choice((1, -1))], summons)

    def fight(self, weights: Weights, m: Meeting, efforts: list[int], chance: Random, examples=ffi.NULL):
        kinds, rules = self.tables.kinds, self.tables.rules
        pieces = [
            [(kinds[name], *[rules.power_of(name, x.score)] * 2, lib.OUTSIDE) for name in x.names]
            for x in m.armies
        ]
        summons = kinds.get(m.summons, lib.NONE)
        ground = self._grounds[m.terrain].compiled
        battle = ffi.new("Battle *", [ground, m.entry, 1, summons, [*map(len, pieces)], pieces])
        stakes = [[_stakes(*m.armies[::turn], chance)] for turn in (1, -1)]
        straying, seed = _STRAYING * bool(examples), chance.getrandbits(64)
        return lib.play_battle(
            self.tables.compiled, weights.networks, battle, stakes, efforts, straying, seed, examples
        )

    def practice(self) -> Practice:
        return Practice(self._play, outcome_errors, memory=600, passes=8)

    def _play(self, weights: Weights, chance: Random) -> dict[str, Examples]:
        most = 7 * _BATTLES
        rooms = [Examples.room_for(most, lib.BATTLE_FEATURES, 20 * most, lib.FIGHTER_FEATURES) for _ in SIDES]
        examples = ffi.new("Examples[]", [x.for_the_engine() for x in rooms])
        for _ in range(_BATTLES):
            # Some opponents are careless, as people can be.
            self.fight(weights, self.meeting(chance), chance.choices([150, 0], [9, 1], k=2), chance, examples)
        return {side: room.filled(by) for side, room, by in zip(SIDES, rooms, examples, strict=True)}


@cache
def _armies(seed: int) -> tuple[list[Army], list[int]]:
    chance = Random(f"armies {seed}")
    found = sorted((army(chance) for _ in range(_ARMIES)), key=lambda x: x.value)
    return found, [x.value for x in found]


def _stakes(ours: Army, theirs: Army, chance: Random) -> list[float]:
    """Such as a game would set."""
    draw = 0 if "Titan" in ours.names else 1 if "Titan" in theirs.names else 0.5
    return list(stakes(draw, chance.uniform(0.1, 0.4), chance.uniform(0.1, 0.4)))
