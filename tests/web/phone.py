"""The board page in headless Chromium, the size of a phone, used by touch alone."""

import re

from tests.web.site import link_in

SCREEN = {"width": 375, "height": 667}
_SETTLED = "#game[aria-busy=false]:not([hidden]), #closed:not([hidden])"


class Phone:
    """`faults` collects script errors, and whatever the page asks of another host."""

    def __init__(self, browser, site, **options):
        self.site, self.taps, self.faults, self._drafts = site, 0, [], []
        self.context = browser.new_context(
            **{"viewport": SCREEN, "has_touch": True, "is_mobile": True, "reduced_motion": "reduce"} | options
        )
        # The page polls when `refresh` says so, and never in the middle of a test's taps.
        self.context.add_init_script("setInterval = (timer) => { window.timer = timer; }")
        self.context.add_init_script("addEventListener('online', (x) => x.stopImmediatePropagation())")
        self.context.add_init_script(_STILL_CLOCK)
        self.page = self.context.new_page()
        self.page.set_default_timeout(30_000)
        self.page.on("pageerror", self.faults.append)
        self.page.on("console", lambda x: "Failed to load" in x.text or self.faults.append(x.text))
        self.page.on("request", lambda x: x.url.startswith(site.url) or self.faults.append(x.url))
        self.page.on(
            "response",
            lambda x: x.ok and x.url.endswith(("/draft", "/look", "/send")) and self._drafts.append(x),
        )

    def open(self, mail):
        """Signs in as the mail's reader, and follows its link."""
        cookie = {"name": self.site.cookie_name, "value": self.site.sign_in(mail.to), "url": self.site.url}
        self.context.add_cookies([cookie])
        self.page.goto(self.site.url + link_in(mail))
        return self.settle()

    def reload(self):
        self.page.reload()
        return self.settle()

    def settle(self):
        self.page.locator(_SETTLED).first.wait_for()
        return self

    def refresh(self):
        self.page.evaluate("timer()")

    @property
    def menu(self):
        """As the judge last sent it for the open panel."""
        name = "plan" if self.page.get_attribute("#game", "data-tab") == "plan" else "move"
        answer = self._drafts[-1].json()
        return (answer.get("draft") or answer.get("look", answer)[name])["menu"]

    def wait(self, milliseconds=1000):
        """Lets time pass for the page. In a second its words are saved and its buttons wake."""
        self.page.evaluate("advance", milliseconds)

    @property
    def draft(self):
        return self.page.locator("#draft code").all_text_contents()

    def text(self, selector):
        return " ".join(self.page.inner_text(selector).split())

    def tap(self, selector):
        if (
            selector.startswith("#tab-")
            and self.page.locator(f"#other-tabs {selector}:not(:visible)").count()
        ):
            self.tap("#menu")
        self.wait()
        self.page.tap(selector)
        self._tapped()

    def tap_words(self, label):
        self.wait()
        name = re.compile(f"^{re.escape(label)}($|\\.? )")
        if (
            self.page.locator("#rest:not([open])")
            .get_by_role("button", name=name, include_hidden=True)
            .count()
        ):
            self.tap("#show-rest"), self.wait()
        self.page.locator("#panel, #bar").get_by_role("button", name=name).first.tap()
        self._tapped()

    def tap_twice(self, selector, milliseconds):
        """The second tap lands on whatever is in that place by then."""
        self.wait()
        target = self.page.locator(selector) if isinstance(selector, str) else selector
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        for pause in (milliseconds, 0):
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self._tapped()
            self.wait(pause)

    def tap_board(self, place, pause=500):
        """Returns False if the place is out of sight or under a button."""
        point = self.page.evaluate(_POINT_OF, place)
        if point:
            self.wait(pause)
            self.page.touchscreen.tap(*point)
            self._tapped()
        return bool(point)

    def choose(self, path, ticked=()):
        opened = self.menu["choices"][self.menu["opens"]] if "opens" in self.menu else None
        for choice in path[opened == path[0] :]:
            if not ("at" in choice and self.tap_board(choice["at"])):
                self.tap_words(choice["label"])
        for n in ticked:
            self.tap(f"#pick-{n}")
        if "pick" in path[-1]:
            self.tap("#picked")

    def send(self):
        warned = self.menu["send"].get("warnings")
        for _ in range(2 if warned else 1):
            self.tap("#send")
        assert not self.page.locator("#receipt .warning, #trouble p").count(), self.text("body")
        self.site.club.tick()

    def _tapped(self):
        self.taps += 1
        self.settle()


_POINT_OF = """place => {
  const topmost = [...document.querySelectorAll(`[data-at="${place}"]`)].at(-1);
  const {x, y, width, height} = topmost.getBoundingClientRect();
  const point = [x + width / 2, y + height / 2];
  return document.elementFromPoint(...point)?.closest("#frame > svg") ? point : null;
}"""

_STILL_CLOCK = """{
  const timers = new Map();
  let [now, count] = [0, 0];
  window.setTimeout = (run, delay = 0) => (timers.set(++count, {run, at: now + delay}), count);
  window.clearTimeout = (id) => timers.delete(id);
  window.advance = async (delay) => {
    now += delay;
    for (const [id, {run, at}] of [...timers]) if (at <= now && timers.delete(id)) await run();
  };
}"""
