"""A lost connection, a reload and the browser's Back, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.web.tapping import tap
from tests.web.test_browser import LEGIONS, browser, lose_answers, phone, pytestmark  # noqa: F401


@pytest.mark.parametrize(
    ("fault", "at_once", "later"),
    [
        ("offline", "Not sent", "Not sent"),
        ("request lost", "not known", "Not sent"),
        ("proxy's error", "not known", "Not sent"),
        ("judge's fault", "disk is full", "Not sent"),
        ("answer lost", "not known", "did arrive"),
    ],
)
def test_a_failed_send_says_so_and_later_what_became_of_it(stage, phone, fault, at_once, later):  # noqa: F811
    game = stage.turn(1, **LEGIONS)
    red = phone(game)
    tap(red, "move Rd01 to 4")
    red.context.set_offline(fault == "offline")
    if fault == "answer lost":
        lose_answers(red, "send")
    elif fault == "proxy's error":
        red.page.route("**/api/send", lambda route: route.fulfill(status=502, body="Bad gateway"))
    elif fault == "judge's fault":
        answer = {"trouble": "storage", "message": "The disk is full."}
        red.page.route("**/api/send", lambda route: route.fulfill(status=503, json=answer))
    else:
        red.page.route("**/api/send", lambda route: route.abort())
    red.tap("#send")
    assert at_once in red.text("#trouble") and len(red.draft) == 1
    red.context.set_offline(False), red.page.unroute("**/api/send"), red.refresh()
    assert later in red.text("#receipt") and red.page.locator("#trouble").is_hidden()
    expect(red.page.locator("#receipt")).to_be_in_viewport(ratio=1)
    if later == "Not sent":
        assert game.land("Rd01") == 3
        red.send()
    assert (game.land("Rd01"), game.asked) == (4, ("Blue", "split"))


def test_a_half_made_split_outlasts_a_reload_but_not_its_decision(stage, phone):  # noqa: F811
    game = stage.turn(**LEGIONS)
    red = phone(game)
    red.tap_board("Rd01"), red.tap("#pick-2"), red.reload().tap("#pick-3"), red.reload().tap("#picked")
    assert red.draft == ["split Rd01 into Rd03: Ogre Ogre"]
    red.tap("#undo"), red.tap_board("Rd01"), red.tap("#pick-2")
    game.play("Red", "roll")
    assert not red.reload().page.locator("#open").count()


def test_back_closes_one_thing_at_a_time_and_then_leaves(stage, phone):  # noqa: F811
    red = phone(stage.turn(1, Rd01="3 Titan Ogre", Bu01="4 Titan Lion"))
    page, address = red.page, red.page.url
    red.tap_board("Rd01"), red.tap_words("Hills 4"), red.tap("#tab-chart"), red.tap(".rung >> nth=0")
    for closed in ("#about p", "#panel .ladder", "#battleland", "#open"):
        expect(page.locator(closed).first).to_be_visible()
        page.go_back()
        expect(page.locator(closed)).to_have_count(0)
        assert page.url == address
    red.tap_board("Rd01"), red.tap("#back")
    page.wait_for_function("() => !history.state")
    page.go_back()
    assert page.url != address
