"""Games set at a chosen position, with loaded dice. `stage.py` plays on by mail, and `play/rig.py` without.

game = stage.turn(Rd01="1 Titan Ogre Ogre", Bu01="2 Titan Lion")
game = stage.battle("Titan:C3 Ogre:C4", "Lion:D4:2")
"""

from collections import Counter
from dataclasses import replace

from adjudicator.rules import LANDS, Piece
from adjudicator.rules import events as e
from adjudicator.rules.characters import without
from adjudicator.rules.markers import MARKERS
from adjudicator.rules.ruleset import STANDARD


class Playable:
    """For a game that has `send`, `entries` and `state`, which is the position with every secret."""

    def play(self, who, *lines):
        """Sends orders that have to be accepted, and returns the fate of each."""
        receipt = self.send(who, *lines)
        assert not (receipt.refused or receipt.problem or receipt.passed_over), receipt
        return fates(receipt)

    def refusal(self, who, *lines):
        """Sends orders that have to be refused without changing the game."""
        before = self.state
        receipt = self.send(who, *lines)
        assert self.state == before
        assert len(receipt.refused) == 1, receipt
        return receipt.refused[0]

    @property
    def asked(self):
        question = self.state.question
        return question and (question.seat, question.kind)

    def holds(self, legion):
        return " ".join(self.state.contents[legion])

    def land(self, legion):
        return self.state.legions[legion].land

    def hits(self, hex):
        return self.state.battle.at(hex).hits

    def strikes(self):
        """Every strike so far, as "C3>D4"."""
        struck = (x for entry in self.entries() for x in entry.events if isinstance(x, e.Struck))
        return [f"{x.hex}>{x.target}" for x in struck]


def fates(receipt):
    return [line.fate for line in receipt.understood]


def as_a_scene(position, events, ask):
    """The events between two points of no return. `ask` is the (seat, kind) of a new question, if any."""
    asking = [e.Answered((position.question.seat,)), e.Asked(ask[:1], *ask)] if ask else []
    point = e.DiceFixed(position.fixed_dice)
    return point, *events, *asking, point


class Positions:
    """Every die shows `face`. A subclass starts the game that a position replaces, in `_new_game`."""

    face = 1

    def roll(self, throw, dice):
        return (self.face,) * dice

    def turn(self, roll=0, scores=None, options=None, **legions):
        """Red's second turn, at its start or after a roll. Each legion is its land, then its characters."""
        game = self._game(legions, options)
        self.face = roll or self.face
        rolled = [e.Rolled("Red", roll)] if roll else []
        game.set_up(*_position(game, legions, scores), *rolled, ask=("Red", "move" if roll else "split"))
        return game

    def engagement(self, attacker, defender, scores=None, options=None, **others):
        """Red's Rd02 has attacked Blue's Bu02 in Plains 1, and Blue has to answer."""
        game, events = self._engaged(attacker, defender, scores, options, others)
        game.set_up(*events, ask=("Blue", "fight"))
        return game

    def battle(self, attacker, defender, half=2, first_blood=False, scores=None, options=None, **others):
        """The same, at the start of a maneuver; the even ones are Red's. A piece is `name:hex[:hits]`."""
        sides = {"attacker": attacker, "defender": defender}
        pieces = [_piece(side, *word.split(":")) for side, text in sides.items() for word in text.split()]
        names = (" ".join(x.name for x in pieces if x.side == side) for side in sides)
        if first_blood:  # a Centaur falls in the half-round before
            names = next(names), f"{next(names)} Centaur"
            pieces.append(_piece("defender", "Centaur", "F4", 3))
        game, events = self._engaged(*names, scores, options, others)
        events.append(e.BattleBegan(1, LANDS[1].terrain, tuple(pieces)))
        if first_blood:
            events += [e.StrikesEnded(half - 1), e.Died("Blue", "Bu02", ("Centaur",), "slain")]
        seat = "Blue" if half % 2 else "Red"
        events.append(e.ManeuverBegan(seat, half))
        if first_blood:
            events.append(e.Offered(("Red",), "summon"))
        game.set_up(*events, ask=(seat, "maneuver"))
        return game

    def _game(self, legions, options):
        players = max(n for n, markers in enumerate(MARKERS.values(), 1) if markers[0] in legions)
        return self._new_game(players, **options or {})

    def _engaged(self, attacker, defender, scores, options, others):
        legions = {
            "Rd01": f"300 {'Lion' if 'Titan' in attacker else 'Titan'} Gargoyle",
            "Bu01": f"500 {'Lion' if 'Titan' in defender else 'Titan'} Gargoyle Gargoyle Ogre",
            "Rd02": f"42 {attacker}",
            "Bu02": f"1 {defender}",
        } | others
        game = self._game(legions, options)
        return game, [
            *_position(game, legions, scores),
            e.Rolled("Red", 1),
            e.Moved("Red", "Rd02", 42, 1, "bottom"),
            e.MovesEnded("Red"),
            e.Engaged(1, "bottom", "Red", "Rd02", "Blue", "Bu02"),
            *(e.Seen(("Red", "Blue"), x, _contents(legions[x])) for x in ("Rd02", "Bu02")),
        ]


def _contents(text):
    return tuple(sorted(text.split()[1:]))


def _piece(side, name, hex="", hits=0):
    return replace(Piece(side, name, STANDARD.power_of(name), hex), hits=int(hits))


def _position(game, legions, scores):
    """Each seat's characters are public, as they are in play. How they are divided is its secret."""
    state = game.state
    for seat in state.seats:
        first, *rest = sorted(x for x in legions if x in MARKERS[seat])
        pool = tuple(sorted(name for x in (first, *rest) for name in _contents(legions[x])))
        old, new = Counter(state.contents[first]), Counter(pool)
        yield from (e.CharacterRemoved(first, name) for name in (old - new).elements())
        yield from (e.CharacterAdded(first, name) for name in (new - old).elements())
        for marker in rest:
            taken = _contents(legions[marker])
            pool = without(pool, taken)
            yield e.LegionSplit(seat, first, marker, len(taken))
            yield e.Divided((seat,), first, pool, marker, taken)
    yield from (e.LegionPlaced(marker, int(text.split()[0]), None) for marker, text in legions.items())
    yield from (e.ScoreSet(seat, score) for seat, score in (scores or {}).items())
    yield e.TurnBegan(2, "Red")
