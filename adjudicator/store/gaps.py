"""Gaps in the daemon's running. It cannot tell a long stop from a clock that has jumped ahead, so for a
while after either it puts off what could not be undone."""

from datetime import datetime, timedelta

from sqlmodel import Session, func, select

from adjudicator.store.mail import Pulse
from adjudicator.store.notes import judge_row

_SHORTEST_GAP = timedelta(days=2)
TIME_TO_NOTICE = timedelta(days=3)
"""How long people get to see that the clock is wrong."""


def last_ended(session: Session, now: datetime) -> datetime | None:
    last_pulse = session.exec(select(func.max(Pulse.at))).one()
    return now if last_pulse and now - last_pulse > _SHORTEST_GAP else judge_row(session).gap_ended_at


def is_recent(session: Session, now: datetime) -> bool:
    ended = last_ended(session, now)
    return bool(ended and now < ended + TIME_TO_NOTICE)


def note_pulse(session: Session, pulse: Pulse) -> None:
    judge_row(session).gap_ended_at = last_ended(session, pulse.at)
    session.merge(pulse)
