"""The board page of a club, served on loopback, and a client that does what the page's script does."""

import json
import re
from contextlib import ExitStack
from dataclasses import dataclass
from http.client import HTTPConnection
from itertools import count

from adjudicator.config import WebConfig
from adjudicator.daemon import Daemon
from adjudicator.judge.by_page import browsers
from adjudicator.store.people import person_at
from adjudicator.web.app import App
from adjudicator.web.server import listen, serving_page

URL = "https://titan.example.org/"
WEB = f'[web]\nurl = "{URL}"'
"""For a club's settings. The address only goes into reports."""
_addresses = count(1)


def link_in(mail):
    """The path of a mail's link, below the page's address, if it has one."""
    found = re.search(rf"{re.escape(URL)}(\S+)", mail.text)
    return found and found[1]


@dataclass
class Reply:
    status: int
    headers: dict
    body: bytes
    cookies: tuple

    @property
    def json(self):
        return json.loads(self.body)


class Site(ExitStack):
    def __init__(self, club, url=None):
        """`url` is where browsers see it, if that is not where it listens."""
        super().__init__()
        self.club, listener = club, listen("127.0.0.1", 0)
        self.port = listener.getsockname()[1]
        self.web = WebConfig(url=url or f"http://127.0.0.1:{self.port}/")
        self.url, self.cookie_name = self.web.url, f"titan-{self.port}"
        daemon = Daemon(club.config, club.database, club.judge, lambda: club.now)
        app = App(club.database, club.judge, daemon, club.config.judge.archive, self.web)
        self.enter_context(serving_page(listener, app))

    def fetch(self, path, body=None, headers=None):
        return fetch(self.port, path, body, {"Origin": self.web.origin} | (headers or {}))

    def sign_in(self, address):
        """The token of a new browser, without the sign-in mail."""
        with self.club.database.transaction() as session:
            return browsers.sign_in(self.club.judge.context(session), person_at(session, address), "A test")

    def post(self, name, token="", game="amber", **fields):
        cookie = {"Cookie": f"{self.cookie_name}={token}"}
        return self.fetch(f"/play/{game}/api/{name}", json.dumps(fields), cookie)

    def open(self, game, who):
        return Tab(self, self.sign_in(game.member(who).address), game.name)


def fetch(port, path, body=None, headers=None):
    """Each request comes as if through a proxy from a new address, so that none meets the rate limit."""
    client = f"2001:db8::{next(_addresses) % 2**16:x}"
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request(
            "GET" if body is None else "POST", path, body, {"X-Forwarded-For": client} | (headers or {})
        )
        response = connection.getresponse()
        headers, cookies = response.getheaders(), tuple(response.headers.get_all("Set-Cookie", ()))
        return Reply(response.status, {k.lower(): v for k, v in headers}, response.read(), cookies)
    finally:
        connection.close()


class Tab:
    def __init__(self, site, token, game):
        self.site, self.token, self.game, self.lines = site, token, game, []
        self.refresh()

    def post(self, name, **fields):
        return self.site.post(name, self.token, self.game, **fields)

    def ask(self, name, **fields):
        reply = self.post(name, **fields)
        assert reply.status == 200, reply.body
        return reply.json

    def _take(self, look):
        self.look, self.words = look, {x["name"]: x for x in boxes(look)}
        self._show(look["move"])

    def _show(self, answer):
        self.answer, self.lines, self.menu = answer, answer["lines"], answer["menu"]

    def refresh(self):
        self._take(self.ask("look"))

    @property
    def shown(self):
        """Names the move's draft as this tab has it."""
        return naming("move", self.answer)

    def edit(self, **fields):
        """One tap on the move's draft. Returns whether it was taken."""
        answer = self.ask("draft", **self.shown, stamp=self.look["stamp"], **fields)
        if "look" in answer:
            self._take(answer["look"])
        else:
            self._show(answer["draft"])
            self.look["stamp"] = answer["stamp"]
        return answer["taken"]

    def draft(self, *lines):
        """Writes these lines, whatever has happened since the tab last looked."""
        assert self.edit(lines=lines) or self.edit(lines=lines)
        return self.menu

    def plan(self, roll=0, **edit):
        """The plan as it stands, or after an edit."""
        shown = self.ask("look", roll=roll)["plan"]
        return (
            self.ask("draft", **naming("plan", shown), roll=roll, **edit)["look"]["plan"] if edit else shown
        )

    def write(self, name, text):
        """Saves the words in a text box. Returns whether they were taken."""
        answer = self.ask("words", draft=name, revision=self.words[name]["revision"], text=text)
        self.words = {x["name"]: x for x in boxes(answer["look"])}
        return answer["taken"]

    def choose(self, path, ticked=()):
        choice = path[-1]
        if pick := choice.get("pick"):
            lines = [
                f"{pick['words']} {', '.join(pick['items'][n] for n in ticked)}" if ticked else pick["none"]
            ]
        else:
            lines = choice["write"]
        at = choice.get("line", len(self.lines))
        self.draft(*lines if choice.get("alone") else (*self.lines[:at], *lines, *self.lines[at + 1 :]))
        assert not self.answer["fault"], (self.lines, self.answer["fault"])

    def send(self):
        receipt = self.press_send(**self.shown)
        assert receipt["taken"] and not {"refused", "problem"} & receipt.keys(), receipt

    def press_send(self, **fields):
        """Returns the receipt."""
        answer = self.ask("send", **{"decision": self.look["decision"]} | fields)
        self.site.club.tick()
        self.refresh()
        return answer["receipt"]

    def type(self, *lines, box="typed"):
        """Sends what is typed in a box, and returns the receipt."""
        assert self.write(box, "\n".join(lines))
        return self.press_send(draft=box, revision=self.words[box]["revision"])


def naming(draft, answer):
    return {"draft": draft, "revision": answer["revision"], "decision": answer["decision"]}


def boxes(look):
    return [look["typed"], *(x["unsent"] for x in look["conversations"] if x["unsent"])]
