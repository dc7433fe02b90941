"""Single battles between legions such as games produce, fought by the rules."""

import random
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from adjudicator.captain.estimate import reinforcement
from adjudicator.fog import View
from adjudicator.rules import CHARACTERS, LANDS, Game, Refusal, Throw, decide
from adjudicator.rules import actions as a
from adjudicator.rules.battlelands import SIDES, Battleland, Side
from adjudicator.rules.characters import MAX_HEIGHT, without
from adjudicator.rules.events import Resolved
from adjudicator.rules.markers import MARKERS
from adjudicator.rules.masterboard import EntrySide
from adjudicator.rules.mustering import recruits
from adjudicator.rules.position import Engagement, Legion, Question, Seat
from adjudicator.rules.ruleset import STANDARD
from benchmarks.captain.players import Player

_SUPPLY = {name: x.counters for name, x in CHARACTERS.items() if name != "Titan"}
_SEATS: dict[Side, str] = {"attacker": "Red", "defender": "Blue"}
_LEGIONS: dict[Side, str] = {"attacker": "Rd01", "defender": "Bu01"}


class Army(NamedTuple):
    names: tuple[str, ...]
    score: int

    @property
    def value(self) -> int:
        return STANDARD.value_of(self.names, self.score)


class Meeting(NamedTuple):
    seed: int
    land: int
    entry: EntrySide
    attacker: Army
    defender: Army
    summons: str | None
    """What waits in another of the attacker's legions."""

    @property
    def terrain(self) -> str:
        return LANDS[self.land].terrain

    def side(self, side: Side) -> tuple[tuple[str, ...], int, Battleland, Side, str | None]:
        """One legion as the estimate takes it."""
        land = STANDARD.battleland_at(self.land)
        if side == "attacker":
            return *self.attacker, land, side, self.summons
        return *self.defender, land, side, reinforcement(self.defender.names, land)


class Outcome(NamedTuple):
    winner: Side | None
    toll: float
    """By what share the winner's legion is lower than it began."""


def score(outcome: Outcome, side: Side) -> float:
    """From -1 to 1. A cheap win counts for more, and so does a defeat that costs the enemy dear."""
    return (1 if outcome.winner == side else -1) * (1 - 0.3 * outcome.toll) if outcome.winner else 0


@dataclass
class QuickDice:
    chance: random.Random

    def roll(self, throw: Throw, dice: int) -> tuple[int, ...]:
        return tuple(self.chance.choices(range(1, 7), k=dice))


@lru_cache(maxsize=65536)
def _recruits(terrain: str, *names: str) -> list[str]:
    """The box has few Warlocks and Guardians, so no legion is given more than two of them."""
    scarce = [name for name in names if CHARACTERS[name].rank == "demi-lord"]
    offered = recruits(terrain, names, _SUPPLY)
    return [name for name in offered if not scarce[1:] or CHARACTERS[name].rank == "creature"]


def army(chance: random.Random) -> Army:
    """A legion that has wandered, mustered, split and been wounded for some turns."""
    turns = int(chance.triangular(0, 60, 0))
    names = chance.sample(without(STANDARD.starting_legion, ["Titan", "Angel"]), 3)
    lords = ["Titan"] * (chance.random() < 0.35)
    while chance.random() < 0.3 and len(lords) < 3:
        lords.append("Archangel" if chance.random() < turns / 150 else "Angel")
    for _ in range(turns):
        stops = chance.choices(list(LANDS.values()), k=2)
        if offered := [name for land in stops for name in _recruits(land.terrain, *sorted(names + lords))]:
            names.append(max(offered, key=lambda name: STANDARD.value_of([name]) * chance.uniform(0.6, 1)))
        if len(names + lords) > MAX_HEIGHT:
            names = sorted(names, key=lambda name: STANDARD.value_of([name]) + 6 * chance.random())[2:]
    names = names[: MAX_HEIGHT - len(lords)]
    if chance.random() < 0.3:
        names = chance.sample(names, chance.randint(not lords, len(names)))
    return Army(tuple(sorted(names + lords)), int(turns * chance.uniform(0, 20)))


def meeting(seed: int, within: float) -> Meeting:
    """Two legions of which neither is worth more than `within` times the other. Terrains take turns."""
    chance, terrain = random.Random(f"battle {seed}"), STANDARD.terrains[seed % len(STANDARD.terrains)]
    land = chance.choice([number for number, x in LANDS.items() if x.terrain == terrain])
    armies = [army(chance)]
    while not (close := [x for x in armies[:-1] if 1 / within <= x.value / armies[-1].value <= within]):
        armies.append(army(chance))
    attacker, defender = chance.sample([close[0], armies[-1]], 2)
    summons = chance.choices([None, "Angel", "Archangel"], [5, 4, 1])[0]
    return Meeting(seed, land, chance.choice(STANDARD.entry_sides(land)), attacker, defender, summons)


def engaged(m: Meeting) -> Game:
    """A game in which the defender is asked whether it fights."""
    game = Game(teams=(("Red",), ("Blue",)), turn=10, mover="Red", phase="engage", supply=dict(_SUPPLY))
    elsewhere = (number for number in (100, 400, 3000, 6000) if number != m.land)
    for side, (names, score) in zip(SIDES, (m.attacker, m.defender), strict=True):
        seat, attacking = _SEATS[side], side == "attacker"
        game.seats[seat] = Seat(seat, 100, MARKERS[seat], score)
        legions = [(m.land, names)] + [(next(elsewhere), ("Titan",))] * ("Titan" not in names)
        if attacking and m.summons:
            legions.append((5000 if m.land != 5000 else 2000, (m.summons, "Ogre")))
        for marker, (land, held) in zip(MARKERS[seat], legions, strict=False):
            entry = m.entry if attacking and land == m.land else None
            game.place_marker(Legion(marker, seat, land, len(held), side=entry))
            game.contents[marker] = held
    game.engagement, game.question = Engagement(m.land, m.entry, _SEATS, _LEGIONS), Question("Blue", "fight")
    return game


def fight(m: Meeting, attacker: Player, defender: Player) -> Outcome:
    game, dice, action = engaged(m), QuickDice(random.Random(m.seed)), a.Fight("Blue")
    while True:
        events = decide(game, action, dice)
        if isinstance(events, Refusal):
            raise events
        for event in events:
            event.apply(game)
            if isinstance(event, Resolved):
                if not event.legion:
                    return Outcome(None, 0)
                side = game.engaged.side_of(event.winner)
                return Outcome(
                    side, max(0, 1 - game.legions[event.legion].height / len(getattr(m, side).names))
                )
        seat = game.question.seat
        action = (attacker if seat == "Red" else defender)(View(**vars(game), seat=seat), m.seed, None)
