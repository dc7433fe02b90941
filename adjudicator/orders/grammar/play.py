"""Reading a line of play orders by the grammar in `play.txt`."""

import heapq
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from importlib import resources
from itertools import takewhile
from typing import Any, NamedTuple

from adjudicator.orders import loose, play
from adjudicator.orders.ahead import AutoBattle
from adjudicator.orders.grammar import names, terminals
from adjudicator.orders.grammar.notation import Grammar, Scan
from adjudicator.orders.grammar.phrases import (
    BUILDERS,
    Condition,
    EndIf,
    Fallen,
    Instead,
    Label,
    Reply,
    Rolled,
)
from adjudicator.orders.grammar.standard import standard
from adjudicator.orders.grammar.terminals import TERMINALS, Typed, is_name
from adjudicator.orders.grammar.tidy import plain
from adjudicator.orders.grammar.words import Misread
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.loose import Loose

GRAMMAR = Grammar(resources.files(__package__).joinpath("play.txt").read_text("utf-8"), TERMINALS, BUILDERS)
Phrase = play.PlayOrder | Loose | Condition | EndIf | Label | AutoBattle

MAX_WORDS = 100
"""In a line of play orders."""

_LONGEST_QUOTE = 40
_NEGATIONS = frozenset(("not", "don't", "won't"))
_INTERRUPTION = re.compile(
    r"\bplease hold\W*$|\bhold (?:everything(?! else)|tight)\b|(?<!if )\bnot? ?[,.;!-](?! ?thanks| ?thx)"
)
"""Words that the grammar could read otherwise: "No, summon the Angel" declines nothing."""
_STOPS = frozenset(";.!/|")
_REPLIES = ("fight", "terms", "engage", "spoils", "muster", "take", "give")
"""The questions that a `Reply` can answer."""
_SHAPES = (
    (names.MARKER_SHAPE, "a legion (markers run from 01 to 12, as in Rd01)", terminals.A_LEGION),
    (names.HEX_SHAPE, "a hex (A1-A3, B1-B4, C1-C5, D1-D6, E1-E5, F1-F4)", terminals.A_HEX),
)


class _Part(NamedTuple):
    """The words of one order in a line."""

    start: int
    end: int
    readings: tuple[Any, ...]
    subject: str = ""
    """Supplied by the order before it."""


def is_known(word: str, lexicon: names.Lexicon) -> bool:
    return word in GRAMMAR.words or word in terminals.OTHER_WORDS or is_name(word, lexicon)


def read_play(text: str, writer: Writer) -> tuple[Phrase, ...]:
    """The orders, conditions and headings of a line. Every word must belong to one of them."""
    line = Typed.of(text, writer.lexicon, writer.seat)
    if "\\" in line.text or not all(
        is_known(x, line.lexicon) for x in line.words
    ):  # the first is a piece of a map
        raise Misread("This is not an order.")
    if _INTERRUPTION.search(plain(line.text)):
        raise Misread("This may take an order back.")
    parts = _parts_of(line, writer.asked if writer.asked in _REPLIES else "")
    if _may_be_prose(line, parts, writer):
        raise Misread("This is not an order.")
    parts = _conditions_first(line, [_replied(part, writer) for part in _without_instead(parts)])
    phrases = tuple(_phrase(line, _with_striker(parts, at)) for at in range(len(parts)))
    if writer.asked == "maneuver" and "acquire" not in line.words:  # "No Angel" is then about the summons
        return tuple(play.Summon(None) if x == play.Acquire(()) else x for x in phrases)
    return phrases


def is_request(text: str, lexicon: names.Lexicon) -> bool:
    """Whether a sentence begins as "Could you please ..." does, so that its question mark asks nothing."""
    scan = Scan(Typed.of(text, lexicon))
    starts = [0, *(end for end, _ in GRAMMAR.match("opening", scan, 0))]
    return any(GRAMMAR.match("request", scan, start) for start in starts)


