"""Fits one of the engine's networks to examples, by gradient descent.

`engine/network.h` says what a network computes.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from adjudicator.captain._engine import ffi, lib

BATCH = 256
"""Cases."""


class Examples(NamedTuple):
    """Rows as `Examples` in `engine/interface.h` has them."""

    wholes: np.ndarray
    items: np.ndarray

    @staticmethod
    def room_for(wholes: int, whole_features: int, items: int, item_features: int) -> "Examples":
        shapes = (wholes, 1 + lib.OUTPUTS + whole_features), (items, 3 + item_features)
        return Examples(*(np.empty(shape, np.float32) for shape in shapes))

    def for_the_engine(self) -> list:
        return [*(ffi.from_buffer("float[]", x) for x in self), 0, len(self.wholes), 0, len(self.items)]

    def filled(self, by) -> "Examples":
        return Examples(self.wholes[: by.whole_count], self.items[: by.item_count])


class Group(NamedTuple):
    features: np.ndarray
    shares: np.ndarray
    wholes: np.ndarray
    """The row of each item's whole, in rising order."""


class Batch(NamedTuple):
    cases: np.ndarray
    targets: np.ndarray
    features: np.ndarray
    groups: list[Group]


def batches(parts: Sequence[Examples], chance: np.random.Generator) -> Iterator[Batch]:
    """Deals out the cases at random."""
    firsts = np.cumsum([0, *(len(x.wholes) for x in parts)])[:-1]
    wholes, items = (np.concatenate(x) for x in zip(*parts, strict=True))
    cases = wholes[:, 0].astype(int) + np.repeat(firsts, [len(x.wholes) for x in parts])
    owners = items[:, 0].astype(int) + np.repeat(firsts, [len(x.items) for x in parts])
    count = max(1, len(np.unique(cases)) // BATCH)
    dealt = chance.integers(count, size=len(wholes))[cases]
    dealt_items = 2 * dealt[owners] + items[:, 1].astype(int)
    for number in range(count):
        rows = np.flatnonzero(dealt == number)
        own = [np.flatnonzero(dealt_items == 2 * number + group) for group in range(2 * bool(len(items)))]
        groups = [Group(items[x, 3:], items[x, 2:3], np.searchsorted(rows, owners[x])) for x in own]
        in_batch = np.unique(cases[rows], return_inverse=True)[1]
        yield Batch(in_batch, wholes[rows, 1 : 1 + lib.OUTPUTS], wholes[rows, 1 + lib.OUTPUTS :], groups)


def outcome_errors(outputs: np.ndarray, batch: Batch) -> np.ndarray:
    """For a battle's two chances and two shares. A target that is not a number teaches nothing."""
    odds = np.exp(outputs.clip(-30, 30))
    stated = odds / (1 + np.hstack([odds[:, :2].sum(1, keepdims=True).repeat(2, 1), odds[:, 2:]]))
    return np.nan_to_num(stated - batch.targets)


def chance_errors(outputs: np.ndarray, batch: Batch) -> np.ndarray:
    """For the teams' chances, which add up to 1 in each case."""
    odds, errors = np.exp(outputs[:, 0].clip(-30, 30)), np.zeros_like(outputs)
    stated = (
        odds * (np.bincount(batch.cases, batch.targets[:, 0]) / np.bincount(batch.cases, odds))[batch.cases]
    )
    errors[:, 0] = stated - batch.targets[:, 0]
    return errors


Errors = Callable[[np.ndarray, Batch], np.ndarray]
"""How the cross-entropy grows with each output."""


def slopes(layers: dict[str, np.ndarray], batch: Batch, errors_of: Errors) -> tuple[np.ndarray, dict]:
    """The outputs, and how the loss grows with each weight."""
    names = ["first", "second"][: len(batch.groups)]
    units = [np.maximum(x.features @ layers[name], 0) for name, x in zip(names, batch.groups, strict=True)]
    sums = [np.zeros((len(batch.cases), lib.UNITS), np.float32) for _ in names]
    for group, each, total in zip(batch.groups, units, sums, strict=True):
        starts = np.flatnonzero(np.diff(group.wholes, prepend=-1))
        total[group.wholes[starts]] = np.add.reduceat(each * group.shares, starts)
    inputs = np.hstack([*sums, batch.features])
    hidden = np.maximum(inputs @ layers["hidden"], 0)
    outputs = hidden @ layers["output"]
    errors = errors_of(outputs, batch)
    back = errors @ layers["output"].T * (hidden > 0)
    found = {"output": hidden.T @ errors, "hidden": inputs.T @ back}
    for n, (name, group) in enumerate(zip(names, batch.groups, strict=True)):
        onward = back @ layers["hidden"][n * lib.UNITS : (n + 1) * lib.UNITS].T
        found[name] = group.features.T @ (onward[group.wholes] * group.shares * (units[n] > 0))
    return outputs, found


class Learner:
    def __init__(self, layers: dict[str, np.ndarray]) -> None:
        self.layers = layers
        self._means = {name: 0 * x for name, x in layers.items()}
        self._squares = {name: 0 * x + 1 for name, x in layers.items()}

    def step(self, found: dict[str, np.ndarray], rate: float) -> None:
        """A layer takes an equal step in each of its slope's directions (Muon). The rest go by Adam.

        The features are closely related, and Adam alone needs many times the examples to tell them apart.
        """
        for name, slope in found.items():
            mean, square = self._means[name], self._squares[name]
            mean += 0.1 * (slope - mean)
            if slope.shape[1:] == (lib.UNITS,):
                left, _, right = np.linalg.svd(mean, full_matrices=False)
                self.layers[name] -= 2 * rate * left @ right
            else:
                square += 0.002 * (slope * slope - square)
                self.layers[name] -= rate * mean / (np.sqrt(square) + 1e-4)

    def study(self, batch: Batch, errors_of: Errors, rate: float) -> None:
        self.step(slopes(self.layers, batch, errors_of)[1], rate)
