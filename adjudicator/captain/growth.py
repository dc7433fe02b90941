"""What a legion is worth for the characters that it could go on to muster."""

from functools import cache, lru_cache, partial
from itertools import combinations, pairwise

from adjudicator.captain.estimate import on_offer, total_might
from adjudicator.captain.guessing import Names
from adjudicator.captain.roads import landings
from adjudicator.captain.weights import Strategy
from adjudicator.rules.characters import MAX_HEIGHT, without
from adjudicator.rules.ruleset import RuleSet


@cache
def _next_recruits(rules: RuleSet, name: str) -> list[tuple[int, str]]:
    """The recruits that a character can muster on any ladder, each with how many of it are needed."""
    rungs = (rung for ladder in rules.ladders.values() for rung in pairwise(ladder))
    return [(needed, recruit) for (below, _), (recruit, needed) in rungs if below == name]


def _worth(rules: RuleSet, strategy: Strategy, name: str) -> float:
    """A character for which no worth was fitted counts for its value."""
    return strategy.worth.get(name) or rules.value_of([name])


def joined(names: Names, name: str) -> Names:
    return tuple(sorted((*names, name)))


@lru_cache(maxsize=16384)
def potential(rules: RuleSet, strategy: Strategy, names: Names) -> float:
    """A legion's worth for the future: a pair or triple that can muster a better creature counts for more."""
    steps = [
        (_worth(rules, strategy, recruit) - strategy.least_step) * min(1, names.count(name) / needed) ** 2
        for name in set(names)
        for needed, recruit in _next_recruits(rules, name)
        if recruit not in names
    ]
    *_, second, best = sorted([0, 0, *steps])
    mass = strategy.mass * total_might(rules, names) ** 2 / 100
    present = sum(_worth(rules, strategy, name) for name in names)
    return present + strategy.step * best + strategy.second_step * second + mass


def growth_factor(strategy: Strategy, names: Names) -> float:
    return strategy.titans_growth if "Titan" in names else 1


def gain(rules: RuleSet, strategy: Strategy, names: Names, recruit: str) -> float:
    """What a recruit adds to a legion. A weak one is worth little: it takes a better recruit's place."""
    added = potential(rules, strategy, joined(names, recruit)) - potential(rules, strategy, names)
    return (max(_worth(rules, strategy, recruit), added) - strategy.place) * growth_factor(strategy, names)


@lru_cache(maxsize=1024)
def divisions(
    rules: RuleSet, strategy: Strategy, names: Names, leaving: int
) -> list[tuple[float, Names, Names]]:
    """Each split that keeps the Titan in the parent, best first, as (merit, those kept, those leaving)."""
    worth = partial(potential, rules, strategy)
    ways = {(without(names, shed), shed) for shed in combinations(names, leaving) if "Titan" not in shed}
    scored = [(worth(kept) + strategy.castoffs * worth(shed), kept, shed) for kept, shed in ways]
    return sorted(scored, reverse=True)


class Prospects:
    """What a legion could muster. A full legion is judged by what it could muster after a split."""

    def __init__(self, rules: RuleSet, strategy: Strategy, names: Names, gone: frozenset[str]) -> None:
        self.rules, self.strategy, full = rules, strategy, len(names) >= MAX_HEIGHT
        core = divisions(rules, strategy, names, 2)[0][1] if full else names
        share = strategy.after_split if full else 1
        best = {
            terrain: max((gain(rules, strategy, core, name), name) for name in offered)
            for terrain in rules.terrains
            if (offered := [name for name in on_offer(core, rules.battlelands[terrain]) if name not in gone])
        }
        self.musters = {} if full else best
        """For each terrain where it can muster: the gain, and the best recruit."""
        self._gains = dict.fromkeys(rules.terrains, 0.0) | {x: max(0, share * best[x][0]) for x in best}
        self.ahead = cache(self._ahead)

    def _ahead(self, land: int, turns: int) -> float:
        """The mean gain of the next turns' musters, from a land."""
        total, later = 0.0, self.strategy.turn_after
        for stops in landings(self.rules, land):
            most = 0.0
            for stop in stops:
                onward = later * self.ahead(stop, turns - 1) if turns > 1 else 0
                most = max(most, self._gains[self.rules.lands[stop].terrain] + onward)
            total += most
        return total / 6


prospects = lru_cache(maxsize=1024)(Prospects)
