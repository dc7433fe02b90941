"""What the legions that a seat has not seen may hold."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from adjudicator.captain.tables import tables_of
from adjudicator.fog import Knowledge, Pool
from adjudicator.rules.position import Position
from adjudicator.rules.ruleset import RuleSet

Names = tuple[str, ...]
Deal = dict[str, Names]
"""What each legion holds."""


class _Stack(NamedTuple):
    marker: str
    seat: str
    height: int
    known: Names


def known_in(view: Position, knowledge: Knowledge, marker: str) -> Names:
    return view.contents.get(marker, knowledge.certain.get(marker, ())[: view.legions[marker].height])


def best_angel(rules: RuleSet, legions: Iterable[Iterable[str]]) -> str | None:
    held = {name for names in legions for name in names}
    return next((name for name in rules.angels if name in held), None)


def deals(view: Position, knowledge: Knowledge, count: int) -> tuple[Deal, ...]:
    """Deals out the unseen characters several times, in keeping with what the seat knows."""
    stacks = tuple(
        _Stack(x.marker, x.seat, x.height, known_in(view, knowledge, x.marker)) for x in view.legions.values()
    )
    in_play = tuple(
        (name, view.rules.characters[name].counters - left - view.dead.get(name, 0))
        for name, left in view.supply.items()
    )
    titans = tuple(seat.name for seat in view.seats.values() if seat.has_titan)
    return _deals(view.rules, stacks, knowledge.pools, in_play, titans, count)


@lru_cache(maxsize=32)
def _deals(
    rules: RuleSet,
    stacks: tuple[_Stack, ...],
    pools: tuple[Pool, ...],
    in_play: tuple[tuple[str, int], ...],
    titans: Names,
    count: int,
) -> tuple[Deal, ...]:
    if all(len(x.known) == x.height for x in stacks):
        return ({x.marker: x.known for x in stacks},) * count
    chance, found = Random(0), []  # the same knowledge always gives the same deals
    for _ in range(count):
        dealer = _Dealer(rules, stacks, chance)
        for pool in sorted(pools, key=lambda pool: len(pool.legions)):
            dealer.complete(Counter(pool.characters), [x for x in stacks if x.marker in pool.legions])
        for seat in titans:
            dealer.complete(Counter(["Titan"]), [x for x in stacks if x.seat == seat])
        dealer.fill(Counter(dict(in_play)))
        found.append({marker: tuple(sorted(names)) for marker, names in dealer.held.items()})
    return tuple(found)


class _Dealer:
    def __init__(self, rules: RuleSet, stacks: tuple[_Stack, ...], chance: Random) -> None:
        self.might, self.stacks, self.chance = tables_of(rules).might, stacks, chance
        self.held = {x.marker: list(x.known) for x in stacks}

    def complete(self, wanted: Counter[str], among: list[_Stack]) -> None:
        """Deals characters until the legions in `among` hold all of `wanted` between them."""
        self._scatter(self._missing(wanted, among), among)

    def fill(self, in_play: Counter[str]) -> None:
        if room := sum(x.height - len(self.held[x.marker]) for x in self.stacks):
            spare = self._missing(in_play, self.stacks)
            # A GM's corrections can put more on the board than the box accounts for.
            spare += [min(in_play, key=self.might.__getitem__)] * (room - len(spare))
            self._scatter(self.chance.sample(spare, room), list(self.stacks))

    def _missing(self, wanted: Counter[str], among: Iterable[_Stack]) -> list[str]:
        return list((wanted - Counter(name for x in among for name in self.held[x.marker])).elements())

    def _scatter(self, names: list[str], among: list[_Stack]) -> None:
        """Players split off their weakest, so the Titan and the strong go first, mostly to tall legions."""
        for name in sorted(names, key=lambda name: (name != "Titan", -self.might[name])):
            weights = [(x.height - len(self.held[x.marker])) * x.height**2 for x in among]
            if any(weights):
                self.held[self.chance.choices(among, weights)[0].marker].append(name)
