"""The grammar of any-time orders, apart from those that hold free text."""

import re
import zoneinfo
from collections.abc import Callable
from functools import cache

from adjudicator.orders import anytime
from adjudicator.orders.grammar.names import Speller
from adjudicator.orders.grammar.words import Misread, Words
from adjudicator.orders.help.topics import topic_named
from adjudicator.orders.spelling import word_set
from adjudicator.rules import house

# "Help me" and "Join us" name neither a topic nor a game.
NO_NAME = word_set(
    "me us it him her them this that out in up now soon later today tomorrow please again yourself"
)
_NAME_OFF = word_set("off none clear reset remove delete")
_NO_TOPIC = NO_NAME | {"desk", "center", "centre", "line", "wanted", "needed", "appreciated", "welcome"}


def _history(words: Words) -> anytime.History:
    words.skip("turn")
    return anytime.History(words.number("the number of a turn") if words.peek() else None)


def _help(words: Words) -> anytime.Help:
    if not words.peek():
        return anytime.Help()
    words.skip("on", "with", "for")
    if words.peek() in words.lexicon.characters:
        return anytime.Help(words.lexicon.characters[words.take()])
    if words.peek() in _NO_TOPIC or not re.fullmatch(r"[a-z][a-z-]{0,19}", words.peek()):
        words.expected("a topic")
    topic = words.take()
    if topic_named(topic):
        words.skip("back", "key", "plan", "game", "address", "timezone", "reports", "detail", "battle")
        if topic_named(words.peek()) and topic in ("auto", "if"):
            words.take()
    return anytime.Help(topic)


def _map(words: Words) -> anytime.ShowMap:
    words.skip("of")
    words.skip("the")
    if words.peek().isdigit() or words.peek(1).isdigit():
        land = words.land()
        return anytime.ShowMap(words.rules.lands[land].terrain, land)
    return anytime.ShowMap(words.one_of(words.lexicon.terrains, "a terrain") if words.peek() else None)


def _rule(words: Words) -> anytime.Rule:
    if words.peek()[:1].isalpha() and not re.match(r"h[0-9]", words.peek()):
        typed = " ".join(words.rest())
        if name := "house" if typed in ("house", "house rules") else house.named(typed):
            return anytime.Rule(name)
        words.fail(f'"{typed[:40]}" is not the number of a rule, such as 7.6, nor "house" or a house rule.')
    if not re.fullmatch(r"h?[0-9]{1,2}(\.[0-9]{1,2})?", words.peek()):
        words.expected("the number of a rule, such as 7.6 or H5.2")
    return anytime.Rule(words.take().upper())


def _away(words: Words) -> anytime.Away | anytime.AwayOff:
    if words.skip("off"):
        return anytime.AwayOff()
    if any(character.isdigit() for ahead in range(3) for character in words.peek(ahead)):
        words.commit()
    words.skip("from")
    first = words.date()
    words.skip("to", "until")
    last = words.date()
    if last < first:
        words.fail(f"The absence ends on {last}, before it begins on {first}.")
    return anytime.Away(first, last)


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})}


@cache
def _cities() -> tuple[dict[str, str], Speller]:
    cities = {typed.rpartition("/")[2]: zone for typed, zone in _zones().items()}
    return cities, Speller(cities)


def _timezone(words: Words) -> anytime.SetTimezone:
    typed = "_".join(words.rest())
    if typed in _zones():
        return anytime.SetTimezone(_zones()[typed])
    cities, speller = _cities()
    near = speller.near(typed.rpartition("/")[2])
    hint = f'Did you mean "set timezone {cities[near[0]]}"?' if near else "Name one such as Europe/Oslo."
    words.fail(f'"{typed[:40]}" is not a time zone. {hint}')


def _set(words: Words) -> anytime.AnytimeOrder:
    if words.peek() == "time" and words.peek(1) == "zone":
        words.take()
    if words.peek() not in ("address", "timezone", "zone", "reports", "detail", "updates", "board"):
        words.expected('"address", "timezone", "reports", "detail", "updates", "board" or "name"')
    words.commit()
    setting = words.take()
    words.skip("to")
    if setting == "address":
        return anytime.SetAddress(words.address())
    if setting == "reports":
        forms = {"text": anytime.SetReports("text"), "html": anytime.SetReports("html")}
        return words.one_of(forms, '"text" or "html"')
    if setting == "detail":
        return anytime.SetDetail(
            words.one_of({"full": True, "brief": False, "short": False}, '"full" or "brief"')
        )
    if setting == "updates":
        words.skip("after")
        if words.skip("every", "each"):
            words.keyword("turn")
            return anytime.SetUpdates(True)
        return anytime.SetUpdates(words.one_of({"on": True, "off": False}, '"on" or "off"'))
    if setting == "board":
        return anytime.SetBoard(words.one_of({"on": True, "off": False}, '"on" or "off"'))
    return _timezone(words)


def set_name(text: str) -> anytime.SetName:
    """A name keeps its capitals, so it is read from the line and not from its words."""
    if not (name := text.strip(' "\u201c\u201d')):
        raise Misread("The line ends where it needs a name.", sure=True)
    return anytime.SetName("" if name.lower().rstrip(".!") in _NAME_OFF else name)


def _odds(words: Words) -> anytime.Odds:
    words.skip("for", "of")
    legion = words.legion()
    words.skip("against", "vs", "v", "versus", "attacking", "at", "on", "and")
    return anytime.Odds(legion, words.legion())


def _consent(words: Words) -> anytime.Consent:
    if not words.peek():
        words.commit()
    words.skip("to")
    words.skip("ruling")
    return anytime.Consent(words.number("the number of the ruling that asks for it"))


def _new(words: Words) -> anytime.NewKey:
    words.keyword("key")
    return anytime.NewKey()


READERS: dict[str, Callable[[Words], anytime.AnytimeOrder]] = {
    "preview": lambda _: anytime.Preview(),
    "status": lambda _: anytime.Status(),
    "history": _history,
    "help": _help,
    "rule": _rule,
    "map": _map,
    "chart": lambda _: anytime.Chart(),
    "show": lambda words: anytime.Show(words.legion()),
    "odds": _odds,
    "away": _away,
    "draw": lambda words: anytime.Draw(words.one_of({"yes": True, "no": False}, '"yes" or "no"')),
    "new": _new,
    "set": _set,
    "resign": lambda _: anytime.Resign(),
    "consent": _consent,
    "confirm": lambda _: anytime.Confirm(),
}
