import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlmodel import SQLModel

from adjudicator.errors import OperatorError
from adjudicator.store.database import Database
from adjudicator.store.mail import FolderCursor


def test_the_migrations_build_what_the_models_describe(tmp_path):
    with Database(tmp_path / "100% odd?.db") as database, database.reading() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), SQLModel.metadata) == []
        settings = ("journal_mode", "synchronous", "foreign_keys")
        assert [session.scalar(text(f"PRAGMA {name}")) for name in settings] == ["wal", 2, 1]


def test_writers_on_separate_connections_lose_no_update(tmp_path):
    def count(_):
        with Database(tmp_path / "judge.db") as database:
            for _ in range(25):
                with database.transaction() as session:
                    session.get(FolderCursor, ("a", "b")).last_uid += 1

    database = Database(tmp_path / "judge.db")
    with database.transaction() as session:
        session.add(FolderCursor(account="a", folder="b", uid_validity=1, last_uid=0))
    with ThreadPoolExecutor() as pool:
        list(pool.map(count, range(3)))
    with database.reading() as session:
        assert session.get(FolderCursor, ("a", "b")).last_uid == 75


def test_commits_wait_for_the_disk(tmp_path):
    with Database(tmp_path / "judge.db") as database, database.transaction() as session:
        assert session.scalar(text("PRAGMA synchronous")) == 2


def test_an_old_sqlite_is_refused_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(OperatorError, match=r"needs SQLite 3\.35 or later"):
        Database(tmp_path / "judge.db")
    assert not list(tmp_path.iterdir())


def test_a_newer_database_is_refused(tmp_path):
    with Database(tmp_path / "judge.db") as database, database.transaction() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(OperatorError, match="newer adjudicator"):
        Database(tmp_path / "judge.db")


def test_other_files_are_refused_and_left_as_they_were(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    (tmp_path / "notes.txt").write_text("Not a database at all.\n" * 50)
    for name, complaint in (("other.db", "another program's"), ("notes.txt", "not a database")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(OperatorError, match=complaint):
            Database(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before
