"""How much the captain plays for a player who is late."""

from datetime import timedelta

from tests.judge.fog_stories import watched

LATE = {"step": timedelta(hours=12), "days": 3.5}
NO_OFFERS = {"standbys": False}


def battle(stage):
    """Red is to maneuver, in contact, and nobody dies of ones."""
    return watched(stage.battle("Ogre:C3 Ogre:A1", "Troll:D4 Troll:D5", options=NO_OFFERS))


def test_a_late_turn_is_split_moved_and_mustered_at_once(stage):
    game = watched(stage.turn(Rd01="4 Titan Ogre Ogre Centaur Centaur", Bu01="500 Titan Lion"))
    game.club.wait(**LATE)
    assert game.state.mover == "Blue" and len(game.state.contents["Rd01"]) == 6
    assert game.latest("Red").says("the captain plays the rest of this turn for you")
    game.play_until(lambda state: state.mover == "Red")
    assert game.asked == ("Red", "split")


def test_a_late_half_round_is_maneuvered_and_struck_at_once(stage):
    game = battle(stage)
    assert game.asked == ("Red", "maneuver")
    game.club.wait(**LATE)
    assert game.asked == ("Blue", "maneuver") and game.strikes()
    game.play_until(lambda state: state.question.seat == "Red")
    assert game.state.battle.half == 3


def test_a_second_miss_hands_over_the_battle_until_the_player_writes(stage):
    game = battle(stage)
    game.club.wait(**LATE)
    game.play_until(lambda state: state.question.seat == "Red")
    game.club.wait(**LATE)
    game.play_until(lambda state: state.question.seat == "Red" or state.battle.half == 7)
    assert game.asked[0] == "Blue"
    game.send("Red", "status")
    game.play_until(lambda state: state.question.seat == "Red")
    assert game.state.battle.half == 7


def test_a_late_defender_fights_and_enters_at_once(stage):
    game = watched(stage.engagement("Ogre Ogre", "Angel Troll"))
    game.club.wait(**LATE)
    assert game.asked == ("Red", "maneuver")


def test_terms_that_go_unanswered_cost_neither_a_half_round_nor_the_seat(stage):
    game = watched(stage.battle("Ogre:C3 Ogre:A1", "Troll:D4 Troll:D5", options={"misses": 1}))
    game.play("Red", "propose mutual")
    game.club.wait(**LATE)
    blue = game.member("Blue").attendance
    assert game.asked == ("Red", "maneuver") and (blue.missed, blue.offered_at) == (0, None)
    game.play_until(lambda state: state.question.seat == "Blue")
    assert game.asked == ("Blue", "maneuver")
