"""Builds the archive of a game that has ended, once, for the archive folder and the last mail."""

import io
import logging
import shutil
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from sqlmodel import Session, func, select

from adjudicator.archive import folders, index
from adjudicator.archive.exporting import files_of, record_of
from adjudicator.archive.folders import PUBLIC
from adjudicator.archive.pages import review_in
from adjudicator.archive.record import ArchiveError, FinishedRecord, Record, read
from adjudicator.archive.redacting import for_the_public
from adjudicator.errors import file_errors
from adjudicator.judge import reviews
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.reviews import ReviewInHand
from adjudicator.mail import Attachment
from adjudicator.review.model import Review
from adjudicator.store.games import GameRow, LogEntry

logger = logging.getLogger(__name__)

TRY_AGAIN = timedelta(minutes=10)


@dataclass(frozen=True)
class BuiltArchive:
    last_entry: int
    packed: Attachment | None = None
    trouble: str = ""
    """Why the archive could not be written, if it could not."""


@dataclass(frozen=True)
class ArchiveSource:
    """All that `build` needs from the database."""

    row: GameRow
    last_entry: int
    record: Record | None


def is_due(row: GameRow, now: datetime) -> bool:
    return bool(row.archive_at and row.archive_at <= now)


def last_entry_of(session: Session, row: GameRow) -> int:
    return session.exec(select(func.max(LogEntry.number)).where(LogEntry.game_id == row.id)).one()


def source_of(session: Session, row: GameRow, archives: Path) -> ArchiveSource:
    last_entry = last_entry_of(session, row)
    nothing_to_replace = row.status == "running" and not (archives / row.name).is_dir()
    return ArchiveSource(row, last_entry, None if nothing_to_replace else record_of(session, row))


def build(
    source: ArchiveSource, archives: Path, now: datetime, reviewing: ReviewInHand | None = None
) -> BuiltArchive:
    """Builds and writes the archive, without the database. For a reopened game, only what is public."""
    row, last_entry, record = source.row, source.last_entry, source.record
    if record is None:
        return BuiltArchive(last_entry)
    folder = archives / row.name
    review = reviewing.review if reviewing else None
    files = files_of(record, review)
    is_mailed = row.last_mail_due or (review and reviewing and reviewing.missed_last_mail)
    packed = _packed(row.name, files, now) if is_mailed else None
    try:
        _move_namesake_aside(folder, row)
        if row.status == "running" and row.restored_at:
            _keep_lost_ending(folder, row.restored_at)
        folders.write(folder, files)
        folder = archives
        _write_public_copy(record, review, archives)
        index.write_index(archives)
    except OSError as error:
        return BuiltArchive(last_entry, packed, f"Cannot write in {folder}: {error.strerror}.")
    return BuiltArchive(last_entry, packed)


def write_again(session: Session, row: GameRow, archives: Path, former_name: str = "") -> None:
    """Rewrites a game's archive after the operator has changed it. An archive that is absent is not made."""
    former = archives / (former_name or row.name)
    with file_errors(f"write in {archives}"):
        if former_name and (archives / PUBLIC / former_name).is_dir():
            shutil.rmtree(archives / PUBLIC / former_name)
        record, review = record_of(session, row), review_in(former)
        _write_public_copy(record, review, archives)
        if former.is_dir():
            folders.write(former, files_of(record, review))
            former.rename(archives / row.name)
            index.write_index(archives)


def _write_public_copy(record: Record, review: Review | None, archives: Path) -> None:
    folder = archives / PUBLIC / record.name
    if isinstance(record, FinishedRecord) and record.options.public and not record.void:
        folders.write(folder, files_of(for_the_public(record), review))
    elif folder.is_dir():
        shutil.rmtree(folder)
    if folder.parent.is_dir():
        index.write_index(folder.parent)


def note(game: OpenGame, built: BuiltArchive, reviewing: ReviewInHand | None) -> Attachment | None:
    """Marks the archive as built, unless the game has moved. Returns the last mail's attachment, if due."""
    row, head = game.row, game.state.log.head
    if not head or head.number != built.last_entry:
        return None
    if built.trouble:
        logger.error("The archive of %s is tried again later. %s", row.name, built.trouble)
    row.archive_at = game.now + TRY_AGAIN if built.trouble else None
    row.archive_trouble, row.last_mail_due = built.trouble, False
    if reviewing:
        reviewing.missed_last_mail = not reviewing.is_over
        if reviewing.missed_last_mail:
            row.archive_at = game.now
        elif reviewing.review and built.packed:
            reviews.tell(game, reviewing.review)
    return built.packed


def _move_namesake_aside(folder: Path, row: GameRow) -> None:
    """Renames the archive of an earlier game of the same name, which a restore or a fresh start has lost."""
    with suppress(ArchiveError):
        if isinstance(other := read(folder), FinishedRecord) and other.seeds[0].seed != row.seeds[0]:
            folder.rename(folder.with_name(f"{row.name}.{other.started:%Y%m%d-%H%M%S}"))


def _keep_lost_ending(folder: Path, restored_at: datetime) -> None:
    """After a restore, the folder may hold the only record of how the game went on."""
    kept = folder / f"before-restore-{restored_at:%Y%m%d-%H%M%S}"
    if not kept.exists():
        folders.write(kept, {x.name: x.read_bytes() for x in folder.iterdir() if x.is_file()})


def _packed(name: str, files: Mapping[str, bytes], now: datetime) -> Attachment:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as folder:
        for file, content in files.items():
            entry = zipfile.ZipInfo(f"{name}/{file}", now.timetuple()[:6])
            folder.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return Attachment(f"{name}.zip", packed.getvalue(), "application/zip")
