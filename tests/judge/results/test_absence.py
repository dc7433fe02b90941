"""Standings, ratings and the archive agree on who was absent."""

import csv
from datetime import timedelta

from adjudicator.archive.index import listings
from adjudicator.archive.standings import standings
from tests.support.club import Club
from tests.support.commands import run
from tests.support.season import Season


def table(club, *command):
    return list(csv.DictReader(run(club.config_path, *command, "--csv").splitlines()))


def results(club, event):
    """By name, the wins and points, once it is checked that the archive's index has the same."""
    rows = table(club, "standings", event)
    found = {x["Player"]: (int(x["Wins"]), float(x["Points"])) for x in rows}
    placings = (x for game in listings(club.config.judge.archive).values() for x in game.placings)
    in_index = {row[1]: row[2:4] for row in standings(placings)}
    assert {name: in_index.pop(name, (0, 0)) for name in found} == found and not in_index
    return found


def won_without_its_player(game):
    """Returns the names of a no-show, whose seat has won in the captain's hands, and of the loser."""
    silent = game.state.mover
    (other,) = set(game.state.seats) - {silent}
    game.write(other, "status")
    for _ in range(16):
        if game.member(silent).attendance.offered_at:
            break
        game.club.wait(timedelta(hours=12), hours=12)
    game.operator(f"eliminate {other} because its Titan is slain")
    assert game.state.result.winners == (silent,)
    return game.person(silent).name, game.person(other).name


def test_a_no_show_gains_nothing_by_the_captains_win(tmp_path):
    club = Club(tmp_path / "here")
    players = ["Ann <ann@example.org>", "Bob <bob@example.org>"]
    silent, other = won_without_its_player(club.start("amber", players, event="League"))
    assert results(club, "League") == {other: (0, 100), silent: (0, 0)}
    assert [x["Player"] for x in table(club, "ratings")] == [other, silent]
    assert f"{silent}</bdi>, absent)" in (club.config.judge.archive / "index.html").read_text()
    elsewhere = Club(tmp_path / "elsewhere")
    run(elsewhere.config_path, "archive", "import", club.config.judge.archive / "amber")
    assert [x["Wins"] for x in table(elsewhere, "standings", "League")] == ["0", "0"]


def test_the_index_counts_an_events_forfeit_and_standby_as_the_event_does(tmp_path):
    cup = Season(tmp_path, "rounds 1, no final", 3)
    cup.do("event start Cup")
    cup.do("event forfeit Cup: Ann because she has left")
    cup.club.game("cup-1-1").operator("replace Blue with Zed <zed@example.org> because Bob has left")
    cup.award("cup-1-1", "Zed")
    assert results(cup.club, "Cup") == {"Cy": (0, 100), "Ann": (0, 0), "Bob": (0, 0)}
