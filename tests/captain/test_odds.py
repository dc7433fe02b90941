"""The estimate, the guesses at unseen legions, and the odds that follow from them."""

from collections import Counter
from dataclasses import replace

import pytest

from adjudicator.captain import Odds, battle_odds
from adjudicator.captain.guessing import deals
from adjudicator.fog import Knowledge, Pool
from adjudicator.rules.characters import holds
from benchmarks.captain.measures import odds_error
from tests.captain.positions import board
from tests.reports.scenes import long_game

PLAINS, BRUSH, TOWER = 1, 3, 100


def chance(red, blue, land=PLAINS, **others):
    return battle_odds(board("move", Rd01=(20, red), Bu01=(land, blue), **others), "Rd01", "Bu01").chance


def test_ground_and_newcomers_tell():
    lions, cyclopes = "Lion Lion Lion Lion Troll", "Cyclops Cyclops Cyclops Cyclops"
    even = chance(lions, cyclopes)
    assert 0.2 < even < 0.8
    assert chance(lions, cyclopes, BRUSH) < even - 0.15
    assert chance(lions, cyclopes, TOWER) < even - 0.15
    assert chance(lions, cyclopes, Rd02=(30, "Angel Ogre")) > even + 0.15


def test_no_summons_is_counted_once_the_seat_has_made_its_one():
    view = board("move", Rd01=(20, "Lion Lion"), Rd02=(30, "Angel Ogre"), Bu01=(PLAINS, "Troll Troll"))
    spent = battle_odds(replace(view, summoners=("Red",)), "Rd01", "Bu01")
    assert spent.chance == chance("Lion Lion", "Troll Troll") < battle_odds(view, "Rd01", "Bu01").chance


def test_the_two_seats_are_told_the_same_battle():
    view = board("move", Rd01=(20, "Hydra Lion Lion"), Bu01=(PLAINS, "Troll Troll Ranger"))
    red, blue = (battle_odds(replace(view, seat=seat), "Rd01", "Bu01") for seat in ("Red", "Blue"))
    assert 0.85 < red.chance + blue.chance < 1, "the rest is the chance that both die"


def test_an_unseen_legion_is_averaged_over_what_it_may_hold():
    view = board(
        "move", Rd01=(20, "Lion Lion"), Bu01=(PLAINS, "Ogre"), Bu02=(30, "Colossus"), Bu03=(9, "Titan")
    )
    del view.contents["Bu01"], view.contents["Bu02"]
    odds = battle_odds(view, "Rd01", "Bu01", Knowledge(pools=(Pool(("Bu01", "Bu02"), ("Colossus", "Ogre")),)))
    assert odds.guessed and 0.3 < odds.chance < 0.7


def test_odds_need_one_legion_of_the_seats_own():
    with pytest.raises(ValueError, match="one of the seat's legions"):
        battle_odds(board("move", Rd01=(1, "Lion"), Rd02=(2, "Lion")), "Rd01", "Rd02")


@pytest.mark.parametrize(
    ("odds", "words"),
    [
        (Odds(0.713, 3, 7, False), "70% to win, likely losing 3 of 7"),
        (Odds(0.713, 3, 7, True), "about 70% to win, likely losing 3 of 7"),
        (Odds(0.999, 0, 7, False), "over 95% to win, likely losing none"),
        (Odds(0.001, 6, 7, False), "under 5% to win"),
    ],
)
def test_the_words_promise_no_more_than_the_estimate_knows(odds, words):
    assert str(odds) == words


def test_every_guess_fits_what_the_seat_knows():
    for report in long_game().reports[::10]:
        view, knowledge = report.view, report.knowledge
        if view.engagement:
            continue
        (dealt,) = deals(view, knowledge, 1)
        for marker, names in dealt.items():
            assert len(names) == view.legions[marker].height and holds(names, knowledge.certain[marker])
        titans = Counter(view.legions[x].seat for x in dealt for name in dealt[x] if name == "Titan")
        assert titans == Counter(seat.name for seat in view.seats.values() if seat.has_titan)


@pytest.mark.long
def test_the_stated_chance_is_about_the_share_won():
    assert dict(odds_error(300))["odds_error_low"] < 0.06
