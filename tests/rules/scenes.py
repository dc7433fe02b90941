"""Positions, set up as a GM would describe them.

    Scene(Rd01="1: Titan, 2 Ogres", Gr01="1: Troll")        Red has attacked Green on land 1
    Scene.battle("Titan D3 5, Ogre C3", "Troll D4")         the same in battle; the Titan has 5 hits

It is Red's fifth turn. Green plays too, and so does each colour that is given a legion. A seat whose Titan is
not mentioned has it alone in its Tower, under marker 12. In Titan Twins, Red and Blue play Green and Gold.
"""

from collections import Counter
from dataclasses import replace

from adjudicator.rules import CHARACTERS, LANDS, Game, Piece, Refusal, decide, options, pending, replay
from adjudicator.rules import actions as a
from adjudicator.rules.dice import LoadedDice
from adjudicator.rules.markers import MARKERS
from adjudicator.rules.position import Battle, Engagement, Legion, Question, Seat
from adjudicator.rules.ruleset import STANDARD
from adjudicator.rules.variants import VARIANTS
from tests.rules.soundness import assert_sound

TOWERS = {"Red": 600, "Green": 500, "Blue": 400, "Gold": 300}
OWNERS = {marker: seat for seat, markers in MARKERS.items() for marker in markers}
SINGULAR = {x.plural: name for name, x in CHARACTERS.items()}


def characters(text):
    found = []
    for item in text.split(", "):
        count, _, name = item.rpartition(" ")
        found += [SINGULAR.get(name, name)] * int(count or 1)
    return tuple(sorted(found))


def pieces(side, text, score=0):
    """From "Ogre C3, Titan D3 5, Troll": each with its hex, if it has entered, and its hits."""
    rows = ((*item.split(), "", "")[:3] for item in text.split(", "))
    return [
        Piece(side, name, STANDARD.power_of(name, score), hex, int(hits or 0)) for name, hex, hits in rows
    ]


class Scene:
    def __init__(
        self, twins=False, turn=5, roll=0, scores=(), supply=(), titanless=(), limit=None, **legions
    ):
        variant = VARIANTS["twins" if twins else "standard"]
        playing = {"Red", "Green", *(TOWERS if twins else (OWNERS[marker] for marker in legions))}
        game = self.game = Game(variant.name, turn=turn, mover="Red", roll=roll, turn_limit=limit)
        game.teams = variant.teams([seat for seat in MARKERS if seat in playing])
        for seat in filter(playing.__contains__, TOWERS):
            score = dict(scores).get(seat, 0)
            game.seats[seat] = Seat(seat, TOWERS[seat], MARKERS[seat], score, seat not in titanless)
            if seat not in titanless and not any(
                OWNERS[m] == seat and "Titan" in legions[m] for m in legions
            ):
                legions[MARKERS[seat][-1]] = f"{TOWERS[seat]}: Titan"
        for marker, text in legions.items():
            land, held = text.split(": ")
            game.contents[marker] = characters(held)
            game.place_marker(Legion(marker, OWNERS[marker], int(land), len(game.contents[marker])))
        self._stock(dict(supply), len(titanless))
        for legion in game.legions_of("Red"):
            if any(other.seat != "Red" for other in game.legions_at(legion.land)):
                game.change_legion(legion.marker, moved=True, side="bottom")
        game.phase = "move" if roll else "engage" if game.engagements() else "split"
        game.question = Question("Red", game.phase)
        self.events = []
        assert_sound(game)

    def _stock(self, supply, dead_titans):
        """What is missing from a short supply is dead, or else with Green in the outer ring."""
        game, short = self.game, []
        in_play = Counter(name for held in game.contents.values() for name in held)
        game.dead["Titan"] = dead_titans
        for name, character in CHARACTERS.items():
            if name != "Titan":
                game.supply[name] = supply.get(name, character.counters - in_play[name])
                missing = character.counters - in_play[name] - game.supply[name]
                if character.rank == "creature":
                    game.dead[name] = missing
                else:
                    short += [name] * missing
        for land, start in enumerate(range(0, len(short), 7), 125):
            marker, held = game.seats["Green"].markers[-1], tuple(short[start : start + 7])
            game.place_marker(Legion(marker, "Green", land, len(held)))
            game.contents[marker] = tuple(sorted(held))

    @classmethod
    def battle(cls, attacker, defender, terrain="Plains", half=4, **rest):
        """Rd01 against Gr01, as a maneuver begins: by default Red's in round 2."""
        scores = dict(rest.get("scores", ()))
        red = pieces("attacker", attacker, scores.get("Red", 0))
        green = pieces("defender", defender, scores.get("Green", 0))
        land = min(number for number, land in LANDS.items() if land.terrain == terrain)
        red_legion, green_legion = (f"{land}: {', '.join(x.name for x in side)}" for side in (red, green))
        scene = cls(Rd01=red_legion, Gr01=green_legion, **rest)
        seats, legions = {"attacker": "Red", "defender": "Green"}, {"attacker": "Rd01", "defender": "Gr01"}
        scene.game.engagement = Engagement(land, "bottom", seats, legions, stood=True)
        battle = Battle(terrain, "bottom", (*red, *green), half)
        scene.game.battle = replace(battle, attacker_entered=any(piece.hex for piece in red))
        scene.game.question = Question(seats[battle.active], "maneuver")
        assert_sound(scene.game)
        return scene

    def do(self, *actions, face=1, overruled=False):
        """Carries out actions, with every die showing `face`."""
        for action in actions:
            events = decide(self.game, action, LoadedDice(face), overruled)
            if isinstance(events, Refusal):
                raise events
            self.game = replay(events, self.game)
            self.events += events
            assert_sound(self.game)
        return self

    def refusal(self, action, overruled=False):
        refusal = decide(self.game, action, LoadedDice(1), overruled)
        assert isinstance(refusal, Refusal), f"{action} was carried out"
        return refusal

    def strike_phase(self, Red=1, Green=1):
        """Ends the maneuver if need be. Whoever must strike does, with each seat's dice showing one face."""
        if self.asked[1] == "maneuver":
            self.do(a.EndManeuver(self.asked[0]))
        while self.asked and self.asked[1] in ("strike", "strike_back", "carry"):
            seat, kind = self.asked
            action = a.Decline(seat, "carry") if kind == "carry" else a.EndStrikes(seat)
            if kind != "carry" and (owed := options.owed_strikes(self.game.fight)):
                hex = min(owed)
                action = a.Strike(seat, hex, min(owed[hex]))
            self.do(action, face={"Red": Red, "Green": Green}[seat])
        return self

    @property
    def asked(self):
        return self.game.question and (self.game.question.seat, self.game.question.kind)

    @property
    def scores(self):
        """Those that are not nil."""
        return {name: seat.score for name, seat in self.game.seats.items() if seat.score}

    @property
    def out(self):
        return [name for name, seat in self.game.seats.items() if seat.out]

    def holds(self, marker, text):
        return self.game.contents[marker] == characters(text)

    def listed(self, kind):
        return [action for action in pending(self.game).actions if type(action) is kind]

    def seen(self, kind):
        return [event for event in self.events if type(event) is kind]
