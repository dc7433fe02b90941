"""Lets a transaction give up the write lock while it works on what it has read.

Its next statement takes the lock again. It goes on from there only if that is as if it had never let go:
it had written nothing, and nobody else has since. Otherwise `Database.write` starts it again.
"""

import sqlite3
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

from sqlalchemy import Connection, event
from sqlmodel import Session

T = TypeVar("T")
Meanwhile = Callable[[int], None]
"""Other work that may be done while the game of this id is being thought about."""


class WriteLock:
    """Threads queue here, because SQLite's own waiting is a series of sleeps."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holder: int | None = None

    @property
    def is_mine(self) -> bool:
        return self._holder == threading.get_ident()

    def take(self) -> None:
        if self.is_mine:
            raise RuntimeError("transactions do not nest")
        self._lock.acquire()
        self._holder = threading.get_ident()

    def release(self) -> None:
        if self.is_mine:
            self._holder = None
            self._lock.release()


class StartAgain(Exception):
    pass


class Unlocking:
    def __init__(self, session: Session, lock: WriteLock, meanwhile: Meanwhile | None) -> None:
        self._connection, self._lock, self._meanwhile = session.connection(), lock, meanwhile
        self._sqlite = driver_of(self._connection)
        self._changes, self._version = self._sqlite.total_changes, self._data_version()
        session.info["unlocking"] = self

    def unlock(self, game_id: int) -> None:
        if self._lock.is_mine:
            self._sqlite.rollback()
            self._lock.release()
            event.listen(self._connection, "before_cursor_execute", self.lock_again, once=True)
        if self._meanwhile:
            self._meanwhile(game_id)

    def lock_again(self, *_: Any) -> None:
        if self._lock.is_mine:
            return
        self._lock.take()
        self._sqlite.execute("BEGIN IMMEDIATE")
        if (self._sqlite.total_changes, self._data_version()) != (self._changes, self._version):
            raise StartAgain

    def _data_version(self) -> int:
        """It changes whenever another connection commits."""
        return int(self._sqlite.execute("PRAGMA data_version").fetchone()[0])


def driver_of(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def unlock(session: Session, game_id: int) -> None:
    """For a long think about one game. It does nothing but in the first try of a `Database.write`."""
    if unlocking := session.info.get("unlocking"):
        unlocking.unlock(game_id)


def kept(session: Session, name: str, value: T) -> T:
    """The value, or the one that was given this name before `Database.write` started again."""
    return cast(T, session.info.setdefault("kept", {}).setdefault(name, value))
