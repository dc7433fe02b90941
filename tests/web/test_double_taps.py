"""The second tap of a pair does nothing to a control that the first has brought under the finger."""

import pytest

from tests.web.test_browser import browser, phone, pytestmark  # noqa: F401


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
