"""What a seat can do now, with each choice's musters, threats, odds and warnings.

All of this is worked out here, from `pending` and the seat's view. The mail puts it into words and
`web.menus` draws it. Where both would use the same words, this package gives the finished phrase.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from adjudicator.fog import Knowledge, View
from adjudicator.reports.decision.danger import may_hold_titan
from adjudicator.rules.actions import SeatAction
from adjudicator.rules.decisions import A, pending


@dataclass(frozen=True)
class Situation:
    view: View
    knowledge: Knowledge | None
    hints: bool
    """Without hints there are no threats and no odds."""
    held_recruits: Mapping[str, str] = field(default_factory=dict)
    """What each legion that has moved is to muster when the turn ends."""
    in_force: Collection[str] = ()
    """The seat's standing orders, as it could type them."""

    @cached_property
    def actions(self) -> tuple[SeatAction, ...]:
        decision = pending(self.view)
        return decision.actions if decision else ()

    def of(self, kind: type[A]) -> list[A]:
        return [action for action in self.actions if isinstance(action, kind)]

    @cached_property
    def titans(self) -> set[str]:
        return may_hold_titan(self.view, self.knowledge)
