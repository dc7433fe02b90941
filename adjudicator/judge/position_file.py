"""A position as a GM writes it down, in TOML. docs/positions.md gives the format."""

import difflib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from adjudicator import toml_text
from adjudicator.errors import OperatorError
from adjudicator.orders.grammar import names
from adjudicator.orders.grammar.fixed import read_value
from adjudicator.orders.grammar.tidy import clean, words_of
from adjudicator.orders.grammar.words import Misread
from adjudicator.rules.ruleset import STANDARD, RuleSet
from adjudicator.rules.setup import Army, Setup, Stack, faults
from adjudicator.rules.variants import VARIANTS

LONGEST = 100_000
"""The longest file, in characters. The fullest position takes a tenth of that."""
_MOST_TABLES = 100
"""The most seats, or legions of one seat, that are read. There are 72 markers."""
_MOST_LISTED = 50
_MOST_ITEMS = 500
_VARIANT = f"[titan] variant:({' | '.join(VARIANTS)})`a variant ({' or '.join(VARIANTS)})`"
_LONGEST_VALUE = 200
"""In characters, for one value or one item of a list."""

_SPELLINGS = {"color": "colour", "seats": "seat", "legion": "legions", "creatures": "characters"}
_CURLY = str.maketrans(dict.fromkeys("\u201c\u201d\u201e", '"') | dict.fromkeys("\u2018\u2019", "'"))
_JOINED_COUNT = re.compile(r"(?<=\d)(?=[a-wyz])|(?<=\dx)(?=[a-z])|(?<=[a-z])(?=x\d)|\*", re.IGNORECASE)

T = TypeVar("T")


def write(setup: Setup, heading: str = "") -> str:
    lines = [f"# {line}" for line in heading.splitlines()]
    lines += [f"turn = {setup.turn}", f'mover = "{setup.mover}"']
    lines += [f'variant = "{setup.variant}"'] if setup.variant != "standard" else []
    lines += [f'dead = "{setup.rules.listing(setup.dead)}"'] if setup.dead else []
    for seat in setup.seats:
        lines += ["", "[[seat]]", f'colour = "{seat.colour}"', f"score = {seat.score}"]
        lines += ['captured = ["' + '", "'.join(seat.captured) + '"]'] if seat.captured else []
        lines += ["legions = [", *(_legion_line(setup.rules, x) for x in seat.legions), "]"]
    return "\n".join(lines) + "\n"


def _legion_line(rules: RuleSet, legion: Stack) -> str:
    shown = f', shown = "{rules.listing(legion.shown)}"' if legion.shown else ""
    held = rules.listing(legion.characters)
    return f'  {{ marker = "{legion.marker}", land = {legion.land}, characters = "{held}"{shown} }},'


def read(text: str, variant: str = "standard", rules: RuleSet = STANDARD) -> Setup:
    """Raises an OperatorError that names every fault. `variant` holds unless the file names one."""
    if len(text) > LONGEST:
        raise OperatorError(f"A position has at most {LONGEST:,} characters.")
    try:
        fields = toml_text.load("\n".join(map(clean, text.translate(_CURLY).splitlines())))
    except toml_text.TomlError as error:
        hint = "Words go in double quotes, and each legion on one line, with a comma after it."
        raise OperatorError(f"The position is not valid TOML: {error}. {hint}") from None
    top = _Table(rules, fields, ("turn", "mover", "dead", "variant", "seat"))
    setup = Setup(
        turn=top.one("turn", "NUMBER`a turn's number`", 1),
        mover=top.one("mover", "COLOUR", ""),
        dead=top.several("dead", "<Characters>", required=False),
        variant=top.one("variant", _VARIANT, variant, required=False),
        seats=tuple(map(_army, top.tables("seat", ("colour", "score", "captured", "legions")))),
        rules=rules,
    )
    for fault in faults(setup):
        table = top if fault.seat is None else top.inner[fault.seat]
        table = table if fault.legion is None else table.inner[fault.legion]
        # A table that could not be read is left out, and its absence must not count as a second fault.
        if not (fault.key in ("seat", "legions") and fault.key in table.unread):
            table.faults.append((fault.key, fault.text))
    if found := list(top.all_faults()):
        count = f"{len(found)} faults" if found[1:] else "a fault"
        first = f", of which these are the first {_MOST_LISTED}" if found[_MOST_LISTED:] else ""
        raise OperatorError("\n  ".join([f"The position has {count}{first}:", *found[:_MOST_LISTED]]))
    return setup


def _army(table: "_Table") -> Army:
    colour = table.one("colour", "COLOUR", "")
    table.name(colour)
    return Army(
        colour,
        score=table.one("score", "NUMBER`a score`", 0),
        captured=table.several("captured", "<Colours>", required=False),
        legions=tuple(map(_stack, table.tables("legions", ("marker", "land", "characters", "shown")))),
    )


