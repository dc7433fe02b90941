"""Mail to the lobby in ordinary sentences."""

import re
from datetime import timedelta

import pytest

from tests.judge.lobby.test_lobby import ask, confirmed, games
from tests.support.club import Club
from tests.support.written import mails_in


def _club(folder):
    club = Club(folder, 'lobby = true\noperator = "gm@example.org"')
    club.start(allowed=timedelta())
    confirmed(club, "eve", "create coral for 3 players")
    return club


@pytest.fixture
def club(tmp_path):
    return _club(tmp_path)


@pytest.fixture(scope="module")
def unchanging(tmp_path_factory):
    return _club(tmp_path_factory.mktemp("lobby"))


def offers(answer):
    return "; ".join(
        re.findall(r"`([^`]+)`(?:, reply to this mail| was refused)", " ".join(answer.text.split()))
    )


@pytest.mark.parametrize(("text", "meant"), mails_in(__file__, "mails.txt"))
def test_a_first_mail_gets_the_order_or_the_answer_that_it_asks_for(unchanging, text, meant):
    unchanging.now += timedelta(days=1)
    unchanging.tick()
    answer = ask(unchanging, "zoe", f"{text}\n\nZoe")
    if meant.startswith('"'):
        assert answer.says(meant.strip('"')) and not offers(answer)
    else:
        assert offers(answer) == meant


def test_an_offer_lists_the_words_that_it_did_not_use(club):
    text = "Please create a game called jade for 3 players, with purple dice, see http://pills.example/buy"
    answer = ask(club, "zoe", text)
    assert offers(answer) == "create jade for 3 players"
    assert answer.says("could not place") and answer.says("purple dice") and not answer.says("pills")


def test_an_offer_that_uses_every_word_lists_none(club):
    text = "Please create a game called jade for 3 players, with 2 days per move, and invite dan@example.org."
    assert not ask(club, "zoe", text).says("could not place")


def test_terms_that_no_game_can_have_are_refused_with_the_cause(club):
    answer = ask(club, "zoe", "I'd like to start a game called jade for nine players.")
    assert answer.says("from 2 to 6") and not offers(answer)


def test_a_reply_changes_the_terms_of_an_offer(club):
    asking = ask(club, "zoe", "create jade for 3 players\nset name Zoe")
    (again,) = club.reply(asking, "Yes, but with 2 days per move instead of 3.")
    assert offers(again) == "set name Zoe; create jade for 3 players deadline 2 days"
    assert "jade" not in games(club)
    assert club.reply(again, "yes")[0].says("2 days a decision")


@pytest.mark.parametrize("reply", ["Yes please, count me in!", "Yes, I would like to join coral.", "I'm in!"])
def test_a_yes_that_only_repeats_the_request_confirms_it(club, reply):
    assert club.reply(ask(club, "zoe", "join coral"), reply)[0].says("You have a seat in coral")


@pytest.mark.parametrize(
    "reply", ["Yes, count me in if Bob plays.", "Don't count me in.", "Yes, count me out.", "Am I in coral?"]
)
def test_a_reply_with_a_doubt_confirms_nothing(club, reply):
    club.reply(ask(club, "zoe", "join coral"), reply)
    assert ask(club, "ann", "games").says("1 of 3 seats taken")


def test_a_reply_that_cannot_be_read_is_told_which_words_failed(club):
    (answer,) = club.reply(ask(club, "zoe", "games"), "Purple monkey dishwasher")
    assert answer.says("could not place: Purple monkey dishwasher") and answer.says("`join coral`")
    assert not answer.says("Rd02") and not ask(club, "zoe", "help").says("Rd02")


def test_somebody_with_a_seat_hears_that_nothing_is_needed(club):
    assert ask(club, "eve", "Hi, when does coral start? Do I need to do anything?").says("need do nothing")


def test_a_players_keyless_mail_about_its_game_still_gets_the_warning(club):
    assert "No valid key" in ask(club, "Red", "Here is my move in the game amber: Rd01 to 5").subject
    assert ask(club, "Red", "Is there another game that I could join?").says("`join coral`")


def test_the_welcome_is_within_the_limits_and_repeats_no_words(club):
    mails = [x for _ in range(8) for x in club.write_afresh("victim", "Play games and buy pills")]
    assert len(mails) == 5 and not any(mail.says("pills") for mail in mails)
    head = "From: bot@example.org\nTo: judge@example.org\nAuto-Submitted: auto-generated\nSubject: Titan"
    assert club.deliver(f"{head}\n\nCan I join a game?\n".encode(), "bot@example.org") == []
