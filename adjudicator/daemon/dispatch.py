"""Puts mail and due games before the judge, one transaction each, so that no failure spreads."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from threading import Event
from typing import NamedTuple, Protocol, runtime_checkable

from sqlalchemy import bindparam
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, func, select, update

from adjudicator.addresses import mailbox
from adjudicator.daemon.logs import describe
from adjudicator.store.database import Database, StorageError, rows_changed
from adjudicator.store.games import Member
from adjudicator.store.mail import KEEP_INCOMING, UNFETCHED, Incoming, IncomingStatus, Outgoing
from adjudicator.store.unlocking import Meanwhile

log = logging.getLogger(__name__)

MAX_FAILURES = 3
# An attempt that the process did not survive proves little: it may have been killed from outside. So such a
# mail first becomes a suspect, which waits until other work is done, and is set aside only much later.
SUSPECT_ATTEMPTS = 4
MAX_ATTEMPTS = 40
THINKING_ALONE_SECONDS = 0.2
"""After so long, a captain that is still thinking takes turns with other games' mail."""
_REST_SECONDS = 5
_LONGEST_BACK_OFF_SECONDS = 900


class _Waiting(NamedTuple):
    """The columns of an `Incoming` by which it is dispatched."""

    id: int
    sender: str
    attempts: int
    failures: int
    error: str | None


_Other = aliased(Incoming)
_ANY_WAITING = select(Incoming.id).where(Incoming.status == IncomingStatus.WAITING).limit(1)
_WAITING = (
    select(*(getattr(Incoming, name) for name in _Waiting._fields))
    .where(
        Incoming.status == IncomingStatus.WAITING,
        ~(col(Incoming.digest).startswith(UNFETCHED) & (col(Incoming.failures) < MAX_FAILURES)),
    )
    .order_by(col(Incoming.arrived_at), col(Incoming.id))
)
_OLDEST = _WAITING.limit(1)
_SUSPECTS = select(Incoming.sender).where(
    Incoming.status == IncomingStatus.WAITING, Incoming.attempts >= SUSPECT_ATTEMPTS
)
_ADDRESSES = select(Member.address, Member.new_address).where(Member.game_id == bindparam("game"))
_CHANGE = update(Incoming).where(col(Incoming.id) == bindparam("mail"))
_MARK_HANDLED = _CHANGE.values(
    status=IncomingStatus.HANDLED,
    error=None,
    position=select(func.coalesce(func.max(_Other.position), 0) + 1).scalar_subquery(),
)


class Handler(Protocol):
    """What the daemon asks of the judge, each time in a transaction. It sends by adding `Outgoing` rows."""

    def handle(self, session: Session, mail: Incoming) -> None:
        """Act on one mail."""

    def set_aside(self, session: Session, mail: Incoming) -> None:
        """Tell the sender and the operator that this mail could not be handled."""

    def undeliverable(self, session: Session, letter: Outgoing) -> None:
        """Act on a message that SMTP has refused for good."""

    def games_due(self, session: Session, now: datetime) -> list[int]:
        """The games that have something to do without any mail."""

    def attend(self, session: Session, game_id: int, read_until: datetime | None) -> None:
        """Do a short slice of that. Mail from before `read_until` has been handled; None promises nothing."""


@runtime_checkable
class Preparing(Protocol):
    def prepare(self, session: Session, game_id: int) -> None:
        """A handler that has this can do the slow part of `attend` without the write lock."""