def _stack(table: "_Table") -> Stack:
    marker = table.one("marker", "LEGION", "")
    table.name(marker)
    return Stack(
        marker,
        table.one("land", "LAND", 0),
        table.several("characters", "<Characters>"),
        table.several("shown", "<Characters>", required=False),
    )


@dataclass
class _Table:
    """One table of the file. It notes each fault and goes on, with a blank for the unreadable value."""

    rules: RuleSet
    given: dict[str, Any]
    keys: Sequence[str]
    place: str = ""
    faults: list[tuple[str, str]] = field(default_factory=list)
    unread: set[str] = field(default_factory=set)
    inner: list["_Table"] = field(default_factory=list)

    def __post_init__(self) -> None:
        typed, self.given = self.given, {}
        for word, value in typed.items():
            key = word.strip().lower()
            key = _SPELLINGS.get(key, key)
            if key in self.given:
                self.faults.append((key, "It is given twice."))
            elif key in self.keys:
                self.given[key] = value
            else:
                self.faults.append(("", self._unknown(key[:40])))

    def _unknown(self, key: str) -> str:
        if key in ("turn", "mover", "dead", "variant"):
            return f'"{key}" belongs above the first [[seat]].'
        if close := difflib.get_close_matches(key, self.keys, 1):
            self.unread.add(close[0])
            return f"{key!r} is not a key. Did you mean {close[0]}?"
        return f"{key!r} is not a key. These are: {', '.join(self.keys)}."

    def name(self, name: str) -> None:
        self.place += f" ({name})" if name else ""

    def all_faults(self, outer: str = "") -> Iterator[str]:
        for key, text in self.faults:
            place = ", ".join(filter(None, (outer, self.place, key)))
            yield f"{place}: {text}" if place else text
        for table in self.inner:
            yield from table.all_faults(self.place)

    def one(self, key: str, syntax: str, blank: T, required: bool = True) -> T:
        return self._read(key, self.given[key], syntax, blank) if self._has(key, required) else blank

    def several(self, key: str, syntax: str, required: bool = True) -> tuple[str, ...]:
        """Reads a list, or text with commas. Each item is read alone, so that every fault is found."""
        if not self._has(key, required):
            return ("",) if required else ()
        values = self.given[key] if isinstance(self.given[key], list) else [self.given[key]]
        items = [x for value in values for x in _items(value)]
        blank: tuple[str, ...] = ("",)
        found = [name for item in items[:_MOST_ITEMS] for name in self._read(key, item, syntax, blank)]
        if items[_MOST_ITEMS:] or found[_MOST_ITEMS:]:
            self._fault(key, "That is more than the game holds.")
            return ("",)
        return tuple(sorted(found))

    def tables(self, key: str, keys: Sequence[str]) -> list["_Table"]:
        values = self.given[key] if self._has(key, required=True) else []
        values = [values] if isinstance(values, dict) else values
        if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
            self._fault(key, f"Each has to be a table with the keys: {', '.join(keys)}.")
        elif values[_MOST_TABLES:]:
            self._fault(key, "That is more than the game holds.")
        else:
            self.inner = [
                _Table(self.rules, x, keys, f"{key.removesuffix('s')} {n}") for n, x in enumerate(values, 1)
            ]
        return self.inner

    def _has(self, key: str, required: bool) -> bool:
        if required and key not in self.given and key not in self.unread:
            self._fault(key, "It is missing.")
        return key in self.given

    def _read(self, key: str, value: object, syntax: str, blank: T) -> T:
        text = str(value) if type(value) in (str, int) else ""
        if len(text) > _LONGEST_VALUE:
            self._fault(key, f"It has more than {_LONGEST_VALUE} characters.")
            return blank
        if not (words := words_of(text.replace("#", " "))):
            self._fault(key, "It needs a whole number, or words in quotes.")
            return blank
        try:
            found: T = read_value(syntax, words, self.rules)
        except Misread as misread:
            text = misread.message.replace("The line ends", "It ends").replace("the order", "it")
            lexicon = names.lexicon(self.rules)
            known = lexicon.characters | names.SEAT_NAMES | lexicon.terrains
            near = [] if misread.word in known else names.Speller(known).near(misread.word)
            self._fault(key, text + "".join(f" Did you mean {known[word]}?" for word in near[:1]))
            return blank
        return found

    def _fault(self, key: str, text: str) -> None:
        self.faults.append((key, text))
        self.unread.add(key)


def _items(value: object) -> list[object]:
    if not isinstance(value, str):
        return [value]
    items = (_JOINED_COUNT.sub(" ", item).strip() for item in re.split(r"[,;/\n]", value))
    return [re.sub(r"(?i)^and ", "", item) for item in items if item.lower() not in ("", "none")]
