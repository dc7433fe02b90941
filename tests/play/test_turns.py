"""A turn on the masterboard."""

import pytest

from adjudicator.play.automatic import spoiled_musters
from adjudicator.rules import events as e

RED = {"Rd01": "4 Titan Ogre Ogre Centaur Centaur", "Rd02": "11 Angel Centaur Centaur"}
"""On a roll of 1, Rd01 can go only to Marsh 103, and Rd02 only to Plains 110."""
STAYING = {"Rd02": "11 Angel Lion"}
"""A second legion, without which the judge would make the only possible move unasked."""
BLUE = {"Bu01": "500 Titan Angel Gargoyle Gargoyle"}


@pytest.fixture
def game(stage):
    return stage.turn(roll=1, **RED, **BLUE)


def test_the_opening_split_roll_and_mulligan(stage):
    game = stage.opening()
    assert game.refusal("Red", "roll").rule == "2.2"
    assert game.refusal("Red", "split Rd01: Titan Angel 2 Ogres").rule == "2.2"
    stage.face = 2
    game.play("Red", "split Rd01 into Rd05: Angel, 2 Ogres, Centaur")
    assert game.holds("Rd05") == "Angel Centaur Ogre Ogre"
    assert (game.asked, game.state.roll) == (("Red", "move"), 2), "no split was left, so it rolled"
    stage.face = 5
    game.play("Red", "mulligan")
    assert game.state.roll == 5
    assert game.refusal("Red", "mulligan").rule == "2.3"


def test_splits_wait_for_the_roll_while_another_is_possible(stage):
    game = stage.turn(Rd01="4 Titan Angel Ogre Ogre Centaur Centaur", **BLUE)
    game.play("Red", "split Rd01: 2 Ogres")
    assert game.asked == ("Red", "split")
    game.play("Red", "done")
    assert game.asked == ("Red", "move")
    assert game.refusal("Red", "split Rd01: 2 Centaurs").rule == "3"


def test_a_move_does_not_roll_for_a_seat_that_could_still_split(stage):
    assert stage.turn(**RED, **BLUE).refusal("Red", "move Rd01 to 103").rule == "3"


def test_a_whole_turn_in_one_mail(stage):
    game = stage.turn(**RED, **BLUE)
    game.play("Red", "roll", "move Rd01 to Marsh 103 muster Troll", "move Rd02", "muster Rd02 best")
    assert game.holds("Rd01") == "Centaur Centaur Ogre Ogre Titan Troll"
    assert game.holds("Rd02") == "Angel Centaur Centaur Lion"
    assert game.asked == ("Blue", "split")


def test_moves_end_with_done_or_when_all_have_moved(game):
    assert game.refusal("Red", "done").rule == "5.1"
    game.play("Red", "move Rd01 to 103")
    assert game.asked == ("Red", "move")
    game.play("Red", "move Rd02 to 110")
    assert game.asked == ("Red", "muster")


def test_done_never_gives_up_a_muster(game):
    game.play("Red", "move Rd01 to 103", "done", "done")
    assert game.play("Red", "done") == ["skipped"]
    assert game.asked == ("Red", "muster")
    game.play("Red", "muster Rd01 none")
    assert game.asked == ("Blue", "split")


def test_a_land_is_needed_where_there_are_several(stage):
    game = stage.turn(roll=1, Rd01="3 Titan Ogre", **BLUE)
    assert "Hills 4" in game.refusal("Red", "move Rd01").text


def test_teleports_show_a_lord_and_pick_a_side(stage):
    legions = {"Rd01": "100 Titan Angel Ogre", "Bu01": "500 Titan Ogre", "Bu02": "15 Lion Lion"}
    game = stage.turn(roll=6, scores={"Red": 400}, **legions)
    game.play("Red", "teleport Rd01 to 300 showing Angel")
    assert game.land("Rd01") == 300
    game.play("Red", "undo")
    assert game.refusal("Red", "teleport Rd01 to 15").rule == "5.5"
    game.play("Red", "teleport Rd01 to 15 side left")
    assert (game.asked, game.state.engagement.entry) == (("Blue", "fight"), "left")


