"""The second tap of a pair does nothing to a control that the first has brought under the finger.

Nor does any number of slow taps on one spot pass something up.
"""

import pytest

from tests.web.test_browser import LEGIONS, browser, phone, pytestmark  # noqa: F401


@pytest.mark.parametrize("gap", [60, 350])
def test_it_chooses_no_way_to_strike(stage, phone, gap):  # noqa: F811
    red = phone(stage.battle("Troll:C3", "Ogre:C4:5 Centaur:D4"))
    red.tap_twice("#quick button[aria-label^='Ogre C4']", gap)
    assert not red.draft and "in full, or weakly" in red.text("#prompt")
    red.page.press("#quick button", "Enter")
    assert red.settle().draft == ["strike C3 at C4"]


def test_it_does_not_pick_up_the_character_just_placed(stage, phone):  # noqa: F811
    red = phone(stage.battle("Lion Ogre", "Ogre:D6"))
    red.tap_twice(red.page.locator("#frame [data-at='C1']").last, 150)
    assert len(red.draft) == 1 and "enter?" in red.text("#prompt")


def test_a_button_that_stays_takes_both(stage, phone):  # noqa: F811
    red = phone(stage.battle("Lion Ogre Troll", "Ogre:D6"))
    red.tap_board("C1"), red.tap_board("D1")
    assert len(red.draft) == 2
    red.tap_twice("#undo", 150)
    assert not red.draft


def drum_on_send(page):
    box = page.page.locator("#send").bounding_box()
    for _ in range(5):
        page.wait(5000)
        page.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.settle()


def test_taps_that_hurry_the_dice_do_not_end_the_maneuver(stage, phone):  # noqa: F811
    game = stage.battle("Ogre:C3 Lion:A1", "Ogre:D4 Hydra:C4", half=3)
    game.play_until(lambda state: state.question.seat == "Red")
    red = phone(game, viewport={"width": 375, "height": 553})
    red.tap_board("D4")
    assert red.text("#send") == "Roll 1 strike"
    drum_on_send(red)
    assert game.asked == ("Red", "maneuver")
    red.tap("#send")
    assert "moved no character" in red.text("#warnings")
    red.tap("#send")
    assert game.asked != ("Red", "maneuver")


def test_taps_on_one_spot_pass_up_no_shot(stage, phone):  # noqa: F811
    game = stage.battle("Ranger:C1", "Lion:B3")
    game.play("Red", "done")
    drum_on_send(phone(game))
    assert game.asked == ("Red", "strike") and not game.strikes()


def test_taps_on_one_spot_end_no_move_and_pass_up_no_muster(stage, phone):  # noqa: F811
    game = stage.turn(1, **LEGIONS)
    red = phone(game)
    drum_on_send(red)
    assert game.asked == ("Red", "move")
    game.play("Red", "move Rd01 to 4", "done")
    red.refresh()
    drum_on_send(red)
    assert game.asked == ("Red", "muster")
