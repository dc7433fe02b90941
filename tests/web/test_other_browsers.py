"""From the sign-in through a turn and a battle, in Firefox and WebKit, behind a proxy with TLS and a path."""

import shutil
import time

import pytest

from adjudicator.config import WebConfig
from adjudicator.web import probe
from tests.support.post_offices import HOST, eventually, free_port
from tests.web.forms import code_in
from tests.web.other_browsers import PROGRAMS, firefox, nginx, webkit
from tests.web.site import Site, link_in
from tests.web.tapping import tap

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(not all(map(shutil.which, PROGRAMS)), reason="make test-long installs the browsers"),
]

_DOWN, _UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}
_POINT_OF = """const [selector, words] = arguments;
const says = (x) => [x, ...x.querySelectorAll("*")].some((part) => part.textContent === words);
const target = [...document.querySelectorAll(selector)].filter((x) => !words || says(x)).pop();
if (!target || target.matches(":disabled, [aria-disabled=true], [aria-busy=true] *")) return null;
const board = target.closest("#frame > svg");
if (!board) target.scrollIntoView({ block: "nearest" });
const { x, y, width, height } = target.getBoundingClientRect();
const point = [x + width / 2, y + height / 2].map(Math.round);
return (board ?? target).contains(document.elementFromPoint(...point)) ? point : null;"""
_WATCH_FOR_FAULTS = """window.faults = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(kind, (x) => faults.push(`${kind}: ${x.message ?? x.reason ?? x.blockedURI}`));
}"""


def _to(x, y):
    return {"type": "pointerMove", "x": x, "y": y}


