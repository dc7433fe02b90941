"""Taps at random, twice, offline and in two tabs. What becomes final must be what was on the screen."""

import random
import re

import pytest
from sqlmodel import select

from adjudicator.store.games import Received
from tests.web.test_browser import LEGIONS, browser, phone, pytestmark  # noqa: F401

_SCREEN = """() => ({
  tab: game.dataset.tab,
  draft: [...document.querySelectorAll("#draft code")].map((x) => x.textContent),
  final: document.querySelector("#final")?.textContent,
  words: document.querySelector("textarea")?.value,
})"""
_ADDED_BY_SEND = re.compile(r"roll|done|muster none|abandon .*|(summon|reinforce) none")
_TARGETS = {
    "#bar .main:enabled": 12,
    ":is(#choices, #quick) button:not(:has-text('Terms'))": 12,
    "#tab-move:visible": 3,
    "#menu": 2,
    "#tab-press:visible, #tab-more:visible": 30,
    "#undo:enabled, #show-text, #draft button:visible, #back, #close, #show-leftover": 1,
    "#leftover[open] button:enabled": 1,
    "#switch-0, #switch-1, #switch-4": 3,
}


class Monkey:
    """Plays Red in two tabs, while Blue plays by mail."""

    def __init__(self, game, tabs, seed):
        self.game, self.tabs, self.chance = game, tabs, random.Random(seed)
        self.truth, self.typed, self.sends = tabs[0].site.open(game, "Red"), [], 0

    def received(self):
        with self.game.club.database.reading() as session:
            own = select(Received.text).where(Received.member_id == self.game.member("Red").id)
            return [text.splitlines()[1:] for text in session.exec(own.order_by(Received.number))]

    def step(self):
        game, chance = self.game, self.chance
        while game.state.question and game.asked[0] == "Blue":
            game.write("Blue", "\n".join(game.scripted("Blue").orders()))
        tab = chance.choices(self.tabs, (3, 1))[0]
        if chance.random() < 0.4:
            tab.refresh()
        trouble = chance.choices(["", "offline", "lost answer"], (6, 1, 1))[0]
        tab.context.set_offline(trouble == "offline")
        if trouble == "lost answer":
            tab.page.route("**/api/*", lambda route: (route.fetch(), route.abort()))
        if tab.page.locator("#press").count() and chance.random() < 0.6:
            self.typed.append(f"word{len(self.typed)}x")
            tab.page.fill("#press", f"{tab.page.input_value('#press')} {self.typed[-1]}")
        self.tap(tab)
        tab.page.unroute("**/api/*")
        tab.context.set_offline(False)

    def tap(self, tab):
        tab.wait(), tab.wait()
        if tab.page.locator("#close-about").count():  # a second tap fell on a counter, which is explained
            tab.tap("#close-about")
        found = {x: weight for x, weight in _TARGETS.items() if tab.page.locator(x).count()}
        target = self.chance.choice(tab.page.locator(self.chance.choices([*found], found.values())[0]).all())
        screen, name, label = (
            tab.page.evaluate(_SCREEN),
            target.get_attribute("id") or "",
            target.inner_text(),
        )
        before = len(self.received())
        self.truth.refresh()
        if pause := self.chance.choice([0, 50, 700]):
            tab.tap_twice(target, pause)
        else:
            target.tap()
            tab.settle()
        if new := self.received()[before:]:
            (lines,) = new
            self.check(screen, name, label, lines)

    def check(self, screen, name, label, lines):
        if name == "send":
            send, drafted = self.truth.menu["send"], len(screen["draft"])
            assert lines[:drafted] == screen["draft"] and all(map(_ADDED_BY_SEND.fullmatch, lines[drafted:]))
            assert screen["final"] == send["final"]
            assert label == (send.get("fatal", "Send anyway") if "warnings" in send else send["label"])
            self.sends += 1
        elif name == "send-press":
            assert label == "Send to Blue" and lines == [
                "press Blue",
                *screen["words"].strip().splitlines(),
                "end",
            ]
        else:
            assert name.startswith("switch-") and len(lines) == 1
            assert lines[0].endswith(" off") == (": on" in label)
            assert self.game.log.view("Red").log == self.truth.look["log"]

    def check_that_no_word_is_lost(self):
        for tab in self.tabs:
            tab.refresh()
        self.truth.refresh()
        kept = str(self.received()) + self.truth.words["press Blue"]["text"]
        assert [word for word in self.typed if word not in kept] == []


@pytest.mark.parametrize(
    ("seed", "scene", "steps"),
    [
        pytest.param(0, "turn", 60, marks=pytest.mark.slow),
        pytest.param(1, "battle", 40, marks=pytest.mark.slow),
        *(pytest.param(n, ("turn", "battle")[n % 2], 250, marks=pytest.mark.long) for n in range(2, 10)),
    ],
)
def test_what_becomes_final_is_what_was_on_the_screen(stage, phone, seed, scene, steps):  # noqa: F811
    game = (
        stage.turn(**LEGIONS) if scene == "turn" else stage.battle("Ogre:C1 Troll:D1 Lion", "Ogre:D6 Lion:E5")
    )
    stage.face = None
    first = phone(game)
    monkey = Monkey(game, [first, phone(game, site=first.site)], seed)
    for _ in range(steps):
        monkey.step()
    monkey.check_that_no_word_is_lost()
    assert monkey.sends
