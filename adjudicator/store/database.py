"""The SQLite file: opening and migrating it, transactions, and backups."""

import errno
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self

from sqlalchemy import URL, Connection, Engine, Executable, Row, create_engine, event, inspect, text
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session

from adjudicator.errors import OperatorError, file_errors
from adjudicator.store import copies

MIGRATIONS = Path(__file__).with_name("migrations")
APPLICATION_ID = int.from_bytes(b"Titn")  # SQLite's header field for whose file this is
OLDEST_SQLITE = (3, 35)  # for RETURNING and DROP COLUMN

IF_DAMAGED = "`adjudicator restore` puts a backup in its place."

_STORAGE_CODES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


class StorageError(OperatorError):
    """The disk is full, or the database is locked or unusable: no fault of the work in hand."""


class Database:
    """The judge's database, created or migrated on opening. Threads and processes may share it."""

    def __init__(self, path: Path, *, patience: float = 20) -> None:
        """`patience` is how many seconds a transaction waits for another process's to end."""
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise OperatorError(
                f"The judge needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, and this Python has "
                f"{sqlite3.sqlite_version}. Use a newer system, such as Debian 12."
            )
        self.path = path
        # Threads queue on this lock, because SQLite waits by sleeping and retrying. It is re-entrant, so a
        # thread that nests transactions fails on SQLite's lock instead of hanging.
        self._write_lock = threading.RLock()
        self._engine = _engine(path, patience)
        with file_errors(f"create the database {path}", StorageError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # SQLite gives its side files the same mode
        with storage_errors(self.path):
            self._bring_up_to_date()

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """The only writer until it ends. Commits durably, or rolls back on an exception. Does not nest."""
        session = Session(self._engine, expire_on_commit=False)
        with self._write_lock, storage_errors(self.path), session, session.begin():
            _begin_writing(session.connection())
            yield session

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """A consistent view that waits for no writer. Nothing done in it is kept."""
        with storage_errors(self.path), Session(self._engine, autoflush=False) as session:
            session.connection().exec_driver_sql("BEGIN")
            yield session

    def rows(self, query: Executable) -> Sequence[Row[Any]]:
        """What one query finds, as plain rows."""
        with self.reading() as session:
            return session.connection().execute(query).all()

    def backup(self, target: Path) -> None:
        """Copy the database, even while it is in use. `target` appears whole or not at all."""
        with (
            file_errors(f"write {target}", StorageError),
            storage_errors(self.path),
            copies.checked_copy(self.path, target.parent, in_use=True) as draft,
        ):
            with closing(sqlite3.connect(draft)) as copy, copy:
                copy.execute(copies.MARK_AS_RESTORED)
            if target.exists() and (lost := copies.games_lost(target, draft)):
                raise OperatorError(
                    f"{target} was not replaced, since it has games that the database has lost: "
                    f"{', '.join(lost)}. Restore it, or name another file."
                )
            copies.put_in_place(draft, target)

    def check_integrity(self) -> None:
        """Reads every table and index, which can take seconds."""
        if self.rows(text("PRAGMA integrity_check(1)"))[0][0] != "ok":
            raise StorageError(f"The database {self.path} is damaged. {IF_DAMAGED}")

    def wipe_free_space(self) -> None:
        """Erases deleted text from the file's unused pages and from its write-ahead log."""
        with storage_errors(self.path), closing(self._engine.raw_connection()) as raw:
            raw.cursor().execute("VACUUM")
            raw.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _bring_up_to_date(self) -> None:
        known = sorted(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/[0-9]*.py"))
        with self.reading() as session:
            revision = self._revision(session.connection())
        if revision is not None and revision not in known:
            raise OperatorError(f"{self.path} was written by a newer adjudicator. Upgrade this one.")
        # Not before the check above: this changes the file, which might have been another program's.
        with closing(self._engine.raw_connection()) as raw:
            raw.cursor().execute("PRAGMA journal_mode = WAL")
        if revision != known[-1]:
            self._migrate()

    def _revision(self, connection: Connection) -> str | None:
        if connection.scalar(text("PRAGMA application_id")) == APPLICATION_ID:
            return str(connection.scalar(text("SELECT version_num FROM alembic_version")))
        if inspect(connection).get_table_names():
            raise OperatorError(f"{self.path} is another program's database.")
        return None

    def _migrate(self) -> None:
        # Alembic takes longer to import than most commands take to run.
        from alembic import command
        from alembic.config import Config

        with self._engine.begin() as connection:
            _begin_writing(connection)
            settings = Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(settings, "head")
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")


@contextmanager
def storage_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        if (code := getattr(cause, "sqlite_errorcode", 0) & 0xFF) not in _STORAGE_CODES:
            raise
        advice = f" {IF_DAMAGED}" if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) else ""
        raise StorageError(f"Cannot use the database {path}: {cause}.{advice}") from None
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise StorageError(f"Cannot write to the disk: {error.strerror}.") from None


def has_database(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def is_judges(path: Path) -> bool:
    """Whether a file is a judge's database.

    Not for a database that this process has open: closing the file would drop SQLite's locks on it.
    """
    try:
        with path.open("rb") as file:
            return int.from_bytes(file.read(72)[68:]) == APPLICATION_ID
    except OSError:
        return False


def rows_changed(session: Session) -> int:
    """A count that rises whenever `session` writes."""
    session.flush()
    return int(session.scalar(text("SELECT total_changes()")))


def _engine(path: Path, patience: float) -> Engine:
    engine = create_engine(
        # With mode=rw, a database that is deleted while in use is not silently made anew.
        URL.create("sqlite", database=path.absolute().as_uri(), query={"uri": "true", "mode": "rw"}),
        connect_args={"timeout": patience},
        hide_parameters=True,
    )
    event.listen(engine, "connect", _prepare)
    return engine


def _prepare(connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = None  # so that this module, not the driver, opens transactions
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the drive's cache
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # so that discarded mail is erased from the file


def _begin_writing(connection: Connection) -> None:
    # A plain BEGIN that later writes fails outright, without waiting, if another writer got in first.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
