"""Musters, reinforcements, summonses and Angels."""

from adjudicator.captain.engagements import battle_worth
from adjudicator.captain.estimate import might
from adjudicator.captain.growth import gain, joined
from adjudicator.captain.outlook import Outlook
from adjudicator.rules import options
from adjudicator.rules.actions import Acquire, Decline, Muster, Reinforce, SeatAction, Summon
from adjudicator.rules.characters import without


def muster(outlook: Outlook) -> Muster:
    """The Titan's legion first, in case the supply runs out."""
    view = outlook.view
    musters = options.musters(view)
    marker = max(musters, key=lambda marker: "Titan" in view.contents[marker])
    name = max(
        musters[marker], key=lambda name: gain(outlook.rules, outlook.strategy, view.contents[marker], name)
    )
    return Muster(outlook.seat, marker, name, musters[marker][name][0])


def spoils(outlook: Outlook) -> SeatAction:
    if angels := options.acquisitions(outlook.view):
        return Acquire(outlook.seat, next(iter(angels)))
    return newcomer(outlook) or Decline(outlook.seat, "acquire")


def newcomer(outlook: Outlook) -> Summon | Reinforce | Decline | None:
    """The answer to a summons or a reinforcement, if one is on offer."""
    view = outlook.view
    if recruits := options.reinforcements(view):
        held = view.contents[view.engaged.legions["defender"]]
        if view.battle:
            name = max(recruits, key=lambda name: (name in view.fight.open_to, might(outlook.rules, name)))
        else:
            name = max(recruits, key=lambda name: gain(outlook.rules, outlook.strategy, held, name))
        return Reinforce(outlook.seat, name, recruits[name][0])
    if summonses := options.summonses(view):
        best = max(summonses, key=lambda summons: _summons_worth(outlook, *summons))
        if _summons_worth(outlook, *best) > 0:
            return Summon(outlook.seat, *best)
        return Decline(outlook.seat, "summon")
    return None


def _summons_worth(outlook: Outlook, name: str, donor: str) -> float:
    view = outlook.view

    def value_at(names: tuple[str, ...], land: int) -> float:
        return outlook.stakes.worth(names) - outlook.danger(names, land) if names else 0

    giving, taking = view.contents[donor], view.contents[view.engaged.legions["attacker"]]
    origin, land = view.legions[donor].land, view.engaged.land
    worth = value_at(joined(taking, name), land) - value_at(taking, land)
    worth -= value_at(giving, origin) - value_at(without(giving, [name]), origin)
    if view.battle:
        # The estimate allows for a summons that may never come, so it undervalues one that is on offer now.
        gain_in_battle = battle_worth(outlook, name) - battle_worth(outlook, None)
        worth += 2 * gain_in_battle + might(outlook.rules, name) / 2
    return worth
