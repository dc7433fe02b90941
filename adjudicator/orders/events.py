"""Orders for events that run themselves. Each is `event VERB NAME`, with any more after a colon."""

import re
from dataclasses import replace
from datetime import date
from typing import ClassVar, Self

from adjudicator.addresses import valid_address
from adjudicator.orders.grammar.words import Misread
from adjudicator.orders.lobby import LobbyOrder

_QUOTED_OR_PLAIN = re.compile(r'(?:"[^"]*"|[^,;\n])+')
_STRAIGHT = str.maketrans("\u201c\u201d", '""')
_LINK = re.compile(r" ?<mailto:[^<> ]*>", re.IGNORECASE)
"""What a mail program adds to an address."""
_BECAUSE = re.compile(r"[,;]?\s*\bbecause\b[:,\s]*", re.IGNORECASE)


def _listed(text: str) -> tuple[str, ...]:
    return tuple(
        filter(None, (x.strip() for x in _QUOTED_OR_PLAIN.findall(_LINK.sub("", text).translate(_STRAIGHT))))
    )


def _with_reason(text: str) -> tuple[str, str]:
    what, *reason = _BECAUSE.split(" ".join(text.split()), 1)
    return what, "".join(reason)


def without_reason(text: str) -> str:
    return _BECAUSE.split(text, 1)[0]


class EventOrder(LobbyOrder):
    event: str = ""
    """Empty for the only event that the order can be about."""
    GROUP, TOPIC = "Events", "event"
    VERB: ClassVar[str] = ""
    FOR_ORGANISER: ClassVar[bool] = True
    READS_REASON: ClassVar[bool] = False
    """Whether `of` is given what follows `because`. Any other order accepts a reason, and drops it."""

    @classmethod
    def of(cls, event: str, more: str) -> Self:
        """The order with these words before and after its colon. Raises `Misread`."""
        if more:
            raise Misread(f"`event {cls.VERB}` takes only the event's name.", sure=True)
        return cls(event)

    def about(self, event: str) -> Self:
        return replace(self, event=event)

    def more(self) -> str:
        """What stands after the colon."""
        return ""

    def words(self) -> str:
        return f"event {self.VERB} {self.event}".strip() + (f": {self.more()}" if self.more() else "")

    @classmethod
    def _needs(cls, what: str) -> Misread:
        return Misread(f"That needs {what}, as in `{next(iter(cls.HELP)).splitlines()[0]}`.", sure=True)


class ListEvents(EventOrder):
    VERB, FOR_ORGANISER = "list", False
    HELP = {"event list": "list the events"}
    KEYWORDS = "events enter withdraw challenge"


class ShowEvent(EventOrder):
    VERB, FOR_ORGANISER = "show", False
    HELP = {"event show Spring Cup": "see its tables and standings"}


class EnterEvent(EventOrder):
    people: tuple[str, ...] = ()
    """Whom the organiser enters. Without any, the sender enters."""
    partner: str = ""
    VERB, FOR_ORGANISER = "enter", False
    HELP = {
        "event enter Spring Cup": "enter it",
        "event enter Pairs: with bob@example.org": "enter as a pair",
        "event enter Spring Cup: Ann, bob@example.org": "as organiser, enter others",
    }

    @classmethod
    def of(cls, event: str, more: str) -> Self:
        if not more and "@" in event and (pair := re.search(r" ?\b(with .*)", event, re.IGNORECASE)):
            event, more = event[: pair.start()], pair[1]
        if not more.lower().startswith("with "):
            return cls(event, _listed(more))
        # A name is not looked up, since the answer would show its address.
        if not valid_address(partner := more.split()[1].strip("<>").partition("<")[0].lower()):
            raise Misread("Give your partner's address, as in `with bob@example.org`.", sure=True)
        return cls(event, partner=partner)

    def more(self) -> str:
        return f"with {self.partner}" if self.partner else ", ".join(self.people)


class _AboutSomebody(EventOrder):
    who: str = ""
    """A name, an address or an entry's number."""

    @classmethod
    def of(cls, event: str, more: str) -> Self:
        return cls(event, " ".join(more.split()))

    def more(self) -> str:
        return self.who


class Withdraw(_AboutSomebody):
    VERB, FOR_ORGANISER = "withdraw", False
    HELP = {
        "event withdraw Spring Cup": "play no more rounds",
        "event withdraw Spring Cup: Ann": "as organiser, withdraw her",
    }


