"""A small neural network that says how good a battle looks. `python -m benchmarks.captain.learn` trains it.

Each character's signs pass through a layer of their own. What comes out is added up for each side, weighed
by the characters' shares of its strength, and passes with the signs of the whole battle through one more.
"""

from collections.abc import Iterable, Sequence
from operator import mul
from struct import Struct
from typing import NamedTuple

Rows = Sequence[Sequence[float]]
"""For each sign, its weight in every unit of a layer."""

_BITS = 64
_FINE = 1 << 12
"""Signs and weights are counted in such parts of one."""


class Weights(NamedTuple):
    own_character: Rows
    enemy_character: Rows
    setting: Rows
    """For what no maneuver changes."""
    course: Rows
    own_side: Rows
    enemy_side: Rows
    verdict: Rows
    """One row, for the units of the last layer and then a constant."""


class Layer:
    """Keeps each row as one long integer with a place for every unit, so that one product does a whole row.

    That is ten times faster than lists of floats. Such sums can be added to each other before they are read.
    """

    def __init__(self, rows: Rows) -> None:
        self._rows = [sum(round(x * _FINE) << _BITS * unit for unit, x in enumerate(row)) for row in rows]
        self._form = Struct(f"<{len(rows[0])}q")
        self._sign_bits = sum(1 << _BITS * unit + _BITS - 1 for unit in range(len(rows[0])))

    def sums(self, signs: Iterable[float], share: float = 1) -> int:
        scale = share * _FINE
        total: int = sum(map(mul, [int(x * scale) for x in signs], self._rows))
        return total

    def units(self, sums: int) -> list[int]:
        """Each in parts of `_FINE` squared, and none below zero."""
        # Adding the sign bits keeps a negative unit from borrowing from its neighbour.
        packed = ((sums + self._sign_bits) ^ self._sign_bits).to_bytes(self._form.size, "little")
        return [x if x > 0 else 0 for x in self._form.unpack(packed)]


class Network:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._characters = Layer(weights.own_character), Layer(weights.enemy_character)
        self._sides = Layer(weights.own_side), Layer(weights.enemy_side)
        self._setting, self._course = Layer(weights.setting), Layer(weights.course)
        *self._verdict, self._constant = weights.verdict[0]

    def setting(self, signs: Iterable[float]) -> int:
        return self._setting.sums(signs)

    def character(self, enemy: bool, share: float, signs: Iterable[float]) -> int:
        layer = self._characters[enemy]
        return self._sides[enemy].sums(layer.units(layer.sums(signs)), share / _FINE**2)

    def verdict(self, sums: int, course: Iterable[float]) -> float:
        """Its tanh is the likely score, from -1 to 1. `sums` adds up `setting` and every `character`."""
        total: float = sum(map(mul, self._course.units(sums + self._course.sums(course)), self._verdict))
        return total / _FINE**2 + self._constant