def why_not(text: str, writer: Writer) -> Misread:
    """Where and why the grammar gives up on a line."""
    scan = Scan(Typed.of(text, writer.lexicon, writer.seat))
    try:
        _parts(scan, writer.asked)
    except Misread as error:
        return error
    return Misread("This is not an order.")


@lru_cache(maxsize=1024)
def _parts_of(line: Typed, asked: str) -> list[_Part]:
    """Cached, because a mail is read once before its position is known and once with it."""
    return _parts(Scan(line), asked)


def _parts(scan: Scan, asked: str) -> list[_Part]:
    """Cuts a line into the fewest orders, at the strongest punctuation."""
    line = scan.line
    if len(line.words) > MAX_WORDS:
        raise Misread(f"A line of orders holds at most {MAX_WORDS} words. Write one order a line.", sure=True)
    best: dict[int, tuple[tuple[int, int], list[list[_Part]]]] = {0: ((0, 0), [[]])}
    queue = [((0, 0), 0)]
    while queue:
        (count, weakness), start = heapq.heappop(queue)
        cost, ways = best[start]
        if start and start == len(line.words):
            if len({tuple(part.readings for part in way) for way in ways}) > 1:
                raise Misread("This can be read in several ways. Write one order a line.", sure=True)
            return ways[0]
        for part in _orders_from(scan, start, asked) if cost == (count, weakness) else ():
            if (cut := _weakness_of_cut(line, part)) is None:
                continue
            longer, further = (count + _size(line, part), weakness + cut), [[*way, part] for way in ways]
            if part.end not in best or longer < best[part.end][0]:
                best[part.end] = longer, further
                heapq.heappush(queue, (longer, part.end))
            elif longer == best[part.end][0]:
                best[part.end] = longer, (best[part.end][1] + further)[:2]
    raise _failure(scan)


def _orders_from(scan: Scan, start: int, asked: str) -> Iterator[_Part]:
    found: dict[int, dict[Any, None]] = {}
    for end, slots in GRAMMAR.match("order", scan, start):
        order = dict(slots)["order"]
        if not isinstance(order, Reply) or order.question == asked:
            found.setdefault(end, {})[order] = None
    return (_Part(start, end, tuple(readings)) for end, readings in found.items())


def _size(line: Typed, part: _Part) -> int:
    """An order runs on past a full stop only if it must: "Shoot the Troll. Angel B4" is two orders."""
    if isinstance(part.readings[0], loose.Splitting):  # its two halves often get a sentence each
        return 1
    return 1 + 2 * sum(mark in (".", "!") for mark in line.marks[part.start + 1 : part.end])


def _weakness_of_cut(line: Typed, part: _Part) -> int | None:
    """How little shows that an order ends here. None if too little does."""
    marks, first = line.marks[part.end], part.readings[0]
    if part.end == len(line.words) or line.word(part.end) == "instead" or not _STOPS.isdisjoint(marks):
        return 0
    if isinstance(first, Rolled) and line.words[part.start] == "on" and not marks:
        return None  # as reports write: "On a 1 no move"
    if isinstance(first, Rolled) and ":" not in marks and list(TERMINALS["FACES"].read(line, part.end)):
        return None  # the 3 of "if roll 1, 3 muster none" is no land
    if isinstance(first, loose.Moving) and not (first.land or first.enemy or first.muster or first.best):
        return None  # "move Rd01 and Rd02 to 42"
    if not isinstance(first, Condition) and _is_prohibition(line, part) and "," not in marks:
        return None  # the "don't" of "don't move Rd01 and muster a Troll" may cover both
    words = line.words[part.start : part.end]
    if marks.strip("->") or line.word(part.end) in ("and", "then"):
        following = line.word(part.end + (line.word(part.end) == "and"))
        # The list of "Ogres on C1, D2 and E2" is likelier to go on.
        in_list = {words[-1], following} <= names.HEX_NAMES.keys() and line.lexicon.plurals.keys() & words
        return 2 if in_list else 1
    if all(line.word(part.end + n) in names.HEX_NAMES for n in (0, 1)) and not line.marks[part.end + 1]:
        return None  # a row of hexes
    named = any(is_name(x, line.lexicon) for x in words) or line.word(part.end) == "just"
    return (
        3
        if named
        or isinstance(first, Condition | play.Heading)
        or first == Label(moves=True)
        or first == loose.Sheet(changed=True)
        else None
    )


