"""The last mail, the event, the standings, the ratings and the archive agree on places and absences."""

import random
from datetime import timedelta

import pytest

from adjudicator.archive import record
from adjudicator.archive.index import listings
from adjudicator.archive.verifying import verify
from adjudicator.judge.results import participation, ratings
from adjudicator.reports.wording import ranking
from tests.support.season import Season

GAME = "cup-1-1"


def started(folder, size, settings=""):
    cup = Season(folder, f"table {size}, rounds 1, no final{settings}", size)
    cup.do("event start Cup")
    return cup, cup.club.game(GAME), {seat: name for name, seat in cup.seats(GAME).items()}


def resign(game, seat):
    game.write(seat, "I resign")
    game.write(seat, "confirm")


def take_a_step(game):
    seat = game.state.question.seat
    game.write(seat, "\n".join(game.scripted(seat).orders()))


def agreed(cup, entrants):
    """Checks that all agree. Returns by seat the place, or None for an absence, and the starters' parts."""
    game, holders = cup.club.game(GAME), {seat: name for name, seat in cup.seats(GAME).items()}
    (table,) = cup.view.rounds[0].tables
    stored = record.read(cup.club.config.judge.archive / GAME / record.RECORD)
    absent = [x.colour for x in stored.seats if x.absent]
    assert verify(stored).places == stored.places
    for seat in holders:
        (last, *_) = (x for x in cup.club.mail_to(game.member(seat).address)[::-1] if x.says("Places:"))
        assert last.says(ranking(stored.places, holders, absent)), last.text
        assert last.says("You are counted as absent") == (seat in absent), last.text
    stayed = {seat for seat in entrants if holders[seat] == entrants[seat]}
    assert last.says("a standby's result counts for nobody") == (stayed != set(entrants))
    places = {x: stored.places[x] if x in stayed and x not in absent else None for x in entrants}
    assert {x.name for x in table.seats if x.remark} == {entrants[x] for x in places if not places[x]}
    with cup.club.database.reading() as session:
        counted = list(participation.counted_games(cup.club.context(session)))
    if not counted:
        assert not any(x.place for x in table.seats) and last.says("counts for nothing")
        return places, {}
    assert {x.name: x.place for x in table.seats} == {entrants[x]: places[x] for x in places}
    placings = [x for each in listings(cup.club.config.judge.archive).values() for x in each.placings]
    points = dict(zip(cup.column("Player"), cup.column("Points"), strict=True))
    in_index = {x.name: round(x.score.points, 2) for x in placings}
    assert points == dict.fromkeys(points, 0) | in_index
    ((finished, parts),) = counted
    starters = {x.seat: x for x in parts if not x.is_standby}
    rated = {
        x.seat: side.place
        for side in ratings._sides(finished, parts)
        for x in side.players
        if not x.is_standby
    }
    assert rated == {seat: place or ratings._LAST for seat, place in places.items()}
    assert all(starters[x].has_finished for x in places if places[x] in (1, 2))
    assert not any(starters[x].has_finished for x in places if not places[x])
    return places, starters


@pytest.mark.parametrize("days_late", [0, 4])
def test_who_resigns_to_the_last_opponent_is_second_and_has_finished(tmp_path, days_late):
    cup, game, entrants = started(tmp_path, 3)
    for seat in entrants:
        game.write(seat, "status")
    first = game.state.mover
    game.first_moves(1)
    second = game.state.mover
    (third,) = set(entrants) - {first, second}
    cup.do(f"event forfeit Cup: {entrants[first]} because of the test")
    game.write(second, "I resign")
    asked = game.latest(second)
    cup.club.wait(timedelta(days=days_late or 1), mailbox_readable=False, days=days_late)
    cup.club.reply(asked, "confirm")
    places, parts = agreed(cup, entrants)
    assert places == {third: 1, second: 2, first: None} and parts[second].has_finished
    assert cup.column("Points") == [1000, 100, 0]


def test_a_forfeit_that_a_rewind_has_undone_is_forgotten(tmp_path):
    cup, game, entrants = started(tmp_path, 3)
    first, second, third = game.state.seats  # a resignation waits for its seat's turn
    cup.do(f"event forfeit Cup: {entrants[second]} because of a mistake")
    game.operator(f"rewind turn 1 {first} because it was a mistake")
    assert game.latest(third).says(
        f"{second} ({entrants[second]}) is back in the game. The forfeit of {second} is undone."
    )
    resign(game, first)
    resign(game, second)
    places, _ = agreed(cup, entrants)
    assert places[third] == 1 and {places[first], places[second]} == {2, 3}  # out, but not absent


@pytest.mark.parametrize(
    "seed", [*range(5), *(pytest.param(x, marks=pytest.mark.long) for x in range(5, 80))]
)
def test_any_mix_of_comings_and_goings(tmp_path, seed):
    dice = random.Random(seed)
    cup, game, entrants = started(tmp_path, dice.choice([2, 3, 3, 4]), dice.choice(["", ", standbys off"]))
    for seat in entrants:
        if dice.random() < 0.7:
            game.write(seat, "status")
    for step in range(dice.randint(2, 8)):
        if game.state.result:
            break
        seat = dice.choice([name for name, x in game.state.seats.items() if not x.out])
        match dice.choice(["orders", "orders", "orders", "wait", "wait", "forfeit", "resign", "standby"]):
            case "orders":
                game.write(game.state.question.seat, "status")
                take_a_step(game)
            case "wait":
                cup.club.wait(timedelta(days=2), days=4)
            case "forfeit":
                cup.give(f"event forfeit Cup: {entrants[seat]} because of the test")
            case "resign":
                resign(game, seat)
            case "standby":
                game.operator(f"replace {seat} with Zed{step} <zed{step}@example.org> because of the test")
    if not game.state.result:
        still_in = [name for name, x in game.state.seats.items() if not (x.out or x.resigning)]
        ruling = dice.choice(["end game", f"end game winner {dice.choice(still_in)}"])
        assert not game.operator(f"{ruling} because of the test").refused
    cup.club.tick()
    agreed(cup, entrants)
