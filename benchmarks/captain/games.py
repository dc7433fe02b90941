"""Whole games between computer players."""

import hashlib
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from adjudicator.fog import Witness
from adjudicator.fog.witness import may_know
from adjudicator.rules import Game, Refusal, SeededDice, begin, decide
from adjudicator.rules.events import Event
from adjudicator.rules.markers import COLOURS
from adjudicator.rules.ruleset import STANDARD
from adjudicator.rules.variants import VARIANTS
from benchmarks.captain.players import Player

TURN_CAP = 200
"""A game that is still going after this many turns is won by nobody."""


@dataclass
class Played:
    game: Game = field(default_factory=Game)
    events: list[Event] = field(default_factory=list)
    seconds: dict[str, list[float]] = field(default_factory=dict)
    """The processor time of each seat's actions."""

    @property
    def winners(self) -> tuple[str, ...]:
        return self.game.result.winners if self.game.result else ()


def play(
    seed: int,
    players: Mapping[str, Player],
    variant: str = "standard",
    watch: Callable[[Game, Witness], None] = lambda game, witness: None,
) -> Played:
    """A seeded game."""
    dice = SeededDice(hashlib.sha256(f"captain {seed}".encode()).digest())
    witnesses, played = {seat: Witness.of(seat) for seat in players}, Played()
    game = played.game
    _record(played, witnesses, begin(list(players), dice, variant))
    while (question := game.question) and game.turn <= TURN_CAP:
        witness = witnesses[question.seat]
        knowledge = witness.ledger.knowledge(witness.view)
        watch(game, witness)
        start = time.process_time()
        choice = players[question.seat](witness.view, seed, knowledge)
        played.seconds.setdefault(question.seat, []).append(time.process_time() - start)
        events = decide(game, choice, dice)
        if isinstance(events, Refusal):
            raise events
        _record(played, witnesses, events)
    return played


def _record(played: Played, witnesses: dict[str, Witness], events: list[Event]) -> None:
    played.events += events
    for event in events:
        event.apply(played.game)
        for seat, witness in witnesses.items():
            if may_know(seat, event):
                event.apply(witness.view)
                witness.ledger.observe(event, STANDARD)


def wins(player: Player, rival: Player, seats: int, variant: str, number: int) -> bool:
    """Plays a match's game of this number. Each seed is played once from each seat, or by each pair."""
    teams = VARIANTS[variant].teams(COLOURS[:seats])
    seed, place = divmod(number, len(teams))
    players = dict.fromkeys(COLOURS[:seats], rival) | dict.fromkeys(teams[place], player)
    return teams[place][0] in play(seed, players, variant).winners
