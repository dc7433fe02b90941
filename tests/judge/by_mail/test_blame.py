"""Who is to blame: the provider's limit, responders, and people who look like machines or strangers."""

from datetime import timedelta

import pytest
from click.testing import CliRunner

from adjudicator.cli import main
from adjudicator.daemon import Daemon
from adjudicator.judge.by_mail import sent_back
from adjudicator.mail import compose_reply, maildir
from tests.support.club import JUDGE, Club

ANN = "annmarsh@gmail.com"


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path, "lobby = true")


@pytest.fixture
def game(club):
    return club.start(gm="gm")


@pytest.fixture
def timed(game):
    """The game with its clock running, and the seat that it waits for."""
    for seat in ("Red", "Blue"):
        game.write(seat, "status")
    return game, game.state.question.seat


def limit_notice(mail, names="In-Reply-To: {id}\n\n{words}"):
    words = "You have reached a limit for sending mail. Your message was not sent."
    rest = names.format(id=mail.message["Message-ID"], key=mail.key, words=words)
    head = f"From: mailer-daemon@googlemail.com\nTo: {JUDGE}\nX-Failed-Recipients: {mail.to}\n"
    return f"{head}{rest}\n".encode()


class Served:
    """The real daemon on the club's Maildirs."""

    def __init__(self, club):
        self.club, club.sending = club, False

    def run(self, *mail, **later):
        """Returns the messages that go out."""
        club, folders = self.club, self.club.config.maildir
        club.now += timedelta(**later)
        for raw in mail:
            maildir.deliver(folders.inbox, f"Date: {club.now}\n".encode() + raw)
        Daemon(club.config, club.database, club.judge, lambda: club.now).run_once()
        files = sorted(folders.outbox.glob("*/new/*"))
        return [(file.read_bytes(), file.unlink())[0] for file in files]

    def health(self):
        return CliRunner().invoke(main, ["--config", str(self.club.config_path), "health"])


@pytest.mark.parametrize(
    "names",
    ["In-Reply-To: {id}\n\n{words}", "\n{words}\n\nMessage-ID: <new@x>\nReply-To: judge+{key}@example.org"],
)
def test_at_the_providers_limit_all_mail_waits_and_the_letter_goes_again(club, game, names):
    report, served = game.latest("Red"), Served(club)
    status = compose_reply(game.latest("Blue").raw, "blue@example.org", "status", club.now)
    assert served.run(limit_notice(report, names), status) == []
    assert served.run(minutes=29) == []
    assert not game.member("Red").delivery.bounced
    health = served.health()
    assert (health.exit_code, "the account may not send" in health.output) == (1, True)
    answer, again = served.run(minutes=2)
    assert (again, b"To: blue@" in answer) == (report.raw, True)
    assert "may not send" not in served.health().output


def test_nobody_is_late_for_a_report_that_was_sent_back(club, timed):
    game, seat = timed
    report, before = game.write(seat, "split Rd99"), game.state
    club.sending = False
    club.deliver(limit_notice(report))
    club.wait(timedelta(hours=12), days=6)
    assert game.state == before


def test_one_recipient_cannot_keep_all_mail_waiting(club, game):
    notice, served = limit_notice(game.latest("Red")), Served(club)
    for _ in range(sent_back.MOST_PAUSES):
        served.run(notice)
        assert len(served.run(minutes=31)) == 1
    status = compose_reply(game.latest("Blue").raw, "blue@example.org", "status", club.now)
    (answer,) = served.run(notice, limit_notice(game.latest("Blue"), "\n{words}"), status)
    assert b"To: blue@" in answer
    assert served.run(hours=2) == [game.latest("Red").raw]


RESPONDERS = [
    "Away until 10 January (ref {n})",
    pytest.param("Away for now, ticket {letters}", marks=pytest.mark.long),
    "Thank you for your mail, number {n}.\nHelp\nUnsubscribe",
    pytest.param("Help", marks=pytest.mark.long),
    "We have opened case {n}.\nStatus",
]


def respond(club, text, mails, address):
    """Answers each mail to the address until none comes, and returns how many did."""
    answered = 0
    while mails := [mail for mail in mails if mail.to == address]:
        answered, n = answered + 1, len(club.sent)
        assert answered < 20
        mails = club.reply(mails[0], text.format(n=n, letters="xyz"[n % 3] * n)) + mails[1:]
    return answered


@pytest.mark.parametrize("text", RESPONDERS)
def test_a_responder_is_soon_ignored_and_its_owner_can_be_late(club, timed, text):
    game, seat = timed
    before, address = game.state, game.member(seat).address
    assert respond(club, text, [game.latest(seat)], address) in (11, 12, 13)
    assert game.latest(seat).says("Further mail like this is not answered")
    for _ in range(8):
        respond(club, text, club.wait(timedelta(hours=12), hours=12), address)
    assert game.state != before
    assert game.member(seat).attendance.misses == 1


