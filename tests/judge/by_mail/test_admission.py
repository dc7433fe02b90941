"""Whose mail counts, who is answered, and what bounces and failures lead to."""

import logging
from datetime import timedelta

import pytest

from adjudicator.mail import compose_reply, find_keys
from adjudicator.store.mail import Incoming
from tests.support.club import JUDGE, START, Club

SETTINGS = 'operator = "op@example.org"\nanswers_per_hour = 20'


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path, SETTINGS)


@pytest.fixture
def game(club):
    return club.start(gm="gm")


def recipients(mails):
    return [mail.to.partition("@")[0] for mail in mails]


def delivery_notice(mail, action):
    return (
        f"From: MAILER-DAEMON@example.org\nTo: {JUDGE}\nSubject: Delivery status\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
        f"Final-Recipient: rfc822; {mail.to}\nAction: {action}\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: {mail.message['Message-ID']}\n\n--b--\n"
    ).encode()


def test_orders_need_the_registered_address_and_a_key(club, game):
    (answer,) = club.write_afresh("Red", "memo no key")
    assert (answer.to, answer.subject) == ("red@example.org", "[Titan] No valid key")
    assert not find_keys(answer.raw.decode())
    (warning,) = club.reply(game.latest("Red"), "memo stolen key", sender="eve")
    assert warning.to == "red@example.org" and "another address" in warning.subject
    assert sorted(recipients(club.reply(game.latest("Red"), "status", sender="Blue"))) == ["blue", "red"]
    assert not game.member("Red").settings.memo
    club.write_afresh("RED@example.org", f"key {game.latest('Red').key}\nmemo both")
    assert game.member("Red").settings.memo == "both"


def test_strangers_get_no_answer(club, game):
    assert [mail for text in ("help", "status", "games", "") for mail in club.write_afresh("eve", text)] == []
    assert club.deliver(b"\xff\x00 not mail at all") == []


def test_answers_go_to_the_registered_address_alone(club, game):
    raw = compose_reply(game.latest("Red").raw, "red@example.org", "status", club.now)
    (answer,) = club.deliver(b"Reply-To: eve@example.org\r\nCc: eve@example.org\r\n" + raw)
    assert answer.to == "red@example.org" and b"eve@" not in answer.raw


def test_machine_mail_is_never_answered_nor_obeyed(club, game):
    raw = compose_reply(game.latest("Red").raw, "red@example.org", "memo by a machine", club.now)
    for header in (b"Auto-Submitted: auto-replied", b"Precedence: bulk", b"Return-Path: <>"):
        assert club.deliver(header + b"\r\n" + raw) == []
    assert club.deliver(game.latest("Red").raw) == []
    assert not (game.member("Red").settings.memo or game.member("Red").attendance.heard)


@pytest.mark.parametrize("text", ["I am on holiday.", "Away 3 to 17 Januray"])
def test_a_responder_that_does_not_mark_its_mail_is_soon_ignored(club, game, text):
    mails, answers = [game.latest("Red")], 0
    while mails := club.reply(mails[0], text):
        answers += 1
    assert answers in (10, 11)
    assert game.write("Red", "status")


def test_a_player_who_makes_many_different_slips_is_always_answered(game):
    assert all(game.write("Red", f"mvoe Rd01 to {land}") for land in range(1, 15))


def test_past_the_hourly_limit_comes_one_refusal_and_then_silence(club, game):
    report = game.latest("Red")
    mails = [mail for n in range(25) for mail in club.reply(report, f"memo number {n}")]
    assert len(mails) == 21 and "Too many mails" in mails[-1].subject
    assert game.member("Red").settings.memo == "number 19"
    assert game.write("Blue", "status")
    club.now += timedelta(hours=1)
    assert game.write("Red", "status").says("more than 20 mails")


def test_forged_mail_has_a_limit_of_its_own_and_cannot_lock_a_player_out(club, game):
    assert len([mail for _ in range(30) for mail in club.write_afresh("Red", "status")]) == 5
    assert game.write("Red", "status")


def test_a_bounce_is_told_to_the_gm_once_and_a_delay_is_no_failure(club, game):
    for seat in ("Blue", "Red"):
        game.write(seat, "status")
    assert club.deliver(delivery_notice(game.latest("Red"), "delayed")) == []
    assert not game.member("Red").delivery.bounced
    (told,) = club.deliver(delivery_notice(game.latest("Red"), "failed"))
    assert told.to == "gm@example.org" and told.says("Mail to Red")
    assert club.deliver(delivery_notice(game.latest("Red"), "failed")) == []
    later = {(x.to, x.subject.partition("] ")[2]) for x in club.wait(timedelta(days=5), days=10)}
    assert later == {("gm@example.org", "For the GM: Games that need you")}


def test_a_bounce_of_the_gms_mail_is_told_to_the_operator(club, game):
    assert recipients(club.deliver(delivery_notice(game.latest("gm"), "failed"))) == ["op"]


def test_a_bounce_that_names_no_report_changes_nothing(club, game):
    (notice,) = club.write_afresh("Red", "status")
    assert club.deliver(delivery_notice(notice, "failed")) == []
    assert not game.member("Red").delivery.bounced


def test_mail_that_is_set_aside_is_told_to_the_operator_and_to_no_stranger(club, game):
    def set_aside(sender):
        with club.database.transaction() as session:
            mail = Incoming(id=7, digest="", sender=sender, size=0, arrived_at=START, raw=b"")
            club.judge.set_aside(session, mail)
        return club.tick()

    assert recipients(set_aside("red@example.org")) == ["red", "op"]
    assert set_aside("eve@example.org")[0].says("in-7")
    assert len([mail for _ in range(9) for mail in set_aside("eve@example.org")]) == 3


def test_logs_hold_no_key_seed_or_legion(club, game, caplog):
    with caplog.at_level(logging.DEBUG, "adjudicator"):
        game.write("Red", "split Rd01: Titan Ogre Ogre Centaur\nroll\nmove Rd01 to 1")
        club.deliver(delivery_notice(game.latest("Red"), "failed"))
        game.write("gm", "peek")
    assert "is taken as a failure notice" in caplog.text
    assert "Red" not in caplog.text and "@" not in caplog.text
    assert not find_keys(caplog.text) and "Ogre" not in caplog.text
