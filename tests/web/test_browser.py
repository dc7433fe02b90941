"""The board page in a real browser, the size of a phone."""

import pytest
from playwright.sync_api import expect

from adjudicator.rules import events as e
from tests.archive.browser import CHROMIUM, chromium
from tests.archive.games import MARKUP
from tests.web.phone import Phone
from tests.web.tapping import play_out, tap

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH; .ci/run installs it"),
]

LEGIONS = {
    "Rd01": "3 Titan Angel Ogre Ogre",
    "Rd02": "10 Centaur Centaur",
    "Bu01": "500 Titan Lion Ogre Ogre",
}


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def phone(browser, serve):
    """Opens somebody's last link. The test fails if the page has an error or calls on another host."""
    phones = []

    def phone(game, who="Red", site=None, **options):
        phones.append(Phone(browser, site or serve(game), **options))
        return phones[-1].open(game.latest(who))

    yield phone
    for each in phones:
        each.context.close()
    assert not [fault for each in phones for fault in each.faults]


def play(page, *lines):
    page.refresh()
    tap(page, *lines)
    page.send()


def entering(**hexes):
    return [f"enter {name} at {hex}" for name, each in hexes.items() for hex in each.split()]


def test_by_taps_alone_from_the_opening_split_through_battles_against_mail(stage, phone):
    game = stage.opening()
    red, stage.face = phone(game), 1
    play(red, "split Rd01: Titan Centaur Centaur Ogre")
    tap(red, "move Rd02 to 20")
    red.tap_board("Rd02")
    red.tap_words("No muster")
    red.send()

    # Red defends, and takes a reinforcement.
    stage.face = 4
    game.play("Blue", "split Bu01 into Bu02: Angel Ogre Ogre Gargoyle", "roll")
    game.play("Blue", "move Bu02 to 20", "move Bu01 to 16 muster none", "done")
    play(red, "fight", *entering(Titan="A1", Centaur="B1 B2", Ogre="A3"))
    game.play("Blue", *entering(Angel="F1", Ogre="F2 F3", Gargoyle="F4"), "done")
    for _ in range(2):
        play(red)
        game.play("Blue", "done")
    play(red, "reinforce Lion with Centaur", "enter Lion at A2")
    game.play("Blue", "concede")
    assert "Lion" in game.holds("Rd02")

    # Red attacks, carries and summons.
    stage.face = 1
    play(red)
    play(red, "move Rd02 to 21")
    game.play("Blue", "roll", "move Bu01 to 17 muster none", "done")
    stage.face = 2
    red.refresh()
    red.tap("#tab-more")
    red.tap("[role=switch]:has-text('Carry for me: on')")
    red.tap("#tab-move")
    play(red)
    play(red, "move Rd02 to 17 side bottom")
    game.play("Blue", *entering(Centaur="C3 D3", Titan="D6", Gargoyle="E5"), "done")
    play(red, *entering(Titan="C2", Centaur="A1 B1", Ogre="D1", Lion="C1"))
    stage.face = 6
    play(red, "strike C2 C3")
    assert red.page.locator("#story .die.hit").count() == 6
    stage.face = 1
    play(red, "carry D3")
    game.play("Blue", "done")
    play(red, "summon Angel from Rd01", "enter Angel at A2")
    game.play("Blue", "concede")
    red.refresh()

    assert "Red won the game" in red.text("#task")
    by_red = [x for entry in game.entries() if entry.source == "order" for x in entry.events]
    assert {e.Carried, e.Summoned, e.Reinforced} <= {type(x) for x in by_red}


def test_fight_flee_and_terms_are_all_in_sight(stage, phone):
    attacker, defender = (
        "Troll Ranger Gargoyle Centaur Cyclops Minotaur Gorgon",
        "Centaur Lion Troll " + "Ogre " * 4,
    )
    page = phone(stage.engagement(attacker, defender), "Blue").page
    for label in ("Fight", "Flee", "Terms, concede"):
        expect(page.get_by_role("button", name=label)).to_be_in_viewport(ratio=1)


