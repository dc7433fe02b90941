"""Freezing, appeals by a waiting seat, naming the result, the clock's settings, and resignations."""

from datetime import timedelta

import pytest

from tests.support.club import START
from tests.support.positions import fates

DAY = timedelta(days=1)
SPLIT = "split Rd01: Titan Ogre Ogre Centaur"


@pytest.fixture
def start(stage):
    def with_everybody_heard(players=2, **options):
        game = stage.opening(players, **{"gm": "gm"} | options)
        for member in map(game.member, game.state.seats):
            if member.address:
                game.send(member.seat, "status")
        return game

    return with_everybody_heard


def deadline(game, seat="Red"):
    game.send(seat, "status")
    return game.report(seat).deadline


def test_a_frozen_game_stands_still_until_it_is_resumed(start):
    game = start()
    before = game.state
    game.play("gm", "freeze because of a dispute")
    assert "frozen" in game.refusal("Red", SPLIT).text and "Your move" not in game.latest("Red").subject
    game.play("Red", "plan", SPLIT, "roll", "end")
    game.play("Red", "draw yes")
    game.club.wait(DAY, days=6)
    assert game.state == before
    game.play("gm", "resume because it is settled")
    assert game.state.roll


def test_a_battle_can_be_frozen_and_resumed(stage):
    game = stage.battle("Titan:A1 Ogre:C4 Ogre:B1", "Lion:D4 Troll:F1", options={"gm": "gm", "html": True})
    game.play("Red", "move A1 to A2")
    game.play("gm", "freeze because so")
    assert "Your move" not in game.latest("Red").subject
    game.play("gm", "resume because so")
    assert "Your move" in game.latest("Red").subject
    game.play("Red", "move B1 to B2")


def test_captains_wait_in_a_frozen_game_and_a_clock_loses_no_time(start):
    game = start()
    game.club.wait(DAY, days=1)
    game.play("gm", "freeze because so")
    game.club.wait(DAY, days=5)
    game.play("gm", "resume because so")
    assert deadline(game) == START + 8 * DAY
    before = game.state
    game.play("gm", "freeze", "replace Red with captain", "because so")
    assert game.state == before
    game.play("gm", "resume because so")
    assert game.asked[0] == "Blue"


def test_a_waiting_seats_appeal_keeps_the_captain_from_moving_for_the_other(start):
    game = start()
    before = game.state
    game.club.wait(days=3)
    game.play("Blue", "appeal: the Towers are wrong")
    game.club.wait(days=2)
    assert game.state == before
    game.play("gm", "deny 1 because they are right")
    game.club.wait(hours=13)
    assert game.state != before


@pytest.mark.parametrize(
    ("order", "winners", "drawn"),
    [
        ("end game winner Green", ("Green",), ()),
        ("end game Green wins", ("Green",), ()),
        ("end game draw between Red and Green", (), ("Red", "Green")),
    ],
)
def test_the_gm_names_the_result(start, order, winners, drawn):
    game = start(3)
    game.send("gm", f"{order} because time is up")
    game.play("gm", "confirm")
    assert (game.state.result.winners, game.state.result.drawn) == (winners, drawn)


def test_the_clocks_settings_change_in_a_running_game(start):
    game = start()
    game.club.wait(days=1)
    game.play(
        "gm",
        "set deadline 5 days",
        "set when-late wait",
        "set misses 2",
        "set last day 2027-06-01",
        "because so",
    )
    assert deadline(game) == START + 6 * DAY
    game.club.wait(days=2)
    game.play("gm", "set deadline 12h because it drags")
    assert deadline(game) == game.club.now + DAY / 2
    game.play("gm", "set deadline off because it is summer")
    assert deadline(game) is None


def test_the_gm_grants_extra_leave(start):
    game = start(away_days=2)
    assert "allows 2" in game.refusal("Red", "away 2027-02-01 to 2027-02-05").text
    game.play("gm", "grant Red 3 days because of a wedding")
    game.play("Red", "away 2027-02-01 to 2027-02-05")
    game.refusal("Blue", "away 2027-02-01 to 2027-02-05")


@pytest.mark.parametrize("gm", ["gm", "Green"])
def test_a_resignation_is_told_to_the_gm_as_soon_as_it_may_know(start, gm):
    game = start(3, gm=gm)
    game.resign("Blue")
    assert game.latest("gm").says("Blue has resigned") == (gm == "gm")
    game.play_until(lambda state: state.seats["Blue"].out)
    assert game.latest("gm").says("Blue has resigned")


