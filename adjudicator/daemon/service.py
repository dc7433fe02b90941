"""The daemon: one thread fetches mail, one puts it before the judge, and one sends the answers."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from threading import Event, Thread

from adjudicator.config import Config
from adjudicator.daemon.dispatch import Due, GameDispatch, Handler, MailDispatch, title_of
from adjudicator.daemon.intake import Intake
from adjudicator.daemon.logs import describe
from adjudicator.daemon.outbox import Outbox
from adjudicator.mail.imap import ImapMailbox
from adjudicator.mail.maildir import MaildirCourier, MaildirMailbox
from adjudicator.mail.smtp import SmtpCourier
from adjudicator.mail.transport import Courier, Mailbox, ServerError
from adjudicator.store.database import Database, StorageError
from adjudicator.store.gaps import note_pulse
from adjudicator.store.mail import Pulse
from adjudicator.store.retention import discard_what_is_old

log = logging.getLogger(__name__)

MAX_SLICES = 5000  # for one game in one `run_once`: more than a whole game between captains takes
_TICK_SECONDS = 1.0  # how soon deadlines, and what other processes have queued, are noticed
_PULSE_SECONDS = 60
_LINGER_SECONDS = 20  # an SMTP connection is kept this long for the next message
_LONGEST_BACK_OFF_SECONDS = 120
_SHUTDOWN_SECONDS = 15


class Daemon:
    """Judges and sends nothing until it has read the mailbox, which may show a rollback of the disk."""

    def __init__(
        self, config: Config, database: Database, judge: Handler, clock: Callable[[], datetime]
    ) -> None:
        self._database = database
        self._clock = clock
        self._stop, self._mail_in, self._mail_out = Event(), Event(), Event()
        self._mailbox, self._courier = post_office(config)
        self._intake = Intake(config, database, self._mailbox, clock, self._mail_in, judge.recover)
        self._mail = MailDispatch(database, judge, clock, self._mail_out)
        self._games = GameDispatch(database, judge, clock)
        self._outbox = Outbox(config, database, judge, self._courier, clock)
        self._pulses: dict[str, tuple[float, str | None]] = {}
        self._first_look, self._first_sending = Event(), Event()
        self._last_sent = 0.0

    def run_once(self, max_slices: int = MAX_SLICES) -> None:
        """Fetch, handle, attend to games until none is due or each has had `max_slices`, and send.

        If a server cannot be used, raises ServerError, after doing what is safe without it.
        """
        troubles: dict[str, str] = {}
        slices: dict[Due, int] = defaultdict(lambda: max_slices)  # left to each game
        self._games.retry_now(failing_too=True)
        try:
            with self._recording_trouble("mailbox", troubles):
                self._intake.look(self._stop)
            if self._intake.has_read_all:
                self._outbox.retry_deferred()
                self._work_and_send(slices, troubles, suspects=False)
                if self._mail.anything_waiting():
                    self._work_and_send(slices, troubles, suspects=True)
                self._judging_went_well()
        finally:
            self._mailbox.close()
            self._courier.close()
        if troubles:
            raise ServerError(" ".join(troubles.values()))

    def read_mailbox(self) -> None:
        """Only fetch, so that a command can play safely. Raises ServerError."""
        try:
            self._intake.look(self._stop)
        finally:
            self._mailbox.close()

    def serve(self, when_ready: Callable[[], None] = lambda: None) -> None:
        """Run until `stop` is called, outlasting any failure of a server, the disk or the judge.

        Calls `when_ready` once the mailbox has been read.
        """
        fetching = Thread(target=self._loop, args=("mailbox", self._fetch, self._mailbox.close), daemon=True)
        sending = Thread(target=self._loop, args=("sending", self._send, self._courier.close), daemon=True)
        fetching.start()
        try:
            self._first_look.wait()
            if not self._stop.is_set():
                when_ready()
                sending.start()
                self._loop("judging", self._judge, lambda: None)
        finally:
            self.stop()
            # A message that SMTP has accepted should be marked as sent. Fetching can be cut off anywhere.
            if sending.is_alive():
                sending.join(_SHUTDOWN_SECONDS)
            fetching.join(2)

    def stop(self) -> None:
        """Finish the transaction and the message in hand, and no more. Any thread may call this."""
        for event in (self._stop, self._mail_in, self._mail_out, self._first_look):
            event.set()

    def wake(self) -> None:
        """Another thread has changed a game, so there may be mail to send or a captain to move."""
        self._mail_in.set()
        self._mail_out.set()

    def _work_and_send(self, slices: dict[Due, int], troubles: dict[str, str], *, suspects: bool) -> None:
        sent = True
        while sent and not self._stop.is_set():  # sending starts clocks, which can make a game due
            self._handle_mail(suspects)
            while not self._stop.is_set() and (due := self._games_due(slices)):
                self._attend(due, suspects)
            sent = False
            if "sending" not in troubles:
                with self._recording_trouble("sending", troubles):
                    while not self._stop.is_set() and self._outbox.send_next():
                        sent = True

    def _games_due(self, slices: dict[Due, int]) -> list[Due]:
        due = [game for game in self._games.due() if slices[game]]
        for game in due:
            slices[game] -= 1
            if not slices[game]:
                log.warning("Work for %s is still due, and is left for the next run.", title_of(game))
        return due

    def _handle_mail(self, suspects: bool) -> datetime | None:
        """Handle what is waiting. Returns the time up to which all mail has now been handled, if any."""
        read_at = self._intake.read_at
        while not self._stop.is_set() and self._mail.handle_next(suspects=suspects):
            self._games.retry_now()
        if self._stop.is_set() or self._intake.read_at is None:
            return None
        return None if not suspects and self._mail.anything_waiting() else read_at

    def _attend(self, games: list[Due], suspects: bool) -> None:
        for game in games:
            read_until = self._handle_mail(suspects)
            if self._stop.is_set():
                return
            self._games.attend(game, read_until)
            self._mail_out.set()

    def _fetch(self) -> None:
        self._intake.look(self._stop)
        self._first_look.set()
        self._pulse("mailbox", None)
        while not (self._stop.is_set() or self._mailbox.wait(self._stop)):
            self._pulse("mailbox", None)

    def _judge(self) -> None:
        if self._mail_in.is_set():
            self._mail_in.clear()
            self._games.retry_now()
        suspects = self._first_sending.is_set()
        self._handle_mail(suspects)
        began = time.monotonic()
        due = self._games.due()
        self._attend(due, suspects)
        self._judging_went_well()
        # Between rounds of captains' moves, leave a gap in which a command can get the database.
        pause = min((time.monotonic() - began) / 10, _TICK_SECONDS) if due else _TICK_SECONDS
        self._mail_in.wait(pause)

    def _send(self) -> None:
        self._mail_out.clear()
        try:
            while not self._stop.is_set() and self._outbox.send_next():
                self._last_sent = time.monotonic()
                self._pulse("sending", None)
        finally:
            self._first_sending.set()
        self._pulse("sending", None)
        if time.monotonic() - self._last_sent > _LINGER_SECONDS:
            self._courier.close()
        if not self._stop.is_set():
            self._mail_out.wait(_TICK_SECONDS)

    def _loop(self, part: str, step: Callable[[], None], close: Callable[[], None]) -> None:
        """Repeat `step` until stopped, backing off while it fails."""
        delay, reported = 0.0, None
        while not self._stop.is_set():
            try:
                step()
            except Exception as error:
                trouble = describe(error)
                if trouble != reported:
                    log.warning("%s: %s Trying again.", part.capitalize(), trouble.rstrip(".") + ".")
                close()
                self._pulse(part, trouble)
                longest = 5 if isinstance(error, StorageError) else _LONGEST_BACK_OFF_SECONDS
                delay, reported = min(2 * delay or 0.1, longest), trouble
                self._stop.wait(delay)
            else:
                if reported:
                    log.info("%s: working again.", part.capitalize())
                delay, reported = 0.0, None
        close()

    @contextmanager
    def _recording_trouble(self, part: str, troubles: dict[str, str]) -> Iterator[None]:
        try:
            yield
        except ServerError as error:
            troubles[part] = str(error)
        self._pulse(part, troubles.get(part))

    def _judging_went_well(self) -> None:
        if self._pulse("judging", self._games.trouble):
            with self._database.transaction() as session:
                discard_what_is_old(session, self._clock())

    def _pulse(self, part: str, trouble: str | None) -> bool:
        """Tell `adjudicator health` how this part is doing, if that has changed or it is time to."""
        last = self._pulses.get(part)
        if last and last[1] == trouble and time.monotonic() - last[0] < _PULSE_SECONDS:
            return False
        with suppress(StorageError):  # health notices the silence
            with self._database.transaction() as session:
                note_pulse(session, Pulse(part=part, at=self._clock(), trouble=trouble))
            self._pulses[part] = time.monotonic(), trouble
        return True


def post_office(config: Config) -> tuple[Mailbox, Courier]:
    if config.maildir:
        inbox = config.maildir.inbox
        return MaildirMailbox(inbox), MaildirCourier(config.maildir.outbox, config.judge.address, inbox)
    assert config.imap and config.smtp
    return ImapMailbox(config.imap), SmtpCourier(config.smtp, config.judge.address)