def test_a_quiet_turn_of_six_legions_takes_at_most_16_taps(stage, phone):
    lands = {3: 4, 10: 11, 14: 15, 17: 18, 24: 25, 28: 29}
    holdings = [
        "Titan Ogre Ogre",
        "Angel Centaur",
        "Centaur Centaur",
        "Ogre Ogre",
        "Centaur Ogre",
        "Lion Lion",
    ]
    legions = {
        f"Rd0{n}": f"{land} {names}" for n, (land, names) in enumerate(zip(lands, holdings, strict=True), 1)
    }
    game = stage.turn(**legions | {"Rd01": "3 Titan Ogre Ogre Lion"}, Bu01="600 Titan Lion Ogre Ogre")
    red = phone(game)
    red.send()
    tap(red, *(f"move {marker} to {land}" for marker, land in zip(legions, lands.values(), strict=True)))
    assert "6 moves and 6 musters will be final, showing 2 Lions, 4 Centaurs, 2 Ogres." in red.text("#final")
    red.send()
    assert game.asked == ("Blue", "split") and [game.land(x) for x in legions] == list(lands.values())
    assert "Ranger" in game.holds("Rd06")
    assert red.taps <= 16


NO_STORAGE_OR_TIMEOUT = """delete AbortSignal.timeout;
for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, {get() { throw Error(); }});"""


def lose_answers(phone, path):
    phone.page.route(f"**/api/{path}", lambda route: (route.fetch(), route.abort()))


def test_the_screen_shows_only_what_the_judge_has_confirmed(stage, phone):
    game = stage.turn(1, **LEGIONS)
    red = phone(game)
    red.context.add_init_script(NO_STORAGE_OR_TIMEOUT)
    tap(red, "move Rd01 to 4")
    assert red.reload().draft == ["move Rd01 to 4 muster Ogre"]

    red.context.set_offline(True)
    tap(red, "move Rd02 to 11")
    assert "cannot be reached" in red.text("#trouble") and len(red.draft) == 1
    red.tap("#back")
    assert "1 move" in red.text("#final")
    red.context.set_offline(False)
    red.refresh()
    assert red.page.locator("#trouble").is_hidden()

    lose_answers(red, "send")
    red.tap("#send")
    assert "not known whether that was sent" in red.text("#trouble")
    red.tap("#send")
    red.refresh()
    assert (game.land("Rd01"), game.land("Rd02"), game.asked) == (4, 10, ("Blue", "split"))
    assert not red.draft and not red.page.locator("#leftover, #trouble p").count()


def test_a_second_tap_is_not_taken_by_a_button_that_has_changed(stage, phone):
    game = stage.turn(**LEGIONS)
    red = phone(game)
    red.tap_board("Rd01"), red.tap("#pick-2"), red.tap("#pick-3")
    red.tap_twice("#picked", 700)
    assert red.draft and game.asked == ("Red", "split")
    red.tap("#undo")
    red.tap_twice("#send", 50)
    tap(red, "move Rd01 to 4")
    red.tap_board("Rd01"), red.tap_words("No muster")
    red.tap_twice("#send", 700)
    assert red.text("#send") == "Send anyway" and game.asked == ("Red", "move")

    # Nor by one that a poll has changed.
    red.wait()
    red.site.open(game, "Red").draft("move Rd02 to 11 muster best")
    red.refresh(), red.wait(700)
    red.page.tap("#send", force=True)
    assert red.settle().text("#send") == "Send moves" and game.asked == ("Red", "move")

    red.tap("#tab-more")
    red.tap_twice("#switch-1", 700)
    assert "Muster for me: on" in red.text("#switch-1")
    red.page.focus("#switch-1")
    for _ in range(2):
        red.wait()
        red.page.keyboard.down("Enter")
        red.settle()
    assert "Muster for me: off" in red.text("#switch-1")


