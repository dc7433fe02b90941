"""Orders need the seat's address and one of its keys, however the mail program carries it."""

import pytest

from adjudicator.mail import find_keys, new_key
from tests.support.club import JUDGE
from tests.support.mail_programs import PROGRAMS
from tests.support.stage import Stage

LEGIONS = {
    "Rd01": "4 Titan Ogre Ogre Wyvern Wyvern",
    "Rd02": "11 Angel Centaur",
    "Bu01": "500 Titan Angel Gargoyle Gargoyle",
}
RED, BLUE, STRANGER = "red@example.org", "blue@example.org", "eve@example.org"


@pytest.fixture
def game(stage):
    return stage.turn(**LEGIONS)


def write(game, sender, text, to=JUDGE, headers=""):
    raw = f"From: {sender}\nTo: {to}\nSubject: Titan\nMessage-ID: <1@x>\n{headers}\n{text}\n"
    return game.club.deliver(raw.encode(), sender)


def assert_nothing_done_or_shown(game, sent, recipients):
    assert game.asked == ("Red", "split")
    assert [mail.to for mail in sent] == recipients
    for mail in sent:
        assert not find_keys(mail.raw.decode())
        assert not any(word in mail.text for word in ("Wyvern", "Rd01", "amber"))


@pytest.mark.parametrize("carrier", ["plus-address", "In-Reply-To", "References", "key line"])
def test_each_carrier_works_alone(game, carrier):
    report = game.latest("Red")
    write(
        game,
        RED,
        "roll\n" + f"key {report.key}" * (carrier == "key line"),
        to=report.message["Reply-To"] if carrier == "plus-address" else JUDGE,
        headers=f"{carrier}: {report.message['Message-ID']}\n" * carrier[0].isupper(),
    )
    assert game.asked == ("Red", "move")


def test_the_key_line_works_from_inside_the_quote(game):
    write(game, RED, "roll\n\n" + "".join(f"> {line}\n" for line in game.latest("Red").text.splitlines()))
    assert game.asked == ("Red", "move")


@pytest.mark.parametrize("key", ["", new_key()], ids=["no key", "a made-up key"])
def test_a_forged_from_gets_nothing(game, key):
    assert_nothing_done_or_shown(game, write(game, RED, f"roll\nstatus\n\n> key {key}"), [RED])


def test_a_stranger_without_a_key_is_not_answered(game):
    assert_nothing_done_or_shown(game, write(game, STRANGER, "roll\nstatus"), [])


@pytest.mark.parametrize(("sender", "recipients"), [(STRANGER, [RED]), (BLUE, [RED, BLUE])])
def test_a_key_from_another_address_only_warns_its_owner(game, sender, recipients):
    sent = game.club.reply(game.latest("Red"), "roll\nstatus", sender)
    assert_nothing_done_or_shown(game, sent, recipients)
    assert "another address" in sent[0].subject


def test_ones_own_key_under_a_forged_from_gets_nothing(game):
    assert_nothing_done_or_shown(game, game.club.reply(game.latest("Blue"), "roll\nstatus", RED), [BLUE, RED])


def test_the_answer_goes_to_the_registered_address_only(game):
    headers = f"Reply-To: {STRANGER}\nCc: {STRANGER}\n"
    (answer,) = write(game, RED, f"status\nkey {game.latest('Red').key}", headers=headers)
    assert answer.to == RED
    assert STRANGER.encode() not in answer.raw


def test_a_key_opens_only_its_own_game(game):
    other = game.club.start("jade")
    before = game.state
    game.club.reply(other.latest("Red"), "split Rd01: Angel 2 Ogres Centaur")
    assert (game.state, len(other.state.legions)) == (before, 3)


@pytest.fixture(scope="module", params=["text", "html"])
def quoted(request, tmp_path_factory):
    """A game, and a report of it that is full of lines that would be orders outside a quote."""
    stage = Stage(tmp_path_factory.mktemp("keys"))
    game = stage.turn(roll=1, options={"html": request.param == "html"}, **LEGIONS)
    game.play("Blue", "press Red", "resign", "move Rd02", "end")
    game.send("Red", "plan", "roll", "end", "help", "move Rd01 to 5", "done")
    return stage, game, game.latest("Red")


@pytest.mark.parametrize("program", PROGRAMS)
def test_every_mail_program_gets_its_orders_through_and_none_from_the_quote(quoted, program):
    stage, game, report = quoted
    typed = ["move Rd01 to 103", "undo", "rule 7.6"]
    (answer,) = game.club.deliver(PROGRAMS[program](report.raw, RED, "\n".join(typed)), RED)
    receipt = stage.receipts[-1]
    assert bool(report.message.get_body(("html",))) == game.member("Red").settings.html
    assert answer.to == RED
    assert [(line.order, line.fate) for line in receipt.understood] == [(line, "done") for line in typed]
    assert not (receipt.refused or receipt.problem or receipt.passed_over)
