"""Prose that the grammar cannot read runs at once only if every word of it is accounted for."""

import random
import re
from datetime import date
from importlib.resources import files

import pytest

from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.reading.repairs import repaired
from adjudicator.play.matching import find_certain, vocabulary
from tests.judge.commands.offers import MOVES, has_run, offered
from tests.play.rig import guide_at
from tests.support.scenes import guide

pytestmark = pytest.mark.slow

PROSE = "My Cross toddles off to Brush 24 and grabs a Cyclops. That's all."


@pytest.fixture
def game(tmp_path_factory):
    """Red has rolled 5. Rd01 can reach 24, 28 or 118, and Rd02 can reach 22 or 114."""
    return guide(tmp_path_factory).at("second_move")


def is_held(game, mail):
    """The offer is then dropped, since a reply to an offer never runs at once."""
    choices = offered(game, mail)
    game.send("Red", "no")
    return bool(choices)


@pytest.mark.parametrize("mail", [PROSE, f"Hmm, okay. {PROSE}", f"{PROSE} Fingers crossed, haha!"])
def test_prose_runs_if_its_other_words_are_harmless(game, mail):
    game.send("Red", mail)
    assert has_run(game)


def test_no_sentence_of_harmless_words_is_harmless_for_that_reason(game):
    for afterthought in (
        "I was only being funny.",
        "Only with good odds.",
        "The odds have to be good.",
        "Let me look at the odds again.",
        "That is too costly.",
        "Oh, I'm not that bold.",
        "I'll do that at the office.",
        "Blue has to be weak.",
        "Yeah, right.",
        "Hmm.",
    ):
        assert is_held(game, f"{PROSE} {afterthought}"), afterthought


def test_orders_that_are_quoted_or_asked_about_do_not_run(game):
    for lead in ("They say", "Why not", "My old orders:", "Blue wrote:", "Shall I say"):
        assert is_held(game, f"{lead} {PROSE}"), lead


REMARKS_ABOVE = [
    "A five is not what I ordered, but there we are.",
    "Blue has been breathing down my neck for long enough.",
    "Time to get stuck in.",
    "My poor Gargoyles are getting a bit lonely.",
    "This is my first game, so please shout if I've done this wrong.",
]


@pytest.mark.parametrize("orders", [PROSE, MOVES])
def test_a_statement_of_fact_is_harmless_above_the_orders_and_not_below(tmp_path_factory, orders):
    for remark in REMARKS_ABOVE:
        game = guide(tmp_path_factory).at("second_move")
        game.send("Red", f"{remark}\n\n{orders}")
        assert has_run(game), remark
    game = guide(tmp_path_factory).at("second_move")
    for remark in ("Blue is too strong.", "That was a silly choice.", "I am not that brave."):
        assert is_held(game, f"{orders}\n\n{remark}"), remark


@pytest.mark.parametrize(("scene", "orders"), [("second_move", MOVES), ("second_turn", "roll")])
def test_no_statement_that_frames_the_orders_is_harmless(tmp_path_factory, scene, orders):
    game = guide(tmp_path_factory).at(scene)
    for remark in (
        "Blue has to be weak.",
        "I am not ready.",
        "I am only joking.",
        "It is for next week.",
        "It is not for today.",
        "This is a draft.",
        "My friend would do it like so.",
        "Blue is bold:",
        "Blue is weak?",
    ):
        assert is_held(game, f"{remark}\n{orders}"), remark


def test_no_free_word_of_a_statement_sets_a_condition_or_quotes():
    rules = files("adjudicator.play.matching").joinpath("remarks.txt").read_text()
    free = set(re.findall(r"[a-z']+", rules[rules.index("\ndeterminer =") : rules.index("# ---- Reasons")]))
    cues = {cue for word in free for cue in vocabulary.CUES.get((word,), ())}
    assert len(free) > 500
    assert not cues & {"proviso", "later", "retract", "musing", "else", "concede", "more", "auto", "sheet"}


