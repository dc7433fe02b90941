"""What the judge does about lines that it cannot read or run, and what it hands back."""

from secrets import token_hex

import pytest

from tests.support.positions import fates
from tests.support.scenes import asks, guide

MARKER = "== Write your orders above this line =="
WROTE = "On 2027-01-04 12:00, Titan Judge wrote:"


@pytest.fixture
def game(tmp_path_factory):
    """Red has rolled 5. Rd01 can reach 24, 28 or 118, and Rd02 can reach 22 or 114."""
    return guide(tmp_path_factory).at("second_move")


def write(game, body):
    """A mail with this very body."""
    report = game.latest("Red").message["Message-ID"]
    head = f"From: red@example.org\nMessage-ID: <{token_hex()}@x>\nIn-Reply-To: {report}"
    game.club.deliver(f"{head}\n\n{body}\n".encode(), "red@example.org")
    return game.club.reporter.receipts[-1]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("move Rd01 to 24\n-- \nmove Rd02 to 22\ndone", '"--"'),
        (f"move Rd01 to 24\n> move Rd02 to 22\n> done\n\n{WROTE}\n> {MARKER}", '">"'),
        ("move Rd01 to 24\n> move Rd02 to 22\ndone", '">"'),
        (f"move Rd01 to 24\n{WROTE}\n> move Rd02 to 22\n> done\n> {MARKER}\n> undo", "inside the quoted"),
        (
            f"move Rd01 to 24\n-----Original Message-----\nmove Rd02 to 22\ndone\n{MARKER}",
            "inside the quoted",
        ),
    ],
)
def test_orders_that_stand_where_nothing_is_read_stop_the_mail_and_are_offered(game, body, cause):
    before, receipt = game.state, write(game, body)
    assert game.state == before
    assert cause in receipt.offer.question
    assert receipt.offer.choices == (("move Rd01 to 24", "move Rd02 to 22", "done"),)


@pytest.mark.parametrize(("opening", "mark"), [("", ""), ("", "> "), ("-----Original Message-----\n", "")])
def test_the_orders_of_the_writers_own_earlier_mail_are_no_part_of_a_reply_to_it(game, opening, mark):
    headers = "From: {}\nSent: Monday, January 4, 2027 12:00\nTo: {}\nSubject: RE: Titan\n\n".format
    old = f"{headers('Ann', 'Judge')}move Rd02 to 22\ndone\n\n{headers('Judge', 'Ann')}{MARKER}"
    quote = "\n".join(mark + line for line in old.splitlines())
    offer = write(game, f"Sorry, I meant\nmove Rd01 to 24\n\n{opening}{quote}").offer
    assert (offer.choices, offer.question) == ((("move Rd01 to 24",),), "")


@pytest.mark.parametrize(
    "rest",
    [
        f"\n{WROTE}\n> {MARKER}\n> move Rd02 to 22",
        f"\n{WROTE}\n> move Rd02 to 22",
        f"\n{WROTE}\n> roll\n> move Rd01 to 28\n> done\n> > {MARKER}",
        "\n-- \nAnn\nStatus\nMuster Point Warden",
        f"{WROTE}\n> {MARKER}",
    ],
    ids=["report", "trimmed report", "own earlier mail", "signature", "glued to the heading"],
)
def test_a_quote_or_signature_without_a_legal_order_of_the_writers_costs_nothing(game, rest):
    assert fates(write(game, f"move Rd01 to 24\ndone{rest}")) == ["done", "done"]


@pytest.mark.parametrize("gap", ["\n", " "])
def test_a_link_survives_losing_its_line_breaks(game, gap):
    lines = [
        "if roll 1: move Rd01 to 20 ;",
        "move Rd02 to 22 ;",
        "done ;",
        "",
        f"key {game.latest('Red').key}",
    ]
    assert fates(write(game, gap.join(lines))) == ["skipped", "done", "done"]


def test_a_sheet_that_has_run_together_is_not_cut_short_at_its_first_comment(game):
    receipt = write(game, f"move Rd01 to 24 # Cyclops move Rd02 to 22 done key {game.latest('Red').key}")
    assert "run the lines together" in receipt.refused[0].text
    assert game.land("Rd01") == 400


def test_all_mistakes_are_named_at_once(game):
    receipt = asks(game, "Red", "move Rd01 to 25\nmvoe Rd02 to 22\nauto musetr\ndone")
    assert [x.line for x in receipt.refused] == ["move Rd01 to 25", "mvoe Rd02 to 22", "auto musetr"]
    receipt = asks(game, "Red", "move Rd01 to 25\nmove Rd02 to 23\ndone")
    assert [(x.line, x.number) for x in receipt.refused] == [
        ("move Rd01 to 25", 2),
        ("move Rd02 to 23", None),
    ]


