"""Ratings and reliability: which games count, and for whom."""

import csv
from dataclasses import replace
from datetime import timedelta

import pytest
from openskill.models import PlackettLuce

from adjudicator.store.games import game_named, members_of
from tests.support.club import Club
from tests.support.commands import run


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path, "lobby = true")


def start(club, who="Ann Bob", name="amber", **options):
    """A game in which every seat has had a turn."""
    players = [x if x == "captain" else f"{x} <{x.lower()}@example.org>" for x in who.split()]
    game = club.start(name, players, **options)
    if "captain" not in players:
        game.first_moves(len(players))
    return game


def won(game, seats="Red"):
    assert not game.operator(f"end game winner {seats} because of a test").refused
    return game


def table(club):
    return {x["Player"]: x for x in csv.DictReader(run(club.config_path, "ratings", "--csv").splitlines())}


def ratings(club):
    return {name: float(row["Rating"]) for name, row in table(club).items() if row["Rating"]}


def finished(club):
    return {name: f"{row['Finished']}/{row['Played']}" for name, row in table(club).items()}


def by_openskill(ranks, size=1):
    """The ratings of newcomers after one game with these places."""
    model = PlackettLuce()
    teams = model.rate([[model.rating() for _ in range(size)] for _ in ranks], ranks=ranks)
    return [round(team[0].ordinal(), 1) for team in teams]


WIN, LOSS = by_openskill([1, 2])


def test_a_finished_game_is_rated_and_a_rewind_or_a_void_takes_it_back(club):
    game = start(club)
    assert "Nobody has a rating yet" in run(club.config_path, "ratings")
    before = game.entries()[-1].log_after
    won(game)
    assert ratings(club) == {"Ann": WIN, "Bob": LOSS} and WIN > 0 > LOSS
    assert not game.operator(f"rewind {before} because of a test").refused
    assert table(club) == {}
    won(game, "Blue")
    assert list(ratings(club).items()) == [("Bob", WIN), ("Ann", LOSS)]
    run(club.config_path, "game", "void", "amber", "--reason", "a test")
    assert table(club) == {}


def test_twins_are_rated_as_teams(club):
    game = start(club, "Ann Bob Cat Dan", variant="twins")
    pair = next(team for team in game.state.teams if "Red" in team)
    won(game, " and ".join(pair))
    win, loss = by_openskill([1, 2], size=2)
    assert ratings(club) == {game.person(x).name: win if x in pair else loss for x in game.state.seats}


def test_a_game_against_the_captain_is_not_rated(club):
    won(start(club, "Ann captain"))
    assert (ratings(club), finished(club)) == ({}, {"Ann": "1/1"})


@pytest.mark.parametrize("winner", ["Red", "Blue"])
def test_a_drop_out_keeps_the_loss_and_the_standby_can_only_gain(club, winner):
    game = start(club)
    game.operator("replace Blue with Sue <sue@example.org> because Bob has gone")
    won(game, winner)
    first, second, last = by_openskill([1, 2, 3])
    by_winner = {"Red": {"Ann": WIN, "Bob": LOSS}, "Blue": {"Sue": first, "Ann": second, "Bob": last}}
    assert ratings(club) == by_winner[winner]
    assert finished(club) == {"Ann": "1/1", "Bob": "0/1", "Sue": "1/1"}


def test_a_standby_who_comes_last_is_not_rated(club):
    game = start(club, "Ann Bob Cat Dan")
    game.operator("replace Blue with Sue <sue@example.org> because Bob has gone")
    for seat in ("Blue", "Green", "Gold"):
        game.operator(f"eliminate {seat} because of a test")
    assert list(ratings(club)) == ["Ann", "Dan", "Cat", "Bob"]
    assert (table(club)["Sue"]["Games"], table(club)["Sue"]["Reliability"]) == ("0", "100")


def test_a_player_who_comes_back_to_the_seat_has_not_dropped_out(club):
    game = start(club)
    game.operator("freeze because of a test\nreplace Blue with captain because Bob is ill")
    assert not game.operator("replace Blue with bob because he is back").refused
    won(game)
    assert (ratings(club), finished(club)) == ({"Ann": WIN, "Bob": LOSS}, {"Ann": "1/1", "Bob": "1/1"})


def test_resigning_finishes_a_game_only_against_the_last_opponent(club):
    game = start(club, "Ann Bob Cat")
    while not game.state.result:
        assert not game.operator(f"as {game.state.mover} resign because of a test").refused
    assert list(finished(club).values()) == ["1/1", "1/1", "0/1"]


