"""One request for a page with forms. Every form posts to its own page, and is answered by a redirect.

So a reload or Back never sends a form again. What the judge has to say about the form travels in a cookie.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from functools import cache
from typing import Self
from urllib.parse import quote

from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from adjudicator.archive.pages import templates
from adjudicator.judge.by_page.browsers import board_address
from adjudicator.store.games import GAME_NAME
from adjudicator.web.access import SIGNED_IN, PublicAddress

_SAID = "titan-said"
_LONGEST_SAID, _LONGEST_TYPED = 600, 100
"""In characters, so that a cookie stays under the 4 KB that browsers keep."""
_templates = cache(templates)


class InCookie(BaseModel):
    def packed(self) -> str:
        return urlsafe_b64encode(self.model_dump_json().encode()).decode().rstrip("=")

    @classmethod
    def unpacked(cls, cookie: str) -> Self | None:
        with suppress(ValueError):
            return cls.model_validate_json(urlsafe_b64decode(cookie + "=="))
        return None


class FormAnswer(InCookie):
    """The judge's answer to the form with this id."""

    form: str = ""
    text: str = ""
    is_fault: bool = False
    typed: dict[str, str] = {}


class Visit:
    def __init__(self, public: PublicAddress, request: Request, fields: Mapping[str, str]) -> None:
        self.public, self.request, self._fields = public, request, fields
        self.token = public.cookie(request, SIGNED_IN)
        self.game: str = request.path_params.get("game", "").lower()
        """Empty on the front page."""
        if self.game and not GAME_NAME.fullmatch(self.game):
            raise HTTPException(404)

    def field(self, name: str) -> str:
        return self._fields.get(name, "")

    def page(self, template: str, status: int = 200, /, **values: object) -> Response:
        said = FormAnswer.unpacked(self.public.cookie(self.request, _SAID))
        here = self.public.root + quote(self.request.scope["path"].removeprefix("/"))
        response = html(
            self.public, template, status, game=self.game, here=here, said=said or FormAnswer(), **values
        )
        if said:
            self.public.drop_cookie(response, _SAID)
        return response

    def onward(self, anchor: str = "") -> Response:
        """To the visit's game, or else the front page."""
        root = self.public.root
        return RedirectResponse((board_address(root, self.game) if self.game else root) + anchor, 303)

    def say(self, text: str, is_fault: bool = False) -> Response:
        """Goes back to the form that was sent. After a fault, its fields hold what was typed."""
        form = self.field("form")
        kept = ("address", "name", "first", "last") if is_fault else ()
        typed = {name: self.field(name)[:_LONGEST_TYPED] for name in kept if name in self._fields}
        response = self.onward("" if form in ("ask", "code") else f"#{form}")  # an anchor stops autofocus
        said = FormAnswer(form=form, text=text[:_LONGEST_SAID], is_fault=is_fault, typed=typed)
        self.public.set_cookie(response, _SAID, said.packed(), timedelta(minutes=1))
        return response


def html(public: PublicAddress, template: str, status: int, **values: object) -> Response:
    page = _templates().get_template(f"front/{template}.html.j2")
    return HTMLResponse(page.render(values, root=public.root), status)
