"""The board page's requests, each in a transaction of its own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from adjudicator.archive import boards
from adjudicator.judge import Judge
from adjudicator.judge.by_page import receiving
from adjudicator.judge.open_game import OpenGame
from adjudicator.store import Database
from adjudicator.store.games import Member
from adjudicator.web import news, overview, receipts, requests, responses, taps
from adjudicator.web.access import Caller
from adjudicator.web.requests import Trouble


class Endpoint(NamedTuple):
    """Answers `POST play/GAME/api/NAME`."""

    name: str
    form: type[requests.Posted]
    answer: Callable[[Caller, Any], object]
    writes: bool = False


class Api:
    def __init__(self, database: Database, judge: Judge) -> None:
        self._database, self._judge = database, judge
        self.endpoints = (
            Endpoint("send", requests.Send, self.send, writes=True),
            Endpoint("art", requests.Posted, self.art),
            Endpoint("look", requests.Look, self.look),
            Endpoint("poll", requests.Posted, self.poll),
            Endpoint("draft", requests.Tap, self.draft),
            Endpoint("plan", requests.PlanTap, self.plan),
            Endpoint("film", requests.Look, self.film),
        )

    def send(self, caller: Caller, request: requests.Send) -> responses.Sent:
        with self._database.reading() as session:  # so that a stranger never takes the write lock
            _player(caller.member(self._judge.context(session)))
        text = receipts.order_text(request)
        with self._database.transaction() as session:
            context = self._judge.context(session)
            member = _player(caller.member(context))
            game = OpenGame.of(context, member)
            receipt = receiving.orders(
                game, member, text, request.moment, request.terms, request.id, request.offer
            )
        self._judge.await_captain(self._database, game.row.name)
        with self._database.reading() as session:
            context, holder = self._judge.context(session), session.get_one(Member, member.id)
            if holder.generation != member.generation:
                raise Trouble(403, "dead", "The seat has changed hands while the captain played.")
            look = overview.look(OpenGame.of(context, holder), holder, request.since)
        shown = receipts.shown(receipt, game.state.view(member.seat), context.reporter)
        return responses.Sent(receipt=shown, look=look)

    def art(self, caller: Caller, _: requests.Posted) -> dict[str, Any]:
        with self._reading(caller) as (game, _member):
            return boards.art(game.position.rules, game.position.rules.battlelands)

    def look(self, caller: Caller, request: requests.Look) -> responses.Look:
        with self._reading(caller) as (game, member):
            return overview.look(game, member, request.since)

    def poll(self, caller: Caller, _: requests.Posted) -> responses.Stamped:
        with self._reading(caller) as (game, member):
            return responses.Stamped(stamp=overview.stamp(game, member))

    def draft(self, caller: Caller, request: requests.Tap) -> responses.Tapped:
        with self._reading(caller) as (game, member):
            return taps.move(game, member, request)

    def plan(self, caller: Caller, request: requests.PlanTap) -> responses.Tapped:
        with self._reading(caller) as (game, member):
            return taps.plan(game, _player(member), request)

    def film(self, caller: Caller, request: requests.Look) -> responses.Film:
        with self._reading(caller) as (game, member):
            return news.film(game, member.seat, request.since)

    @contextmanager
    def _reading(self, caller: Caller) -> Iterator[tuple[OpenGame, Member]]:
        with self._database.reading() as session:
            context = self._judge.context(session)
            member = caller.member(context)
            yield OpenGame.of(context, member), member


def _player(member: Member) -> Member:
    if not member.seat:
        raise Trouble(403, "no seat", "Only a player gives orders here. Reply to your report instead.")
    return member
