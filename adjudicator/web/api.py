"""The board page's requests, each in a transaction of its own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from adjudicator.drawing.art import art
from adjudicator.judge.judge import Judge
from adjudicator.judge.open_game import OpenGame
from adjudicator.store import Database
from adjudicator.store.games import Member
from adjudicator.web import edits, overview, requests, responses, sending
from adjudicator.web.access import Caller
from adjudicator.web.desk import Desk
from adjudicator.web.guide import Guide, guide
from adjudicator.web.news.film import steps_since
from adjudicator.web.news.model import Film
from adjudicator.web.requests import Trouble


class Endpoint(NamedTuple):
    """Answers `POST play/GAME/api/NAME`."""

    name: str
    form: type[requests.RequestBody]
    answer: Callable[[Caller, Any], object]
    thread: Literal["reader", "drafter", "writer"] = "reader"
    """The drafter writes drafts only, and the writer games."""


class Api:
    def __init__(self, database: Database, judge: Judge) -> None:
        self._database, self._judge = database, judge
        self.endpoints = (
            Endpoint("send", requests.Send, self.send, "writer"),
            Endpoint("arrived", requests.Send, self.arrived),
            Endpoint("draft", requests.Tap, self.draft, "drafter"),
            Endpoint("words", requests.Typing, self.words, "drafter"),
            Endpoint("art", requests.RequestBody, self.art),
            Endpoint("guide", requests.RequestBody, self.guide),
            Endpoint("look", requests.PageRequest, self.look),
            Endpoint("poll", requests.RequestBody, self.poll),
            Endpoint("film", requests.PageRequest, self.film),
        )

    def send(self, caller: Caller, request: requests.Send) -> responses.Sent:
        with self._writing(caller) as desk:
            receipt = sending.send(desk, request)
        self._judge.await_captain(self._database, desk.game.row.name)
        with self._database.reading() as session:
            context, holder = self._judge.context(session), session.get_one(Member, desk.member.id)
            if holder.generation != desk.member.generation:
                raise Trouble(403, "dead", "The seat has changed hands while the captain played.")
            look = overview.look(Desk(OpenGame.of(context, holder), holder), request)
        return responses.Sent(receipt=receipt, look=look)

    def arrived(self, caller: Caller, request: requests.Send) -> bool:
        with self._reading(caller) as desk:
            return sending.has_arrived(desk, request)

    def draft(self, caller: Caller, request: requests.Tap) -> responses.Edited:
        with self._writing(caller) as desk:
            return edits.tap(desk, request)

    def words(self, caller: Caller, request: requests.Typing) -> responses.Edited:
        with self._writing(caller) as desk:
            return edits.typing(desk, request)

    def art(self, caller: Caller, _: requests.RequestBody) -> dict[str, Any]:
        with self._reading(caller) as desk:
            return art(desk.view.rules, desk.view.rules.battlelands)

    def guide(self, caller: Caller, _: requests.RequestBody) -> Guide:
        with self._reading(caller) as desk:
            return guide(desk.view.rules)

    def look(self, caller: Caller, request: requests.PageRequest) -> responses.PageState:
        with self._reading(caller) as desk:
            return overview.look(desk, request)

    def poll(self, caller: Caller, _: requests.RequestBody) -> responses.Stamped:
        with self._reading(caller) as desk:
            return responses.Stamped(stamp=desk.stamp)

    def film(self, caller: Caller, request: requests.PageRequest) -> Film:
        with self._reading(caller) as desk:
            return Film(steps=steps_since(desk.game, desk.seat, request.since or 0))

    @contextmanager
    def _reading(self, caller: Caller) -> Iterator[Desk]:
        with self._database.reading() as session:
            context = self._judge.context(session)
            member = caller.member(context)
            yield Desk(OpenGame.of(context, member), member)

    @contextmanager
    def _writing(self, caller: Caller) -> Iterator[Desk]:
        with self._database.reading() as session:  # so that a stranger never takes the write lock
            _player(caller.member(self._judge.context(session)))
        with self._database.transaction() as session:
            context = self._judge.context(session)
            member = _player(caller.member(context))
            yield Desk(OpenGame.of(context, member), member)


def _player(member: Member) -> Member:
    if not member.seat:
        raise Trouble(403, "no seat", "Only a player gives orders here. Reply to your report instead.")
    return member
