"""The captain plays between transactions, and its moves are saved if the game has not moved meanwhile."""

import time
from dataclasses import dataclass, replace
from datetime import timedelta

from adjudicator.judge.open_game import OpenGame
from adjudicator.play import running
from adjudicator.play.delegating import waits_for_captain
from adjudicator.play.state import State

SLICE_SECONDS = 0.2
"""After this long the captain's moves are saved, and waiting mail is handled."""
LONGEST_WAIT = timedelta(seconds=30)
"""The longest that reports wait for the captain to finish."""


@dataclass(frozen=True)
class PlayedSlice:
    before: State
    after: State


def play(state: State, level: str) -> PlayedSlice:
    """Lets the captain play for one slice of time. No database is touched."""
    end = time.monotonic() + SLICE_SECONDS
    return PlayedSlice(state, running.play_captains(state, level, lambda: time.monotonic() >= end))


def keep(game: OpenGame, played: PlayedSlice) -> None:
    """Takes the captain's moves, unless the game has changed meanwhile. Then the captain plays again."""
    if not game.row.frozen_at and _version(game.state) == _version(played.before):
        game.state = replace(played.after, now=game.now)


def _version(state: State) -> tuple[object, ...]:
    return state.log.head_hash, state.ahead, state.captains, state.absent, state.notices, state.untold


def note_wait(game: OpenGame) -> None:
    waits = waits_for_captain(game.state) and not game.row.frozen_at
    game.row.captain_since = (game.row.captain_since or game.now) if waits else None


def reports_wait(game: OpenGame) -> bool:
    """A player gets one mail for their orders and the captain's reply, however many slices that takes."""
    since = game.row.captain_since
    return bool(since and abs(game.now - since) < LONGEST_WAIT and game.people_in_sight)