@pytest.mark.parametrize(
    ("line", "suggested"),
    [
        ("Eagle to the mrash, recriut a Troll", "move Rd02 to 22 muster Troll"),
        ("mvoe Rd01 to 25", ""),
        ("if roll 5:\nmvoe Rd01 to 24\ndone", "if roll 5: move Rd01 to 24; if roll 5: done"),
    ],
)
def test_a_suggestion_would_run_and_drops_nothing(game, line, suggested):
    offer = asks(game, "Red", line).offer
    assert (
        ["; ".join(choice) for choice in offer.choices] == [suggested]
        if suggested
        else not (offer and offer.choices)
    )


def test_a_mistake_comes_back_with_its_condition(game):
    receipt = asks(game, "Red", "if roll 5:\nmove Rd01 to 25\nmove Rd02 to 43")
    assert receipt.returned == ["if roll 5: move Rd01 to 25", "if roll 5: move Rd02 to 43"]


@pytest.mark.parametrize(
    "side",
    [
        "press Green: truce?",
        "plan\nroll\nif roll 1: move Rd09 to 5\nend",
    ],
)
def test_a_side_matter_is_refused_alone(game, side):
    receipt = game.send("Red", "move Rd01 to 24", side, "muster none", "done")
    assert (len(receipt.refused), receipt.returned) == (1, side.splitlines())
    assert game.state.mover == "Blue"


@pytest.mark.parametrize(
    "line", ["previw", "auto muster of", "press Blue\nnever closed", "set timezone Mars"]
)
def test_a_mistyped_side_matter_holds_up_the_play_too(game, line):
    asks(game, "Red", f"move Rd01 to 24\nmuster none\ndone\n{line}")


def test_nothing_comes_back_once_its_decision_has_closed(game):
    old = game.latest("Red")
    receipt = game.send("Red", "move Rd01 to 118", "done", "hold Rd02", "memo Cyclops next")
    assert (fates(receipt)[2], receipt.returned) == ("refused", ["memo Cyclops next"])
    game.club.reply(old, "mvoe Rd02 to 22\ndone")
    late = game.club.reporter.receipts[-1]
    assert (late.returned, "Did you mean" in late.refused[0].text) == ([], False)


def test_a_plan_is_stored_as_what_it_meant(tmp_path_factory):
    game = guide(tmp_path_factory).at("first_move")
    game.play("Red", "Rd02 to 117, Troll", "done")
    game.play("Red", "plan", "no splits", "on a 1:", "Titan to 20", "else:", "Eagle best", "end if", "end")
    lines = str(game.member("Red").ahead.plan.plan).splitlines()
    assert lines == [
        "plan",
        "roll",
        "if roll 1: move Rd01 to 20",
        "if roll 2, 3, 4, 5, 6: move Rd02 best",
        "end",
    ]
    unclear = game.refusal("Red", "plan", "roll", "Eagle to the marsh", "end")
    assert "on a roll of 5. This fits several orders" in unclear.text
    game.play("Red", "plan", "roll", "Rd01 best", "Eagle to M22, Troll", "done", "end")
    assert all(
        x.startswith("if roll 5: ") for x in str(game.member("Red").ahead.plan.plan).splitlines()[2:-1]
    )
    game.play("Blue", "split off Angel, Centaur, 2 Gargoyles")
    game.play("Blue", "Bu02 to 114, Cyclops", "done")
    assert (game.land("Rd01"), game.land("Rd02"), game.state.mover) == (24, 22, "Blue")


def test_two_memos_in_a_mail_are_both_kept(game):
    game.play("Red", "memo old")
    game.play("Red", "memo Bu02 has the Angel", "memo avoid 114")
    assert game.member("Red").settings.memo == "Bu02 has the Angel\navoid 114"


def test_press_goes_to_several_and_plain_words_in_reply_get_a_hint(stage):
    game = stage.opening(3)
    game.play("Red", "press Blue and Green: peace?")
    assert [game.report(seat).press[0].text for seat in ("Blue", "Green")] == ["peace?", "peace?"]
    receipt = game.send("Blue", "Sounds good to me.")
    assert not (receipt.problem or receipt.refused)
    assert game.latest("Blue").says("press Red: your words")
    assert game.send("Blue", "Sounds good to me.").problem


def test_thanks_after_the_game_get_no_alarm(game):
    game.play("Red", "draw yes")
    game.play("Blue", "draw yes")
    receipt = game.send("Red", "Thanks all! I should have taken Rd02 to 22.")
    assert game.state.result and not (receipt.problem or receipt.refused)


def test_a_line_past_the_limit_is_refused_by_it(game):
    (refused,) = asks(game, "Red", "roll " * 19_800).refused
    assert refused.text == "A line holds at most 12,000 characters."


def test_a_line_is_read_from_the_seats_view_alone(stage):
    def answer(near, far):
        game = stage.turn(1, Rd01="42 Titan Ogre Ogre", Bu01=f"1 {near}", Bu02=f"300 {far}")
        return game.send("Red", "attack the Titan stack").offer.choices

    assert answer("Titan Lion", "Angel Ogre") == answer("Angel Ogre", "Titan Lion")
