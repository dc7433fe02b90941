"""Names, the roster, and orders for all of a person's games."""

import pytest
from sqlmodel import select

from adjudicator.errors import OperatorError
from adjudicator.judge.members import names
from adjudicator.rules import Refusal
from adjudicator.store.mail import Outgoing
from tests.support.stage import StagedGame

ANN, BOB = '"Smith, Ann" <Red@Example.org>', "Bob Green <blue@example.org>"


@pytest.mark.parametrize(
    "name",
    [
        "Ann Green",
        "Jack Black",
        "Red Adair",
        "Igor Judge",
        "Zoë O\u2019Neill",
        "李雷",
        "Captain Hook",
        "Sigmund",
        "G. M. Tolland",
        "Tolland, G.M.",
        "\u0645\u0647\u0631\u200c\u0622\u0631\u0627",
        "<i>Al</i>",
    ],
)
def test_real_names_are_taken(name):
    assert names.checked(f"  {name}\u200b\n", "Titan Judge") == name


@pytest.mark.parametrize(
    "name",
    [
        *("Blue", "b l u e", "B1ue", "\u0412lu\u0435", "Blüe", "Player 2", "Red team", "the captain", "you"),
        *(
            "GM",
            "G.M.",
            "Ann the GM",
            "Ann the G. M.",
            "Ann (G.M.)",
            "GM Ann",
            "Ann (game master)",
            "\uff27\uff2d",
            "Judge",
            "The Judge of all",
            "Referee Rex",
        ),
        *("Ann), Green (Bob", "ann@example.org", "http://x.org", "42", "x" * 41, "tk" + "a" * 22),
    ],
)
def test_no_name_passes_for_somebody_else(name):
    with pytest.raises(Refusal):
        names.checked(name, "Referee Rex")


def test_names_are_shown_and_addresses_are_not(stage):
    game = stage.opening([ANN, BOB, "captain"], gm="Gil <gm@example.org>")
    assert game.report("Blue").welcome.players == {"Red": "Smith, Ann", "Blue": "you", "Green": "the captain"}
    game.play("Red", "set name Annie <3", "press Blue: hello")
    assert game.latest("Blue").says("Red (Annie <3)") and "red@" not in game.latest("Blue").text
    assert "pass for a colour" in game.refusal("Red", "set name Blue").text
    roster = game.write("gm", "players")
    assert roster.says("Red: Annie <3 <red@example.org>") and roster.says("Green: the captain")
    assert "blue@" not in game.write("Red", "players").text


def test_a_name_goes_along_to_a_persons_next_game(stage):
    club = stage.opening([ANN, BOB]).club
    assert club.start("beryl").person("Blue").name == "Bob Green"
    with pytest.raises(OperatorError, match="pass for"):
        club.start("coral", ["The GM <red@example.org>", BOB])


def test_a_replacement_comes_with_a_name_or_none(stage):
    game = stage.opening([ANN, BOB], gm="gm")
    game.play(
        "gm", 'replace Red with "Cy Young" <Cy@example.org>', "replace Blue with di@example.org", "because so"
    )
    assert [(game.member(x).address, game.person(x).name) for x in ("Red", "Blue")] == [
        ("cy@example.org", "Cy Young"),
        ("di@example.org", ""),
    ]


def test_an_anonymous_game_shows_no_name_anywhere(stage):
    game = stage.opening([ANN, BOB], gm="Red", anonymous=True)
    game.play("Blue", "press Red: hello")
    game.send("Red", "games")
    assert not any("Bob" in mail.text for mail in game.club.mail_to("Red"))
    assert game.write("gm", "players").says("Bob Green") and game.latest("Blue").says("The GM has peeked")
    game.operator("end game because it is late")
    for path in game.club.config.judge.archive.rglob("*.*"):
        assert not any(name in path.read_text() for name in ("Smith", "Bob"))


def test_a_gm_who_plays_learns_no_address_in_an_anonymous_game_unannounced(stage):
    game = stage.opening(3, gm="Red", anonymous=True)
    with game.club.database.transaction() as session:
        letter = session.exec(select(Outgoing).where(Outgoing.recipient == "blue@example.org")).one()
        game.club.judge.undeliverable(session, letter)
    game.club.tick()
    assert game.latest("gm").says("Mail to Blue has bounced")
    game.refusal("gm", "preview", "replace Blue with green@example.org")
    assert game.latest("Green").says("The GM has peeked: tried to replace Blue")


@pytest.fixture
def two(stage):
    amber = stage.opening(gm="gm")
    amber.club.start("beryl", ["Blue", "Red"], gm="gm", away_days=5)
    return amber, StagedGame(amber.club, "beryl", stage)


def test_an_order_can_apply_to_all_of_a_persons_games(two):
    amber, beryl = two
    amber.play("Red", "set timezone Europe/Oslo in all games", "away 2027-02-01 to 2027-02-03 everywhere")
    amber.play("Red", "set name Ann in all my games", "set reports html")
    there = beryl.member("Blue")
    assert (beryl.person("Blue").zone, beryl.person("Blue").name) == ("Europe/Oslo", "Ann")
    assert not there.settings.html
    assert len(there.attendance.away) == 1 and not beryl.member("Red").attendance.away
    (line,) = amber.send("Red", "away 2027-03-01 to 2027-03-10 in all games").understood
    assert line.fate == "done" and "NOT in beryl (That makes 13 days" in line.note
    amber.play("Red", "preview", "away off in all games")
    assert beryl.member("Blue").attendance.away
    amber.play("Red", "away off in all games")
    assert not beryl.member("Blue").attendance.away


@pytest.mark.parametrize("all_games", [True, False])
def test_an_address_changes_in_all_games_with_one_confirmation_from_each_end(two, all_games):
    amber, beryl = two
    amber.send("Red", "set address ann@example.org" + " in all games" * all_games)
    amber.play("Red", "confirm")
    (invitation,) = amber.club.mail_to("ann")
    amber.club.reply(invitation, "confirm")
    assert amber.member("Red").address == "ann@example.org"
    assert beryl.member("Blue").address == ("ann@example.org" if all_games else "red@example.org")


def test_one_games_gm_has_no_say_in_another(two):
    amber, beryl = two
    order = "as Red: set address eve@example.org in all games because so"
    assert "only from the person" in amber.refusal("gm", order).text
    assert beryl.member("Blue").address == "red@example.org"
