"""Musters, reinforcements, summonses and Angels."""

from adjudicator.captain.maneuvers import value_of_battle
from adjudicator.captain.worlds import Change, World, Worlds
from adjudicator.rules import options
from adjudicator.rules.actions import Decline, Muster, Reinforce, Summon
from adjudicator.rules.characters import without
from adjudicator.rules.lookahead import joined


def muster_values(worlds: Worlds) -> dict[Muster, float]:
    """For one legion: the Titan's first, in case the supply runs out."""
    view, musters = worlds.view, options.musters(worlds.view)
    marker = max(musters, key=lambda marker: "Titan" in view.contents[marker])

    def has_mustered(world: World) -> None:
        world.legions[worlds.legions[marker]].may_muster = False

    return {
        Muster(worlds.seat, marker, name, ways[0]): worlds.value(_joining(worlds, marker, name), has_mustered)
        for name, ways in musters[marker].items()
    }


def newcomer_values(worlds: Worlds) -> dict[Summon | Reinforce | Decline, float]:
    """The answers to a summons or a reinforcement. Empty if neither is on offer."""
    view, seat = worlds.view, worlds.seat
    own = view.engaged.legions[view.engaged.side_of(seat)]

    def value(name: str, *changes: Change) -> float:
        changes = (_joining(worlds, own, name), *changes)
        return (
            value_of_battle(worlds, joined(view.battle, name)[0], *changes)
            if view.battle
            else worlds.value(*changes)
        )

    if recruits := options.reinforcements(view):
        able = [x for x in recruits if view.battle and x in view.battle.open_to] or recruits
        return {Reinforce(seat, name, recruits[name][0]): value(name) for name in able}
    values: dict[Summon | Reinforce | Decline, float] = {
        Summon(seat, name, donor): value(name, worlds.holding(donor, without(view.contents[donor], [name])))
        for name, donor in options.summonses(view)
    }
    if values:
        values[Decline(seat, "summon")] = (
            value_of_battle(worlds, view.battle) if view.battle else worlds.value()
        )
    return values


def _joining(worlds: Worlds, marker: str, name: str) -> Change:
    return worlds.holding(marker, (*worlds.view.contents[marker], name))
