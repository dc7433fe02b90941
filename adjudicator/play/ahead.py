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
    """None declines."""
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
    """To "summon" or "reinforce", for the open engagement."""
    attacks: dict[str, ForAttack] = field(default_factory=dict)
    """By the attacking legion's marker."""


@dataclass(frozen=True)
class FiledPlan:
    plan: Annotated[Plan, STORED]
    seen: dict[str, int]
    """Where the other seats' legions stood when it was sent."""
    attacked: bool = False
    """An attack has dropped the plan. It is kept so that no standing order begins the turn in its place."""


@dataclass(frozen=True)
class StandingOrders:
    habits: tuple[str, ...] = ("carry",)
    flee: dict[str, float | None] = field(default_factory=dict)
    """By marker, which beats "all"."""
    battles: dict[str, bool] = field(default_factory=dict)
    """By marker, which beats "all". `PRESENT_BATTLE` beats both."""
    battle_over: float | None = None
    """The captain gets a battle without the Titan in which one side is worth over so many times the other."""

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
    """The turn in which it was cast."""
    by_hand: str = ""
    """A moment at which the standing orders do not act."""
    must_ask: str = ""
    """A moment at which not even a forced step is taken."""
    late: str = ""
    """A moment at which the captain decides, because the player has missed the deadline."""

    @property
    def plan_in_force(self) -> FiledPlan | None:
        return self.plan if self.plan and not self.plan.attacked else None
