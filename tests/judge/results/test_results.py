"""What a game is worth in its event, and correcting that: `game void` and `game event`."""

import csv
from datetime import date, timedelta

import pytest

from tests.support.club import Club
from tests.support.commands import run

FOUR = [f"{name} <{name.lower()}@example.org>" for name in ("Ann", "Bob", "Cat", "Dan")]


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)


def table(club, event="Cup"):
    """Each player's wins and points, on which the command and the archive's index have to agree."""
    rows = list(csv.reader(run(club.config_path, "standings", event, "--csv").splitlines()))[1:]
    page = (club.config.judge.archive / "index.html").read_text()
    assert all("".join(f"<td>{cell}</td>" for cell in row[:-1]) in page for row in rows)
    assert (f"<h2>{event}</h2>" in page) == bool(rows)
    return {row[1]: (int(row[2]), float(row[3])) for row in rows}


def timed(club, moves):
    game = club.start(players=FOUR, event="Cup", last_day=date(2027, 1, 4))
    game.first_moves(moves)
    club.wait(timedelta(days=1), days=1)
    return game


def test_a_game_in_which_nobody_moved_counts_for_nothing(club):
    assert timed(club, 0).latest("Blue").says("counts for nothing")
    assert table(club) == {}


def test_a_seat_that_never_played_comes_last_and_shared_places_divide_their_points(club):
    """Green and Gold move first. The game then waits for Red, so Blue's turn never comes."""
    last_mail = timed(club, 2).latest("Red")
    assert last_mail.says("Blue and Red never played") and last_mail.says("3. Blue (Bob), 4. Red (Ann).")
    assert table(club) == {"Cat": (0, 550), "Dan": (0, 550), "Bob": (0, 10), "Ann": (0, 1)}
    assert "tied between Red, Blue, Green and Gold" in run(club.config_path, "game", "list")


@pytest.mark.parametrize(("moves", "points"), [(0, None), (1, 277.75)])
def test_a_draw_agreed_in_turn_1_is_no_win(club, moves, points):
    game = club.start(players=FOUR, event="Cup")
    game.first_moves(moves)
    for seat in game.state.seats:
        game.write(seat, "draw yes")
    assert game.state.result
    assert set(table(club).values()) == ({(0, points)} if points else set())


def test_a_pair_that_wins_has_not_shared_its_place(club):
    game = club.start(players=FOUR, event="Cup", variant="twins")
    game.first_moves(4)
    game.operator("score Red 50\nend game\nbecause time is up")
    assert table(club) == {"Ann": (1, 1000), "Bob": (1, 1000), "Cat": (0, 100), "Dan": (0, 100)}


@pytest.mark.parametrize("wait", [timedelta(), timedelta(days=7)])
@pytest.mark.parametrize("ending", ["the last day", "end game", "end game draw"])
def test_a_leader_whose_resignation_still_waits_comes_last(club, wait, ending):
    game = club.start(players=FOUR[:3], event="Cup", last_day=date(2027, 1, 4), replacement_time=wait)
    game.first_moves(3)
    leader = next(seat for seat in game.state.seats if seat != game.state.mover)
    game.operator(f"score {leader} 90 because so")
    for order in ("resign", "confirm"):
        game.write(leader, order)
    club.wait(timedelta(days=1), days=1) if "day" in ending else game.operator(f"{ending} because so")
    assert table(club)[game.person(leader).name] == (0, 10)


def test_the_gm_can_award_a_game_whose_first_mover_never_came(club):
    club.start(players=FOUR[:2], event="Cup").operator("end game winner Blue because Red never came")
    assert table(club) == {"Bob": (1, 1000), "Ann": (0, 100)}


@pytest.fixture
def won(club):
    game = club.start(players=FOUR[:2], event="Sprng Cup")
    game.operator("end game winner Red because so")
    return game


def test_a_void_game_counts_for_nothing_and_frees_its_name(club, won):
    club.start("beryl", event="Sprng Cup")
    run(club.config_path, "game", "void", "amber", "--reason", "wrong players")
    assert [x.says("wrong players") for x in club.tick()] == [True, True]
    assert table(club, "Sprng Cup") == {}
    assert "void" in run(club.config_path, "archive", "verify", club.config.judge.archive / "amber-void-1")
    club.start("amber").operator("end game because it is late")
    assert "void" not in run(club.config_path, "archive", "verify", club.config.judge.archive / "amber")


def test_a_running_game_that_is_void_stops_and_keeps_its_secrets(club, tmp_path):
    old = club.start().latest("Red")
    run(club.config_path, "game", "void", "amber", "--reason", "a slip")
    club.tick()
    assert not club.wait(timedelta(days=5), days=20)
    again = club.start()
    (answer,) = club.reply(old, "split Rd01: Angel, Centaur, 2 Ogres")
    assert answer.says("declared void") and len(again.state.legions) == 2
    run(club.config_path, "archive", "export", "amber-void-1", tmp_path / "out")
    assert "seed" not in (tmp_path / "out" / "game.json").read_text()


def test_a_new_game_does_not_write_over_the_archive_of_a_lost_one_of_its_name(club, won, tmp_path):
    shelf = club.config.judge.archive
    afresh = Club(tmp_path / "afresh", f'archive = "{shelf}"')
    afresh.start(seed=2).operator("end game because it is late")
    assert ["Ann" in x.read_text() for x in sorted(shelf.glob("amber*/game.json"))] == [False, True]


def test_a_games_event_can_be_corrected(club, won):
    run(club.config_path, "game", "event", "amber", "Spring Cup")
    club.start("beryl", FOUR[:2], event="Cup").operator("end game winner Red because so")
    run(club.config_path, "game", "event", "beryl", "spring", "cup")
    assert table(club, "Spring Cup") == {"Ann": (2, 2000), "Bob": (0, 200)}
    assert "here: Spring Cup." in run(club.config_path, "standings", "Cup", status=1)


@pytest.mark.parametrize(
    ("more", "status", "says"),
    [
        (["Spring Cup"], 1, 'Did you mean "Sprng Cup"?'),
        (["Spring Cup", "--new-event"], 0, "This starts the event Spring Cup"),
        (["Sprng Cup 2"], 0, "The other events here: Sprng Cup"),
        (["sprng cup"], 0, "Started beryl"),
    ],
)
def test_no_event_is_started_by_a_slip_or_in_silence(club, won, more, status, says):
    players = ["--player", "a@example.org", "--player", "b@example.org"]
    assert says in run(club.config_path, "game", "new", "beryl", *players, "--event", *more, status=status)


def test_a_seat_that_never_played_is_ahead_of_one_that_was_put_out(club):
    game = club.start(players=FOUR[:3], event="Cup")
    first = game.state.mover
    game.first_moves(1)
    game.operator(f"eliminate {first} because so")
    game.operator("end game because so")
    assert table(club)[game.person(first).name] == (0, 10)
