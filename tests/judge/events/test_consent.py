"""An organiser who plays gains nothing by the event's commands."""

import re
from datetime import timedelta

import pytest

from tests.support.commands import run
from tests.support.season import Season


@pytest.fixture(scope="module")
def begun(tmp_path_factory):
    cup = Season(tmp_path_factory.mktemp("cup"), "knockout, organiser ann@example.org", 3)
    cup.do("event enter Cup: Op <op@example.org>")
    cup.do("event start Cup")
    assert cup.seating() == [["Ann", "Op"], ["Bob", "Cy"]]
    return cup.club.saved()


@pytest.fixture
def cup(tmp_path, begun):
    return Season(tmp_path, like=begun)


def asked(cup):
    return {x.to.partition("@")[0]: x for x in cup.club.sent if "Do you consent?" in x.subject}


def state(cup):
    seen = cup.view
    return seen.status, seen.rounds, seen.withdrawn


@pytest.mark.parametrize(
    ("order", "whom"),
    [
        ("void Cup: cup-semi-1 because I am losing", "op"),
        ("forfeit Cup: Op because he is winning", "op"),
        ("forfeit Cup: Bob because he is strong", "bob cy"),
        ("last-day Cup: 2027-01-06", "op"),
        ("withdraw Cup: Bob", "bob cy op"),
        ("end Cup", "bob cy op"),
    ],
)
def test_a_command_that_can_change_who_wins_waits_for_consent(cup, order, whom):
    before = state(cup)
    assert "waits for another entrant's consent" in cup.do(f"event {order}", "ann")
    assert state(cup) == before and sorted(asked(cup)) == whom.split()
    assert "entrants who were asked" in cup.refusal("event consent Cup: 1", "ann")
    cup.club.reply(asked(cup)[whom.split()[-1]], "confirm")
    assert state(cup) != before and any("Consent is given" in x.subject for x in cup.club.mail_to("ann"))
    assert "No such request" in cup.refusal("event consent Cup: 1", whom.split()[0])


def test_the_first_letter_and_a_void_notice_say_who_plays(cup):
    assert any(x.says("Ann can give the organiser's commands, and plays") for x in cup.club.mail_to("bob"))
    for _ in range(2):
        cup.do("event void Cup: cup-semi-1 because of a leak", "ann")
    assert list(cup.view.requests) == [1]
    cup.do("event consent Cup: 1", "op")
    assert any(x.says("The GM, who plays Red, has declared") for x in cup.club.mail_to("op"))
    assert "The die decides" in (answer := cup.do("event keep Cup", "ann")) and "consent" in answer
    assert "consent" in cup.do("event replay Cup: cup-semi-1", "ann") and cup.games("running") == [
        "cup-semi-2"
    ]


def test_a_request_lapses_with_its_game_or_with_time(cup):
    cup.do("event void Cup: cup-semi-2 because of a leak", "ann")
    cup.do("event end Cup", "ann")
    cup.award("cup-semi-2", "Bob")
    assert "No such request" in cup.refusal("event consent Cup: 1", "cy") and not cup.games("void")
    cup.club.now += timedelta(days=3)
    assert "No such request" in cup.refusal("event consent Cup: 2", "cy")


def test_the_games_own_commands_are_no_way_round(cup):
    game = cup.club.game("cup-semi-1")
    game.club.reply(game.write("gm", "end game winner Red because I say so"), "confirm")
    assert not game.state.result and game.latest("Blue").says("only if another player sends `consent")
    assert "needs consent" in run(
        cup.club.config_path, "game", "void", "cup-semi-1", "--reason", "x", status=1
    )


def test_an_organiser_can_leave_unasked_and_cannot_pick_an_opponent(cup, tmp_path):
    assert "consent" not in cup.do("event forfeit Cup: Ann because I must go", "ann")
    fresh = Season(tmp_path / "fresh", "knockout, organiser ann@example.org", 4)
    before = fresh.seating()
    assert "consent" in fresh.do("event swap Cup: Di, Cy", "ann") and fresh.seating() == before
    fresh.do("event consent Cup: 1", "cy")
    assert fresh.seating() != before
    fresh.do("event swap Cup: Di, Cy", "ann")
    assert "request 2" in fresh.do("event show Cup", "bob")
    fresh.do("event start Cup", "ann")
    assert not fresh.view.requests


@pytest.mark.parametrize(
    "command", ["score Red 500", "replace Blue with captain", "eliminate Blue", "as Blue: resign"]
)
def test_no_ruling_decides_the_organisers_own_game(cup, command):
    game = cup.club.game("cup-semi-1")
    before = game.state
    game.club.reply(game.write("gm", f"{command} because I say so"), "confirm")
    assert (
        game.state == before and game.member("Blue").address and not game.member("Blue").attendance.resigned
    )


def test_a_lost_game_is_reopened_only_with_consent(cup):
    game = cup.club.game("cup-semi-1")
    mover = game.state.mover
    game.write("gm", "eliminate Red because I have lost")
    game.write("gm", "confirm")
    assert game.state.result.winners == ("Blue",)
    game.write("gm", f"rewind turn 1 {mover} because I did not like it")
    assert game.state.result
    game.write("Blue", re.search(r"`(consent\s+\d+)`", game.latest("Blue").text)[1])
    assert not game.state.result


def test_a_seat_that_moves_to_another_address_is_still_the_organisers(cup):
    cup.club.game("cup-semi-1").operator("as Red: set address ann2@example.org because she has moved")
    assert cup.club.game("cup-semi-1").member("Red").address == "ann2@example.org"
    assert "waits for another entrant's consent" in cup.do("event end Cup", "ann")
