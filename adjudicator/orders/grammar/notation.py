"""Matches a line against a grammar such as `play.txt`, and gives every reading of it.

    rule = a b | c      a rule and its alternatives; an indented line continues it
    move/moves          any one of these words
    <rule>, TERMINAL    another rule, or a kind of word
    [a]  a*  a+  (a b)  optional, repeated, repeated at least once, grouped
    "+"  !","           this mark stands, or does not stand, before the next word; all other marks are ignored
    slot:x  {slot}      puts what x stands for into a slot; sets a slot to True
    1..6                a number in this range
    x`a log number`     what to call x in a message if it is missing; with nothing between, x is not named
    ^                   a line that gets this far can only have been meant as an order

A slot that is a tuple collects its values. Any other must be given only one.
A builder with a parameter `rules` is given the rule set.
"""

import inspect
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from typing import Any, get_origin

from adjudicator.orders.grammar.terminals import Terminal, Typed
from adjudicator.orders.grammar.words import Misread, number
from adjudicator.rules.characters import MAX_HEIGHT

Slots = tuple[tuple[str, Any], ...]
"""A value that no slot has taken yet has the name ""."""
Matches = list[tuple[int, Slots]]
Pattern = Callable[["Scan", int], Matches]

_SYMBOL = re.compile(r'!?"."|<\w+>|\{\w+\}|\w+:|`.*?`|\d+\.\.\d+|[a-z\'-]+(?:/[a-z\'-]+)*|\w+|\S')


class Scan:
    """One line while it is being matched."""

    def __init__(self, line: Typed) -> None:
        self.line = line
        self.known: dict[tuple[str, int], Matches] = {}
        self.wanted: dict[int, set[str]] = defaultdict(set)
        """The kinds of word that would have taken a reading further from each place."""
        self.reached = 0
        self.objection: tuple[int, Misread] | None = None
        """The longest phrase that was well formed but made no sense, by its end."""
        self.sure = False

    def word(self, choices: tuple[str, ...], at: int, in_slot: bool) -> Matches:
        if self.line.word(at) not in choices:
            return []
        self.reached = max(self.reached, at + 1)
        return [(at + 1, ())]

    def terminal(self, terminal: Terminal, at: int) -> Matches:
        found: Matches = [(end, (("", value),)) for end, value in terminal.read(self.line, at)]
        if found:
            self.reached = max(self.reached, found[-1][0])
        elif terminal.what:
            self.wanted[at].add(terminal.what)
        return found

    def optional(self, pattern: Pattern, at: int) -> Matches:
        return [(at, ()), *pattern(self, at)]

    def named(self, pattern: Pattern, what: str, at: int) -> Matches:
        self.wanted[at] |= {what} - {""}
        return pattern(self, at)

    def make_sure(self, at: int) -> Matches:
        self.sure = True
        return [(at, ())]

    def mark(self, sign: str, stands: bool, at: int) -> Matches:
        return [(at, ())] * ((sign in self.line.marks[at]) == stands)