def _is_prohibition(line: Typed, part: _Part) -> bool:
    """Whether a negation comes before anything is named."""
    opening = takewhile(lambda word: not is_name(word, line.lexicon), line.words[part.start : part.end])
    return any(word in _NEGATIONS for word in opening)


def _failure(scan: Scan) -> Misread:
    at, word = scan.reached, scan.line.word(scan.reached)
    if scan.objection and (scan.objection[0] >= at or ")" in scan.line.marks[scan.objection[0]]):
        return scan.objection[1]
    whole = {end for (rule, _), found in scan.known.items() if rule == "order" for end, _ in found}
    wanted = scan.wanted[at]
    if (fits := scan.line.lexicon.by_prefix.get(word, []))[1:]:
        return Misread(f'"{word}" could be {" or ".join(fits)}.')
    for shape, what, kind in _SHAPES:
        if shape.fullmatch(word) and not is_name(word, scan.line.lexicon) and kind in wanted:
            return Misread(f'"{word}" is not {what}.')
    if word.lstrip("-").isdigit() and len(numbers := wanted.intersection(terminals.NUMBERS)) == 1:
        return Misread(f'"{word[:40]}" is not {min(numbers)}.')
    if not at:
        return Misread(f'"{word[:40]}" is not an order.')
    needs = (
        f" It needs {' or '.join(sorted(wanted))} there." if 0 < len(wanted) < 3 and at not in whole else ""
    )
    if not word:
        return Misread(f"The order stops short.{needs}")
    read, rest = scan.line.quote(0, at), scan.line.quote(at, len(scan.line.words))
    return Misread(
        f'The judge could not read "{_shortened(rest)}" after "{_shortened(read, end=True)}".{needs}'
    )


def _shortened(text: str, end: bool = False) -> str:
    if len(text) <= _LONGEST_QUOTE:
        return text
    return (
        f"...{text[-_LONGEST_QUOTE:].partition(' ')[2]}"
        if end
        else f"{text[:_LONGEST_QUOTE].rsplit(' ', 1)[0]}..."
    )


def _may_be_prose(line: Typed, parts: list[_Part], writer: Writer) -> bool:
    """Without a verb, a marker or a hex, a line such as "Crown 12" must name one of the writer's legions."""
    parts = [part for part in parts if not isinstance(part.readings[0], Label)]
    readings = [reading for part in parts for reading in part.readings]
    if not parts or not all(getattr(x, "bare", isinstance(x, loose.Holding)) for x in readings):
        return False
    if writer.asked == "muster" and all(isinstance(x, loose.Mustering | Reply) for x in readings):
        return False
    places = range(parts[0].start, len(line.words))
    if any(list(TERMINALS[kind].read(line, at)) for kind in ("MARKER", "HEX") for at in places):
        return False
    words = line.words[places.start :]
    if "legion" in words or "stack" in words:
        return False
    named = [word for word in words if is_name(word, line.lexicon) and word not in line.lexicon.terrain_words]
    directed = "to" in words or ">" in "".join(line.marks)
    if not directed and words[-1] in line.lexicon.terrain_words and not any(map(str.isdigit, named)):
        return True  # "Rose Hill"
    if not writer.seat:
        return not (named and named[0] in names.PICTURE_NAMES and directed)
    if named[:1] == [writer.seat.lower()] and named[1:] and named[1] in names.PICTURE_NAMES:
        del named[0]
    return not (named and (named[0] in writer.own or (directed and named[0] in writer.lands)))


