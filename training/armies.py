"""Legions such as games produce, for battles outside a game."""

import random
from functools import lru_cache
from typing import NamedTuple

from adjudicator.rules import CHARACTERS, LANDS
from adjudicator.rules.characters import MAX_HEIGHT, without
from adjudicator.rules.mustering import recruits
from adjudicator.rules.ruleset import STANDARD

SUPPLY = {name: x.counters for name, x in CHARACTERS.items() if name != "Titan"}


class Army(NamedTuple):
    names: tuple[str, ...]
    score: int

    @property
    def value(self) -> int:
        return STANDARD.value_of(self.names, self.score)


@lru_cache(maxsize=65536)
def _recruits(terrain: str, *names: str) -> list[str]:
    """The box has few Warlocks and Guardians, so no legion is given more than two of them."""
    scarce = [name for name in names if CHARACTERS[name].rank == "demi-lord"]
    offered = recruits(terrain, names, SUPPLY)
    return [name for name in offered if not scarce[1:] or CHARACTERS[name].rank == "creature"]


def army(chance: random.Random) -> Army:
    """A legion that has wandered, mustered, split and been wounded for some turns."""
    turns = int(chance.triangular(0, 60, 0))
    names = chance.sample(without(STANDARD.starting_legion, ["Titan", "Angel"]), 3)
    lords = ["Titan"] * (chance.random() < 0.35)
    while chance.random() < 0.3 and len(lords) < 3:
        lords.append("Archangel" if chance.random() < turns / 150 else "Angel")
    for _ in range(turns):
        stops = chance.choices(list(LANDS.values()), k=2)
        if offered := [name for land in stops for name in _recruits(land.terrain, *sorted(names + lords))]:
            names.append(max(offered, key=lambda name: STANDARD.value_of([name]) * chance.uniform(0.6, 1)))
        if len(names + lords) > MAX_HEIGHT:
            names = sorted(names, key=lambda name: STANDARD.value_of([name]) + 6 * chance.random())[2:]
    names = names[: MAX_HEIGHT - len(lords)]
    if chance.random() < 0.3:
        names = chance.sample(names, chance.randint(not lords, len(names)))
    return Army(tuple(sorted(names + lords)), int(turns * chance.uniform(0, 20)))
