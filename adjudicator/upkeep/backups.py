"""The daemon's own backups: one a day, each kept for `backup_days`."""

import shutil
from datetime import date, datetime
from pathlib import Path

from adjudicator.config import JudgeConfig
from adjudicator.errors import OperatorError
from adjudicator.store import Database, copies, gaps
from adjudicator.store.notes import IS_UNCHECKED

LOW_DISK_MB = 100
ALWAYS_KEPT = 3
"""Kept however old, or a clock that jumps ahead or a long stop would leave no backup at all."""
REPLACED = "before-restore"
_DATED = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"


def daily(config: JudgeConfig) -> list[Path]:
    """Newest first."""
    return sorted(config.backups.glob(f"{_DATED}.db"), reverse=True)


def newest(config: JudgeConfig, today: date) -> Path | None:
    """A backup dated after today was made while the clock was ahead, and is chosen last."""
    return min(daily(config), key=lambda file: file.stem > str(today), default=None)


def kept(config: JudgeConfig) -> list[Path]:
    """The daily backups, and the databases that restores have replaced."""
    return [*daily(config), *config.backups.glob(f"{_DATED}-*-{REPLACED}.db")]


def keep_up(config: JudgeConfig, database: Database, now: datetime) -> None:
    """Makes today's backup if there is none. Only then are old ones deleted."""
    if database.rows(IS_UNCHECKED):
        return  # it may stand in for a lost database, and must not become the newest backup
    today = config.backups / f"{now:%Y-%m-%d}.db"
    try:
        if not today.exists():
            config.backups.mkdir(mode=0o700, parents=True, exist_ok=True)
            if shutil.disk_usage(config.backups).free < database.path.stat().st_size + LOW_DISK_MB * 2**20:
                raise OperatorError(f"The disk of {config.backups} has no room for today's backup.")
            database.backup(today)
        with database.reading() as session:
            clock_is_in_doubt = gaps.is_recent(session, now)
        if not clock_is_in_doubt:
            _delete_old(config, today, now.date())
    except OSError as error:
        raise OperatorError(f"Cannot use {error.filename or config.backups}: {error.strerror}.") from None


def _delete_old(config: JudgeConfig, newest: Path, today: date) -> None:
    for left_by_a_kill in config.backups.glob(".copy-*"):
        if left_by_a_kill.stat().st_mtime < newest.stat().st_mtime:
            shutil.rmtree(left_by_a_kill)
    # A backup with a later date was made while the clock was ahead, and is not among the newest.
    spared, troubles = [file for file in daily(config) if file <= newest][:ALWAYS_KEPT], []
    for file in sorted(set(kept(config)).difference(spared)):
        if abs(today - date.fromisoformat(file.name[:10])).days < config.backup_days:
            continue
        if lost := copies.games_lost(file, config.database):
            troubles.append(f"{file} is old, but has games that the database has lost: {', '.join(lost)}.")
        else:
            for suffix in ("", *copies.SIDE_FILES):
                Path(f"{file}{suffix}").unlink(missing_ok=True)
    if troubles:
        raise OperatorError(f"{troubles[-1]} Restore it, or delete it yourself.")
