"""A person's games, for the front page. All is public but their press, and whether a game waits."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from sqlmodel import col, select

from adjudicator.judge.across_games.overview import Overview, is_asked, overview
from adjudicator.judge.by_page import press
from adjudicator.judge.open_game import Context, GameRows
from adjudicator.judge.time import clock
from adjudicator.store.games import GameRow, Member
from adjudicator.store.people import Person


@dataclass(frozen=True)
class MyGame:
    seen: Overview
    seat: str
    roles: frozenset[str]
    has_board: bool
    has_replay: bool
    waits_for_me: bool
    is_out: bool
    deadline: datetime | None
    ended_at: datetime | None
    zone: str
    press_from: tuple[str, ...]
    """Those whose press is new and unanswered."""


def of(context: Context, person: Person, statuses: tuple[str, ...]) -> list[MyGame]:
    """The nearest deadline first, then by name."""
    own = Member.person_id == person.id, col(GameRow.status).in_(statuses)
    found = context.session.exec(select(GameRow, Member).join(Member).where(*own).order_by(GameRow.name))
    games = [
        _my_game(GameRows(context, row), [member for _, member in places])
        for row, places in groupby(found.all(), lambda place: place[0])
    ]
    return sorted(games, key=lambda game: (not game.deadline, game.deadline))


def has_replay(row: GameRow) -> bool:
    """Until the archive has been built, its folder may hold an earlier ending, or another game."""
    return row.status == "ended" and not row.archive_at


def _my_game(game: GameRows, members: list[Member]) -> MyGame:
    player = next((member for member in members if member.role == "player"), None)
    seat, seen = player.seat if player else "", overview(game)
    seen.awaited = [other for other in seen.awaited if other != seat]
    asked = player if player and game.row.status == "running" and is_asked(game, player) else None
    has_board = game.row.status != "forming" and any(member.settings.board for member in members)
    unanswered = press.unanswered(player.delivery, seat) if player else []
    return MyGame(
        seen,
        seat,
        frozenset(member.role for member in members),
        has_board,
        has_board and has_replay(game.row),
        waits_for_me=bool(asked),
        is_out=bool(game.row.progress and seat in game.row.progress.out),
        deadline=clock.deadline(game, asked) if asked else None,
        ended_at=game.row.ended_at,
        zone=(player or members[0]).zone,
        press_from=tuple(dict.fromkeys(message.sender for message in unanswered)),
    )
