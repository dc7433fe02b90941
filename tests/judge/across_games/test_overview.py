"""How every game stands: for the operator, the GM and a player."""

import json
from datetime import timedelta

import pytest

from adjudicator.judge.across_games.overview import all_games
from tests.support.club import START
from tests.support.commands import run
from tests.support.stage import StagedGame

DAY = timedelta(days=1)


def heard(game):
    for seat in game.state.seats:
        game.send(seat, "status")
    return game


def seen(game):
    with game.club.database.reading() as session:
        return next(x for x in all_games(game.club.context(session)) if x.name == game.name)


@pytest.fixture
def game(stage):
    return heard(stage.opening(gm="gm", when_late="wait"))


def test_it_says_who_is_awaited_since_when_and_until_when(game):
    game.club.wait(DAY, days=1)
    game.operator("extend 1 day because so")
    game.send("Red", "status")
    assert (seen(game).awaited, seen(game).since, seen(game).flags) == (["Red"], START, {})
    assert seen(game).deadline == game.report("Red").deadline == START + 4 * DAY
    (listed,) = json.loads(run(game.club.config_path, "game", "list", "--json"))
    assert (listed["awaited"], listed["deadline"]) == (["Red"], "2027-01-08T12:00:00Z")
    assert "2027-01-08 12:00" in run(game.club.config_path, "game", "list")


@pytest.mark.parametrize(
    ("flag", "cause", "cure"),
    [
        ("paused", ("gm", "pause until 2027-02-01 because so"), ("gm", "resume because so")),
        ("frozen", ("gm", "freeze because so"), ("gm", "resume because so")),
        ("away", ("Red", "away 2027-01-04 to 2027-01-09"), ("Red", "away off")),
        ("appeal", ("Blue", "appeal: it is unfair"), ("gm", "deny 1 because it is fair")),
    ],
)
def test_a_flag_stays_until_its_cause_is_gone(game, flag, cause, cure):
    game.play(*cause)
    game.operator("status")
    assert game.write("gm", "games").says(flag)
    assert list(seen(game).flags) == [flag]
    game.play(*cure)
    assert not seen(game).flags


def test_the_gm_hears_weekly_of_a_late_game_until_it_moves(game):
    game.club.start("beryl", gm="gm", allowed=timedelta())
    reviews = [x for x in game.club.wait(DAY, days=29) if "Games that need you" in x.subject]
    assert (seen(game).flags, seen(game).misses) == ({"stalled": [], "late": ["Red"]}, {"Red": 1})
    assert [(x.says("late (Red)"), x.says("beryl")) for x in reviews] == [(True, False)] * 2 + [
        (True, True)
    ] * 2
    game.club.reply(
        reviews[-1], "amber\nas Red: split Rd01: Titan Ogre Ogre Centaur\nas Red: roll\nbecause Red phoned"
    )
    assert not seen(game).flags.keys() & {"late", "stalled"}


def test_a_player_sees_where_it_is_their_move(stage, game):
    game.club.start("beryl", ["Blue", "Red"], gm="gm")
    answer = game.write("Red", "games")
    assert answer.says("amber, as Red: YOUR MOVE, by Thu 7 Jan") and answer.says(
        "beryl, as Blue: turn 1, Red; waiting for Red"
    )
    assert not StagedGame(game.club, "beryl", stage).write("gm", "as Red: games").says("amber")


def test_it_shows_nothing_of_a_hidden_question(stage):
    def after(*orders):
        game = heard(
            stage.engagement("Ogre Ogre", "Lion Lion", options={"gm": "Green"}, Gr01="600 Titan Ogre")
        )
        game.play("Blue", "away 2027-01-06 to 2027-01-08")
        game.club.wait(DAY, days=1)
        game.play("Blue", *orders)
        return game.asked, seen(game), game.send("gm", "games").answers, game.send("Green", "games").answers

    (one, *shown), (other, *shown_too) = after("status"), after("propose Rd02 wins losing Ogre")
    assert one != other and shown == shown_too
    assert shown[0].awaited == ["Red", "Blue"]
