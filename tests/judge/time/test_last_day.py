"""A game's last day, when an appeal is open or a player is away."""

from datetime import date, timedelta

import pytest

from tests.support.club import Club

STEP = timedelta(hours=12)
SPLIT = "split Rd01 into Rd02: Angel, Centaur, 2 Ogres"


@pytest.fixture
def game(tmp_path):
    game = Club(tmp_path).start(gm="gm", last_day=date(2027, 1, 5))
    game.write("Blue", "status")
    return game


def test_the_game_waits_for_the_ruling_on_an_open_appeal_and_nobody_plays_meanwhile(game):
    game.write("Red", "appeal the Towers are wrong")
    game.club.wait(STEP, days=6)
    assert not game.state.result and game.latest("Blue").says("the game ends once the GM has ruled")
    for command in ("status", "resume because I forgot"):
        game.write("gm", command)
        game.write("Red", SPLIT)
        assert len(game.state.legions) == 2 and not game.state.result
    game.write("gm", "deny 1")
    assert game.state.result.reason == "stopped"


def test_a_later_last_day_lets_play_go_on_over_the_appeal(game):
    game.write("Red", "appeal the Towers are wrong")
    game.club.wait(STEP, days=2)
    game.write("gm", "set last day 2027-02-01 because of the appeal")
    game.write("Red", SPLIT)
    assert len(game.state.legions) == 3


def test_days_of_waiting_for_an_absent_player_are_added(game):
    game.write("Red", "away 2027-01-04 to 2027-01-09")
    assert game.latest("Blue").says("its last day is 2027-01-11")
    game.club.wait(STEP, days=7)
    assert not game.state.result
    game.club.wait(STEP, days=1)
    assert game.state.result


def test_an_absence_counts_though_the_judge_was_not_running_when_it_began(game):
    game.write("Red", "away 2027-01-05 to 2027-01-15")
    game.club.wait(timedelta(days=5), days=5)
    assert not game.state.result


def test_a_clock_that_is_a_year_ahead_ends_no_game(game):
    today = game.club.now
    assert any(mail.says("overdue") for mail in game.club.wait(timedelta(days=365), days=365))
    game.club.now = today
    game.write("Red", SPLIT)
    assert len(game.state.legions) == 3 and not game.state.result


@pytest.mark.parametrize("orders", [("Blue", []), ("Red", ["away off"])])
def test_an_absence_that_holds_nobody_up_adds_nothing(game, orders):
    seat, later = orders
    for order in ("away 2027-01-04 to 2027-01-20", *later):
        game.write(seat, order)
    game.club.wait(STEP, days=2)
    assert game.state.result
