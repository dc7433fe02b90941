"""Engagements and battles. Red attacks with Rd02, and Blue defends with Bu02."""

import pytest

from tests.support.positions import fates

ANGEL_AT_HOME = {"Rd01": "300 Titan Angel Gargoyle"}


def score(game, seat):
    return game.state.seats[seat].score


def test_flight_scores_half(stage):
    game = stage.engagement("Ogre Ogre", "Lion Lion")
    assert game.refusal("Red", "concede").rule == "6.4"
    game.play("Blue", "flee")
    assert (score(game, "Red"), "Bu02" in game.state.legions) == (15, False)


def test_a_lord_cannot_flee_but_can_concede(stage):
    game = stage.engagement("Ogre Ogre", "Angel Lion")
    assert game.refusal("Blue", "flee").rule == "6.2"
    game.play("Blue", "concede")
    assert score(game, "Red") == 39


def test_terms_are_rejected_then_countered_and_accepted(stage):
    game = stage.engagement("Ogre Ogre Troll", "Lion Lion")
    game.play("Blue", "propose both die")
    assert game.asked == ("Red", "terms")
    game.play("Red", "reject", "propose Rd02 wins losing Ogre")
    assert game.refusal("Blue", "flee").rule == "6.2"
    game.play("Blue", "accept")
    assert (game.holds("Rd02"), score(game, "Red")) == ("Ogre Troll", 30)


def test_entering_means_fighting_and_nobody_is_left_outside_by_accident(stage):
    game = stage.engagement("Ogre Ogre", "Lion Lion Troll")
    assert game.refusal("Blue", "enter Lion at D6 E5", "done").rule == "7.2"
    assert game.state.battle is None
    game.play("Blue", "enter Lion at D6 E5", "abandon Troll")
    assert (game.holds("Bu02"), game.asked) == ("Lion Lion", ("Red", "maneuver"))
    game.play("Red", "enter Ogre at C1", "move Ogre to D1")
    assert game.asked == ("Blue", "maneuver")


def test_a_name_serves_where_only_one_character_fits(stage):
    game = stage.battle("Ogre:A1 Ogre:F1 Troll:C1", "Lion:D6")
    game.play("Red", "move Troll to C3", "move Ogre to F3", "done")
    assert [x.hex for x in game.state.battle.of("attacker")] == ["A1", "F3", "C3"]
    game.play("Blue", "hold")
    assert "in reach: Ogre A1: A2" in game.refusal("Red", "move Ogre to D6").text


def test_a_strike_ends_the_maneuver_but_an_impossible_one_does_not(stage):
    game = stage.battle("Ogre:C1 Ogre:A1", "Lion:C4")
    assert game.refusal("Red", "move C1 to C2", "strike C2 at C4").rule == "7.4"
    game.play("Red", "move C1 to C3", "strike C3 at C4")
    assert game.strikes()[:2] == ["C3>C4", "C4>C3"], "the strike-back left no choice"


def test_done_gives_up_rangestrikes_and_makes_the_strikes_that_leave_no_choice(stage):
    game = stage.battle("Ranger:A1 Ogre:C3", "Lion:C4 Lion:A3")
    game.play("Red", "hold")
    assert game.asked == ("Red", "strike")
    game.play("Red", "done")
    assert game.strikes() == ["C3>C4", "C4>C3"]


def test_done_is_refused_while_a_strike_needs_a_choice(stage):
    game = stage.battle("Ogre:C3", "Lion:C4 Lion:D4")
    assert game.asked == ("Red", "strike")
    assert game.refusal("Red", "done").rule == "7.4"


def test_shoot_is_a_strike(stage):
    game = stage.battle("Ranger:A1", "Lion:A3")
    stage.face = 6
    game.play("Red", "shoot Ranger at Lion")
    assert game.hits("A3") == 2


def test_a_strike_at_somebody_already_slain_is_skipped(stage):
    game = stage.battle("Lion:C3 Lion:D4 Lion:B3", "Lion:C4 Troll:D5")
    stage.face = 6
    receipt = game.send("Red", "strike C3 at C4", "strike B3 at C4", "strike D4 at C4 or D5", "carry C4")
    assert fates(receipt) == ["done", "skipped", "done", "skipped"]
    assert game.strikes()[:2] == ["C3>C4", "D4>D5"]


