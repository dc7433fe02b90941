"""The numbers that the captain plays by. `python -m training` makes them all."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adjudicator.captain._engine import ffi, lib

Matrix = NDArray[np.float32]
Layers = Mapping[str, Matrix]


def _layers(wholes: int, items: int = 0) -> dict[str, tuple[int, int]]:
    groups = {"first": (items, lib.UNITS), "second": (items, lib.UNITS)} if items else {}
    return groups | {
        "hidden": (len(groups) * lib.UNITS + wholes, lib.UNITS),
        "output": (lib.UNITS, lib.OUTPUTS),
    }


SHAPES = {
    "attacker": _layers(lib.BATTLE_FEATURES, lib.FIGHTER_FEATURES),
    "defender": _layers(lib.BATTLE_FEATURES, lib.FIGHTER_FEATURES),
    "estimate": _layers(lib.ESTIMATE_FEATURES),
    "chance": _layers(lib.TEAM_FEATURES, lib.LEGION_FEATURES),
}
"""Each network's layers."""


class Weights:
    """`parts` has the networks of `SHAPES`, and "strength" for `strength.py`."""

    def __init__(self, parts: Mapping[str, Mapping[str, Any]]) -> None:
        self.parts = {
            name: {layer: np.array(rows, np.float32) for layer, rows in layers.items()}
            for name, layers in parts.items()
        }
        for name, shapes in SHAPES.items():
            if {layer: rows.shape for layer, rows in self.parts[name].items()} != shapes:
                raise ValueError(f"The {name} network does not fit its features. Train the captain again.")
        attacker, defender, estimate, chance = (_pointers(self.parts[name]) for name in SHAPES)
        self.networks = ffi.new("Networks *", [[attacker, defender], estimate, chance])
        """It points into `parts`, so it must not outlive this object."""


def _pointers(layers: Layers) -> list[Any]:
    at = {name: ffi.from_buffer("float[]", rows) for name, rows in layers.items()}
    return [[at.get("first", ffi.NULL), at.get("second", ffi.NULL)], at["hidden"], at["output"]]


@cache
def shipped() -> Weights:
    return Weights(json.loads((files(__package__) / "data" / "weights.json").read_bytes())["weights"])
