"""What fighting, giving up or settling an engagement would bring. The mail and the page both say it."""

from adjudicator.captain import battle_odds
from adjudicator.fog import Knowledge, View
from adjudicator.reports.wording import best_first, series
from adjudicator.rules import actions as a
from adjudicator.rules import options
from adjudicator.rules.battlelands import SIDES, opposite
from adjudicator.rules.characters import MAX_HEIGHT, value_of
from adjudicator.rules.lookahead import after


def outcome(view: View, action: a.SeatAction) -> str:
    """Who would score what, if the seat gave up or settled."""
    later = after(view, action)
    # A fallen Titan's other legions score too, and only their own seat knows them.
    if fallen := [x.name for x in view.seats.values() if x.has_titan and not later.seats[x.name].has_titan]:
        return (
            "Both Titans die"
            if fallen[1:]
            else "Your Titan dies"
            if action.seat in fallen
            else "Their Titan dies"
        )
    gains = {x.name: later.seats[x.name].score - x.score for x in view.seats.values()}
    return series(f"{seat} scores {points}" for seat, points in gains.items() if points) or "Nobody scores"


def points_of_battle(view: View) -> str:
    """What the winner would score for the other legion, counting its dead but no newcomer yet to come."""
    engagement, wins = view.engaged, []
    for side in sorted(SIDES, key=lambda side: engagement.seats[side] != view.seat):
        loser, seat = engagement.legions[opposite(side)], engagement.seats[side]
        names = [*view.contents[loser], *(name for marker, name in engagement.fallen if marker == loser)]
        points = value_of(names, view.seats[engagement.opponent(seat)].score)
        titan = " (and slays a Titan)" * ("Titan" in view.contents[loser])
        wins.append(f"{points} for {'you' if seat == view.seat else seat}{titan}")
    return f"A win scores {series(wins, 'or')}"


def odds(view: View, knowledge: Knowledge | None) -> str:
    attacker, defender = (view.engaged.legions[side] for side in SIDES)
    estimate = str(battle_odds(view, attacker, defender, knowledge))
    if view.battle and (view.engaged.fallen or any(piece.hits for piece in view.battle.pieces)):
        return f"{estimate}, if the survivors began afresh and unhurt"
    return estimate


def coming_reinforcement(view: View) -> str:
    """For the defender, before the battle (rule 7.9)."""
    later, marker = view.copy(), view.engaged.legions["defender"]
    full = view.legions[marker].height == MAX_HEIGHT
    if full:
        later.change_legion(marker, height=MAX_HEIGHT - 1)
    if not (recruits := options.recruits_at(later, later.legions[marker], view.engaged.land)):
        return "No reinforcement will come: this legion musters nothing here"
    return (
        f"Reinforcement in round 4, or on winning: {series(best_first(recruits), 'or')}, "
        f"if {'you have lost a character and ' * full}the survivors qualify"
    )
