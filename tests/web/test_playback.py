"""What has just happened, in a real browser."""

import pytest

from tests.archive.games import MARKUP
from tests.web import test_browser
from tests.web.tapping import tap
from tests.web.test_browser import browser, phone

pytestmark = test_browser.pytestmark

__all__ = ["browser", "phone"]  # fixtures
MOVING = {"reduced_motion": "no-preference"}


def after_reds_turn(stage, phone, **options):
    """Blue opens the page, and has to move."""
    game = stage.turn(1, Rd01="3 Titan Ogre Ogre", Rd02="10 Centaur Centaur", Bu01="500 Titan Lion")
    blue = phone(game, "Blue", **options)
    if is_past(blue):
        blue.tap("#skip")
    game.play("Red", "move Rd01 to 4 muster Ogre", "move Rd02 to 11 muster none", "done")
    assert game.asked == ("Blue", "move")
    return game, blue.reload()


def is_past(page):
    return page.page.locator("#playing").is_visible()


def where(page, legion):
    return page.page.text_content(f"[data-at={legion}] title")


def play_to_the_end(page):
    """Returns the captions."""
    captions = []
    while is_past(page):
        captions.append(page.text("#playing .line"))
        page.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        page.wait(250)
    return [x for x in dict.fromkeys(captions) if x]


def test_what_is_unseen_is_played_once_and_again_on_request(stage, phone):
    _, blue = after_reds_turn(stage, phone, **MOVING)
    assert "Brush 3" in where(blue, "Rd01")
    captions = play_to_the_end(blue)
    assert [x.split()[:2] for x in captions[:3]] == [
        ["Rd01", "moved"],
        ["Rd02", "moved"],
        ["Rd01", "mustered"],
    ]
    assert "Hills 4" in where(blue, "Rd01")
    assert not is_past(blue.reload())
    blue.tap("#story .episode")
    assert set(captions[:3]) < set(play_to_the_end(blue))


def test_a_reload_during_the_playing_loses_none_of_it(stage, phone):
    _, blue = after_reds_turn(stage, phone, **MOVING)
    blue.tap("#pause")
    assert is_past(blue.reload())
    assert any(x.startswith("Rd01 mustered") for x in play_to_the_end(blue))


def test_play_that_comes_while_another_panel_is_open_waits_for_the_board(stage, phone):
    game = stage.turn(1, Rd01="3 Titan Ogre Ogre", Bu01="500 Titan Lion")
    blue = phone(game, "Blue", **MOVING)
    play_to_the_end(blue)
    blue.tap("#tab-press")
    game.play("Red", "move Rd01 to 4 muster none", "done")
    blue.refresh()
    assert not is_past(blue)
    blue.tap("#tab-move")
    assert play_to_the_end(blue) == ["Rd01 moved from Brush 3 to Hills 4."]


def test_reduced_motion_plays_nothing_unasked_and_can_step(stage, phone):
    _, blue = after_reds_turn(stage, phone)
    assert not is_past(blue) and "Rd01 to Hills 4, Rd02 to Woods 11" in blue.text("#story")
    blue.tap("#tab-news")
    blue.page.locator("summary", has_text="Rd01 to").tap()
    blue.page.locator(".story button", has_text="Rd01 moved").tap()
    assert "Brush 10" in where(blue.settle(), "Rd02")
    blue.tap("#step-on")
    assert "Woods 11" in where(blue, "Rd02")
    blue.page.keyboard.press("ArrowLeft")
    assert "Brush 10" in where(blue, "Rd02")
    blue.page.keyboard.press("Escape")
    assert not is_past(blue) and "Woods 11" in where(blue, "Rd02")


def test_a_tap_on_the_past_only_skips_and_so_does_its_twin(stage, phone):
    _, blue = after_reds_turn(stage, phone, **MOVING)
    for _ in range(2):
        assert blue.tap_board("Bu01", pause=0)
        assert not is_past(blue) and not blue.page.locator("#frame [data-at='27'][role=button]").count()
    blue.wait()
    assert blue.tap_board("Bu01") and blue.tap_board("27")
    assert blue.draft[0].startswith("move Bu01 to 27")