def test_or_takes_the_first_target_while_it_stands(stage):
    game = stage.battle("Lion:C3 Lion:D4", "Lion:C4 Troll:D5")
    game.play("Red", "strike C3 at C4", "strike D4 at C4 or D5")
    assert game.strikes()[:2] == ["C3>C4", "D4>C4"]


@pytest.fixture
def surrounded(stage):
    """A Colossus that rolls ten hits, among three Centaurs."""
    game = stage.battle("Colossus:D4 Ranger:D6", "Centaur:C3 Centaur:C4 Centaur:E3 Troll:F4")
    stage.face = 6
    return game


def test_carries_go_in_the_order_given(surrounded):
    surrounded.play("Red", "strike D4 at C3 carry E3 C4")
    assert [surrounded.hits(x) for x in ("C3", "E3", "C4")] == [3, 3, 3]


def test_a_carry_with_a_choice_is_asked_and_the_last_one_is_not(surrounded):
    surrounded.play("Red", "strike D4 at C3")
    assert surrounded.asked == ("Red", "carry")
    assert surrounded.refusal("Red", "carry F4").rule == "7.6"
    surrounded.play("Red", "carry E3")
    assert surrounded.hits("C4") == 3


@pytest.mark.parametrize("lines", [["strike D4 at C3 carry none"], ["strike D4 at C3", "carry none"]])
def test_a_carry_can_be_declined(surrounded, lines):
    surrounded.play("Red", *lines)
    assert (surrounded.hits("C4"), surrounded.asked) == (0, ("Red", "strike"))


def test_an_open_carry_stops_the_mail_and_the_rest_comes_back(surrounded):
    receipt = surrounded.send("Red", "strike D4 at C3", "shoot D6 at F4", "done")
    assert fates(receipt) == ["done", "not run", "not run"]
    assert (receipt.refused, receipt.understood[1].note) == ([], "first answer the carry")
    assert receipt.returned == ["strike D6 at F4", "done"]
    assert surrounded.asked == ("Red", "carry")


def test_a_weaker_strike_opens_a_carry(stage):
    game = stage.battle("Troll:C3 Ranger:F1", "Ogre:C4:4 Centaur:D4 Troll:F3")
    stage.face = 6
    assert game.refusal("Red", "strike C3 at C4 carry D4").rule == "7.6"
    assert game.refusal("Red", "strike C3 at C4 needing 5").rule == "7.6"
    game.play("Red", "strike C3 at C4 needing 6 with 8 dice carry D4")
    assert game.hits("D4") == 3


@pytest.mark.parametrize(("face", "second"), [(6, "D4>D5"), (1, "D4>C4")])
def test_if_slain_and_if_stands(stage, face, second):
    game = stage.battle("Lion:C3 Lion:D4", "Lion:C4 Troll:D5")
    stage.face = face
    game.play("Red", "strike C3 at C4", "if C4 slain: strike D4 at D5", "if C4 stands: strike D4 at C4")
    assert game.strikes()[:2] == ["C3>C4", second]


def test_a_condition_counts_the_hits_that_auto_carry_brings(stage):
    game = stage.battle("Colossus:C3 Lion:D5", "Centaur:B2 Centaur:D4 Troll:D6 Troll:E5")
    stage.face = 6
    game.play("Red", "strike C3 at B2", "if D4 slain: strike D5 at D6", "if D4 stands: strike D5 at E5")
    assert game.strikes()[:2] == ["C3>B2", "D5>D6"]


def test_a_condition_on_an_empty_hex_is_refused(stage):
    game = stage.battle("Lion:C3 Lion:D4", "Lion:C4 Troll:D5")
    assert game.refusal("Red", "if A1 slain: strike D4 at D5").rule == "7.4"


@pytest.fixture
def striking_back(stage):
    """Red's Troll owes a strike-back and has a choice. Its Lion is free to move."""
    game = stage.battle("Troll:C3 Lion:E2", "Ogre:C4 Ogre:D4", half=3, **ANGEL_AT_HOME)
    assert game.asked == ("Red", "strike_back")
    return game


