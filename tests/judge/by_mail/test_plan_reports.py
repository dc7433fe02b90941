"""What a seat is told of its plan. Blue orders its turn while Red is still moving."""

import pytest

from adjudicator.rules import events as e
from tests.play.plans import BLUE, PLAN, RED, pass_the_turn


@pytest.fixture
def game(stage):
    return stage.turn(roll=1, **RED, **BLUE)


@pytest.mark.parametrize(
    ("roll", "legion", "holds"),
    [(1, "Bu03", "Centaur Centaur Lion"), (3, "Bu01", "Angel Ogre Ogre Titan Troll")],
)
def test_a_plan_plays_a_whole_turn_and_its_seat_is_told(stage, game, roll, legion, holds):
    game.play("Blue", *PLAN)
    assert game.report("Blue").ahead[-len(PLAN) :][2:] == PLAN[2:]
    pass_the_turn(stage, game, roll)
    assert (game.holds(legion), game.asked) == (holds, ("Red", "split"))
    assert [x.source for x in game.report("Blue").news if isinstance(x.event, e.Rolled)] == ["plan"]
    assert "Your move" not in game.latest("Blue").subject
    assert game.latest("Blue").says("your plan")
    assert game.member("Blue").ahead.plan is None


def test_on_another_roll_the_seat_is_asked(stage, game):
    game.play("Blue", *PLAN)
    pass_the_turn(stage, game, 2)
    assert (game.asked, game.holds("Bu03")) == (("Blue", "move"), "Centaur Centaur")
    assert "Your move" in game.latest("Blue").subject


def test_a_plan_is_replaced_and_cancelled(stage, game):
    game.play("Blue", *PLAN)
    game.play("Blue", "plan", "roll", "end")
    assert str(game.member("Blue").ahead.plan.plan) == "plan\nroll\nend"
    game.play("Blue", "cancel plan")
    pass_the_turn(stage, game, 1)
    assert game.asked == ("Blue", "split")


def test_a_plan_stops_if_a_legion_was_attacked(stage):
    game = stage.turn(roll=1, **RED, **BLUE | {"Bu02": "4 Gargoyle Gargoyle"})
    game.play("Blue", *PLAN, "auto flee all over 1x", "auto roll")
    pass_the_turn(stage, game, 1, ["move Rd03 to 4"])
    game.play("Red", "status")
    assert (game.asked, "Bu03" in game.state.legions) == (("Blue", "split"), False)
    assert game.latest("Blue").says("was attacked")


def test_a_dropped_plan_is_told_of_with_the_attack_and_listed_no_more(stage):
    game = stage.turn(roll=1, **RED, **BLUE | {"Bu02": "4 Gargoyle Gargoyle"})
    game.play("Blue", *PLAN)
    pass_the_turn(stage, game, 1, ["move Rd03 to 4"])
    assert game.latest("Blue").says("Your plan is dropped, since Red attacked you")
    assert "plan" not in game.report("Blue").ahead
    game.play("Blue", *PLAN, "flee")
    game.club.tick()
    assert "Bu03" in game.state.legions


def test_a_dropped_plan_is_told_of_while_the_captain_still_fights_for_its_seat(stage):
    game = stage.turn(roll=1, **RED, **BLUE | {"Bu02": "4 Gargoyle Gargoyle"})
    game.play("Blue", *PLAN, "auto battle all")
    pass_the_turn(stage, game, 1, ["move Rd03 to 4"])
    assert game.asked == ("Red", "maneuver") and game.latest("Blue").says("Your plan is dropped")
