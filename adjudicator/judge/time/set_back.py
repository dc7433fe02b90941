"""Mends the stored times when the machine's clock has been ahead and is put right.

A time that says when something happened cannot lie in the future, so one that does shows the fault.
No player loses time by the mending. The log's times are hashed, and stay as they are.
"""

import logging
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlmodel import Session, col, func, select, update

from adjudicator.judge.across_games.answers import REVIEW_EVERY
from adjudicator.judge.commands.own_time import TIME_TO_CONSENT
from adjudicator.judge.time.deadlines import DIGEST_EVERY
from adjudicator.store.browsers import Browser, SignInMail
from adjudicator.store.events import all_events
from adjudicator.store.game_values import GameOptions, Span
from adjudicator.store.games import Answered, GameRow, Key, Member, Received, members_of
from adjudicator.store.mail import KEEP_INCOMING, KEEP_SENT, Incoming, Outgoing, Pulse
from adjudicator.store.notes import JudgeRow
from adjudicator.store.people import Person

logger = logging.getLogger(__name__)

_SLACK = timedelta(seconds=2)
_EARLIEST_TRUE_TIME = datetime(2026, 1, 1, tzinfo=UTC)
"""A machine without a battery boots in some past year. Then its clock is wrong, not the stored times."""

_LAST_LETTERS = select(Outgoing.created_at).where(
    col(Outgoing.id) > select(func.max(Outgoing.id) - 20).correlate(None).scalar_subquery()
)
_LATEST = select(
    select(func.max(_LAST_LETTERS.subquery().c.created_at)).scalar_subquery(),
    *(select(func.max(column)).scalar_subquery() for column in (Outgoing.sent_at, Answered.at, Pulse.at)),
)
_PAST_TIMES: tuple[Any, ...] = (
    Answered.at,
    Browser.signed_in_at,
    Browser.used_at,
    Incoming.arrived_at,
    JudgeRow.gap_ended_at,
    JudgeRow.noted_at,
    JudgeRow.restored_at,
    Key.issued_at,
    Outgoing.created_at,
    Outgoing.sent_at,
    Pulse.at,
    Received.arrived_at,
    SignInMail.asked_at,
)


def mend(session: Session, now: datetime) -> None:
    """Costs one small query unless the clock has been put back."""
    ahead = max(filter(None, session.connection().execute(_LATEST).one()), default=now) - now
    if ahead <= _SLACK or now < _EARLIEST_TRUE_TIME:
        return
    logger.warning("The clock has been put back by at least %s. The stored times follow it.", ahead)
    for row in session.exec(select(GameRow).where(GameRow.status != "imported")).all():
        _mend_game(row, now)
        _mend_clock(session, row, now)
        for member in members_of(session, row.id):
            _mend_member(member, row.options, now)
    for event in all_events(session):
        latest = now + event.plan.pause
        event.rounds = tuple(
            replace(x, starts_at=x.starts_at and min(x.starts_at, latest)) for x in event.rounds
        )
        event.due_at = now
    for person in session.exec(select(Person)).all():
        person.away = _mended_spans(person.away, now)
    session.flush()
    _shift(session, Incoming.discard_at, now + KEEP_INCOMING, ahead)
    _shift(session, Outgoing.discard_at, now + KEEP_SENT, ahead)
    session.exec(update(Outgoing).where(col(Outgoing.next_attempt_at) > now).values(next_attempt_at=now))
    for column in _PAST_TIMES:
        _shift(session, column, now, ahead)


def _shift(session: Session, column: Any, latest: datetime, ahead: timedelta) -> None:
    """Moves times after `latest` back by `ahead`. They keep their spacing, which the rate limits count by."""
    keys = column.class_.__table__.primary_key.columns
    rows = session.connection().execute(select(column, *keys).where(column > latest)).mappings()
    if changes := [{**row, column.key: min(row[column.key] - ahead, latest)} for row in rows]:
        session.exec(update(column.class_), params=changes)


def _mend_game(row: GameRow, now: datetime) -> None:
    if row.awaits_ruling or (row.status == "ended" and row.ended_at and row.ended_at > now):
        row.due_at = now  # the wrong clock may have brought its last day
    latest = dict.fromkeys(("created_at", "ended_at", "all_heard_at", "restored_at", "frozen_at"), now)
    latest |= {"archive_at": now, "due_at": now, "digest_at": now + DIGEST_EVERY}
    latest |= {"review_at": now + REVIEW_EVERY}
    for name, most in latest.items():
        if when := getattr(row, name):
            setattr(row, name, min(when, most))
    row.pauses, row.away_waits = _mended_spans(row.pauses, now), _mended_spans(row.away_waits, now)
    row.appeals = tuple(
        replace(x, stop=_at_most(x.stop, row.options.appeal_time if x.open else timedelta(), now))
        for x in row.appeals
    )
    if row.banks:
        row.banks = replace(row.banks, since=min(row.banks.since, now))
    if (asked := row.awaits_consent) and asked.until:
        row.awaits_consent = replace(asked, until=min(asked.until, now + TIME_TO_CONSENT))
    if row.progress:
        row.progress = replace(row.progress, since=min(row.progress.since, now))


def _mend_clock(session: Session, row: GameRow, now: datetime) -> None:
    """A decision that was asked for under the wrong clock gets its whole time from now, and a reminder."""
    if not (clock := row.clock):
        return
    for number in filter(None, (clock.report, clock.reminder, clock.refusal)):
        letter = session.get_one(Outgoing, number)
        if letter.sent_at and letter.sent_at > now:
            letter.sent_at = now
            row.clock = replace(clock, reminder=None, warned_of=None, gm_told=False)


def _mend_member(member: Member, options: GameOptions, now: datetime) -> None:
    # Future times are dropped: set to `now`, they would override orders in mail that is still on its way.
    written = {subject: when for subject, when in member.submissions.written.items() if when <= now}
    member.submissions = replace(member.submissions, written=written)
    old = member.attendance
    leaving = old.leaving and _at_most(old.leaving, options.replacement_time, now)
    member.attendance = replace(old, away=_mended_spans(old.away, now), leaving=leaving)
    press, press_sent, said = (
        tuple(replace(message, at=min(message.at, now)) for message in messages)
        for messages in (member.delivery.press, member.delivery.press_sent, member.delivery.conversations)
    )
    member.delivery = replace(member.delivery, press=press, press_sent=press_sent, conversations=said)
    if (held := member.delivery.held_back) and held.until > now:
        member.delivery = replace(member.delivery, held_back=replace(held, since=now, until=now))
    if (unanswered := member.empty_mails.unanswered_at) and unanswered > now:
        member.empty_mails = replace(member.empty_mails, unanswered_at=now)


def _at_most(wait: Span, longest: timedelta, now: datetime) -> Span:
    return Span(min(wait.start, now), min(wait.end, now + longest))


def _mended_spans(spans: tuple[Span, ...], now: datetime) -> tuple[Span, ...]:
    """A time that somebody gave as a date is kept. A time that was read from the wrong clock is set back."""

    def mended(when: datetime) -> datetime:
        is_midnight_somewhere = when.timestamp() % (15 * 60) == 0
        return when if is_midnight_somewhere else min(when, now)

    return tuple(Span(mended(span.start), max(mended(span.start), mended(span.end))) for span in spans)
