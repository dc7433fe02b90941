"""The engine's `Player`: a rule set's tables, the networks, and the armies that it has judged so far."""

from typing import Any, NamedTuple

from adjudicator.captain._engine import ffi, lib
from adjudicator.captain.levels import CONFIDENCE
from adjudicator.captain.tables import Tables
from adjudicator.captain.weights import Weights


class Style(NamedTuple):
    """As in `engine/interface.h`. cffi leaves rubbish in any field of an argument that is not given."""

    confidence: float = CONFIDENCE
    hunting: float = 0
    climbing: float = 0
    spreading: float = 0
    noise: float = 0


_PLAIN = Style()


def new_player(tables: Tables, weights: Weights, style: Style = _PLAIN, seed: int = 0) -> Any:
    """It points into `tables` and `weights`, so it must not outlive them."""
    return ffi.gc(lib.new_player(tables.compiled, weights.networks, style, seed), lib.free_player)
