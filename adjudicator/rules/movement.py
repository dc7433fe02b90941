"""Where a legion can go on the masterboard (rule 5)."""

from collections.abc import Collection
from functools import cache

from adjudicator.rules.masterboard import EntrySide
from adjudicator.rules.ruleset import STANDARD, RuleSet

TELEPORT_ROLL = 6
TITAN_TELEPORT_SCORE = 400

Destinations = dict[int, tuple[EntrySide, ...]]
"""Lands, each with the entry sides on offer if an enemy stands there, and with none otherwise."""


def ordinary_moves(
    origin: int,
    roll: int,
    friends: Collection[int],
    enemies: Collection[int],
    partners: Collection[int] = (),
    *,
    rules: RuleSet = STANDARD,
) -> Destinations:
    """Where a legion can walk. The collections are the lands of the other legions.

    >>> ordinary_moves(1, 2, friends=[3], enemies=[2000])
    {2000: ('left',), 6000: ()}
    """
    found: Destinations = {}
    trail = [(origin, to, roll - 1) for to in rules.lands[origin].first_steps]
    while trail:
        previous, here, left = trail.pop()
        if here in partners:
            continue
        if here in enemies:
            if here not in friends:
                found[here] = tuple(sorted({*found.get(here, ()), rules.lands[here].sides[previous]}))
        elif left:
            trail += [(here, to, left - 1) for to in rules.lands[here].onward if to != previous]
        elif here not in friends:
            found[here] = ()
    return dict(sorted(found.items()))


def walks(rules: RuleSet, origin: int, steps: int) -> list[tuple[int, ...]]:
    """Every way of up to so many steps over the empty board, each as the lands that it enters."""
    found: list[tuple[int, ...]] = [(origin, to) for to in rules.lands[origin].first_steps]
    for walk in found:
        if len(walk) <= steps:
            found += [(*walk, to) for to in rules.lands[walk[-1]].onward if to != walk[-2]]
    return [walk[1:] for walk in found]


@cache
def _teleport_range(rules: RuleSet, tower: int) -> tuple[int, ...]:
    near = {tower}
    for _ in range(6):
        near |= {n for number in near for n in (*rules.lands[number].exits, *rules.lands[number].sides)}
    return tuple(sorted((near | set(rules.towers)) - {tower}))


def tower_teleports(
    origin: int, legion: Collection[str], occupied: Collection[int], *, rules: RuleSet = STANDARD
) -> Destinations:
    """Where a legion could go by tower teleport, given a roll of 6."""
    if origin not in rules.towers or rules.lords.isdisjoint(legion):
        return {}
    return {land: () for land in _teleport_range(rules, origin) if land not in occupied}


def titan_teleports(
    legion: Collection[str],
    score: int,
    friends: Collection[int],
    enemies: Collection[int],
    *,
    rules: RuleSet = STANDARD,
) -> Destinations:
    """Where a legion could go by Titan teleport, given a roll of 6."""
    if "Titan" not in legion or score < TITAN_TELEPORT_SCORE:
        return {}
    return {land: rules.entry_sides(land) for land in sorted(enemies) if land not in friends}
