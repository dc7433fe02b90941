"""Run, offer or ask: what the judge does with a mail that it cannot wholly read, and with the answer."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from adjudicator.orders.reading.parser import parse
from adjudicator.orders.reading.sender import Sender
from tests.judge.commands.offers import CHATTER, MOVES, SIGNATURE, has_run, offered
from tests.support.club import Club
from tests.support.positions import fates
from tests.support.scenes import guide


@pytest.fixture
def game(tmp_path_factory):
    """Red has rolled 5. Rd01 can reach 24, 28 or 118, and Rd02 can reach 22 or 114."""
    return guide(tmp_path_factory).at("second_move")


@pytest.mark.parametrize(
    "yes",
    [
        "yes",
        "Y",
        "Yes please!\n\nThanks,\nPriyanka",
        "Yep, that's it.",
        "OK",
        "Looks good to me",
        "1",
        "\U0001f44d",
    ],
)
def test_yes_as_people_write_it(yes):
    parsed = parse(yes.splitlines(), sender=Sender(was_offered=True))
    assert (parsed.answer.yes, parsed.doubts) == (True, [])


def test_orders_beside_chatter_are_offered_and_run_on_a_yes(game):
    assert offered(game, f"{MOVES}\n{CHATTER}") == [MOVES]
    assert fates(game.send("Red", "Yes please!")) == ["done", "done"]
    assert has_run(game)


def test_the_answer_leads_with_the_offer_and_its_link_answers_it(stage):
    game = stage.turn(1, Rd01="42 Titan Ogre Ogre", Rd02="20 Lion Lion", Bu01="300 Titan Lion")
    mail = game.write("Red", f"Rd01 to 1. Done. {CHATTER}")
    assert "Nothing has been done yet" in mail.subject
    shown = ["Did you mean this?", "move Rd01 to 1\n", "could not place", CHATTER, "Order sheet"]
    assert sorted(shown, key=mail.text.index) == shown
    assert game.report("Red").offer.view.legions["Rd01"].land == 1
    (link,) = re.findall(r"`yes`: <(\S+)>", mail.text)
    game.club.write_afresh("Red", parse_qs(urlsplit(link).query)["body"][0].replace("\r\n", " "))
    assert (game.land("Rd01"), game.state.mover) == (1, "Blue")


def test_an_offer_runs_once_however_often_yes_arrives(game):
    offered(game, f"{CHATTER}\n\npress Blue: hello")
    report = game.latest("Red")
    game.club.reply(report, "yes")
    told = len(game.club.mail_to("Blue"))
    game.club.reply(report, "yes")
    assert "no longer open" in game.club.reporter.receipts[-1].problem
    assert (len(game.club.mail_to("Blue")), len(game.member("Blue").delivery.press_sent)) == (told, 1)


def test_a_yes_to_another_report_never_runs_the_newest_offer(game):
    plain = game.latest("Red")
    offered(game, f"move Rd01 to 28\ndone\n{CHATTER}")
    older, before = game.latest("Red"), game.state
    offered(game, f"{MOVES}\nOn my way to the dentist.")
    for report in (older, plain):
        game.club.reply(report, "yes")
        assert game.state == before
    game.send("Red", "yes")
    assert has_run(game)


@pytest.mark.parametrize("between", ["no", "No thanks.", "move Rd02 to 22", "No, move Rd02 to 22"])
def test_no_or_other_orders_drop_the_offer(game, between):
    offered(game, f"{MOVES}\n{CHATTER}")
    report = game.latest("Red")
    assert game.send("Red", between).offer is None
    game.club.reply(report, "yes")
    assert (game.land("Rd01"), game.land("Rd02")) == (400, 22 if "22" in between else 117)


@pytest.mark.parametrize("between", ["status", "Thanks!", "memo Bu02 is weak", "Let me think."])
def test_a_mail_that_orders_no_play_leaves_the_offer_open(game, between):
    offered(game, f"{MOVES}\n{CHATTER}")
    assert offered(game, between) == [MOVES]
    game.send("Red", "yes")
    assert has_run(game)


@pytest.mark.parametrize(
    "text", ["yes, but not yet", "Yes\nOn second thoughts, wait", "yes?", "yes\nno", "Yes\nChanged My Mind"]
)
def test_a_yes_with_unread_words_does_not_run_even_twice(game, text):
    offered(game, f"{MOVES}\n{CHATTER}")
    offered(game, text)
    offered(game, text)


def test_a_yes_with_a_change_is_offered_as_a_whole(game):
    offered(game, f"{MOVES}\n{CHATTER}")
    (choice,) = offered(game, "Yes, and move Rd02 to 22")
    assert sorted(choice.splitlines()) == ["done", "move Rd01 to 24 muster Cyclops", "move Rd02 to 22"]


@pytest.mark.parametrize("ending", ["done", "That's all."])
def test_an_ending_in_reply_to_an_offer_keeps_the_offered_moves(game, ending):
    offered(game, f"move Rd01 to 24 muster Cyclops\n{CHATTER}")
    assert offered(game, ending) == [MOVES]
    game.send("Red", "Yes, done")
    assert has_run(game)


def test_a_number_answers_a_line_that_fits_several_orders(tmp_path_factory):
    game = guide(tmp_path_factory).at("strike_back")
    choices = offered(game, "Gargoyle strikes", "Blue")
    assert sorted(choices) == ["strike C3 at C4", "strike C3 at D4"]
    assert offered(game, "yes", "Blue") == offered(game, "7", "Blue") == choices
    assert game.send("Blue", "2.").understood[0].order == choices[1]


def test_an_offer_is_repeated_in_the_reminder_and_lapses_with_its_decision(stage):
    game = stage.turn(1, Rd01="42 Titan Ogre Ogre", Bu01="300 Titan Lion")
    game.send("Blue", "status")
    offered(game, f"move Rd01 to 1\ndone\n{CHATTER}")
    (reminder,) = [x for x in game.club.wait(days=2, hours=2) if x.to.startswith("red")]
    assert "Reminder" in reminder.subject and reminder.says(
        "reading of your mail: " + "-" * 60 + " move Rd01 to 1"
    )
    assert game.land("Rd01") == 42
    game.operator("place Rd01 at 41 because it stood wrongly")
    game.club.reply(reminder, "yes")
    assert "position has changed" in stage.receipts[-1].problem and game.land("Rd01") == 41


def test_an_illegal_order_beside_chatter_is_refused_and_can_be_appealed(game):
    receipt = game.send("Red", f"move Rd01 to 25\ndone\n{CHATTER}")
    (refused,) = receipt.refused
    assert (refused.line, bool(refused.rule), refused.number) == ("move Rd01 to 25", True, 1)
    assert (receipt.offer, receipt.unread) == (None, [CHATTER])


@pytest.mark.parametrize(
    "order",
    ["draw yes", "auto muster", "press Blue: peace?", "plan\nroll\nend", "away 2027-01-10 to 2027-01-12"],
)
def test_orders_that_are_not_play_wait_too(game, order):
    def kept():
        red = game.member("Red")
        return red.ahead, red.attendance.away, game.member("Blue").delivery, game.state

    before = kept()
    assert offered(game, f"{order}\n\nForget it, I was only thinking aloud.") == [order]
    assert kept() == before
    assert fates(game.send("Red", "yes")) == ["done"]


def test_the_gms_commands_wait_too(stage):
    game = stage.opening(gm="gail")
    assert offered(game, "score Red 40 because of a bug\nBut first ask Blue.", "gm") == [
        "score Red 40 because of a bug"
    ]
    game.send("gm", "yes")
    assert game.state.seats["Red"].score == 40


def test_a_confirm_beside_unread_words_is_offered_and_then_needs_only_a_yes(game):
    game.send("Red", "resign")
    assert offered(game, f"confirm\n{CHATTER}") == ["resign"]
    assert fates(game.send("Red", "yes")) == ["done"] and game.state.result


def test_the_sheet_is_not_taken_for_the_offer(stage):
    game = stage.turn(1, Rd01="42 Titan Ogre Ogre", Rd02="20 Lion Lion", Bu01="300 Titan Lion")
    offered(game, f"move Rd01 to 1\n{CHATTER}")
    assert offered(game, "As on the sheet.") == ["move Rd01 to 1"]


def test_the_lobby_takes_no_confirm_beside_unread_words(tmp_path):
    club = Club(tmp_path, "lobby = true")
    (asked,) = club.write_afresh("ann", f"create amber\n{CHATTER}")
    (again,) = club.reply(asked, "confirm\nOr maybe next week.")
    assert again.says("Did you mean this?") and again.says("Or maybe next week.")
    assert not again.says("You have a seat")
    assert club.reply(again, f"Yes\n\n{SIGNATURE}")[0].says("You have a seat in amber")


def test_yes_takes_the_only_angel_on_offer(stage):
    game = stage.engagement("Troll Troll", "Ogre Ogre", scores={"Red": 99})
    game.play("Blue", "concede")
    assert game.send("Red", "yes").understood[0].order == "acquire Angel"


def test_yes_answers_a_question_that_has_one_thing_on_offer(stage):
    game = stage.engagement("Troll Troll", "Ogre Ogre")
    assert game.send("Blue", "yes").problem and game.asked == ("Blue", "fight")
    game.play("Blue", "propose both die")
    assert game.send("Red", "OK").problem and game.asked == ("Red", "terms")
    assert game.send("Red", "Yes please.").understood[0].order == "accept"


def test_a_yes_that_may_be_meant_for_another_player_is_offered(stage):
    game = stage.engagement("Troll Troll", "Ogre Ogre")
    game.play("Blue", "press Red: are you well?", "", "propose both die")
    assert offered(game, "Yes") == ["accept"]


@pytest.mark.parametrize(
    "footer",
    [
        SIGNATURE,
        "Ann\nLive long and prosper",
        "-- \nAnn\nWhen in doubt, don't panic",
        'Ann\n-- \n"Never teleport angry."',
        "Ann\n-- \nChange is the only constant",
        "Sent by Bell over the largest network in the Plains.",
        "Yours in eternal bafflement,\nAnn",
        "Marlow and Tate | Test Engineering | ext. 4417",
        "Marlow & Tate | 410 N. Main St., Suite 2\n(937) 555-0142",
    ],
)
def test_a_footer_costs_one_yes(game, footer):
    assert offered(game, f"move Rd01 to 24 muster Cyclops\n\n{footer}") == ["move Rd01 to 24 muster Cyclops"]
    assert fates(game.send("Red", f"yes\n\n{footer}")) == ["done"]
    offered(game, f"done\n\n{footer}\nP.S. Not before Blue has answered.")
    assert fates(game.send("Red", f"move Rd02 to 22\n\n{footer}")) == ["done"]


@pytest.mark.parametrize("footer", ["Ann\nIf it ain't broke, don't fix it", "Live long and prosper"])
def test_a_line_without_the_form_of_a_signature_is_learned_once_it_stands_below_dashes(game, footer):
    offered(game, f"move Rd01 to 24\n\n{footer}")
    assert "`--`" in game.send("Red", f"yes\n\n{footer}").offer.question
    assert fates(game.send("Red", f"yes\n--\n{footer}")) == ["done"]
    assert fates(game.send("Red", f"move Rd02 to 22\n\n{footer}")) == ["done"]


def test_a_writers_initial_is_no_answer(game):
    game.play("Red", "set name Nora")
    offered(game, f"{MOVES}\n{CHATTER}\nN.")
    game.send("Red", "yes\n\nN.")
    assert has_run(game)


def test_a_salutation_is_learned_like_a_signature(tmp_path_factory):
    game = guide(tmp_path_factory).at("second_turn")
    offered(game, "Szia barátom,\nauto muster")
    game.play("Red", "roll")
    game.send("Red", f"Szia barátom,\n{MOVES}")
    assert has_run(game)


def test_a_list_of_moves_may_be_sent_again_with_more(game):
    game.send("Red", "move Rd01 to 24")
    assert fates(game.send("Red", "move Rd01 to 28")) == ["refused"]
    game.send("Red", MOVES)
    assert has_run(game) and "Cyclops" in game.state.contents["Rd01"]


@pytest.mark.parametrize(
    "closing",
    [
        "Let me sleep on it.",
        "Cheers,\nAnn\nActually, scratch that.",
        "Make That Ogre",
        "-- \nAnn\nP.S. Hang on",
    ],
)
def test_a_take_back_is_no_footer_however_often_it_is_sent(game, closing):
    for orders in (MOVES, MOVES, "no", MOVES):
        before = game.state
        game.send("Red", f"{orders}\n\n{closing}")
        assert game.state == before


def test_hard_wrapped_press_arrives_whole(game):
    text = "I have no quarrel with you, and I do not think I will ever\nconcede. Peace?\nThink it over."
    assert offered(game, f"press Blue: {text}\nSent from my iPhone\n\n{MOVES}")
    game.send("Red", "yes")
    assert game.member("Blue").delivery.press_sent[0].text == text.replace("ever\n", "ever ")
    assert has_run(game)


def test_orders_in_the_paragraph_of_press_neither_run_nor_reach_the_enemy(game):
    parted, whole = offered(game, f"press Blue: peace?\n{MOVES}")
    assert (parted, whole) == (f"press Blue: peace?\n{MOVES}", f"press Blue\npeace?\n{MOVES}\nend")
    assert not game.member("Blue").delivery.press_sent
    game.send("Red", "1")
    assert has_run(game) and game.member("Blue").delivery.press_sent[0].text == "peace?"


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("Tell Blue that I come in peace. Truly.", "press Blue: I come in peace. Truly."),
        (f"Dear Blue,\n\nI come in peace.\n\n{MOVES}", f"press Blue: I come in peace.\n{MOVES}"),
        ("press Blue: beware.\nRd02 to 114\nOr else.", "press Blue\nbeware.\nRd02 to 114\nOr else.\nend"),
        ("pres Blue: hello", "press Blue: hello"),
        ("auto musetr", "auto muster"),
    ],
)
def test_words_for_another_player_and_slips_are_offered(game, text, choice):
    assert offered(game, text)[-1] == choice


def test_terse_strikes_below_the_moves_are_not_taken_for_a_signature(tmp_path_factory):
    game = guide(tmp_path_factory).at("maneuver")
    choices = offered(game, "Cyc C3, Ang B3\nCyc r/s C4, B3 r/s C4\n-dk", "Blue")
    assert "strike C3 at C4\nstrike B3 at C4" in choices[0]


def test_a_table_with_bars_is_no_quote(game):
    table = "| Stack | To | Muster |\n|---|---|---|\n| Cross | 24 | Cyclops |\nDone."
    game.send("Red", table)
    assert has_run(game)


def test_quoted_words_for_another_player_are_offered_as_press(game):
    choices = offered(game, f'{MOVES}\nOh, and pass a word to Blue: "Nice Jungle."')
    assert choices == [f"{MOVES}\npress Blue: Nice Jungle."]


def test_no_drops_a_request_to_confirm(stage):
    game = stage.opening()
    asked = game.write("Red", "resign")
    (answer,) = game.club.reply(asked, "No, thanks")
    assert answer.says("you said no")
    game.club.reply(asked, "confirm")
    assert not game.state.result


@pytest.mark.parametrize("words", ["instead of the ranger", "rather than a ranger", ", not the ranger"])
def test_a_change_of_recruit_gives_up_no_muster(stage, words):
    game = stage.turn(roll=1, Rd01="100 Titan Lion Lion", Rd03="200 Lion Lion", Bu01="300 Titan Ogre")
    game.play("Red", "move Rd01 to 101", "move Rd03 to 6", "done")
    choices = offered(game, f"{CHATTER} And give Cross a lion {words}")
    assert choices[0] == "muster Rd01 Lion" and not any("none" in x for x in choices)


def test_to_keep_a_character_back_is_not_to_abandon_it(stage):
    game = stage.battle("Angel: Lion:", "Troll:A1 Troll:A2")
    choices = offered(game, f"Lion to D2. Keep the Angel back at E1. {CHATTER}")
    assert "enter Angel at E1" in choices[0] and not any("abandon" in x for x in choices)
    assert "abandon Angel" in offered(game, f"Lion to D2 and the Angel stays outside. {CHATTER}")[0]
