"""The odds that a player is told."""

from collections import Counter
from dataclasses import dataclass

from adjudicator.captain.estimate import Estimator
from adjudicator.captain.guessing import Deal, best_angel, deals, known_in
from adjudicator.fog import Knowledge, View
from adjudicator.rules.battlelands import Side
from adjudicator.rules.position import Legion

_DEALS = 24


@dataclass(frozen=True, slots=True)
class Odds:
    """How a battle between two captains would go for one seat's legion."""

    chance: float
    """The chance of winning."""
    losses: int
    """How many characters the legion is likely to lose if it wins."""
    height: int
    guessed: bool
    """Whether some of the enemy legion is unseen."""

    def __str__(self) -> str:
        # The estimate is good to a few points, and no battle is certain.
        percent = 5 * round(20 * self.chance)
        if not percent:
            return "under 5% to win"
        chance = "over 95%" if percent == 100 else f"{'about ' * self.guessed}{percent}%"
        losses = f"{self.losses} of {self.height}" if self.losses else "none"
        return f"{chance} to win, likely losing {losses}"


def battle_odds(view: View, attacker: str, defender: str, knowledge: Knowledge | None = None) -> Odds:
    """The odds of a battle on the defender's land, for whichever of the two legions is the view's own.

    `knowledge` is what the seat has deduced. What is unseen is averaged over what it could be.
    """
    attacking, defending = view.legions[attacker], view.legions[defender]
    one_is_own = (attacking.seat == view.seat) != (defending.seat == view.seat)
    if not (one_is_own and attacking.height and defending.height):
        raise ValueError("The odds are between one of the seat's legions and another seat's.")
    knowledge = knowledge or Knowledge()
    side: Side = "attacker" if attacking.seat == view.seat else "defender"
    own, enemy = (attacking, defending) if side == "attacker" else (defending, attacking)
    meetings = Counter(
        (deal[attacker], deal[defender], _summons(view, deal, attacking))
        for deal in deals(view, knowledge, _DEALS)
    )
    estimator, chance, lost = Estimator(view), 0.0, 0.0
    for (attackers, defenders, summons), count in meetings.items():
        winning, toll = estimator.forecast(attacking, attackers, defending, defenders, summons)[side]
        chance, lost = chance + winning * count / _DEALS, lost + winning * toll * count / _DEALS
    losses = min(round(own.height * lost / chance), own.height - 1)
    return Odds(chance, losses, own.height, len(known_in(view, knowledge, enemy.marker)) < enemy.height)


def _summons(view: View, deal: Deal, attacker: Legion) -> str | None:
    """The best Angel that a legion could summon if it attacked."""
    engaged = view.engagements()
    donors = (
        x for x in view.legions_of(attacker.seat) if x.marker != attacker.marker and x.land not in engaged
    )
    return (
        None if attacker.seat in view.summoners else best_angel(view.rules, (deal[x.marker] for x in donors))
    )
