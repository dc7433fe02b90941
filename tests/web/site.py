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
_addresses, _sends = count(1), count()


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

    def refresh(self):
        self.look = self.ask("look")
        self.draft()

    def draft(self, *lines):
        self.answer = self.ask("draft", lines=lines)
        self.lines, self.menu = self.answer["lines"], self.answer["menu"]
        return self.menu

    def choose(self, path, ticked=()):
        choice = path[-1]
        if pick := choice.get("pick"):
            lines = [
                f"{pick['words']} {', '.join(pick['items'][n] for n in ticked)}" if ticked else pick["none"]
            ]
        else:
            lines = choice["write"]
        at = choice.get("line", len(self.lines))
        self.draft(*self.lines[:at], *lines, *self.lines[at + 1 :])
        assert not self.answer["fault"], (self.lines, self.answer["fault"])

    def send(self):
        receipt = self.type(*self.lines, *self.menu["send"].get("adds", ()))
        assert receipt["taken"] and not (receipt["refused"] or receipt["problem"]), receipt

    def type(self, *lines, **fields):
        """Sends orders as they are, and returns the receipt."""
        shown = {"moment": self.look["moment"], "terms": self.look["terms"], "id": str(next(_sends))}
        answer = self.ask("send", lines=lines, **shown | fields)
        self.site.club.tick()
        self.refresh()
        return answer["receipt"]
