"""Who took what part in each game that counts for ratings and reliability.

Only finished games count, since a count of deadlines in a running game could show a hidden question.
Anonymous games never do: a figure that moved as one ended would name its players.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import select
from sqlmodel import col

from adjudicator.judge.open_game import Context
from adjudicator.judge.results import finished
from adjudicator.judge.results.finished import FinishedGame
from adjudicator.store.games import GameRow, Member
from adjudicator.store.values import Attendance, FormerHolder


class Part(NamedTuple):
    """One person's part in one seat."""

    code: str
    """Empty for a person who is forgotten or unknown."""
    seat: str
    is_standby: bool
    """Somebody else, or the captain, began the game in this seat."""
    has_finished: bool
    kept: int
    missed: int


def counted_games(context: Context) -> Iterator[tuple[FinishedGame, list[Part]]]:
    """In the order in which they ended. An imported game has no addresses, so nobody knows who played it."""
    counts = (col(GameRow.status) == "ended", ~finished.IS_ANONYMOUS)
    query = select(col(Member.game_id), col(Member.seat), col(Member.attendance)).join(GameRow)
    rows = context.session.connection().execute(query.where(*counts, col(Member.role) == "player"))
    attendance = {(game, seat): record for game, seat, record in rows.all()}
    for game in finished.games(context, *counts):
        seats = game.end.scores or ()
        if parts := [part for seat in seats for part in _parts(game, seat, attendance[game.id, seat])]:
            yield game, parts


def _parts(game: FinishedGame, seat: str, attendance: Attendance) -> Iterator[Part]:
    holder = game.holders[seat]
    code = holder.code if holder.has_address or seat in game.forgotten else None
    holders = [x for x in game.former_holders if x.seat == seat]
    holders.append(FormerHolder(seat, code, attendance.kept, attendance.missed))
    spells: dict[str, list[FormerHolder]] = defaultdict(list)  # a player may leave a seat and come back
    for each in holders:
        if each.code is not None:
            spells[each.code].append(each)
    for person, own in spells.items():
        has_finished = person == code and not _has_left(game, seat, attendance)
        kept, missed = sum(x.kept for x in own), sum(x.missed for x in own)
        yield Part(person, seat, person != holders[0].code, has_finished, kept, missed)


def _has_left(game: FinishedGame, seat: str, attendance: Attendance) -> bool:
    """Whether a seat's last holder had given it up, or never came."""
    assert game.end.scores
    score = game.end.scores[seat]
    # Resigning to the last opponent is a usual way to finish a game.
    has_resigned = seat in game.end.vacated or (seat in game.end.resigned and score.place > 2)
    never_came = not score.played and (attendance.missed or not attendance.heard)
    return bool(has_resigned or never_came or attendance.offered_at)
