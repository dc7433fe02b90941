"""The review itself. No test here depends on an opinion that another training could change."""

from dataclasses import replace

import pytest

from adjudicator.review import wording
from adjudicator.review.model import MARGIN_OF_ERROR
from adjudicator.review.reviewing import Reviewer, review_of
from adjudicator.rules import STANDARD, RuleSet
from adjudicator.rules import actions as a
from adjudicator.rules import events as e
from adjudicator.rules.dice import LoadedDice
from adjudicator.rules.setup import Stack
from tests.review.games import (
    MONSTERS,
    SOLDIERS,
    ambush,
    before_the_ambush,
    disorderly,
    even_battle,
    position,
    table_at,
    unguarded,
)


def events_in(table, kind):
    return [event for entry in table.entries for event in entry.events if isinstance(event, kind)]


def moves_in(review):
    return [choice for choice in review.choices_of("Red") if choice.kind == "move"]


def test_a_titan_walked_into_certain_death_is_the_costliest_choice():
    table = ambush()
    choice = review_of(table.entries).choices_of("Red")[0]
    assert (choice.kind, choice.turn, choice.log) == ("move", 5, table.entries[2].log)
    assert f"sent the Titan's Rd01 against Bu02 in {STANDARD.lands[41]}" in choice.played.text
    assert choice.played.chance < 0.05 and "Bu02" not in choice.better.text
    assert [trail.path for trail in choice.played.trails] == [(100, 41)]


def test_the_walk_is_a_turning_point_and_the_chart_ends_with_the_result():
    review = review_of(ambush().entries)
    assert any(f"attacked Blue's Bu02 in {STANDARD.lands[41]}" in x.text for x in review.turning_points)
    assert review.moments[-1].chances == {"Red": 0, "Blue": 1}


def test_a_choice_is_judged_alike_whatever_an_unseen_legion_holds():
    weak = ("Gargoyle",) * len(SOLDIERS)
    reviews = [
        review_of(ambush(waiting=waiting, shown=(), elsewhere=elsewhere).entries)
        for waiting, elsewhere in ((SOLDIERS, weak), (weak, SOLDIERS))
    ]
    assert moves_in(reviews[0]) and moves_in(reviews[0]) == moves_in(reviews[1])
    assert reviews[0].moments[0] != reviews[1].moments[0]


@pytest.mark.parametrize("source", ["captain", "gm", "forced"])
def test_a_step_that_no_player_chose_is_not_held_against_the_seat(source):
    entries = [replace(entry, source=source) for entry in ambush().entries]
    assert not review_of(entries).choices


def test_rewound_play_is_not_reviewed():
    table = ambush()
    again = table_at(before_the_ambush())
    again.do(a.Stop())
    last = table.entries[-1]
    rewind = replace(last, number=last.number + 1, action=None, events=(e.Rewound(0, False),), resumes=0)
    stop = replace(again.entries[-1], number=last.number + 2)
    review = review_of([*table.entries, rewind, stop])
    assert not (review.choices or review.turning_points or review.luck["Blue"].hits)


def test_conceding_a_titan_that_would_have_won_is_costly():
    red, blue = (
        [Stack("Rd01", 100, ("Ogre", "Ogre")), Stack("Rd02", 300, ("Titan",))],
        ("Titan", *MONSTERS[1:]),
    )
    table = table_at(position(red, [Stack("Bu01", 41, blue)]))
    for action in (a.Roll("Red"), a.Move("Red", "Rd01", 41), a.EndMoves("Red"), a.Engage("Red", 41)):
        table.do(action)
    table.do(a.Concede("Blue"))
    (choice,) = review_of(table.entries).choices_of("Blue")
    assert (choice.played.text.split()[0], choice.better.text.split()[0]) == ("conceded", "fought")
    assert choice.played.chance == 0 and choice.better.lands == (41,)


def test_leaving_the_titans_guards_outside_is_a_costly_maneuver():
    choice = review_of(unguarded().entries).choices_of("Blue")[0]
    assert choice.kind == "maneuver" and "left a Colossus outside" in choice.played.text


@pytest.mark.parametrize(("lucky", "unlucky"), [("Red", "Blue"), ("Blue", "Red")])
def test_loaded_dice_show_as_luck(lucky, unlucky):
    table = even_battle(lucky)
    luck = review_of(table.entries).luck
    assert luck[lucky].battle > MARGIN_OF_ERROR and luck[unlucky].battle < -MARGIN_OF_ERROR
    strikes = [x for x in events_in(table, e.Struck) if x.seat == lucky]
    assert luck[lucky].hits == luck[unlucky].hits_against == sum(len(x.rolls) for x in strikes)
    expected = sum(len(x.rolls) * (7 - x.number) / 6 for x in strikes)
    assert luck[lucky].expected_hits == pytest.approx(expected, abs=0.001)
    assert luck[unlucky].hits == 0 < luck[unlucky].expected_hits


