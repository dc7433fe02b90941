"""Whole games between computer players."""

import hashlib
import random
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from adjudicator.captain.estimate import force, forecast, might, reinforcement, run_out
from adjudicator.captain.guessing import best_angel
from adjudicator.fog import Witness
from adjudicator.fog.witness import may_know
from adjudicator.rules import Game, Refusal, SeededDice, begin, decide, options
from adjudicator.rules import actions as a
from adjudicator.rules.battlelands import SIDES
from adjudicator.rules.characters import without
from adjudicator.rules.events import Event
from adjudicator.rules.ruleset import STANDARD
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
    estimated: bool = False,
    watch: Callable[[Game, Witness], None] = lambda game, witness: None,
) -> Played:
    """A seeded game. If it is `estimated`, each battle's result is drawn from the estimate, to save time."""
    dice, chance = SeededDice(hashlib.sha256(f"captain {seed}".encode()).digest()), random.Random(seed)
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
        for action in _terms(game, chance) if estimated and isinstance(choice, a.Fight) else [choice]:
            events = decide(game, action, dice)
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


def _terms(game: Game, chance: random.Random) -> list[a.SeatAction]:
    """Ends the open engagement as its battle might have ended."""
    engagement, land = game.engaged, game.rules.battleland_at(game.engaged.land)
    held = {side: game.contents[engagement.legions[side]] for side in SIDES}
    newcomers = {
        "attacker": best_angel(STANDARD, (game.contents[x.marker] for x in options.donors(game))),
        "defender": reinforcement(held["defender"], land, run_out(game.supply)),
    }
    likely = forecast(
        *(force(held[x], game.seats[engagement.seats[x]].score, land, x, newcomers[x]) for x in SIDES)
    )
    side = chance.choices([*SIDES, None], [*likely[:2], 1 - sum(likely[:2])])[0]
    winner, losses = None, []
    if side:
        toll, mortal = likely.seen_by(side)[2], without(held[side], ["Titan"])
        dead = min(sum(chance.random() < toll for _ in held[side]), len(held[side]) - 1)
        winner, losses = (
            engagement.legions[side],
            sorted(mortal, key=lambda x: might(STANDARD, x) * chance.uniform(0.4, 1.4))[:dead],
        )
    return [
        a.Propose(engagement.seats["defender"], winner, tuple(losses)),
        a.Accept(engagement.seats["attacker"]),
    ]


def match(
    player: Player, rival: Player, games: int, first_seed: int = 0, estimated: bool = False
) -> Iterator[tuple[str, Played]]:
    """Two-player games, each with the player's seat. Each seed is played twice, with the seats changed."""
    for number in range(games):
        seat = ("Red", "Blue")[number % 2]
        players = {"Red": rival, "Blue": rival} | {seat: player}
        yield seat, play(first_seed + number // 2, players, estimated=estimated)
