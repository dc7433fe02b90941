"""Send, and how mail stays in step with it."""

from datetime import timedelta

from tests.web.tapping import tap

LEGIONS = {
    "Rd01": "4 Titan Angel Ogre Ogre",
    "Rd02": "11 Centaur Centaur",
    "Bu01": "500 Titan Lion Ogre Ogre",
}
MINUTE = timedelta(minutes=1)


def mail_count(game, who="Red"):
    return len(game.club.mail_to(who))


def test_the_same_orders_by_page_and_by_mail_give_the_same_log(stage, serve):
    mails = [
        ["split Rd01 into Rd03: Ogre Ogre", "roll"],
        ["move Rd03 to 103 muster Troll", "move Rd02 to 110 muster Lion", "done"],
    ]
    by_mail, by_page = stage.turn(**LEGIONS), stage.turn(**LEGIONS)
    tab = serve(by_page).open(by_page, "Red")
    for lines in mails:
        by_mail.play("Red", *lines)
        tap(tab, *lines[:-1])
        tab.send()
    assert by_page.state.mover == "Blue"
    assert by_page.entries() == by_mail.entries()


def test_a_send_that_was_refused_can_be_sent_again(stage, serve):
    game = stage.turn(**LEGIONS)
    tab = serve(game).open(game, "Red")
    for _ in range(2):
        receipt = tab.type("split Rd01: Ogre", "roll")
        assert not receipt["taken"] and "(Rule 4." in receipt["refused"][0]


def test_orders_for_a_decision_that_has_closed_are_not_carried_out(stage, serve):
    game = stage.turn(**LEGIONS)
    tab = serve(game).open(game, "Red")
    game.play("Red", "roll")
    before = game.state
    receipt = tab.type("move Rd02 to 110", "done")
    assert not receipt["taken"] and "had changed" in receipt["problem"]
    assert game.state == before


def test_no_mail_comes_until_play_passes_on(stage, serve):
    game = stage.turn(**LEGIONS)
    tab, before = serve(game).open(game, "Red"), mail_count(game)
    tab.type("roll")
    game.club.wait(step=MINUTE, minutes=9)
    tab.type("move Rd02 to 110")
    game.club.wait(step=MINUTE, minutes=9)
    assert mail_count(game) == before
    tab.type("muster none", "done")
    assert mail_count(game) == before + 1
    assert game.latest("Red").says("You rolled 1") and "Your move" in game.latest("Blue").subject


def test_the_report_comes_after_ten_idle_minutes_and_can_be_answered(stage, serve):
    game = stage.turn(**LEGIONS)
    serve(game).open(game, "Red").type("roll")
    assert not game.club.wait(step=MINUTE, minutes=9)
    (report,) = game.club.wait(step=MINUTE, minutes=1)
    assert "Your move: move" in report.subject
    game.play("Red", "move Rd02 to 110", "muster none", "done")


def test_no_run_of_sends_keeps_the_report_and_its_clock_back_for_over_an_hour(stage, serve):
    game = stage.turn(**LEGIONS)
    tab, before = serve(game).open(game, "Red"), mail_count(game)
    for order in ["roll", *["help"] * 6]:
        assert mail_count(game) == before
        tab.type(order)
        game.club.wait(minutes=9)
    assert mail_count(game) == before + 1


def test_a_waiting_seat_hears_at_once_that_its_turn_has_come(stage, serve):
    game = stage.turn(1, **LEGIONS)
    serve(game).open(game, "Blue").type("auto muster")
    game.play("Red", "move Rd02 to 110", "muster none", "done")
    assert "Your move" in game.latest("Blue").subject


def test_a_grave_order_is_confirmed_by_mail_alone(stage, serve):
    game = stage.turn(**LEGIONS)
    tab = serve(game).open(game, "Red")
    assert "confirm" in tab.type("resign")["notes"][0]
    assert "Please confirm" in game.latest("Red").subject
    assert tab.type("confirm")["refused"] and not game.state.result
    game.play("Red", "confirm")
    assert game.state.result


def test_the_gm_reads_a_pages_orders_as_a_mails(stage, serve):
    game = stage.turn(**LEGIONS)
    serve(game).open(game, "Red").type("split Rd01 into Rd03: Ogre Ogre", "roll")
    (answer,) = game.operator("mail Red 1").answers
    assert (
        "board page.\nsplit Rd01 into Rd03: Ogre Ogre\nroll" in answer.text and "roll (done)" in answer.text
    )


def test_typed_questions_are_answered_on_the_page_without_mail(stage, serve):
    game = stage.turn(**LEGIONS)
    receipt = serve(game).open(game, "Red").type("help split\nhistory")
    assert [x["title"] for x in receipt["answers"]] == ["help split", "history"]
    assert "Rd02" in receipt["answers"][1]["text"]
    assert not game.club.wait(step=MINUTE * 11, minutes=11)
