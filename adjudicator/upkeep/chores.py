"""What `serve` does beside the daemon's work: discarding old press, the day's backup, and watching health."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from threading import Event, Thread

from adjudicator.config import Config
from adjudicator.daemon.logs import describe
from adjudicator.store.database import Database, StorageError
from adjudicator.store.gaps import note_pulse
from adjudicator.store.mail import Pulse
from adjudicator.store.retention import discard_old_press_and_offers
from adjudicator.upkeep import backups, health
from adjudicator.upkeep.alerts import Alerts

log = logging.getLogger(__name__)

ROUND_SECONDS = 60
STEADY_ROUNDS = 3
"""Health has to stay bad, or good, for this many rounds, so that a dropped connection mails nobody."""
_RETRY_BACKUP = timedelta(hours=1)
_SHUTDOWN_SECONDS = 15


class Chores:
    def __init__(self, config: Config, database: Database, clock: Callable[[], datetime]) -> None:
        self._config, self._database, self._clock = config, database, clock
        self._alerts = Alerts(config)
        self._backup_failed: tuple[datetime, str] | None = None
        self._was_unwell: list[bool] = []

    @contextmanager
    def in_background(self) -> Iterator[None]:
        stop = Event()

        def rounds() -> None:
            while not stop.is_set():
                self.do_round()
                stop.wait(ROUND_SECONDS)

        thread = Thread(target=rounds, name="chores", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join(_SHUTDOWN_SECONDS)

    def do_round(self, steady_rounds: int = STEADY_ROUNDS) -> None:
        now = self._clock()
        try:
            with self._database.transaction() as session:
                discard_old_press_and_offers(session, now)
            self._back_up(now)
            problems = health.problems(self._config, self._database, now)
        except Exception as error:
            problems = [describe(error)]
        self._was_unwell = [*self._was_unwell, bool(problems)][-steady_rounds:]
        if self._was_unwell == [bool(problems)] * steady_rounds:
            self._alerts.report(problems, now)

    def _back_up(self, now: datetime) -> None:
        if not (self._backup_failed and abs(now - self._backup_failed[0]) < _RETRY_BACKUP):
            self._backup_failed = None
            try:
                backups.keep_up(self._config.judge, self._database, now)
            except Exception as error:
                self._backup_failed = now, describe(error)
                log.error("Backups: %s", describe(error))
        trouble = self._backup_failed[1] if self._backup_failed else None
        with suppress(StorageError), self._database.transaction() as session:
            note_pulse(session, Pulse(part="backups", at=now, trouble=trouble))
