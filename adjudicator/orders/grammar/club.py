"""The grammar of the lobby, and of the GM's commands about the clock and the people in a game."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from adjudicator.durations import parse_duration
from adjudicator.orders import club, lobby
from adjudicator.orders.grammar import anytime
from adjudicator.orders.grammar.gm import numbered, skip_the_game
from adjudicator.orders.grammar.names import SEAT_NAMES
from adjudicator.orders.grammar.words import Words
from adjudicator.orders.parsed import Order
from adjudicator.rules.house import named
from adjudicator.rules.ruleset import RuleSet

_MOST_NAMED = 12
"""House rules or addresses, in one `create`."""
_CHOICES = ("twins", "for", "deadline", "house", "invite", "inviting", "with", "and", "as")
"""What can follow a game's name."""
_ABOUT_LEAVE = ("more", "extra", "of", "leave", "away", "to")


def _duration(words: Words) -> timedelta:
    if words.skip("off", "none"):
        return timedelta()
    count = words.number("a number up to 9999", 0, 9999) if words.at_number() else ""
    if (span := parse_duration(f"{count}{words.peek()}")) is None:
        words.expected('a time such as "3 days" or "12 hours", or "off"')
    words.take()
    return span


def _clock_value(words: Words, setting: str) -> timedelta | date | int | str | None:
    match setting:
        case "when late":
            return words.one_of({"captain": "captain", "wait": "wait"}, '"captain" or "wait"')
        case "misses":
            return words.number("a number from 1 to 1000", 1, 1000)
        case "away days":
            days = words.number("a number of days up to 366", 0, 366)
            words.skip("days")
            return days
        case "last day":
            return None if words.skip("off", "none") else words.date()
    return _duration(words)


def _set(words: Words) -> Order:
    """Two-word settings are also taken with the hyphen that they have on the command line."""
    words.skip("the")
    for length in (1, 2):
        setting = " ".join(words.peek(n) for n in range(length)).replace("-", " ")
        setting = "deadline" if setting == "deadlines" else setting
        if setting in club.CLOCK_SETTINGS:
            words.commit()
            for _ in range(length):
                words.take()
            words.skip("period")
            words.skip("to")
            return club.SetClock(setting, _clock_value(words, setting))
    if words.peek() in ("turn", "turn-limit", "house", "late", "away") or "=" in words.peek():
        words.commit()
        words.expected(f"one of the clock's settings: {', '.join(club.CLOCK_SETTINGS)}")
    return anytime.READERS["set"](words)


def _freeze(words: Words) -> club.Freeze:
    skip_the_game(words)
    if words.skip("until", "for"):
        words.commit()
        words.fail('A freeze lasts until "resume". To stop the clock alone, write "pause until" and a date.')
    return club.Freeze()


def _grant(words: Words) -> club.GrantLeave:
    words.skip_any(*_ABOUT_LEAVE)
    seat = None if words.at_number() else words.seat()
    words.commit()
    count = "" if words.peek().isalnum() and not words.at_number() else words.number("a number of days")
    words.skip_any(*_ABOUT_LEAVE)
    span = parse_duration(f"{count}{words.peek()}") or timedelta()
    if not 1 <= span.days <= 366 or span.seconds:
        words.fail('Leave is granted in whole days, from "1 day" to "366 days".')
    words.take()
    words.skip_any(*_ABOUT_LEAVE)
    return club.GrantLeave(seat or words.seat(), span.days)


def _standings(words: Words) -> lobby.Standings:
    words.skip("for", "of")
    return lobby.Standings(" ".join(words.rest()))


def _game_name(words: Words) -> str:
    # "A new game called amber" is amber, but a game can itself be called "game".
    at = next(n for n in range(3) if n == 2 or words.peek(n) not in ("a", "the", "new"))
    if words.peek(at) == "game" and words.peek(at + 1)[:1].isalpha() and words.peek(at + 1) not in _CHOICES:
        words.skip_any("a", "the", "new")
        words.take()
        words.skip("called", "named")
    if words.peek() in anytime.NO_NAME:
        words.expected("a game's name")
    if not words.peek(1):
        words.commit()
    if not re.fullmatch(r"[a-z0-9-]{1,32}", words.peek()):
        words.expected("a game's name (up to 32 letters, digits and hyphens)")
    return words.take()