def test_words_outlast_a_poll_a_second_tab_and_a_lost_connection(stage, phone):
    game = stage.turn(1, **LEGIONS)
    red = phone(game)
    red.tap("#tab-press")
    red.page.type("#press", "Shall we")
    game.play("Blue", "press Red: Hello")
    red.refresh()
    red.page.keyboard.type(" talk?")
    assert "Hello" in red.text("#thread") and red.page.input_value("#press") == "Shall we talk?"

    red.context.set_offline(True)
    red.page.keyboard.type(" Soon.")
    red.wait()
    assert "not saved yet" in red.text(".unsent-note")
    other = red.site.open(game, "Red")
    other.write("press Blue", "From my desk.")
    red.context.set_offline(False)
    red.refresh()
    both = "From my desk.\n\nShall we talk? Soon."
    assert red.page.input_value("#press") == both and "Saved" in red.text(".unsent-note")

    lose_answers(red, "send")
    red.tap("#send-press"), red.tap("#send-press"), red.refresh()
    assert red.page.locator(".said.own p").all_text_contents() == [both] and not red.page.input_value(
        "#press"
    )


def test_words_typed_after_a_send_whose_answer_was_lost_do_not_repeat_it(stage, phone):
    red = phone(stage.turn(1, **LEGIONS))
    red.tap("#tab-press")
    red.page.fill("#press", "Truce?")
    lose_answers(red, "send")
    red.tap("#send-press")
    red.page.fill("#press", "Truce? Say yes.")
    red.refresh()
    assert (red.text(".said.own p"), red.page.input_value("#press")) == ("Truce?", "Say yes.")


def test_back_shows_the_game_that_it_goes_back_to_and_a_dead_tab_says_why(stage, phone):
    game = stage.turn(1, **LEGIONS)
    red = phone(game)
    tap(red, "move Rd01 to 4")
    red.open(game.club.start("other").latest("Red"))
    assert "other" in red.text("#when") and not red.draft
    red.page.go_back()
    assert game.name in red.settle().text("#when") and red.draft == ["move Rd01 to 4 muster Ogre"]
    red.send()
    assert red.page.get_attribute("#next-game a", "href") == "../other/"
    red.context.clear_cookies()
    red.refresh()
    assert "signed out" in red.text("#why") and red.page.locator("#trouble").is_hidden()


def test_a_finger_whose_end_is_lost_stops_no_later_tap(stage, phone):
    red = phone(stage.turn(1, **LEGIONS))
    for kind, x in (("pointerdown", 100), ("pointermove", 130)):
        finger = {"pointerId": 99, "pointerType": "touch", "isPrimary": True, "buttons": 1, "clientX": x}
        red.page.dispatch_event("#frame > svg", kind, finger)
    assert red.tap_board("Rd01") and "Where does Rd01 go?" in red.text("#prompt")


def test_a_waiting_seat_plans_reads_and_steps_and_all_words_stay_text(stage, phone):
    game = stage.turn(1, **LEGIONS)
    blue = phone(game, "Blue", color_scheme="dark")
    blue.tap("#tab-plan")
    assert blue.draft and "Not sent" in blue.text("#plan-status")
    blue.tap("#clear")
    blue.tap("#roll-1")
    tap(blue, "move Bu01 to 27")
    assert "On 2, 3, 4, 5 or 6 you are asked" in blue.text("#final")
    blue.send()
    assert "Sent." in blue.text("#plan-status")
    blue.tap("#tab-more")
    blue.page.fill("#typed", "help split\nmove Bu01 to 27")
    blue.tap("#send-typed")
    assert "Split before" in blue.text("#receipt") and blue.page.input_value("#typed") == "move Bu01 to 27"
    blue.tap("#tab-press")
    blue.page.fill("#press", MARKUP)
    blue.tap("#send-press")
    assert game.club.tick()[0].says("From Blue")

    game.play("Red", f"press Blue: {MARKUP}", "move Rd01 to 4 muster none", "done")
    assert game.land("Bu01") == 27
    blue.refresh()
    assert blue.page.locator(".said p").all_text_contents() == [MARKUP, MARKUP]
    assert not blue.page.locator("#panel :is(script, img)").count()
    blue.tap("#tab-news")
    blue.page.locator("summary", has_text="Rd01 to").tap()
    blue.page.locator(".story button", has_text="Rd01 moved").tap()
    assert "Tower 500" in blue.settle().page.text_content("[data-at=Bu01] title")
    blue.tap("#step-now")
    assert "Marsh 27" in blue.page.text_content("[data-at=Bu01] title")

    for tab in ("move", "news", "legions", "chart", "press", "more"):
        blue.tap(f"#tab-{tab}")
        assert blue.page.evaluate(TOO_SMALL_OR_NAMELESS) == []


