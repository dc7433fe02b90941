"""The addresses that a person opens, as against those that the board page's script posts to."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.responses import Response

from adjudicator.judge.by_page import browsers, my_games
from adjudicator.judge.judge import Judge
from adjudicator.judge.open_game import Context
from adjudicator.store import Database
from adjudicator.store.browsers import Browser
from adjudicator.store.games import GameRow
from adjudicator.store.people import Person
from adjudicator.web import club_pages, files, front, preview_pages, sign_in
from adjudicator.web.access import COOKIE_LIFE, SIGNED_IN
from adjudicator.web.requests import Trouble
from adjudicator.web.visit import Visit

Answer = Callable[[Context, Visit], Response]

SAME_TIME_FOR_ALL = ("ask", "code")
"""The forms whose work depends on whether an address is a member's."""
_NOTE_USE_EVERY = timedelta(hours=1)
_FORMS: dict[str, Answer] = {
    "ask": sign_in.ask,
    "code": sign_in.take_code,
    "browsers": front.sign_out,
    **dict.fromkeys(("name", "zone", "away", "back"), front.change),
}


class Page(NamedTuple):
    path: str
    show: Answer
    forms: Mapping[str, Answer] = {}
    """By the value of their hidden field `form`."""


class Pages:
    def __init__(
        self, database: Database, judge: Judge, archive: Path, later: Callable[[Callable[[], None]], object]
    ) -> None:
        """`later` is given the writing that a request which only reads must not wait for."""
        self._database, self._judge, self._archive, self._later = database, judge, archive, later
        preview = {"preview": self._signed_in(preview_pages.make)}
        self.all = (
            Page("/", self._front_or_board, _FORMS),
            Page("/play/{game}/", self._front_or_board, _FORMS),
            Page("/organise", self._signed_in(club_pages.organise), preview),
            Page("/club", self._signed_in(club_pages.members), preview),
            Page("/events/{event:int}", self._signed_in(club_pages.event), preview),
            Page("/ratings", self._signed_in(club_pages.rating_list)),
            Page(
                "/preview/{token}",
                self._signed_in(preview_pages.page),
                {**preview, "run": self._signed_in(preview_pages.carry_out)},
            ),
            Page("/play/{game}", _onward),
            Page("/play/{game}/next", front.next_game),
            Page("/play/{game}/replay/{name}", self._replay),
            Page(
                "/sign-in/{token}", sign_in.link_page, {"link": sign_in.take_link, "again": sign_in.ask_again}
            ),
            Page("/#{old_token}", _onward),  # a link of version 0.1, whose "#" a mail filter has escaped
        )

    def show(self, page: Page, visit: Visit) -> Response:
        with self._database.reading() as session:
            return page.show(self._judge.context(session), visit)

    def take_form(self, page: Page, visit: Visit) -> Response:
        if not (answer := page.forms.get(visit.field("form"))):
            raise Trouble(400, "unfit", "The judge cannot read that form.")
        with self._database.transaction() as session:
            return answer(self._judge.context(session), visit)

    def _front_or_board(self, context: Context, visit: Visit) -> Response:
        if not (browser := browsers.with_token(context, visit.token)):
            return sign_in.page(context, visit)
        if browsers.member_in(context, browser, visit.game):
            response = files.own_file("page/index.html")
        else:
            response = front.page(context, visit, browser)
        return self._in_use(context, visit, browser, response)

    def _signed_in(self, answer: Callable[[Context, Visit, Person], Response]) -> Answer:
        """A visitor is sent to the front page, to sign in."""

        def checked(context: Context, visit: Visit) -> Response:
            if not (browser := browsers.with_token(context, visit.token)):
                return front.signed_out(visit) if visit.field("form") else visit.onward()
            response = answer(context, visit, context.session.get_one(Person, browser.person_id))
            return self._in_use(context, visit, browser, response)

        return checked

    def _in_use(self, context: Context, visit: Visit, browser: Browser, response: Response) -> Response:
        if abs(context.now - browser.used_at) > _NOTE_USE_EVERY:
            self._later(partial(self._note_use, visit.token))
            visit.public.set_cookie(response, SIGNED_IN, visit.token, COOKIE_LIFE)
        return response

    def _note_use(self, token: str) -> None:
        with self._database.transaction() as session:
            context = self._judge.context(session)
            if browser := browsers.with_token(context, token):
                browser.used_at = context.now

    def _replay(self, context: Context, visit: Visit) -> Response:
        """The same files as the last mail of the game gave each of its members."""
        browser = browsers.with_token(context, visit.token)
        if not (member := browser and browsers.member_in(context, browser, visit.game)):
            return visit.onward()
        if not my_games.has_replay(context.session.get_one(GameRow, member.game_id)):
            raise HTTPException(404)
        return files.archive_file(self._archive / visit.game, visit.request.path_params["name"])


def _onward(_: Context, visit: Visit) -> Response:
    return visit.onward()
