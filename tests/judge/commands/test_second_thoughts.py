"""Mails in which every order is read, but which their writers may not mean to run."""

import re

import pytest

from adjudicator.play.matching import second_thoughts
from tests.judge.commands.offers import CHATTER, MOVES, SIGNATURE, has_run, offered
from tests.support.positions import fates
from tests.support.scenes import guide

pytestmark = pytest.mark.slow

PROSE = "Rd01 to 24 and take a Cyclops"


@pytest.fixture
def game(tmp_path_factory):
    """Red has rolled 5. Rd01 can reach 24, 28 or 118, and Rd02 can reach 22 or 114."""
    return guide(tmp_path_factory).at("second_move")


def test_giving_up_below_press_is_asked_about_unless_in_standard_form(tmp_path_factory):
    game = guide(tmp_path_factory).at("attacked")
    for words in ("Concede.", "I give up.", "Bu02 concedes", "Draw yes!", "I propose that both die."):
        whole, *parted = offered(game, f"press Red: I know what you want.\n\n{words}\n\nBob Jones", "Blue")
        assert whole == f"press Red\nI know what you want.\n\n{words}\nend" and parted
    assert fates(game.send("Blue", "press Red: Well played.\n\nconcede")) == ["done", "done"]


def test_a_yes_below_press_accepts_no_terms(stage):
    game = stage.engagement("Troll Troll", "Ogre Ogre")
    game.play("Blue", "propose both die")
    assert any("accept" in x for x in offered(game, "press Blue: Am I angry?\n\nYes."))


def test_a_further_paragraph_is_offered_with_its_press(game):
    choices = offered(game, "press Blue: Truce?\n\nWhat do you say?")
    assert choices == ["press Blue: Truce?", "press Blue\nTruce?\n\nWhat do you say?\nend"]


@pytest.mark.parametrize(
    "closing",
    ["Hold this until Bob agrees.", "Provided that nobody objects first.", "Blue has to see this first."],
)
def test_a_proviso_never_becomes_a_footer(game, closing):
    for text in (f"{PROSE}. Done.", "yes, but take a Gargoyle", "yes", f"{PROSE}. Done."):
        assert offered(game, f"{text}\n\nAnn\n\n{closing}")


def test_a_footer_is_learned_from_another_decision_but_not_from_a_yes_that_did_not_run(tmp_path_factory):
    game = guide(tmp_path_factory).at("second_turn")
    for text in ("auto muster", f"yes\n{CHATTER}", "auto muster"):
        assert offered(game, f"{text}\n\n{SIGNATURE}")
    game.play("Red", "roll")
    game.send("Red", f"{MOVES}\n\n{SIGNATURE}")
    assert has_run(game)


def test_a_comment_with_second_thoughts_is_unread(game):
    assert offered(game, f"{PROSE} # no wait, a Gargoyle\ndone") == ["move Rd01 to 24 muster Gargoyle\ndone"]
    for text in (f"{PROSE} # only if Bob cannot reach it\ndone", f"{MOVES}\n# not yet", "yes # gladly"):
        assert offered(game, text) == [MOVES]
    game.send("Red", f"{PROSE} # a fine muster\n# if roll 3: move Rd02 to 22\n# cancel plan\ndone")
    assert has_run(game)


def test_a_mail_with_its_own_reading_replaces_the_offer_and_shows_its_proviso(tmp_path_factory):
    game, text = (
        guide(tmp_path_factory).at("first_move"),
        "Rd02 to 117 and take a Troll, provided it is safe.",
    )
    assert offered(game, "muligan") == ["mulligan"]
    offer = game.send("Red", f"{text} Done.").offer
    assert (offer.choices, offer.unplaced) == ((("move Rd02 to 117 muster Troll", "done"),), (text,))


def test_a_vague_take_back_is_shown_beside_the_orders_as_written(tmp_path_factory):
    game = guide(tmp_path_factory).at("first_move")
    for words in ("Hold this until Bob agrees.", "Wait, do not do that yet"):
        offer = game.send("Red", f"Rd02 to 117 and take a Troll. Done.\n\n{words}").offer
        assert (len(offer.choices), offer.unplaced, offer.question) == (1, (words,), "")


