"""Tells a database that has been put back from a backup from the one that was in use.

A backup is marked as it is made. Any other copy shows by having fewer letters than were sent, which a
small file beside the database remembers.
"""

import os
from contextlib import suppress
from pathlib import Path

from sqlmodel import Session, func, select, text

from adjudicator.store.mail import Outgoing

MARK_GAMES = "UPDATE game SET from_backup = 1, due_at = created_at WHERE status = 'running'"


class LastSent:
    """The highest id of a letter that may have left."""

    def __init__(self, database: Path) -> None:
        self._file = Path(f"{database}.sent")

    def read(self) -> int:
        with suppress(FileNotFoundError, ValueError):
            return int(self._file.read_bytes())
        return 0

    def note(self, letter: int) -> None:
        if letter > self.read():
            # Written over: a file that is emptied first makes ext4 wait for the disk.
            with os.fdopen(os.open(self._file, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
                file.write(b"%d" % letter)
                file.truncate()

    def is_ahead_of(self, session: Session) -> bool:
        # Read first: a daemon that is sending meanwhile raises the database's number before this one.
        return self.read() > (session.scalar(select(func.max(Outgoing.id))) or 0)

    def forget(self) -> None:
        self._file.unlink(missing_ok=True)


def mark_games(session: Session) -> None:
    session.execute(text(MARK_GAMES))
