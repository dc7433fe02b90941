"""Whatever an organiser and the GMs do, an event can still be played to its end."""

from datetime import timedelta
from random import Random

import pytest

from tests.support.season import NAMES, Season

SETTINGS = ("knockout", "table 2, rounds 1, advance 4", "table 3, rounds 2", "twins, knockout")


def end(season, name, random):
    game = season.club.game(name)
    left = [seat for seat, state in game.state.seats.items() if not (state.out or state.resigning)]
    for seat in (x for x in left if not game.member(x).attendance.heard and random.random() < 0.9):
        game.write(seat, "status")
    game.operator(f"end game {random.choice(['draw', *(f'winner {x}' for x in left)])} because of the test")


def act(season, random):
    one, other = random.sample(NAMES[:8], 2)
    game = random.choice(season.games() or ["none"])
    orders = [
        *(f"{verb} Cup" for verb in ("start", "hold", "keep", "reseat", "show")),
        *(f"{verb} Cup: {one}" for verb in ("withdraw", "enter")),
        f"swap Cup: {one}, {other}",
        f"forfeit Cup: {one} because so",
        f"void Cup: {game} because so",
        f"replay Cup: {game}",
    ]
    chance = random.random()
    if chance < 0.3 and (running := season.games("running")):
        end(season, random.choice(running), random)
    elif chance < 0.4 and (ended := season.games("ended")):
        season.club.game(random.choice(ended)).operator("rewind 2 because of the test")
    else:
        season.give(f"event {random.choice(orders)}", preview=chance > 0.95)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(12))
def test_an_event_ends_whatever_happens_to_it(tmp_path, seed):
    random, season = Random(seed), Season(tmp_path, SETTINGS[seed % 4], 6)
    season.do("event start Cup")
    for _ in range(50):
        act(season, random)
        busy = [x.entry for t in season.view.rounds[-1].tables for x in t.seats]
        assert len(busy) == len(set(busy))
    for _ in range(12):
        for name in season.games("running"):
            end(season, name, random)
        for need in season.view.needs[:1]:
            season.do(random.choice(list(need.commands) or ["event show Cup"]))
        season.club.wait(timedelta(days=1), days=2)
    assert (season.view.status, season.games("running"), season.view.needs) == ("finished", [], ())
