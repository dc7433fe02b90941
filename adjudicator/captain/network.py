"""A small neural network that says how good a battle looks. `python -m benchmarks.captain.learn` trains it.

Each character's features pass through a layer of their own. The results are added up for each side, weighted
by the characters' shares of its strength, and pass with the features of the whole battle through one more.

The layers use fixed-point integers, because numpy's sums of floats differ between machines, and every
machine must play the same game.
"""

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Rows = Sequence[Sequence[float]]
"""For each feature, its weight in every unit of a layer."""
Sums = NDArray[np.int64]
"""The input of each unit of a layer, multiplied by `_SCALE` squared."""

_SCALE = 1 << 12
"""Features and weights are multiplied by this to make integers of them."""


class Weights(NamedTuple):
    own_character: Rows
    enemy_character: Rows
    setting: Rows
    """For the features that no maneuver changes."""
    outcome: Rows
    own_side: Rows
    enemy_side: Rows
    output: Rows
    """One row, for the units of the last layer and then a constant."""


class Layer:
    def __init__(self, rows: Rows) -> None:
        self._weights: Sums = np.rint(np.multiply(rows, _SCALE)).astype(np.int64)

    def sums(self, features: ArrayLike, share: float = 1) -> Sums:
        return np.asarray(np.multiply(features, share * _SCALE), np.int64) @ self._weights


class Network:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._characters = Layer(weights.own_character), Layer(weights.enemy_character)
        self._sides = Layer(weights.own_side), Layer(weights.enemy_side)
        self._setting, self._outcome = Layer(weights.setting), Layer(weights.outcome)
        *self._output, self._constant = weights.output[0]

    def setting(self, features: Sequence[float]) -> Sums:
        return self._setting.sums(features)

    def character(self, enemy: bool, share: float, features: Sequence[float]) -> Sums:
        units = np.maximum(self._characters[enemy].sums(features), 0)
        return self._sides[enemy].sums(units, share / _SCALE**2)

    def evaluate(self, sums: Sums, outcome: Sequence[float]) -> float:
        """The result's tanh is the likely score, from -1 to 1. `sums` is `setting` plus every `character`."""
        units = np.maximum(sums + self._outcome.sums(outcome), 0).tolist()
        total: float = sum(map(mul, units, self._output))
        return total / _SCALE**2 + self._constant
