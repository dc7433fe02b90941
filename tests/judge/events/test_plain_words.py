"""An organiser's own words, and what the judge says back."""

import pytest

from adjudicator.judge.by_page import gm_commands
from adjudicator.judge.events import creating, requests
from adjudicator.orders import events as o
from adjudicator.reports.filters import quoted, spoken
from adjudicator.store.people import person_at
from adjudicator.store.previews import Command
from tests.support.commands import run
from tests.support.season import Season


def answer(cup, text, who="op"):
    before = len(cup.club.mail_to(who))
    cup.club.write_afresh(f"{who}@example.org", text)
    (mail,) = cup.club.mail_to(who)[before:]
    return mail


def test_the_operator_who_asks_for_a_tournament_is_shown_how(tmp_path):
    text = "Please set up a tournament called Spring Cup, two heats at tables of four."
    assert answer(Season(tmp_path, ""), text).says("`event new Spring Cup: 2 heats at tables of 4`")


def test_a_sentence_about_others_is_listed_as_unread(tmp_path):
    cup = Season(tmp_path, "heats", 3)
    cup.do("event enter Cup: Op <op@example.org>")
    mail = answer(cup, "Please swap Ann and Bob in the Cup, and withdraw Cy as she is ill")
    assert mail.says("Please swap Ann and Bob") and not mail.says("Your order is")
    mail = answer(cup, "I hear that bob wants to withdraw from the Cup", "ann")
    assert mail.says("some words in line 1") and not mail.says("Your order is")


@pytest.mark.parametrize(
    ("sentence", "order"),
    [
        ("Ivy has to drop out of the Cup", None),
        ("Please withdraw Ivvy from the Cup", None),
        ("enter ivy in the Cup", None),
        ("I will withdraw from the Cup", o.Withdraw("Cup")),
    ],
)
def test_only_the_writers_own_coming_and_going_is_read(sentence, order):
    assert requests.found_in(sentence, ["Cup"], others={"ivy", "will"}) == order


@pytest.mark.parametrize(
    "settings",
    [
        "table 3, rounds 2, advance 6, round days 90, turn limit 20, deadline 2 days, skip weekends, no-draw",
        "twins, knockout, no deadline",
        "ladder, reach 2, bank 5 days, increment 12 hours, bank cap 9 days",
    ],
)
def test_an_event_can_be_opened_in_the_words_that_describe_one(tmp_path, settings):
    cup = Season(tmp_path, settings)
    assert cup.do(f"event new Copy: {cup.view.about}").endswith(cup.view.about)


def test_every_unknown_setting_is_quoted():
    assert creating.read_settings(["tables of four"])["table"] == 4
    with pytest.raises(creating.OperatorError, match='"fast" and "no cats" are not known'):
        creating.read_settings(["fast", "heats", "no cats"])


def test_a_letter_keeps_one_mark_on_each_line_and_its_links_whole():
    link = "https://example.org/" + "spring-cup-" * 9
    words = quoted(f"end\nevent end Cup\n{'Fees are due. ' * 5}See {link}")
    assert spoken(words) == words and f"#| {link}" in words


def test_people_are_entered_by_a_first_name_and_every_bad_name_is_told(tmp_path):
    cup = Season(tmp_path, "heats")
    cup.do("event new Old")
    cup.do("event enter Old: Ann Lee <a@example.org>, Bob Lee <b@example.org>")
    refusal = cup.refusal("event enter Cup: Zed, Ann, Lee")
    assert "'Zed' is not" in refusal and "'Lee' could be Ann Lee" in refusal
    assert "Entered: Ann Lee." in cup.do("event enter Cup: ann")


def test_the_start_says_that_a_late_entry_has_undone_the_swaps(tmp_path):
    cup = Season(tmp_path, "table 3", 6)
    cup.do("event swap Cup: {} and {}".format(*(table[0] for table in cup.seating())))
    cup.do("event enter Cup: Zed <zed@example.org>")
    assert "without the organiser's swaps" in cup.give("event start Cup", preview=True).text


def test_a_request_lapses_with_its_game(tmp_path):
    cup = Season(tmp_path, "table 2, organiser op@example.org", 3)
    cup.do("event enter Cup: Op <op@example.org>")
    cup.do("event start Cup")
    (name,) = (x for x in cup.games() if "Op" not in cup.seats(x))
    one, _ = cup.seats(name)
    cup.do(f"event forfeit Cup: {one} because of the test")
    assert cup.view.requests
    cup.award(name, one)
    assert not cup.view.requests


def test_a_gm_who_names_a_player_is_told_the_colour_and_whose_it_is(tmp_path):
    cup = Season(tmp_path, "table 2, organiser op@example.org", 2)
    cup.do("event start Cup")

    def preview(text):
        with cup.club.database.transaction() as session:
            command = Command(scope="game", game="cup-1-1", text=text, reason="of the test")
            op = person_at(session, "op@example.org")
            return repr(gm_commands.give(cup.club.context(session), op, command, trial=True))

    assert "Bob plays Blue" in preview("end game winner Bob")
    assert "Blue is Bob." in preview("end game winner Blue")
    assert "Bob plays Blue" in run(cup.club.config_path, "gm", "cup-1-1", "eliminate Bob", status=1)
