from datetime import date, timedelta

import pytest

from adjudicator.store.game_values import GameOptions
from adjudicator.store.games import game_named
from tests.support.club import Club, ClubGame
from tests.support.commands import invoke

TWO = "--player red@example.org --player blue@example.org"


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)


def run(club, line, *more):
    return invoke(*line.split(), *more, config=club.config_path)


def test_a_game_is_started_with_its_options(club):
    times = (
        "--deadline 2d --reminder 6h --grace 90m --when-late wait --misses 2 --away-days 9 --appeal-time 1D"
    )
    rest = "--turn-limit 40 --last-day 2099-01-01 --timezone europe/oslo --no-hints --no-deduction"
    done = run(club, f"game new Amber --player Red@Example.org --player Captain {times} {rest}")
    assert done.output.startswith("Started amber")
    with club.database.reading() as session:
        assert game_named(session, "amber").options == GameOptions(
            allowed=timedelta(days=2),
            reminder=timedelta(hours=6),
            grace=timedelta(minutes=90),
            when_late="wait",
            misses=2,
            away_days=9,
            appeal_time=timedelta(days=1),
            turn_limit=40,
            last_day=date(2099, 1, 1),
            hints=False,
            deduction=False,
            timezone="Europe/Oslo",
        )
    assert {mail.to for mail in club.tick()} == {"red@example.org"}


def test_bad_arguments_get_a_clear_line_and_start_nothing(club):
    for line, cause in [
        ("new amber --player red@example.org", "2 to 6 players"),
        (f"new amber {TWO} --variant twins", "4 players"),
        (f"new amber {TWO} --player RED@example.org", "two seats"),
        (f"new amber {TWO} --player Ann<ann>", "not a mail address"),
        (f"new amber {TWO} --player judge@example.org", "judge's own"),
        (f"new amber {TWO} --gm nobody", "not a mail address"),
        (f"new amber {TWO} --gm \udcff@example.org", "not a mail address"),
        (f"new ../amber {TWO}", "letters, digits and hyphens"),
        (f"new amber {TWO} --deadline soon", "such as 3d"),
        (f"new amber {TWO} --timezone Mars/Olympus", "not a time zone"),
        (f"new amber {TWO} --last-day 2001-01-01", "today or later"),
        (f"new amber {TWO} --last-day 9999-12-31", "hundred years"),
        (f"new amber {TWO} --turn-limit 0", "--turn-limit"),
        ("show amber", "no game named"),
        ("show \udcff", "no game named"),
    ]:
        done = run(club, f"game {line}")
        assert done.exit_code and cause in done.output.splitlines()[-1], line
    assert "There are no games" in run(club, "game list").output


def test_list_shows_how_games_stand_and_what_waits_for_the_gm(club):
    club.start("amber").write("Red", "appeal the dice hate me")
    club.start("beryl").operator("end game draw because it is late")
    _, amber, beryl = run(club, "game list").output.splitlines()
    assert "running" in amber and "turn 1, Red" in amber and "1 waiting" in amber
    assert "ended" in beryl and "before anybody had moved" in beryl
    assert "already a game" in run(club, f"game new AMBER {TWO}").output


def test_show_gives_what_is_public_or_one_seats_view(club):
    club.start().write("Red", "split Rd01 into Rd02: Titan Ogre Ogre Centaur")
    secret = "Titan, Centaur, 2 Ogres"
    assert secret in run(club, "game show amber --as red").output
    assert secret not in run(club, "game show amber").output + run(club, "game show amber --as Blue").output
    assert "not in this game" in run(club, "game show amber --as Gold").output


@pytest.mark.parametrize("line", ["game show amber", "archive export amber {}/view"])
def test_a_seats_view_is_a_peek_when_the_gm_plays(club, tmp_path, line):
    club.start(gm="Blue")
    for seat in ("", "--as Blue", "--as Red"):
        assert run(club, f"{line.format(tmp_path)} {seat}").exit_code == 0
    (ruling,) = [entry.ruling for entry in ClubGame(club, "amber").entries() if entry.ruling]
    assert "looked at Red's view" in ruling.text
