"""Time banks and weekends. Games start on Monday 4 January 2027 at 12:00 UTC."""

from datetime import UTC, datetime, timedelta

import pytest

from adjudicator.judge.across_games.overview import overview
from adjudicator.judge.time import weekends
from adjudicator.store.games import game_named
from tests.judge.fog_stories import watched
from tests.judge.time.test_clock import arrive, defaulted, run
from tests.support.club import START

DAY, HOUR = timedelta(days=1), timedelta(hours=1)
BANK = {"bank": 5 * DAY, "increment": 12 * HOUR, "bank_cap": 7 * DAY}
SPLIT = "split Rd01: Titan Ogre Ogre Centaur\nroll"


def banks(game):
    with game.club.database.reading() as session:
        return game_named(session, game.name).banks


def public(game):
    with game.club.database.reading() as session:
        return overview(game.club.open(session, game.name))


def test_a_bank_runs_on_its_owners_move_and_each_decision_adds_to_it(start):
    game = start(**BANK)
    assert game.report("Red").deadline == public(game).deadline == START + 5 * DAY
    assert game.club.mail_to("Red")[0].says("a time bank of 5 days, plus 12 hours a decision, up to 7 days")
    run(game, days=2)
    assert game.write("Red", SPLIT).says("It held 3 days and 12 hours on Wed 6 Jan 2027, 12:00")
    assert game.report("Red").deadline == public(game).deadline == START + 5.5 * DAY
    run(game, days=1)
    game.play_until(lambda state: state.mover == "Blue")
    assert banks(game).left == {"Red": 2.5 * DAY, "Blue": 5.5 * DAY}
    run(game, days=1)
    assert game.write("Red", "status").says("Your time bank holds 2 days and 12 hours.")


def test_a_bank_stops_at_its_cap_and_undoing_adds_nothing(start):
    game = start(**BANK)
    game.play("Red", "split Rd01: Titan Ogre Ogre Centaur", "undo")
    assert banks(game).left["Red"] == 5 * DAY
    game.play_until(lambda state: state.turn == 4)
    assert banks(game).left == {"Red": 7 * DAY, "Blue": 7 * DAY}


def test_an_empty_bank_makes_its_player_late_after_a_reminder_and_grace(start):
    game = start(**BANK, house=("no-mulligan",))
    assert [mail[:2] for mail in run(game, days=5.5)][:2] == [(4 * DAY, "red"), (5.5 * DAY, "red")]
    assert game.asked == ("Blue", "split") and banks(game).left["Red"] == 12 * HOUR


@pytest.mark.parametrize(
    ("who", "line"),
    [
        ("Red", "away 2027-01-05 to 2027-01-06"),
        ("gm", "extend 2 days because so"),
        ("gm", "set skip weekends on because so"),
    ],
)
def test_whatever_stops_a_clock_stops_a_bank(start, who, line):
    game = start(**BANK)
    game.play(who, line)
    assert game.report("Red").deadline == START + 7 * DAY
    run(game, days=4)
    game.write("Red", SPLIT)
    assert banks(game).left["Red"] == (1.5 if "weekends" in line else 3.5) * DAY


def test_a_bank_pays_for_no_delay_of_the_judges(start):
    game = start(**BANK)
    game.club.now += 4 * DAY
    game.club.sending = False
    arrive(game, SPLIT, START + DAY)
    run(game, days=10)
    game.club.sending = True
    game.club.tick()
    game.send("Red", "status")
    assert game.report("Red").deadline == game.club.now + 4.5 * DAY and not defaulted(game)


@pytest.mark.slow
def test_the_bank_that_runs_is_that_of_whoever_is_asked_in_the_open(start):
    game, kinds = start(**BANK), set()

    def check(state):
        if state.question.kind not in ("spoils", "engage", "muster"):
            assert banks(game).running == state.question.seat
        kinds.add(state.question.kind)
        return len(kinds & {"fight", "maneuver", "strike_back"}) == 3

    game.play_until(check)
    assert "strike_back" in kinds


def test_whoever_answers_terms_cannot_drain_the_proposers_bank(stage):
    game = watched(stage.battle("Ogre:C3 Ogre:A1", "Troll:D4 Troll:D5", options=BANK))
    before = banks(game)
    game.play("Red", "propose mutual")
    assert game.report("Blue").deadline == START + 12 * HOUR
    assert game.latest("Blue").says("does not run for this answer")
    run(game, days=1)
    assert game.asked == ("Red", "maneuver") and banks(game).left == before.left


def test_the_gm_sets_a_bank_and_goes_back_to_deadlines(start):
    game = start()
    run(game, days=1)
    game.play("gm", "set bank 6 days plus 1 day up to 9 days because so")
    assert game.report("Red").deadline == START + 7 * DAY
    assert "cannot be less" in game.refusal("gm", "set bank 6 days up to 2 days because so").text
    run(game, days=1)
    game.play("gm", "set deadline 4 days because so")
    assert game.report("Red").deadline == START + 6 * DAY and not banks(game)


def test_a_newcomer_gets_a_whole_bank(start):
    game = start(**BANK)
    run(game, days=4)
    game.play("gm", "replace Red with ann@example.org because so")
    assert game.report("Red").deadline == START + 9 * DAY


def test_no_clock_runs_and_no_reminder_comes_at_the_weekend(start):
    game = start(allowed=5 * DAY, skip_weekends=True, timezone="Europe/Oslo")
    assert game.report("Red").deadline == public(game).deadline == START + 7 * DAY
    assert [mail[:2] for mail in run(game, days=7.5)][:2] == [(4 * DAY, "red"), (7.5 * DAY, "red")]


def test_a_weekend_follows_the_games_summer_time():
    sunday = datetime(2027, 3, 28, 12, tzinfo=UTC)
    weekend = weekends.between(sunday, sunday, "Europe/Oslo")[0]
    assert (weekend.start, weekend.end - weekend.start) == (datetime(2027, 3, 26, 23, tzinfo=UTC), 47 * HOUR)


def test_the_lobby_takes_the_configs_clock_or_the_creators(stage):
    stage._settings += 'lobby = true\n[clock]\nbank = "4d"\ngrace = "1d"'
    club = stage._club()
    wishes = {"a": "", "b": "deadline 2 days", "c": "bank 6 days plus 1 day up to 9 days no weekends"}
    for name, wish in wishes.items():
        club.reply(club.write_afresh(name, f"create game{name} {wish}")[0], "confirm")
    with club.database.reading() as session:
        a, b, c = (game_named(session, f"game{name}").options for name in wishes)
    assert (a.bank, a.grace, b.bank, b.allowed) == (4 * DAY, DAY, timedelta(), 2 * DAY)
    assert (c.bank, c.increment, c.bank_cap, c.skip_weekends) == (6 * DAY, DAY, 9 * DAY, True)
