"""Reading the orders that have a fixed form, each by the `SYNTAX` of its class."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from adjudicator.orders.base import Role
from adjudicator.orders.catalog import KINDS
from adjudicator.orders.grammar import names
from adjudicator.orders.grammar.notation import Grammar, Matches, Pattern, Scan
from adjudicator.orders.grammar.terminals import Terminal, Typed
from adjudicator.orders.grammar.words import AFTER_A_GAMES_NAME, NO_NAME, WORDS, Misread, house_rule, missing
from adjudicator.orders.help.topics import topic_named
from adjudicator.orders.parsed import Order
from adjudicator.rules.ruleset import RuleSet

_PHRASES = """
the_game = [the/this] [game/play/clock]
seats = seats:COLOUR ([and] seats:COLOUR)*
leave = more/extra/of/leave/away/to``*
Colours = <seats>
piece = [the] (character:CHARACTER [at/on/in/from] hex:HEX | hex:HEX [character:CHARACTER])
Contents = [legion] legion:LEGION ^ [to/holds] characters:<Characters>
Characters = names:<Counted> ([and] names:<Counted>)*
Counted = name:SINGULAR | (a/an/the | count:COUNT [x])`` name:CHARACTER
    | name:CHARACTER (x count:COUNT | count:TIMES | count:COUNT END)``
"""
"""The rules that a `SYNTAX` can refer to."""
_MOST_REPEATS = _MOST_OF_A_KIND = 99
_MOST_CHARACTERS = 500
_NO_TOPIC = NO_NAME | {"desk", "center", "centre", "line", "wanted", "needed", "appreciated", "welcome"}
_IN_A_TOPICS_NAME = ("back", "key", "plan", "game", "address", "timezone", "reports", "detail", "battle")


def _counted(name: str, count: int = 1) -> tuple[str, ...]:
    if not 1 <= count <= _MOST_OF_A_KIND:
        raise Misread(f"There cannot be {count} of a character.")
    return (name,) * count


def _characters(names: tuple[str, ...]) -> tuple[str, ...]:
    if len(names) > _MOST_CHARACTERS:
        raise Misread("That is more characters than the game has.")
    return names


def _topic(line: Typed, at: int) -> Iterator[tuple[int, str]]:
    word, end = line.word(at), at + 1
    if word in line.lexicon.characters:
        yield end, line.lexicon.characters[word]
    elif word not in {*_NO_TOPIC, "on", "with", "for"} and re.fullmatch(r"[a-z][a-z-]{0,19}", word):
        end += bool(topic_named(word)) and line.word(end) in _IN_A_TOPICS_NAME
        yield end + (word in ("auto", "if") and bool(topic_named(line.word(end)))), word


_KINDS = [kind for kind in KINDS if kind.SYNTAX]
_BUILDERS: dict[str, Any] = {
    "Counted": _counted,
    "Characters": _characters,
    "Colours": lambda seats=(): seats,
    "Contents": lambda legion, characters: ((legion, characters),),
    **{kind.__name__: getattr(kind, "read", kind) for kind in _KINDS},
}
_RULES = _PHRASES + "\n".join(f"{kind.__name__} = {kind.SYNTAX}" for kind in _KINDS)
_GRAMMAR = Grammar(_RULES, WORDS | {"TOPIC": Terminal(_topic, "a topic")}, _BUILDERS, _MOST_REPEATS)


@cache
def fixed_verbs(role: Role) -> frozenset[str]:
    return frozenset(verb for kind in _KINDS if role in kind.ROLES for verb in kind.verbs())


def read_fixed(words: Sequence[str], role: Role, rules: RuleSet) -> Order:
    first = words[0] if words else ""
    if first not in fixed_verbs(role):
        raise Misread(missing(first, "an order"))
    kinds = (kind for kind in _KINDS if role in kind.ROLES and first in kind.verbs())
    order: Order = read_value(" | ".join(f"<{kind.__name__}>" for kind in kinds), words, rules)
    return order


def read_value(syntax: str, words: Sequence[str], rules: RuleSet) -> Any:
    """What the words stand for, by the first reading that takes them all."""
    scan = _FixedScan(_line(words, rules))
    readings = _GRAMMAR.pattern(syntax)(scan, 0)
    for end, slots in readings:
        if end == len(words):
            return slots[-1][1]
    at, word = scan.reached, scan.line.word(scan.reached)
    is_complete = any(end == at for end, _ in readings)
    wanted = [*sorted(scan.wanted[at]), *([] if is_complete else scan.keywords[at])]
    if scan.objection and scan.objection[0] >= at:
        objection = scan.objection[1]
        raise Misread(objection.message, sure=scan.sure or objection.sure)
    surplus = f'"{" ".join(words[at:])[:40]}" is not part of the order.' if word else "The order stops short."
    raise Misread(missing(word, _any_one(wanted)) if wanted else surplus, sure=scan.sure, word=word)


def _any_one(things: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(things[:-1]), things[-1])))


def goes_on_creating(above: list[str], words: list[str], rules: RuleSet) -> bool:
    """Whether a line holds more choices for the `create` above it."""
    return (
        words[0] in ("twins", "deadline", "house", "invite", "inviting")
        or words[:2] == ["no", "deadline"]
        or above[-1] in {*AFTER_A_GAMES_NAME, "rules"} - {"twins"}
        or ("players" in words[:3] and len(words) > 1 and any(map(str.isdigit, words[:2])))
        or any(house_rule(_line(words, rules), 0))
        or ("@" in above[-1] and all("@" in word or word in ("and", "mailto") for word in words))
    )


def _line(words: Sequence[str], rules: RuleSet) -> Typed:
    return Typed(tuple(words), (), (), "", names.lexicon(rules))


class _FixedScan(Scan):
    """A fixed form has few words, so a missing word is worth naming. In a slot, "a/b" stands for "a"."""

    def __init__(self, line: Typed) -> None:
        super().__init__(line)
        self.keywords: dict[int, list[str]] = defaultdict(list)

    def word(self, choices: tuple[str, ...], at: int, in_slot: bool) -> Matches:
        if f'"{choices[0]}"' not in self.keywords[at]:
            self.keywords[at].append(f'"{choices[0]}"')
        return [(end, (("", choices[0]),) * in_slot) for end, _ in super().word(choices, at, in_slot)]

    def terminal(self, terminal: Terminal, at: int) -> Matches:
        try:
            return super().terminal(terminal, at)
        except Misread as objection:
            if not self.objection or at + 1 >= self.objection[0]:
                self.objection = at + 1, objection
            return []

    def optional(self, pattern: Pattern, at: int) -> Matches:
        needed = list(self.keywords[at])
        found = super().optional(pattern, at)
        self.keywords[at] = needed
        return found

    def named(self, pattern: Pattern, what: str, at: int) -> Matches:
        wanted = set(self.wanted[at])
        found = self.optional(pattern, at)[1:]
        self.wanted[at] = wanted | {what} - {""}
        return found
