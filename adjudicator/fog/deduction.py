"""What a seat can work out about other legions from the events that it has seen."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from adjudicator.fog import lineage
from adjudicator.fog.lineage import Names, Part
from adjudicator.fog.view import View
from adjudicator.rules import events as e
from adjudicator.rules.battlelands import Side
from adjudicator.rules.characters import MAX_HEIGHT, without
from adjudicator.rules.ruleset import RuleSet

Family = tuple[Part, ...]
"""The legions that descend from one starting legion or army, as alternative trees of which one is true.

The trees differ only in where the Titan went, so there are no more trees than legions.
"""

ENOUGH_POOLS = 4
"""Once a family has this many pools, a further pool is given only if none of its legions is in one yet."""


@dataclass(frozen=True, slots=True)
class Pool:
    """Characters that are certainly somewhere in these legions."""

    legions: tuple[str, ...]
    characters: tuple[str, ...]
    """All that the legions surely hold between them, including what is certain of a single legion."""


@dataclass(frozen=True, slots=True)
class Knowledge:
    certain: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For every legion on the board, the characters certainly in it. The rest of its height is unknown."""
    pools: tuple[Pool, ...] = ()
    """What the legions from a split hold between them, where that says more than `certain`."""


@dataclass
class Ledger:
    """One seat's deductions about every legion. It observes, in order, each event that the seat may know."""

    families: tuple[Family, ...] = ()
    engaged: tuple[tuple[Side, str], ...] = ()
    """The legions of the last engagement, since a battle's pieces name only their side."""

    def observe(self, event: e.Event, rules: RuleSet) -> None:
        match event:
            case e.PositionSet():
                self.families = tuple((_army(event, seat.name),) for seat in event.seats)
            case e.ArmyCorrected():
                self._forget_divisions(event)
            case e.LegionCreated():
                self.families += ((lineage.founded(event.legion, event.characters),),)
            case e.LegionRemoved():
                self._note(event.legion, lineage.leave, event.characters)
                self._note(event.legion, lineage.disband)
            case e.GameBegan():
                self.families = tuple((lineage.founded(x.marker, event.characters),) for x in event.legions)
            case e.Engaged():
                self.engaged = ("attacker", event.attacking), ("defender", event.defending)
            case e.LegionSplit():
                self._branch(event.parent, lambda tree: _split(rules, tree, event))
            case e.Rejoined():
                self._note(event.legion, lineage.rejoin, event.into)
            case e.HandedOver():
                self._branch(event.legion, lambda tree: lineage.titan_elsewhere(tree, event.legion))
                self._note(event.legion, lineage.rename, event.marker)
            case e.Disbanded():
                self._note(event.legion, lineage.disband)
            case _:
                self._observe_showing(event)
                self._observe_coming_and_going(event)

    def copy(self) -> "Ledger":
        return Ledger(self.families, self.engaged)

    def knowledge(self, view: View) -> Knowledge:
        """`view` is the same seat's, after the same events. Markers and characters are sorted by name."""
        deduced = [_deduce(family) for family in self.families]
        certain = {marker: names for x in deduced for marker, names in x.certain.items()} | view.contents
        return Knowledge(
            {marker: certain.get(marker, ()) for marker in view.legions},
            tuple(pool for x in deduced for pool in x.pools),
        )

    def _observe_showing(self, event: e.Event) -> None:
        match event:
            case e.Moved() if event.shown:
                self._note(event.legion, lineage.show, (event.shown,))
            case e.Mustered() | e.Reinforced():
                self._note(event.legion, lineage.show, event.shown)
            case e.Seen():
                self._note(event.legion, lineage.show, event.characters)
            case e.ContentsSet():
                for marker, characters in event.contents.items():
                    self._note(marker, lineage.show, characters)
            case e.Divided():
                self._note(event.parent, lineage.show, event.kept)
                self._note(event.child, lineage.show, event.taken)
            case e.BattleBegan():
                for side, marker in self.engaged:
                    self._note(marker, lineage.show, tuple(x.name for x in event.pieces if x.side == side))

    def _observe_coming_and_going(self, event: e.Event) -> None:
        match event:
            case e.Mustered() | e.Reinforced() | e.Acquired() | e.CharacterAdded():
                self._note(event.legion, lineage.join, event.character)
            case e.Summoned():
                self._note(event.donor, lineage.leave, (event.character,))
                self._note(event.legion, lineage.join, event.character)
            case e.SentBack():
                self._note(event.legion, lineage.leave, (event.character,))
                if event.donor:
                    self._note(event.donor, lineage.join, event.character)
            case e.CharacterRemoved():
                self._note(event.legion, lineage.leave, (event.character,))
            case e.Died():
                self._note(event.legion, lineage.leave, event.characters)

    def _forget_divisions(self, event: e.ArmyCorrected) -> None:
        """The seat's legions become one pool. After a hand-over, their families hold its partner's too."""
        touched = [x for x in self.families if not event.heights.keys().isdisjoint(x[0].legions)]
        trees = [family[0] for family in touched]
        heights = {marker: tree.legion(marker).height for tree in trees for marker in tree.legions}
        held = [name for tree in trees for part in tree.walk() for name in part.characters]
        certain = {marker: names for x in touched for marker, names in _deduce(x).certain.items()}
        known = {marker: names for marker, names in certain.items() if marker not in event.heights}
        pool = lineage.pooled(heights | event.heights, without([*held, *event.gained], event.lost), known)
        self.families = (*(x for x in self.families if x not in touched), (pool,))

    def _note(self, marker: str, change: Callable[..., Part | None], *details: str | Names) -> None:
        self._branch(marker, lambda tree: [change(tree, marker, *details)])

    def _branch(self, marker: str, cases: Callable[[Part], Iterable[Part | None]]) -> None:
        """Replaces each tree of a legion's family by those that follow from it, which may be none."""
        for index, family in enumerate(self.families):
            if marker in family[0].legions:
                trees = [case for tree in family for case in cases(tree) if case and case.legions]
                distinct = tuple(tree for n, tree in enumerate(trees) if tree not in trees[:n])
                changed = (distinct,) if distinct else ()
                self.families = self.families[:index] + changed + self.families[index + 1 :]
                return