class MailDispatch:
    def __init__(
        self, database: Database, judge: Handler, clock: Callable[[], datetime], answered: Event
    ) -> None:
        self._database = database
        self._judge = judge
        self._clock = clock
        self._answered = answered
        self._uncounted: int | None = None  # a mail whose attempt is on the books but was not its fault

    def anything_waiting(self) -> bool:
        return bool(self._database.rows(_ANY_WAITING))

    def handle_next(self, *, suspects: bool) -> bool:
        """Make one attempt at the oldest waiting mail. Returns False if there is none."""
        if mail := self._oldest(but=[] if suspects else self._suspects()):
            self._attempt(mail, self.meanwhile(mail.sender))
        return mail is not None

    def meanwhile(self, *but: str) -> Meanwhile:
        """For work that begins now. Mail from the game's own people, or from `but`, keeps its turn."""
        began = time.monotonic()

        def handle_another(game: int) -> None:
            if time.monotonic() - began >= THINKING_ALONE_SECONDS:
                people = [x for row in self._database.rows(_ADDRESSES, game=game) for x in row if x]
                if mail := self._oldest(but=[*but, *people, *self._suspects()]):
                    self._attempt(mail, None)

        return handle_another

    def _suspects(self) -> list[str]:
        """Their senders. All mail from such a sender waits, so that none overtakes the suspect."""
        return [row.sender for row in self._database.rows(_SUSPECTS)]

    def _oldest(self, but: list[str]) -> _Waiting | None:
        """The oldest waiting mail that comes from no spelling of these addresses."""
        held = set(map(mailbox, but))
        rows = self._database.rows(_WAITING if held else _OLDEST)
        return next((_Waiting._make(row) for row in rows if mailbox(row.sender) not in held), None)

    def _attempt(self, mail: _Waiting, meanwhile: Meanwhile | None) -> None:
        if mail.failures >= MAX_FAILURES or mail.attempts >= MAX_ATTEMPTS:
            self._set_aside(mail)
            self._answered.set()
            return
        before = mail.attempts - (self._uncounted == mail.id)
        self._database.jot(_CHANGE, mail=mail.id, attempts=before + 1)
        self._uncounted = None
        try:
            self._database.write(lambda session: self._handle(session, mail.id), meanwhile)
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

    def _handle(self, session: Session, mail_id: int) -> None:
        self._judge.handle(session, session.get_one(Incoming, mail_id))
        discard_at = self._clock() + KEEP_INCOMING
        session.connection().execute(_MARK_HANDLED, {"mail": mail_id, "discard_at": discard_at})

    def _set_aside(self, mail: _Waiting) -> None:
        error = mail.error or f"the daemon died during each of {mail.attempts} attempts"
        if mail.attempts > MAX_ATTEMPTS + MAX_FAILURES:  # telling the sender kills it too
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

    def _change(self, mail: _Waiting, **values: object) -> None:
        with self._database.transaction() as session:
            session.connection().execute(_CHANGE, {"mail": mail.id, **values})


class GameDispatch:
    def __init__(
        self, database: Database, judge: Handler, clock: Callable[[], datetime], mail: MailDispatch
    ) -> None:
        self._database = database
        self._judge = judge
        self._clock = clock
        self._mail = mail
        self._failures: dict[int, int] = {}
        self._not_before: dict[int, float] = {}

    @property
    def trouble(self) -> str | None:
        failing = ", ".join(map(str, sorted(self._failures)))
        return f"The judge fails when it attends to game number {failing}. See the log." if failing else None

    def due(self) -> list[int]:
        with self._database.transaction() as session:
            games = self._judge.games_due(session, self._clock())
        due = set(games)
        self._failures = {game: count for game, count in self._failures.items() if game in due}
        self._not_before = {game: moment for game, moment in self._not_before.items() if game in due}
        return [game for game in games if self._not_before.get(game, 0) <= time.monotonic()]

    def attend(self, game: int, read_until: datetime | None) -> None:
        def slice_of_work(session: Session) -> bool:
            before = rows_changed(session)
            self._judge.attend(session, game, read_until)
            return rows_changed(session) != before

        try:
            if isinstance(self._judge, Preparing):
                with self._database.reading() as session:
                    self._judge.prepare(session, game)
            progressed = self._database.write(slice_of_work, self._mail.meanwhile())
        except StorageError:
            raise
        except Exception as error:
            failures = self._failures[game] = self._failures.get(game, 0) + 1
            delay = min(2 ** (failures - 1), _LONGEST_BACK_OFF_SECONDS)
            self._not_before[game] = time.monotonic() + delay
            log.error("Game number %d made the judge fail, and waits %d s: %s", game, delay, describe(error))
            return
        self._failures.pop(game, None)
        # A game that did nothing is waiting for the mailbox to be read, and asking again at once would spin.
        self._not_before[game] = 0 if progressed else time.monotonic() + _REST_SECONDS

    def rouse(self, *, failing_too: bool = False) -> None:
        """End the rest of games that had nothing to do, since there is news."""
        backed_off = {} if failing_too else self._failures
        self._not_before = {game: self._not_before.get(game, 0) for game in backed_off}
