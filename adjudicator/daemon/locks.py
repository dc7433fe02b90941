"""Lock files beside the database. A lock goes with its process, however that ends."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from adjudicator.errors import OperatorError, file_errors


@contextmanager
def only_daemon(database: Path) -> Iterator[None]:
    """Hold the lock that one daemon per database may hold."""
    with _lock_file(database, ".lock") as descriptor:
        if not _try_to_lock(descriptor, fcntl.LOCK_EX):
            raise OperatorError(f"Another daemon is already running on {database}. Stop it first.")
        yield


@contextmanager
def having_read_mailbox(database: Path) -> Iterator[None]:
    """Held by a daemon once it has read the whole mailbox, so that commands need not read it themselves."""
    with _lock_file(database, ".ready") as descriptor:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def daemon_has_read_mailbox(database: Path) -> bool:
    with _lock_file(database, ".ready") as descriptor:
        return not _try_to_lock(descriptor, fcntl.LOCK_SH)


def _try_to_lock(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def _lock_file(database: Path, suffix: str) -> Iterator[int]:
    path = Path(f"{database.resolve()}{suffix}")
    with file_errors(f"create {path}"):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