def _army(event: e.PositionSet, seat: str) -> Part:
    heights = {x.marker: x.height for x in event.legions if x.seat == seat}
    return lineage.pooled(heights, event.armies[seat], event.shown)


def _split(rules: RuleSet, tree: Part, event: e.LegionSplit) -> list[Part]:
    if tree.legion(event.parent).height <= MAX_HEIGHT:
        return [lineage.split(tree, event.parent, event.child, event.height)]
    # An opening split has one Lord a side (2.2).
    (other,) = rules.lords.intersection(rules.starting_legion) - {"Titan"}
    return [
        lineage.split(tree, event.parent, event.child, event.height, (kept,), (taken,))
        for kept, taken in (("Titan", other), (other, "Titan"))
    ]


@lru_cache(maxsize=256)
def _deduce(family: Family) -> Knowledge:
    certain = {marker: lineage.surely_held(family, frozenset([marker])) for marker in family[0].legions}
    pools = _pools(family, certain)
    return Knowledge(
        {marker: tuple(sorted(held.elements())) for marker, held in certain.items()},
        tuple(Pool(tuple(sorted(group)), tuple(sorted(held.elements()))) for group, held in pools.items()),
    )


def _pools(family: Family, certain: dict[str, Counter[str]]) -> dict[frozenset[str], Counter[str]]:
    """The pools, smallest first. Each says more than the legions and the smaller pools inside it."""
    pools: dict[frozenset[str], Counter[str]] = {}
    for group in _groups(family, certain):
        if len(pools) >= ENOUGH_POOLS and not all(map(group.isdisjoint, pools)):
            continue
        said, rest = 0, group
        for inner in reversed(pools):
            if inner <= rest:
                said, rest = said + pools[inner].total(), rest - inner
        held = lineage.surely_held(family, group)
        if held.total() > said + sum(certain[marker].total() for marker in rest):
            pools[group] = held
    return pools


def _groups(family: Family, certain: dict[str, Counter[str]]) -> list[frozenset[str]]:
    """The legions that came of each split, and those that may hold the Titan, less any known in full."""
    unsure = frozenset(m for m, held in certain.items() if held.total() < family[0].legion(m).height)
    parts = [part for tree in family for top in tree.parts for part in top.walk()]
    groups = {unsure.intersection(part.legions) for part in parts}
    groups.add(unsure.intersection(m for part in parts if "Titan" in part.characters for m in part.legions))
    return sorted(
        (group for group in groups if len(group) > 1), key=lambda group: (len(group), sorted(group))
    )
