"""Servers that will not give a message or a folder, and the ways in which they announce new mail."""

import re
import threading
import time

import pytest

from adjudicator.daemon.dispatch import MAX_FAILURES
from adjudicator.store.mail import Incoming
from tests.support.echo import ANN, BOB, Rig, message, texts
from tests.support.post_offices import DROP, eventually

ANSWERS = {
    "NO": b"%(tag)b NO [UNAVAILABLE] Server error while fetching messages\r\n",
    "NIL": b"* 1 FETCH (UID %(uid)b BODY[] NIL)\r\n%(tag)b OK done\r\n",
    "nothing": b"%(tag)b OK done\r\n",
    "hang up": DROP,
}


@pytest.fixture
def rig(office, tmp_path):
    rig = Rig(office.write_config(tmp_path, imap={"poll_seconds": 600}))
    rig.run()
    return rig


def spoil_newest(office, answer, item=b"BODY.PEEK[]"):
    """Answer each FETCH of this item that takes in the inbox's newest message."""
    with office.imap() as client:
        client.select_folder("INBOX")
        uid = b"%d" % max(client.search())

    def meddle(line):
        fetch = re.match(rb"(\S+) UID FETCH (\S+) ", line)
        if fetch and uid in fetch[2].split(b",") and item in line:
            return answer if answer == DROP else answer % {b"tag": fetch[1], b"uid": uid}
        return None

    office.relay.meddle = meddle


@pytest.mark.parametrize(
    ("answer", "item"),
    [*((answer, b"BODY.PEEK[]") for answer in ANSWERS), ("NO", b"BODY"), ("hang up", b"BODY")],
)
def test_a_message_that_is_not_given_is_set_aside_by_name(office, rig, command, caplog, answer, item):
    office.submit(message("before", BOB))
    office.submit(message("roll"))
    spoil_newest(office, ANSWERS[answer], item)
    office.submit(message("after", BOB))
    rig.run()
    assert texts(office.collect(BOB)) == ["before", "after"]
    assert "cannot be fetched" in caplog.text
    for _ in range(MAX_FAILURES - 1):
        assert "set aside" not in command("mail", "list").output
        rig.run()
    sender = ANN if item != b"BODY" else "nobody"
    assert re.search(rf"in-2 +set aside .* from {sender} +UID \d+ of INBOX", command("mail", "list").output)
    assert "Incoming mail set aside: 1" in command("health").output

    office.relay.mend()
    rig.run()
    assert "roll" not in rig.judge.calls
    command("mail", "retry", "in-2")
    rig.run()
    assert texts(office.collect(ANN))[-1] == "roll"
    assert [mail.status for mail in rig.rows(Incoming)] == ["handled"] * 3


@pytest.mark.parametrize("meanwhile", ["mended", "moved", "copied", "deleted"])
def test_a_passing_failure_troubles_nobody(office, rig, command, meanwhile):
    office.submit(message("roll"))
    spoil_newest(office, ANSWERS["NO"])
    rig.run()
    assert [(mail.sender, mail.status) for mail in rig.rows(Incoming)] == [(ANN, "waiting")]
    with office.imap() as client:
        client.create_folder("Archive")
        client.select_folder("INBOX")
        if meanwhile in ("moved", "copied"):
            client.append("Archive", message("so that the UIDs differ", BOB))
            client.copy(client.search(), "Archive")
        if meanwhile in ("moved", "deleted"):
            client.delete_messages(client.search())
            client.expunge()
    if meanwhile != "copied":
        office.relay.mend()
    for _ in range(MAX_FAILURES):
        rig.run()
    assert texts(office.collect(ANN)) == ([] if meanwhile == "deleted" else ["roll"])
    assert command("mail", "list").output == "No mail is held up.\n"


