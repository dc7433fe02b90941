"""Lines that read as orders but may be meant otherwise, and lines whose meaning a small mark changes."""

import pytest

from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.reading.parser import UNREAD, parse
from tests.support.stage import Stage

RED = Writer("Red", frozenset({"rd01", "rd02", "angel"}), turn=2)
MOVE = "move Rd01 to 24"


def read(text, writer=RED):
    parsed = parse(text.split("|"), writer=writer)
    return "; ".join(str(line.order) for line in parsed.orders), [x.message for x in parsed.doubts]


@pytest.mark.parametrize(
    ("condition", "rolls"),
    [
        ("if roll > 3", "4, 5, 6"),
        ("if roll <3", "1, 2"),
        ("if roll >= 5", "5, 6"),
        ("if roll != 6", "1, 2, 3, 4, 5"),
        ("if roll is not a 1", "2, 3, 4, 5, 6"),
        ("if roll 4+", "4, 5, 6"),
        ("if roll 1 + 3", "1, 3"),
        ("if roll 4..6", "4, 5, 6"),
        ("if I roll 2 or less", "1, 2"),
        ("if roll under 3 or 6", "1, 2, 6"),
        ("if roll 1-3: done|else if roll 3-5", "4, 5"),
    ],
)
def test_a_bound_on_the_roll_is_read(condition, rolls):
    orders, mistakes = read(f"{condition}: {MOVE}")
    assert (orders.split("; ")[-1], mistakes) == (f"if roll {rolls}: {MOVE}", [])


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (f"roll|5: {MOVE}", '"if roll 5:"'),
        (f"roll|(5) {MOVE}|done", '"if roll 5:"'),
        (f"roll|5 -> {MOVE}", '"if roll 5:"'),
        (f"roll|5:|{MOVE}", '"if roll 5:"'),
        (f"roll|1: {MOVE}|2: move Rd02 to 22", '"if roll 1:"'),
        (f"roll|1-3: {MOVE}", '"if roll 1-3:"'),
        (f"plan|5: {MOVE}|end", '"if roll 5:"'),
        (f"if roll not 1 or 2: {MOVE}", UNREAD),
        (f"if roll > 6: {MOVE}", "if roll 1, 4"),
        (f"I was thinking of|{MOVE}", UNREAD),
        (f"Next turn:||{MOVE}", UNREAD),
        ("My options are:|flee|fight", UNREAD),
        (f"roll|Backup Plan:|{MOVE}", UNREAD),
        (f"{MOVE}|done|Actually no, scratch that.", UNREAD),
        (f"Don't run these yet.||{MOVE}", UNREAD),
        ("concede|if you give up an Ogre", "cannot read"),
        ("enter Angel at A1|and the horse behind it in A3", UNREAD),
        (f"{MOVE}|done|Rd02 to", UNREAD),
        ("done|Angel forward", UNREAD),
        (f"{MOVE}|done|Also move the other stack", UNREAD),
        (f"~~{MOVE}~~", "struck out"),
        ("Rd01 -/-> 24", "struck out"),
        ("flee/fight", "only one"),
        ("Concede.|Fight!", "only one"),
        (f"{MOVE}, #2 to 22, done", "begins a comment"),
        ("Blue, concede.", '"press Blue: concede."'),
        ("Bob:|concede", UNREAD),
        (f"{MOVE}. Done. OK?", UNREAD),
        (f"{MOVE}. Done. No.", UNREAD),
        (f"{MOVE}|done|Thanks,|Wait", UNREAD),
        ("Hit the Angel. Sorry, hit the Centaur", UNREAD),
    ],
)
def test_the_judge_asks_where_an_order_may_not_be_meant(text, question):
    assert question in read(text)[1][0]


@pytest.mark.parametrize(
    "text",
    [
        f"1. roll|2. {MOVE}|3. done",
        f"roll|1) {MOVE}|2) done",
        f"-> roll|-> {MOVE}|=> done",
        "roll|move Rd01 to #24; done",
        f"Hi Mike, sorry for the delay - busy week!|My orders:|roll|{MOVE}|done|Cheers,|Thandiwe",
        f"Good evening, Judge. I hope you are well.||Roll. {MOVE}. Done - thanks, Pat||Sent from my iPhone",
        f"Morning all, roll|{MOVE}|done|Good luck Blue! How are things?|-- J.R. (Red)",
        "Thanks for running the game, everybody. Roll the die and then move Rd01 to|24. Done.",
    ],
)
def test_lists_and_harmless_remarks_cost_no_mail(text):
    assert read(text) == (f"roll; {MOVE}; done", [])


@pytest.mark.parametrize(
    ("asked", "text", "order"),
    [
        ("terms", "Agreed", "accept"),
        ("terms", "No deal", "reject"),
        ("spoils", "Angel please", "acquire Angel"),
        ("take", "take 2 of Gold's legions", "take 2"),
        ("give", "give Rd02 and Rd03 to Gold", "give Rd02 Rd03"),
    ],
)
def test_a_short_reply_is_an_order_only_while_its_question_waits(asked, text, order):
    assert read(text, Writer("Red", asked=asked, partners=("Gold",))) == (order, [])
    assert read(text, Writer("Red", asked="move", partners=("Gold",)))[0] == ""


def test_legions_are_given_only_to_the_partner():
    writer = Writer("Red", asked="give", partners=("Gold",))
    orders, (mistake,) = read("give Rd02 to Blue", writer)
    assert not orders and "Blue is not your partner" in mistake


def test_a_carry_in_other_words():
    assert read("strike D4 at C3, any extra hits go to D5") == read("strike D4 at C3 carry D5")


def test_the_legion_that_summons_is_checked(tmp_path):
    game = Stage(tmp_path).battle("Troll:C3", "Ogre:F4", half=4, first_blood=True, Rd03="5 Angel Ogre")
    assert "is Rd02" in game.send("Red", "Rd01 summons the Angel to B1").offer.question
    game.play("Red", "Rd02 summons an Angel out of Rd03 and put it on B1")
    assert game.state.battle.at("B1").name == "Angel"
