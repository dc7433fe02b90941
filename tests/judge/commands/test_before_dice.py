"""A strike that was impossible before any die fell stops its whole mail."""

import pytest

MOVES = "Lion A1 to C2\nLion A2 to C3\nGargoyle stays\n"


@pytest.fixture
def game(stage):
    """C1 and C2 touch the Gorgon, and C3 does not."""
    return stage.battle("Lion:A1 Lion:A2 Gargoyle:A3", "Gorgon:D2 Ogre:F4")


@pytest.mark.parametrize(
    "strikes",
    [
        "both lions hit the gorgon",
        "both of my lions hit the gorgon\ndone",
        "the two lions hit the gorgon",
        "the lions both hit the gorgon",
        "both hit the gorgon",
        "all three hit the gorgon",
        "Then all three will tear into the gorgon.",
        "C2 and C3 hit the gorgon",
        "strike C2 at D2\nstrike C3 at D2",
        "C2 hits the gorgon\nC3 hits the gorgon",
        "strike C2 at D2\nif D2 stands: strike C3 at D2",
        "Then both lions will tear into the gorgon.",
        "I would like the gorgon to be attacked by both lions.",
    ],
)
def test_a_striker_out_of_reach_stops_the_mail(game, strikes):
    before = game.state
    receipt = game.send("Red", MOVES + strikes)
    assert game.state == before
    assert receipt.refused or receipt.offer


def test_the_refusal_names_the_striker(game):
    (refused,) = game.send("Red", MOVES + "both lions hit the gorgon").refused
    assert "Lion on C3 cannot strike D2" in refused.text


@pytest.mark.parametrize("lions", ["both lions", "the two lions", "all two of my lions", "the lions", "both"])
def test_strikers_in_reach_all_strike(game, lions):
    game.send("Red", f"{MOVES.replace('C3', 'C1')}{lions} hit the gorgon")
    assert sorted(game.strikes()[:2]) == ["C1>D2", "C2>D2"]


def test_the_strike_backs_wait_too(stage):
    game = stage.battle("Troll:C3 Ogre:D5", "Lion:C4 Centaur:F1", half=2)
    game.send("Red", "strike C3 at C4\nstrike D5 at C4")
    before = game.state
    game.send("Blue", "strike back:\nstrike C4 at C3\nmaneuver:\nmove F1 to F2\nstrikes:\nstrike F2 at C3")
    assert game.state == before


def test_a_mail_that_orders_on_past_the_enemys_strike_back_is_tried_as_far_as_it_can_be(stage):
    game = stage.battle("Troll:C3 Ranger:A3", "Lion:C4 Ogre:F4")
    game.send("Red", "Troll hits the Lion", "reinforce none")
    assert game.strikes()[0] == "C3>C4"
