"""What a legion may grow into."""

from functools import cache, lru_cache
from itertools import combinations, pairwise

from adjudicator.captain.estimate import on_offer, total_might
from adjudicator.captain.guessing import Names
from adjudicator.captain.roads import landings
from adjudicator.captain.weights import Strategy
from adjudicator.rules.characters import MAX_HEIGHT
from adjudicator.rules.ruleset import RuleSet


@cache
def _heirs(rules: RuleSet, name: str) -> list[tuple[int, str]]:
    """What a character leads to on any ladder, each with how many of it are needed."""
    rungs = (rung for ladder in rules.ladders.values() for rung in pairwise(ladder))
    return [(needed, heir) for (below, _), (heir, needed) in rungs if below == name]


def _worth(rules: RuleSet, strategy: Strategy, name: str) -> float:
    """A character for which no worth was fitted counts for its value."""
    return strategy.worth.get(name) or rules.value_of([name])


def joined(names: Names, name: str) -> Names:
    return tuple(sorted((*names, name)))


@lru_cache(maxsize=16384)
def promise(rules: RuleSet, strategy: Strategy, names: Names) -> float:
    """What a legion is worth to a seat that means to grow it: sets that climb a ladder count for more."""
    steps = [
        (_worth(rules, strategy, heir) - strategy.least_step) * min(1, names.count(name) / needed) ** 2
        for name in set(names)
        for needed, heir in _heirs(rules, name)
        if heir not in names
    ]
    *_, second, best = sorted([0, 0, *steps])
    mass = strategy.mass * total_might(rules, names) ** 2 / 100
    return (
        sum([_worth(rules, strategy, name) for name in names])
        + strategy.step * best
        + strategy.second_step * second
        + mass
    )


def dearness(strategy: Strategy, names: Names) -> float:
    return strategy.titans_growth if "Titan" in names else 1


def gain(rules: RuleSet, strategy: Strategy, names: Names, recruit: str) -> float:
    """What a recruit adds. A weak one is worth little, since it takes the place of a better."""
    added = promise(rules, strategy, joined(names, recruit)) - promise(rules, strategy, names)
    return (max(_worth(rules, strategy, recruit), added) - strategy.place) * dearness(strategy, names)


@lru_cache(maxsize=1024)
def divisions(
    rules: RuleSet, strategy: Strategy, names: Names, leaving: int
) -> list[tuple[float, Names, Names]]:
    """Each way to shed so many and keep the Titan, the best first: its merit, who stay and who leave."""
    # `combinations` lists subsets in dictionary order, and their complements come in the reverse order.
    ways = zip(
        reversed([*combinations(names, len(names) - leaving)]), combinations(names, leaving), strict=True
    )
    return sorted(
        (
            (promise(rules, strategy, kept) + strategy.castoffs * promise(rules, strategy, shed), kept, shed)
            for kept, shed in set(ways)
            if "Titan" not in shed
        ),
        reverse=True,
    )


class Prospects:
    """What a legion could muster. A full one looks to what it could after a split."""

    def __init__(self, rules: RuleSet, strategy: Strategy, names: Names, gone: frozenset[str]) -> None:
        self.rules, self.strategy, full = rules, strategy, len(names) >= MAX_HEIGHT
        core, share = (
            (divisions(rules, strategy, names, 2)[0][1], strategy.after_split) if full else (names, 1)
        )
        best = {
            terrain: max((gain(rules, strategy, core, name), name) for name in offered)
            for terrain in rules.terrains
            if (offered := [name for name in on_offer(core, rules.battlelands[terrain]) if name not in gone])
        }
        self.musters = {} if full else best
        """For each terrain where it can muster: the gain, and the best recruit."""
        self._gains = dict.fromkeys(rules.terrains, 0.0) | {x: max(0, share * best[x][0]) for x in best}
        self._ahead: dict[tuple[int, int], float] = {}

    def ahead(self, land: int, turns: int) -> float:
        """The mean gain of the next turns' musters, from a land."""
        if (known := self._ahead.get((land, turns))) is None:
            total, later = 0.0, self.strategy.turn_after
            for stops in landings(self.rules, land):
                most = 0.0
                for stop in stops:
                    worth = self._gains[self.rules.lands[stop].terrain] + (
                        turns > 1 and later * self.ahead(stop, turns - 1)
                    )
                    most = worth if worth > most else most
                total += most
            known = self._ahead[land, turns] = total / 6
        return known


prospects = lru_cache(maxsize=1024)(Prospects)
