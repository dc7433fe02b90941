"""The standings of the games that share an event's name."""

from collections.abc import Iterator

from sqlmodel import Session, select

from adjudicator.archive.standings import Placing, Row, standings
from adjudicator.errors import OperatorError
from adjudicator.judge.context import Context
from adjudicator.judge.results import finished
from adjudicator.store.events import name_key
from adjudicator.store.games import GameRow, event_of


def table(context: Context, event: str) -> tuple[str, list[Row]]:
    """The event's name as it is spelled, and its standings."""
    known = event_names(context.session)
    if not (spellings := [name for name in known if name_key(name) == name_key(event)]):
        raise OperatorError(f"There is no such event. The events here: {', '.join(known) or 'none'}.")
    ended = finished.games(context, event_of.in_(spellings))
    return spellings[0], standings(placing for game in ended for placing in _placings(game))


def _placings(game: finished.FinishedGame) -> Iterator[Placing]:
    for seat, score in (game.end.scores or {}).items():
        if (holder := game.holders[seat]).entrant and seat not in game.end.vacated:
            yield Placing(holder.entrant, holder.name, game.name, seat, score, holder.code)


def event_names(session: Session) -> list[str]:
    events = select(event_of).where(event_of != "", GameRow.status != "void")
    return list(session.exec(events.distinct().order_by(event_of)))
