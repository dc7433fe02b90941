"""The rules of a battleland as tables, for a search that asks them thousands of times.

A hex is its index in `LABELS`, a set of hexes is a bit mask, and hits are counted in sixths, which makes
the mean of any strike a whole number. Every table is filled in by asking the rules.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from adjudicator.rules import maneuvering, striking
from adjudicator.rules.battlelands import (
    EDGES,
    HEXES,
    WALLED_HEXES,
    Battleland,
    Side,
    read_battleland,
    steps_between,
)
from adjudicator.rules.masterboard import EntrySide
from adjudicator.rules.pieces import Piece
from adjudicator.rules.ruleset import RuleSet
from adjudicator.rules.sight import lines_from

LABELS = (*HEXES, "")
INDEX = {label: hex for hex, label in enumerate(LABELS)}
OUTSIDE = INDEX[""]
ROW = len(LABELS)
HEAVIEST = 120
"""No strike counts for more sixths than this."""


def mask_of(labels: Iterable[str]) -> int:
    return sum(1 << INDEX[label] for label in labels)


@lru_cache(maxsize=4096)
def hexes_in(mask: int) -> tuple[int, ...]:
    return tuple(hex for hex in range(OUTSIDE) if mask >> hex & 1)


WALLED = mask_of(WALLED_HEXES)


@cache
def contacts(land: Battleland) -> tuple[tuple[int, ...], ...]:
    """The hexes in contact with each hex."""
    return tuple(tuple(sorted(INDEX[x] for x in land.contact.get(label, ()))) for label in LABELS)


@cache
def contact_masks(land: Battleland) -> tuple[int, ...]:
    return tuple(sum(1 << hex for hex in around) for around in contacts(land))


@cache
def within_range(skill: int) -> tuple[int, ...]:
    """For each target hex, the hexes from which a rangestriker of this skill is within range."""
    return (*(mask_of([x for x in HEXES if 1 < steps_between(x, label) < skill]) for label in HEXES), 0)


Spread = tuple[list[int], list[int], list[int]]
"""Where one step leads from a set of hexes, looked up nine hexes at a time."""


@cache
def _spread(onward: tuple[int, ...]) -> Spread:
    parts: Spread = [0], [0], [0]
    for hex, mask in enumerate(onward):
        part = parts[hex // 9]
        part += [others | mask for others in part]
    return parts


@dataclass(frozen=True, slots=True)
class Movement:
    """How one character moves on one battleland."""

    skill: int
    flights: tuple[int, ...]
    """A flyer's destinations from each hex on an empty map. Empty for a walker."""
    first: tuple[tuple[int, int], ...]
    """From each hex, the neighbours that cost one movement point and those that cost two."""
    easy: Spread
    hard: Spread

    def reach(self, origin: int, occupied: int) -> int:
        free = ~occupied
        if self.flights:
            return self.flights[origin] & free
        (a, b, c), (d, e, f), (one, two) = self.easy, self.hard, self.first[origin]
        before = one & free
        last = (two | a[before & 511] | b[before >> 9 & 511] | c[before >> 18]) & free
        ends = before | last
        for _ in range(self.skill - 2):
            easy = a[last & 511] | b[last >> 9 & 511] | c[last >> 18]
            before, last = last, (easy | d[before & 511] | e[before >> 9 & 511] | f[before >> 18]) & free
            ends |= last
        return ends


@cache
def _representative(land: Battleland, name: str) -> str:
    """The first character with the same skill and native hazards. Such characters can share strike tables."""
    hazards = {*land.ground.values(), *land.borders.values()}
    kinds = {x.name: (x.skill, x.native & hazards) for x in land.rules.characters.values()}
    return next(other for other, kind in kinds.items() if kind == kinds[name])


@cache
def movement(land: Battleland, name: str, entry: EntrySide, side: Side) -> Movement:
    character, edge = land.rules.characters[name], mask_of(EDGES[entry][side])
    *inside, (one, two) = _first_steps(land, name)
    flights: tuple[int, ...] = ()
    if character.flies:
        entering = maneuvering.reach(land, entry, (), Piece(side, name, 1))
        flights = (*_flights(land, name), mask_of(entering))
    easy, hard = zip(*inside, strict=True)
    return Movement(
        character.skill, flights, (*inside, (one & edge, two & edge)), _spread(easy), _spread(hard)
    )


