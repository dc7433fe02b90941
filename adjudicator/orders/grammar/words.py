"""The kinds of word that an order's `SYNTAX` writes in capitals. Each may raise `Misread`."""

import re
import zoneinfo
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache

from adjudicator.addresses import valid_address
from adjudicator.durations import parse_duration
from adjudicator.orders.grammar import names
from adjudicator.orders.grammar.terminals import A_LAND, TERMINALS, Terminal, Typed, one_of
from adjudicator.orders.spelling import word_set
from adjudicator.rules import house
from adjudicator.rules.markers import PICTURES

NO_NAME = word_set(
    "me us it him her them this that out in up now soon later today tomorrow please again yourself"
)
"""So that "Help me" and "Join us" name neither a topic nor a game."""
AFTER_A_GAMES_NAME = word_set("twins for deadline house invite inviting with and as")


class Misread(Exception):
    """A line is not an order. `sure` says that it can only have been meant as one."""

    def __init__(self, message: str, *, sure: bool = False, word: str = "") -> None:
        super().__init__(message)
        self.message, self.sure, self.word = message, sure, word


def number(line: Typed, at: int) -> Iterator[tuple[int, int]]:
    if (word := line.word(at)) in names.NUMBER_NAMES or re.fullmatch(r"[0-9]{1,9}", word):
        yield at + 1, names.NUMBER_NAMES.get(word) or int(word)


def _count(line: Typed, at: int) -> Iterator[tuple[int, int]]:
    found = re.fullmatch(r"([0-9]{1,9})x", line.word(at))
    yield from [(at + 1, int(found[1]))] if found else number(line, at)


def _times(line: Typed, at: int) -> Iterator[tuple[int, int]]:
    if found := re.fullmatch(r"x([0-9]{1,9})", line.word(at)):
        yield at + 1, int(found[1])


def _ratio(line: Typed, at: int) -> Iterator[tuple[int, float]]:
    if re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,3})?x?", line.word(at)):
        yield at + 1 + (line.word(at + 1) in ("x", "times")), float(line.word(at).removesuffix("x"))


def _legion(line: Typed, at: int) -> Iterator[tuple[int, str]]:
    word, following = line.word(at), line.word(at + 1)
    if word in names.MARKER_CODES and word + following in names.MARKER_IDS:
        yield at + 2, names.MARKER_IDS[word + following]
    elif marker := names.LEGION_NAMES.get(word):
        yield at + 1 + (following == PICTURES[marker].lower()), marker  # as reports write it: "Rd01 (Cross)"


def _land(line: Typed, at: int) -> Iterator[tuple[int, int]]:
    """Its number, with or without its terrain on either side."""
    terrains, lands = line.lexicon.terrains, line.lexicon.rules.lands
    before = terrains.get(line.word(at))
    for end, value in number(line, at + bool(before)):
        terrain = before or terrains.get(line.word(end))
        if value not in lands or line.word(end - 1).isalpha():
            raise Misread(f'"{line.word(end - 1)}" is not {A_LAND}.')
        if terrain not in (None, lands[value].terrain):
            raise Misread(f"Land {value} is {lands[value].terrain}, not {terrain}.", sure=True)
        yield end + (terrain != before), value


def _character(line: Typed, at: int) -> Iterator[tuple[int, str]]:
    if name := line.lexicon.character_words.get(word := line.word(at)):
        yield at + 1, name
    elif fits := line.lexicon.by_prefix.get(word):
        raise Misread(f'"{word}" could be {" or ".join(fits)}.')


def _singular(line: Typed, at: int) -> Iterator[tuple[int, str]]:
    if line.word(at) in line.lexicon.plurals:
        raise Misread(f'Say how many, as in "2 {line.word(at).title()}".')
    return _character(line, at)


def _date(line: Typed, at: int) -> Iterator[tuple[int, date]]:
    if re.fullmatch(r"[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}", word := line.word(at)):
        try:
            yield at + 1, date(*map(int, word.split("-")))
        except ValueError:
            raise Misread(f"There is no such day as {word}. Dates are written year-month-day.") from None


def _time_or_off(line: Typed, at: int) -> Iterator[tuple[int, timedelta]]:
    end, count = next(number(line, at), (at, None))
    end += count is not None and line.word(end) in ("more", "extra")
    if line.word(at) in ("off", "none"):
        yield at + 1, timedelta()
    elif (span := parse_duration(f"{'' if count is None else count}{line.word(end)}")) is not None:
        yield end + 1, span


def _address(line: Typed, at: int) -> Iterator[tuple[int, str]]:
    at += line.word(at) == "mailto"
    # A host with no dot is allowed in the config, but typed in a mail it is a slip: "ann@gmail".
    if valid_address(address := line.word(at)) and "." in address.partition("@")[2]:
        at += 2 * (line.words[at + 1 : at + 3] == ("mailto", address))  # mail programs add a link's target
        yield at + 1 + (line.word(at + 1) == address), address
    elif "@" in address:
        raise Misread(f'"{address[:40]}" is not a mail address.', sure=True)


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})}


