"""A missing database, backups, and restoring one."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from adjudicator.daemon import only_daemon
from adjudicator.errors import OperatorError
from adjudicator.store import Database
from adjudicator.upkeep import backups
from tests.formats.keep import SAMPLES
from tests.support.operated import Operated

pytestmark = pytest.mark.slow

RULING = "has been restored from a backup"
NOW = datetime(2027, 1, 1, tzinfo=UTC)
NEW_GAME = ("game", "new", "b", "--player", "ann@example.org", "--player", "captain")


@pytest.fixture
def judge(tmp_path):
    return Operated(tmp_path)


def test_no_command_starts_afresh_where_a_judge_has_run(judge):
    judge.gm("end game")
    judge.serve()
    kept = shutil.copytree(judge.config.judge.archive / "amber", judge.folder / "kept")
    commands = [("serve", "--once"), ("game", "list"), NEW_GAME, ("check",), ("archive", "import", kept)]
    judge.file.write_bytes(b"")
    assert "missing or empty" in judge.run("serve", "--once", status=1)
    judge.file.unlink()
    for command in [*commands, ("health",), ("backup", judge.folder / "b.db")]:
        assert "shows that a judge has run here" in judge.run(*command, status=1)
    judge.wipe()
    for command in commands:
        assert "the mailbox holds a judge's notes" in judge.run(*command, status=1)
    assert not judge.file.exists()
    judge.run("start-afresh")
    assert "no games" in judge.run("game", "list")
    assert "is in use" in judge.run("start-afresh", status=1)


def test_a_new_server_that_cannot_read_the_mailbox_yet_finds_out_later(tmp_path, office):
    judge = Operated(tmp_path, office)
    judge.serve()
    judge.wipe()
    assert "the mailbox holds a judge's notes" in judge.run("game", "list", status=1)
    office.relay.down = True
    judge.run(*NEW_GAME)
    office.relay.down = False
    assert "The database is new, but" in judge.run("serve", "--once", status=1)
    assert not any(judge.collect().values()) and not backups.daily(judge.config.judge)
    judge.run("start-afresh")
    assert judge.serve()["ann"]


def test_a_database_deleted_while_in_use_is_not_made_anew(tmp_path):
    with Database(tmp_path / "judge.db") as database:
        database.close()
        database.path.unlink()
        for use in (lambda: database.backup(tmp_path / "b.db"), lambda: database.transaction().__enter__()):
            with pytest.raises(OperatorError, match="Cannot use the database"):
                use()
    assert not list(tmp_path.iterdir())


def test_a_backup_is_never_replaced_by_one_that_has_lost_games(judge):
    old, new = judge.folder / "old.db", judge.folder / "new.db"
    judge.run("backup", old)
    judge.start("beryl")
    judge.run("backup", new)
    judge.run("restore", old)
    before = new.read_bytes()
    assert "has lost: beryl." in judge.run("backup", new, status=1)
    assert new.read_bytes() == before


def test_a_damaged_index_is_neither_backed_up_nor_restored(judge):
    good, bad = judge.folder / "good.db", judge.folder / "bad.db"
    judge.run("backup", good)
    with closing(sqlite3.connect(judge.file)) as database:
        (page,) = database.execute(
            "SELECT rootpage FROM sqlite_schema WHERE name = 'ix_game_status'"
        ).fetchone()
        (size,) = database.execute("PRAGMA page_size").fetchone()
    content = judge.file.read_bytes()
    at = content.index(b"running", (page - 1) * size)
    judge.file.write_bytes(damaged := content[:at] + b"ruining" + content[at + 7 :])
    with closing(sqlite3.connect(judge.file)) as database:
        assert database.execute("PRAGMA quick_check").fetchone() == ("ok",)
    assert "is damaged" in judge.run("backup", good, status=1)

    judge.run("restore", good)
    (replaced,) = judge.config.judge.backups.glob("*-before-restore.db")
    assert replaced.read_bytes() == damaged
    bad.write_bytes(damaged)
    restored = judge.file.read_bytes()
    for file in (bad, judge.config_path, judge.file):
        assert judge.run("restore", file, status=1).count("\n") == 1
    with only_daemon(judge.file):
        assert "Stop it first" in judge.run("restore", good, status=1)
    assert judge.file.read_bytes() == restored


def test_the_daemons_backup_restores_a_new_server_with_its_archives(judge):
    judge.gm("end game")
    judge.start("beryl")
    judge.serve()
    record = (judge.config.judge.archive / "amber/game.json").read_bytes()
    shutil.move(judge.config.judge.backups, judge.folder / "saved")
    judge.wipe()
    shutil.move(judge.folder / "saved", judge.config.judge.backups)
    assert "Rebuilt the archive of amber." in judge.run("restore")
    assert (judge.config.judge.archive / "amber/game.json").read_bytes() == record
    (report,) = judge.serve()["ann"]
    assert report.says(RULING) and "beryl" in report.subject


@pytest.mark.parametrize("how", [pytest.param("by the command", marks=pytest.mark.long), "by hand"])
def test_a_restore_keeps_the_ending_that_it_undoes(judge, how):
    judge.serve()
    judge.run("backup", judge.folder / "backup.db")
    assert not any(judge.serve().values())  # making a backup changes no game
    judge.gm("end game")
    judge.serve()
    shutil.rmtree(judge.folder / "inbox")  # the copy itself shows that it is a backup
    if how == "by hand":
        shutil.copy(judge.folder / "backup.db", judge.file)
    else:
        judge.run("restore", judge.folder / "backup.db")
    assert [mail.says(RULING) for mail in judge.serve()["ann"]] == [True]
    assert "in play" in (judge.config.judge.archive / "index.html").read_text()
    (lost_ending,) = judge.config.judge.archive.glob("amber/before-restore-*")
    judge.run("archive", "verify", lost_ending)


def test_a_backup_of_the_last_release_is_restored(judge):
    (judge.folder / "old.db").write_bytes(gzip.decompress((SAMPLES / "database-0002.db.gz").read_bytes()))
    assert "Rebuilt the archive of finished." in judge.run("restore", judge.folder / "old.db", "--yes")
    assert "battle" in judge.run("game", "list")


def test_daily_backups_are_deleted_in_time_unless_they_alone_hold_a_game(judge):
    config = judge.config.judge

    def on(*days):
        with Database(judge.file) as database:
            for day in days:
                backups.keep_up(config, database, NOW + timedelta(days=day))
        return sorted((datetime.fromisoformat(f"{x.stem}T00Z") - NOW).days for x in backups.daily(config))

    assert on(0, 0, 1, 2, 13) == [0, 1, 2, 13]
    assert on(14) == [1, 2, 13, 14]
    assert on(400) == [13, 14, 400]  # the clock is ahead
    assert on(15) == [13, 14, 15]
    judge.start("beryl")
    on(16)
    judge.run("restore", config.backups / "2027-01-16.db")
    next(config.backups.glob("*-before-restore.db")).unlink()  # dated by the real clock
    on(17, 18)
    with pytest.raises(OperatorError, match="has lost: beryl"):
        on(40)
    assert on() == [16, 17, 18, 40]


def test_a_backup_from_a_clock_that_was_ahead_raises_no_alarm_and_is_not_the_newest(judge):
    config, today = judge.config.judge, datetime.now(UTC)
    with Database(judge.file) as database:
        backups.keep_up(config, database, today)
        judge.start("beryl")
        backups.keep_up(config, database, today + timedelta(days=365))
        assert backups.newest(config, today.date()).stem == str(today.date())
        backups.keep_up(config, database, today)
    assert len(backups.daily(config)) == 1


def test_another_judges_backup_is_restored_only_if_that_is_meant(judge, tmp_path):
    other = Operated(tmp_path / "other")
    other.run("game", "new", "beryl", "--player", "captain", "--player", "cat@example.org")
    judge.start("coral")
    other.run("backup", tmp_path / "other.db")
    assert "coral. It has others" in judge.run("restore", tmp_path / "other.db", status=1)
    assert "lacks these games" in judge.run("restore", tmp_path / "other.db", "--yes")


def test_an_archive_folder_that_cannot_be_written_holds_up_no_mail(judge):
    judge.serve()
    judge.config.judge.archive.write_text("a file in the way")
    judge.gm("end game")
    (mail,) = judge.serve()["ann"]
    assert [x.get_filename() for x in mail.message.iter_attachments()] == ["amber.zip"]
    assert str(judge.config.judge.archive) in judge.run("health", status=1)


def test_a_bare_restore_does_not_pass_over_a_backup_with_more_games(judge):
    config, today = judge.config.judge, datetime.now(UTC)
    with Database(judge.file) as database:
        backups.keep_up(config, database, today)
        judge.start("beryl")
        backups.keep_up(config, database, today + timedelta(days=9))
    judge.file.unlink()
    fullest = judge.run("restore", status=1).split("adjudicator restore ")[1].strip()
    assert not judge.file.exists()
    judge.run("restore", fullest)
    assert "beryl" in judge.run("game", "list")
