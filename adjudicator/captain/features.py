"""Evaluates a whole maneuver: turns its simulated outcome into features, and gives those to the network.

The factors only bring each feature near the range from -1 to 1. Changing a feature means training again.
"""

from collections.abc import Iterator
from math import exp, log
from typing import NamedTuple

from adjudicator.captain.field import Field, Fighter, Places, Scene
from adjudicator.captain.ground import OUTSIDE
from adjudicator.captain.network import Network, Sums
from adjudicator.captain.sequel import Sequel
from adjudicator.captain.weights import Tactics
from adjudicator.rules.position import LAST_HALF

_STRANDED = 10
"""The penalty for each character that a maneuver leaves outside the battleland."""


class CharacterOutcome(NamedTuple):
    """How one character fares. Its fields are integers, so that many maneuvers hit the same cache entry."""

    enemy: bool
    number: int
    hex: int
    first_hits: int
    both_hits: int
    foes: int
    friends: int
    free: int
    """The chance that it can move in its next maneuver, in quarters."""
    prospects: tuple[int, ...]
    """For one of ours: its open sides, the hits of all who could close in, and those of its shot. For an
    enemy: the hexes where it could close in, whether one is by our Titan, and whether it stands by it."""


class Evaluator:
    """Caches its evaluations. Every step of one maneuver uses the same evaluator."""

    def __init__(self, tactics: Tactics, network: Network, scene: Scene) -> None:
        self.field, self._network = Field(tactics, scene), network
        self._setting = network.setting(setting(self.field))
        self._characters: dict[CharacterOutcome, Sums] = {}
        self._worths: dict[Places, float] = {}

    def worth(self, places: Places) -> float:
        """The value of a maneuver that ends with our characters on these hexes."""
        if (worth := self._worths.get(places)) is None:
            field, sequel, sums = self.field, Sequel(self.field, places), self._setting
            for outcome in outcomes(sequel):
                if (known := self._characters.get(outcome)) is None:
                    known = self._characters[outcome] = self._network.character(
                        outcome.enemy, *character(field, outcome)
                    )
                sums = sums + known
            worth = self._network.evaluate(sums, course(sequel))
            if OUTSIDE in places:
                outside = (x for x, hex in zip(field.ours, places, strict=False) if hex == OUTSIDE)
                worth -= _STRANDED * sum(1 + x.weight for x in outside)
            self._worths[places] = worth
        return worth


def setting(field: Field) -> list[float]:
    ours, theirs = len(field.ours), len(field.theirs)
    return [
        *(1, log(field.strength / 80), log(field.their_strength / 80), ours / 4 - 1, theirs / 4 - 1),
        *(field.titan is not None, field.their_titan is not None),
        *(
            field.summons / 30,
            field.reinforcement / 20,
            field.land.terrain == "Tower",
            ours >= 7,
            theirs >= 7,
        ),
        *(field.round == number for number in range(1, 8)),
    ]


def course(sequel: Sequel) -> list[float]:
    field = sequel.field
    defenders, hits = (field.theirs, sequel.dealt) if field.attacking else (field.ours, sequel.taken)
    # First blood brings a summons in the attacker's next maneuver.
    unbloodied = 1.0
    for x, n in zip(defenders, sequel.first_dealt if field.attacking else hits, strict=False):
        unbloodied *= 1 - x.slaying[n]
    return [
        *_side(field.ours, field.strength, field.titan, sequel.first_taken, sequel.taken),
        *_side(field.theirs, field.their_strength, field.their_titan, sequel.first_dealt, sequel.dealt),
        2 * sequel.peril,
        2 * _in_time(field, defenders, hits) - 2 if field.round > 3 else 0,
        field.summons / 30 * (1 - unbloodied),
    ]


