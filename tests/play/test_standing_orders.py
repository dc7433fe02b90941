"""Standing orders, and what they leave to their seat."""

import pytest

from adjudicator.rules import events as e

RED = {"Rd01": "4 Titan Ogre Ogre Centaur Centaur", "Rd02": "11 Angel Centaur Centaur"}
BLUE = {"Bu01": "500 Titan Angel Gargoyle Gargoyle"}


def attack(stage, *standing, attacker="Titan Troll Troll", defender="Centaur Centaur"):
    """Blue leaves standing orders, then Red attacks Bu02."""
    game = stage.turn(roll=1, Rd01=f"4 {attacker}", Rd02="11 Lion Lion", Bu02=f"103 {defender}", **BLUE)
    game.play("Blue", *standing)
    game.play("Red", "move Rd01", "done")
    return game


@pytest.mark.parametrize(("more", "asked"), [("", "move"), (" Lion Lion", "split")])
def test_auto_roll_waits_for_a_legion_of_seven(stage, more, asked):
    game = stage.turn(**RED | {"Rd01": RED["Rd01"] + more}, **BLUE)
    game.play("Red", "auto roll")
    assert game.asked == ("Red", asked)


def test_auto_roll_leaves_a_later_line_its_split(stage):
    game = stage.turn(**RED, **BLUE)
    game.play("Red", "auto roll", "split Rd01 into Rd03: 2 Ogres", "move Rd03")
    assert game.land("Rd03") == 103


def test_auto_muster_yields_to_every_muster_order(stage):
    game = stage.turn(roll=1, **RED, Rd03="5 Gargoyle Gargoyle", Rd04="12 Gargoyle Gargoyle", **BLUE)
    moves = ["move Rd01 muster Ogre", "move Rd02", "move Rd03", "move Rd04", "done"]
    game.play("Red", "auto muster", *moves, "muster Rd02 none")
    assert [game.state.legions[x].height for x in ("Rd01", "Rd02")] == [6, 3]
    assert "Troll" not in game.holds("Rd01")
    assert "Cyclops" in game.holds("Rd03")
    assert game.told("Red", e.Mustered) == ["held", "standing", "standing"]


def test_auto_muster_leaves_the_last_of_a_kind_to_the_held_order(stage):
    game = stage.turn(roll=1, Rd01="5 Titan Gargoyle Gargoyle", Rd02="12 Gargoyle Gargoyle", **BLUE)
    game.set_up(*(event for _ in range(27) for event in last_cyclops()))
    game.play("Red", "auto muster", "move Rd01", "move Rd02 muster Cyclops")
    assert ("Cyclops" in game.holds("Rd02"), "Cyclops" in game.holds("Rd01")) == (True, False)


def last_cyclops():
    return e.CharacterAdded("Bu01", "Cyclops"), e.Died("Blue", "Bu01", ("Cyclops",), "removed")


def test_no_standing_order_takes_the_choice_of_a_refused_line(stage):
    game = stage.battle("Lion:C3 Lion:D4", "Lion:C4 Troll:D5")
    receipt = game.send("Red", "auto strike", "strike C3 at C4", "strike D4 at F1")
    assert receipt.returned == ["strike D4 at F1"]
    assert (game.strikes(), game.asked) == (["C3>C4"], ("Red", "strike"))


def test_auto_acquire_leaves_room_for_a_held_muster(stage):
    game = stage.engagement("Centaur " * 6, "Lion Lion", scores={"Red": 90})
    game.play("Red", "auto acquire", "muster Rd02 Lion")
    game.play("Blue", "flee")
    assert game.asked == ("Red", "spoils")


def test_auto_acquire_leaves_room_for_a_later_summons(stage):
    attacker = "Troll:C3 Ogre:A1 Ogre:A2 Ogre:A3 Ogre:F1 Ogre:F2"
    game = stage.battle(attacker, "Centaur:C4", scores={"Red": 90}, Rd01="300 Titan Archangel")
    stage.face = 6
    game.play("Red", "auto acquire", "strike C3 at C4", "summon Archangel")
    assert game.holds("Rd02").startswith("Archangel Ogre")


@pytest.mark.parametrize(("order", "hits"), [("auto carry", 3), ("auto carry off", 0)])
def test_auto_carry(stage, order, hits):
    game = stage.battle("Colossus:C3 Ranger:F1", "Centaur:C4 Centaur:D4 Troll:F3")
    stage.face = 6
    game.play("Red", order, "strike C3 at C4")
    assert game.hits("D4") == hits


