"""What holds for every mail of a player's: all or nothing, lateness, acknowledgements, resigning."""

import pytest

from tests.support.positions import fates

RED = {"Rd01": "4 Titan Ogre Ogre Centaur Centaur", "Rd02": "11 Angel Centaur Centaur"}
BLUE = {"Bu01": "500 Titan Angel Gargoyle Gargoyle"}
GREEN = {"Gr01": "600 Titan Angel Ogre Ogre"}


@pytest.fixture
def game(stage):
    return stage.turn(**RED, **BLUE, **GREEN)


def test_a_refusal_takes_back_all_since_the_last_point(game):
    lines = ["memo be brave", "split Rd01 into Rd03: Ogre Ogre", "split Rd02: Angel Centaur", "roll"]
    before = game.state
    receipt = game.send("Red", *lines, "help split")
    assert fates(receipt) == ["not run", "not run", "refused", "not run", "done"]
    assert (game.state, game.member("Red").settings.memo) == (before, "")
    assert receipt.returned[1:] == lines[1:]
    assert receipt.answers[0].title == "help split"


def test_what_came_before_the_roll_stands(game):
    receipt = game.send(
        "Red", "split Rd01 into Rd03: Ogre Ogre", "roll", "move Rd03", "move Rd02 to 5", "done"
    )
    assert fates(receipt) == ["done", "done", "not run", "refused", "not run"]
    assert receipt.returned == ["move Rd03", "move Rd02 to 5", "done"]
    assert (game.land("Rd03"), game.asked) == (4, ("Red", "move"))


def test_the_answer_explains_a_refusal_and_its_lines_can_be_sent_again(game):
    answer = game.write("Red", "roll\nmove Rd01 muster Troll\nmove Rd02 to 5\ndone")
    assert all(answer.says(words) for words in ("rule 5.2", "Its moves: Plains 110"))
    assert answer.says("move Rd01 muster Troll move Rd02 to 5 done")
    game.play("Red", *(x.replace("to 5", "to 110") for x in game.report("Red").receipt.returned))
    assert game.holds("Rd01").endswith("Troll")


def test_what_came_before_play_passed_stands(game):
    receipt = game.send("Red", "roll", "move Rd01", "done", "muster Rd01 Troll", "hold Rd02")
    assert fates(receipt) == ["done"] * 4 + ["refused"]
    assert game.asked == ("Blue", "split")


def test_orders_never_reach_into_the_next_turn(stage):
    game = stage.turn(**RED, Bu01="500 Titan Angel")
    game.play("Blue", "plan", "roll", "move Bu01 to 27 muster none", "end")
    receipt = game.send("Red", "roll", "move Rd01", "done", "muster Rd01 none", "split Rd01: 2 Ogres")
    assert fates(receipt)[-1] == "refused"
    assert (game.state.turn, game.asked, len(game.state.legions)) == (3, ("Red", "split"), 3)


def test_a_slip_holds_up_the_whole_mail(game):
    assert game.send("Red", "roll", "mvoe Rd02 to 110").offer.choices == (("roll", "move Rd02 to 110"),)
    assert game.asked == ("Red", "split")


def test_prose_is_passed_over_and_listed(game):
    receipt = game.send("Red", "Hello judge,", "roll", "Take care")
    assert (fates(receipt), receipt.passed_over) == (["done"], ["Hello judge,", "Take care"])


def test_a_mail_without_orders_is_told_about_the_quote(game):
    assert "quoted" in game.send("Red", "My orders are below.").problem
    assert "Quoted" in game.send("Red", "Thanks!").answers[0].text


def test_a_seat_that_is_not_asked_is_refused(game):
    for order in ("roll", "done", "undo", "muster none", "fight", "concede", "strike C3 at C4", "take 1"):
        game.refusal("Blue", order)


def test_a_late_reply_keeps_its_any_time_orders(stage, game):
    old = game.latest("Red")
    game.play("Red", "roll")
    before = game.state
    text = "move Rd01\nmemo hello\n\nauto muster\npress Green: hi\n\nplan\nroll\nend"
    answer = game.club.reply(old, text)[0]
    assert fates(stage.receipts[-1]) == ["late", "done", "done", "done", "done"]
    assert game.state == before
    assert "Your move" in answer.subject
    member = game.member("Red")
    assert (member.settings.memo, "muster" in member.ahead.standing.habits, bool(member.ahead.plan)) == (
        "hello",
        True,
        True,
    )


def test_a_late_reply_never_lands_on_the_same_question_of_a_later_turn(stage):
    game = stage.turn(**RED, **BLUE)
    old = game.latest("Red")
    game.play_until(lambda state: state.turn == 3)
    before = game.state
    game.club.reply(old, "roll")
    assert (game.asked, game.state, fates(stage.receipts[-1])) == (("Red", "split"), before, ["late"])