TOO_SMALL_OR_NAMELESS = """[...document.querySelectorAll("button, a, select, textarea")].filter((x) => {
  const {width, height, right} = x.getBoundingClientRect();
  const name = x.textContent || x.getAttribute("aria-label");
  return width && (width < 44 || height < 44 || right > innerWidth || !name);
}).map((x) => x.outerHTML)"""


def test_the_keyboard_alone_makes_a_move(stage, phone):
    game = stage.turn(1, **LEGIONS)
    red = phone(game, viewport={"width": 1200, "height": 800}, has_touch=False, is_mobile=False)

    def press_on(words):
        red.wait()
        for _ in range(30):
            if red.page.locator(":is([role=button], button):focus", has_text=words).count():
                red.page.keyboard.press("Enter")
                return red.settle()
            red.page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {words}")

    for words in ("Red's Rd01 in Brush 3", "Tower 100"):
        press_on(words)
    red.page.keyboard.press("u")
    assert not red.settle().draft
    for words in ("Rd02 in Brush 10", "Woods 11", "Rd02 in Woods 11", "No muster", "Send moves"):
        press_on(words)
    assert "Rd02 could muster" in red.text("#warnings") and game.state.mover == "Red"
    press_on("Send anyway")
    assert (game.land("Rd02"), game.holds("Rd02"), game.state.mover) == (11, "Centaur Centaur", "Blue")


@pytest.mark.long
@pytest.mark.parametrize(("variant", "players", "seed"), [("standard", 2, 1), ("twins", 4, 2)])
def test_a_whole_game_by_taps(stage, phone, browser, variant, players, seed):
    game = stage.opening(players, variant=variant, seed=seed)
    stage.face = None  # with every die a 1, the legions can circle for ever
    stage.collector.text_only = set(game.state.seats)
    red = phone(game)
    others = {"Green": Phone(browser, red.site).open(game.latest("Green"))} if players > 2 else {}
    assert play_out(game, {"Red": red, **others}, until=lambda state: state.turn > 150).result
    watch_the_replay(red)


def test_a_won_games_card_leads_to_its_battles(stage, phone):
    game = stage.battle("Colossus:C3", "Titan:C4:5")
    red, stage.face = phone(game), 6
    play_out(game, {"Red": red})
    watch_the_replay(red)


def watch_the_replay(red):
    red.site.club.tick()
    red.refresh()
    assert "won the game" in red.text("#task")
    red.page.tap("#ending a.replay")
    red.page.tap("[data-go=battleOn]")
    red.page.locator("#battleland").wait_for()
    red.wait()
    red.page.wait_for_url("**#view=all&log=*")


def test_a_button_runs_what_the_judge_made_of_a_mail(stage, phone):
    game = stage.turn(1, Rd01="42 Titan Ogre Ogre", Bu01="300 Titan Lion")
    game.send("Red", "move Rd01 to 1", "done", "The dog ate my <b>homework</b>.")
    red = phone(game)
    assert "<b>homework</b>" in red.text("#offer")
    red.tap("#offer-yes")
    assert (game.land("Rd01"), red.page.locator("#offer").count()) == (1, 0)
