"""What an engagement is worth to a seat, in points: the estimate's chances, times what each result brings."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from adjudicator.captain.estimate import Forecast, force, forecast, reinforcement
from adjudicator.captain.growth import growth_factor, potential
from adjudicator.captain.guessing import Guess, Names
from adjudicator.captain.weights import Strategy
from adjudicator.rules.battlelands import Battleland, Side
from adjudicator.rules.ruleset import RuleSet

_SURE_ENOUGH = 0.75
"""The chance of winning at which any enemy attacks with its Titan."""


class Foe(NamedTuple):
    """An enemy legion."""

    land: int
    score: int
    guesses: tuple[Guess, ...]
    titan: float
    """The chance that it holds its seat's Titan."""
    teleports: bool
    """Whether that Titan could teleport."""


class Attack(NamedTuple):
    worth: float
    chance: float
    toll: float
    """The share of the legion that winning costs."""


@dataclass(frozen=True)
class Stakes:
    """The steps of one turn have equal stakes, and so share the cached results of `attack` and `loss`."""

    rules: RuleSet
    strategy: Strategy
    score: int
    titan: float
    """What the seat's own Titan is worth."""
    bounty: float
    """What an enemy's Titan is worth."""
    spite: float
    """What a point of an enemy's losses is worth."""
    gone: frozenset[str]
    """The characters that have run out."""

    def worth(self, names: Names) -> float:
        """The worth of one of the seat's legions, apart from the Titan's life."""
        return potential(self.rules, self.strategy, names) * growth_factor(self.strategy, names)

    def _points(self, points: int) -> float:
        angels = len(self.rules.angels_earned(self.score, self.score + points))
        per_point = self.strategy.points + self.strategy.early_points * (self.score < 400)
        return per_point * points + self.strategy.angel * angels

    def forecast(
        self, side: Side, ours: Names, theirs: Names, score: int, land: Battleland, summons: str | None
    ) -> Forecast:
        """`side` is the seat's, and `score` the enemy's."""
        legions = (ours, self.score), (theirs, score)
        attacker, defender = legions if side == "attacker" else reversed(legions)
        recruit = reinforcement(defender[0], land, self.gone)
        return forecast(
            force(*attacker, land, "attacker", summons), force(*defender, land, "defender", recruit)
        )

    def battle(self, side: Side, ours: Names, theirs: Names, score: int, likely: Forecast) -> float:
        strategy = self.strategy
        winning, losing, toll, their_toll = likely.seen_by(side)
        own, enemy = self.worth(ours), self.spite * potential(self.rules, strategy, theirs)
        slain = enemy + self.bounty * ("Titan" in theirs)
        dead = own + self.titan * ("Titan" in ours)
        victory = slain + self._points(value(self.rules, theirs, score)) - strategy.toll * toll * own
        scored = strategy.enemy_points * value(self.rules, ours, self.score)
        defeat = strategy.wear * their_toll * enemy - dead - scored
        return winning * victory + losing * defeat + (1 - winning - losing) * (slain - dead)

    def flight(self, names: Names) -> float:
        return -self.worth(names) - self.strategy.enemy_points * value(self.rules, names, 0) / 2

    @lru_cache(maxsize=4096)  # noqa: B019 - the cache is meant to outlive the instance
    def attack(self, names: Names, summons: str | None, foe: Foe) -> Attack:
        land = self.rules.battleland_at(foe.land)
        worth = chance = toll = 0.0
        for share, theirs, _ in foe.guesses:
            likely = self.forecast("attacker", names, theirs, foe.score, land, summons)
            outcome = self.battle("attacker", names, theirs, foe.score, likely)
            if self.rules.lords.isdisjoint(theirs):
                points = self._points(value(self.rules, theirs, 0) // 2)  # if the enemy flees
                outcome = min(outcome, self.spite * potential(self.rules, self.strategy, theirs) + points)
            worth += share * outcome
            chance += share * likely.attacker
            toll += share * likely.attackers_toll
        return Attack(worth, chance, toll)

    @lru_cache(maxsize=4096)  # noqa: B019
    def loss(self, names: Names, land: Battleland, foe: Foe) -> float:
        """What it costs a legion to be within an enemy's reach. The enemy attacks only if that pays."""
        cost = 0.0
        for share, theirs, summons in foe.guesses:
            likely = self.forecast("defender", names, theirs, foe.score, land, summons)
            outcome = self.battle("defender", names, theirs, foe.score, likely)
            if land.rules.lords.isdisjoint(names):
                outcome = max(outcome, self.flight(names))
            # An enemy is as careful of its own Titan as we are of ours.
            daring = min(1, likely.attacker / _SURE_ENOUGH) ** 2 if "Titan" in theirs else 1
            cost -= share * daring * min(0, outcome)
        return cost


value: Callable[[RuleSet, Names, int], int] = lru_cache(maxsize=4096)(RuleSet.value_of)
