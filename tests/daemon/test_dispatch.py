import errno
import logging
import os
import re
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import Engine, event

from adjudicator.daemon import dispatch
from adjudicator.daemon.logs import SafeFormatter, describe
from adjudicator.mail import compose_reply, limits, new_key
from adjudicator.store.database import StorageError
from adjudicator.store.games import Answered
from adjudicator.store.mail import Incoming, Outgoing
from tests.support.echo import ANN, BOB, letter, message
from tests.support.post_offices import eventually


class Killed(BaseException):
    """Passes through every handler, as SIGKILL does."""


def test_a_second_delivery_changes_nothing(rig):
    raw = message("roll")
    rig.post(b"Received: by one\r\n\tserver\r\nDelivered-To: a\r\n" + raw)
    rig.run()
    rig.post((b"Received: by another\r\nDelivered-To: b\r\n" + raw).replace(b"\r\n", b"\n"))
    rig.restart()
    rig.run()
    assert rig.received(ANN) == ["roll"]


@pytest.mark.parametrize("message_id", ["<same@example.org>", ""])
def test_different_mails_with_the_same_id_or_none_are_all_handled(rig, message_id):
    for raw in (message("roll", ANN, message_id), message("done", ANN, message_id)):
        rig.post(raw)
    rig.post(b"Date: Mon, 1 Jan 2029 10:00:00 +0000\r\n" + message("roll", ANN, message_id))
    rig.run()
    assert rig.received(ANN) == ["roll", "done", "roll"]
    assert [mail.position for mail in rig.rows(Incoming)] == [1, 2, 3]


def test_a_maildir_is_read_whole_by_file_time_and_a_name_may_be_used_again(rig):
    inbox = rig.post(message("later")).parent.parent
    (inbox / "cur" / "read:2,S").write_bytes(message("earlier"))
    os.utime(inbox / "cur" / "read:2,S", (1000, 1000))
    for text in ("by hand", "by hand again"):
        (inbox / "new" / "reply.eml").write_bytes(message(text))
        rig.run()
    assert rig.judge.calls == ["earlier", "later", "by hand", "by hand again"]
    assert rig.rows(Incoming)[0].arrived_at == datetime.fromtimestamp(1000, UTC)


def test_a_file_put_into_a_long_unchanged_cur_is_read(rig):
    rig.run()
    folder = rig.config.maildir.inbox / "cur"
    os.utime(folder, (1000, 1000))
    rig.run()
    (folder / "read:2,S").write_bytes(message("roll"))
    rig.run()
    assert rig.judge.calls == ["roll"]


def test_an_oversize_file_is_kept_as_headers(rig):
    raw = message("photo".ljust(limits.MAX_MESSAGE_BYTES))
    rig.post(raw)
    rig.run()
    assert [(mail.size, mail.raw) for mail in rig.rows(Incoming)] == [(len(raw), raw[: raw.index(b"photo")])]


def test_an_address_cannot_lead_out_of_the_outbox(rig):
    rig.queue("a/b@example.org", "report")
    rig.run()
    assert rig.rows(Outgoing)[0].status == "stuck"
    assert [path.name for path in rig.config.maildir.outbox.iterdir()] == ["gm@example.org"]


