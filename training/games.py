"""Self-play on the masterboard, which trains the network that gives each team's chance of winning."""

from collections.abc import Sequence
from random import Random

from adjudicator.captain._engine import ffi, lib

from adjudicator.captain.levels import CONFIDENCE
from adjudicator.captain.player import Style, new_player
from adjudicator.captain.tables import Tables
from adjudicator.captain.weights import Weights
from adjudicator.rules.characters import without
from training.learner import Examples, chance_errors
from training.practice import Practice

POOL = {
    "itself": (Style(noise=0.001), 15),
    "a hunter of Titans": (Style(confidence=0, hunting=0.05), 1),
    "one that grows tall": (Style(confidence=2 * CONFIDENCE, climbing=0.02), 2),
    "one that grows wide": (Style(spreading=0.015), 3),
    "a careless one": (Style(noise=0.02), 1),
    "an earlier self": (Style(), 1),
}
"""The players, each with how often it takes a seat."""
_TABLES = {(2, False): 40, (3, False): 3, (4, False): 3, (4, True): 4, (5, False): 1, (6, False): 1}
"""The number of seats and whether they play Twins, with how often."""
_GAMES = 3
"""In a job."""
_RECORDED = 0.9
"""The share of a two-player game's positions that become examples. More seats give as many in a round."""
_FORESIGHT = 0.5
_MARKERS = 12


class Board:
    """Plays games in the engine."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def player(self, weights: Weights, style: Style, chance: Random):
        return new_player(self.tables, weights, style, chance.getrandbits(64))

    def play(
        self,
        players: Sequence,
        teacher,
        is_twins: bool,
        chance: Random,
        examples=ffi.NULL,
        impatience: float = 0,
    ):
        """Returns each team's share of the win, the number of turns, and the last position."""
        position, result = self._opening(teacher, len(players), is_twins, chance), ffi.new("Chances *")
        teaching = _RECORDED * 2 / len(players), _FORESIGHT, impatience
        turns = lib.play_game(players, teacher, position, chance.getrandbits(64), teaching, examples, result)
        return list(result.of), turns, position

    def _opening(self, player, seats: int, is_twins: bool, chance: Random):
        """After any opening split that the rules allow."""
        tables, rules = self.tables, self.tables.rules
        position = ffi.new("Position *", {"seat_count": seats, "turn": 1, "is_twins": is_twins})
        position.titans_teleport = position.towers_teleport = True
        for name, kind in tables.kinds.items():
            left = rules.characters[name].counters - seats * rules.starting_legion.count(name)
            position.supply[kind] = max(0, left)
        lords = [x for x in rules.starting_legion if x in rules.lords]
        for seat, tower in enumerate(sorted(chance.sample(rules.towers, seats), reverse=True)):
            position.seats[seat] = seat % 2 if is_twins else seat, 0, _MARKERS, True
            part = [lords[0], *chance.sample(without(rules.starting_legion, lords), 3)]
            for names in (part, without(rules.starting_legion, part)):
                army = lib.army_of(player, position, seat, tables.held(names), len(names))
                lib.add_legion(position, army, seat, tables.lands[tower])
        return position

    def practice(self, earlier: Weights, impatience: float) -> Practice:
        def play(weights: Weights, chance: Random) -> dict[str, Examples]:
            room = Examples.room_for(600 * _GAMES, lib.TEAM_FEATURES, 6000 * _GAMES, lib.LEGION_FEATURES)
            examples = ffi.new("Examples *", room.for_the_engine())
            pool = [self.player(earlier if "earlier" in x else weights, POOL[x][0], chance) for x in POOL]
            for seats, is_twins in chance.choices([*_TABLES], [*_TABLES.values()], k=_GAMES):
                players = chance.choices(pool, [often for _, often in POOL.values()], k=seats)
                self.play(players, pool[0], is_twins, chance, examples, impatience)
            return {"chance": room.filled(examples)}

        return Practice(play, chance_errors, memory=300, passes=1.5, smoothing=0.85)
