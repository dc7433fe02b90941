"""What a player who falls silent costs the others, under a moved clock."""

from datetime import timedelta
from pathlib import Path

from adjudicator.demo.players import HABITS
from adjudicator.store.game_values import GameOptions
from adjudicator.store.games import game_named
from benchmarks.waits import Unread
from tests.support.club import Club

TURNS = 8
SILENT = "Red"


def measure(folder: Path, games: int) -> dict[str, float]:
    usual = GameOptions()
    unheld = [_play(folder / f"silent-{seed}", seed, standbys=False) for seed in range(games)]
    held = [_play(folder / f"held-{seed}", seed, standbys=True) for seed in range(games)]
    own, attacked, turns = ([game[column] for game in unheld] for column in range(3))
    deadline = usual.allowed + usual.grace
    return {
        "silent_deadlines_per_turn": sum(own, timedelta()) / deadline / sum(turns),
        "silent_deadlines_when_attacked": sum(attacked, timedelta()) / deadline / sum(turns),
        "silent_days_in_all": max(game[0] + game[1] for game in held) / timedelta(days=1),
    }


def _play(folder: Path, seed: int, standbys: bool) -> tuple[timedelta, timedelta, int]:
    """The time lost in the silent seat's own turns and in the others', and the number of its turns."""
    club = Club(folder, "answers_per_hour = 100000", reporter=Unread())
    game = club.start(players=4, seed=seed, standbys=standbys)
    for seat in game.state.seats:
        game.write(seat, "status")
    lost, turns = {True: timedelta(), False: timedelta()}, set()
    while (state := game.state).question and state.turn <= TURNS and not state.seats[SILENT].out:
        if state.mover == SILENT:
            turns.add(state.turn)
        if state.question.seat == SILENT:
            with club.database.reading() as session:
                row = game_named(session, game.name)
            assert row and row.due_at
            lost[state.mover == SILENT] += row.due_at - club.now
            club.now = row.due_at
            club.tick()
        else:
            game.write(state.question.seat, "\n".join(game.scripted(state.question.seat, HABITS).orders()))
    return lost[True], lost[False], len(turns)