def test_one_unwritable_maildir_is_named_and_holds_up_nobody_else(rig, command):
    obstacle = rig.config.maildir.outbox / ANN
    obstacle.parent.mkdir()
    obstacle.write_text("a file where the folder belongs")
    rig.queue(ANN, "one")
    rig.queue(BOB, "two")
    rig.run()
    assert rig.received(BOB) == ["two"]
    assert f"cannot write {obstacle}" in command("mail", "list").output
    obstacle.unlink()
    rig.run()
    assert rig.received(ANN) == ["one"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file that not even root can read")
def test_an_unreadable_file_is_set_aside_by_name_and_holds_up_no_other(rig, command):
    inbox = rig.post(message("roll")).parent.parent
    (inbox / "new" / "bad[1]").symlink_to("/proc/self/mem")
    for _ in range(dispatch.MAX_FAILURES):
        rig.run()
    assert rig.received(ANN) == ["roll"]
    assert re.search(r"set aside .* the file bad\[1\] cannot be fetched", command("mail", "list").output)
    (file,) = inbox.glob("cur/bad*")
    file.unlink()
    file.write_bytes(message("done"))
    command("mail", "retry", "--all")
    rig.run()
    assert rig.received(ANN) == ["roll", "done"]


def test_a_mail_that_raises_is_set_aside_without_a_secret_in_the_log(rig, command, caplog, tmp_path):
    caplog.set_level(logging.INFO)
    key = new_key()
    rig.judge.faults["poison"] = KeyError("Titan, Ogre, Ogre")
    rig.post(raw := message("poison", message_id=f"<{key}@example.org>"))
    rig.post(message("roll"))
    rig.run()
    assert rig.judge.calls == ["poison"] * 3 + ["roll"]
    assert rig.received(ANN) == ["set aside", "roll"]
    listing = command("mail", "list").output
    assert all(words in listing for words in ("in-1", "set aside", "KeyError at support/echo.py"))
    assert "Mail in-1 made the judge fail" in caplog.text
    assert not any(secret in caplog.text + listing for secret in (key, "Ogre"))
    assert ANN not in caplog.text
    assert command("health").exit_code == 1
    command("mail", "save", "in-1", tmp_path / "saved.eml")
    assert (tmp_path / "saved.eml").read_bytes() == raw

    rig.judge.faults.clear()
    command("mail", "retry", "--all")
    rig.run()
    assert rig.received(ANN)[-1] == "poison"
    assert command("mail", "list").output == "No mail is held up.\n"


def test_failing_to_tell_anybody_stops_nothing(rig, command):
    rig.judge.faults["poison"] = ValueError()
    rig.judge.set_aside = rig.judge.undeliverable = lambda *_: 1 / 0
    rig.queue("a/b@example.org", "report")
    rig.post(message("poison"))
    rig.post(message("roll"))
    rig.run()
    assert rig.received(ANN) == ["roll"]
    assert command("mail", "drop", "in-2").exit_code == 1
    assert command("mail", "drop", "in-1", "OUT-1").output == "Dropped: in-1, out-1.\n"
    assert command("health").exit_code == 0


def test_a_mail_that_kills_the_daemon_holds_up_only_its_sender_until_it_is_set_aside(rig):
    rig.judge.faults["poison"] = Killed()
    for raw in (message("poison"), message("roll"), message("done", BOB)):
        rig.post(raw)
    for attempt in range(dispatch.MAX_ATTEMPTS):
        with pytest.raises(Killed):
            rig.run()
        assert rig.received(ANN) == []
        assert rig.received(BOB) == (["done"] if attempt >= dispatch.SUSPECT_ATTEMPTS else [])
    rig.run()
    assert rig.received(ANN) == ["set aside", "roll"]


def test_nobody_is_late_while_a_suspect_waits(rig):
    rig.judge.faults["roll"] = Killed()
    rig.post(message("roll"))
    for _ in range(dispatch.SUSPECT_ATTEMPTS):
        with pytest.raises(Killed):
            rig.run()
    rig.judge.faults, rig.judge.slices = {}, {1: 1}
    rig.run()
    assert rig.judge.calls[-2:] == [(1, None), "roll"]


def test_a_full_disk_never_counts_against_a_mail(rig):
    rig.judge.faults["roll"] = OSError(errno.ENOSPC, "No space left on device")
    rig.post(message("roll"))
    for _ in range(5):
        with pytest.raises(StorageError, match="No space"):
            rig.run()
    assert [(mail.attempts, mail.failures) for mail in rig.rows(Incoming)] == [(0, 0)]
    rig.judge.faults.clear()
    rig.run()
    assert rig.received(ANN) == ["roll"]


def test_a_database_that_cannot_grow_loses_nothing(rig):
    def limit(connection):
        connection.connection.driver_connection.execute(f"PRAGMA max_page_count = {pages}")

    rig.run()
    rig.post(b"X-Filler: " + b"x" * 50_000 + b"\r\n" + message("roll"))
    event.listen(Engine, "engine_connect", limit)
    try:
        pages = 1
        with pytest.raises(StorageError, match="full"):
            rig.run()
        pages = 10**6
        rig.run()
    finally:
        event.remove(Engine, "engine_connect", limit)
    assert rig.received(ANN) == ["roll"]


def test_play_resumes_when_a_lock_is_released(rig, caplog):
    with rig.serving():
        with closing(sqlite3.connect(rig.database.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            rig.post(message("roll"))
            eventually(lambda: "database is locked" in caplog.text)
        assert eventually(lambda: rig.received(ANN)) == ["roll"]
    assert rig.rows(Incoming)[0].failures == 0


def test_games_take_turns_after_the_mail_and_a_failing_one_stops_no_other(rig, command):
    rig.judge.slices, rig.judge.faults = {1: 2, 2: 1, 3: 2}, {2: ValueError()}
    rig.clock.freeze()
    rig.post(message("roll"))
    rig.run()
    assert rig.judge.calls[:4] == ["roll", *((game, rig.clock()) for game in (1, 2, 3))]
    assert rig.received(BOB) == ["game 1", "game 3"] * 2
    assert "game number 2" in command("health").output


def test_a_game_that_stays_due_does_not_hold_the_run(rig):
    rig.judge.slices = {1: -1}
    rig.daemon.run_once(max_slices=5)
    assert len(rig.judge.calls) == 5
    idle_slices = []
    rig.judge.attend = lambda *arguments: idle_slices.append(arguments)
    rig.run()
    assert len(idle_slices) == 1


def test_a_judge_may_send_mail_when_it_is_asked_what_is_due(rig):
    letters = [letter(BOB, "nothing is due", rig.clock())]

    def games_due(session, now):
        if letters:
            session.add(letters.pop())
        return []

    rig.judge.games_due = games_due
    rig.run()
    assert rig.received(BOB) == ["nothing is due"]


def test_mail_is_answered_while_captains_play_without_end(rig):
    rig.judge.slices = {1: -1}
    with rig.serving():
        eventually(lambda: rig.judge.calls)
        rig.post(message("roll"))
        assert eventually(lambda: rig.received(ANN)) == ["roll"]


def test_old_bodies_are_discarded_and_a_late_copy_is_still_known(rig):
    rig.post(raw := message("roll"))
    rig.run()
    for days, kept in ((6, [True, True]), (8, [True, False]), (31, [False, False])):
        rig.clock.ahead = timedelta(days=days)
        rig.post(raw)
        rig.restart()
        rig.run()
        assert [bool(row.raw) for row in (*rig.rows(Incoming), *rig.rows(Outgoing))] == kept


def test_no_query_reads_through_a_growing_table(rig):
    def note(connection, cursor, statement, parameters, context, many):
        if statement.startswith(("SELECT", "UPDATE")) and not many:
            queries[statement] = parameters

    queries = {}
    rig.post(message("roll"))
    event.listen(Engine, "before_cursor_execute", note)
    try:
        rig.run()
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    with closing(sqlite3.connect(rig.database.path)) as raw:
        steps = [
            row[3]
            for sql, values in queries.items()
            for row in raw.execute(f"EXPLAIN QUERY PLAN {sql}", values)
        ]
    assert len(steps) > 10
    assert [step for step in steps if step.startswith("SCAN") and "CONSTANT" not in step] == []


def test_a_log_record_is_one_line_without_keys_or_exception_text():
    key, error = new_key(), ValueError("seed 1234")
    record = logging.makeLogRecord({"msg": f"a\nb\x1b {key} <{ANN}>", "exc_info": (ValueError, error, None)})
    line = SafeFormatter().format(record)
    assert r"a\nb\x1b tk***" in line
    assert "<[address]>" in line
    assert ("ValueError" in line, "seed" in line) == (True, False)


def test_a_failure_names_the_frames_of_every_package_and_none_of_their_values():
    with pytest.raises(AttributeError) as failure:
        compose_reply(message("Titan, Ogre"), ANN, "roll", "not a date")
    assert re.fullmatch(
        r"AttributeError at email/utils.py:\d+ < mail/replying.py:\d+", describe(failure.value)
    )


def test_no_spelling_of_a_gmail_address_overtakes_a_suspect(rig):
    rig.judge.faults["poison"] = Killed()
    for raw in (message("poison", "a.nn@gmail.com"), message("roll", "ann@gmail.com"), message("done", BOB)):
        rig.post(raw)
    for _ in range(dispatch.SUSPECT_ATTEMPTS + 1):
        with pytest.raises(Killed):
            rig.run()
    assert set(rig.judge.calls) == {"poison", "done"}


def test_the_count_of_answers_is_kept_for_a_day(rig):
    with rig.database.transaction() as session:
        for hours in (23, 25):
            session.add(Answered(address=ANN, kind=str(hours), at=rig.clock() - timedelta(hours=hours)))
    rig.run()
    assert [row.kind for row in rig.rows(Answered)] == ["23"]
