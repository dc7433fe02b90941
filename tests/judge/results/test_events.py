"""Events and their standings, and the index that lists archives."""

import csv
import shutil

import pytest

from adjudicator.archive.index import CACHE, write_index
from adjudicator.archive.standings import POINTS, Placing, as_csv, standings
from adjudicator.errors import OperatorError
from adjudicator.rules.markers import COLOURS
from adjudicator.store.game_values import Score
from tests.support.club import Club
from tests.support.commands import run

ANN, BOB, CAT = "Ann Smith <ann@example.org>", "=Bob <b>1</b> <bob@example.org>", "cat@example.org"


def play(club, name, players, scores, **options):
    game = club.start(name, players, **{"event": "Spring Cup"} | options)
    game.first_moves(len(players))
    lines = [f"score {seat} {score}" for seat, score in zip(COLOURS, scores, strict=False)]
    game.operator("\n".join([*lines, "end game", "because time is up"]))
    return game


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("cup"), "lobby = true")
    play(club, "one", [ANN, BOB, CAT], [30, 20, 10])
    play(club, "two", [CAT, "ann@example.org", "bob@example.org"], [10, 30, 20], event="spring  CUP")
    play(club, "friendly", [BOB, ANN], [30, 20], event="")
    club.start("three", [BOB, ANN], event="Spring Cup")
    return club


def test_wins_count_first_and_then_points_and_equals_share_a_rank():
    def placings(who, *places):
        return [Placing(who, who, "amber", "Red", Score(x, x == 1, (*POINTS, 0)[x - 1])) for x in places]

    rows = standings(
        [*placings("a", *[2] * 20), *placings("b", 1, 5), *placings("c", 2, 3, 4), *placings("d", 1)]
    )
    assert [row[:5] for row in rows] == [
        (1, "b", 1, 1000, 2),
        (1, "d", 1, 1000, 1),
        (3, "a", 0, 2000, 20),
        (4, "c", 0, 111, 3),
    ]


def test_the_table_counts_the_events_finished_games(club):
    rows = list(csv.reader(run(club.config_path, "standings", "spring", "cup", "--csv").splitlines()))
    assert [row[:5] for row in rows[1:]] == [
        ["1", "Ann Smith", "2", "2000", "2"],
        ["2", "'=Bob <b>1</b>", "0", "200", "2"],
        ["3", "Green in one", "0", "20", "2"],
    ]
    assert run(club.config_path, "standings", "Spring Cup").split()[9:14] == [
        "1",
        "Ann",
        "Smith",
        "2",
        "2000",
    ]
    assert "The events here: Spring Cup" in run(club.config_path, "standings", "autumn", status=1)


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-A1", "@SUM(A1)", '"=A1', "x;=A1"])
def test_no_name_becomes_a_formula(name):
    text = as_csv(standings([Placing("x", name, "amber", "Red", Score(1, True, 1000))]))
    for delimiter in ",;":
        cells = [cell for row in csv.reader(text.splitlines(), delimiter=delimiter) for cell in row]
        assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)


def test_the_index_has_the_standings_and_names_as_text(club):
    page = (club.config.judge.archive / "index.html").read_text()
    assert "<h2>Spring Cup</h2>" in page and "<td>1</td><td>Ann Smith</td><td>2</td><td>2000</td>" in page
    assert "&lt;b&gt;1" in page and "<b>1" not in page and "example.org" not in page
    assert "<b>1" not in (club.config.judge.archive / "one" / "index.html").read_text()


def test_imported_games_keep_their_names_and_count(club, tmp_path):
    other = Club(tmp_path)
    for name in ("one", "two"):
        run(other.config_path, "archive", "import", club.config.judge.archive / name)
    assert run(other.config_path, "standings", "Spring Cup") == run(
        club.config_path, "standings", "Spring Cup"
    )


def test_an_event_is_anonymous_in_all_its_games_or_none(club):
    with pytest.raises(OperatorError, match="anonymous, or none"):
        club.start("four", [ANN, BOB], event="Spring Cup", anonymous=True)


def test_the_index_follows_the_folder_and_reads_only_what_has_changed(club, tmp_path):
    shelf = shutil.copytree(club.config.judge.archive, tmp_path / "shelf")

    def page():
        assert write_index(shelf) == []
        return (shelf / "index.html").read_text()

    whole = page()
    (shelf / CACHE).write_text((shelf / CACHE).read_text().replace(">friendly<", ">not read again<"))
    assert "not read again" in page()
    (shelf / "friendly" / "game.json").touch()
    assert page() == whole
    (shelf / CACHE).write_bytes(b"\xff[")
    assert page() == whole
    shutil.rmtree(shelf / "friendly")
    assert "friendly" not in page()


def test_standings_come_by_mail(club):
    for answer in (
        club.game("three").write("Red", "standings"),
        *club.write_afresh("eve", "standings spring cup"),
    ):
        assert answer.says("1 Ann Smith 2 2000 2")