def test_a_tap_on_the_caption_skips_too(stage, phone):
    _, blue = after_reds_turn(stage, phone, **MOVING)
    assert is_past(blue)
    blue.page.tap("#playing > .line")
    assert not is_past(blue)


def test_no_choice_and_no_send_is_taken_during_playback(stage, phone):
    game, blue = after_reds_turn(stage, phone, **MOVING)
    blue.page.locator("#choices button").first.tap()
    assert not is_past(blue.settle()) and not blue.page.locator("#open").count()
    blue.wait()
    assert blue.tap_board("Bu01") and blue.tap_board("27") and blue.draft
    blue.page.locator("#story .episode").first.dispatch_event("click")
    assert is_past(blue.settle())
    blue.page.evaluate("document.querySelector('#send').click()")
    assert not is_past(blue.settle()) and game.asked == ("Blue", "move")
    blue.send()
    assert game.land("Bu01") == 27


def test_seven_strikes_and_the_board_fit_a_small_phone(stage, phone):
    reds = "Colossus:A2 Serpent:B2 Dragon:E4 Hydra:D3 Ranger:E2 Angel:F2 Lion:C3"
    game = stage.battle(reds, "Troll:A3 Ogre:B3 Lion:C4 Warbear:D4 Unicorn:E3 Cyclops:F3 Behemoth:D5", half=4)
    game.play_until(lambda state: state.question.seat == "Blue")
    blue = phone(game, "Blue", viewport={"width": 375, "height": 553}, **MOVING)
    blue.tap("#skip")
    board, bar = (blue.page.locator(x).bounding_box() for x in ("#board", "#bar"))
    strikes = [x.bounding_box() for x in blue.page.locator("#story .strike").all()]
    assert len(strikes) == 7 and board["height"] >= 300
    assert all(board["y"] + board["height"] <= x["y"] <= bar["y"] - x["height"] for x in strikes)
    assert blue.page.locator("#story .strike .die").count() == 10 + 18 + 9 + 10 + 4 + 6 + 5


IN_SIGHT = """() => [...document.querySelectorAll("#game :not(svg *, #playback *)")].filter((x) =>
  x.checkVisibility({opacityProperty: true}) && [...x.childNodes].some((node) => node.data?.trim())
).map((x) => x.textContent).join(" ")"""


@pytest.mark.parametrize("width", [375, 1440])
def test_nothing_tells_how_a_battle_ends_before_the_board_has_played_it(stage, phone, width):
    game = stage.battle("Colossus:C3 Lion:A1", "Serpent:C4:17", scores={"Red": 90})
    red = phone(game, viewport={"width": width, "height": 667}, **MOVING)
    play_to_the_end(red)
    stage.face = 6
    red.send()
    red.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    endings = ("You won", "spoils", "beat", "Acquire", "126")
    assert is_past(red) and [x for x in endings if x in red.page.evaluate(IN_SIGHT)] == []
    play_to_the_end(red)
    red.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    assert [x for x in endings if x not in red.page.evaluate(IN_SIGHT)] == []


def test_the_end_has_its_moment_and_a_rulings_words_stay_text(stage, phone):
    game = stage.turn(1, Rd01="3 Titan Ogre Ogre", Bu01="500 Titan Lion")
    game.operator(f"end game winner Red because {MARKUP}")
    red = phone(game)
    assert red.text("#ending h2") == "You won" and MARKUP in red.text("#ending")
    assert not red.page.locator("#game :is(script, img)").count()
    red.tap("#close-ending")
    red.tap("#open-ending")
    red.page.tap("#ending .replay")
    red.page.wait_for_selector("#link")


def test_no_past_strike_points_at_a_character_that_the_draft_has_moved_there(stage, phone):
    game = stage.battle("Centaur:C3:2 Lion:A1", "Serpent:C4 Ogre:F4", half=3)
    stage.face = 6
    game.play("Blue", "done")
    game.play_until(lambda state: state.battle.half == 4)
    red = phone(game)
    arrows = red.page.locator("#frame .over-layer .trail")
    assert arrows.count() == 1
    tap(red, "move A1 to C3")
    assert red.draft and not arrows.count()
