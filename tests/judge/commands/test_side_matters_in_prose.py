"""Press, plans, standing orders and terms, as people write about them."""

import pytest

from tests.judge.commands.offers import CHATTER, MOVES, has_run, offered
from tests.support.positions import fates
from tests.support.scenes import guide

pytestmark = pytest.mark.slow

PLAN = "plan\nroll\nmove all best\ndone\nend"
NEIGHBOURS = {"Rd01": "1 Titan Angel Ogre", "Bu01": "2 Titan Angel Ogre"}


@pytest.fixture
def game(tmp_path_factory):
    """Red has rolled 5. Rd01 can reach 24, 28 or 118, and Rd02 can reach 22 or 114. Blue waits."""
    return guide(tmp_path_factory).at("second_move")


@pytest.mark.parametrize(
    "orders",
    [
        "Move Rd01 to 24 muster Cyclops. Done.",
        "Titan stack to 24 and a Cyclops. Done.",
        "My lucky Cross toddles off to 24 and grabs a Cyclops, as it always does. Done.",
    ],
)
def test_orders_in_the_line_of_press_are_offered_both_ways(game, orders):
    first, *_, whole = offered(game, f"press Blue: No hard feelings. {orders}")
    assert set(first.splitlines()) == {"press Blue: No hard feelings.", *MOVES.splitlines()}
    assert whole == f"press Blue: No hard feelings. {orders}"
    game.send("Red", "1")
    assert has_run(game) and game.member("Blue").delivery.press_sent[0].text == "No hard feelings."


@pytest.mark.parametrize(
    "orders",
    [
        "split Bu01: Ogre Ogre",
        "Move Bu01 to 41 next turn and muster best.",
        "Next turn split the two gargoyles off my Titan legion and roll.",
        "Auto flee for my ogres please.",
    ],
)
def test_orders_ahead_in_the_line_of_press_are_not_sent(game, orders):
    choices = offered(game, f"press Red: Good luck. {orders}", "Blue")
    assert "press Red: Good luck." in choices[0].splitlines() and orders in choices[-1]
    assert not game.member("Red").delivery.press_sent


def test_talk_and_closed_press_are_sent_at_once(game):
    for talk in (
        "Your move.",
        "I will not attack you.",
        "Leave my Rd01 alone.",
        "Stay away from my Titan. Or die.",
        "Blue is moving his Titan. Run while you can.",
        "Move Rd01 to 24.\nend",
    ):
        assert fates(game.send("Red", f"press Blue: Listen. {talk}")) == ["done"], talk


@pytest.mark.parametrize(
    "proviso",
    [
        "For Blue's eyes only",
        "Blue only",
        "After Christmas",
        "Tomorrow Morning",
        "Ann\nAfter 5 January",
        "Keep it quiet",
        "This message is for Blue and nobody else",
    ],
)
def test_repeating_a_proviso_does_not_make_it_a_signature(game, proviso):
    for text in ("draw yes", "yes", "yes", "yes", "press all: My Titan is in Rd01"):
        assert offered(game, f"{text}\n\n{proviso}")


def on_reds_second_turn(stage):
    game = stage.opening()
    game.play_until(lambda state: state.turn == 2 and state.mover == "Red")
    return game


def test_a_plan_is_cancelled_in_plain_words_and_else_said_to_stand(stage):
    game = on_reds_second_turn(stage)
    game.send("Blue", PLAN)
    game.send("Blue", "I have changed my mind about all that")
    assert "Your plan still stands" in game.report("Blue").notices[0]
    for words in ("Scrap my plan, I want to see the roll first", "forget my plan"):
        assert offered(game, words, "Blue") == ["cancel plan"]
    assert not game.send("Blue", "no\n").offer
    assert not game.send("Blue", "Do not scrap my plan").offer
    assert fates(game.send("Blue", "cancel my plan please")) == ["done"]
    assert not game.member("Blue").ahead.plan


def test_a_plan_says_why_it_leaves_a_roll_out(stage):
    game = stage.turn(Rd01="400 Titan Ogre", Bu01="100 Titan Ogre")
    game.send("Blue", "plan\nroll\nTitan to the marsh\ndone\nend")
    assert game.member("Blue").ahead.plan
    assert "you will be asked, since your plan" in game.report("Blue").notices[0]


def test_a_plan_under_a_heading_is_offered_with_the_message_below_it(game):
    text = "Plan for next turn:\nroll\notherwise let me decide\n\nAlso tell Red yes to the alliance"
    offer = game.send("Blue", text).offer
    assert offer.choices == (("plan\nroll\nend", "press Red: yes to the alliance"),)
    assert offer.unplaced == ("otherwise let me decide",)


def test_an_order_that_is_too_late_for_an_offer_is_listed_as_unplaced(game):
    report = game.latest("Red")
    game.send("Red", MOVES)
    game.club.reply(report, "hold Rd02\n\nTell Blue hello")
    offer = game.member("Red").submissions.offer
    assert [list(map(str, x)) for x in offer.choices] == [["press Blue: hello"]]
    assert offer.unplaced == ("hold Rd02",)


def test_talk_of_fleeing_out_of_turn_is_offered_as_a_standing_order(game):
    choices = offered(game, "If Red attacks Bu02 just run away", "Blue")
    assert choices == ["auto flee Bu02 over 0x", "auto flee Bu02 over 2x"]