@pytest.mark.parametrize(
    ("order", "shown"), [("muster Rd01 Ogre", ("Ogre",)), ("muster Rd01 Ogre with Troll", ("Troll",))]
)
def test_a_muster_shows_what_gives_away_least_unless_told(stage, order, shown):
    game = stage.turn(roll=1, Rd01="4 Titan Ogre Troll", **STAYING, **BLUE)
    game.play("Red", order, "move Rd01 to 103", "done")
    mustered = [x for entry in game.entries() for x in entry.events if isinstance(x, e.Mustered)]
    assert [x.shown for x in mustered] == [shown]


def test_musters_among_the_moves_are_held(game):
    assert game.play("Red", "move Rd01 to 103", "muster Rd01 Troll", "muster none") == [
        "done",
        "held",
        "held",
    ]
    assert "Troll" not in game.holds("Rd01")
    assert {"muster Rd01 Troll", "muster none"} <= set(game.in_force("Red"))
    game.play("Red", "move Rd02")
    assert "Troll" in game.holds("Rd01")
    assert game.holds("Rd02") == "Angel Centaur Centaur"
    assert game.asked == ("Blue", "split")


@pytest.mark.parametrize(
    "lines", [["move Rd01 muster Ranger"], ["muster Rd01 Ranger", "move Rd01"], ["muster Bu01 best"]]
)
def test_a_muster_that_cannot_work_is_refused_at_once(game, lines):
    game.refusal("Red", *lines)
    assert game.ahead("Red").held.musters == {}


def test_a_muster_for_a_stranger_is_refused_in_the_muster_phase_too(game):
    game.play("Red", "move Rd01", "done")
    assert game.refusal("Red", "muster Bu01 best").rule == "1.1"


def test_a_muster_after_the_turn_has_ended_is_told_why(stage):
    game = stage.turn(roll=1, Rd01="4 Titan Lion", **STAYING, **BLUE)
    (refused,) = game.send("Red", "move Rd01", "done", "muster Rd01 Troll").refused
    assert (refused.rule, game.asked) == ("8.1", ("Blue", "split"))


def test_a_held_muster_in_the_last_turn_of_a_limited_game(stage):
    game = stage.turn(roll=1, options={"turn_limit": 2, "towers": (100, 300)}, **RED, **BLUE)
    assert list(game.state.seats) == ["Blue", "Red"]
    game.play("Red", "move Rd01 muster Troll", "done")
    assert game.state.result.reason == "stopped"
    assert "Troll" in game.holds("Rd01")


@pytest.fixture
def three_attacks(stage):
    red = {"Rd01": "4 Titan Lion", "Rd02": "11 Ogre Ogre", "Rd03": "5 Ogre Ogre"}
    blue = {"Bu02": "103 Ogre Ogre", "Bu03": "110 Lion Lion", "Bu04": "106 Lion Lion"}
    game = stage.turn(roll=1, **red, **blue, **BLUE)
    game.play("Red", "move Rd01", "move Rd02", "move Rd03")
    return game


def fled_in_order(game):
    lands = []
    while game.asked == ("Blue", "fight"):
        lands.append(game.state.engagement.land)
        game.play("Blue", "flee")
    return lands


def test_several_engage_lines_set_the_order(three_attacks):
    assert three_attacks.asked == ("Red", "engage")
    assert three_attacks.refusal("Red", "engage 7").rule == "6.1"
    assert three_attacks.play("Red", "engage 110", "engage 106") == ["done", "held"]
    assert fled_in_order(three_attacks) == [110, 106, 103]


def test_a_later_mail_changes_the_order_of_engagements(three_attacks):
    three_attacks.play("Red", "engage 110", "engage 106", "engage 103")
    three_attacks.play("Red", "engage 103", "engage 106")
    assert fled_in_order(three_attacks) == [110, 103, 106]


