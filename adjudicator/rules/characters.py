"""A kind of character, and arithmetic on collections of characters' names."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

MAX_HEIGHT = 7
Rank = Literal["lord", "demi-lord", "creature"]


@dataclass(frozen=True, slots=True)
class Character:
    name: str
    plural: str
    rank: Rank
    power: int
    skill: int
    flies: bool
    rangestrikes: bool
    counters: int
    native: frozenset[str]
    magic: bool = False
    """Its rangestrike needs no line of sight, is never harder than a strike, and can hit a Lord."""
    short: str = ""
    """Three letters for the text map, if the name's first three are also another character's."""


def holds(legion: Iterable[str], wanted: Iterable[str]) -> bool:
    return Counter(wanted) <= Counter(legion)


def without(legion: Iterable[str], leaving: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted((Counter(legion) - Counter(leaving)).elements()))
