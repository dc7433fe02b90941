"""Orders for forming and watching games, from people who hold no seat."""

from datetime import timedelta
from typing import Any, ClassVar, Self

from adjudicator.orders.base import EVERYONE, BaseOrder, Role
from adjudicator.orders.grammar.words import Misread

_MOST_NAMED = 12
"""House rules or addresses, in one `create`."""


class LobbyOrder(BaseOrder):
    GROUP = "Finding a game"
    ROLES: ClassVar[tuple[Role, ...]] = ("lobby",)


class Games(LobbyOrder):
    SYNTAX = "games"
    HELP = {"games": "list the games, and where it is your move"}
    GROUP, ROLES = BaseOrder.GROUP, EVERYONE


class Standings(LobbyOrder):
    event: str = ""
    """Empty for that of the sender's game."""
    SYNTAX = "standings (for/of event:REST | event:REST)"
    HELP = {"standings spring cup": "see an event's table"}
    GROUP, ROLES = BaseOrder.GROUP, EVERYONE


class Ratings(LobbyOrder):
    SYNTAX = "ratings"
    HELP = {"ratings": "see the players' ratings and reliability"}
    GROUP, ROLES = BaseOrder.GROUP, EVERYONE


class Create(LobbyOrder):
    name: str
    twins: bool = False
    players: int | None = None
    deadline: timedelta | None = None
    """Zero turns the clock off."""
    house: tuple[str, ...] = ()
    invited: tuple[str, ...] = ()
    bank: timedelta | None = None
    increment: timedelta | None = None
    cap: timedelta | None = None
    skip_weekends: bool | None = None
    reliability: int | None = None
    """The least, in per cent, that somebody needs to join."""
    FORM = """create {name} {twins:twins} [for {players} players] [deadline {deadline}] [bank {bank}]
        [plus {increment}] [up to {cap}] {skip_weekends:skip weekends} [house {house}]
        [reliability {reliability}] [invite {invited}]"""
    SYNTAX = """create name:GAME [(twins {twins} | with/and/a | anonymous/event {unknown} ^
        | for [DIGITS_AHEAD ^] players:2..6`a number of players from 2 to 6` [players]
        | [players] players:2..6 ^ [players]
        | deadline ^ [of] deadline:TIME_OR_OFF | no deadline/deadlines {no_deadline}
        | [time] bank ^ [of] bank:TIME [plus ^ increment:TIME_OR_OFF [a/per/each decision]] [up ^ to cap:TIME]
        | skip/no/without weekends {skip_weekends}
        | reliability ^ [of] [at least] reliability:1..100`a percentage from 1 to 100` [percent]
        | house ^ [rules/rule] house:(HOUSE_RULE | UNKNOWN_RULE) ([and] house:UNKNOWN_RULE)*
        | house:HOUSE_RULE | invite/inviting ^ invited:ADDRESS | invited:ADDRESS)``+]"""
    HELP = {
        "create amber for 4 players": "open a game",
        "create amber twins": "open a game of Titan Twins",
        "create amber reliability 90": "keep out those whose reliability is below 90%",
        "create amber deadline 2 days house no-draw invite bob@example.org": "any of these can follow",
        "create amber bank 7 days plus 12 hours up to 14 days skip weekends": "with a time bank",
    }
    NOTE = "A name has up to 32 letters, digits and hyphens. `set name Ann` in the same mail names you."
    KEYWORDS = "twins invite"

    @classmethod
    def read(
        cls, house: tuple[str, ...] = (), invited: tuple[str, ...] = (), unknown: bool = False, **slots: Any
    ) -> Self:
        if slots.pop("no_deadline", False):
            slots["deadline"] = timedelta()
        order = cls(house=house, invited=invited, **slots)
        if unknown:
            raise Misread(
                '"anonymous" or "event" is not part of the order. Ask the operator for such a game.'
            )
        if order.deadline and order.deadline.days > 366:
            raise Misread("A deadline can be a year at most.")
        if order.twins and order.players not in (None, 4):
            raise Misread("Titan Twins is for 4 players.")
        if len(house) + len(invited) > _MOST_NAMED:
            raise Misread(f"Name up to {_MOST_NAMED} house rules and addresses.")
        return order


class Join(LobbyOrder):
    name: str
    seat: str | None = None
    FORM = "join {name} [as {seat}]"
    SYNTAX = "join name:GAME [[as] seat:COLOUR]``"
    HELP = {"join amber": "take a seat", "join amber as Red": "ask for a vacant seat in a running game"}


class Leave(LobbyOrder):
    name: str
    SYNTAX = "leave name:GAME"
    HELP = {"leave amber": "give up a seat before the game starts"}
    TOPIC = "join"


class Watch(LobbyOrder):
    name: str
    SYNTAX = "watch name:GAME"
    HELP = {"watch amber": "get a game's public story"}


class Unwatch(LobbyOrder):
    SYNTAX = "unwatch"
    HELP = {"unwatch": "stop getting it"}
    TOPIC = "watch"


class Fill(LobbyOrder):
    name: str
    SYNTAX = "fill name:GAME [with ^ captains/captain]"
    HELP = {"fill amber": "as the operator, start it with captains"}


class Cancel(LobbyOrder):
    name: str
    SYNTAX = "cancel name:GAME"
    HELP = {"cancel amber": "as the operator, drop it"}
    TOPIC = "fill"
