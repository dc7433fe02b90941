"""The odds that a player is told."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product

from adjudicator.captain.estimate import force, forecast, reinforcement, run_out
from adjudicator.captain.guessing import best_angel, guesses, known_in
from adjudicator.fog import Knowledge, View
from adjudicator.rules.battlelands import Side

_DEALS = 24


@dataclass(frozen=True, slots=True)
class Odds:
    """How a battle between two captains would go for one seat's legion."""

    chance: float
    """The chance of winning."""
    losses: int
    """How many characters the legion is likely to lose if it wins, less any that join it."""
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
    guessed = guesses(view, knowledge, _DEALS)
    land = view.rules.battleland_at(defending.land)
    gone = run_out(view.supply)
    scores = [view.seats[x.seat].score for x in (attacking, defending)]
    angels = summonses(view, knowledge, attacker)
    chance = lost = 0.0
    for assault, (summons, share), defence in product(guessed[attacker], angels.items(), guessed[defender]):
        winning, _, toll, _ = forecast(
            force(assault.names, scores[0], land, "attacker", summons),
            force(defence.names, scores[1], land, "defender", reinforcement(defence.names, land, gone)),
        ).seen_by(side)
        winning *= assault.chance * share * defence.chance
        chance, lost = chance + winning, lost + winning * toll
    losses = min(round(own.height * lost / chance), own.height - 1)
    return Odds(chance, losses, own.height, len(known_in(view, knowledge, enemy.marker)) < enemy.height)


def summonses(
    view: View, knowledge: Knowledge, attacker: str, deals: int = _DEALS
) -> dict[str | None, float]:
    """The chance of each Angel, or of none, being there for a legion to summon if it attacked."""
    seat = view.legions[attacker].seat
    if seat in view.summoners:
        return {None: 1}
    if seat == view.seat:
        engaged = view.engagements()
        donors = [x.marker for x in view.legions_of(seat) if x.marker != attacker and x.land not in engaged]
        return {best_angel(view.rules, (view.contents[marker] for marker in donors)): 1}
    chances: dict[str | None, float] = defaultdict(float)
    for guess in guesses(view, knowledge, deals)[attacker]:
        chances[guess.summons] += guess.chance
    return chances
