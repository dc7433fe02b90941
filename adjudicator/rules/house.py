"""House rules: a table of them, and the answers that a game's choice of them gives to the rules."""

import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from typing import Any

from adjudicator.rules.position import Position
from adjudicator.rules.refusal import either
from adjudicator.rules.tables import table


@dataclass(frozen=True, slots=True)
class House:
    """Each question that a house rule may answer, with the standard game's answer."""

    spaced_towers: bool = False
    mulligan_rolls: Sequence[int] = (1, 2, 3, 4, 5, 6)
    repeat_mulligans: bool = False
    tower_teleport: bool = True
    titan_teleport: bool = True
    first_turn_teleport: bool = True
    first_turn_tower_to_tower: bool = True
    first_turn_warlock: bool = True
    mutual_kill_draws: bool = True


@dataclass(frozen=True, slots=True)
class HouseRule:
    name: str
    text: str
    amends: list[str] = field(default_factory=list)
    answers: dict[str, Any] = field(default_factory=dict)
    includes: list[str] = field(default_factory=list)
    seats: int | None = None
    """The only number of seats that it suits."""

    def __str__(self) -> str:
        parts = f" It stands for: {either(self.includes)}." if self.includes else ""
        return f"House rule {self.name}: {self.text}{parts}"


HOUSE_RULES = {name: HouseRule(name, **row) for name, row in table("house_rules").items()}


def house_of(p: Position) -> House:
    return answers(p.house)


@cache
def answers(names: tuple[str, ...]) -> House:
    given = (answer for rule in in_force(names) for answer in rule.answers.items())
    return House(**dict(given))


def in_force(names: Iterable[str]) -> list[HouseRule]:
    """The named rules, each followed by those that it includes."""
    return [HOUSE_RULES[name] for name in dict.fromkeys(_with_parts(names))]


def _with_parts(names: Iterable[str]) -> Iterator[str]:
    for name in names:
        yield name
        yield from _with_parts(HOUSE_RULES[name].includes)


def amending(names: Iterable[str], number: str) -> list[HouseRule]:
    """The chosen house rules that change a rule, or any rule of a section."""
    return [x for x in in_force(names) if any(f"{rule}.".startswith(f"{number}.") for rule in x.amends)]


def quoted(p: Position, number: str) -> str:
    """A game's changes to a rule, as sentences to follow a refusal's."""
    return "".join(f" {rule}" for rule in amending(p.house, number))


def named(text: str) -> str | None:
    """The name of the house rule that `text` means, ignoring case and separators."""
    return next((name for name in HOUSE_RULES if _letters(name) == _letters(text)), None)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold()).removesuffix("s")


def choose(texts: Iterable[str], seats: int) -> tuple[str, ...]:
    """The names of the house rules for a new game. Raises a ValueError that says why they will not do."""
    chosen = tuple(dict.fromkeys(map(_known, texts)))
    parts = [(name, rule) for name in chosen for rule in in_force([name])]
    for name, rule in parts:
        if rule.seats not in (None, seats):
            raise ValueError(f"The house rule {name} is for {rule.seats} players, not {seats}.")
    for (first, one), (second, other) in combinations(parts, 2):
        if any(other.answers.get(key, value) != value for key, value in one.answers.items()):
            raise ValueError(f"The house rules {first} and {second} contradict each other. Choose one.")
    return chosen


def _known(text: str) -> str:
    if name := named(text):
        return name
    close = difflib.get_close_matches(text[:40].lower(), HOUSE_RULES, 1)
    guess = f" Did you mean {close[0]}?" if close else ""
    raise ValueError(f"There is no house rule {text[:40]!r}.{guess} These are known: {either(HOUSE_RULES)}.")
