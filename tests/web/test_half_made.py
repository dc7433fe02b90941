"""While a choice is half made, the action bar has Back, and no Send that would leave the choice out."""

import pytest

from tests.web.tapping import choice, tap
from tests.web.test_browser import browser, phone, pytestmark  # noqa: F401

BLUE = {"Bu01": "500 Titan Lion Ogre Ogre"}


def open_each(page, choices):
    """Opens every choice that leads to others, or the first few of a long list. Yields their labels."""
    for each in [x for x in choices if "choices" in x or "pick" in x][:4]:
        page.tap_words(each["label"])
        assert page.page.locator("#bar #back").is_visible(), each["label"]
        assert not page.page.locator("#bar .final").count(), each["label"]
        yield each["label"]
        yield from open_each(page, each.get("choices", ()))
        page.tap("#back")


def split(stage, phone):  # noqa: F811
    return phone(stage.turn(Rd01="3 Titan Angel Ogre Ogre", **BLUE))


def attack_and_muster(stage, phone):  # noqa: F811
    red = phone(stage.turn(1, Rd01="42 Titan Ogre", Rd02="10 Centaur Centaur", Bu02="1 Angel Troll", **BLUE))
    tap(red, "move Rd02 to 11")
    return red


def teleport(stage, phone):  # noqa: F811
    red = phone(stage.turn(6, Rd01="100 Titan Angel Ogre", Rd02="10 Centaur Centaur", **BLUE))
    walk = choice(red.menu, "Rd02")
    red.choose([walk, walk["choices"][0]])
    return red


def weak_strike(stage, phone):  # noqa: F811
    return phone(stage.battle("Troll:C3", "Ogre:C4:5 Centaur:D4"))


def terms(stage, phone):  # noqa: F811
    return phone(stage.battle("Lion", "Ogre:D6"))


def test_four_answers_to_terms_all_fit_on_a_phone(stage, phone):  # noqa: F811
    game = stage.engagement("Troll Troll", "Ogre Ogre")
    game.play("Red", "propose both die")
    cards = phone(game, "Blue").page.locator("#quick .choice").all()
    assert "both die" in cards[0].inner_text().lower().replace("legions ", "")
    boxes = [x.bounding_box() for x in cards]
    assert len(boxes) >= 4 and all(x["width"] > 100 and x["x"] + x["width"] <= 375 for x in boxes[:4])


def gift(stage, phone):  # noqa: F811
    gold = {
        "Gd01": "400 Titan Ogre",
        "Gd02": "20 Lion Lion",
        "Gd03": "21 Troll Troll",
        "Gd04": "22 Ogre Ogre",
    }
    game = stage.turn(
        1, options={"variant": "twins"}, Rd01="4 Titan Angel", **BLUE, Gr01="103 Titan Ogre", **gold
    )
    game.play("Green", "concede")  # Red's only move was to attack it
    game.play("Green", "take 2")
    return phone(game, "Gold")


def plan(stage, phone):  # noqa: F811
    blue = phone(stage.turn(1, Rd01="3 Titan Ogre", **BLUE), "Blue")
    for control in ("#tab-plan", "#clear", "#roll-6"):
        blue.tap(control)
    return blue


@pytest.mark.parametrize(
    ("start", "wanted"),
    [
        (split, ["Rd01"]),
        (attack_and_muster, ["Plains 1", "Rd02 in Woods 11"]),
        (teleport, ["Teleport…", "Teleport to Tower"]),
        (weak_strike, ["Troll", "Ogre"]),
        (terms, ["Terms", "Offer that"]),
        (gift, ["Choose the legions"]),
        (plan, ["Bu01", "Teleport…"]),
    ],
)
def test_no_half_made_choice_can_be_sent_past(stage, phone, start, wanted):  # noqa: F811
    page = start(stage, phone)
    if "opens" in page.menu:
        page.page.keyboard.press("Escape")
    before = page.text("#bar"), page.draft
    opened = list(open_each(page, page.menu["choices"]))
    assert all(any(label.startswith(x) for label in opened) for x in wanted), opened
    assert (page.text("#bar"), page.draft) == before


def test_an_attack_with_one_way_in_is_confirmed_in_the_bar(stage, phone):  # noqa: F811
    red = attack_and_muster(stage, phone)
    red.tap_words("Rd01"), red.tap_words("Plains 1")
    assert red.page.locator("#bar .main").all_text_contents() == ["Attack"]
    red.tap("#picked")
    assert red.draft[-1].startswith("move Rd01 to 1") and "Rd01 attacks Bu02" in red.text("#final")
