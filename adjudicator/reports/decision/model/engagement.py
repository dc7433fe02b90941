"""What fighting, giving up or settling an engagement would bring."""

from collections.abc import Collection

from adjudicator.captain import battle_odds
from adjudicator.fog import View
from adjudicator.reports.decision.model import Situation
from adjudicator.reports.decision.model.turn import best_first
from adjudicator.reports.wording import series
from adjudicator.rules import actions as a
from adjudicator.rules import options
from adjudicator.rules.battlelands import SIDES, opposite
from adjudicator.rules.characters import MAX_HEIGHT
from adjudicator.rules.lookahead import after


def outcome(view: View, action: a.SeatAction) -> str:
    """Who would score what, if the seat gave up or settled."""
    later = after(view, action)
    # A fallen Titan's other legions score too, and only their own seat knows them.
    if fallen := [x.name for x in view.seats.values() if x.has_titan and not later.seats[x.name].has_titan]:
        whose = "Your" if action.seat in fallen else "Their"
        return "Both Titans die" if fallen[1:] else f"{whose} Titan dies"
    gains = {x.name: later.seats[x.name].score - x.score for x in view.seats.values()}
    return series(f"{seat} scores {points}" for seat, points in gains.items() if points) or "Nobody scores"


def titan_dies(view: View) -> str:
    """What its Titan's death means for the seat (rules 9.1 and 11.6)."""
    partners = view.partners(view.seat or "")
    if any(view.seats[x].has_titan for x in partners):
        return "Your Titan dies, and your pair has only one left."
    return f"Your Titan dies, and {'your pair is' if partners else 'you are'} out of the game."


def titan_warning(view: View) -> str:
    """For a seat that may give up its legion."""
    legion = view.engaged.legions[view.engaged.side_of(view.seat or "")]
    return titan_dies(view) if "Titan" in view.contents[legion] else ""


def cost_of_terms(view: View, winner: str | None, losses: Collection[str] = ()) -> str:
    """For a seat that offers or accepts terms. `winner` is a marker, or None if both legions die."""
    if winner != view.engaged.legions[view.engaged.side_of(view.seat or "")]:
        return titan_warning(view)
    return titan_dies(view) * ("Titan" in losses)


def warning_about_terms(view: View) -> str:
    return titan_warning(view) and f"If your legion loses by terms: {titan_dies(view)}"


def giving_up(view: View, action: a.Flee | a.Concede) -> str:
    if view.battle and view.battle.stage != "maneuver":
        return f"Your legion dies after these strikes. {titan_warning(view)}".rstrip()
    return titan_warning(view) or f"Your legion dies and {outcome(view, action)}."


def cost_of_proposing(now: Situation) -> str:
    return "Once you propose, you can no longer flee." if now.of(a.Flee) else ""


def points_of_battle(view: View) -> str:
    """What the winner would score for the other legion, counting its dead but no newcomer yet to come."""
    engagement, wins = view.engaged, []
    for side in sorted(SIDES, key=lambda side: engagement.seats[side] != view.seat):
        loser, seat = engagement.legions[opposite(side)], engagement.seats[side]
        names = [*view.contents[loser], *(name for marker, name in engagement.fallen if marker == loser)]
        points = view.rules.value_of(names, view.seats[engagement.opponent(seat)].score)
        titan = " (and slays a Titan)" * ("Titan" in view.contents[loser])
        wins.append(f"{points} for {'you' if seat == view.seat else seat}{titan}")
    return f"A win scores {series(wins, 'or')}."


def odds(now: Situation) -> str:
    if not now.hints:
        return ""
    view, (attacker, defender) = now.view, (now.view.engaged.legions[side] for side in SIDES)
    hurt = view.battle and (view.engaged.fallen or any(piece.hits for piece in view.battle.pieces))
    proviso = ", if the survivors began afresh and unhurt" if hurt else ""
    return f"Odds: {battle_odds(view, attacker, defender, now.knowledge)}{proviso}."


def coming_reinforcement(now: Situation) -> str:
    """For the defender, before the battle (rule 7.9)."""
    if not now.hints:
        return ""
    later, marker = now.view.copy(), now.view.engaged.legions["defender"]
    full = later.legions[marker].height == MAX_HEIGHT
    if full:
        later.change_legion(marker, height=MAX_HEIGHT - 1)
    if not (recruits := options.recruits_at(later, later.legions[marker], later.engaged.land)):
        return "No reinforcement will come: this legion musters nothing here."
    return (
        f"Reinforcement in round 4, or on winning: {series(best_first(later, marker, recruits), 'or')}, "
        f"if {'you have lost a character and ' * full}the survivors qualify."
    )


def room_for_spoils(view: View) -> str:
    spoils = view.engaged.spoils
    assert spoils
    return f"{spoils.legion} has room for {MAX_HEIGHT - view.legions[spoils.legion].height} more."