def test_what_is_to_follow_is_harmless_only_if_the_mail_does_not_order_it(game):
    assert is_held(game, f"{MOVES}\nI'll send my moves when I have seen the map.")
    assert is_held(game, f"{MOVES}\nI'll think about musters once I've seen the map.")
    assert is_held(game, f"{MOVES}\nStill thinking about Eagle, so don't end my turn.")
    game.send("Red", f"{MOVES}\nI'll tell you who hits whom once I've seen the map.")
    assert has_run(game)


def test_approval_is_harmless_only_beside_the_whole_sheet(game):
    assert is_held(game, "These look good to me.\nmove Rd01 to 28\ndone")
    assert is_held(game, "I like those.\nmove Rd01 to 28\ndone")


def test_an_explanation_is_harmless_only_if_the_orders_bear_it_out(game):
    assert is_held(game, f"{MOVES}\nI went for the Gorgon because I like them.")
    game.send("Red", f"{MOVES}\nI went for the Cyclops because I like them.")
    assert has_run(game)


def test_to_have_an_angel_is_not_to_take_one(stage):
    game = stage.engagement("Titan Troll Troll", "Ogre Ogre", scores={"Red": 95})
    game.play("Blue", "flee")
    for mail in ("I have an Angel.", "Well I have an Angel", "I've an Angel.", "Rd02 has an Angel."):
        assert is_held(game, mail), mail
    game.send("Red", "I'll have an Angel.")
    assert "Angel" in game.state.contents["Rd02"]


def test_a_statement_about_a_move_is_no_order():
    state = guide_at("second_move").now
    for sentence in (
        "Cross is to toddle off to 24.",
        "Cross is toddling to 24 too.",
        "Cross may toddle to 24.",
    ):
        assert find_certain(state, "Red", [sentence], ()), sentence
    for sentence in (
        "Cross is too small to go to 24.",
        "Cross to 24 is off.",
        "Cross to 24 out.",
        "I'm afraid to send Cross to 24.",
        "I am done with sending Cross to 24.",
        "Stop the move of Cross to 24.",
        "Cross to 24 on your order.",
        "He will send Cross to 24.",
        "'Cross toddles to 24'.",
        "Cross to 24, half done.",
    ):
        assert not find_certain(state, "Red", [sentence], ()), sentence


def test_random_small_words_below_the_orders_stop_them():
    draw, state = random.Random(1), guide_at("second_move").now
    small = sorted(
        x[0] for x, lists in vocabulary.HARMLESS.items() if not x[1:] and "interjection" not in lists
    )
    unused = [x for x in small if (x,) not in vocabulary.CUES]
    sentences = ["Cross toddles off to 24."]
    assert find_certain(state, "Red", sentences, ())
    for _ in range(60):
        afterthought = " ".join(draw.sample(unused, draw.randint(1, 5)))
        assert not find_certain(state, "Red", [*sentences, afterthought], ()), afterthought


def test_nothing_is_given_away_beside_a_laugh(tmp_path_factory):
    game = guide(tmp_path_factory).at("attacked")
    for mail in ("I concede. Yeah, right.", "Concede. Haha!", "I concede. Red hopes.", "Haha! Concede."):
        assert "concede" in offered(game, mail, "Blue"), mail
        game.send("Blue", "no")


def test_fighting_rejects_terms(stage):
    game = stage.engagement("Troll Troll", "Ogre Ogre")
    game.play("Blue", "propose both die")
    game.play("Red", "Let's fight it out.")
    assert not game.state.engagement.terms


def test_a_yes_below_a_quoted_line_of_the_sheet_asks_for_it(game):
    mail = "> # move Rd01 to 24\nYes.\n\n> # move Rd02 to 22\nNot this turn.\n\n> done\nYes please."
    assert offered(game, mail)[0] == "move Rd01 to 24\ndone"


