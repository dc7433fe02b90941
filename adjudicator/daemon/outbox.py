"""From the database to the recipients: in order, within the budget, and again until it works."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import bindparam
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, exists, or_, select, update

from adjudicator.config import Config
from adjudicator.daemon.dispatch import Handler
from adjudicator.daemon.logs import describe
from adjudicator.daemon.noting import WAITS_FOR_A_NOTE, queue_note
from adjudicator.mail.transport import Courier, Deferred, Refused
from adjudicator.store.database import Database, StorageError
from adjudicator.store.mail import (
    KEEP_SENT,
    SENT_BACK,
    Outgoing,
    OutgoingStatus,
    Priority,
    sending_paused_until,
)

log = logging.getLogger(__name__)

GIVE_UP_AFTER = timedelta(days=3)
FEWEST_ATTEMPTS = 20  # so that the judge's own downtime cannot use up those days
HOLDING_ATTEMPTS = 8  # after these, a deferred message stops holding back its recipient's later mail
DIGEST_SHARE = 0.8  # of the daily budget; the rest is kept for mail that somebody is waiting for
_LONGEST_DELAY_SECONDS = 1800

_Earlier = aliased(Outgoing)
_BEHIND_DEFERRED_MAIL = exists().where(
    col(_Earlier.recipient) == Outgoing.recipient,
    col(_Earlier.status) == OutgoingStatus.QUEUED,
    col(_Earlier.id) < Outgoing.id,
    col(_Earlier.priority) < Priority.DIGEST,
    col(_Earlier.next_attempt_at) > bindparam("now"),
    col(_Earlier.attempts) < HOLDING_ATTEMPTS,
)
_IS_DUE = or_(col(Outgoing.next_attempt_at).is_(None), col(Outgoing.next_attempt_at) <= bindparam("now"))
_READY = (
    select(Outgoing)
    .where(Outgoing.status == OutgoingStatus.QUEUED, _IS_DUE, ~_BEHIND_DEFERRED_MAIL, ~WAITS_FOR_A_NOTE)
    .limit(1)
)
_MOST_URGENT = _READY.order_by(col(Outgoing.priority), col(Outgoing.id))


@dataclass
class Outbox:
    _config: Config
    _database: Database
    _judge: Handler
    _courier: Courier
    _clock: Callable[[], datetime]
    _unrecorded: Callable[[], None] | None = None

    def send_next(self) -> bool:
        """Make one attempt at the most urgent message. Returns False if none may be sent now."""
        self._record()
        queue_note(self._config.judge, self._database, self._clock())
        letter = self._next_letter()
        if letter is None:
            return False
        try:
            self._courier.send(letter.recipient, letter.raw)
        except Deferred as reason:
            self._unrecorded = partial(self._deferred, letter, str(reason))
        except Refused as reason:
            self._unrecorded = partial(self._stuck, letter, str(reason))
        else:
            self._unrecorded = partial(self._sent, letter, self._clock())
        self._record()
        return True

    def retry_deferred(self) -> None:
        """Let deferred mail be tried again at once."""
        deferred = (Outgoing.status == OutgoingStatus.QUEUED, col(Outgoing.next_attempt_at).is_not(None))
        with self._database.transaction() as session:
            for letter in session.exec(select(Outgoing).where(*deferred)):
                if not (letter.error or "").startswith(SENT_BACK):
                    letter.next_attempt_at = None

    def _record(self) -> None:
        # Held until it is written, or a full disk would have one message sent over and over.
        if self._unrecorded:
            self._unrecorded()
            self._unrecorded = None

    def _next_letter(self) -> Outgoing | None:
        now = self._clock()
        with self._database.reading() as session:
            urgent = session.exec(_MOST_URGENT, params={"now": now}).first()
            if not urgent or sending_paused_until(session, now):
                return None
            if not self._within_budget(urgent.priority, now):
                return None
            # An answer that was written before a report goes before it. Only digests are overtaken.
            least = max(urgent.priority, Priority.ANSWER)
            to_the_same = _READY.where(Outgoing.recipient == urgent.recipient, Outgoing.priority <= least)
            return session.exec(to_the_same.order_by(col(Outgoing.id)), params={"now": now}).one()

    def _within_budget(self, priority: int, now: datetime) -> bool:
        if not (budget := self._config.smtp):
            return True
        per_day = budget.per_day
        if per_day and priority >= Priority.DIGEST:
            per_day = max(1, int(per_day * DIGEST_SHARE))
        for limit, span in ((budget.per_minute, timedelta(minutes=1)), (per_day, timedelta(days=1))):
            sent = select(Outgoing.id).where(col(Outgoing.sent_at) > now - span)
            if limit and self._database.rows(sent.offset(limit - 1).limit(1)):
                return False
        return True

    def _sent(self, letter: Outgoing, now: datetime) -> None:
        with self._database.transaction() as session:
            _record_attempt(
                session, letter, status=OutgoingStatus.SENT, sent_at=now, discard_at=now + KEEP_SENT
            )

    def _deferred(self, letter: Outgoing, reason: str) -> None:
        now = self._clock()
        if letter.attempts >= FEWEST_ATTEMPTS and now - letter.created_at > GIVE_UP_AFTER:
            self._stuck(letter, f"still put off after {GIVE_UP_AFTER.days} days: {reason}")
            return
        delay = min(2**letter.attempts, _LONGEST_DELAY_SECONDS)
        with self._database.transaction() as session:
            _record_attempt(session, letter, error=reason, next_attempt_at=now + timedelta(seconds=delay))
        log.warning("Mail out-%d was put off, and waits %d s: %s", letter.id, delay, reason)

    def _stuck(self, letter: Outgoing, reason: str) -> None:
        try:
            with self._database.transaction() as session:
                _record_attempt(session, letter, status=OutgoingStatus.STUCK, error=reason)
                self._judge.undeliverable(session, session.get_one(Outgoing, letter.id))
        except StorageError:
            raise
        except Exception as error:
            log.error("Nobody could be told about mail out-%d: %s", letter.id, describe(error))
            with self._database.transaction() as session:
                _record_attempt(session, letter, status=OutgoingStatus.STUCK, error=reason)
        log.error("Mail out-%d is stuck: %s", letter.id, reason)


def _record_attempt(session: Session, letter: Outgoing, **outcome: object) -> None:
    values = {"attempts": letter.attempts + 1, "next_attempt_at": None, "error": None, **outcome}
    session.exec(update(Outgoing).where(col(Outgoing.id) == letter.id).values(values))
