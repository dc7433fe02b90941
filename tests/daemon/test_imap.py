from datetime import UTC, datetime, timedelta, timezone

import pytest
from sqlmodel import update

from adjudicator.mail import limits
from adjudicator.mail.transport import ServerError
from adjudicator.store.mail import Incoming, Outgoing, OutgoingStatus, Pulse
from tests.support.echo import ANN, BOB, Rig, letter, message, texts
from tests.support.post_offices import PASSWORD, eventually

LAST_YEAR = datetime.now(UTC) - timedelta(days=365)


@pytest.fixture
def rig(office, tmp_path):
    return Rig(office.write_config(tmp_path))


def test_old_mail_is_left_alone_even_when_it_is_moved(office, rig):
    office.submit(message("old"))
    rig.run()
    office.submit(message("new"))
    with office.imap() as client:
        client.create_folder("Archive")
        client.select_folder("INBOX")
        client.move(client.search(), "Archive")
    rig.run()
    assert texts(office.collect(ANN)) == ["new"]


def test_a_reply_is_not_lost_when_mail_went_out_before_the_first_look(office, rig):
    with office.imap() as client:
        client.append("INBOX", message("old"), msg_time=LAST_YEAR)
    rig.queue(ANN, "your turn")
    with rig.database.transaction() as session:  # by version 0.1.0, or from another account
        session.exec(update(Outgoing).values(status=OutgoingStatus.SENT, sent_at=rig.clock()))
    office.submit(message("roll"))
    rig.run()
    assert texts(office.collect(ANN)) == ["roll"]


def test_every_folder_is_read_but_sent_and_drafts(office, tmp_path):
    rig = Rig(office.write_config(tmp_path, imap={"skip_folders": ["notes"]}))
    rig.run()
    with office.imap() as client:
        for folder in ("Spam", "Boîte", "2026", "Sent", "Sent Items", "Drafts", "Notes"):
            client.create_folder(folder)
            client.append(folder, message(ascii(folder)))
        client.append("Spam", message("half written"), flags=[rb"\Draft"])
        client.append("Spam", letter(ANN, "the judge's own", rig.clock()).raw)
        client.append("INBOX", message("already read"), flags=[rb"\Seen"])
    rig.run()
    assert sorted(rig.judge.calls) == ["'2026'", r"'Bo\xeete'", "'Spam'", "already read"]


def test_mail_is_handled_in_order_of_arrival_across_folders_and_stays_unread(office, rig):
    rig.run()
    arrival = datetime(2030, 7, 1, 12, tzinfo=timezone(timedelta(hours=-7)))
    with office.imap() as client:
        client.create_folder("Spam")
        client.append("Spam", message("first"), msg_time=arrival)
        client.append("INBOX", message("second"), msg_time=arrival + timedelta(minutes=1))
        rig.run()
        client.select_folder("INBOX")
        assert len(client.search("UNSEEN")) == 1
    assert rig.judge.calls == ["first", "second"]
    assert min(mail.arrived_at for mail in rig.rows(Incoming)) == arrival


def test_an_oversize_mail_is_kept_as_headers(office, rig):
    rig.run()
    raw = message("photo".ljust(limits.MAX_MESSAGE_BYTES))
    with office.imap() as client:
        client.append("INBOX", raw)
    rig.run()
    (mail,) = rig.rows(Incoming)
    assert (mail.size, mail.sender, mail.raw) == (len(raw), ANN, raw[: raw.index(b"photo")])


