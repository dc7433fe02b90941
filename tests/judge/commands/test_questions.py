"""Questions in words."""

import pytest

from tests.judge.commands.offers import MOVES, offered
from tests.support.scenes import guide


@pytest.fixture
def game(tmp_path_factory):
    return guide(tmp_path_factory).at("second_move")


@pytest.mark.parametrize(
    ("question", "lookups"),
    [
        ("How does teleporting work?", ["rule 5.6"]),
        ("What is a mulligan?", ["rule 2.3"]),
        ("What are my chances with Rd01 against Bu01?", ["odds Rd01 Bu01", "show Bu01"]),
        ("When is my deadline?", []),
        ("What do you think?", []),
    ],
)
def test_a_question_gets_look_ups_and_no_refusal(game, question, lookups):
    before = game.state
    receipt = game.send("Red", f"Hello,\n\n{question}\n\nThanks")
    assert [x.title for x in receipt.answers] == ["your question", *lookups]
    assert (receipt.problem, receipt.offer, game.state) == ("", None, before)


def test_an_open_question_is_no_part_of_a_reading(game):
    assert offered(game, f"{MOVES}\nWhat can Rd02 muster in Marsh 22?") == [MOVES]


def test_a_greeting_with_a_new_signature_is_not_refused(game):
    assert not game.send("Red", "Hi all, looking forward to it!\n\nAnn\nSenior Engineer, Acme Ltd").problem