def test_the_owner_of_a_responder_is_answered_on_coming_home(club, game):
    respond(club, RESPONDERS[0], [game.latest("Red")], "red@example.org")
    club.now += timedelta(days=2)
    assert game.write("Red", "mustre none").says("mustre")
    assert club.reply(game.latest("Red"), RESPONDERS[0].format(n=1)) == []
    assert game.write("Red", "help")


@pytest.mark.long
def test_a_person_may_ask_the_same_thing_many_times(club, game):
    for _ in range(13):
        assert game.write("Red", "status")
    for _ in range(13):
        club.now += timedelta(hours=2)
        assert game.write("Red", "status\n\nThanks, Ann")


def test_a_responder_is_soon_ignored_in_the_lobby(club):
    assert respond(club, RESPONDERS[2], club.write_afresh("eve", "games"), "eve@example.org") < 10


@pytest.mark.parametrize(
    ("address", "headers"),
    [
        ("postmaster@example.org", ""),
        ("pia@example.org", "Precedence: list\nList-Id: <family.example.org>\n"),
        ("pia@example.org", "Subject: Out of office: my move before I leave\n"),
        ("pia@example.org", "Subject: Mail delivery failed last time\n"),
    ],
)
def test_a_seats_orders_count_though_its_mail_looks_like_a_machines(club, address, headers):
    game = club.start(players=[address, "Blue"])

    def send(text, sender=address):
        return club.deliver(f"From: {sender}\n{headers}\n{text}\n\nkey {game.latest('Red').key}\n".encode())

    assert send("memo mine") and send("mvoe Rd01 to 3")[0].says("mvoe")
    assert not game.member("Red").delivery.bounced
    send("memo another's", "postmaster@elsewhere.example")
    assert game.member("Red").settings.memo == "mine"


@pytest.mark.parametrize(
    ("header", "text"),
    [
        ("List-Id: <family.example.org>", "I am on holiday."),
        ("Subject: Automatic reply: your move", "Away until 10 January (ref 4711)"),
        ("Subject: Out of office: your move", "Back soon.\nHelp"),
    ],
)
def test_such_mail_without_orders_is_still_a_machines(club, game, header, text):
    key = game.latest("Red").key
    assert (
        club.deliver(f"From: red@example.org\nTo: judge+{key}@example.org\n{header}\n\n{text}\n".encode())
        == []
    )


@pytest.mark.parametrize(
    "spelling", ["ann.marsh@gmail.com", "annmarsh+titan@gmail.com", "Ann.Marsh+x@googlemail.com"]
)
def test_gmails_spellings_are_one_address(club, spelling):
    game = club.start(players=[ANN, "Blue"])
    (answer,) = club.reply(game.latest("Red"), "memo mine", sender=spelling)
    assert (answer.to, game.member("Red").settings.memo) == (ANN, "mine")
    assert [(x.to, x.subject) for x in club.write_afresh(spelling, "roll")] == [(ANN, "[Titan] No valid key")]
    (asked,) = club.reply(answer, "set address ann@example.org", sender=spelling)
    invitation = club.reply(asked, "confirm", sender=spelling)[-1]
    club.reply(invitation, "confirm")
    assert game.member("Red").address == "ann@example.org"


@pytest.mark.parametrize("other", ["r.ed@example.org", "red+titan@example.org", "red@work.example"])
def test_the_notice_names_another_address_and_can_move_the_seat_there(club, game, other):
    report = game.latest("Red")
    (notice,) = club.reply(report, "memo mine", sender=other)
    assert (notice.to, notice.says(f"came from {other}")) == ("red@example.org", True)
    assert notice.says(f"`set address {other}`")
    (offer,) = club.reply(report, f"set address {other}", other)
    assert offer.to == "red@example.org"
    for mail, text, sender in (
        (report, "confirm", other),
        (offer, "confirm", "eve"),
        (offer, "confirm", "Red"),
        (offer, "memo mine", other),
    ):
        club.reply(mail, text, sender)
    assert (game.member("Red").address, game.member("Red").settings.memo) == ("red@example.org", "")
    assert [mail.to for mail in club.reply(offer, "confirm", sender=other)] == [other, "red@example.org"]
    assert game.write("Red", "memo mine").to == other


def test_new_key_ends_a_thiefs_offer(club, game):
    report = game.latest("Red")
    (offer,) = club.reply(report, "set address eve@example.org", sender="eve")
    club.reply(club.reply(report, "new key")[0], "confirm")
    assert club.reply(offer, "confirm", sender="eve") == []
    assert game.member("Red").address == "red@example.org"
