"""Evaluates a whole maneuver: turns its simulated outcome into features, and gives those to the network.

The factors only bring each feature near the range from -1 to 1. Changing a feature means training again.
"""

from collections.abc import Iterator
from math import exp, log
from typing import NamedTuple

from adjudicator.captain.field import Battlefield, Fighter, Places, Scene
from adjudicator.captain.ground import OUTSIDE
from adjudicator.captain.network import Network, Sums
from adjudicator.captain.simulation import Simulation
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
    """For our character: its sides open to attack, the hits of all enemies that could close in, and the hits
    of its rangestrike. For an enemy: the number of hexes where it could close in, whether any of them is next
    to our Titan, and whether it is next to our Titan already."""


class Evaluator:
    """Caches its evaluations. Every step of one maneuver uses the same evaluator."""

    def __init__(self, tactics: Tactics, network: Network, scene: Scene) -> None:
        self.field, self._network = Battlefield(tactics, scene), network
        self._setting = network.setting(setting_features(self.field))
        self._characters: dict[CharacterOutcome, Sums] = {}
        self._worths: dict[Places, float] = {}

    def worth(self, places: Places) -> float:
        """The value of a maneuver that ends with our characters on these hexes."""
        if (worth := self._worths.get(places)) is None:
            field, simulation, sums = self.field, Simulation(self.field, places), self._setting
            for outcome in outcomes(simulation):
                if (known := self._characters.get(outcome)) is None:
                    known = self._characters[outcome] = self._network.character(
                        outcome.enemy, *character_features(field, outcome)
                    )
                sums = sums + known
            worth = self._network.evaluate(sums, outcome_features(simulation))
            if OUTSIDE in places:
                outside = (x for x, hex in zip(field.ours, places, strict=False) if hex == OUTSIDE)
                worth -= _STRANDED * sum(1 + x.weight for x in outside)
            self._worths[places] = worth
        return worth


def setting_features(field: Battlefield) -> list[float]:
    """The features that no maneuver changes."""
    ours, theirs = len(field.ours), len(field.theirs)
    return [
        *(1, log(field.strength / 80), log(field.their_strength / 80), ours / 4 - 1, theirs / 4 - 1),
        *(field.titan is not None, field.their_titan is not None),
        *(field.summons / 30, field.reinforcement / 20),
        *(field.land.terrain == "Tower", ours >= 7, theirs >= 7),
        *(field.round == number for number in range(1, 8)),
    ]


def outcome_features(simulation: Simulation) -> list[float]:
    field = simulation.field
    defenders, hits = (field.theirs, simulation.dealt) if field.attacking else (field.ours, simulation.taken)
    # First blood brings a summons in the attacker's next maneuver.
    unbloodied = 1.0
    for x, n in zip(defenders, simulation.first_dealt if field.attacking else hits, strict=False):
        unbloodied *= 1 - x.death_chance[n]
    return [
        *_side(field.ours, field.strength, field.titan, simulation.first_taken, simulation.taken),
        *_side(
            field.theirs, field.their_strength, field.their_titan, simulation.first_dealt, simulation.dealt
        ),
        2 * simulation.titan_risk,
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
        wiped_out *= x.death_chance[some]
    left = log(max(sooner, 1) / 80), log(max(later, 1) / 80), wiped_out
    if titan is None:
        return *left, 0, 0, 0
    x, some, all_hits = fighters[titan], first[titan], both[titan]
    return (
        *left,
        2 * x.death_chance[some],
        2 * x.death_chance[all_hits],
        3 / (2 + max(0, x.life - all_hits / 6)),
    )


def _in_time(field: Battlefield, defenders: list[Fighter], hits: list[int]) -> float:
    """A rough chance that the attacker can slay every defender before time runs out."""
    left = sum(
        (1 - x.death_chance[n]) * max(9, 6 * x.life - n) for x, n in zip(defenders, hits, strict=False)
    )
    phases = max(0, LAST_HALF - 1 - field.half)
    return exp(-min(30, (left / (5 + phases * field.rate / 2)) ** (2 if phases else 1)))


def outcomes(simulation: Simulation) -> Iterator[CharacterOutcome]:
    field, around = simulation.field, simulation.field.around_mask
    own, held, survivors, beside = simulation.own, field.enemy_mask, 0, 0
    for _, hex in simulation.survivors:
        survivors |= 1 << hex
        beside |= around[hex]
    chargers = [
        (field.their_open_ground_hits[j], reach & ~survivors)
        for j, chance, reach in simulation.free_enemies
        if chance > 0.3
    ]
    for i, hex in enumerate(simulation.places):
        near, free, sides, threat = around[hex], 1.0, 0, 0
        for j, _ in simulation.placements[i].aims:
            free *= 1 - simulation.their_alive[j]
        for blows, reach in chargers:
            if reach & near:
                sides |= reach & near
                threat += blows[i]
        hits = simulation.first_taken[i], simulation.taken[i]
        company = (near & held).bit_count(), (near & own).bit_count()
        yield CharacterOutcome(
            False,
            i,
            hex,
            *hits,
            *company,
            int(4 * free + 0.5),
            (sides.bit_count(), threat, simulation.shots[i]),
        )
    by_titan = 0 if field.titan is None else around[simulation.places[field.titan]]
    free_enemies = {
        j: (int(4 * chance + 0.5), reach & beside & ~survivors)
        for j, chance, reach in simulation.free_enemies
    }
    for j, hex in enumerate(field.hexes):
        near, (quarters, spots) = around[hex], free_enemies.get(j, (0, 0))
        hits = simulation.first_dealt[j], simulation.dealt[j]
        company = (near & own).bit_count(), (near & held).bit_count()
        prospects = spots.bit_count(), bool(spots & by_titan), by_titan >> hex & 1
        yield CharacterOutcome(True, j, hex, *hits, *company, quarters, prospects)


def character_features(field: Battlefield, outcome: CharacterOutcome) -> tuple[float, list[float]]:
    """The character's share of its side's strength, and its features."""
    enemy, number, hex, first, both, foes, friends, free, prospects = outcome
    if enemy:
        x, strength, (spots, *at_titan) = field.theirs[number], field.their_strength, prospects
        outlook = [spots / 4, spots > 0, *at_titan]
    else:
        x, strength, (sides, threat, shot) = field.ours[number], field.strength, prospects
        outlook = [sides / 2, min(3, threat / 12 / x.life), shot / 6, min(5, field.gap(x, hex)) / 2 - 1]
    return 1.5 * x.worth / strength, [
        *(1, x.power / 4 - 1.5, x.movement.skill - 3, bool(x.movement.flights), x.shoots, x.name == "Titan"),
        *(4 * x.at_home, 1 - x.life / x.power, x.footing[hex], hex == OUTSIDE),
        min(6, field.way_home[hex]) / 2 - 1,
        *(2 * x.death_chance[first], 2 * x.death_chance[both], 2 * x.harm[first], 2 * x.harm[both]),
        *(foes, friends / 2, free / 4, *outlook),
    ]