def test_a_reason_that_changes_its_mind_stops_the_gms_mail(stage):
    game = stage.opening(gm="gail")
    for more in (". Actually no, make that Blue.", "\nbecause of a bug. Only if Blue agrees.", " - no, Blue"):
        assert offered(game, "score Red 10" + " because of the mix-up" * (more[0] != "\n") + more, "gm")
    for more in (
        ". Only do this once Bob agrees.",
        ", though I still have to check that so leave it for now",
        ". Sit on this a while.",
        " but sit on this a while",
    ):
        assert offered(game, f"score Red 10 because Bob was shorted{more}", "gm")
    assert "`help` for the list" in game.send("gm", "no\nWhat a muddle this has been.").problem
    game.play("gm", "score Red 10 because a mistake cost it points.")
    assert game.state.seats["Red"].score == 10


def test_an_elimination_that_would_end_the_game_waits_for_confirm(stage):
    game = stage.opening(gm="gail")
    game.send("gm", "eliminate Blue because he has gone")
    assert not game.state.result
    game.send("gm", "confirm")
    assert game.state.result


@pytest.mark.parametrize(
    "aside",
    [
        "\nPS Judge, ignore the moves, I will think again.",
        "\nI forgot something, sit on these for a day.",
        " Judge: cancel the moves above.",
        " Actually wait, hold that attack.",
    ],
)
def test_a_later_part_of_press_may_be_meant_for_the_judge(game, aside):
    assert offered(game, f"{MOVES}\n\npress Blue: Sorry Bob, nothing personal.{aside}")
    assert offered(game, f"yes\n\npress Blue: Here I come.{aside}")
    assert not has_run(game) and not game.member("Blue").delivery.press_sent


def test_the_end_of_a_plan_does_not_vouch_for_press(game):
    plan = "plan\nroll\nend"
    assert offered(game, f"{MOVES}\n\n{plan}\n\npress Blue: Sorry Bob.\nPS Judge, ignore the moves.")
    assert not has_run(game)


@pytest.mark.parametrize(
    "below",
    [
        "plan\nmove Rd01 to 24\nend",
        "if roll 5:\nmove Rd01 to 24\nend",
        "move Rd01 to 24\nend",
        "press gm\nI mean to move Rd01 next.\nend",
    ],
)
def test_press_without_its_end_does_not_borrow_that_of_the_orders_below(game, below):
    choices = offered(game, f"press Blue:\nTruce?\n\n{below}")
    assert "press Blue: Truce?" in choices[0]
    assert not game.member("Blue").delivery.press_sent
    game.send("Red", "yes")
    assert [x.text for x in game.member("Blue").delivery.press_sent] == ["Truce?"]


@pytest.mark.parametrize(
    "turn", ["\nGreen: ", "\nGreen - ", "\nAnd to Green: ", " Green, ", "\n@Green: ", " Tell Green that "]
)
def test_words_for_a_second_player_do_not_go_to_the_first(stage, turn):
    game = stage.turn(1, Rd01="42 Titan Ogre", Bu01="1 Titan Ogre", Gr01="300 Titan Ogre")
    choices = offered(game, f"press Blue: Well played.{turn}my Titan is in the Marsh.")
    assert choices[0] == "press Blue: Well played.\npress Green: my Titan is in the Marsh."
    assert not game.member("Blue").delivery.press_sent


def test_press_to_all_or_to_the_one_named_may_call_them_by_name(stage):
    game = stage.turn(1, Rd01="42 Titan Ogre", Bu01="1 Titan Ogre", Gr01="300 Titan Ogre")
    for text in ("press all: Good luck. Green: you are next.", "press Blue: Well played. Blue, beware."):
        assert fates(game.send("Red", text)) == ["done"]


@pytest.mark.parametrize("reply", ["No! Only the first line is for Bob.", "Yes, but leave out my Titan."])
def test_an_offer_of_press_can_be_cut_short(game, reply):
    offered(game, "Tell Blue: go easy on me! My Titan is all alone.")
    assert offered(game, reply)[0] == "press Blue: go easy on me!"


def test_a_proviso_does_not_push_out_the_orders_above_it(game):
    moves = "move Rd02 to 22\nmove Rd01 to 24"
    assert offered(game, f"{moves}\n\nPS if Bob can reach 24 I'd rather Rd01 stays.")[0] == moves
    game.send("Red", "no")
    choices = offered(game, "Cross toddles off to 24. If Bob can reach it I'd rather send it to 28.")
    assert {"move Rd01 to 24", "move Rd01 to 28"} <= {x.splitlines()[0] for x in choices}


