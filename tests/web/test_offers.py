"""The board page shows the judge's reading of a mail, and answers it."""

import pytest

MAIL = "move Rd01 to 1\ndone\nMy cat has walked over the board."


@pytest.fixture
def game(stage):
    game = stage.turn(1, Rd01="42 Titan Ogre Ogre", Rd02="20 Lion Lion", Bu01="300 Titan Lion")
    game.send("Red", MAIL)
    return game


def test_only_the_offer_on_the_screen_can_be_answered(game, serve):
    tab = serve(game).open(game, "Red")
    shown = tab.look["offer"]
    assert shown["choices"] == [["yes", ["move Rd01 to 1", "done"]]]
    game.send("Red", MAIL.replace("done\n", ""))
    assert not tab.press_send(order="yes", offer=shown["number"])["taken"] and game.land("Rd01") == 42
    assert tab.press_send(order="yes", offer=tab.look["offer"]["number"])["taken"]
    assert (game.land("Rd01"), game.state.mover, tab.look["offer"]) == (1, "Red", None)


def test_a_send_with_unread_words_is_refused_and_makes_no_offer(game, serve):
    tab = serve(game).open(game, "Red")
    tab.press_send(order="no", offer=tab.look["offer"]["number"])
    receipt = tab.type("move Rd01 to 1", "Hang on")
    assert (receipt["taken"], tab.look["offer"], game.land("Rd01")) == (False, None, 42)
    assert "Hang on" in str(receipt["notes"])
