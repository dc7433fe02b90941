"""How hard the captain thinks. Effort is counted in positions, so that every machine plays the same game."""

from dataclasses import dataclass

CONFIDENCE = 0.4
"""How much better than its rivals the captain takes itself to be, as the logarithm of its odds at the start.
Without this it would stake its Titan on any battle that is a shade better than even."""


@dataclass(frozen=True, slots=True)
class Level:
    deals: int
    """How many guesses are made at the unseen legions."""
    turns: int
    """How many first moves, or splits, are played out into whole turns."""
    replies: int
    """How many of the best turns are also weighed against the other seats' replies."""
    positions: int
    """About how many ends of a maneuver are judged."""
    slips: float = 0
    """How much chance of winning it may overlook in a choice."""


FULL = Level(deals=8, turns=14, replies=5, positions=4000)
QUICK = Level(deals=1, turns=2, replies=0, positions=150)
EASY = Level(deals=1, turns=0, replies=0, positions=0, slips=0.04)