def test_engage_ends_the_moves_only_if_there_is_such_an_engagement(stage):
    game = stage.turn(roll=1, **RED, Bu02="103 Ogre Ogre", **BLUE)
    assert game.refusal("Red", "move Rd02", "engage 103").rule == "6.1"
    game.play("Red", "move Rd01", "engage 103")
    assert game.asked == ("Blue", "fight")


def test_undo_takes_back_the_last_step_and_its_muster(game):
    game.play("Red", "move Rd01 muster Troll", "move Rd02")
    game.play("Red", "undo")
    assert (game.land("Rd02"), game.holds("Rd01").count("Troll")) == (11, 0)
    game.play("Red", "undo")
    assert (game.land("Rd01"), game.ahead("Red").held.musters) == (4, {})
    assert "nothing to undo" in game.refusal("Red", "undo").text


def test_undo_all_goes_back_to_the_roll(game):
    before = game.state
    game.play("Red", "move Rd01", "move Rd02", "done", "muster Rd01 Troll")
    game.play("Red", "undo all")
    assert game.state == before


def test_an_undone_muster_stays_undone(stage):
    game = stage.turn(roll=1, **RED, Rd03="5 Gargoyle Gargoyle", **BLUE)
    game.play(
        "Red", "move Rd01 muster Ogre", "move Rd02", "move Rd03 muster Cyclops", "done", "muster Rd01 Troll"
    )
    game.play("Red", "undo")
    game.play("Red", "muster Rd02 Lion")
    assert (game.asked, game.state.legions["Rd01"].height) == (("Red", "muster"), 5)


def test_undo_keeps_quiet_about_musters_that_it_left_standing(stage):
    game = stage.turn(roll=1, **RED, Rd03="5 Gargoyle Gargoyle", **BLUE)
    game.play("Red", "move Rd01 muster Troll", "move Rd02", "move Rd03")
    game.play("Red", "muster Rd02 Centaur")
    game.play("Red", "undo", "muster Rd02 Lion", "muster none")
    assert "Troll" in game.holds("Rd01")
    assert not game.notices("Red") and not spoiled_musters(game.now, "Red")


def test_undo_crosses_neither_a_roll_nor_the_end_of_a_turn(stage):
    game = stage.turn(**RED, **BLUE)
    game.play("Red", "split Rd01: 2 Ogres", "roll")
    game.refusal("Red", "undo")
    game.play("Red", "move Rd01", "done", "muster none")
    game.refusal("Red", "undo")


def test_if_roll_in_an_ordinary_mail(stage):
    game = stage.turn(**RED, **BLUE)
    stage.face = 2
    lines = ["roll", "if roll 1: move Rd01 to 103", "if roll 2, 3: move Rd01", "if roll 1: done"]
    assert game.play("Red", *lines) == ["done", "skipped", "done", "skipped"]
    assert (game.land("Rd01"), game.asked) == (102, ("Red", "move"))


def test_a_partner_without_legions_takes_and_is_given(stage):
    others = {"Bu01": "300 Titan Ogre", "Gr01": "103 Titan Ogre", "Gd01": "400 Titan Ogre"}
    spare = {"Gd02": "20 Lion Lion", "Gd03": "21 Troll Troll", "Gd04": "22 Ogre Ogre"}
    game = stage.turn(roll=1, options={"variant": "twins"}, Rd01="4 Titan Angel", **others, **spare)
    game.play("Green", "concede")
    assert game.asked == ("Green", "take")
    assert game.refusal("Green", "take 3").rule == "11.7"
    game.play("Green", "take 2")
    assert game.refusal("Gold", "give Gd01 Gd02").rule == "11.7"
    game.play("Gold", "give Gd02 Gd03")
    assert [game.holds(x.marker) for x in game.state.legions_of("Green")] == ["Lion Lion", "Troll Troll"]
