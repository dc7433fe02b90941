"""What old mail adds to a look at the mailbox, and what one game adds to Sent and to the database."""

import shutil
import time
from collections.abc import Collection
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from threading import Event

import pytest
from sqlmodel import col, func, select

from adjudicator.config import load_config
from adjudicator.daemon import Daemon
from adjudicator.daemon.intake import Intake
from adjudicator.demo.table import DemoTable
from adjudicator.judge.judge import Judge
from adjudicator.mail import maildir
from adjudicator.mail.imap import ImapMailbox
from adjudicator.mail.transport import Mailbox
from adjudicator.store import Database
from adjudicator.store.mail import Incoming, Outgoing
from tests.support.echo import ANN, BOB, MAILDIR_CONFIG, message
from tests.support.post_offices import debian_post_office

OLD_MESSAGES = 20_000
_LOOKS = 400
_MEGABYTE = 1e6


def _fill(folder: Path, messages: int) -> None:
    maildir.create(folder)
    for number in range(messages):
        (folder / "cur" / f"{number}.old:2,S").write_bytes(message("old"))


class _AllHandled(Intake):
    """Takes every file for one that has been handled, in one commit rather than one each."""

    def seen(self, marks: Collection[str]) -> set[str]:
        self.add(marks=marks)
        return set(marks)


def _reader(config_file: Path, kind: type[Intake] = Intake) -> tuple[Mailbox, Intake]:
    config = load_config(config_file)
    mailbox = ImapMailbox(config.imap) if config.imap else maildir.MaildirMailbox(config.maildir.inbox)
    return mailbox, kind(config, Database(config.judge.database), mailbox, lambda: datetime.now(UTC), Event())


def _ratio(*readers: tuple[Mailbox, Intake]) -> float:
    """The second's median time over the first's. They look in turn, so that a busy moment hits both."""
    seconds: dict[Intake, list[float]] = {intake: [] for _, intake in readers}
    at_once = Event()
    at_once.set()
    time.sleep(3)  # until the folders' times show that the mail is old
    for mailbox, intake in (*readers, *reversed(readers)) * (_LOOKS // 2):
        start = time.perf_counter()
        intake.look(Event())
        seconds[intake].append(time.perf_counter() - start)
        mailbox.wait(at_once)
    empty, full = map(median, seconds.values())
    return full / empty


def look_ratios(folder: Path) -> dict[str, float]:
    folders = {ANN: (folder / "empty", 0), BOB: (folder / "full", OLD_MESSAGES)}
    for home, messages in folders.values():
        _fill(home / "inbox", messages)
        (home / "maildir.toml").write_text(MAILDIR_CONFIG)
        _reader(home / "maildir.toml", _AllHandled)[1].look(Event())
    figures = {"old_maildir_ratio": _ratio(*(_reader(home / "maildir.toml") for home, _ in folders.values()))}
    with suppress(pytest.skip.Exception), debian_post_office() as office:
        readers = []
        for user, (home, _) in folders.items():
            account = Path(shutil.move(home / "inbox", office.folder / "mail" / user))
            for path in (account, *account.rglob("*")):
                shutil.chown(path, "nobody")
            readers.append(
                _reader(office.write_config(home, judge={"database": "imap.db"}, imap={"username": user}))
            )
        figures["old_imap_ratio"] = _ratio(*readers)
    return figures


def _bytes_in_use(database: Database) -> int:
    with database.reading() as session:
        pages, free, size = (
            session.connection().exec_driver_sql(f"PRAGMA {name}").scalar()
            for name in ("page_count", "freelist_count", "page_size")
        )
    return (pages - free) * size


def growth(folder: Path) -> dict[str, float]:
    """The demo's game, at its end and when the text of its mail has been discarded."""
    table = DemoTable(folder, "standard", players=4, seed=1)
    database, config = table.database, load_config(folder / "config.toml")
    for _ in table.play():
        pass
    with closing(Database(folder / "empty.db")) as empty, database.reading() as session:
        before = _bytes_in_use(empty)
        letters, sent = session.exec(select(func.count(), func.sum(func.length(Outgoing.raw)))).one()
    figures = {
        "game_letters": letters,
        "game_sent_mb": sent / _MEGABYTE,
        "game_database_peak_mb": (_bytes_in_use(database) - before) / _MEGABYTE,
    }

    def later() -> datetime:
        return datetime.now(UTC) + timedelta(days=31)

    def any_text_kept() -> bool:
        with database.reading() as session:
            return any(
                session.scalar(select(func.count(col(kind.discard_at)))) for kind in (Incoming, Outgoing)
            )

    while any_text_kept():
        Daemon(config, database, Judge(config, later), later).run_once()
    return figures | {"game_database_mb": (_bytes_in_use(database) - before) / _MEGABYTE}
