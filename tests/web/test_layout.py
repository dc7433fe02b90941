"""The page's size, its small print and the taps that it takes, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.web.battle_taps import fight_three_rounds, seven_against_seven
from tests.web.tapping import tap
from tests.web.test_browser import LEGIONS, browser, phone, pytestmark  # noqa: F401

SMALL_PRINT = """() => [...document.querySelectorAll("#game :not(title)")].filter((x) => {
  const hasText = [...x.childNodes].some((node) => node.data?.trim());
  const {a, b} = x.getScreenCTM?.() ?? {a: 1, b: 0};
  const size = parseFloat(getComputedStyle(x).fontSize) * Math.hypot(a, b);
  return hasText && x.getBoundingClientRect().width > 1 && size < 9.95;
}).map((x) => x.textContent)"""


@pytest.mark.parametrize(
    ("seed", "suggested"),
    [
        (4, False),
        *(pytest.param(seed, False, marks=pytest.mark.long) for seed in (1, 2, 3, 5)),
        *(pytest.param(seed, True, marks=pytest.mark.long) for seed in range(1, 6)),
    ],
)
def test_three_rounds_of_seven_against_seven_take_at_most_35_taps(stage, phone, seed, suggested):  # noqa: F811
    game = seven_against_seven(stage, seed)
    red = phone(game)
    fight_three_rounds(game, red, suggested)
    assert len(game.strikes()) >= 20 and red.taps <= 35


@pytest.mark.parametrize("height", [553, 667])
def test_a_striker_and_then_its_target_with_no_small_print(stage, phone, height):  # noqa: F811
    game = stage.battle("Ogre:C3 Troll:E3", "Hydra:D4 Hydra:C4 Lion:E4")
    red = phone(game, viewport={"width": 375, "height": height})
    assert red.menu["choices"][red.menu["opens"]]["at"] == "C3"
    assert red.tap_board("C3") and red.tap_board("C4")
    assert red.draft == ["strike C3 at C4"] and red.page.locator("#draft").is_hidden()
    for part in ("#task", "#scores", "#quick", "#send"):
        expect(red.page.locator(part)).to_be_in_viewport(ratio=1)
    assert red.page.evaluate(SMALL_PRINT) == []


def test_a_tap_explains_and_changes_nothing(stage, phone):  # noqa: F811
    red = phone(stage.turn(1, **LEGIONS))
    assert red.tap_board("Bu01") and "Tower 500. A move starts to" in red.text("#about")
    red.tap("#about [aria-label^=Gargoyle]")
    assert "It flies." in red.text("#about") and red.page.evaluate(SMALL_PRINT) == []
    red.tap("#close-about")
    tap(red, "move Rd01 to 4")
    red.tap_board("Rd02")
    red.tap("#open .counters > :first-child")
    assert "2 Centaurs muster Lions in Plains" in red.text("#about") and len(red.draft) == 1
    red.tap("#tab-chart")
    assert red.page.evaluate(SMALL_PRINT) == []


def test_the_first_load_is_under_200_kb(stage, phone):  # noqa: F811
    page = phone(stage.opening(6)).page
    sizes = page.evaluate("performance.getEntries().map((x) => x.transferSize ?? 0)")
    assert 50_000 < sum(sizes) < 200_000, sum(sizes)


def test_a_tap_made_offline_is_not_the_first_of_two(stage, phone):  # noqa: F811
    red = phone(stage.turn(1, **LEGIONS))
    tap(red, "move Rd01 to 4")
    red.tap_board("Rd01"), red.tap_words("No muster")
    for offline, label in ((True, "Send moves"), (False, "Send anyway"), (True, "Send moves")):
        red.context.set_offline(offline)
        if not offline:
            red.refresh()
        red.tap("#send")
        assert red.text("#send") == label


def test_a_refusal_stays_with_its_conversation(stage, phone):  # noqa: F811
    red = phone(stage.turn(1, **LEGIONS))
    red.tap("#tab-press")
    red.page.fill("#press", "The\nend\nis near")
    red.tap("#send-press")
    assert "Reword it" in red.text("#trouble")
    red.tap("#with-GM")
    assert red.page.locator("#trouble").is_hidden()


def test_terms_that_come_during_a_maneuver_are_in_sight_at_once(stage, phone):  # noqa: F811
    game = stage.battle("Ogre:C1 Troll:D1", "Lion:D6")
    red = phone(game, viewport={"width": 375, "height": 553})
    red.tap_board("C1")
    game.play("Blue", "propose both die")
    red.refresh()
    for part in (".one-line", ".pieces"):
        expect(red.page.locator(part)).to_be_in_viewport(ratio=1)
    red.tap_words("Terms offered")
    expect(red.page.get_by_role("button", name="Accept the terms")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("height", [553, 667])
def test_a_newcomers_first_screen_shows_the_hint_and_both_halves(stage, phone, height):  # noqa: F811
    game = stage.opening()
    page = phone(game, game.state.mover, viewport={"width": 375, "height": height}).page
    for part in ("#hint", ".halves"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_an_observer_sees_the_turn_the_scores_and_the_time_left(stage, phone):  # noqa: F811
    game = stage.turn(1, scores={"Blue": 57}, **LEGIONS)
    for seat in ("Red", "Blue"):
        game.play(seat, "status")
    game.operator("observer add watcher@example.org because it asked")
    game.club.tick()
    watcher = phone(game, "observer")
    assert (watcher.text("#task"), watcher.text("#scores [data-seat=Blue]")) == ("Red's turn", "Blue 57")
    assert "72 hours left" in watcher.text("#when") and not watcher.page.locator("#bar button").count()
    assert watcher.tap_board("Rd01") and watcher.page.locator("#about [data-character='']").count() == 4


@pytest.mark.parametrize("height", [553, 667])
def test_four_targets_their_question_and_the_newest_roll_are_in_sight(stage, phone, height):  # noqa: F811
    game = stage.battle(
        "Troll:D4 Ogre:B3 Ogre:F3 Ogre:C2", "Gargoyle:C4 Centaur:D5 Centaur:E4 Hydra:D3 Lion:A3"
    )
    game.play("Red", "strike B3 at C4", "strike F3 at E4")
    red = phone(game, viewport={"width": 375, "height": height})
    expect(red.page.locator("#story .strike").last).to_be_in_viewport(ratio=0.95)
    red.tap_board("D4"), red.tap_board("A3")
    assert "Lion A3 is out of reach of the Troll at D4" in red.text("#about")
    red.tap("#close-about")
    for part in ("#prompt", ".pieces", "#quick > :nth-child(4)", "#quick > :last-child"):
        expect(red.page.locator(part)).to_be_in_viewport(ratio=0.98)
    red.tap_words("Suggest targets")
    expect(red.page.locator(".pieces")).to_be_in_viewport(ratio=1)


def test_new_press_is_told_beside_the_dice_and_opens_its_conversation(stage, phone):  # noqa: F811
    game = stage.battle("Ogre:C3 Ogre:D3", "Hydra:D4 Hydra:C4")
    game.play("Red", "strike C3 at C4", "strike D3 at D4")
    game.write("Red", "press Blue\n" + "Give up <b>now</b>. " * 20 + "\nend")
    blue = phone(game, "Blue", viewport={"width": 375, "height": 553})
    assert blue.text("#story .press").startswith("✉ Red wrote to you Give up <b>now</b>.")
    for part in (blue.page.locator("#story .press"), blue.page.locator("#story .strike").last):
        expect(part).to_be_in_viewport(ratio=0.95)
    blue.tap("#story .press")
    assert "Give up" in blue.text("#thread")


def test_a_defender_sees_the_attacker_while_choosing_and_while_entering(stage, phone):  # noqa: F811
    blue = phone(seven_against_seven(stage, 1), "Blue", viewport={"width": 375, "height": 553})
    rows = blue.page.locator("#panel .legion-row")
    for row in rows.nth(0), rows.nth(1):
        expect(row).to_be_in_viewport(ratio=0.95)
    assert blue.page.evaluate(SMALL_PRINT) == []
    blue.tap_words("Fight")
    assert "Rd02" in rows.inner_text() and rows.locator("[data-character]").count() == 7
    for part in (rows, blue.page.locator(".pieces")):
        expect(part).to_be_in_viewport(ratio=0.95)


def test_an_attacks_whole_way_in_is_lit(stage, phone):  # noqa: F811
    red = phone(stage.turn(1, Rd01="3 Titan Ogre", Bu01="4 Titan Lion"))
    red.tap_board("Rd01"), red.tap_words("Hills 4")
    assert red.page.locator("#frame .lit.open").count() == 4
    assert red.tap_board("D6") and len(red.draft) == 1


@pytest.mark.parametrize("height", [553, 667])
def test_new_terms_are_in_sight_and_their_answers_stand_apart(stage, phone, height):  # noqa: F811
    game = stage.engagement("Troll Troll Lion", "Ogre Ogre")
    game.play("Red", "propose both die")
    blue = phone(game, "Blue", viewport={"width": 375, "height": height})
    blue.tap_words("Accept")
    game.play("Red", "propose Rd02 wins")
    blue.refresh()
    assert not blue.draft and "both" not in blue.text("#game").lower()
    for part in (blue.page.locator("#panel .warning"), *blue.page.locator("#panel .legion-row").all()):
        expect(part).to_be_in_viewport(ratio=0.95)
    first, beside, under = (x.bounding_box() for x in blue.page.locator("#quick .choice").all()[:3])
    assert beside["x"] - first["x"] - first["width"] >= 8 <= under["y"] - first["y"] - first["height"]


@pytest.mark.parametrize("height", [553, 667])
@pytest.mark.parametrize("seat", ["Red", "Blue"])
def test_the_masterboard_is_whole_until_something_is_picked(stage, phone, height, seat):  # noqa: F811
    page = phone(stage.turn(1, **LEGIONS), seat, viewport={"width": 375, "height": height})
    expect(page.page.locator("#masterboard:not(.pannable)")).to_be_in_viewport(ratio=1)
    assert page.page.evaluate(SMALL_PRINT) == []


@pytest.mark.parametrize("height", [553, 667])
def test_the_enemys_strikes_and_the_strikers_are_whole(stage, phone, height):  # noqa: F811
    reds = "Colossus:A2 Serpent:B2 Dragon:E4 Hydra:D3 Ranger:E2 Angel:F2 Lion:C3"
    game = stage.battle(reds, "Troll:A3 Ogre:B3 Lion:C4 Warbear:D4 Unicorn:E3 Cyclops:F3 Behemoth:D5", half=4)
    game.play_until(lambda state: state.question.seat == "Blue")
    blue = phone(game, "Blue", viewport={"width": 375, "height": height})
    strikes, strikers = blue.page.locator("#story .strike").all(), blue.page.locator(".pieces")
    for part in (*strikes, *[strikers] * (height == 667)):
        expect(part).to_be_in_viewport(ratio=0.95)
    board = blue.page.locator("#board").bounding_box()
    blue.tap_words("Colossus")
    expect(strikers).to_be_in_viewport(ratio=0.95)
    assert len(strikes) == 7 and blue.page.locator("#board").bounding_box() == board


def test_a_lost_legion_leads_the_news(stage, phone):  # noqa: F811
    game = stage.engagement("Troll Troll", "Ogre Ogre", Gr01="200 Titan Lion")
    game.play("Blue", "flee")
    game.play_until(lambda state: state.mover != "Red")
    blue = phone(game, "Blue", viewport={"width": 375, "height": 553})
    expect(blue.page.locator("#story .episode", has_text="You lost Bu02")).to_be_in_viewport(ratio=0.9)
    title = blue.page.locator("#story .loss .words > :first-child")
    assert title.evaluate("x => x.scrollHeight <= x.clientHeight + 1")


SHORT = {"width": 375, "height": 553}


def test_a_small_battleland_names_the_hexes_of_each_way_in(stage, phone):  # noqa: F811
    red = phone(stage.turn(6, scores={"Red": 400}, Rd01="3 Titan Ogre", Bu01="20 Titan Lion"), viewport=SHORT)
    red.tap_board("Rd01"), red.tap_words("Teleport…")
    lands = next(x for x in red.menu["choices"][0]["choices"] if x["label"] == "Teleport…")["choices"]
    red.tap_words(next(x["label"] for x in lands if x["at"] == "20"))
    lit = red.page.locator("#frame .lit.open")
    assert len(set(lit.evaluate_all("all => all.map((x) => getComputedStyle(x).fill)"))) == 3
    assert red.page.locator("#frame text").count() == lit.count() and red.page.evaluate(SMALL_PRINT) == []


def test_dice_are_whole_beside_a_ruling_and_a_summons(stage, phone):  # noqa: F811
    game = stage.battle("Ogre:C3 Ogre:D3 Ogre:E3 Lion:A1", "Ogre:D4:5 Hydra:C4", half=3, Rd03="11 Angel Ogre")
    game.play_until(lambda state: state.question.seat == "Red")
    game.operator("score Blue 15 because of a slip")
    red = phone(game, viewport=SHORT)
    for part in (red.page.locator("#story .urgent"), *red.page.locator("#story .strike").all()):
        expect(part).to_be_in_viewport(ratio=0.95)
    assert "98% to kill" in red.text("#quick > :first-child")
    stage.face = 6
    red.site.open(game, "Red").draft("strike C3 at C4", "strike D3 at D4", "strike E3 at D4")
    red.reload().send()
    assert "summon" in red.text("#prompt") and red.page.locator("#story .strike").count() == 2
    for part in (red.page.locator("#receipt"), *red.page.locator("#story .strike").all()):
        expect(part).to_be_in_viewport(ratio=0.95)