@pytest.mark.parametrize("estimate", [100, 2**18])
def test_a_size_that_the_server_only_estimates_cuts_no_message_short(office, rig, estimate):
    raw = message("roll") + b"> quoted\r\n" * 30_000
    with office.imap() as client:
        client.append("INBOX", raw)
    office.relay.rewrite = lambda data: re.sub(rb"RFC822.SIZE \d+", b"RFC822.SIZE %d" % estimate, data)
    rig.run()
    assert [mail.raw for mail in rig.rows(Incoming)] == [raw]


def test_a_bad_old_message_does_not_stop_the_first_start(office, tmp_path):
    office.submit(message("old"))
    spoil_newest(office, ANSWERS["NO"], b"BODY")
    rig = Rig(office.write_config(tmp_path))
    rig.run()
    office.submit(message("new"))
    rig.run()
    assert [mail.status for mail in rig.rows(Incoming)] == ["handled"]


@pytest.mark.parametrize("refused", [b"STATUS", b"EXAMINE"])
def test_a_folder_that_is_not_given_waits_and_stops_no_other(office, rig, caplog, refused):
    with office.imap() as client:
        for folder in ("Broken", "Spam"):
            client.create_folder(folder)
            client.append(folder, message(folder))
    office.relay.meddle = lambda line: refused + b' "Broken"' in line and line.split()[0] + b" NO Broken\r\n"
    rig.run()
    assert (rig.judge.calls, "Cannot read the folder Broken" in caplog.text) == (["Spam"], True)
    office.relay.mend()
    rig.run()
    assert rig.judge.calls == ["Spam", "Broken"]


@pytest.mark.parametrize("greeting", [b"* OK Still here\r\n+ ", b"* 0 RECENT\r\n+ "])
def test_an_untagged_line_may_come_before_idle_begins(office, rig, caplog, greeting):
    office.relay.rewrite = lambda data: re.sub(rb"^\+ ", greeting, data)
    with rig.serving():
        eventually(lambda: any(line.endswith(b" IDLE\r\n") for line in office.relay.heard))
        office.submit(message("roll"))
        assert texts(office.wait_for(ANN)) == ["roll"]
    assert "cannot be read" not in caplog.text


@pytest.mark.parametrize("command", [b" LIST ", b" IDLE\r\n"])
def test_mail_that_comes_just_before_idle_does_not_wait_for_the_next_look(office, rig, command):
    once = threading.Semaphore()
    office.relay.meddle = lambda line: (
        command in line and once.acquire(False) and office.submit(message("roll"))
    )
    with rig.serving():
        assert texts(office.wait_for(ANN)) == ["roll"]


def test_a_server_that_refuses_idle_is_polled(office, tmp_path, caplog):
    rig = Rig(office.write_config(tmp_path, imap={"poll_seconds": 0.2}))
    office.relay.meddle = lambda line: line.endswith(b" IDLE\r\n") and line.split()[0] + b" BAD No\r\n"
    with rig.serving():
        eventually(lambda: any(line.endswith(b" IDLE\r\n") for line in office.relay.heard))
        office.submit(message("roll"))
        assert texts(office.wait_for(ANN)) == ["roll"]
    assert sum(line.endswith(b" IDLE\r\n") for line in office.relay.heard) == 1
    assert "cannot be read" not in caplog.text


@pytest.mark.long
@pytest.mark.parametrize("idle", [True, False])
def test_an_idle_judge_sends_under_10000_commands_a_day(office, tmp_path, idle):
    """Counts one whole round, from a look at the folders to the next. `pytest -s` shows the figure."""
    with office.imap() as client:
        for number in range(3):  # as at Gmail; more folders are looked at less often
            client.create_folder(f"Folder {number}")
            client.append(f"Folder {number}", message("old"))
    rig, looks = Rig(office.write_config(tmp_path, imap={"idle": idle})), []
    rig.run()
    office.relay.meddle = lambda line: (
        b" LIST " in line and looks.append((time.time(), len(office.relay.heard)))
    )
    with rig.serving():
        eventually(lambda: len(looks) > 2, seconds=600)
    (start, before), (end, after) = looks[1:3]
    a_day = (after - before) * 86_400 / (end - start)
    print(f"{a_day:.0f} lines a day")
    assert a_day < 10_000
