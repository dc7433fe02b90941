"""From a mail's sentences to the readings that the judge can offer."""

from collections.abc import Sequence
from dataclasses import dataclass

from adjudicator.orders import Order
from adjudicator.play.state import State


@dataclass(frozen=True)
class Match:
    readings: tuple[tuple[Order, ...], ...] = ()
    """The best first, each tried on the seat's view. Several are too close for the judge to choose."""
    unplaced: tuple[str, ...] = ()
    """The sentences that the best reading does not account for."""
    question: str = ""
    """What the player still has to say, if anything."""


def find(state: State, seat: str, sentences: Sequence[str]) -> Match:
    """`sentences` are all that the mail says about play, in their order."""
    return Match(unplaced=tuple(sentences))
