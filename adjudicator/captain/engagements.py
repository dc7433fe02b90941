"""Which engagement to open, and whether to fight it."""

from statistics import fmean

from adjudicator.captain._engine import lib
from adjudicator.captain.maneuvers import likely_summons, value_of_battle
from adjudicator.captain.stakes import ending, engagement_in, value_by_estimate
from adjudicator.captain.worlds import Worlds
from adjudicator.rules import options
from adjudicator.rules.actions import Accept, Concede, Engage, Fight, Flee, Reject
from adjudicator.rules.battlelands import SIDES
from adjudicator.rules.characters import without

_HOPELESS = 1 / 3
"""A legion that could not even slay this many enemies, on average, may as well concede."""


def engage(worlds: Worlds) -> Engage:
    """An enemy Titan's battle comes first, as it may spare the others, and our own Titan's comes last."""
    engagements = worlds.view.engagements()

    def urgency(land: int) -> tuple[bool, int]:
        own, enemy = (x.marker for x in engagements[land])
        return "Titan" not in worlds.deals[0][own], sum("Titan" in deal[enemy] for deal in worlds.deals)

    return Engage(worlds.seat, max(engagements, key=urgency))


def defence_values(worlds: Worlds, standing_in: bool) -> dict[Fight | Flee | Concede, float]:
    view, seat, fighting = worlds.view, worlds.seat, value_by_estimate(worlds)
    attackers, defenders = (view.contents[view.engaged.legions[side]] for side in SIDES)
    forecasts = [engagement_in(worlds, world) for world in worlds]
    slain = fmean(x.forecast.toll[lib.ATTACKER] for x in forecasts) * len(attackers)
    is_lost = slain < _HOPELESS and not standing_in and "Titan" not in defenders
    if options.may_flee(view):
        fleeing = worlds.value(ending(worlds, lib.FLIGHT))
        return {Flee(seat): fleeing} | ({} if is_lost else {Fight(seat): fighting})
    return {Concede(seat) if is_lost else Fight(seat): fighting}


def terms_values(worlds: Worlds, standing_in: bool) -> dict[Accept | Reject, float]:
    view, seat, engagement = worlds.view, worlds.seat, worlds.view.engaged
    assert engagement.terms
    if view.battle:
        fighting = value_of_battle(worlds, view.battle, summons=likely_summons(view, seat))
    else:
        fighting = value_by_estimate(worlds)
    if options.may_flee(view) and seat == engagement.seats["defender"]:
        fighting = max(fighting, worlds.value(ending(worlds, lib.FLIGHT)))
    changes = [ending(worlds, lib.BOTH_DIE)]
    if winner := engagement.terms.winner:
        left = without(view.contents[winner], engagement.terms.losses)
        # Only a Titan with a partner can be given up, and the engine knows no way to lose one and win.
        standing_in |= "Titan" in engagement.terms.losses and view.legions[winner].seat == seat
        side = SIDES.index(engagement.side_of(view.legions[winner].seat))
        changes = [worlds.holding(winner, left), ending(worlds, side)]
    if standing_in or (winner and not left):
        return {Reject(seat): fighting}
    return {Reject(seat): fighting, Accept(seat): worlds.value(*changes)}
