"""What hits cost in a battle. The tables are indexed by the mean of the hits, in sixths."""

from functools import cache, lru_cache
from math import erfc, sqrt

from adjudicator.captain.ground import HEAVIEST

_LENGTH = 24 * HEAVIEST
"""More than a legion can aim at one character in two strike phases."""


@cache
def death_chance(life: int) -> list[float]:
    """The approximate chance that a character with this much life is slain, for each mean of hits."""
    rising = [
        erfc((life - 0.5 - n / 6) / sqrt(n / 6 + 0.01)) / 2 for n in range(1, min(_LENGTH, 18 * life + 36))
    ]
    return [0.0, *rising] + [1.0] * (_LENGTH - 1 - len(rising))


def health(power: int, life: int, last_hit: float) -> float:
    """The share of its worth that a wounded character has left. It keeps `last_hit` until it is slain."""
    return last_hit + (1 - last_hit) * life / power


@lru_cache(maxsize=512)
def harm(power: int, life: int, last_hit: float) -> list[float]:
    """The share of a character's unwounded worth that hits take."""
    whole, slain = health(power, life, last_hit), death_chance(life)
    rising = [
        slain[n] * whole + (1 - slain[n]) * (1 - last_hit) * min(n / 6 * (1 - slain[n] / 3), life - 1) / power
        for n in range(min(_LENGTH, 18 * life + 36))
    ]
    return rising + [whole] * (_LENGTH - len(rising))
