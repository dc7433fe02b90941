"""The board page in headless Chromium, the size of a phone, used by touch alone."""

from tests.web.site import link_in

SCREEN = {"width": 375, "height": 667}
_SETTLED = "#game[aria-busy=false]:not([hidden]), #closed:not([hidden])"


class Phone:
    """`faults` collects script errors, and whatever the page asks of another host."""

    def __init__(self, browser, site, **options):
        self.site, self.taps, self.faults, self._drafts = site, 0, [], []
        self.context = browser.new_context(
            **{"viewport": SCREEN, "has_touch": True, "is_mobile": True} | options
        )
        # The page polls when `refresh` says so, and never in the middle of a test's taps.
        self.context.add_init_script("setInterval = (timer) => { window.timer = timer; }")
        self.page = self.context.new_page()
        self.page.set_default_timeout(30_000)
        self.page.on("pageerror", self.faults.append)
        self.page.on("console", lambda x: "Failed to load" in x.text or self.faults.append(x.text))
        self.page.on("request", lambda x: x.url.startswith(site.url) or self.faults.append(x.url))
        self.page.on("response", lambda x: x.url.endswith(("/draft", "/plan")) and self._drafts.append(x))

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
        return self._drafts[-1].json()["menu"]

    @property
    def draft(self):
        return self.page.locator("#draft code").all_text_contents()

    def text(self, selector):
        return " ".join(self.page.inner_text(selector).split())

    def tap(self, selector):
        self.page.tap(selector)
        self._tapped()

    def tap_words(self, label):
        self.page.locator("#panel button").filter(has=self.page.get_by_text(label, exact=True)).first.tap()
        self._tapped()

    def tap_board(self, place):
        """Returns False if the place is out of sight or under a button."""
        point = self.page.evaluate(_POINT_OF, place)
        if point:
            self.page.touchscreen.tap(*point)
            self._tapped()
        return bool(point)

    def choose(self, path, ticked=()):
        opened = self.menu["choices"][self.menu["opens"]] if "opens" in self.menu else None
        if opened and opened != path[0] and "at" not in path[0]:
            self.tap("#back")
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
        assert not self.page.locator("#receipt .warning, #retry").count(), self.text("body")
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
