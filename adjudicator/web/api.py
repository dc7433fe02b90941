"""The page's requests, each in a transaction of its own. Only three of them write."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from adjudicator.archive import boards
from adjudicator.judge import Judge
from adjudicator.judge.by_page import receiving, tokens
from adjudicator.judge.open_game import Context, OpenGame
from adjudicator.store import Database
from adjudicator.store.games import BoardLink, BoardTab, Member
from adjudicator.web import news, overview, receipts, requests, responses, taps
from adjudicator.web.requests import Trouble

_NOTE_USE_EVERY = timedelta(minutes=1)
_DEAD = "This link opens nothing. Use the one in your newest report: any draft of yours is kept."
_STALE = "This link is out of date, since you have had a later report. Use its link: any draft is kept."


class Api:
    def __init__(
        self, database: Database, judge: Judge, later: Callable[[Callable[[], None]], object]
    ) -> None:
        """`later` is given the writing that a request which only reads must not wait for."""
        self._database, self._judge, self._later = database, judge, later

    def open(self, request: requests.Signed) -> responses.Opened:
        """Trades a link for a tab's token. The demo hands out a tab's token itself."""
        with self._database.reading() as session:
            context = self._judge.context(session)
            if tokens.holder(context, session.get(BoardTab, request.token)):
                return responses.Opened(token=request.token, since=0)
            _fresh_link(context, request.token)  # so that a stranger never takes the write lock
        with self._database.transaction() as session:
            context = self._judge.context(session)
            link, member = _fresh_link(context, request.token)
            return responses.Opened(token=tokens.new_tab(context, member), since=link.since)

    def link(self, request: requests.Signed) -> responses.Message:
        with self._database.reading() as session:
            _link(self._judge.context(session), request.token)
        with self._database.transaction() as session:
            context = self._judge.context(session)
            _, member = _link(context, request.token)
            if not receiving.fresh_link(OpenGame.of(context, member), member):
                raise Trouble(429, "busy", "Several fresh links have been mailed already. Use the last one.")
        return responses.Message(text="A fresh link is on its way to the registered address.")

    def send(self, request: requests.Send) -> responses.Sent:
        with self._database.reading() as session:
            _player(_tab(self._judge.context(session), request.token)[1])
        text = receipts.order_text(request)
        with self._database.transaction() as session:
            context = self._judge.context(session)
            tab, member = _tab(context, request.token)
            tab.used_at, game = context.now, OpenGame.of(context, member)
            receipt = receiving.orders(
                game, member, text, request.moment, request.terms, request.id, request.offer
            )
        self._judge.await_captain(self._database, game.row.name)
        with self._database.reading() as session:
            context, holder = self._judge.context(session), session.get_one(Member, member.id)
            if holder.generation != member.generation:  # the seat has changed hands while the captain played
                raise Trouble(403, "dead", _DEAD)
            look = overview.look(OpenGame.of(context, holder), holder, request.since)
        shown = receipts.shown(receipt, game.state.view(member.seat), context.reporter)
        return responses.Sent(receipt=shown, look=look)

    def art(self, request: requests.Signed) -> dict[str, Any]:
        with self._reading(request) as (game, _):
            return boards.art(game.position.rules, game.position.rules.battlelands)

    def look(self, request: requests.Look) -> responses.Look:
        with self._reading(request) as (game, member):
            return overview.look(game, member, request.since)

    def poll(self, request: requests.Signed) -> responses.Stamped:
        """A page that only polls is idle."""
        with self._reading(request, is_use=False) as (game, member):
            return responses.Stamped(stamp=overview.stamp(game, member))

    def draft(self, request: requests.Tap) -> responses.Tapped:
        with self._reading(request) as (game, member):
            return taps.move(game, member, request)

    def plan(self, request: requests.PlanTap) -> responses.Tapped:
        with self._reading(request) as (game, member):
            return taps.plan(game, _player(member), request)

    def film(self, request: requests.Look) -> responses.Film:
        with self._reading(request) as (game, member):
            return news.film(game, member.seat, request.since)

    @contextmanager
    def _reading(self, request: requests.Signed, is_use: bool = True) -> Iterator[tuple[OpenGame, Member]]:
        with self._database.reading() as session:
            context = self._judge.context(session)
            tab, member = _tab(context, request.token)
            if is_use and context.now - tab.used_at > _NOTE_USE_EVERY:
                self._later(lambda: self._note_use(request.token))
            yield OpenGame.of(context, member), member

    def _note_use(self, token: str) -> None:
        with self._database.transaction() as session:
            if tab := session.get(BoardTab, token):
                tab.used_at = self._judge.context(session).now


def _tab(context: Context, token: str) -> tuple[BoardTab, Member]:
    tab = context.session.get(BoardTab, token)
    if not (tab and (member := tokens.holder(context, tab))):
        raise Trouble(403, "dead", _DEAD)
    return tab, member


def _link(context: Context, token: str) -> tuple[BoardLink, Member]:
    link = context.session.get(BoardLink, token)
    if not (link and (member := tokens.holder(context, link))):
        raise Trouble(403, "dead", _DEAD)
    return link, member


def _fresh_link(context: Context, token: str) -> tuple[BoardLink, Member]:
    link, member = _link(context, token)
    if link.stale:
        raise Trouble(403, "stale", _STALE)
    return link, member


def _player(member: Member) -> Member:
    if not member.seat:
        raise Trouble(403, "no seat", "Only a player gives orders here. Reply to your report instead.")
    return member
