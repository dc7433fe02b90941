"""A GM who plays: how long a request for consent stands, and what giving up the seat changes."""

from datetime import timedelta

import pytest

from adjudicator.store.games import game_named
from tests.support.club import START

DAY = timedelta(days=1)
RETAKE = "replace Red with red@example.org because I am back"


@pytest.fixture
def game(stage):
    """The GM plays Red, who is to move."""
    game = stage.opening(gm="Red", away_days=2, allowed=10 * DAY, replacement_time=7 * DAY)
    for seat in ("Blue", "Red"):
        game.send(seat, "status")
    return game


def row(game):
    with game.club.database.reading() as session:
        return game_named(session, game.name)


@pytest.mark.parametrize(("hours", "holds"), [(71, True), (73, False)])
def test_a_request_for_consent_lapses_after_three_days(game, hours, holds):
    assert game.play("gm", "pause until 2027-03-01 because so") == ["held"]
    assert game.latest("Blue").says("`consent 1` by Thu 7 Jan 2027, 12:00 UTC")
    game.club.wait(DAY, hours=hours)
    assert game.latest("gm").says("it has lapsed") != holds
    assert bool(game.send("Blue", "consent 1").refused) != holds and bool(row(game).pauses) == holds


def test_consent_to_an_extension_cannot_be_saved_for_a_later_decision(game):
    assert game.play("gm", "extend 20 days because so") == ["held"]
    game.play("Red", "split Rd01: Titan Ogre Ogre Centaur")
    assert "no longer" in game.refusal("Blue", "consent 1").text


@pytest.mark.parametrize(
    "leaving",
    [
        "resign",
        "replace Red with dummy@example.org because so",
        "replace Red with captain because so\npause until 2027-03-01 because so",
    ],
)
def test_a_gm_who_has_given_up_the_seat_gets_it_back_only_by_consent(game, leaving):
    if leaving == "resign":
        game.resign("Red")
        game.club.wait(DAY, days=6)
        leaving = "replace Red with captain because so"
    assert game.play("gm", leaving, RETAKE)[-1] == "held"
    assert "given up a seat" in game.refusal("gm", "as Red: set address red@example.org because so").text
    assert game.member("Red").address != "red@example.org"
    game.play("Blue", f"consent {row(game).awaits_consent.ruling}")
    assert game.member("Red").address == "red@example.org"
    assert game.play("gm", "set deadline off because so") == ["held"]


@pytest.mark.parametrize(
    "setting",
    ["replacement time 300 days", "standbys off", "misses 9", "bank 1 day plus 30 days up to 99 days"],
)
def test_a_setting_that_lifts_a_limit_needs_consent(game, setting):
    assert game.play("gm", f"set {setting} because so") == ["held"]


def test_a_newcomer_to_the_gms_seat_has_none_of_the_gms_limits(game):
    game.play("gm", "extend 2 days because so")
    game.play("gm", "replace Red with ann@example.org because I have no time")
    assert "The GM has played Red" in " ".join(game.report("Red").welcome.house_rules)
    assert game.play("gm", "extend 20 days because Ann is new") == ["done"]
    game.play("Red", "away 2027-03-01 to 2027-03-02")
    game.play("Red", "appeal: the position is wrong")
    assert game.report("Red").deadline == START + 33 * DAY
    assert game.latest("Blue").says("The GM has been told of appeal 1")


def test_a_gm_who_plays_pays_for_a_fuller_bank(game):
    game.play("gm", "set bank 5 days because so")
    game.club.wait(DAY, days=3)
    assert game.play("gm", "set bank 5 days because so") == ["held"]
    game.play("gm", "extend 1 day because so")
    assert game.member("Red").attendance.put_off == {2027: DAY}
