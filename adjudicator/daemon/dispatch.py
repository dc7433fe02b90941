"""Puts mail and due games before the judge, one transaction each, so that no failure spreads."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from threading import Event
from typing import Protocol

from sqlmodel import Session, col, func, select, update

from adjudicator.addresses import mailbox
from adjudicator.daemon.logs import describe
from adjudicator.store.database import Database, StorageError
from adjudicator.store.mail import KEEP_INCOMING, UNFETCHED, Incoming, IncomingStatus, Outgoing

log = logging.getLogger(__name__)

MAX_FAILURES = 3
# An attempt that the process did not survive proves little: it may have been killed from outside. So such a
# mail first becomes a suspect, which waits until other work is done, and is set aside only much later.
SUSPECT_ATTEMPTS = 4
MAX_ATTEMPTS = 40
_REST_SECONDS = 5
_LONGEST_BACK_OFF_SECONDS = 900
_IS_WAITING = col(Incoming.status) == IncomingStatus.WAITING
_BEING_FETCHED = col(Incoming.digest).startswith(UNFETCHED) & (col(Incoming.failures) < MAX_FAILURES)
_OLDEST_FIRST = (
    select(Incoming.id, Incoming.sender)
    .where(_IS_WAITING, ~_BEING_FETCHED)
    .order_by(col(Incoming.arrived_at), col(Incoming.id))
)
_SUSPECT_SENDERS = select(Incoming.sender).where(_IS_WAITING, Incoming.attempts >= SUSPECT_ATTEMPTS)


Due = int | str
"""A game's id, or an event's name."""


def title_of(due: Due) -> str:
    return f"game number {due}" if isinstance(due, int) else f"the event {due}"


class Handler(Protocol):
    """What the daemon asks of the judge, mostly in a transaction. It sends by adding `Outgoing` rows."""

    def handle(self, session: Session, mail: Incoming) -> None:
        """Act on one mail."""

    def set_aside(self, session: Session, mail: Incoming) -> None:
        """Tell the sender and the operator that this mail could not be handled."""

    def undeliverable(self, session: Session, letter: Outgoing) -> None:
        """Act on a message that SMTP has refused for good."""

    def recover(self, session: Session) -> None:
        """Make the games safe, if the database has been put back to an earlier state."""

    def games_due(self, session: Session, now: datetime) -> Sequence[Due]:
        """The games and events that have something to do without any mail."""

    def attend(self, database: Database, due: Due, read_until: datetime | None) -> bool:
        """Do a short slice of the due work, in transactions of its own. Say whether anything changed.

        Mail from before `read_until` has been handled; None promises nothing.
        """


class MailDispatch:
    def __init__(
        self, database: Database, judge: Handler, clock: Callable[[], datetime], answered: Event
    ) -> None:
        self._database = database
        self._judge = judge
        self._clock = clock
        self._answered = answered
        # a mail whose last attempt failed because of the disk, and must not count
        self._uncounted: int | None = None

    def anything_waiting(self) -> bool:
        return bool(self._database.rows(select(Incoming.id).where(_IS_WAITING).limit(1)))

    def handle_next(self, *, suspects: bool) -> bool:
        """Make one attempt at the oldest waiting mail. Returns False if there is none."""
        if mail := self._oldest(suspects):
            self._attempt(mail)
        return mail is not None

    def _oldest(self, suspects: bool) -> Incoming | None:
        """While suspects wait, so does all mail from their senders, so that none overtakes them."""
        with self._database.reading() as session:
            held = set() if suspects else set(map(mailbox, session.exec(_SUSPECT_SENDERS)))
            for mail_id, sender in session.exec(_OLDEST_FIRST):
                if mailbox(sender) not in held:
                    return session.get_one(Incoming, mail_id)
        return None

    def _attempt(self, mail: Incoming) -> None:
        if mail.failures >= MAX_FAILURES or mail.attempts >= MAX_ATTEMPTS:
            self._set_aside(mail)
            self._answered.set()
            return
        before = mail.attempts - (self._uncounted == mail.id)
        self._change(mail, attempts=before + 1)
        self._uncounted = None
        try:
            self._handle(mail.id)
        except StorageError:
            self._uncounted = mail.id
            with suppress(StorageError):
                self._change(mail, attempts=before)
                self._uncounted = None
            raise
        except Exception as error:
            fault = describe(error)
            log.error("Mail in-%d made the judge fail: %s", mail.id, fault)
            self._change(mail, failures=mail.failures + 1, error=fault)
        else:
            self._answered.set()

    def _handle(self, mail_id: int) -> None:
        with self._database.transaction() as session:
            mail = session.get_one(Incoming, mail_id)
            self._judge.handle(session, mail)
            mail.position = (session.scalar(select(func.max(Incoming.position))) or 0) + 1
            mail.status, mail.error = IncomingStatus.HANDLED, None
            mail.discard_at = self._clock() + KEEP_INCOMING

    def _set_aside(self, mail: Incoming) -> None:
        error = mail.error or f"the daemon died during each of {mail.attempts} attempts"
        if mail.attempts > MAX_ATTEMPTS + MAX_FAILURES:  # even telling the sender crashes the daemon
            self._change(mail, status=IncomingStatus.SET_ASIDE, error=error)
        else:
            self._change(mail, attempts=mail.attempts + 1, error=error)
            try:
                with self._database.transaction() as session:
                    stored = session.get_one(Incoming, mail.id)
                    stored.status, stored.attempts = IncomingStatus.SET_ASIDE, mail.attempts
                    self._judge.set_aside(session, stored)
            except StorageError:
                with suppress(StorageError):
                    self._change(mail, attempts=mail.attempts)
                raise
            except Exception as failure:
                log.error("Nobody could be told about mail in-%d: %s", mail.id, describe(failure))
                self._change(mail, status=IncomingStatus.SET_ASIDE, attempts=mail.attempts)
        log.error("Mail in-%d was set aside. See `adjudicator mail list`.", mail.id)

    def _change(self, mail: Incoming, **values: object) -> None:
        with self._database.transaction() as session:
            session.exec(update(Incoming).where(col(Incoming.id) == mail.id).values(values))


class GameDispatch:
    def __init__(self, database: Database, judge: Handler, clock: Callable[[], datetime]) -> None:
        self._database = database
        self._judge = judge
        self._clock = clock
        self._failures: dict[Due, int] = {}
        self._not_before: dict[Due, float] = {}

    @property
    def trouble(self) -> str | None:
        failing = ", ".join(sorted(map(title_of, self._failures)))
        return f"The judge fails when it attends to {failing}. See the log." if failing else None

    def due(self) -> list[Due]:
        with self._database.transaction() as session:
            games = self._judge.games_due(session, self._clock())
        due = set(games)
        self._failures = {game: count for game, count in self._failures.items() if game in due}
        self._not_before = {game: moment for game, moment in self._not_before.items() if game in due}
        return [game for game in games if self._not_before.get(game, 0) <= time.monotonic()]

    def attend(self, game: Due, read_until: datetime | None) -> None:
        try:
            progressed = self._judge.attend(self._database, game, read_until)
        except StorageError:
            raise
        except Exception as error:
            failures = self._failures[game] = self._failures.get(game, 0) + 1
            delay = min(2 ** (failures - 1), _LONGEST_BACK_OFF_SECONDS)
            self._not_before[game] = time.monotonic() + delay
            log.error("The judge failed at %s, which waits %d s: %s", title_of(game), delay, describe(error))
            return
        self._failures.pop(game, None)
        # A game that did nothing is waiting for the mailbox to be read, and asking again at once would spin.
        self._not_before[game] = 0 if progressed else time.monotonic() + _REST_SECONDS

    def retry_now(self, *, failing_too: bool = False) -> None:
        """Lets idle games be tried again at once, since there is news. Failing games still back off."""
        backed_off = {} if failing_too else self._failures
        self._not_before = {game: self._not_before.get(game, 0) for game in backed_off}
