"""Puts a backup in the database's place. Nothing is moved until the backup has passed its checks."""

import shutil
from datetime import datetime
from pathlib import Path

from sqlalchemy import text

from adjudicator.config import JudgeConfig
from adjudicator.errors import OperatorError
from adjudicator.judge import archiving, rollback
from adjudicator.store import Database, copies
from adjudicator.store.database import is_judges, storage_errors
from adjudicator.upkeep.backups import REPLACED


def restore(config: JudgeConfig, backup: Path, now: datetime) -> Path | None:
    """The caller has made sure that no daemon runs. Returns where the replaced database now is."""
    live = config.database.resolve()
    if backup.resolve() == live:
        raise OperatorError(f"{backup} is the live database. Name a backup.")
    if not is_judges(backup):
        raise OperatorError(f"{backup} cannot be read, or is not a backup of a judge.")
    try:
        with storage_errors(backup), copies.checked_copy(backup, live.parent, in_use=False) as draft:
            _migrate_and_mark(draft, backup)
            replaced = _move_aside(live, config.backups / f"{now:%Y-%m-%d-%H%M%S.%f}-{REPLACED}.db")
            copies.put_in_place(draft, live)
    except OSError as error:
        raise OperatorError(f"Cannot write {error.filename or live}: {error.strerror}.") from None
    return replaced


def rebuild_archives(config: JudgeConfig, now: datetime) -> list[str]:
    """Writes the archive of each finished game that has none. Returns a line about each."""
    with Database(config.database) as database, database.reading() as session:
        return [
            archiving.build(archiving.source_of(session, row, config.archive), config.archive, now).trouble
            or f"Rebuilt the archive of {row.name}."
            for row in rollback.without_archives(session, config.archive)
        ]


def _migrate_and_mark(draft: Path, backup: Path) -> None:
    try:
        with Database(draft) as database, database.transaction() as session:
            session.execute(text(copies.MARK_AS_RESTORED))
    except OperatorError as error:
        raise OperatorError(str(error).replace(str(draft), str(backup))) from None


def _move_aside(live: Path, target: Path) -> Path | None:
    """Moved, not copied through SQLite, since a damaged database has to be kept too."""
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    for suffix in ("", *copies.SIDE_FILES):
        if Path(f"{live}{suffix}").exists():
            shutil.move(f"{live}{suffix}", f"{target}{suffix}")
    if Path(f"{target}-wal").exists():
        target.touch(mode=0o600)  # old side files are deleted only along with their database
    return target if target.exists() else None
