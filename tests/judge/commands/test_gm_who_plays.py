"""A GM who also plays gains no knowledge without the others being told."""

import pytest

from adjudicator.log import Ruling
from tests.support.club import Club

LEGIONS = {"Rd01": "1 Titan Ogre Ogre", "Rd02": "20 Lion Lion", "Bu01": "300 Titan Troll Troll"}


@pytest.fixture
def game(stage):
    """The GM plays Blue. Red has had an order refused, and has made a move that Blue cannot see yet."""
    game = stage.turn(roll=1, options={"gm": "Blue"}, **LEGIONS)
    game.send("Red", "move Rd02 to 38")
    game.play("Red", "move Rd01 to 2")
    return game


def told(game, who="Red"):
    return " ".join(item.text for item in game.report(who).news if isinstance(item, Ruling))


def test_the_first_mail_says_that_the_gm_plays(stage):
    assert "The GM also plays Blue" in " ".join(stage.opening(gm="Blue").report("Red").welcome.house_rules)


PEEKS = [
    "peek",
    "peek Rd01",
    "preview\npeek Rd01",
    "peek Rd01\ndeny 9 because no",
    "mail Red 1",
    "allow Red 7 because no",
    "preview\nallow Red 1",
    "as Red: status",
    "as Red: history",
    "as Red: move Rd01 to 3 because no",
    "preview\nas Red: undo",
    "remove Troll from Rd01 because no",
    "preview\nremove Ogre from Rd01",
    "remove Ogre from Rd01\ndeny 9\nbecause no",
    "preview\nplace Bu01 at 2",
    "preview\nscore Red 0\nlog",
    "preview\neliminate Red\nlog",
]


def test_whatever_shows_or_depends_on_a_secret_is_announced(game):
    before = game.state
    for mail in PEEKS:
        sent = len(game.club.mail_to("Red"))
        game.send("gm", mail)
        assert len(game.club.mail_to("Red")) == sent + 1, mail
        assert "The GM has peeked" in told(game), mail
    assert game.state == before


def test_what_is_public_is_not_announced_and_shows_no_unfinished_move(game):
    sent = len(game.club.mail_to("Red"))
    receipt = game.send("gm", "preview", "status", "log", "history", "resend Red", "rewind 1", "log")
    assert len(game.club.mail_to("Red")) == sent
    assert game.report("gm").view.legions["Rd01"].land == 1
    assert "Moved(" not in repr(receipt)


def test_a_correction_that_stands_is_public_and_so_no_peek(game):
    game.play("gm", "remove Ogre from Rd01 because it was a slip")
    assert "corrected" in told(game) and "peeked" not in told(game)


@pytest.mark.parametrize(
    "line", ["set address gm@example.org", "as Blue: set address b@example.org because x"]
)
def test_a_second_address_does_not_hide_a_peek(game, line):
    game.operator(line)
    game.send("gm", "peek Rd01")
    assert "The GM has peeked" in told(game)


def test_an_appeal_is_announced_without_its_contents(game):
    game.play("Red", "appeal my Lions could reach 38")
    assert "The GM has been told of appeal 1" in told(game, "Blue")
    assert "38" not in told(game, "Blue")


def test_a_gm_who_takes_a_seat_is_announced_from_then_on(stage):
    game = stage.turn(options={"gm": "gm"}, **LEGIONS)
    game.play("gm", "replace Blue with gm@example.org because Blue has gone")
    assert "may have seen anything" in told(game)
    game.operator("peek")
    assert "peeked" in told(game)


def test_being_told_whom_the_game_waits_for_is_announced(stage):
    game = stage.turn(roll=1, options={"gm": "Blue", "when_late": "wait"}, **LEGIONS)
    for seat in ("Red", "Blue"):
        game.send(seat, "status")
    game.club.wait(days=4)
    assert "told of a missed deadline" in told(game)


@pytest.mark.parametrize(("settings", "gm"), [('operator = "blue@example.org"', "gm"), ("", "Blue")])
def test_the_command_line_cannot_be_used_to_look_in_secret(tmp_path, settings, gm):
    club = Club(tmp_path, settings)
    game = club.start(gm=gm)

    def announced():
        return [entry.ruling.text for entry in game.entries() if entry.ruling]

    with club.database.transaction() as session:
        club.judge.show(session, "amber")
        club.judge.show(session, "amber", "Blue")
    assert announced() == []
    with club.database.transaction() as session:
        club.judge.show(session, "amber", "Red")
    game.operator("peek Rd01")
    assert announced() == [
        "The operator has peeked: looked at Red's view.",
        "The GM has peeked: looked at Rd01.",
    ]


def test_an_operator_who_plays_is_not_shown_the_gms_appeals(tmp_path):
    club = Club(tmp_path, 'operator = "blue@example.org"')
    club.start(gm="gm").write("Red", "appeal my Titan is in Rd01")
    with club.database.transaction() as session:
        assert club.judge.waiting_for_gm(session, "amber") == []