@cache
def _cities() -> tuple[dict[str, str], names.Speller]:
    cities = {typed.rpartition("/")[2]: zone for typed, zone in _zones().items()}
    return cities, names.Speller(cities)


def _zone(line: Typed, at: int) -> Iterator[tuple[int, str]]:
    if (typed := "_".join(line.words[at:])) not in _zones():
        cities, speller = _cities()
        near = speller.near(typed.rpartition("/")[2])
        hint = f'Did you mean "set timezone {cities[near[0]]}"?' if near else "Name one such as Europe/Oslo."
        raise Misread(f'"{typed[:40]}" is not a time zone. {hint}')
    yield len(line.words), _zones()[typed]


def _rule(line: Typed, at: int) -> Iterator[tuple[int, str]]:
    typed = " ".join(line.words[at:])
    if re.fullmatch(r"h?[0-9]{1,2}(\.[0-9]{1,2})?", line.word(at)):
        yield at + 1, line.word(at).upper()
    elif name := "house" if typed in ("house", "house rules") else house.named(typed):
        yield len(line.words), name


def house_rule(line: Typed, at: int) -> Iterator[tuple[int, str]]:
    """It may be typed with spaces for its hyphens."""
    ends = range(at + 1, min(at + 6, len(line.words)) + 1)
    yield from [(end, name) for end in ends if (name := house.named("".join(line.words[at:end])))][:1]


def _unknown_rule(line: Typed, at: int) -> Iterator[tuple[int, str]]:
    """A name that no house rule has is left for the judge to refuse, with the list."""
    word = line.word(at)
    is_name = re.fullmatch(r"[a-z][^@]+", word) and word not in {*AFTER_A_GAMES_NAME, "no", "rule", "rules"}
    if is_name and not any(house_rule(line, at)):
        yield at + 1, word


def _game(line: Typed, at: int) -> Iterator[tuple[int, str]]:
    # "A new game called amber" is amber, but a game can itself be called "game".
    start = next(n for n in range(at, at + 3) if n == at + 2 or line.word(n) not in ("a", "the", "new"))
    following = line.word(start + 1)
    if line.word(start) == "game" and following[:1].isalpha() and following not in AFTER_A_GAMES_NAME:
        at = start + 1 + (following in ("called", "named"))
    if (name := line.word(at)) not in NO_NAME:
        if not re.fullmatch(r"[a-z0-9-]{1,32}", name):
            what = "a game's name (up to 32 letters, digits and hyphens)"
            raise Misread(missing(name, what), sure=not line.word(at + 1))
        yield at + 1, name


def missing(word: str, what: str) -> str:
    return f'"{word[:40]}" is not {what}.' if word else f"The line ends where it needs {what}."


WORDS = {
    "NUMBER": Terminal(number, "a number"),
    "COUNT": Terminal(_count),
    "TIMES": Terminal(_times),
    "RATIO": Terminal(_ratio, "a ratio such as 2x or 1.5x"),
    "SWITCH": one_of({"on": True, "off": False}, '"on" or "off"'),
    "COLOUR": one_of(names.SEAT_NAMES, "a colour"),
    "LEGION": Terminal(_legion, "a legion (markers run from 01 to 12, as in Rd01)"),
    "LAND": Terminal(_land, A_LAND),
    "TERRAIN": TERMINALS["TERRAIN"]._replace(what="a terrain"),
    "HEX": one_of(names.HEX_NAMES, "a hex (A1-A3, B1-B4, C1-C5, D1-D6, E1-E5, F1-F4)"),
    "CHARACTER": Terminal(_character, "a character"),
    "SINGULAR": Terminal(_singular, "a character"),
    "DATE": Terminal(_date, "a date written year-month-day, such as 2027-01-20 for 20 January"),
    "TIME": Terminal(lambda *place: [x for x in _time_or_off(*place) if x[1]], 'a time in "days" or "hours"'),
    "TIME_OR_OFF": Terminal(_time_or_off, 'a time such as "3 days" or "12 hours", or "off"'),
    "ADDRESS": Terminal(_address, "a mail address"),
    "ZONE": Terminal(_zone),
    "RULE": Terminal(_rule, 'the number of a rule, such as 7.6 or H5.2, or "house" or a house rule'),
    "HOUSE_RULE": Terminal(house_rule, "a house rule"),
    "UNKNOWN_RULE": Terminal(_unknown_rule),
    "GAME": Terminal(_game, "a game's name"),
    "REST": Terminal(lambda line, at: [(len(line.words), " ".join(line.words[at:]))]),
    # These two take no word.
    "END": Terminal(lambda line, at: [(at, "")] * (not line.word(at))),
    "DIGITS_AHEAD": Terminal(
        lambda line, at: [(at, "")] * bool(re.search(r"\d", "".join(line.words[at:][:3])))
    ),
}
