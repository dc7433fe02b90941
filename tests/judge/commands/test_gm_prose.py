"""A GM's mail in ordinary sentences is offered as commands, and a missing reason is asked for."""

import pytest

from adjudicator.orders.grammar.lines import split_reason
from tests.judge.commands.offers import offered
from tests.support.club import Club
from tests.support.written import mails_in

PLAYERS = ["Ann <ann@example.org>", "Bob <bob@example.org>", "Cat <cat@example.org>"]


@pytest.fixture
def game(stage):
    return stage.opening(PLAYERS, gm="greg")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        pytest.param(*case, marks=[pytest.mark.long] * bool(n % 6))
        for n, case in enumerate(mails_in(__file__, "gm_mails.txt"))
    ],
)
def test_a_mail_is_offered_as_the_commands_that_it_means(game, text, meant):
    if "appeal" in text.lower():
        game.send("Blue", "appeal: My move was refused.")
    choices = offered(game, f"{text}\n\nGreg", "gm") or offered(game, "It is only fair.", "gm")
    assert ["; ".join(split_reason(x)[0] for x in choice.splitlines()) for choice in choices] == [meant]


def test_a_reading_runs_only_after_a_yes(game):
    text = "Sorry, I mistyped Green's score when I set this up, it should be 30 not 20. Please fix."
    assert offered(game, text, "gm") == ["score Green 30 because I mistyped Green's score when I set this up"]
    assert offered(game, "Because of a typo", "gm") == ["score Green 30 because of a typo"]
    game.send("gm", "yes")
    assert game.state.seats["Green"].score == 30


@pytest.mark.parametrize("reply", ["Because I mistyped it.", "I mistyped it.", "Yes, because I mistyped it."])
def test_a_missing_reason_is_asked_for(game, reply):
    asking = game.send("gm", "score Green 30\nannounce Sorry, all.").offer
    assert "score Green 30" in asking.question and "needs a reason" in asking.question
    assert not game.send("gm", "yes").understood
    assert offered(game, reply, "gm") == ["score Green 30 because I mistyped it.\nannounce Sorry, all."]


@pytest.mark.parametrize(
    ("text", "unplaced"),
    [
        ("Extend by 2 days for Bob only, because he is ill.", "Bob only"),
        ("Eliminate Bob if he is still silent tonight, because he has gone.", "still silent tonight"),
        ("Green's score should be 30 because I mistyped it. Ask Cat first.", "Ask Cat first"),
        ("I uphold appeal 1. The weather is foul.", "The weather is foul"),
    ],
)
def test_words_that_no_command_uses_are_listed(game, text, unplaced):
    assert unplaced in " ".join(game.send("gm", text).offer.unplaced)


@pytest.mark.parametrize("aside", ["Gr01 is the one with the Angel.", "Keep it secret. Cat is very weak."])
def test_a_secret_is_not_taken_for_the_reason(game, aside):
    offer = game.send("gm", f"Green's score should be 30. {aside}").offer
    assert not offer.choices and "needs a reason" in offer.question


def test_a_negated_command_is_not_offered(game):
    assert not game.send("gm", "Please do not eliminate Bob.").offer


def test_an_offer_tells_a_gm_who_plays_nothing_that_is_hidden(stage):
    def answer(held):
        game = stage.turn(1, Rd01="42 Titan Ogre", Bu01=f"300 Titan {held}", options={"gm": "Red"})
        before, receipt = game.state, game.send("gm", "Take the Lion out of Bu01, because it died.")
        assert game.state == before and receipt.offer.choices
        return receipt

    assert answer("Lion") == answer("Troll")


def test_a_reason_that_begins_with_of_is_published_whole(stage):
    game = stage.opening(gm="greg")
    game.send("gm", "Set the deadline to 5 days because of the holidays.")
    assert [x.ruling.reason for x in game.entries() if x.ruling] == ["because of the holidays."]


def test_sentences_that_name_another_game_are_not_offered_for_this_one(tmp_path):
    club = Club(tmp_path)
    amber, _ = club.start(gm="greg"), club.start("beryl", gm="greg")
    asking = amber.write("gm", "Red's beryl score should be 30, because I mistyped it.")
    assert asking.says("Which game is your mail for")
    (offer,) = club.reply(asking, "beryl")
    assert "beryl" in offer.subject and offer.says("score Red 30")