class Window:
    """Used by mouse and keyboard. `seat` is a second client of the same player, which knows the menu."""

    def __init__(self, browser, seat):
        self.browser, self.seat = browser, seat

    def run(self, script, *args):
        return self.browser("ExecuteScript", script=script, args=args)

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.innerText ?? ''", selector)

    def wait_for(self, selector, words=""):
        eventually(lambda: (text := self.text(selector)) and words in text)

    def point_of(self, selector, words=""):
        """Waits until it is in sight and takes clicks."""
        return eventually(lambda: self.run(_POINT_OF, selector, words))

    def mouse(self, *steps):
        self.browser("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def click(self, selector, words=""):
        eventually(lambda: self.run("return !document.querySelector('#game[aria-busy=true]')"))
        time.sleep(0.6)  # any sooner, a click in the same place would be the second of a double click
        self.mouse(_to(*self.point_of(selector, words)), _DOWN, _UP)

    def fill(self, selector, text):
        """Types, and presses Enter."""
        self.click(selector)
        steps = [{"type": kind, "value": key} for key in f"{text}\ue007" for kind in ("keyDown", "keyUp")]
        self.browser("PerformActions", actions=[{"type": "key", "id": "keys", "actions": steps}])

    @property
    def menu(self):
        self.seat.refresh()
        return self.seat.menu

    def choose(self, path, ticked=()):
        menu, before = self.menu, self.seat.answer["revision"]
        opened = menu["choices"][menu["opens"]] if "opens" in menu else None
        for choice in path[opened == path[0] :]:
            if "at" in choice:
                self.click(f'#frame [data-at="{choice["at"]}"]')
            else:
                self.click(f'button[aria-label^="{choice["label"]}"]')
        for n in ticked:
            self.click(f"#pick-{n}")
        if "pick" in path[-1]:
            self.click("#picked")
        eventually(lambda: self.menu and self.seat.answer["revision"] != before)
        drafted = "return document.querySelector('#draft')?.textContent ?? ''"
        eventually(lambda: self.seat.lines[-1] in self.run(drafted))

    def play(self, *lines):
        """Waits until the page's own polling has brought the decision."""
        self.seat.refresh()
        self.wait_for("#task", self.seat.look["task"])
        eventually(lambda: self.run("return document.querySelector('#playback').hidden"))
        time.sleep(0.6)  # for half a second more, a click on the board counts as aimed at the past
        tap(self, *lines)
        send, before = self.menu["send"], self.seat.look["decision"]
        self.click("#send", send["label"])
        if send.get("warnings"):
            self.click("#send", send.get("fatal", "Send anyway"))
        eventually(lambda: self.seat.ask("look")["decision"] != before)
        self.point_of("#tab-news")
        assert not self.text("#receipt .warning, #trouble p")
        self.seat.site.club.tick()


def test_check_finds_the_page_behind_the_proxy(stage, tmp_path_factory, monkeypatch):
    folder, port = tmp_path_factory.mktemp("proxy"), free_port()
    monkeypatch.setenv("SSL_CERT_FILE", str(folder / "ca.pem"))
    right, wrong = (f"https://{HOST}:{port}/{path}/" for path in ("titan", "other"))
    with Site(stage.opening().club, right) as site, nginx(folder, port, site.port):
        found = [probe.problems(WebConfig(url=x, listen=f"{HOST}:{site.port}")) for x in (right, wrong)]
    assert found == [
        [],
        [f"The board page does not answer at {wrong} (something else answers, with status 404)."],
    ]


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_from_the_sign_in_through_a_turn_and_a_battle(stage, tmp_path_factory, engine):
    game = stage.turn(Rd01="42 Titan Ogre Ogre Lion Lion", Bu01="1 Titan Centaur")
    game.club.start("beryl", ["Red", "Green"])
    folder, port = tmp_path_factory.mktemp("browser"), free_port()
    with (
        Site(game.club, f"https://{HOST}:{port}/titan/") as site,
        nginx(folder, port, site.port),
        engine(folder) as browser,
    ):
        site.cookie_name = f"__Secure-titan-{port}"
        red = Window(browser, site.open(game, "Red"))

        browser("Navigate", url=f"{site.url}#id-tk{'a' * 22}")  # a link of version 0.1
        red.wait_for("h1", "Sign in")
        browser("Navigate", url=site.url + link_in(game.latest("Red")))
        red.fill("#address", "red@example.org")
        red.wait_for("h1", "Look in your mail")
        (mail,) = (x for x in game.club.tick() if "sign-in" in x.subject)
        red.fill("#code-field", code_in(mail))
        red.wait_for("#task")
        assert red.run("return [location.pathname, document.cookie]") == ["/titan/play/amber/", ""]
        red.run(_WATCH_FOR_FAULTS)

        red.click("#frame [aria-label='Zoom in']")
        x, y = red.point_of("#frame > svg")
        in_sight = "return document.querySelector('#frame > svg').getAttribute('viewBox')"
        before = red.run(in_sight)
        red.mouse(_to(x, y), _DOWN, *(_to(x + step, y + step) for step in range(-20, -160, -20)), _UP)
        assert red.run(in_sight) != before and red.run("return String(getSelection())") == ""
        red.click("#frame [aria-label='Zoom out']")

        stage.face = 1
        red.play("split Rd01: Lion Lion")
        red.play("move Rd02 to 37", "move Rd01 to 1 side right")
        red.click("#next-game a")
        eventually(lambda: red.run("return location.pathname") == "/titan/play/beryl/")
        red.wait_for("#task")
        browser("Navigate", url=site.url)
        red.click("a", "amber")
        red.wait_for("#task")
        red.run(_WATCH_FOR_FAULTS)

        game.play("Blue", "enter Titan at D4", "enter Centaur at D3", "done")
        red.play("enter Titan at E3", "enter Ogre at E2", "enter Ogre at E4")
        stage.face = 6
        red.play("strike E3 D3")
        assert red.run("return document.querySelectorAll('#story .die.hit').length") >= 6
        stage.face = 1
        game.play("Blue", "strike D4 E3", "strike D3 E3", "done")
        red.wait_for("#task", "Red won the game")
        assert red.run("return faults") == []

        game.club.tick()
        browser("Navigate", url=site.url)
        red.click("a", "Replay")
        red.wait_for("#link")
        browser("Navigate", url=site.url)
        red.click("#browsers button[aria-describedby=browser-1]")
        red.wait_for("#said", "You are signed out")