def test_leave_and_absences_give_no_secret_resignation_away(start):
    game = start(3, gm="Green")
    game.play("Blue", "away 2027-01-04 to 2027-01-09")
    game.resign("Blue")
    game.play("gm", "grant Blue 1 day because so")
    assert "Blue is away" in game.report("Red").clock


def test_the_captain_can_keep_a_seat_in_play_that_has_resigned_in_secret(start):
    game = start(3)
    game.resign("Blue")
    game.play("gm", "replace Blue with captain because so")
    assert not game.play_until(lambda state: state.turn == 2).seats["Blue"].out


def test_a_twins_seat_that_is_taken_again_is_no_longer_vacant(start):
    game = start(4, variant="twins")
    game.resign("Blue")
    assert game.write("gm", "games").says("vacant (Blue)")
    game.play("gm", "replace Blue with ann@example.org because Ann asked")
    assert not game.write("gm", "games").says("vacant")
    for seat in ("Red", "Green", "Gold"):
        game.play(seat, "draw yes")
    assert not game.state.result


@pytest.mark.parametrize("replaced", [True, False])
def test_a_resignation_can_wait_for_a_replacement(start, replaced):
    game = start(3, replacement_time=7 * DAY)
    seat, before = game.asked[0], game.state
    game.resign(seat)
    assert game.latest("gm").says("waits for a replacement until Mon 11 Jan")
    assert "resigned" in game.refusal(seat, "roll").text
    game.club.wait(DAY, days=6)
    assert game.state == before
    if replaced:
        game.play("gm", f"replace {seat} with ann@example.org because Ann asked")
    game.club.wait(DAY, days=2)
    assert game.state.seats[seat].out != replaced


@pytest.mark.parametrize(
    "order",
    [
        *("extend 300 days", "pause until 2027-12-01", "freeze", "set deadline 90 days", "set deadline off"),
        *("set grace 60 days", "set when late wait", "set away days 300", "grant Red 5 days"),
        "set appeal time 300 days",
    ],
)
def test_a_gm_who_plays_needs_consent_to_give_itself_time(start, order):
    game = start(gm="Red")
    assert fates(game.send("gm", f"{order} because I am busy")) == ["held"]
    assert deadline(game) == START + 3 * DAY and game.latest("Blue").says("consent 1")
    assert "not on the GM's side" in game.refusal("Red", "consent 1").text
    assert "asks for no consent" in game.refusal("Blue", "consent 2").text
    assert "cannot be given with `as`" in game.refusal("gm", "as Blue: consent 1 because so").text
    game.play("Blue", "consent 1")
    assert game.latest("Red").says("with Blue's consent")
    game.refusal("Blue", "consent 1")


def test_small_gains_add_up_against_the_allowance(start):
    game = start(gm="Red", away_days=5)
    assert fates(game.send("gm", *["extend 2 days"] * 3, "because so")) == ["done", "done", "held"]
    assert deadline(game) == START + 7 * DAY
    game.refusal("Red", "away 2027-03-01 to 2027-03-02")
    game.play("Red", "appeal: to myself")
    assert deadline(game) == START + 7 * DAY
    game.club.wait(DAY, days=6)
    assert "your own clock" in game.refusal("gm", "rewind 1 because so").text


def test_a_gm_who_plays_gives_time_to_others_freely_and_cannot_pass_it_on(start):
    game = start(gm="Blue")
    game.play("gm", "extend 300 days because Red is ill")
    assert deadline(game) == START + 303 * DAY
    game.play("gm", "extend 300 days", "replace Red with captain", "because so")
    assert deadline(game, "Blue") == START + 3 * DAY


def test_an_appeal_that_a_gm_who_plays_writes_for_another_seat_gains_it_no_time(start):
    game = start(gm="Red")
    before = game.state
    game.play("gm", "as Blue: appeal: the Towers are wrong because so")
    game.club.wait(DAY / 2, days=4)
    assert game.state != before


def test_a_gm_who_plays_gets_no_new_allowance_by_taking_its_seat_back(start):
    game = start(gm="Red")
    game.play("gm", "extend 25 days because so")
    game.play("gm", "replace Red with captain", "replace Red with red@example.org", "because so")
    assert fates(game.send("gm", "extend 25 days because so")) == ["held"]


def test_ending_a_freeze_costs_a_gm_who_plays_nothing(start):
    game = start(gm="Red", away_days=0)
    game.send("gm", "freeze because so")
    game.play("Blue", "consent 1")
    game.club.wait(5 * DAY, days=10)
    assert game.play("gm", "resume because so") == ["done"]
    assert deadline(game) == START + 13 * DAY