@pytest.mark.parametrize(
    "mail",
    [
        "strike back:\nstrike C3 at C4\nmaneuver:\nmove E2 to E3\nstrikes:\nstrike C3 at D4\nstrike E3 at D4",
        "strike C3 at C4\nmove E2 to E3\nstrike C3 at D4\nstrike E3 at D4",
        "move E2 to E3\nstrike Troll at C4\nstrike Troll at D4\nstrike Lion at D4",
        "strike C3 at C4\ndone\nmove E2 to E3\ndone\nstrike C3 at D4\nstrike E3 at D4\ndone",
    ],
)
def test_a_whole_half_round_in_one_mail(striking_back, mail):
    striking_back.play("Red", mail)
    assert striking_back.strikes()[2:5] == ["C3>C4", "C3>D4", "E3>D4"]
    assert striking_back.asked == ("Blue", "strike_back")


def test_a_maneuver_cannot_skip_a_strike_back_that_needs_a_choice(striking_back):
    assert striking_back.refusal("Red", "move E2 to E3").rule == "7.4"


def test_what_came_before_the_dice_stands_and_what_came_after_falls(striking_back):
    receipt = striking_back.send("Red", "strike C3 at C4", "move E2 to E3", "move C3 to C2", "done")
    assert fates(receipt) == ["done", "not run", "refused", "not run"]
    assert receipt.returned == ["move E2 to E3", "move C3 to C2", "done"]
    assert striking_back.state.battle.at("E2")
    assert striking_back.asked == ("Red", "maneuver")


def test_a_summons_can_depend_on_the_strike_back(stage, striking_back):
    stage.face = 6
    summons = "if C4 slain: summon Angel from Rd01 at D3"
    striking_back.play("Red", "strike C3 at C4 carry none", summons, "strike Angel at D4")
    assert striking_back.strikes()[3] == "D3>D4"


def test_the_strike_of_a_newcomer_is_no_strike_back(stage):
    game = stage.battle("Troll:C3 Centaur:E3", "Ogre:C4 Troll:D4", half=3, **ANGEL_AT_HOME)
    game.play("Blue", "strike C4 at C3", "strike D4 at C3")
    stage.face = 6
    game.play("Red", "strike C3 at C4 carry none", "summon Angel at D3", "strike Angel at D4")
    assert game.strikes()[2:5] == ["C3>C4", "E3>D4", "D3>D4"]


def test_a_pair_of_conditions_makes_one_strike_back(stage):
    game = stage.battle("Troll:C3 Troll:D5", "Ogre:C4 Ogre:D4", half=3, **ANGEL_AT_HOME)
    game.play("Blue", "strike C4 at C3", "strike D4 at C3")
    either = ["if C4 slain: strike D5 at D4", "if C4 stands: strike D5 at C4"]
    game.play("Red", "strike C3 at C4", *either, "strike D5 at D4")
    assert game.strikes()[2:] == ["C3>C4", "D5>C4", "D5>D4"]


def test_done_does_not_give_up_a_summons(stage):
    game = stage.battle("Ogre:C1", "Lion:D6", half=4, first_blood=True, **ANGEL_AT_HOME)
    assert game.play("Red", "move C1 to C2", "done") == ["done", "held"]
    assert game.asked == ("Red", "maneuver")
    game.play("Red", "summon Angel at A1")
    assert (game.holds("Rd02"), game.asked) == ("Angel Ogre", ("Blue", "maneuver"))


def test_a_summons_names_its_legion_where_two_could_answer(stage):
    homes = ANGEL_AT_HOME | {"Rd03": "400 Angel Ogre"}
    game = stage.battle("Ogre:C1", "Lion:D6", half=4, first_blood=True, **homes)
    assert "Rd03" in game.refusal("Red", "summon Angel at A1").text
    game.play("Red", "summon Angel from Rd03 at A1")
    assert game.holds("Rd03") == "Ogre"


