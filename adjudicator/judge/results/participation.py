"""Who took what part in each game that counts for ratings and reliability.

Only finished games count, since a count of deadlines in a running game could show a hidden question.
Anonymous games never do: a figure that moved as one ended would name its players.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sqlalchemy import func, select
from sqlmodel import col

from adjudicator.judge.open_game import Context
from adjudicator.judge.results import finished
from adjudicator.judge.results.finished import FinishedGame
from adjudicator.store.games import GameRow, Member


class Part(NamedTuple):
    """One person's part in one seat."""

    code: str
    """Empty for a person who is forgotten or unknown."""
    seat: str
    is_standby: bool
    """Somebody else, or the captain, began the game in this seat."""
    is_placed: bool
    """The seat's place is this person's, who held it at the end and was not absent."""
    has_finished: bool
    kept: int
    missed: int


class _Attendance(NamedTuple):
    """The fields of `Attendance` that are needed here. Decoding all of them is slow."""

    kept: int
    missed: int


def counted_games(context: Context) -> Iterator[tuple[FinishedGame, list[Part]]]:
    """In the order in which they ended. An imported game has no addresses, so nobody knows who played it."""
    counts = (col(GameRow.status) == "ended", ~finished.IS_ANONYMOUS)
    fields = (func.coalesce(func.json_extract(Member.attendance, f"$.{x}"), 0) for x in _Attendance._fields)
    query = select(col(Member.game_id), col(Member.seat), *fields).join(GameRow)
    rows = context.session.connection().execute(query.where(*counts, col(Member.role) == "player"))
    attendance = {row[:2]: _Attendance._make(row[2:]) for row in rows.all()}
    for game in finished.games(context, *counts):
        seats = game.end.scores or ()
        if parts := [part for seat in seats for part in _parts(game, seat, attendance[game.id, seat])]:
            yield game, parts


def _parts(game: FinishedGame, seat: str, attendance: _Attendance) -> Iterable[Part]:
    assert game.end.scores
    holder, score = game.holders[seat], game.end.scores[seat]
    last = holder.code if holder.has_address or seat in game.forgotten else None
    former = [(x.code, x.kept, x.missed) for x in game.former_holders if x.seat == seat]
    first = former[0][0] if former else last
    parts: dict[str, Part] = {}
    for code, kept, missed in (*former, (last, attendance.kept, attendance.missed)):
        if code is None:
            continue
        if earlier := parts.get(code):  # a player may leave a seat and come back
            kept, missed = kept + earlier.kept, missed + earlier.missed
        is_placed = code == last and not (score.absent or seat in game.end.vacated)
        # Resigning to the last opponent is a usual way to finish a game.
        has_finished = is_placed and not (seat in game.end.resigned and score.place > 2)
        parts[code] = Part(code, seat, code != first, is_placed, has_finished, kept, missed)
    return parts.values()