def test_reliability_is_the_lower_of_deadlines_kept_and_games_finished(club):
    game = start(club, allowed=timedelta())
    with club.database.transaction() as session:
        for member in members_of(session, game_named(session, "amber").id):
            member.attendance = replace(member.attendance, kept=2, missed=1)
    game.operator("replace Blue with captain because Bob has gone")
    won(game)
    rows = {name: (x["Reliability"], x["Kept"], x["Deadlines"]) for name, x in table(club).items()}
    assert rows["Ann"] == ("66", "2", "3") and rows["Bob"] == ("0", "2", "3")


def test_an_anonymous_game_changes_no_figure_and_its_standings_hold_no_members_id(club):
    won(start(club))
    before = run(club.config_path, "ratings", "--csv")
    game = start(club, "Bob Cat", "masked", anonymous=True, event="Masks")
    game.operator("replace Red with Ann because Bob has gone")
    assert run(club.config_path, "ratings", "--csv") == before
    won(game)
    assert run(club.config_path, "ratings", "--csv") == before
    standings = run(club.config_path, "standings", "Masks", "--csv")
    assert "Red in masked" in standings and "m-" not in standings and "Ann" not in standings


def test_a_forgotten_person_is_in_no_table_and_starts_afresh(club):
    won(start(club))
    game = start(club, name="beryl")
    game.operator("replace Blue with captain because Bob has gone")
    won(game)
    code = table(club)["Bob"]["Id"]
    run(club.config_path, "people", "forget", "bob@example.org")
    assert list(table(club)) == ["Ann"] and table(club)["Ann"]["Games"] == "2"
    assert code.encode() not in club.saved().database
    won(start(club, "Cat Bob", "coral"))
    assert (ratings(club)["Bob"], finished(club)["Bob"]) == (LOSS, "1/1")


def test_a_record_follows_a_change_of_address_and_is_forgotten_at_both(club):
    won(start(club))
    game = start(club, name="beryl")
    assert not game.operator("as Red set address new@example.org because she has moved").refused
    won(game)
    assert finished(club) == {"Ann": "2/2", "Bob": "2/2"}
    assert "also at ann@example.org" in run(club.config_path, "people", "forget", "new@example.org")
    assert list(table(club)) == ["Bob"]


def test_ratings_by_mail_are_for_the_club_and_show_no_address(club):
    won(start(club))
    game = start(club, name="beryl")
    (from_the_lobby,) = club.write_afresh("bob", "ratings")
    for mail in (game.write("Red", "ratings"), from_the_lobby):
        assert mail.says(f"1 Ann {WIN} 1 100%") and "ann@" not in mail.text
    (to_a_stranger,) = club.write_afresh("stranger", "ratings")
    assert to_a_stranger.says("for the club's members") and "Ann" not in to_a_stranger.text


@pytest.mark.parametrize(
    "request_",
    [
        "create jade for 4 players reliability 90% invite dan@example.org",
        "Please start a four-player game called jade, at least 90% reliability, and invite dan@example.org",
    ],
)
def test_a_lobby_game_can_ask_for_a_reliability(club, request_):
    game = start(club, "Ann Bob Dan")
    game.operator("freeze because of a test")
    for seat in ("Blue", "Green"):
        game.operator(f"replace {seat} with captain because he has gone")
    won(game)

    def confirmed(who, orders):
        (asking,) = club.write_afresh(who, orders)
        return next(x for x in club.reply(asking, "confirm") if x.to.startswith(who))

    assert confirmed("ann", request_).says("reliability 90%")
    (refusal,) = club.write_afresh("bob", "join jade")
    assert refusal.says("reliability of 90%, and yours is 0%") and refusal.says("finished 0 of 1 games")
    assert confirmed("newcomer", "join jade").says("You have a seat")
    assert confirmed("dan", "join jade").says("You have a seat")


@pytest.mark.parametrize("has_a_standby", [False, True])
def test_a_no_show_has_not_finished_but_a_standby_who_had_no_time_to_answer_has(club, has_a_standby):
    game = club.start(players=["Ann <ann@example.org>", "Bob <bob@example.org>"])
    awaited = game.state.mover
    (other,) = set(game.state.seats) - {awaited}
    expected = {game.person(awaited).name: "0/1", game.person(other).name: "1/1"}
    if has_a_standby:
        game.operator(f"replace {awaited} with Sue <sue@example.org> because nobody came")
        expected["Sue"] = "1/1"
    else:
        game.write(other, "status")
        club.wait(timedelta(days=1), days=4)
    won(game, other)
    assert finished(club) == expected