def test_auto_strike_strikes_back_at_once_and_fills_what_the_mail_left_open(stage):
    game = stage.battle("Lion:C3 Lion:D4 Ogre:A1", "Lion:C4 Troll:D5 Ogre:F4")
    game.play("Blue", "auto strike")
    game.play("Red", "auto strike", "strike D4 at D5")
    assert game.strikes()[0] == "D4>D5"
    assert (len(game.strikes()), game.asked) == (4, ("Blue", "maneuver"))
    assert game.told("Blue", e.Struck).count("standing") >= 1


def test_auto_strike_does_not_maneuver(stage):
    game = stage.battle("Lion:C3 Ogre:A1", "Lion:C4")
    game.play("Red", "auto strike")
    assert game.asked == ("Red", "maneuver")


@pytest.mark.parametrize(
    ("standing", "flees"),
    [
        (["auto flee Bu02 over 2x"], True),
        (["auto flee all over 2x"], True),
        (["auto flee Bu02 over 3x"], False),
        (["auto flee Bu01 over 2x"], False),
        (["auto flee all over 2x", "auto flee Bu02 off"], False),
        (["auto flee all over 3x", "auto flee Bu02 over 2x"], True),
    ],
)
def test_auto_flee(stage, standing, flees):
    game = attack(stage, *standing)  # 56 points against 24
    assert ("Bu02" not in game.state.legions) == flees
    assert game.told("Blue", e.Died) == ["standing"] * flees


def test_auto_flee_needs_more_than_the_ratio_and_no_lord(stage):
    assert attack(stage, "auto flee all over 2x", attacker="Titan Angel").asked == ("Blue", "fight")
    assert attack(stage, "auto flee all over 1x", defender="Angel Centaur").asked == ("Blue", "fight")


def test_a_legions_standing_orders_end_with_it(stage):
    game = attack(stage, "auto flee Bu02 over 2x", "auto battle Bu02")
    assert game.in_force("Blue") == ["auto carry"]


def test_auto_battle_leaves_terms_to_the_player(stage):
    game = attack(stage, "auto battle all")
    game.play("Red", "propose Rd01 wins")
    assert game.asked == ("Blue", "terms")


def test_standing_orders_name_only_ones_own_legions_and_battles(stage):
    game = stage.turn(**RED, **BLUE)
    assert game.refusal("Red", "auto flee Bu01 over 2x").rule == "1.1"
    assert game.refusal("Red", "auto battle").rule == "6.1"


@pytest.mark.parametrize(
    ("red", "blue", "asked"),
    [
        ("Hydra Hydra", "Ogre Ogre", None),
        ("Ogre Ogre", "Hydra Hydra", None),
        ("Ogre Ogre Ogre Ogre", "Ogre Ogre", "Blue"),
        ("Titan Hydra Hydra", "Ogre Ogre", "Red"),
        ("Hydra Hydra Hydra", "Titan Ogre", "Blue"),
    ],
)
def test_the_captain_gets_lopsided_battles_without_ones_titan(stage, red, blue, asked):
    legions = {"Rd01": f"300 {'Lion' if 'Titan' in red else 'Titan'} Lion", "Rd02": f"42 {red}"}
    legions |= {"Bu01": f"500 {'Lion' if 'Titan' in blue else 'Titan'} Lion", "Bu02": f"1 {blue}"}
    game = stage.turn(roll=1, **legions)
    stage.face = 6
    game.play("Blue", "auto battle over 2x")
    game.play("Red", "auto battle over 2x", "move Rd02 to 1", "done")
    assert (game.asked[0] if game.state.is_fighting("Red") else None) == asked
    assert "auto battle over 2x" in game.in_force("Red")


@pytest.mark.parametrize("undo", ["auto battle over off", "auto battle off", "auto battle Bu02 off"])
def test_a_lopsided_battle_can_be_kept(stage, undo):
    game = stage.turn(roll=1, Rd01="100 Titan Lion Lion", Rd02="42 Hydra Hydra", Bu02="1 Ogre Ogre", **BLUE)
    game.play("Blue", "auto battle over 2x", undo)
    game.play("Red", "move Rd02 to 1", "done")
    assert game.asked == ("Blue", "fight")
    game.play("Blue", "auto battle off", "auto battle over 2x")
    assert game.asked == ("Red", "maneuver")
