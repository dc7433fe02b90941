"""Finished games in brief. A few queries read thousands, where whole rows would take seconds to decode."""

from collections import defaultdict
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, select
from sqlmodel import Session, col

from adjudicator.judge.context import Context
from adjudicator.store.game_values import FormerHolder, Progress
from adjudicator.store.games import GameRow, Member, event_of
from adjudicator.store.people import Person

IS_FINISHED = col(GameRow.status).in_(["ended", "imported"])
IS_ANONYMOUS = func.coalesce(func.json_extract(col(GameRow.options), "$.anonymous"), 0) == 1


class Holder(NamedTuple):
    """Whoever held a seat at the end, or the GM."""

    seat: str
    """Empty for the GM."""
    name: str
    """Empty in an anonymous game, and so is `code`."""
    code: str
    entrant: str
    has_address: bool


class FinishedGame(NamedTuple):
    id: int
    name: str
    variant: str
    seats: int
    status: str
    event: str
    end: Progress
    former_holders: tuple[FormerHolder, ...]
    forgotten: tuple[str, ...]
    """The seats that people held who have no address here."""
    holders: dict[str, Holder]
    """By seat."""


def games(context: Context, *conditions: ColumnElement[bool]) -> list[FinishedGame]:
    """In the order in which they ended."""
    session = context.session
    heading = (GameRow.id, GameRow.name, GameRow.variant, GameRow.seats, GameRow.status)
    columns = (
        *heading,
        func.coalesce(event_of, ""),
        GameRow.progress,
        GameRow.former_holders,
        GameRow.people,
    )
    query = select(*map(_column, columns)).where(IS_FINISHED, *conditions)
    rows = session.connection().execute(query.order_by(col(GameRow.ended_at), col(GameRow.id))).all()
    holders = _holders(session, *conditions)
    found = (FinishedGame._make((*row, holders[row[0]])) for row in rows)
    return [game if game.end else _loaded(context, game) for game in found]


def _loaded(context: Context, game: FinishedGame) -> FinishedGame:
    """For a game that the judge has not looked at since an upgrade, and so has no progress."""
    # Imported late: only such a game needs the rules.
    from adjudicator.judge.open_game import OpenGame
    from adjudicator.judge.time import progress

    return game._replace(end=progress.of(OpenGame(context, context.session.get_one(GameRow, game.id))))


def _holders(session: Session, *conditions: ColumnElement[bool]) -> dict[int, dict[str, Holder]]:
    """By the id of each finished game, and then by seat."""
    anonymous = set(session.connection().scalars(select(col(GameRow.id)).where(IS_ANONYMOUS)))
    name = func.coalesce(Person.name, func.json_extract(col(Member.settings), "$.name"), "")
    columns = (Member.game_id, Member.seat, name, Person.code, Member.entrant, Member.address)
    query = select(*map(_column, columns)).select_from(Member).join(GameRow).outerjoin(Person)
    query = query.where(IS_FINISHED, col(Member.role).in_(["player", "gm"]), *conditions)
    found: dict[int, dict[str, Holder]] = defaultdict(dict)
    for game, seat, shown, code, entrant, address in session.connection().execute(query).all():
        shown, code = ("", "") if game in anonymous else (shown, code or "")
        found[game][seat] = Holder(seat, shown, code, entrant, bool(address))
    return found


def _column(field: Any) -> ColumnElement[Any]:
    """To a type checker, a model's field is a value and not a column."""
    column: ColumnElement[Any] = field
    return column
