"""Who is asking: the cookies, the check that a request comes from the judge's own pages, and the member."""

from dataclasses import dataclass, field
from datetime import timedelta
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import Response

from adjudicator.config import WebConfig
from adjudicator.judge.by_page import browsers
from adjudicator.judge.open_game import Context
from adjudicator.store.browsers import LONGEST_UNUSED
from adjudicator.store.games import Member
from adjudicator.web.requests import Trouble

SIGNED_IN, ASKED = "titan", "titan-asked"
"""The cookies of a browser that is signed in, and of a browser that has asked for a sign-in mail."""
COOKIE_LIFE = 2 * LONGEST_UNUSED
"""Renewed with use. It is the judge that decides when a browser has been unused for too long."""


class PublicAddress:
    """The config's `url`, which is where browsers see the pages. The proxy takes its path off."""

    def __init__(self, web: WebConfig) -> None:
        parts = urlsplit(web.url)
        self.url, self.root, self._origin = web.url, parts.path, web.origin
        self._is_https = parts.scheme == "https"
        # A browser lets no other host set a `__Host-` cookie, but allows the prefix only for the path "/".
        prefix = "" if not self._is_https else "__Host-" if self.root == "/" else "__Secure-"
        # Cookies are shared between ports, so two demos on one machine need different names.
        self._cookie_name = (f"{prefix}{{}}-{parts.port}" if parts.port else f"{prefix}{{}}").format

    def check_origin(self, request: Request) -> None:
        """Browsers name the page that a POST comes from. A sandboxed replay's is "null"."""
        if request.headers.get("Origin") != self._origin:
            raise Trouble(403, "foreign", f"The judge takes requests only from its own pages, at {self.url}")

    def cookie(self, request: Request, kind: str) -> str:
        return request.cookies.get(self._cookie_name(kind), "")

    def set_cookie(self, response: Response, kind: str, value: str, life: timedelta) -> None:
        """Lax, since a strict cookie would not come with a link that is followed from a mail."""
        response.set_cookie(
            self._cookie_name(kind),
            value,
            int(life.total_seconds()),
            path=self.root,
            secure=self._is_https,
            httponly=True,
            samesite="lax",
        )

    def drop_cookie(self, response: Response, kind: str) -> None:
        self.set_cookie(response, kind, "", timedelta())


@dataclass(frozen=True)
class Caller:
    """A browser's token, and the game whose page it is on."""

    token: str = field(repr=False)
    game: str

    def member(self, context: Context) -> Member:
        if not (browser := browsers.with_token(context, self.token)):
            raise Trouble(403, "dead", "This browser has been signed out.")
        if not (member := browsers.member_in(context, browser, self.game)):
            raise Trouble(403, "dead", "This game's board is no longer open to you.")
        return member