def _side(
    fighters: list[Fighter], strength: float, titan: int | None, first: list[int], both: list[int]
) -> tuple[float, ...]:
    sooner, later, wiped_out = strength, strength, 1.0
    for x, some, all_hits in zip(fighters, first, both, strict=False):
        sooner -= x.worth * x.harm[some]
        later -= x.worth * x.harm[all_hits]
        wiped_out *= x.slaying[some]
    left = log(max(sooner, 1) / 80), log(max(later, 1) / 80), wiped_out
    if titan is None:
        return *left, 0, 0, 0
    x, some, all_hits = fighters[titan], first[titan], both[titan]
    return *left, 2 * x.slaying[some], 2 * x.slaying[all_hits], 3 / (2 + max(0, x.life - all_hits / 6))


def _in_time(field: Field, defenders: list[Fighter], hits: list[int]) -> float:
    """A rough chance that the attacker can slay every defender before time runs out."""
    left = sum((1 - x.slaying[n]) * max(9, 6 * x.life - n) for x, n in zip(defenders, hits, strict=False))
    phases = max(0, LAST_HALF - 1 - field.half)
    return exp(-min(30, (left / (5 + phases * field.rate / 2)) ** (2 if phases else 1)))


def outcomes(sequel: Sequel) -> Iterator[CharacterOutcome]:
    field, around = sequel.field, sequel.field.around_mask
    own, held, standing, beside = sequel.own, field.held, 0, 0
    for _, hex in sequel.standing:
        standing |= 1 << hex
        beside |= around[hex]
    chargers = [
        (field.plain_back[j], reach & ~standing) for j, chance, reach in sequel.roaming if chance > 0.3
    ]
    for i, hex in enumerate(sequel.places):
        near, free, sides, threat = around[hex], 1.0, 0, 0
        for j, _ in sequel.posts[i].aims:
            free *= 1 - sequel.their_alive[j]
        for blows, reach in chargers:
            if reach & near:
                sides |= reach & near
                threat += blows[i]
        hits = sequel.first_taken[i], sequel.taken[i]
        company = (near & held).bit_count(), (near & own).bit_count()
        yield CharacterOutcome(
            False, i, hex, *hits, *company, int(4 * free + 0.5), (sides.bit_count(), threat, sequel.shots[i])
        )
    by_titan = 0 if field.titan is None else around[sequel.places[field.titan]]
    roaming = {j: (int(4 * chance + 0.5), reach & beside & ~standing) for j, chance, reach in sequel.roaming}
    for j, hex in enumerate(field.hexes):
        near, (quarters, spots) = around[hex], roaming.get(j, (0, 0))
        hits = sequel.first_dealt[j], sequel.dealt[j]
        company = (near & own).bit_count(), (near & held).bit_count()
        prospects = spots.bit_count(), bool(spots & by_titan), by_titan >> hex & 1
        yield CharacterOutcome(True, j, hex, *hits, *company, quarters, prospects)


def character(field: Field, outcome: CharacterOutcome) -> tuple[float, list[float]]:
    """The character's share of its side's strength, and its features."""
    enemy, number, hex, first, both, foes, friends, free, prospects = outcome
    if enemy:
        x, strength, (spots, *at_titan) = field.theirs[number], field.their_strength, prospects
        outlook = [spots / 4, spots > 0, *at_titan]
    else:
        x, strength, (sides, threat, shot) = field.ours[number], field.strength, prospects
        outlook = [sides / 2, min(3, threat / 12 / x.life), shot / 6, min(5, field.gap(x, hex)) / 2 - 1]
    return 1.5 * x.worth / strength, [
        *(1, x.power / 4 - 1.5, x.gait.skill - 3, bool(x.gait.flights), x.shoots, x.name == "Titan"),
        *(4 * x.at_home, 1 - x.life / x.power, x.footing[hex], hex == OUTSIDE),
        min(6, field.way_home[hex]) / 2 - 1,
        *(2 * x.slaying[first], 2 * x.slaying[both], 2 * x.harm[first], 2 * x.harm[both]),
        *(foes, friends / 2, free / 4, *outlook),
    ]
