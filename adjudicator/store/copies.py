"""Checked copies of the database file, for backups and restores."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from adjudicator.errors import OperatorError

SIDE_FILES = ("-wal", "-shm")
MARK_AS_RESTORED = "UPDATE judge SET rolled_back = 1"
# A game's name can change, and its id can be given out again after a restore. Its first seed stays.
_GAMES = "SELECT id, json_extract(seeds, '$[0]'), name FROM game WHERE status != 'forming'"


@contextmanager
def checked_copy(source: Path, folder: Path, *, in_use: bool) -> Iterator[Path]:
    """A copy in `folder`, for the caller to `put_in_place`. Every table and index has been checked."""
    with tempfile.TemporaryDirectory(prefix=".copy-", dir=folder) as scratch:
        draft = Path(scratch, "draft")
        draft.touch(mode=0o600)
        with closing(_connect(source, in_use)) as original, closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            original.backup(copy)
            if copy.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise OperatorError(f"{source} is damaged, so it was not copied.")
        yield draft


def put_in_place(draft: Path, target: Path) -> None:
    draft.replace(target)
    descriptor = os.open(target.parent, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def games_lost(older: Path, newer: Path) -> list[str]:
    """The names of the games that only the older copy has. An unreadable copy counts as empty."""
    before = _games(older)
    return sorted(before[game] for game in before.keys() - _games(newer).keys())


def _games(copy: Path) -> dict[tuple[int, str], str]:
    with suppress(sqlite3.DatabaseError), closing(_connect(copy, in_use=False)) as connection:
        return {(number, seed): name for number, seed, name in connection.execute(_GAMES)}
    return {}


def _connect(path: Path, in_use: bool) -> sqlite3.Connection:
    # `immutable` reads from a read-only disk and leaves no side files, but would miss what a WAL file holds.
    mode = "mode=rw" if in_use or Path(f"{path}-wal").exists() else "immutable=1&mode=ro"
    return sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True)