def luck_of_a_roll(face, *first):
    """Red's monsters reach Blue's lone Titan only with a 2."""
    red = [Stack("Rd01", 100, MONSTERS), Stack("Rd02", 300, ("Titan", "Ogre"))]
    table = table_at(position(red, [Stack("Bu01", 42, ("Titan",)), Stack("Bu02", 500, SOLDIERS)]))
    table.dice = LoadedDice(face)
    for action in (*first, a.Roll("Red"), a.Stop()):
        table.do(action)
    return review_of(table.entries).luck["Red"].movement


def test_the_roll_that_catches_a_titan_is_lucky_and_the_six_rolls_cancel_out():
    gains = {face: luck_of_a_roll(face) for face in range(1, 7)}
    assert max(gains, key=gains.get) == 2 and gains[2] > 0
    assert sum(gains.values()) == pytest.approx(0, abs=0.001)


def test_a_roll_that_the_gm_fixed_is_no_luck():
    assert luck_of_a_roll(1, a.FixDice((2,))) == 0


def test_a_correction_and_a_resignation_are_named_as_such():
    table = table_at(
        position([Stack("Rd01", 100, ("Titan", "Ogre"))], [Stack("Bu01", 400, ("Titan", *SOLDIERS))])
    )
    table.do(a.CreateLegion("Rd02", 200, MONSTERS))
    table.do(a.SetScore("Red", 900))
    table.do(a.Resign("Red"))
    *corrections, last = (x.text for x in review_of(table.entries).turning_points)
    assert set(corrections) == {"The GM corrected the position."}
    assert last == "Red resigned. Blue won the game."


def test_another_rule_set_is_reviewed_by_its_own_lands():
    data = STANDARD.data
    data["masterboard"]["41"]["terrain"] = "Tundra"
    data["characters"]["Ogre"] |= {"power": 7, "flies": True}
    review = review_of(ambush(rules=RuleSet.of(data)).entries)
    assert "Bu02 in Tundra 41" in review.choices_of("Red")[0].played.text


def test_a_review_made_in_slices_is_the_same():
    entries = ambush().entries
    reviewer, slices = Reviewer(entries), 1
    while not (review := reviewer.work(0)):
        slices += 1
    assert review == review_of(entries) and slices > len(entries)


def check_invariants(table):
    review, teams = review_of(table.entries), table.game.teams
    logs = [moment.log for moment in review.moments]
    assert logs == sorted(logs)
    for moment in review.moments:
        assert all(0 <= chance <= 1 for chance in moment.chances.values())
        assert all(len({moment.chances[seat] for seat in team}) == 1 for team in teams)
        # What is missing is the chance that the last Titans slay each other.
        assert 0 < sum(moment.chances[team[0]] for team in teams) < 1.001
    for seat in table.game.seats:
        costs = [choice.cost for choice in review.choices_of(seat)]
        assert len(costs) <= 3 and costs == sorted(costs, reverse=True)
        assert all(cost > MARGIN_OF_ERROR - 0.001 for cost in costs)
    assert sum(x.hits - x.hits_against for x in review.luck.values()) == 0
    assert all(point.text in "\n".join(wording.in_full(review)) for point in review.turning_points)


SEATINGS = [(2, "standard"), (4, "twins"), (3, "standard"), (6, "standard")]


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(x, marks=pytest.mark.long) for x in range(2, 60))])
def test_a_disorderly_game_is_reviewed(seed):
    check_invariants(disorderly(seed, *SEATINGS[seed % 4], length=150 if seed < 2 else 500))


def test_a_legion_that_was_left_wholly_outside_is_not_put_before_the_captain():
    """Its engine would end the process."""
    red = [Stack("Rd01", 100, ("Titan", *SOLDIERS))]
    table = table_at(position(red, [Stack("Bu01", 41, ("Ogre",)), Stack("Bu02", 400, ("Titan",))]))
    opening = (
        a.Roll("Red"),
        a.Move("Red", "Rd01", 41),
        a.EndMoves("Red"),
        a.Engage("Red", 41),
        a.Fight("Blue"),
    )
    for action in (
        *opening,
        a.Abandon("Blue", "Ogre"),
        a.SetScore("Red", 5),
        a.EndManeuver("Blue"),
        a.Stop(),
    ):
        table.do(action)
    check_invariants(table)
