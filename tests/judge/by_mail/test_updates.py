"""`set updates on`: a short mail after every turn of the others."""

import pytest

from adjudicator.judge import captains

LEGIONS = {
    "Rd01": "4 Titan Ogre Ogre",
    "Rd02": "11 Lion Lion",
    "Bu01": "500 Titan Lion Lion Lion",
    "Gr01": "600 Titan Ogre Ogre Ogre",
}


def mail_after(game, seat, *orders):
    """What Green gets."""
    before = len(game.club.mail_to("Green"))
    game.play(seat, *orders)
    return game.club.mail_to("Green")[before:]


@pytest.mark.parametrize(
    "order", ["set updates on", "Set updates every turn.", "set updates after each turn"]
)
def test_an_update_follows_the_end_of_a_turn_and_nothing_sooner(stage, order):
    game = stage.turn(1, **LEGIONS)
    game.play("Green", order)
    assert not mail_after(game, "Red", "move Rd01 muster Troll")
    (update,) = mail_after(game, "Red", "done")
    assert update.says("Red moved Rd01 to 103 (+Troll)") and "Your move" not in update.subject
    assert not any(map(update.says, ["The other legions", "Your legions", "Your next turn"]))
    assert not mail_after(game, "Blue", "roll")


@pytest.mark.parametrize("orders", [["status"], ["set updates on", "set updates off"]])
def test_without_updates_no_mail_follows(stage, orders):
    game = stage.turn(1, **LEGIONS)
    for order in orders:
        game.play("Green", order)
    assert not mail_after(game, "Red", "move Rd01 muster Troll", "done")


def test_a_run_of_captains_turns_is_one_update(stage, monkeypatch):
    monkeypatch.setattr(captains, "SLICE_SECONDS", 0)
    game = stage.opening(["Red", "Blue", *["captain"] * 4], gm="gm")
    game.play("gm", "set updates on")
    before = len(game.club.mail_to("gm"))
    game.play_until(lambda state: state.turn == 3)
    assert len(game.club.mail_to("gm")) - before == 4
