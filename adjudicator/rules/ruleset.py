"""A rule set: the board, the characters and the musters that a game is played with."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, NamedTuple, get_args

from adjudicator.rules.battlelands import HEXES, Battleland, read_battleland
from adjudicator.rules.characters import MAX_HEIGHT, Character, Rank
from adjudicator.rules.masterboard import ENTRY_SIDES, EntrySide, Land, Sign, read_land
from adjudicator.rules.tables import table

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9 ]{0,39}")


class TowerMuster(NamedTuple):
    """What a legion has to show for a recruit, unless it holds one already. With neither, nothing."""

    by: str = ""
    alike: int = 0
    """This many of any one Creature."""


@dataclass(frozen=True, eq=False)
class RuleSet:
    """Make one with `RuleSet.of`, which gives one object for equal data: a cache can take it as a key."""

    text: str = field(repr=False)
    """The data as JSON. It is stored as text, because the order of its rows decides ties."""

    @staticmethod
    def of(data: dict[str, Any]) -> "RuleSet":
        """`data` has a table for each file in data/standard/. Raises a ValueError if it is unsound."""
        return read(json.dumps(data, separators=(",", ":")))

    @property
    def data(self) -> dict[str, Any]:
        """A fresh copy, from which to make another rule set."""
        return dict(json.loads(self.text))

    def __reduce__(self) -> tuple[Any, ...]:
        """A copied or unpickled position keeps the same object."""
        return read, (self.text,)

    @cached_property
    def lands(self) -> dict[int, Land]:
        return {int(number): read_land(int(number), row) for number, row in self.data["masterboard"].items()}

    @cached_property
    def characters(self) -> dict[str, Character]:
        rows = self.data["characters"].items()
        return {
            name: Character(name=name, **row | {"native": frozenset(row["native"])}) for name, row in rows
        }

    @cached_property
    def battlelands(self) -> dict[str, Battleland]:
        return {name: read_battleland(self, name, row) for name, row in self.data["battlelands"].items()}

    @cached_property
    def ladders(self) -> dict[str, tuple[tuple[str, int], ...]]:
        """Each terrain's creatures, lowest first, with how many of the one before are needed."""
        return {name: tuple(map(tuple, rungs)) for name, rungs in self.data["musters"]["ladders"].items()}

    @cached_property
    def tower_musters(self) -> dict[str, TowerMuster]:
        return {name: TowerMuster(**row) for name, row in self.data["musters"]["tower"].items()}

    @cached_property
    def starting_legion(self) -> tuple[str, ...]:
        return tuple(sorted(self.data["legions"]["start"]))

    @cached_property
    def angels(self) -> dict[str, int]:
        """The Lords that are summoned and acquired, the best first, with the points that earn each."""
        return dict(self.data["legions"]["angels"])

    @property
    def least_angel(self) -> str:
        return next(reversed(self.angels))

    @cached_property
    def terrains(self) -> tuple[str, ...]:
        return tuple(sorted({land.terrain for land in self.lands.values()}))

    @cached_property
    def towers(self) -> tuple[int, ...]:
        return tuple(sorted(number for number, land in self.lands.items() if land.terrain == "Tower"))

    @cached_property
    def lords(self) -> frozenset[str]:
        return frozenset(name for name, character in self.characters.items() if character.rank == "lord")

    @cached_property
    def tower_creatures(self) -> tuple[str, ...]:
        """The creatures that any legion can muster in a Tower."""
        return tuple(name for name, needs in self.tower_musters.items() if not any(needs))

    def battleland_at(self, land: int) -> Battleland:
        return self.battlelands[self.lands[land].terrain]

    def offered_in(self, terrain: str) -> tuple[str, ...]:
        return tuple(self.tower_musters if terrain == "Tower" else dict(self.ladders[terrain]))

    def entry_sides(self, land: int) -> tuple[EntrySide, ...]:
        """The sides open to an attacker that does not walk in."""
        return ("bottom",) if land in self.towers else ENTRY_SIDES

    def angels_earned(self, before: int, after: int) -> tuple[str, ...]:
        """The Angels that a rise in score earns: the best one for each threshold that it passes."""
        earned = {
            count * points: name
            for name, points in reversed(self.angels.items())
            for count in range(before // points + 1, after // points + 1)
        }
        return tuple(sorted(earned.values()))

    def power_of(self, name: str, score: int = 0) -> int:
        """A character's power. `score` is its owner's, which raises only a Titan's power."""
        return self.characters[name].power + (score // 100 if name == "Titan" else 0)

    def value_of(self, names: Iterable[str], score: int = 0) -> int:
        return sum(self.power_of(name, score) * self.characters[name].skill for name in names)

    def ranked(self, names: Iterable[str]) -> list[str]:
        """The Titan first, and then the most valuable."""
        return sorted(names, key=lambda name: (name != "Titan", -self.value_of([name]), name))

    def listing(self, names: Iterable[str]) -> str:
        """Characters as players say them: "Titan, 2 Ogres"."""
        counts = Counter(names)
        return ", ".join(
            x if counts[x] == 1 else f"{counts[x]} {self.characters[x].plural}" for x in self.ranked(counts)
        )


@cache
def read(text: str) -> RuleSet:
    """The rule set with this `text`. An archive may hold any text, so nothing in it is trusted."""
    rules = RuleSet(text)
    try:
        fault = next((name for name, sound in _checks(rules) if not sound), None)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"The rule set cannot be read: {error!r:.100}") from None
    if fault:
        raise ValueError(f"The rule set is unsound in {fault:.60}.")
    return rules


def _checks(rules: RuleSet) -> Iterator[tuple[str, bool]]:
    """Each part's name, and whether it is sound: it names only what exists, and its numbers are small."""

    def within(least: int, most: int, *numbers: int) -> bool:
        return all(type(x) is int and least <= x <= most for x in numbers)

    known = rules.characters.keys()
    for x in rules.characters.values():
        named = all(map(_NAME.fullmatch, (x.name, x.plural, x.short or x.name))) and x.rank in get_args(Rank)
        bounded = within(1, 99, x.power, x.counters) and within(2, 4, x.skill)
        yield f"the character {x.name}", named and bounded
    for land in rules.lands.values():
        signs = len(land.exits) <= 3 and set(land.exits.values()) <= set(get_args(Sign))
        exits = all(rules.lands[to].sides.get(land.number) in ENTRY_SIDES for to in land.exits)
        placed = within(0, 99, land.column, land.row) and land.sides.keys() <= rules.lands.keys()
        yield f"land {land.number}", signs and exits and placed and land.terrain in rules.battlelands
    for name, ground in rules.battlelands.items():
        hexes = {*ground.ground, *ground.level, *sum(ground.borders, ())} == HEXES.keys()
        yield f"the battleland {name}", hexes and bool(_NAME.fullmatch(name))
        yield f"the musters of {name}", known >= set(rules.offered_in(name))
    needed = [n for rungs in rules.ladders.values() for _, n in rungs]
    yield "its musters", within(0, MAX_HEIGHT, *needed, *(x.alike for x in rules.tower_musters.values()))
    yield "its Towers, which have to be six", len(rules.towers) == 6
    start = rules.starting_legion
    led = start.count("Titan") == 1 and sum(name in rules.lords for name in start) == 2
    yield "the starting legion", led and len(start) == MAX_HEIGHT + 1 and known >= set(start)
    are_lords = set() < rules.angels.keys() <= rules.lords
    yield "its Angels", are_lords and within(10, 9999, *rules.angels.values())
    # The captain's tables have room for no more.
    yield "its size: at most 128 characters and 256 lands", len(known) <= 128 and len(rules.lands) <= 256
    offers = [len(rules.angels), *(len(rules.offered_in(x)) for x in rules.terrains)]
    yield (
        "its size: at most 64 terrains, of 16 recruits each",
        len(rules.terrains) <= 64 and max(offers) <= 16,
    )


STANDARD = RuleSet.of(
    {x: table(f"standard/{x}") for x in ("masterboard", "battlelands", "characters", "musters", "legions")}
)