def _replied(part: _Part, writer: Writer) -> _Part:
    label = part.readings[0]
    if isinstance(label, Label) and label.questions and writer.asked not in ("", *label.questions):
        raise Misread("This may mean that the orders above are not complete.")
    if not (reply := next((x for x in part.readings if isinstance(x, Reply)), None)):
        return part
    if reply.partner not in (None, *writer.partners):
        raise Misread(f"{reply.partner} is not your partner.", sure=True)
    return part._replace(readings=(reply.order,))


def _without_instead(parts: list[_Part]) -> list[_Part]:
    """Anywhere but in a change to the sheet, "instead" takes back an order above, and does not say which."""
    first, *others = [part for part in parts if not isinstance(part.readings[0], Instead)] or parts
    if len(others) + 1 == len(parts) and not isinstance(first.readings[0], Instead):
        return parts
    if not isinstance(first.readings[0], loose.Sheet):
        raise Misread('The judge cannot tell which order "instead" takes back.')
    return [first._replace(readings=(loose.Sheet(changed=True, replacing=True),)), *others]


def _conditions_first(line: Typed, parts: list[_Part]) -> list[_Part]:
    """Turns "move Rd01 to 42 if roll 3" round, and refuses a condition that could belong to either side."""
    for at, part in enumerate(parts[1:], 1):
        before = parts[at - 1].readings[0]
        if not isinstance(part.readings[0], Rolled | Fallen) or isinstance(before, Condition | play.Roll):
            continue
        leads = ":" in line.marks[part.end] or line.word(part.end) == "then"
        if leads or not _STOPS.isdisjoint(line.marks[part.start]):
            continue
        if len(parts) == 2:
            return parts[::-1]
        raise Misread('Put each condition before its orders, as in "if roll 3: move Rd01 to 42".', sure=True)
    return parts


def _destination(reading: object) -> str | None:
    if isinstance(reading, loose.Summoning | play.Reinforce):
        return reading.at
    return reading.hexes[-1] if isinstance(reading, loose.Stepping) else None


def _with_striker(parts: list[_Part], at: int) -> _Part:
    """In "Angel to B3 and strike C4" it is the Angel that strikes."""
    part = parts[at]
    steps = [hex for x in parts[at - 1].readings if (hex := _destination(x))] if at else []
    strikes = [x for x in part.readings if isinstance(x, loose.Striking)]
    if not steps and any(strike.moved for strike in strikes):
        if not (strikes := [strike for strike in strikes if not strike.moved]):
            raise Misread("Name the character that strikes.")
        return part._replace(readings=tuple(strikes))
    if not (steps and strikes) or any(strike.strikers for strike in strikes):
        return part
    hex = steps[0]
    readings = tuple(replace(strike, strikers=(loose.Piece(hex=hex),), moved=False) for strike in strikes)
    return part._replace(readings=tuple(dict.fromkeys(readings)), subject=hex)


def _phrase(line: Typed, part: _Part) -> Phrase:
    # "Red, round 3" is a heading, and no move to land 3.
    readings = tuple(sorted(part.readings, key=lambda x: not isinstance(x, Label)))
    if isinstance(readings[0], Condition | EndIf | Label | AutoBattle):
        return readings[0]
    # "Ogres strike D4" means them all.
    readings = tuple(x for x in readings if any(y.every for y in getattr(x, "strikers", ()))) or readings
    # In the standard form of a split, "Ogres" is one Ogre.
    readings = tuple(x for x in readings if not (isinstance(x, loose.Splitting) and x.every)) or readings
    orders = set(map(standard, readings))
    if len(orders) > 1 and not isinstance(readings[0], loose.Splitting):
        # A line in the standard form has that meaning, whatever else its words could mean.
        verb = line.word(part.start + (line.words[part.start] == "then"))
        verb = "strike" if verb in ("shoot", "rangestrike") else verb
        orders = {order for order in orders if order and str(order).split()[0] == verb}
    if len(orders) == 1 and (order := orders.pop()):
        return order
    return Loose(f"{part.subject} {line.quote(part.start, part.end)}".strip(), readings)