class Grammar:
    def __init__(
        self,
        text: str,
        terminals: Mapping[str, Terminal],
        builders: Mapping[str, Callable[..., Any]],
        most_repeats: int = MAX_HEIGHT + 1,
    ) -> None:
        self.words: set[str] = set()
        """All that the rules spell out."""
        self._terminals, self._most_repeats = terminals, most_repeats
        self._in_slot = False
        self._rules: dict[str, Pattern] = {}
        for rule in re.split(r"\n(?=\w)", re.sub(r"(?m)^#.*", "", text).strip()):
            name, _, body = rule.partition(" = ")
            pattern = self.pattern(body)
            self._rules[name] = _building(builders[name], pattern) if name[0].isupper() else pattern

    def pattern(self, text: str) -> Pattern:
        return self._choice(deque(_SYMBOL.findall(text)))

    def match(self, rule: str, scan: Scan, start: int) -> Matches:
        if (found := scan.known.get((rule, start))) is None:
            found = scan.known[rule, start] = list(dict.fromkeys(self._rules[rule](scan, start)))
        return found

    def _choice(self, symbols: deque[str]) -> Pattern:
        """Reads alternatives, and the bracket that closes them."""
        choices: list[list[Pattern]] = [[]]
        while symbols and symbols[0] not in ")]":
            if symbols[0] == "|":
                symbols.popleft()
                choices.append([])
            else:
                choices[-1].append(self._item(symbols))
        if symbols:
            symbols.popleft()
        return _any_of([_sequence(parts) for parts in choices])

    def _item(self, symbols: deque[str]) -> Pattern:
        pattern = self._atom(symbols)
        if symbols and symbols[0].startswith("`"):
            pattern = _named(pattern, symbols.popleft().strip("`"))
        mark = symbols.popleft() if symbols and symbols[0] in "/*+" else ""
        if mark == "/":
            return _any_of([pattern, self._item(symbols)])
        return _repeated(pattern, int(mark == "+"), self._most_repeats) if mark else pattern

    def _atom(self, symbols: deque[str]) -> Pattern:
        symbol = symbols.popleft()
        name = symbol.strip("<>{}:")
        if symbol == "(":
            return self._choice(symbols)
        if symbol == "[":
            inner = self._choice(symbols)
            return lambda scan, at: scan.optional(inner, at)
        if symbol == "^":
            return Scan.make_sure
        if symbol.endswith('"'):
            return lambda scan, at: scan.mark(symbol[-2], symbol[0] != "!", at)
        if symbol.startswith("<"):
            return lambda scan, at: self.match(name, scan, at)
        if symbol.startswith("{"):
            return lambda scan, at: [(at, ((name, True),))]
        if symbol.endswith(":"):
            self._in_slot = True
            inner, self._in_slot = self._atom(symbols), False
            return _into_slot(name, inner)
        if symbol.isupper() or symbol[0].isdigit():
            terminal = self._terminals.get(symbol) or _number_in(*map(int, symbol.split("..")))
            return lambda scan, at: scan.terminal(terminal, at)
        choices, in_slot = tuple(symbol.split("/")), self._in_slot
        self.words.update(choices)
        return lambda scan, at: scan.word(choices, at, in_slot)


def _number_in(least: int, most: int) -> Terminal:
    return Terminal(lambda line, at: [found for found in number(line, at) if least <= found[1] <= most])


def _named(pattern: Pattern, what: str) -> Pattern:
    return lambda scan, at: scan.named(pattern, what, at)


def _any_of(patterns: list[Pattern]) -> Pattern:
    def match(scan: Scan, at: int) -> Matches:
        return [found for pattern in patterns for found in pattern(scan, at)]

    return match if patterns[1:] else patterns[0]


def _then(matches: Iterable[tuple[int, Slots]], pattern: Pattern, scan: Scan) -> Matches:
    return [(end, slots + more) for at, slots in matches for end, more in pattern(scan, at)]


def _sequence(patterns: list[Pattern]) -> Pattern:
    first, *rest = patterns

    def match(scan: Scan, at: int) -> Matches:
        found = first(scan, at)
        for pattern in rest:
            if not found:
                break
            found = _then(found, pattern, scan)
        return found

    return match if rest else first


def _repeated(pattern: Pattern, least: int, most: int) -> Pattern:
    def match(scan: Scan, at: int) -> Matches:
        last: Matches = [(at, ())]
        found = [] if least else list(last)
        for _ in range(most):
            if not (last := list(dict.fromkeys(_then(last, pattern, scan)))):
                break
            found += last
        return found

    return match


def _into_slot(slot: str, pattern: Pattern) -> Pattern:
    return lambda scan, at: [
        (end, tuple((name or slot, value) for name, value in slots)) for end, slots in pattern(scan, at)
    ]


def _building(build: Callable[..., Any], pattern: Pattern) -> Pattern:
    parameters = inspect.signature(build).parameters
    lists = {name for name, x in parameters.items() if x.default == () or get_origin(x.annotation) is tuple}

    def arguments(slots: Slots, line: Typed) -> dict[str, Any] | None:
        given: dict[str, Any] = {"rules": line.lexicon.rules} if "rules" in parameters else {}
        for name, value in slots:
            if name in lists:
                given[name] = given.get(name, ()) + (value if isinstance(value, tuple) else (value,))
            elif name and given.setdefault(name, value) != value:
                return None
        return given

    def match(scan: Scan, at: int) -> Matches:
        found: Matches = []
        for end, slots in pattern(scan, at):
            try:
                if (given := arguments(slots, scan.line)) is not None and (
                    built := build(**given)
                ) is not None:
                    found.append((end, (("", built),)))
            except Misread as objection:
                if not scan.objection or end > scan.objection[0]:
                    scan.objection = end, objection
        return found

    return match
