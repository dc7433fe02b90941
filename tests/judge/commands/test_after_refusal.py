"""A refusal is answered with the correction alone."""

import pytest

from tests.judge.commands.offers import offered
from tests.support.scenes import guide

REFUSED = "move Rd01 to 25 muster Cyclops\nmove Rd02 to 22 muster Troll\ndone"
MENDED = REFUSED.replace("25", "24")


@pytest.fixture
def game(tmp_path_factory):
    """Red has rolled 5. Rd01 can reach 24, 28 or 118, and Rd02 can reach 22 or 114."""
    game = guide(tmp_path_factory).at("second_move")
    receipt = game.send("Red", REFUSED)
    assert receipt.refused and not receipt.offer
    return game


def has_run_whole(game):
    return (game.land("Rd01"), game.land("Rd02"), game.state.mover) == (24, 22, "Blue")


@pytest.mark.parametrize("reply", ["Sorry, 24", "24", "Oops, I meant Rd01 to 24"])
def test_one_word_mends_the_refused_mail(game, reply):
    assert offered(game, reply) == [MENDED]
    game.send("Red", "yes")
    assert has_run_whole(game)


def test_a_correction_in_words_does_not_end_the_turn_without_the_other_moves(game):
    choices = offered(game, "Rd01 to 24 for a Cyclops. Done.")
    assert choices == [MENDED, "move Rd01 to 24 muster Cyclops\ndone"]


def test_a_standard_correction_runs_and_the_rest_is_offered(game):
    receipt = game.send("Red", "move Rd01 to 24 muster Cyclops")
    assert game.land("Rd01") == 24
    assert receipt.offer.choices == (("move Rd02 to 22 muster Troll", "done"),)
    game.send("Red", "yes")
    assert has_run_whole(game)


def test_the_rest_outlasts_a_second_refusal(game):
    assert game.send("Red", "move Rd01 to 26 muster Cyclops").refused
    assert offered(game, "24, then") == ["move Rd02 to 22 muster Troll\nmove Rd01 to 24 muster Cyclops"]


def test_the_refused_order_can_be_left_out(game):
    assert "move Rd02 to 22 muster Troll\ndone" in offered(game, "Never mind that bit")


@pytest.mark.parametrize("reply", [MENDED, "Rd01 to 24 for a Cyclops, Rd02 to 22 for a Troll. Done."])
def test_a_mail_that_is_sent_again_whole_runs_at_once(game, reply):
    assert not game.send("Red", reply).offer
    assert has_run_whole(game)


def test_a_bare_yes_runs_nothing_of_the_refused_mail(game):
    before = game.state
    game.send("Red", "yes")
    assert game.state == before


def test_a_question_gets_no_offer(game):
    assert not game.send("Red", "Why not?").offer


def test_a_second_correction_keeps_the_rest_of_both_mails(game):
    assert len(offered(game, "Rd01 to 24 for a Cyclops. Done.")) > 1
    first = offered(game, "Hold on, dont go to 24 with Rd01, send it to 28 instead")[0]
    assert "Rd01 to 28" in first and {"move Rd02 to 22 muster Troll", "done"} <= set(first.splitlines())
