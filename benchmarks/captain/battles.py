"""Single battles between legions such as games produce, fought by the rules."""

import random
from dataclasses import dataclass
from typing import NamedTuple

from adjudicator.fog import View
from adjudicator.rules import LANDS, Game, Refusal, Throw, decide
from adjudicator.rules import actions as a
from adjudicator.rules.battlelands import SIDES, Side
from adjudicator.rules.events import Resolved
from adjudicator.rules.markers import MARKERS
from adjudicator.rules.masterboard import EntrySide
from adjudicator.rules.position import Engagement, Legion, Question, Seat
from adjudicator.rules.ruleset import STANDARD
from benchmarks.captain.players import Player
from training.armies import SUPPLY, Army, army

_SEATS: dict[Side, str] = {"attacker": "Red", "defender": "Blue"}
_LEGIONS: dict[Side, str] = {"attacker": "Rd01", "defender": "Bu01"}


class Meeting(NamedTuple):
    seed: int
    land: int
    entry: EntrySide
    attacker: Army
    defender: Army
    summons: str | None
    """What waits in another of the attacker's legions."""


@dataclass
class QuickDice:
    chance: random.Random

    def roll(self, throw: Throw, dice: int) -> tuple[int, ...]:
        return tuple(self.chance.choices(range(1, 7), k=dice))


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
    game = Game(teams=(("Red",), ("Blue",)), turn=10, mover="Red", phase="engage", supply=dict(SUPPLY))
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


def fight(m: Meeting, attacker: Player, defender: Player) -> Side | None:
    """Returns the winner."""
    game, dice, action = engaged(m), QuickDice(random.Random(m.seed)), a.Fight("Blue")
    while True:
        events = decide(game, action, dice)
        if isinstance(events, Refusal):
            raise events
        for event in events:
            event.apply(game)
            if isinstance(event, Resolved):
                return game.engaged.side_of(event.winner) if event.winner else None
        seat = game.question.seat
        action = (attacker if seat == "Red" else defender)(View(**vars(game), seat=seat), m.seed, None)
