import sqlite3
from base64 import b64decode
from contextlib import closing
from datetime import timedelta

import pytest

from adjudicator.daemon import outbox
from adjudicator.mail.transport import ServerError
from adjudicator.store.database import StorageError
from adjudicator.store.mail import Outgoing, Priority
from tests.support.echo import ANN, BOB, Rig, texts
from tests.support.post_offices import ACCEPT_AND_DROP, DROP


@pytest.fixture
def rig(office, tmp_path):
    return Rig(office.write_config(tmp_path))


@pytest.mark.parametrize("stage", ["recipient_faults", "data_faults"])
@pytest.mark.parametrize("fault", ["451 4.7.1 Greylisted", DROP])
def test_deferred_mail_holds_back_only_its_own_recipient(office, rig, stage, fault):
    getattr(office, stage).append(fault)
    for recipient, text in ((ANN, "one"), (ANN, "two"), (BOB, "three")):
        rig.queue(recipient, text)
    rig.clock.freeze()
    rig.run()
    assert (texts(office.collect(ANN)), texts(office.collect(BOB))) == ([], ["three"])
    rig.run()
    assert texts(office.collect(ANN)) == ["one", "two"]


def test_a_message_sent_twice_is_the_same_message(office, rig):
    office.data_faults.append(ACCEPT_AND_DROP)
    rig.queue(ANN, "report")
    rig.run()
    rig.run()
    first, second = office.collect(ANN)
    assert first == second


@pytest.mark.parametrize(
    "fault", ["550 5.1.1 No such user at 10.5.2.254", "554 5.2.2 mailbox full; STOREDRV.Deliver"]
)
def test_refused_mail_is_stuck_told_listed_and_retried(office, rig, command, fault):
    office.recipient_faults.append(fault)
    rig.queue(ANN, "report")
    rig.run()
    assert texts(office.collect("gm@example.org")) == [f"undeliverable to {ANN}"]
    assert all(word in command("mail", "list").output for word in ("out-1", "stuck", ANN, fault))
    assert "Outgoing mail stuck: 1" in command("health").output
    assert command("mail", "retry", "out-1").exit_code == 0
    rig.run()
    assert texts(office.collect(ANN)) == ["report"]
    assert command("health").exit_code == 0


@pytest.mark.parametrize(
    "fault",
    [
        "550 5.4.5 Daily user sending limit exceeded",
        "530 5.7.0 Authentication required",
        "421 Busy",
        "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException",
        "550 5.2.251 Throttled",
        "550 5.2.255 Throttled",
        "550 5.7.236 Too many outside recipients",
    ],
)
def test_trouble_with_the_account_pauses_the_queue(office, rig, fault):
    office.data_faults.append(fault)
    rig.queue(ANN, "one")
    rig.queue(BOB, "two")
    with pytest.raises(ServerError, match=fault):
        rig.run()
    assert [(row.status, row.attempts) for row in rig.rows(Outgoing)] == [("queued", 0)] * 2
    rig.run()
    assert texts(office.collect(ANN) + office.collect(BOB)) == ["one", "two"]


def test_mail_put_off_for_days_is_stuck(office, rig):
    office.recipient_faults.extend(["450 Later"] * 3)
    rig.queue(ANN, "report")
    with rig.database.transaction() as session:
        session.get_one(Outgoing, 1).attempts = outbox.FEWEST_ATTEMPTS - 2
    rig.clock.ahead = timedelta(days=4)
    rig.clock.freeze()
    for status in ("queued", "queued", "stuck"):
        rig.run()
        assert rig.rows(Outgoing)[0].status == status


def test_the_budget_goes_to_turn_mail_first_and_keeps_some_from_digests(office, tmp_path):
    rig = Rig(office.write_config(tmp_path, smtp={"per_minute": 2, "per_day": 5}))
    for number in range(3):
        rig.queue(ANN, f"digest {number}", Priority.DIGEST)
    rig.queue(BOB, "help")
    rig.queue(ANN, "answer")
    rig.queue(ANN, "turn", Priority.TURN)

    def sent_after(**delay):
        rig.clock.ahead += timedelta(**delay)
        rig.run()
        return texts(office.collect(BOB) + office.collect(ANN))

    assert sent_after(seconds=0) == ["answer", "turn"]
    assert sent_after(minutes=1) == ["help", "digest 0"]
    assert sent_after(minutes=1) == []
    rig.queue(ANN, "last turn", Priority.TURN)
    rig.queue(ANN, "one too many", Priority.TURN)
    assert sent_after(minutes=1) == ["last turn"]
    assert sent_after(days=1) == ["one too many", "digest 1"]


def test_a_message_is_not_sent_again_because_its_sending_cannot_be_recorded(office, rig):
    rig.queue(ANN, "report")
    with closing(sqlite3.connect(rig.database.path, check_same_thread=False)) as other:
        office.data_faults.append(lambda: other.execute("BEGIN IMMEDIATE") and None)
        for _ in range(2):
            with pytest.raises(StorageError):
                rig.run()
    rig.run()
    assert (texts(office.collect(ANN)), rig.rows(Outgoing)[0].status) == (["report"], "sent")


def test_each_connection_gets_a_fresh_oauth_token(office, tmp_path):
    rig = Rig(office.write_config(tmp_path, smtp={"password": None, "token_command": "cat token"}))
    for token in ("first", "second"):
        (tmp_path / "token").write_text(token)
        rig.queue(ANN, "report")
        rig.run()
        assert b64decode(office.tokens[-1]).decode() == f"user={office.judge}\1auth=Bearer {token}\1\1"
