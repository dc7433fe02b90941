"""Asks the captain for its moves, and has it think outside the write lock."""

from sqlmodel import Session

from adjudicator.play.state import Puzzle
from adjudicator.rules.actions import SeatAction
from adjudicator.store.unlocking import kept, unlock

Thoughts = dict[int, list[tuple[Puzzle, SeatAction]]]
"""By the log number of the puzzle's view."""


def ask(session: Session, game_id: int, puzzle: Puzzle) -> SeatAction:
    """The captain answers the same puzzle alike, so a transaction that starts again need not think again."""
    thoughts = kept(session, "thoughts", Thoughts()).setdefault(puzzle.view.log, [])
    if known := next((action for asked, action in thoughts if asked == puzzle), None):
        return known
    unlock(session, game_id)
    thoughts.append((puzzle, action := puzzle.solve()))
    return action
