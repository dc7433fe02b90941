"""Drafts live on the server, and Send does only what the screen shows."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from adjudicator.rules import events as e
from adjudicator.store.database import StorageError
from tests.web.site import naming
from tests.web.tapping import choice, ends_of, tap

LEGIONS = {
    "Rd01": "3 Titan Angel Ogre Ogre",
    "Rd02": "10 Centaur Centaur",
    "Bu01": "500 Titan Lion Ogre Ogre",
}
FIRST, SECOND = "move Rd01 to 4 muster Ogre", "move Rd02 to 11 muster Centaur"


@pytest.fixture
def game(stage):
    return stage.turn(1, **LEGIONS)


@pytest.fixture
def tabs(game, serve):
    site = serve(game)
    return site.open(game, "Red"), site.open(game, "Red")


def said(tab, label):
    (found,) = (x for x in tab.ask("look")["conversations"] if x["label"] == label)
    return [(x["is_own"], x["text"]) for x in found["messages"]]


def test_a_tap_on_an_old_revision_is_not_taken_and_shows_the_present_one(tabs):
    one, other = tabs
    assert one.edit(lines=[FIRST])
    assert not other.edit(lines=[SECOND]) and other.lines == [FIRST]
    assert other.edit(lines=[FIRST, SECOND])
    assert one.ask("poll")["stamp"] != one.look["stamp"]
    assert not one.edit(does="undo") and one.edit(does="undo") and one.lines == [FIRST]


def test_send_refuses_a_draft_that_is_not_the_one_on_the_screen(game, tabs):
    one, other = tabs
    one.draft(FIRST)
    other.draft(FIRST, SECOND)
    receipt = one.press_send(**one.shown)
    assert not receipt["taken"] and "Nothing was sent" in receipt["problem"]
    assert (game.land("Rd01"), one.lines) == (3, [FIRST, SECOND])


def test_send_refuses_a_position_that_has_changed_within_its_decision(game, tabs):
    red, _ = tabs
    red.draft(FIRST)
    game.play("Red", SECOND)
    assert not red.press_send(**red.shown)["taken"] and game.land("Rd01") == 3
    assert red.lines == [FIRST] and "2 moves" in red.menu["send"]["final"]


def test_a_send_that_is_repeated_acts_once_even_from_two_tabs_at_once(stage, serve):
    game = stage.turn(**LEGIONS)
    site = serve(game)
    tabs = [site.open(game, "Red") for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        receipts = [x["receipt"] for x in pool.map(lambda tab: tab.ask("send", **tab.shown), tabs * 2)]
    assert all(x["taken"] for x in receipts)
    assert sum("already arrived" in str(x.get("notes")) for x in receipts) == 3
    assert sum(isinstance(x, e.Rolled) for entry in game.entries() for x in entry.events) == 1


def test_a_move_that_another_tab_sent_is_not_left_over(game, tabs):
    one, other = tabs
    one.draft(FIRST)
    other.refresh()
    one.send()
    other.refresh()
    assert (game.land("Rd01"), other.lines, other.answer["leftover"]) == (4, [], [])


def test_a_draft_whose_decision_has_closed_is_set_aside_until_it_is_discarded(game, tabs):
    red, _ = tabs
    red.draft(FIRST)
    game.play("Red", SECOND, "done")
    red.refresh()
    assert (red.lines, red.answer["leftover"]) == ([], [FIRST])
    assert red.edit(does="restore") and (red.lines, red.answer["leftover"]) == ([FIRST], [])


def test_an_offer_of_terms_leaves_a_half_built_maneuver(stage, serve):
    game = stage.battle("Ogre:C1 Troll:D1", "Titan:D6 Lion:E5")
    red = serve(game).open(game, "Red")
    red.draft("move C1 to C2")
    game.play("Blue", "propose both die")
    red.refresh()
    assert red.lines == ["move C1 to C2"] and choice(choice(red.menu, "Terms offered"), "Accept")
    red.draft("accept")
    game.play("Blue", "propose Bu02 wins")
    red.refresh()
    assert (red.lines, red.answer["leftover"]) == ([], [])


def test_terms_that_a_draft_would_let_lapse_can_be_accepted_and_are_warned_of(stage, serve):
    game = stage.engagement("Troll Troll Ranger", "Ogre Ogre")
    blue = serve(game).open(game, "Blue")
    blue.draft("fight")
    game.play("Red", "propose both die")
    blue.refresh()
    terms = choice(blue.menu, "Terms offered")
    assert any("terms unanswered" in warning for warning in blue.menu["send"]["warnings"])
    blue.choose([terms, choice(terms, "Accept the terms instead")])
    assert blue.lines == ["accept"] and not blue.menu["send"].get("warnings")


@pytest.mark.parametrize(
    ("draft", "typed"), [(["move D6 to C5"], "done\nThanks"), ([], "concede"), ([], "yes")]
)
def test_typed_play_passes_by_neither_the_draft_nor_a_warning(stage, serve, draft, typed):
    game = stage.battle("Titan:D6 Lion:E5", "Ogre:C1 Troll:D1")
    game.play("Blue", "propose both die")
    red, before = serve(game).open(game, "Red"), game.state
    red.draft(*draft)
    assert red.write("typed", typed)
    revision = red.words["typed"]["revision"]
    refusal = red.post("send", draft="typed", revision=revision, decision=red.look["decision"]).json
    assert "Add to the draft" in refusal["message"] and game.state == before
    assert red.type("status")["taken"]


def test_dice_that_the_gm_has_fixed_do_not_upset_a_plan(stage, serve):
    game = stage.turn(Rd01="3 Titan Angel", Bu01="500 Titan Lion")
    game.operator("dice 3 because of a test")
    plan = serve(game).open(game, "Blue").plan()
    assert plan["planned_rolls"] == [1, 2, 3, 4, 5, 6] and not plan.get("fault")


def test_words_from_a_second_tab_overwrite_nothing(tabs):
    one, other = tabs
    assert one.write("press Blue", "Truce?") and not other.write("press Blue", "War!")
    assert other.words["press Blue"]["text"] == "Truce?"


def test_press_goes_once_as_it_last_stood_and_shows_in_both_conversations(game, tabs):
    red, _ = tabs
    red.write("press Blue", "War!")
    old = {"draft": "press Blue", "revision": red.words["press Blue"]["revision"]}
    red.write("press Blue", "Truce?")
    latest = red.words["press Blue"]["revision"]
    assert not red.press_send(**old)["taken"]
    for _ in range(2):
        assert red.press_send(**old | {"revision": latest})["taken"]
    game.play("Blue", "press Red: Gladly.")
    game.play("Red", "press all: By mail.")
    blue = red.site.open(game, "Blue")
    assert said(red, "Blue") == [(True, "Truce?"), (False, "Gladly.")]
    assert said(blue, "Red") == [(False, "Truce?"), (True, "Gladly.")]
    assert (said(red, "Everybody"), said(blue, "Everybody")) == ([(True, "By mail.")], [(False, "By mail.")])
    assert red.words["press Blue"]["text"] == ""


@pytest.mark.parametrize(
    "words",
    ["Shall I\n\nroll", "No; roll # later", "See https://example.org/a?b#c", "Truce? No, do not send that."],
)
def test_press_is_sent_word_for_word(game, tabs, words):
    before = game.state
    assert tabs[0].type(words, box="press Blue") == {"taken": True}
    assert said(tabs[0], "Blue") == [(True, words)] and game.state == before


def test_press_that_cannot_go_is_kept_and_told_the_true_reason(game, tabs):
    red, key = tabs[0], game.latest("Red").key
    reasons = {
        "this is the\nend\ndone": '"end"',
        "so\u2028END.\u2028done": '"end"',
        "x" * 13_000: "at most 10,000",
        f"Write to mailto:judge+{key}@example.org": "holds a key",
    }
    for words, reason in reasons.items():
        red.write("press Blue", words)
        reply = red.post("send", draft="press Blue", revision=red.words["press Blue"]["revision"])
        assert reply.status == 422 and reason in reply.json["message"]
        red.refresh()
        assert red.words["press Blue"]["text"] == words and not said(red, "Blue")


def test_a_plan_says_whether_it_is_sent(game, serve):
    blue = serve(game).open(game, "Blue")
    first = blue.plan()
    assert "suggestion" in first["status"] and "is_sent" not in first
    assert all(game.latest("Blue").says(line) for line in first["lines"]) and first["lines"]
    assert blue.press_send(**naming("plan", first)) == {"taken": True}
    filed = blue.plan()
    assert filed["is_sent"] and filed["lines"] == first["lines"] and "send" not in filed["menu"]
    for changed in (blue.plan(lines=[]), blue.plan()):
        assert "Another plan is on file" in changed["status"] and "is_sent" not in changed
    assert blue.plan(does="suggest")["is_sent"]
    blue.press_send(order="cancel plan")
    assert "No plan is on file" in blue.plan()["status"]


def test_a_plan_that_an_attack_has_dropped_says_so(stage, serve):
    game = stage.turn(1, Rd01="42 Titan Ogre Ogre", Bu01="500 Titan Lion", Bu02="1 Ogre Ogre")
    blue = serve(game).open(game, "Blue")
    blue.type("plan", "roll", "end")
    game.play("Red", "move Rd01 to 1", "done")
    blue.refresh()
    tap(blue, "fight")
    blue.choose(next(ends_of(blue.menu["choices"])))
    blue.send()
    assert "was dropped" in blue.plan()["status"] and "is_sent" not in blue.plan()


@pytest.mark.parametrize("scene", ["engagement", "battle"])
def test_a_plan_may_lead_to_a_land_on_which_others_are_fighting(stage, serve, scene):
    sides = ("Ogre Troll", "Titan Lion") if scene == "engagement" else ("Ogre:C1", "Titan:D6 Lion:E5")
    game = getattr(stage, scene)(*sides, Gr01="42 Titan Ogre", Gr02="2 Lion Lion", scores={"Green": 400})
    site = serve(game)
    green = site.open(game, "Green")
    for roll in range(1, 7):
        green.plan(roll, lines=[f"if roll {roll}: move Gr01 to 1"])
    assert green.press_send(**naming("plan", green.plan(1, lines=["if roll 1: move Gr01 to 1"])))["taken"]
    waiting = site.open(game, "Red" if scene == "engagement" else "Blue")
    assert all(waiting.plan(roll)["menu"] for roll in range(7))


def test_a_switch_makes_nothing_final_and_loses_no_draft(stage, serve):
    game = stage.turn(**LEGIONS)
    red, before = serve(game).open(game, "Red"), game.state
    tap(red, "split Rd01: Ogre Ogre")
    for _ in range(2):
        for n in range(len(red.look["switches"])):
            was = red.look["switches"][n]
            assert red.press_send(order=was["order"])["taken"] and red.look["switches"][n]["on"] != was["on"]
            assert game.state == before and red.lines
    red.type("auto roll")
    red.send()
    assert len(game.state.legions_of("Red")) == 3 and game.asked == ("Red", "move")


@pytest.mark.parametrize("order", ["auto battle all", "auto flee all over 2x"])
def test_a_switch_neither_fights_nor_flees_the_open_engagement(stage, serve, order):
    game = stage.engagement("Troll Troll Ranger Ranger", "Ogre Ogre")
    assert serve(game).open(game, "Blue").press_send(order=order)["taken"]
    assert game.asked == ("Blue", "fight")


def test_the_page_and_the_mail_say_what_auto_muster_will_do(game, tabs):
    game.play("Red", "auto muster")
    red, words = tabs[0], "Where you order no muster, the best is taken for you."
    red.draft("move Rd01 to 4", "move Rd02 to 11 muster none")
    assert (
        "Musters Ogre" in choice(red.menu, "Rd01")["note"] and "No muster" in choice(red.menu, "Rd02")["note"]
    )
    assert "2 moves and 1 muster" in red.menu["send"]["final"]
    assert words in red.menu["send"]["final"] and game.latest("Red").says(words)
    red.send()
    assert (game.holds("Rd01").count("Ogre"), game.holds("Rd02")) == (3, "Centaur Centaur")


def test_a_frozen_game_offers_no_move_and_keeps_the_draft(game, tabs):
    red, _ = tabs
    red.draft(FIRST)
    game.operator("freeze because of a test")
    red.refresh()
    assert "frozen" in red.look["task"] and red.menu == {"needs": red.look["task"]}
    assert "frozen" in red.post("send", **red.shown).json["message"]
    assert "frozen" in red.type(SECOND)["refused"][0]
    game.operator("resume because of a test")
    red.refresh()
    red.send()
    assert game.land("Rd01") == 4


def test_a_full_disk_is_called_that(game, tabs, monkeypatch):
    def full():
        raise StorageError("Cannot use the database /private/path: database or disk is full.")

    monkeypatch.setattr(game.club.database, "transaction", full)
    reply = tabs[0].post("draft", **tabs[0].shown, lines=[FIRST])
    assert reply.status == 503 and "disk" in reply.json["message"] and b"private" not in reply.body