class Challenge(_AboutSomebody):
    VERB, FOR_ORGANISER = "challenge", False
    HELP = {"event challenge Club Ladder: Ann": "play for her rung"}

    @classmethod
    def of(cls, event: str, more: str) -> Self:
        return super().of(event, more) if more else super().of("", without_reason(event))


class ConsentToRequest(EventOrder):
    number: str = ""
    VERB, FOR_ORGANISER = "consent", False
    HELP = {"event consent Spring Cup: 1": "agree with an organiser who plays"}

    @classmethod
    def of(cls, event: str, more: str) -> Self:
        if not more.isdecimal():
            raise cls._needs("a colon, and then the request's number")
        return cls(event, more)

    def more(self) -> str:
        return self.number


class NewEvent(EventOrder):
    settings: tuple[str, ...] = ()
    VERB, READS_REASON = "new", True
    HELP = {"event new Spring Cup: heats, table 4, rounds 2": "as operator, open one"}
    NOTE = "The orders from `event new` on are the organiser's. Every change waits for your `confirm`."

    @classmethod
    def of(cls, event: str, more: str) -> Self:
        return cls(event, _listed(more))

    def more(self) -> str:
        return ", ".join(self.settings)


class StartEvent(EventOrder):
    VERB = "start"
    HELP = {"event start Spring Cup": "start it, or its next round, now"}


class HoldEvent(EventOrder):
    VERB = "hold"
    HELP = {"event hold Spring Cup": "keep the next round until `event start`"}


class Swap(EventOrder):
    one: str = ""
    other: str = ""
    VERB = "swap"
    HELP = {"event swap Spring Cup: Ann, Bob": "change the next round's seating"}

    @classmethod
    def of(cls, event: str, more: str) -> Self:
        if len(both := _listed(re.sub(r"\s(?:and|with)\s", ",", more))) != 2:
            raise cls._needs("two entrants")
        return cls(event, *both)

    def more(self) -> str:
        return f"{self.one}, {self.other}"


class RoundLastDay(EventOrder):
    day: date = date.min
    VERB = "last-day"
    HELP = {"event last-day Spring Cup: 2027-06-30": "set the round's last day"}

    @classmethod
    def of(cls, event: str, more: str) -> Self:
        try:
            return cls(event, date.fromisoformat(more))
        except ValueError:
            raise cls._needs("a date written year-month-day") from None

    def more(self) -> str:
        return str(self.day)


class _Ruling(EventOrder):
    what: str = ""
    reason: str = ""
    READS_REASON = True

    @classmethod
    def of(cls, event: str, more: str) -> Self:
        what, reason = _with_reason(more)
        if not (what and reason):
            raise cls._needs("a colon, a name and a reason")
        return cls(event, what, reason)

    def more(self) -> str:
        return f"{self.what} because {self.reason}"


class Forfeit(_Ruling):
    VERB = "forfeit"
    HELP = {"event forfeit Spring Cup: Ann because she has left": "she loses her game"}


class VoidTable(_Ruling):
    replay: bool = False
    VERB = "void"
    HELP = {
        "event void Spring Cup: spring-cup-1-2 because of a leak": "it counts for nothing",
        "event void Spring Cup: spring-cup-1-2 and replay because of a leak": "and is played again",
    }

    @classmethod
    def of(cls, event: str, more: str) -> Self:
        order = super().of(event, more)
        game, again = re.subn(r",? (?:and )?replay(?: it)?$", "", order.what, flags=re.IGNORECASE)
        return replace(order, what=game, replay=bool(again))

    def more(self) -> str:
        return f"{self.what}{' and replay' * self.replay} because {self.reason}"


class Replay(_AboutSomebody):
    VERB = "replay"
    HELP = {"event replay Spring Cup: spring-cup-1-2": "play a void game again"}


class KeepRounds(EventOrder):
    VERB = "keep"
    HELP = {"event keep Spring Cup": "after a void or a rewind, go on as seated"}


class Reseat(EventOrder):
    VERB = "reseat"
    HELP = {"event reseat Spring Cup": "or seat those who have now earned it"}


class EndEvent(EventOrder):
    VERB = "end"
    HELP = {"event end Club Ladder": "end it as it stands, or drop one not begun"}


class WriteToAll(EventOrder):
    text: str = ""
    VERB, READS_REASON = "write", True
    HELP = {"event write Spring Cup:\nThe prize is a cake.\nend": "write to every entrant"}

    @classmethod
    def of(cls, event: str, more: str) -> Self:
        if not more:
            raise cls._needs("a colon, and then its text")
        return cls(event, more)

    def words(self) -> str:
        return f"event write {self.event}:\n{self.text}\nend"
