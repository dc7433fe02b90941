"""Orders for a battle that has not begun."""

import pytest

LEGIONS = {
    "Rd01": "7 Titan Lion Lion Ogre",
    "Rd02": "12 Angel Troll Troll Ranger",
    "Rd05": "110 Cyclops Cyclops Gargoyle",
    "Bu01": "300 Titan Angel Ogre",
    "Bu02": "15 Centaur Centaur Ogre",
}
ATTACK = ("move Rd05 to 15", "done")


@pytest.mark.parametrize("at", [1, 2])
def test_auto_battle_after_an_attack_is_for_that_battle_alone(stage, at):
    game = stage.turn(roll=5, **LEGIONS)
    game.play("Red", *ATTACK[:at], "auto battle", *ATTACK[at:])
    game.play("Blue", "auto battle")
    assert not game.state.engagement or game.state.engagement.resolved
    assert not [line for line in game.in_force("Red") if "auto battle" in line]


def test_orders_for_an_attack_go_with_its_move(stage):
    game = stage.turn(roll=5, **LEGIONS)
    game.play("Red", ATTACK[0], "auto battle", "summon Angel")
    assert len([line for line in game.in_force("Red") if "attack by Rd05" in line]) == 2
    game.play("Red", "undo")
    assert not [line for line in game.in_force("Red") if "attack by Rd05" in line]


def test_a_summons_ordered_with_the_attack_waits_for_its_offer_and_shows_the_defender_nothing(stage):
    views = []
    for more in ((), ("If I kill anything, summon the Angel from Eagle.",)):
        game = stage.turn(roll=5, **LEGIONS)
        game.play("Red", *ATTACK, *more)
        views.append((game.now.view("Blue"), game.news("Blue")))
    assert views[0] == views[1]
    game.play("Blue", "concede")
    assert "Angel" in game.holds("Rd05")


def test_a_reinforcement_can_be_ordered_with_the_first_maneuver(stage):
    game = stage.engagement("Troll Troll", "Lion Lion Centaur")
    game.play("Blue", "I'll stand and fight. In round 4 I'll recruit a Ranger.")
    assert "reinforce Ranger" in game.in_force("Blue")
