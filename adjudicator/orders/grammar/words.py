"""A cursor over one line's words, for the orders that have a fixed form."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from typing import NoReturn, TypeVar

from adjudicator.addresses import valid_address
from adjudicator.orders.grammar import names
from adjudicator.rules.markers import PICTURES
from adjudicator.rules.ruleset import RuleSet

T = TypeVar("T")

_NUMBER = re.compile(r"[0-9]{1,9}")


class Misread(Exception):
    """A line is not an order. `sure` says that it can only have been meant as one."""

    def __init__(self, message: str, *, sure: bool = False) -> None:
        super().__init__(message)
        self.message = message
        self.sure = sure


class Words:
    def __init__(self, words: list[str], rules: RuleSet) -> None:
        self._words, self.rules, self.lexicon = words, rules, names.lexicon(rules)
        self._at = 0
        self._sure = False

    def peek(self, ahead: int = 0) -> str:
        """A coming word, or "" past the end of the line."""
        at = self._at + ahead
        return self._words[at] if at < len(self._words) else ""

    def take(self) -> str:
        word = self.peek()
        self._at += 1
        return word

    def rest(self) -> list[str]:
        rest, self._at = self._words[self._at :], len(self._words)
        return rest

    def skip(self, *choices: str) -> bool:
        found = self.peek() in choices
        self._at += found
        return found

    def skip_any(self, *choices: str) -> None:
        while self.skip(*choices):
            pass

    def commit(self) -> None:
        """Notes that no prose begins as this line does."""
        self._sure = True

    def fail(self, message: str) -> NoReturn:
        raise Misread(message, sure=self._sure)

    def expected(self, what: str) -> NoReturn:
        word = self.peek()
        self.fail(f'"{word[:40]}" is not {what}.' if word else f"The line ends where it needs {what}.")

    def finish(self) -> None:
        if self.peek():
            self.fail(f'"{" ".join(self.rest())[:40]}" is not part of the order.')

    def one_of(self, choices: Mapping[str, T], what: str) -> T:
        if self.peek() not in choices:
            self.expected(what)
        return choices[self.take()]

    def keyword(self, *choices: str) -> None:
        if not self.skip(*choices):
            self.expected(f'"{choices[0]}"')

    def several(self, read: Callable[[], T], more: Callable[[], bool]) -> tuple[T, ...]:
        items = [read()]
        while self.skip("and") or more():
            items.append(read())
        return tuple(items)

    def at_number(self) -> bool:
        return bool(_NUMBER.fullmatch(self.peek())) or self.peek() in names.NUMBER_NAMES

    def number(self, what: str, least: int = 0, most: int = 999_999_999) -> int:
        if not self.at_number() or not least <= _value(self.peek()) <= most:
            self.expected(what)
        return _value(self.take())

    def die(self) -> int:
        return self.number("a roll from 1 to 6", 1, 6)

    def legion(self) -> str:
        if self.peek() in names.MARKER_CODES and self.peek() + self.peek(1) in names.MARKER_IDS:
            return names.MARKER_IDS[self.take() + self.take()]
        marker = self.one_of(names.LEGION_NAMES, "a legion (markers run from 01 to 12, as in Rd01)")
        self.skip(PICTURES[marker].lower())  # as reports write it: "Rd01 (Cross)"
        return marker

    def seat(self) -> str:
        return self.one_of(names.SEAT_NAMES, "a colour")

    def land(self) -> int:
        terrain = self.lexicon.terrains[self.take()] if self.peek() in self.lexicon.terrains else None
        if not _NUMBER.fullmatch(self.peek()) or int(self.peek()) not in self.rules.lands:
            self.expected("the number of a land")
        land = self.rules.lands[int(self.take())]
        if terrain is None and self.peek() in self.lexicon.terrains:
            terrain = self.lexicon.terrains[self.take()]
        if terrain not in (None, land.terrain):
            self.commit()
            self.fail(f"Land {land.number} is {land.terrain}, not {terrain}.")
        return land.number

    def at_hex(self) -> bool:
        return bool(names.HEX_SHAPE.fullmatch(self.peek()))

    def hex(self) -> str:
        return self.one_of(names.HEX_NAMES, "a hex (A1-A3, B1-B4, C1-C5, D1-D6, E1-E5, F1-F4)")

    def character(self) -> str:
        fits = self.lexicon.by_prefix.get(self.peek())
        if not fits:
            self.expected("a character")
        if len(fits) > 1:
            self.fail(f'"{self.peek()}" could be {" or ".join(fits)}.')
        self.take()
        return fits[0]

    def date(self) -> date:
        word = self.peek()
        if not re.fullmatch(r"[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}", word):
            self.expected("a date written year-month-day, such as 2027-01-20 for 20 January")
        try:
            return date(*map(int, self.take().split("-")))
        except ValueError:
            self.fail(f"There is no such day as {word}. Dates are written year-month-day.")

    def address(self) -> str:
        self.skip("mailto")
        if any("@" in word for word in self._words[self._at : self._at + 2]):
            self.commit()
        # A host with no dot is allowed in the config, but typed in a mail it is a slip: "ann@gmail".
        if not valid_address(self.peek()) or "." not in self.peek().partition("@")[2]:
            self.expected("a mail address")
        address = self.take()
        # Mail programs add the link's target to an address.
        if self.peek() == "mailto" and self.peek(1) == address:
            self._at += 2
        self.skip(address)
        return address


def _value(word: str) -> int:
    return names.NUMBER_NAMES.get(word) or int(word)
