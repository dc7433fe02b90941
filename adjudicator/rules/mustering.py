"""What a legion can muster, and what it must show (rule 8)."""

from collections import Counter
from collections.abc import Collection, Mapping

from adjudicator.rules.ruleset import STANDARD, RuleSet

Shown = tuple[str, ...]
Recruits = dict[str, list[Shown]]


def recruits(
    terrain: str, legion: Collection[str], supply: Mapping[str, int], *, rules: RuleSet = STANDARD
) -> Recruits:
    """Each possible recruit, lowest first, with the ways to qualify, the least revealing first.

    >>> recruits("Marsh", ["Ogre", "Ogre"], {"Ogre": 1, "Troll": 1, "Ranger": 1})
    {'Ogre': [('Ogre',)], 'Troll': [('Ogre', 'Ogre')]}
    """
    held = Counter(legion)
    ways = _in_tower(rules, held) if terrain == "Tower" else _on_ladder(rules.ladders[terrain], held)
    return {
        name: sorted(shown, key=lambda way: ("Titan" in way, len(way), rules.value_of(way), way))
        for name, shown in ways.items()
        if shown and supply[name] > 0
    }


def best_recruit(rules: RuleSet, choices: Collection[str], legion: Collection[str]) -> str:
    """The most valuable of what `recruits` gave. Of equals, the higher rung."""
    if all(name in rules.tower_creatures for name in choices):
        # These three are worth the same, and one more of a kind leads up a ladder.
        return max(choices, key=list(legion).count)
    return max(reversed(list(choices)), key=lambda name: rules.value_of([name]))


def _on_ladder(ladder: tuple[tuple[str, int], ...], held: Counter[str]) -> Recruits:
    ways: Recruits = {}
    for rung, (name, needed) in enumerate(ladder):
        ways[name] = [(higher,) for higher, _ in ladder[rung:] if held[higher]]
        if rung and held[below := ladder[rung - 1][0]] >= needed:
            ways[name].append((below,) * needed)
    return ways


def _in_tower(rules: RuleSet, held: Counter[str]) -> Recruits:
    ways: Recruits = {}
    for name, (by, alike) in rules.tower_musters.items():
        ways[name] = [(x,) for x in (name, by) if held[x]] if by or alike else [()]
        ways[name] += [
            (x,) * alike for x in held if 0 < alike <= held[x] and rules.characters[x].rank == "creature"
        ]
    return ways