def test_a_late_reply_never_lands_on_the_roll_after_a_mulligan(stage):
    game = stage.opening()
    game.play("Red", "split Rd01: Angel 2 Ogres Centaur")
    old = game.latest("Red")
    game.play("Red", "mulligan")
    game.club.reply(old, "move Rd01 to 3")
    assert fates(stage.receipts[-1]) == ["late"]


def test_a_late_reply_never_lands_on_a_later_maneuver(stage):
    game = stage.battle("Ogre:A1", "Lion:D6")
    old = game.latest("Red")
    game.play("Red", "hold")
    game.play("Blue", "hold")
    game.club.reply(old, "move A1 to A2")
    assert (game.asked, fates(stage.receipts[-1])) == (("Red", "maneuver"), ["late"])


def test_a_reply_is_late_after_a_rewind(stage, game):
    old, log = game.latest("Red"), game.log.view().log
    game.play("Red", "roll")
    assert not game.operator(f"rewind {log} because of a test").refused
    game.club.reply(old, "roll")
    assert (game.asked, fates(stage.receipts[-1])) == (("Red", "split"), ["late"])


def test_any_report_of_an_open_decision_can_be_answered(game):
    game.play("Red", "roll")
    first = game.latest("Red")
    game.play("Red", "move Rd01")
    game.club.reply(first, "move Rd02")
    assert game.land("Rd02") == 110


@pytest.mark.parametrize(
    "orders",
    [
        "roll",
        "Thanks",
        "mvoe Rd01 to 5",
        "move Rd01 to 5",
        "status\nhistory\nhelp",
        "preview\nroll",
        "resign",
    ],
)
def test_each_mail_gets_one_answer_and_nobody_else_hears_of_it(game, orders):
    assert [mail.to for mail in game.club.reply(game.latest("Red"), orders)] == ["red@example.org"]


def test_your_move_goes_to_the_next_seat_alone(game):
    sent = game.club.reply(game.latest("Red"), "roll\nmove Rd01 muster Troll\ndone")
    assert [(mail.to, "Your move" in mail.subject) for mail in sent] == [
        ("red@example.org", False),
        ("blue@example.org", True),
    ]
    assert "Your move" not in game.write("Green", "status").subject
    assert "Your move" in game.write("Blue", "status").subject


@pytest.mark.parametrize("lines", [["status"], ["roll"], ["roll", "move Rd01", "done"]])
def test_resigning_on_ones_own_turn_takes_effect_at_once(game, lines):
    game.play("Red", *lines)
    game.resign("Red")
    assert game.state.seats["Red"].out
    assert (game.asked, game.state.seats["Blue"].score) == (("Blue", "split"), 0)
    game.refusal("Red", "roll")


def test_resigning_out_of_turn_waits_for_that_turn(game):
    game.play("Red", "roll", "move Rd01")
    game.resign("Blue")
    assert not game.state.seats["Blue"].out
    game.play("Red", "undo", "move Rd01 muster Troll", "done")
    assert game.state.seats["Blue"].out
    assert game.asked == ("Green", "split")


def test_the_last_seat_left_wins(stage):
    game = stage.turn(**RED, **BLUE)
    game.resign("Red")
    assert game.state.result.winners == ("Blue",)
    assert game.report("Blue").ending
    assert game.refusal("Blue", "roll").rule == "9.4"


@pytest.mark.parametrize("seat", ["Red", "Blue"])
def test_resigning_with_the_titan_engaged_slays_it(stage, seat):
    game = stage.engagement("Titan Ogre", "Titan Lion", **GREEN)
    game.resign(seat)
    winner = game.state.seats["Blue" if seat == "Red" else "Red"]
    assert game.state.seats[seat].out
    assert winner.score >= 24


def test_resigning_among_the_strikes_waits_for_their_end(stage):
    game = stage.battle("Troll:C3 Troll:D5", "Titan:C4 Ogre:D4", **GREEN)
    game.play("Red", "strike D5 at D4")
    game.resign("Blue")
    assert game.asked == ("Red", "strike")
    game.play("Red", "strike C3 at D4")
    assert game.state.seats["Blue"].out


def test_the_captain_finishes_the_battle_of_a_seat_that_resigned(stage):
    game = stage.battle("Ogre:A1", "Lion:D6", **GREEN)
    game.resign("Blue")
    game.refusal("Blue", "concede")
    game.play_until(lambda state: state.mover != "Red")
    assert game.state.seats["Blue"].out
    assert "Your move" not in game.latest("Blue").subject


def test_a_pair_gives_up_only_when_both_have_resigned(stage):
    game = stage.turn(options={"variant": "twins"}, **RED, **BLUE, **GREEN, Gd01="400 Titan Angel Lion Lion")
    game.resign("Blue")
    assert game.asked == ("Red", "split")
    game.resign("Red")
    assert set(game.state.result.winners) == {"Green", "Gold"}
