"""What a review holds. A chance is a share of 1, and a `log` is the log number of a moment."""

from dataclasses import dataclass
from typing import Literal

from adjudicator.drawing.motions import Motion

MARGIN_OF_ERROR = 0.03
"""The captain cannot tell chances apart that are closer than this, so a smaller difference is left out."""

ChoiceKind = Literal["split", "move", "engagement", "newcomer", "maneuver", "muster"]


@dataclass(frozen=True)
class Moment:
    log: int
    turn: int
    chances: dict[str, float]
    """Each seat's chance of winning. Partners have the same."""


@dataclass(frozen=True)
class TurningPoint:
    log: int
    turn: int
    text: str
    seat: str
    """The seat whose chance changed most."""
    before: float
    after: float


@dataclass
class Luck:
    movement: float = 0
    """The chance that the seat's own movement rolls gave it, beyond average rolls."""
    battle: float = 0
    """The same for both sides' dice in its battles."""
    hits: int = 0
    expected_hits: float = 0
    hits_against: int = 0
    expected_hits_against: float = 0


@dataclass(frozen=True)
class Play:
    """One way to answer a decision. The text tells only how it differs from the other way."""

    text: str
    chance: float
    trails: tuple[Motion, ...] = ()
    """The legions' moves that differ, or else every step of a maneuver."""
    lands: tuple[int, ...] = ()
    """The lands to outline, for steps that move nothing."""


@dataclass(frozen=True)
class Choice:
    log: int
    """Just before the choice."""
    turn: int
    seat: str
    kind: ChoiceKind
    played: Play
    better: Play

    @property
    def cost(self) -> float:
        return self.better.chance - self.played.chance


@dataclass(frozen=True)
class Review:
    entries: int
    """The length of the log that was reviewed."""
    moments: list[Moment]
    turning_points: list[TurningPoint]
    luck: dict[str, Luck]
    choices: list[Choice]
    """Seat by seat, the costliest first."""
    margin_of_error: float = MARGIN_OF_ERROR

    def choices_of(self, seat: str) -> list[Choice]:
        return [choice for choice in self.choices if choice.seat == seat]