def test_the_battle_can_be_left_to_the_captain_in_plain_words(tmp_path_factory):
    game = guide(tmp_path_factory).at("maneuver")
    assert offered(game, "can you finish the battle for me, I'm off to bed", "Blue") == ["auto battle"]


def test_a_correction_is_read_with_the_offer_first(game):
    game.send("Red", "move Rd01 to 28")
    assert offered(game, "Oops, Cross should toddle to 24 and take a Cyclops. Done")[0].startswith("undo all")
    choices = offered(game, "muster a gargoyle instead, sorry")
    assert choices[0] == "undo all\nmove Rd01 to 24 muster Gargoyle\ndone"


def test_an_unread_answer_gets_the_question_again(game):
    choices = offered(game, "press Red: Hello.\nI have a cunning plan", "Blue")
    receipt = game.send("Blue", CHATTER)
    assert "still open" in receipt.problem and len(receipt.offer.choices) == len(choices)


def test_a_report_with_press_shows_the_open_offer(stage):
    game = stage.opening()
    offered(game, f"split Rd01: Angel Ogre Ogre Centaur\n{CHATTER}")
    game.send("Blue", "press Red: Hurry up")
    game.club.wait(hours=1)
    assert game.report("Red").press and game.report("Red").offer
    assert fates(game.send("Red", "yes")) == ["done"]


def test_a_yes_to_a_report_with_press_gives_nothing_up(tmp_path_factory):
    game = guide(tmp_path_factory).at("attacked")
    assert offered(game, "concde", "Blue") == ["concede"]
    game.send("Red", "press Blue: Are you there?")
    assert offered(game, "Yes", "Blue") == ["concede"]
    assert fates(game.send("Blue", "Yes")) == ["done"]


@pytest.mark.parametrize("before", ["status", "OK\n\nif he throws in the gorgon as well"])
@pytest.mark.parametrize("words", ["Deal", f"Deal. {CHATTER}"])
def test_an_answer_to_replaced_terms_is_told_the_new_ones(stage, before, words):
    game = stage.engagement("Troll Troll", "Ogre Ogre")
    game.play("Blue", "propose both die")
    game.send("Red", before)
    report = game.latest("Red")
    game.play("Blue", "propose Bu02 wins")
    game.club.reply(report, words)
    receipt = game.report("Red").receipt
    said = receipt.offer.question if receipt.offer else receipt.refused[0].text
    assert "On offer now: Bu02 wins, losing nothing" in said and game.state.engagement


def test_terms_cannot_be_withdrawn_but_replaced(tmp_path_factory):
    game = guide(tmp_path_factory).at("attacked")
    game.play("Blue", "propose both die")
    assert "you can replace them" in game.send("Blue", "I withdraw that offer").problem


def test_a_quoted_line_with_its_comment_can_be_disregarded(game):
    text = "Please disregard the line below.\n> move Rd02 to 22  # Marsh\nCross toddles off to 24. Done."
    assert "move Rd01 to 24\ndone" in offered(game, text)


def test_a_quoted_message_is_offered_as_press(game):
    choices = offered(game, f'{MOVES}\nAlso please send to Blue this message: "You are safe."')
    assert choices[0] == f"{MOVES}\npress Blue: You are safe."


def test_the_other_legions_may_be_left_as_they_are_before_the_roll(tmp_path_factory):
    game = guide(tmp_path_factory).at("second_turn")
    leaving = " and the ".join(game.state.contents["Rd02"][-2:])
    game.send("Red", f"Split the {leaving} out of Rd02, leave the others as they are, and roll for me.")
    assert "Rd03" in game.state.contents and game.state.roll


def test_a_plan_that_an_attack_has_dropped_is_not_said_to_stand(stage):
    game = stage.turn(roll=1, **NEIGHBOURS)
    assert fates(game.send("Blue", PLAN)) in (["done"], ["held"])
    game.send("Red", "move Rd01 to 2\ndone")
    assert game.state.engagement
    game.send("Blue", CHATTER)
    assert game.report("Blue").receipt and not any("still stands" in x for x in game.report("Blue").notices)


@pytest.mark.parametrize(
    ("answer", "choices"),
    [("Yes ok", ["accept", "press Red: Hello.", "press Red: Hello.\naccept"]), ("no", ["reject"])],
)
def test_an_answer_may_be_for_terms_that_came_after_an_offer_of_press(stage, answer, choices):
    game = stage.turn(roll=1, **NEIGHBOURS, Rd02="100 Ogre Ogre")
    assert offered(game, "Tell Red: Hello.", "Blue") == ["press Red: Hello."]
    game.send("Red", "move Rd01 to 2\ndone")
    game.send("Red", "propose Rd01 wins")
    assert offered(game, answer, "Blue") == choices
    assert not game.member("Blue").delivery.press_sent


@pytest.mark.parametrize("words", ["Sorry, I withdraw that offer. No lion. Lets fight", "fight", "reject"])
def test_own_terms_are_said_to_stand(stage, words):
    game = stage.engagement("Lion Lion Ogre", "Troll Troll")
    game.send("Blue", "propose Bu02 wins")
    receipt = game.send("Blue", words)
    assert "Your terms stand" in " ".join([receipt.problem, *(x.text for x in receipt.refused)])


def test_a_dropped_offer_is_named(stage):
    game = stage.turn(roll=1, **NEIGHBOURS)
    offered(game, f"move Rd01 to 2\ndone\n{CHATTER}")
    game.send("Red", "move Rd01 to 2")
    assert "It held: move Rd01 to 2; done" in " ".join(game.report("Red").notices)