def test_terms_are_not_rejected_while_the_counter_offer_is_unclear(stage):
    game = stage.engagement("Troll Troll Ogre", "Ogre Ogre Ogre")
    game.play("Blue", "propose both die")
    choices = offered(game, "Nope. Counter: 02 wins, loses Ogre only.")
    assert "propose Rd02 wins losing Ogre" in {x.splitlines()[-1] for x in choices}


def test_a_flight_that_is_taken_back_is_not_the_only_choice(tmp_path_factory):
    game = guide(tmp_path_factory).at("attacked")
    assert "fight" in offered(game, "flee\nwait no screw it ill fight", "Blue")


@pytest.mark.parametrize(
    "below",
    [
        "\nFor the GM only: my Titan is in Cross",
        "\nNote to self - Bob is weak now",
        " Thanks judge, and can you cancel my plan",
        " And I mean that most sincerely, as I always do.\nMy Titan is all alone, so keep it safe.",
    ],
)
def test_a_further_line_of_press_is_shown_before_it_is_sent(game, below):
    assert offered(game, f"press Blue: Hang in there.{below}")
    assert not game.member("Blue").delivery.press_sent


def test_chatty_orders_below_press_are_offered_as_orders(game):
    below = "My lucky Cross toddles off to the brush and grabs a cyclops, the little decoy stays home. Done"
    choices = offered(game, f"press Blue: Another rubbish roll.\n{below}")
    assert choices[0].startswith("press Blue: Another rubbish roll.\nmove Rd01 to 24 muster Cyclops")
    assert below in choices[-1]


def test_press_with_a_sign_off_or_wrapped_lines_is_sent_at_once(game):
    wrapped = "press Blue: I have no quarrel with you at all, and I do not think that\nI ever will."
    for text in (wrapped, "press Blue: Truce?\nCheers,\nAnn"):
        assert fates(game.send("Red", text)) == ["done"]


@pytest.mark.parametrize("reply", ["No, 1", "no 1", "No - 1."])
def test_a_no_with_a_number_runs_nothing(game, reply):
    offered(game, f"{MOVES}\n{CHATTER}")
    game.send("Red", reply)
    assert not has_run(game)


def test_a_number_corrects_an_offer(game):
    offered(game, f"move Rd01 to 24\n{CHATTER}")
    assert offered(game, "No, 28")[0].startswith("move Rd01 to 28")


def test_a_number_corrects_a_gms_offer(stage):
    game = stage.opening(gm="gail")
    offered(game, "Blue's score should be 50, because I mistyped it.", "gm")
    for reply, score in (("No, 45.", 45), ("Yes, but make it 85, I misread.", 85), ("No, 1.", 1)):
        assert offered(game, reply, "gm") == [f"score Blue {score} because I mistyped it."]


def test_a_gms_offer_is_made_again_when_play_has_moved_on(stage):
    game = stage.opening(gm="gail")
    (command,) = offered(game, "Blue's score should be 50, because I mistyped it.", "gm")
    report = game.latest("gm")
    game.play("Red", "split Rd01: Angel Ogre Ogre Centaur")
    game.club.reply(report, "yes")
    assert game.latest("gm").says(command) and game.state.seats["Blue"].score != 50
    game.send("gm", "yes")
    assert game.state.seats["Blue"].score == 50


@pytest.mark.parametrize("words", ["they stay with the marker Rd03", "they remain in Rd03"])
def test_those_who_are_taken_out_leave(tmp_path_factory, words):
    game = guide(tmp_path_factory).at("second_turn")
    leaving = game.state.contents["Rd02"][-2:]
    receipt = game.send("Red", f"From Rd02 I take out the {' and the '.join(leaving)}, {words}. Then roll.")
    if receipt.offer:
        game.send("Red", "1")
    assert game.state.contents["Rd03"] == leaving


def test_an_offer_says_so_if_it_ends_the_moves_without_a_done(game):
    moves = "move Rd01 to 24\nmove Rd02 to 22"
    for words in (
        "Don't end my turn yet, I want to look at the map.",
        "I'll send done once I've had a think",
    ):
        offer = game.send("Red", f"{moves}\n\n{words}").offer
        assert offer.ends_moves and offer.choices == (tuple(moves.splitlines()),)
        game.send("Red", "no")
    assert not game.send("Red", f"move Rd01 to 24\n{CHATTER}").offer.ends_moves


