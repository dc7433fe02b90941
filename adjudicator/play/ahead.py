"""What a seat has ordered that has not run yet. These values are stored: a new field needs a default."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Annotated, Self

from adjudicator.orders.ahead import Plan
from adjudicator.orders.codec import STORED

PRESENT_BATTLE = "now"


@dataclass(frozen=True)
class HeldMuster:
    character: str
    """A name, "best" or "none"."""
    using: str | None = None
    taken: bool = False


@dataclass(frozen=True)
class EarlyAnswer:
    character: str | None
    """None declines the offer."""
    using: str | None = None
    """The legion that gives a summoned Angel, or the character shown for a reinforcement."""
    at: str | None = None


@dataclass(frozen=True)
class ForAttack:
    """What was ordered for an attacking legion before its engagement opened."""

    auto_battle: bool = False
    summon: EarlyAnswer | None = None


@dataclass(frozen=True)
class Held:
    """Orders that wait for a later phase of this turn."""

    musters: dict[str, HeldMuster] = field(default_factory=dict)
    no_more_musters: bool = False
    engagements: tuple[int, ...] = ()
    maneuver_done: str = ""
    """The moment of a maneuver that ends once its summons or reinforcement is answered."""
    answers: dict[str, EarlyAnswer] = field(default_factory=dict)
    """Early answers for the open engagement, under "summon" or "reinforce"."""
    attacks: dict[str, ForAttack] = field(default_factory=dict)
    """By the attacking legion's marker."""


@dataclass(frozen=True)
class FiledPlan:
    plan: Annotated[Plan, STORED]
    seen: dict[str, int]
    """The land of each other seat's legion when the plan was sent."""
    attacked: bool = False
    """An attack has cancelled the plan. It stays on file so that `auto roll` does not begin the turn."""


@dataclass(frozen=True)
class StandingOrders:
    habits: tuple[str, ...] = ("carry",)
    flee: dict[str, float | None] = field(default_factory=dict)
    """The ratio of values above which to flee, by marker or "all". A marker's entry overrides "all"."""
    battles: dict[str, bool] = field(default_factory=dict)
    """Whether the captain fights, by `PRESENT_BATTLE`, marker or "all". The first of those found decides."""
    battle_over: float | None = None
    """The captain fights a battle without the seat's Titan if the ratio of values is more than this."""

    def without(self, legions: Collection[str]) -> Self:
        return replace(
            self,
            flee={legion: over for legion, over in self.flee.items() if legion not in legions},
            battles={legion: on for legion, on in self.battles.items() if legion not in legions},
        )


@dataclass(frozen=True)
class OrdersAhead:
    standing: StandingOrders = StandingOrders()
    plan: FiledPlan | None = None
    held: Held = Held()
    draw_vote: int | None = None
    """The turn in which the seat voted for a draw."""
    by_hand: str = ""
    """A moment at which the standing orders do not act."""
    must_ask: str = ""
    """A moment at which not even a forced step is taken."""
    late: str = ""
    """A moment at which the captain decides, because the player has missed the deadline."""
    late_for: str = ""
    """How the moments begin of the turn or half-round that the captain then finishes."""

    @property
    def plan_in_force(self) -> FiledPlan | None:
        return self.plan if self.plan and not self.plan.attacked else None
