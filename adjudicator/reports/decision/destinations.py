"""Which of a legion's destinations are fit to suggest."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from adjudicator.captain import suggestions
from adjudicator.fog import View
from adjudicator.reports.decision.danger import threats_at
from adjudicator.rules import options
from adjudicator.rules.position import Legion


class _Prospect(NamedTuple):
    muster: int
    """The value of the best recruit there."""
    threats: set[tuple[str, int]]
    """Each enemy legion with each roll on which it could come, as things stand."""
    possible: set[tuple[str, int]]
    """The same, with the threats that are only possible."""
    loss: float
    """The chance that the threats cost the legion."""

    def beats(self, other: Self) -> bool:
        """Whether it is better in muster or in threats, and worse in neither."""
        own, others = ((-x.muster, len(x.threats), len(x.possible)) for x in (self, other))
        # A threat on fewer rolls is no safer if it comes from a stronger legion.
        as_safe = self.threats <= other.threats and self.possible <= other.possible
        as_safe |= own[1:] <= others[1:] and self.loss <= other.loss
        return as_safe and own < others


def peaceful(view: View, legion: Legion) -> list[int]:
    return [land for land, sides in options.routes(view, legion).moves.items() if not sides]


def unbeaten(view: View, legion: Legion, lands: Iterable[int]) -> list[int]:
    """The peaceful destinations among `lands` that no other beats on both the muster and the threats.

    The captain also weighs later turns, but a player can check a suggestion only against these two.
    """
    prospects = {land: _prospect(view, legion, land) for land in lands}
    return [land for land, own in prospects.items() if not any(x.beats(own) for x in prospects.values())]


def _prospect(view: View, legion: Legion, land: int) -> _Prospect:
    found = threats_at(view, legion, land)
    recruits = options.recruits_at(view, legion, land)
    return _Prospect(
        muster=max((view.rules.value_of([name]) for name in recruits), default=0),
        threats={(x.legion, roll) for x in found for roll in x.rolls if not x.behind},
        possible={(x.legion, roll) for x in found for roll in x.rolls},
        loss=suggestions.risk(view, legion, land, (x for x in found if not x.behind)),
    )