@pytest.mark.parametrize(
    ("sentence", "order"),
    [
        ("I am away 2027-12-30 to 2028-01-04", "away 2027-12-30 to 2028-01-04"),
        ("I'll be on holiday between 2027-12-30 and 2028-01-04, sorry.", "away 2027-12-30 to 2028-01-04"),
        ("I would like to offer a draw.", "draw yes"),
        ("Sadly I have to resign from the game.", "resign"),
        ("Could you change my timezone to Europe/Oslo please?", "set timezone Europe/Oslo"),
    ],
)
def test_an_order_that_is_not_play_is_offered_from_a_sentence(game, sentence, order):
    assert offered(game, sentence) == [order]


def test_a_quoted_order_may_be_only_what_the_mail_answers(game):
    mail = "> move Rd02 to 22\n\nNot on your life. Cross toddles off to 24 for a Cyclops. That's all."
    assert MOVES in offered(game, mail)


def test_a_request_to_pass_words_on_offers_only_those_words(game):
    assert offered(game, 'Would you also tell the others from me, "Good luck"?') == ["press all: Good luck"]


def test_a_denied_side_matter_is_not_offered(game):
    assert not game.send("Red", "I am never going to resign.").offer


def test_a_heading_with_a_colour_and_a_round_is_no_move(stage):
    game = stage.battle("Troll:D2 Ogre:D1", "Lion:D4 Centaur:F2")
    game.play("Red", f"Red, round {game.state.battle.round}.", "move D2 to D3", "strike D3 at D4")
    assert game.strikes()[0] == "D3>D4"


def test_abbreviations_with_capitals_are_not_lost_as_a_signature(stage):
    game = stage.battle("Ranger:D3 Ranger:E3 Ogre:A1", "Lion:D4 Lion:E4")
    assert "strike D3 at D4\nstrike E3 at D4" in offered(game, "Both Rgrs on Li D4.\n\nQZ")[0]


def test_a_business_card_under_the_writers_own_name_costs_no_yes(game):
    game.play("Red", "set name Ann Lee")
    card = "Ann Lee | Senior Surveyor\nMarlow & Tate LLP | desk@example.org"
    for closing in (f"{card}\nProvisional Orders", f"Pending Approval\n{card}", f"{card}\nNot yet, please."):
        assert is_held(game, f"{MOVES}\n\n{closing}"), closing
    game.send("Red", f"{MOVES}\n\nAnn Lee | Harbour Bindery\nTel 020 7946 0105")
    assert has_run(game)


def test_the_orders_as_written_are_the_first_choice(game):
    assert offered(game, f"{MOVES}\nPS do not run this until Blue answers me")[0] == MOVES
    game.send("Red", "no")
    choices = offered(game, "Cross to 24 with a Cyclops. Leave the turn open please, I may still move Eagle.")
    assert choices[0] == "move Rd01 to 24 muster Cyclops"
    assert not any("done" in x for x in choices)


@pytest.mark.parametrize("mail", ["Oops, take back the Cross move please.", "Please undo the Cross move."])
def test_a_move_that_is_taken_back_takes_its_muster_along(game, mail):
    game.play("Red", "move Rd01 to 24 muster Cyclops")
    assert offered(game, mail)[0] == "undo all"


def test_characters_of_one_kind_enter_in_whichever_order_works(stage):
    game = stage.battle("Troll: Troll:", "Ogre:D6")
    game.play("Red", "Trolls to A1 and A2.")
    assert {x.hex for x in game.state.battle.pieces if x.name == "Troll"} == {"A1", "A2"}


@pytest.mark.parametrize(
    ("span", "days"),
    [
        ("from 10 to 14 January", "2027-01-10 to 2027-01-14"),
        ("Jan 10-14", "2027-01-10 to 2027-01-14"),
        ("from the 30th of December until the 2nd of January", "2026-12-30 to 2027-01-02"),
        ("between March 3 and April 1, 2028", "2028-03-03 to 2028-04-01"),
    ],
)
def test_days_away_may_be_named_by_their_month(span, days):
    writer = Writer(today=date(2026, 12, 31))
    assert list(map(str, repaired(f"I will be away {span}.", "player", writer))) == [f"away {days}"]
    assert not repaired("I will be away from 30 to 31 February.", "player", writer)
