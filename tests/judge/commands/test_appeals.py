from datetime import timedelta

import pytest

from tests.support.club import START

DAY = timedelta(days=1)


@pytest.fixture
def game(stage):
    legions = {"Rd01": "1 Titan Ogre Ogre", "Rd02": "20 Lion Lion", "Bu01": "300 Titan Troll"}
    game = stage.turn(roll=1, options={"gm": "gm"}, **legions)
    game.send("Blue", "status")
    game.send("Red", "move Rd01 to 38")
    return game


def test_an_appeal_goes_to_the_gm_alone_with_the_order_the_rule_and_the_log_position(game):
    sent, rule = len(game.club.mail_to("Blue")), game.report("Red").receipt.refused[0].rule
    game.play("Red", "appeal that move was legal")
    assert "Appeal 1" in game.latest("gm").subject
    (case,) = game.report("gm").notices
    log = game.log.view().log
    for part in (
        "that move was legal",
        "`move Rd01 to 38`",
        f"rule {rule}",
        f"log {log}",
        "`allow Red 1 because",
    ):
        assert part in case
    assert len(game.club.mail_to("Blue")) == sent


@pytest.mark.parametrize(("command", "verdict"), [("uphold", "upheld"), ("deny", "denied")])
def test_the_clock_stops_until_the_gm_answers(game, command, verdict):
    game.play("Red", "appeal that move was legal")
    game.club.wait(DAY, days=2)
    game.play("gm", f"{command} 1 because of rule 5.2")
    assert game.report("Red").deadline == START + 5 * DAY
    assert game.report("Blue").news[-1].text == f"Appeal 1, from Red, is {verdict}."
    assert not game.report("gm").notices
    assert "not open" in game.refusal("gm", "deny 1 because I forgot").text


def test_unanswered_appeals_stop_the_clock_once_for_each_decision(game):
    game.play("Red", "appeal that move was legal")
    game.club.wait(DAY, days=4)
    game.play("Red", "appeal once more")
    assert game.report("Red").deadline == START + 6 * DAY
    game.play("Red", "move Rd01 to 2", "done")
    game.play_until(lambda state: state.turn == 3 and state.mover == "Red")
    game.play("Red", "appeal another matter")
    assert game.report("Red").deadline == game.club.now + 6 * DAY


def test_another_seats_appeal_stops_no_clock(game):
    game.play("Blue", "appeal Red is slow")
    game.send("Red", "status")
    assert game.report("Red").deadline == START + 3 * DAY


def test_a_late_appeal_that_is_denied_leaves_the_grace_period(game):
    game.club.wait(DAY, days=3, hours=11)
    game.play("Red", "appeal that move was legal")
    game.club.wait(hours=1)
    game.play("gm", "deny 1 because it was not")
    game.club.wait(hours=11)
    assert game.asked == ("Red", "move")


def test_a_seat_cannot_bury_the_gm_in_appeals(game):
    game.play("Red", *[f"appeal point {n}" for n in range(5)])
    assert "yet to answer" in game.refusal("Red", "appeal one more").text
    assert "at most 2000" in game.refusal("Blue", "appeal: " + "very " * 500).text