def _length_of_house_rule(words: Words) -> int:
    """In words, since it may be typed with spaces for its hyphens. None that is known gives 0."""
    typed = ("".join(words.peek(n) for n in range(length)) for length in range(1, 7))
    return next((length for length, text in enumerate(typed, 1) if named(text)), 0)


def _house_rule(words: Words) -> str:
    """One that is not known is left for the judge to refuse, with the list."""
    typed = "".join(words.take() for _ in range(_length_of_house_rule(words) or 1))
    return named(typed) or typed


def goes_on_creating(above: list[str], words: list[str], rules: RuleSet) -> bool:
    """Whether a line holds more choices for the `create` above it."""
    cursor = Words(words, rules)
    return (
        words[0] in ("twins", "deadline", "house", "invite", "inviting")
        or words[:2] == ["no", "deadline"]
        or above[-1] in (*_CHOICES[1:], "rules")
        or ("players" in words[:3] and len(words) > 1 and any(map(str.isdigit, words[:2])))
        or bool(_length_of_house_rule(cursor))
        or ("@" in above[-1] and all("@" in word or word in ("and", "mailto") for word in words))
    )


def _deadline(words: Words) -> timedelta:
    words.commit()
    words.skip("of")
    if (span := _duration(words)).days > 366:
        words.fail("A deadline can be a year at most.")
    return span


def _invited(words: Words) -> tuple[str, ...]:
    words.commit()
    return words.several(words.address, lambda: "@" in words.peek())


def _create(words: Words) -> lobby.Create:
    name, twins, players, deadline = _game_name(words), False, None, None
    house: list[str] = []
    invited: list[str] = []
    while words.peek():
        if words.skip("twins"):
            twins = True
        elif not players and (words.skip("for", "players") or words.at_number()):
            if words.at_number():
                words.commit()
            players = words.number("a number of players from 2 to 6", 2, 6)
            words.skip("players")
        elif deadline is None and words.skip("deadline"):
            deadline = _deadline(words)
        elif words.peek() == "no" and words.peek(1) in ("deadline", "deadlines"):
            words.skip_any("no", "deadline", "deadlines")
            deadline = timedelta()
        elif words.skip("house"):
            words.commit()
            words.skip("rules", "rule")
            house.append(_house_rule(words))
        elif words.skip("invite", "inviting") or "@" in words.peek():
            invited += _invited(words)
        elif words.skip("with", "and", "a"):
            continue
        elif house or _length_of_house_rule(words):
            house.append(_house_rule(words))
        else:
            break
    if words.peek() in ("anonymous", "event"):
        words.commit()
    if twins and players not in (None, 4):
        words.fail("Titan Twins is for 4 players.")
    if len(house) + len(invited) > _MOST_NAMED or "" in house:
        words.fail(f"Name up to {_MOST_NAMED} house rules and addresses.")
    return lobby.Create(name, twins, players, deadline, tuple(house), tuple(invited))


def _join(words: Words) -> lobby.Join:
    name = _game_name(words)
    seated = words.skip("as") or words.peek() in SEAT_NAMES
    return lobby.Join(name, words.seat() if seated else None)


def _fill(words: Words) -> lobby.Fill:
    name = _game_name(words)
    if words.skip("with"):
        words.commit()
        words.keyword("captains", "captain")
    return lobby.Fill(name)


READERS: dict[str, Callable[[Words], Order]] = {"games": lambda _: lobby.Games(), "standings": _standings}
"""For everybody."""
GM_READERS: dict[str, Callable[[Words], Order]] = {
    "set": _set,
    "freeze": _freeze,
    "grant": _grant,
    "approve": lambda words: club.Approve(numbered(words, "application")),
    "decline": lambda words: club.Approve(numbered(words, "application"), approved=False),
    "players": lambda _: club.Roster(),
}
LOBBY_READERS: dict[str, Callable[[Words], Order]] = {
    "create": _create,
    "join": _join,
    "leave": lambda words: lobby.Leave(_game_name(words)),
    "watch": lambda words: lobby.Watch(_game_name(words)),
    "unwatch": lambda _: lobby.Unwatch(),
    "fill": _fill,
    "cancel": lambda words: lobby.Cancel(_game_name(words)),
}
