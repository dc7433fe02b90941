"""The answer to `odds Rd01 Bu03`."""

from adjudicator.captain import battle_odds
from adjudicator.fog import Knowledge, View


def odds_between(first: str, second: str, view: View, knowledge: Knowledge | None) -> str:
    """The first attacks the second where it stands, unless the two have met already."""
    for marker in (first, second):
        if marker not in view.legions or not view.legions[marker].height:
            return f"{marker} is not on the board."
    attacker, defender = view.legions[first], view.legions[second]
    seats = {attacker.seat, defender.seat}
    if not view.seat or view.seat not in seats or seats <= {view.seat, *view.partners(view.seat)}:
        return "Name one of your own legions and one of an enemy's, the attacker first."
    if view.battle and not {first, second}.isdisjoint(view.engaged.legions.values()):
        return "That battle has begun, and odds are only for one that has not."
    if attacker.land == defender.land and defender.side:
        attacker, defender = defender, attacker
    odds = battle_odds(view, attacker.marker, defender.marker, knowledge)
    own, enemy = (attacker, defender) if attacker.seat == view.seat else (defender, attacker)
    unseen = f" You have not seen all of {enemy.marker}, so this is the mean over what it may hold."
    return (
        f"If {attacker.marker} attacks {defender.marker} in {view.rules.lands[defender.land]}, "
        f"your {own.marker} is {odds}.{unseen * odds.guessed} "
        "That is for a battle between two captains, with any summons or reinforcement."
    )