@cache
def _first_steps(land: Battleland, name: str) -> list[tuple[int, int]]:
    costs = maneuvering.step_costs(land, name)

    def costing(points: int, label: str) -> int:
        return mask_of([to for to, ending, _ in costs[label] if ending == points])

    return [(costing(1, label), costing(2, label)) for label in LABELS]


@cache
def _flights(land: Battleland, name: str) -> list[int]:
    return [mask_of(maneuvering.reach(land, "bottom", (), Piece("attacker", name, 1, x))) for x in HEXES]


def sixths(blow: striking.Blow) -> int:
    return min(HEAVIEST, blow.dice * (7 - blow.number))


@lru_cache(maxsize=8192)
def strikes(land: Battleland, striker: str, power: int, target: str) -> bytes:
    """The mean hits of a strike, at `ROW * origin + hex`."""
    table = bytearray(ROW * ROW)
    for place, dice, number in _blows(land, _representative(land, striker), _representative(land, target)):
        table[place] = min(HEAVIEST, (power + dice) * (7 - number))
    return bytes(table)


@cache
def _blows(land: Battleland, striker: str, target: str) -> list[tuple[int, int, int]]:
    """For each pair of hexes in contact: its table index, the dice gained there, and the strike number."""
    strikers = [Piece("attacker", striker, 0, label) for label in HEXES]
    targets = [Piece("defender", target, 1, label) for label in HEXES]
    return [
        (ROW * origin + hex, *striking.normal_strike(land, strikers[origin], targets[hex])[:2])
        for origin, around in enumerate(contacts(land))
        for hex in around
    ]


def shot(land: Battleland, shooter: str, origin: int, target: str, hex: int) -> tuple[int, tuple[int, ...]]:
    """A rangestrike's mean hits by its best line of sight, and the hexes that would block each line."""
    character = land.rules.characters[shooter]
    is_immune = target in land.rules.lords and not character.magic
    if is_immune or not within_range(character.skill)[hex] >> origin & 1:
        return 0, ()
    return _shot(land, shooter, origin, target, hex)


@lru_cache(maxsize=16384)
def _shot(land: Battleland, shooter: str, origin: int, target: str, hex: int) -> tuple[int, tuple[int, ...]]:
    striker = Piece("attacker", shooter, land.rules.characters[shooter].power, LABELS[origin])
    victim = Piece("defender", target, 1, LABELS[hex])
    blow = striking.targets(land, (striker, victim), striker, True).get(victim.hex)
    if not blow:
        return 0, ()
    if land.rules.characters[shooter].magic:
        return sixths(blow), (0,)
    return sixths(blow), tuple(mask_of(x.blockers) for x in lines_from(land, striker.hex)[victim.hex])


@cache
def drifts(land: Battleland, name: str) -> tuple[int, ...]:
    """For each hex, the drift damage that a character takes there in a strike phase."""
    return tuple(6 * maneuvering.drift_wounds(land, name, label) for label in LABELS)


@cache
def _open_ground(rules: RuleSet) -> Battleland:
    return read_battleland(rules, "", {})


@cache
def footing(land: Battleland, name: str) -> tuple[float, ...]:
    """For each hex, the hits a round that its terrain gains a character, measured against an Angel."""
    angel, open_ground = land.rules.least_angel, _open_ground(land.rules)

    def edge(land: Battleland, hex: int, other: int) -> int:
        dealt = strikes(land, name, land.rules.characters[name].power, angel)[ROW * hex + other]
        return dealt - strikes(land, angel, land.rules.characters[angel].power, name)[ROW * other + hex]

    return tuple(
        sum(edge(land, hex, other) - edge(open_ground, hex, other) for other in around)
        / 6
        / (len(around) or 1)
        for hex, around in enumerate(contacts(land))
    )


@cache
def distances(land: Battleland, name: str, goal: int) -> bytes:
    """How many steps a character needs from each hex to a goal, going round what it cannot cross."""
    steps, trail, flies = {goal: 0}, [goal], land.rules.characters[name].flies
    for here in trail:
        for hex in contacts(land)[here]:
            if hex not in steps and (flies or maneuvering.can_stand(land, name, LABELS[hex])):
                steps[hex] = steps[here] + 1
                trail.append(hex)
    return bytes(steps.get(hex, 9) for hex in range(ROW))
