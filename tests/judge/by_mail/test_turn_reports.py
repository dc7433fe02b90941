"""What the judge adds to a turn's orders, and what its reports say of them. `tests/play/` has the orders."""

import pytest

from adjudicator.rules import events as e
from tests.support.positions import fates

RED = {"Rd01": "4 Titan Ogre Ogre Centaur Centaur", "Rd02": "11 Angel Centaur Centaur"}
STAYING = {"Rd02": "11 Angel Lion"}
"""A second legion, without which the judge would make the only possible move unasked."""
BLUE = {"Bu01": "500 Titan Angel Gargoyle Gargoyle"}


@pytest.fixture
def game(stage):
    return stage.turn(roll=1, **RED, **BLUE)


def sources(game, seat, kind):
    """Where each event of a kind in a seat's last report came from."""
    return [x.source for x in game.report(seat).news if isinstance(x.event, kind)]


def test_a_refusal_names_the_line_the_rule_and_what_is_legal(game):
    refused = game.refusal("Red", "move Rd01 to 5")
    assert (refused.line, refused.rule, refused.number) == ("move Rd01 to 5", "5.2", 1)
    assert "Marsh 103" in refused.text
    assert game.refusal("Red", "move Bu01 to 5").number == 2


@pytest.mark.parametrize(("answer", "height"), [("muster Rd01 Ogre", 3), ("muster none", 2)])
def test_a_held_muster_that_became_impossible_is_asked_again(stage, answer, height):
    game = stage.turn(roll=1, Rd01="4 Titan Ogre Ogre", Bu02="103 Centaur Centaur", **STAYING, **BLUE)
    game.play("Red", "auto muster", "move Rd01 muster Troll", "muster none", "done")
    game.play("Blue", "propose Rd01 wins losing Ogre")
    game.play("Red", "accept", "summon none")
    assert game.asked == ("Red", "muster")
    assert "can no longer muster" in " ".join(game.report("Red").notices)
    game.play("Red", answer)
    assert (game.asked, game.state.legions["Rd01"].height) == (("Blue", "split"), height)


def test_a_held_muster_that_never_came_up_is_reported(game):
    game.play("Red", "muster Rd02 Lion", "move Rd01 muster Troll", "done")
    assert game.report("Red").notices == ("Rd02 could not muster the Lion that you ordered.",)


def test_the_attacker_is_told_of_musters_that_ran_after_its_mail(stage):
    game = stage.turn(roll=1, Rd01="4 Titan Ogre Ogre", Bu02="103 Centaur Centaur", **STAYING, **BLUE)
    game.play("Red", "move Rd01 muster Troll", "done")
    game.play("Blue", "flee")
    assert sources(game, "Red", e.Mustered) == ["held"]


def test_a_preview_changes_nothing_and_stops_before_the_dice(stage):
    game = stage.turn(**RED, **BLUE)
    entries = game.entries()
    receipt = game.send("Red", "preview", "auto muster", "split Rd01: 2 Ogres", "roll", "move Rd01")
    assert fates(receipt)[1:] == ["previewed", "previewed", "previewed", "not run"]
    assert [type(x.event) for x in receipt.answers[0].story] == [e.LegionSplit, e.Divided]
    assert game.entries() == entries
    assert "muster" not in game.member("Red").ahead.standing.habits


def test_a_previewed_refusal_gets_no_number(game):
    assert game.refusal("Red", "preview", "move Rd01 to 5").number is None


def test_a_large_army_has_one_row_of_rolls_for_each_legion(stage):
    army = {f"Rd{n:02}": f"{n} {'Titan' if n == 1 else 'Lion'} Troll" for n in range(1, 10)}
    report = stage.turn(Rd10="20 Ogre Ogre Ogre Ogre", Bu01="500 Titan Lion", **army).latest("Red")
    assert report.says("Rd10 1: Desert 21, Tower 400 (") and not report.says("On a 1")


def test_accept_takes_only_the_terms_that_its_report_showed(stage):
    game = stage.engagement("Ogre Ogre Troll", "Lion Lion")
    game.play("Red", "propose Rd02 wins losing Troll Ogre")
    generous = game.latest("Blue")
    game.play("Red", "propose Rd02 wins")
    before = game.state
    game.club.reply(generous, "accept")
    assert game.state == before
    assert stage.receipts[-1].refused[0].rule == "6.3"
    game.play("Blue", "accept")
    assert game.holds("Rd02") == "Ogre Ogre Troll"


def test_a_maneuver_that_might_hide_a_summons_waits_for_a_real_answer(stage):
    game = stage.battle("Ogre:C3", "Lion:C4 Lion:D4", half=4, first_blood=True)
    before = game.state
    for lines in (["status"], ["preview", "hold"], ["move C3 to C2"]):
        game.send("Red", *lines)
        assert game.state == before
    game.play("Red", "summon none")
    assert game.asked == ("Red", "strike")


def test_a_proposal_out_of_turn_leaves_the_other_its_undo(stage):
    game = stage.battle("Ogre:C1 Troll:A1", "Lion:D6")
    game.play("Red", "move C1 to C2")
    game.play("Blue", "propose both die")
    assert game.report("Red").view.engagement.terms
    game.play("Red", "undo")
    assert game.state.battle.at("C1")


def test_reports_list_standing_orders_and_off_ends_them(stage):
    game = stage.turn(**RED, **BLUE)
    assert game.report("Blue").ahead == ("auto carry",)
    orders = [
        "auto acquire",
        "auto muster",
        "auto roll",
        "auto strike",
        "auto flee all over 2x",
        "auto battle Bu01",
    ]
    game.play("Blue", "auto carry off", *orders)
    assert list(game.report("Blue").ahead) == orders
    game.play(
        "Blue", "auto acquire off", "auto muster off", "auto roll off", "auto flee off", "auto battle off"
    )
    assert [x for x in game.report("Blue").ahead if not x.endswith("off")] == ["auto strike"]


def test_auto_acquire_takes_what_is_due(stage):
    game = stage.engagement("Ogre Ogre", "Lion Lion", scores={"Red": 90})
    game.play("Red", "auto acquire")
    game.play("Blue", "flee")
    assert sources(game, "Red", e.Acquired) == ["standing"]
    assert game.latest("Red").says("standing order")


def test_auto_battle_fights_to_the_end_and_reports_once(stage):
    game = stage.turn(roll=1, Rd01="4 Titan Troll Troll", Bu02="103 Centaur Centaur", **STAYING, **BLUE)
    game.play("Blue", "auto battle Bu02")
    game.play("Red", "move Rd01", "done")
    assert game.asked == ("Red", "maneuver")
    sent, stage.face = len(game.club.mail_to("Blue")), 6
    game.play("Red", "auto battle")
    assert game.state.battle is None
    assert len(game.club.mail_to("Blue")) == sent + 1
    assert sources(game, "Blue", e.BattleBegan) == ["standing"]
    assert "auto battle" not in game.report("Red").ahead


def test_a_blocked_last_shot_gets_its_true_reason_and_does_not_come_back(stage):
    game = stage.battle("Ranger:D2 Troll:D3", "Ogre:D4 Lion:C4")
    receipt = game.send("Red", "strike D3 at D4", "shoot D2 at D4")
    assert "blocked by the Troll on D3" in receipt.refused[0].text
    assert (fates(receipt), receipt.returned) == (["done", "refused"], [])