@pytest.mark.parametrize("settings", [{"poll_seconds": 600}, {"idle": False, "poll_seconds": 0.05}])
def test_the_daemon_answers_and_outlasts_a_dropped_connection(office, tmp_path, settings):
    rig = Rig(office.write_config(tmp_path, imap=settings))
    rig.run()
    with rig.serving():
        for text in ("one", "two"):
            office.submit(message(text))
            assert texts(office.wait_for(ANN)) == [text]
        office.relay.down = True
        office.relay.drop()
        eventually(lambda: any("cannot be read" in (pulse.trouble or "") for pulse in rig.rows(Pulse)))
        office.submit(message("three"))
        office.relay.down = False
        assert texts(office.wait_for(ANN)) == ["three"]
        rig.queue(BOB, "from a command")
        assert texts(office.wait_for(BOB)) == ["from a command"]
    assert [pulse.trouble for pulse in rig.rows(Pulse)] == [None] * 3


def test_games_are_told_when_the_mailbox_cannot_be_read(office, rig):
    rig.run()
    office.relay.down = True
    rig.judge.slices = {1: 1}
    with pytest.raises(ServerError):
        rig.run()
    assert rig.judge.calls == [(1, None)]


def test_a_restored_backup_rescans_from_its_cursor(office, rig, command, tmp_path):
    rig.run()
    office.submit(message("before"))
    rig.run()
    assert command("backup", tmp_path / "backup.db").exit_code == 0
    office.submit(message("after"))
    rig.run()
    rig.database.close()
    for file in tmp_path.glob("judge.db*"):
        file.unlink()
    (tmp_path / "backup.db").rename(tmp_path / "judge.db")
    rig.restart()
    assert len(rig.rows(Incoming)) == 1
    rig.run()
    assert rig.judge.calls == ["before", "after", "after"]


@pytest.mark.parametrize("way", [{"password_env": "TITAN_TEST"}, {"password_command": "cat secret"}])
def test_passwords_from_outside_the_config(office, tmp_path, monkeypatch, way):
    monkeypatch.setenv("TITAN_TEST", PASSWORD)
    (tmp_path / "secret").write_text(f"{PASSWORD}\r\nnotes\n")
    rig = Rig(office.write_config(tmp_path, imap={"password": None, **way}, smtp={"password": None, **way}))
    rig.queue(ANN, "hello")
    rig.run()
    assert texts(office.collect(ANN)) == ["hello"]


@pytest.mark.parametrize(
    ("way", "complaint"),
    [
        ({"password": "hunter2"}, "refused the login"),
        ({"password_env": "hunter2"}, "is not set"),
        ({"password_command": "echo hunter2; exit 3"}, "exited with status 3"),
        ({"token_command": "true hunter2"}, "printed nothing"),
        ({"password": "hunter2", "security": "starttls"}, "STARTTLS"),
        ({"password": "hunter2", "security": "tls"}, "does not speak TLS"),
        ({"password": "hunter2", "security": "tls", "ca_file": "missing.pem"}, "Cannot read the ca_file"),
    ],
)
def test_check_names_the_fault_and_never_the_secret(office, tmp_path, command, way, complaint):
    office.write_config(tmp_path, imap={"password": None, **way}, smtp={"password": None, **way})
    result = command("check")
    failures = [line for line in result.output.splitlines() if line.startswith("FAILED")]
    assert result.exit_code == 1
    assert [complaint in line for line in failures] == [True, True], result.output
    assert "hunter2" not in result.output


def test_check_finds_that_plus_addresses_do_not_arrive(office, rig, command, tmp_path):
    rig.run()
    office.plus_addressing = False
    result = command("check")
    assert (result.exit_code, "set plus_addressing = false" in result.output) == (1, True)
    office.write_config(tmp_path, judge={"plus_addressing": False})
    assert command("check").exit_code == 0
    rig.run()
    assert rig.judge.calls == []


def test_check_does_not_take_the_sent_copy_for_a_delivery(office, rig, command):
    office.sent_folder = "All Mail"
    with office.imap() as client:
        client.create_folder(office.sent_folder)
    assert command("check").exit_code == 0
    office.delivers = False
    result = command("check", "--wait", 1)
    assert (result.exit_code, "did not reach the IMAP mailbox" in result.output) == (1, True)