@pytest.mark.parametrize(("order", "held"), [("reinforce Lion at D6", 3), ("reinforce none", 2)])
def test_a_reinforcement_in_round_four(stage, order, held):
    game = stage.battle("Ogre:A1", "Centaur:F1 Centaur:F2", half=6)
    game.play("Red", "hold")
    assert game.play("Blue", "hold") == ["held"]
    game.play("Blue", order)
    assert (game.state.legions["Bu02"].height, game.asked) == (held, ("Red", "maneuver"))


def test_the_spoils_can_follow_the_winning_blow_in_one_mail(stage):
    game = stage.battle("Troll:C3 Ranger:A3", "Centaur:C4", scores={"Red": 90}, **ANGEL_AT_HOME)
    stage.face = 6
    game.play("Red", "strike C3 at C4", "shoot A3 at C4", "acquire Angel", "summon Angel", "muster Rd02 best")
    assert game.holds("Rd02") == "Angel Angel Ranger Ranger Troll"
    assert game.asked == ("Blue", "split")


def test_spoils_are_asked_for_until_each_is_answered(stage):
    big = "Angel " + "Colossus " * 3
    game = stage.engagement("Ogre Ogre", big, scores={"Red": 390}, **ANGEL_AT_HOME)
    game.play("Blue", "concede")
    assert game.play("Red", "done") == ["skipped"]
    game.play("Red", "acquire Archangel Angel")
    assert game.asked == ("Red", "spoils")
    game.play("Red", "summon none")
    assert (game.holds("Rd02"), game.asked) == ("Angel Archangel Ogre Ogre", ("Blue", "split"))


def test_a_winning_defender_reinforces_and_may_decline_its_angel(stage):
    game = stage.battle("Ogre:C1", "Centaur:F1 Centaur:F2", scores={"Blue": 95})
    game.play("Red", "move C1 to C2")
    game.play("Red", "concede")
    game.play("Blue", "acquire none", "reinforce Lion")
    assert game.holds("Bu02") == "Centaur Centaur Lion"


def test_a_concession_among_the_strikes_waits_for_their_end(striking_back):
    striking_back.play("Blue", "concede")
    assert striking_back.asked == ("Red", "strike_back")
    striking_back.play("Red", "strike C3 at C4")
    assert score(striking_back, "Red") == 24


def test_a_concession_out_of_turn_does_not_fix_steps_that_could_be_undone(stage):
    game = stage.battle("Ogre:C1 Troll", "Lion:D6")
    game.play("Red", "abandon Troll")
    game.play("Blue", "concede")
    assert game.holds("Rd02") == "Ogre Troll"


@pytest.mark.parametrize("typed", ["move D1 to D2\nmove D2 to D3", "Ogre to D2, Troll to D3"])
def test_battle_moves_run_in_an_order_in_which_all_can_be_made(stage, typed):
    game = stage.battle("Troll:D2 Ogre:D1 Ranger:B2", "Lion:D6")
    receipt = game.send("Red", typed)
    assert not receipt.refused
    assert [line.order for line in receipt.understood] == ["move D2 to D3", "move D1 to D2"]


def test_the_move_that_fits_in_no_order_is_the_one_refused(stage):
    game = stage.battle("Troll:D2 Ogre:D1 Ranger:B2", "Lion:D6")
    assert game.refusal("Red", "move D1 to D2", "move B2 to D6", "move D2 to D3").line == "move B2 to D6"


def test_a_maneuver_ends_once_each_character_has_moved_or_been_told_to_stay(stage):
    game = stage.battle("Troll:D2 Ogre:D1", "Lion:D6")
    game.play("Red", "The Troll advances to D3 and the Ogre holds its position.")
    assert game.asked == ("Blue", "maneuver")


def test_a_preview_stops_at_the_first_strike(stage):
    game = stage.battle("Ogre:C1 Ogre:A1", "Lion:C4")
    receipt = game.send("Red", "preview", "move C1 to C3", "strike C3 at C4", "done")
    assert fates(receipt)[1:] == ["previewed", "previewed", "not run"]
    assert "the preview stops here" in receipt.understood[2].note
    assert not (receipt.refused or receipt.returned)
