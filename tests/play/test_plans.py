"""Plans: Blue orders its turn while Red is still moving."""

import pytest

from adjudicator.rules import events as e
from tests.play.plans import BLUE, PLAN, RED, pass_the_turn


@pytest.fixture
def game(stage):
    return stage.turn(roll=1, **RED, **BLUE)


def notices(game):
    return " ".join(game.notices("Blue"))


def test_a_plan_runs_at_once_if_the_turn_is_waiting(stage, game):
    pass_the_turn(stage, game, 1)
    game.play("Blue", *PLAN)
    assert game.asked == ("Red", "split")


def test_a_plan_sent_with_a_turn_can_count_on_its_musters(stage, game):
    pass_the_turn(stage, game, 1)
    turn = ["roll", "move Bu01 muster Lion", "done"]
    game.play("Blue", *turn, "plan", "split Bu01 into Bu03: Lion Ogre", "end")
    game.play("Red", "roll")
    pass_the_turn(stage, game, 1, ["move Rd03 to 102"])
    assert game.holds("Bu03") == "Lion Ogre"


@pytest.mark.parametrize(
    "line",
    [
        "split Bu01: 2 Lions",
        "move Rd01 to 13",
        "if roll 2: move Bu01 to 110",
        "if roll 1: move Bu01 muster Ranger",
        "if roll 1: done",
    ],
)
def test_a_plan_is_checked_when_it_arrives(game, line):
    game.play("Blue", "plan", "roll", "end")
    refused = game.refusal("Blue", "plan", *["roll"] * (not line.startswith("split")), line, "end")
    assert "Your plan would stop at" in refused.text
    assert str(game.ahead("Blue").plan.plan) == "plan\nroll\nend"


@pytest.mark.parametrize(
    ("roll", "order"),
    [(3, "attack Rd02 with Bu02"), (3, "move Bu02 to 104"), (3, "move Bu02"), (4, "move Bu02 muster none")],
)
def test_a_plan_stops_if_its_target_has_left(stage, order, roll):
    game = stage.turn(roll=1, Rd01=RED["Rd01"], Rd02=RED["Rd02"], **BLUE)
    game.play("Blue", "plan", "roll", f"if roll {roll}: {order}", f"if roll {roll}: done", "end")
    game.set_up(e.LegionPlaced("Rd02", 30, None))
    pass_the_turn(stage, game, roll)
    assert (game.asked, game.land("Bu02")) == (("Blue", "move"), 5)
    assert "That was to attack Rd02, which is no longer in Jungle 104." in notices(game)


def test_a_plan_takes_the_best_muster_on_a_land_that_an_enemy_has_left(stage, game):
    game.play("Blue", "plan", "roll", "if roll 3: move Bu02 best, move Bu01 best, done", "end")
    game.set_up(e.LegionPlaced("Rd02", 30, None))
    pass_the_turn(stage, game, 3)
    assert (game.asked[0], game.land("Bu02")) == ("Red", 104)


def test_a_plan_stops_at_a_step_that_has_become_illegal(stage, game):
    game.play("Blue", "plan", "roll", "if roll 3: move Bu01", "if roll 3: move Bu02 to 104", "end")
    game.set_up(e.LegionPlaced("Rd03", 106, None))
    pass_the_turn(stage, game, 3, ["move Rd01 to 13"])
    assert (game.asked, game.land("Bu01")) == (("Blue", "move"), 11)
    assert "stopped at `if roll 3: move Bu02 to 104`" in notices(game)


def test_a_plan_stops_before_an_engagement_that_it_could_not_see(stage):
    game = stage.turn(roll=1, **RED, **BLUE | {"Bu02": "4 Gargoyle Gargoyle"})
    game.play("Blue", "plan", "roll", "if roll 2: move Bu02", "if roll 2: done", "end")
    pass_the_turn(stage, game, 2, ["move Rd03 to 102"])
    assert (game.asked, game.land("Bu02")) == (("Blue", "move"), 4)


def test_a_plan_stops_if_another_legion_stands_where_it_meant_to_attack(stage):
    game = stage.turn(roll=1, **RED, **BLUE | {"Bu02": "4 Gargoyle Gargoyle"})
    game.play("Blue", "plan", "roll", "if roll 1: move Bu02 to 103", "if roll 1: done", "end")
    pass_the_turn(stage, game, 1, ["move Rd03 to 102", "move Rd02"])
    assert "would engage Rd02" in notices(game)


def test_a_plan_attacks_a_legion_that_it_could_see(stage, game):
    game.play("Blue", "plan", "roll", "if roll 3: move Bu02 to 104", "if roll 3: engage 104", "end")
    pass_the_turn(stage, game, 3)
    assert game.asked == ("Red", "fight")


def test_a_plan_beats_standing_orders(stage, game):
    game.play("Blue", "auto roll", "auto muster")
    game.play(
        "Blue", "plan", "split Bu01 into Bu03: 2 Centaurs", "if roll 1: move Bu03 muster Centaur", "end"
    )
    pass_the_turn(stage, game, 1)
    game.play("Blue", "move Bu02", "done")
    assert (game.holds("Bu03"), game.holds("Bu02")) == (
        "Centaur Centaur Centaur",
        "Cyclops Gargoyle Gargoyle",
    )


def test_typed_orders_beat_a_plan(stage, game):
    game.play("Blue", "plan", "roll", "if roll 1: move Bu01 muster Lion", "end")
    pass_the_turn(stage, game, 1)
    game.play("Blue", "muster Bu01 Centaur", "done")
    assert game.holds("Bu01").count("Centaur") == 3


def test_a_plan_sent_with_typed_orders_waits_for_the_next_turn(stage, game):
    pass_the_turn(stage, game, 1)
    game.play("Blue", "plan", "roll", "end", "split Bu01 into Bu05: 2 Ogres")
    assert (game.asked, bool(game.ahead("Blue").plan)) == (("Blue", "split"), True)


def test_the_opening_turn_can_be_planned(stage):
    game = stage.opening()
    game.play("Blue", "plan", "split Bu01 into Bu02: Angel 2 Ogres Centaur", "if roll 1: mulligan", "end")
    game.play("Red", "split Rd01: Angel 2 Ogres Centaur", "move Rd01 to 24 muster none", "done")
    assert (game.asked, game.state.mulliganed) == (("Blue", "move"), True)
