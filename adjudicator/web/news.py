"""What has happened since some log number, in words and as positions to step through."""

from contextlib import closing
from typing import Any

from sqlmodel import col, select

from adjudicator import log
from adjudicator.archive.exporting import seen_by
from adjudicator.archive.frames import PUBLIC, Film
from adjudicator.fog import Told, View, story
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.saved_log import settled_before
from adjudicator.play.game_log import Settled
from adjudicator.reports.telling import chapters
from adjudicator.rules import events as e
from adjudicator.store.games import LogEntry, Member, Received
from adjudicator.web import responses
from adjudicator.web.responses import Chapter, NewsLine

MOST_NEWS = 500
"""Log numbers. `history` has the rest."""
_USUAL_NEWS = 100
_LEAD_IN = 20
"""Log numbers. Where a snapshot falls depends on secret steps, so no step that is shown may touch it."""


def earliest(view: View, since: int) -> int:
    return max(min(since, view.log), view.log - MOST_NEWS, 0)


def last_seen(game: OpenGame, member: Member) -> int:
    """Where the news begins unless the page says otherwise: after the player's latest orders."""
    latest = game.session.get(Received, (member.id, member.submissions.mails))
    return latest.log if latest else game.state.view(member.seat).log - _USUAL_NEWS


def chapters_since(game: OpenGame, seat: str, since: int) -> list[Chapter]:
    told = story(_entries_since(game, since), game.state.log.witness(seat))
    # A ruling has the number of the event before it.
    news = [x for x in told if x.log + (not isinstance(x, Told)) > since]
    dice = {x.log: thrown for x in news if isinstance(x, Told) and (thrown := _dice(x.event))}
    return [
        Chapter(
            title=x.title,
            lines=[NewsLine(log=y.log, text=y.text, major=y.major, **dice.pop(y.log, {})) for y in x.lines],
        )
        for x in chapters(news, seat or None, game.position.rules)
    ]


def _entries_since(game: OpenGame, since: int) -> list[log.Entry]:
    """Read from the end, so that a long game costs no more than a short one."""
    texts = select(LogEntry.text).where(LogEntry.game_id == game.row.id).order_by(col(LogEntry.number).desc())
    entries = []
    with closing(game.session.exec(texts.execution_options(yield_per=50))) as rows:
        for entry in map(log.load, rows):
            entries.append(entry)
            if entry.log < since and entry.is_final:
                break
    return entries[::-1]


def _dice(event: e.Event) -> dict[str, Any]:
    if isinstance(event, e.Struck):
        return {"dice": event.rolls, "hits_on": event.number}
    return {"dice": [event.value]} if isinstance(event, e.Rolled) else {}


def film(game: OpenGame, seat: str, since: int) -> responses.Film:
    """The same steps as on the replay page."""
    witness = game.state.log.witness(seat)
    since = earliest(witness.view, since)
    start = settled_before(game.session, game.row.id, since - _LEAD_IN)
    entries = game.entries(start.entry + 1)
    if any(x.resumes is not None and x.resumes <= start.entry and not x.is_undo for x in entries):
        start, entries = Settled(), game.entries()  # a rewind has gone back past the snapshot
    views, deduction = [seat or PUBLIC], game.row.options.deduction
    steps = Film(seen_by(witness, entries), views, deduction, since, start.witnesses.get(seat)).steps
    return responses.Film(steps=[x for x in steps if x.changes or x.log > since])