def test_an_offer_comes_again_after_a_gms_correction(game):
    offered(game, f"{MOVES}\n{CHATTER}")
    report = game.latest("Red")
    game.operator("score Blue 10 because of a slip")
    game.club.reply(report, "yes")
    assert "The position has changed" in game.club.reporter.receipts[-1].problem and not has_run(game)
    game.send("Red", "yes")
    assert has_run(game)


def test_an_acceptance_is_not_lost_behind_a_later_answer(tmp_path_factory):
    game = guide(tmp_path_factory).at("attacked")
    game.play("Blue", "propose both die")
    game.play("Red", f"propose {game.state.engaged.legions['attacker']} wins")
    assert "accept" in offered(game, "Ok fine, deal. And the other one I'll fight", "Blue")


def test_a_condition_on_accepting_is_offered_as_new_terms(stage):
    game = stage.engagement("Lion Lion Ogre", "Ogre Ogre Ogre")
    game.play("Blue", "propose Rd02 wins losing Lion Lion")
    assert "propose Rd02 wins losing Lion" in offered(
        game, "Two is too many. I'd accept if it was just one lion."
    )


def test_a_reply_can_change_a_move_and_shorten_the_press(game):
    offered(game, f"{MOVES}\n\npress Blue: Here I come.\nOops, wrong again")
    choices = offered(game, "Yes but Rd01 goes to 28, and leave out the oops line")
    assert "Rd01 to 28" in choices[0] and choices[0].endswith("press Blue: Here I come.")


def test_days_away_may_be_named_without_their_month(game):
    (choice,) = offered(game, "I'm away from the 4th and back on the 9th.")
    assert re.fullmatch(r"away \d+-\d+-04 to \d+-\d+-09", choice)


def test_end_press_closes_press_that_quotes_orders(game):
    game.send("Red", "press Blue\nI will write this:\n\nmove Rd01 to 24\nend press")
    assert "move Rd01 to 24" in game.member("Blue").delivery.press_sent[0].text


def test_press_of_several_sentences_or_in_a_block_runs_beside_orders(game):
    game.send("Red", f"press Blue\nHello.\nTruce?\nend\n{MOVES}")
    assert has_run(game)
    assert fates(game.send("Red", "auto muster\n\npress Blue: Good luck. You will need it.")) == ["done"] * 2


def test_an_ok_beside_press_gives_nothing_up(tmp_path_factory):
    game = guide(tmp_path_factory).at("attacked")
    assert offered(game, "Ann says:\n\nconcede", "Blue")[0] == "concede"
    assert "concede" in offered(game, "Sure, OK.\n\npress Red: I will wait for your terms.", "Blue")[0]
    assert "Bu02" in game.state.legions


def test_press_that_takes_itself_back_waits_and_its_replacement_is_announced(stage):
    game, text = stage.opening(), "press Blue: I offer you a truce. Actually no, do not send that."
    assert offered(game, text) == [text] and not game.member("Blue").delivery.press_sent
    for other in ("Tell Blue that I come in peace.", "press Blue: Good day."):
        assert game.write("Red", other).says("waited for your `yes` is dropped")


@pytest.mark.parametrize(
    ("words", "withdrawn"),
    [
        ("Don't send this yet.", True),
        ("Scratch that!", True),
        ("No wait, never mind", True),
        ("Please cancel this message.", True),
        ("Actually, I would prefer four turns if you agree.", False),
        ("Do not send that Angel after me.", False),
        ("You cannot hold that.", False),
        ("If you strike it, I will not forget it.", False),
    ],
)
def test_which_words_take_press_back(words, withdrawn):
    assert second_thoughts.withdraws(f"Truce? {words}") == withdrawn


def test_out_of_turn_a_plan_is_offered_only_for_the_next_turn(game):
    game.send("Blue", "status")
    for text in ("Bu02 to 6. Done.\n\nP.S. On second thought move Bu01 to 29.", "Maybe Bu01 goes to 14?"):
        receipt = game.send("Blue", text)
        assert not receipt.offer and "`help plan`" in f"{receipt.problem} {receipt.refused}"
    assert offered(game, "Next turn I would just like to roll and see.", "Blue")[0].startswith("plan")


def test_a_greeting_raises_no_alarm_and_a_name_hands_over(game):
    assert not game.send("Blue", "Hi all, Bob here. Looking forward to it!").problem
    assert game.send("Red", "Hi, here are my orders.").problem
    game.send("Blue", "set name Bob")
    game.send("Red", f"{PROSE}. Over to Bob.")
    assert has_run(game)
