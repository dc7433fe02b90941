"""The words of a play order, and the kinds of word that `play.txt` writes in capitals."""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from operator import ge, gt, le, lt, ne
from typing import Any, NamedTuple, Self

from adjudicator.orders.grammar import names
from adjudicator.orders.grammar.tidy import plain, uncommented
from adjudicator.rules.masterboard import ENTRY_SIDES
from adjudicator.rules.ruleset import RuleSet

_WORD = re.compile(r"(?<=to )-\d+|[^\W_]+(?:'[^\W_]+)?")
# Words that are written without a space between them: "C3xD4", "2x", "Ogre1", "M117".
_JOINED = re.compile(r"([a-f]\d)(x)([a-f]\d)|(\d)(x)?([a-z]{3,})?|([a-z]{3,}?)?(x)(\d)|([a-z]+)(\d{1,4})")
_HASTY = {"n": "and", "w": "with", "u": "you"} | {
    word.replace("'", ""): word for word in ("i'll", "i'm", "let's", "that's", "don't", "won't", "doesn't")
}


@dataclass(frozen=True, slots=True)
class Typed:
    """A line as words in lower case, and the punctuation between them."""

    words: tuple[str, ...]
    marks: tuple[str, ...]
    """What stands before each word, and last what stands after them all."""
    spans: tuple[tuple[int, int], ...]
    """Where each word stands in `text`."""
    text: str
    lexicon: names.Lexicon
    seat: str = ""
    """Whose line it is, if that is known and the line names it."""

    @classmethod
    def of(cls, text: str, lexicon: names.Lexicon, seat: str = "") -> Self:
        lower, words, marks, spans, end = plain(text), [], [], [], 0
        for found in _WORD.finditer(lower):
            for word in _parts(found[0], lexicon):
                words.append(word)
                marks.append(lower[end : found.start()].strip())
                spans.append(found.span())
                end = found.end()
        typed = uncommented(text).strip()
        text = typed if len(typed) == len(lower) else lower
        named = seat if seat.lower() in words else ""
        return cls(tuple(words), (*marks, lower[end:]), tuple(spans), text, lexicon, named)

    def word(self, at: int) -> str:
        return self.words[at] if at < len(self.words) else ""

    def quote(self, start: int, end: int) -> str:
        """Some of the words as they were typed, without an opening "and" or "then"."""
        start += self.words[start] in ("and", "then") and start + 1 < end
        text = self.text[self.spans[start][0] : self.spans[end - 1][1]]
        return ("+" if "+" in self.marks[start] else "") + text + ")" * (text.count("(") > text.count(")"))


def _parts(word: str, lexicon: names.Lexicon) -> list[str]:
    if word in _HASTY:
        return [_HASTY[word]]
    if word.endswith("'s") and is_name(word[:-2], lexicon):
        return [word[:-2]]
    whole = is_name(word, lexicon) or names.HEX_SHAPE.fullmatch(word) or names.MARKER_SHAPE.fullmatch(word)
    joined = not whole and _JOINED.fullmatch(word)
    parts = [part for part in joined.groups() if part] if joined else []
    return parts if parts and all(is_name(part, lexicon) or part == "x" for part in parts) else [word]


class Terminal(NamedTuple):
    read: Callable[[Typed, int], Iterable[tuple[int, Any]]]
    """Where each reading from a place ends, and what it stands for."""
    what: str = ""
    """What to call it, if it is worth naming when it is missing."""


def one_of(meanings: Mapping[str, object], what: str = "") -> Terminal:
    def read(line: Typed, at: int) -> list[tuple[int, object]]:
        return [(at + 1, meanings[line.words[at]])] if line.word(at) in meanings else []

    return Terminal(read, what)


def _named(meanings: Callable[[names.Lexicon], Mapping[str, object]], what: str = "") -> Terminal:
    """One of the words that depend on the rule set."""
    for_lexicon = cache(lambda lexicon: one_of(meanings(lexicon)))
    return Terminal(lambda line, at: for_lexicon(line.lexicon).read(line, at), what)


def _characters(among: Callable[[RuleSet], Container[str]], what: str = "") -> Terminal:
    return _named(
        lambda x: {word: name for word, name in x.character_words.items() if name in among(x.rules)}, what
    )


def _numbers(least: int, most: int) -> dict[str, int]:
    return {word: number for word, number in _NUMBERS.items() if least <= number <= most}


def _marker(line: Typed, at: int) -> Iterable[tuple[int, str]]:
    if marker := names.MARKER_IDS.get(line.word(at)):
        yield at + 1, marker
    elif line.word(at + 1).isdigit() and "," not in line.marks[at + 1]:
        marker = names.MARKER_IDS.get("".join(line.words[at : at + 2]))
        yield from [(at + 2, marker)] if marker else []


def _land(line: Typed, at: int) -> Iterable[tuple[int, int]]:
    """Not the marker 02 of "01-25, 02-117"."""
    is_marker = line.word(at).startswith("0") and (
        not {",", ";", "."}.isdisjoint(line.marks[at]) or (line.word(at - 1).isdigit() and not line.marks[at])
    )
    if (number := _digits(line.word(at))) in line.lexicon.rules.lands and not is_marker:
        yield at + 1, number


def _only_terrain(line: Typed, at: int) -> Iterable[tuple[int, str]]:
    """Not the first half of "Hills 37"."""
    if line.word(at) in line.lexicon.terrains and (
        line.marks[at + 1].strip("(") or not line.word(at + 1).isdigit()
    ):
        yield at + 1, line.lexicon.terrains[line.words[at]]


def _number(line: Typed, at: int) -> Iterable[tuple[int, int]]:
    if number := names.NUMBER_NAMES.get(line.word(at)) or _digits(line.word(at)):
        yield at + 1, number


def _digits(word: str) -> int:
    return int(word) if word.isascii() and word.isdigit() and len(word) < 10 else 0


def _faces(line: Typed, at: int) -> Iterable[tuple[int, tuple[int, ...]]]:
    """A roll, a range such as "1-3" or "1 to 3", or a bound such as "> 3", "under 3" or "4 or more"."""
    lead = next((x for x in _BOUNDS_BEFORE if line.words[at : at + len(x)] == x), ())
    at += len(lead)
    if not (face := _FACES.get(line.word(at))):
        return
    end, after = at + 1, line.marks[at + 1]
    last = end + (line.word(end) == "to")
    bounds = [_BOUNDS_BEFORE.get(lead), _SIGNS.get(line.marks[at].replace(" ", "").strip("(:,"))]
    named = {face}
    if (after in ("-", "..", "...") or last > end) and (high := _FACES.get(line.word(last), 0)) > face:
        end, named = last + 1, set(range(face, high + 1))
    elif line.word(end) in ("or", "and") and line.word(end + 1) in _BOUNDS_AFTER:
        bounds.append(_BOUNDS_AFTER[line.word(end + 1)])
        end += 2
    elif after.startswith("+") and (after != "+" or line.word(end) not in _FACES):
        bounds.append(ge)
    if tests := [test for test in bounds if test]:
        # "Not 1 or 2" would come out as every roll but 1.
        clear = len(tests) == len(named) == 1 and not (tests == [ne] and _more_faces(line, end))
        named = {roll for roll in range(1, 7) if clear and tests[0](roll, face)}
    if named:
        yield end, tuple(sorted(named))


def _more_faces(line: Typed, at: int) -> bool:
    return ":" not in line.marks[at] and line.word(at) in ("or", "and", *_FACES)


def _me(line: Typed, at: int) -> Iterable[tuple[int, str]]:
    """Only the sender's own colour can stand for "I": "Blue concedes" may be a taunt."""
    if line.seat and line.word(at) == line.seat.lower():
        yield at + 1, line.seat


def _other(line: Typed, at: int) -> Iterable[tuple[int, str]]:
    if line.word(at) in names.SEAT_NAMES and line.word(at) != line.seat.lower():
        yield at + 1, names.SEAT_NAMES[line.words[at]]


_NUMBERS = {str(number): number for number in range(100)} | names.NUMBER_NAMES
_FACES = _numbers(1, 6)
_SIGNS = {"<": lt, ">": gt, "<=": le, "=<": le, "\u2264": le, ">=": ge, "\u2265": ge} | dict.fromkeys(
    ("!=", "<>", "\u2260", "!", "/=", "=/=", "~="), ne
)
_BOUNDS_BEFORE = {
    tuple(words.split()): test
    for test, ways in {
        lt: "under, below, less than, lower than",
        gt: "over, above, more than, higher than, greater than",
        le: "at most",
        ge: "at least",
        ne: "not a, not, anything but a, anything but",
    }.items()
    for words in ways.split(",")
}
_BOUNDS_AFTER = dict.fromkeys(("more", "higher", "above", "over", "up"), ge) | dict.fromkeys(
    ("less", "lower", "below", "under"), le
)
_OFFERS = {
    word: offer
    for offer, words in {
        "carry": "carry carries carryover",
        "summon": "summon summons summoning",
        "reinforce": "reinforce reinforcing reinforcement reinforcements",
        "acquire": "acquire angel angels",
    }.items()
    for word in words.split()
}
_POSTPONED = {
    word: questions
    for words, questions in {
        "move moves movement maneuver manoeuvre": ("split", "fight", "strike_back"),
        "positions deployment setup deploy": ("fight",),
        "strike strikes swings shots shoot rangestrikes attacks": (
            "fight",
            "maneuver",
            "strike_back",
            "strike",
        ),
        "muster musters recruits": ("move", "engage"),
        "other": ("engage",),
        "rest others remainder": ("strike", "strike_back"),
    }.items()
    for word in words.split()
}
"""What a mail may put off, and the questions in answer to which that casts no doubt on its orders."""
OTHER_WORDS = frozenset({*_POSTPONED, *_BOUNDS_AFTER, *(word for words in _BOUNDS_BEFORE for word in words)})
"""Those that a terminal reads, but that name nothing."""

A_LEGION = "a legion"
A_LAND = "the number of a land"
A_HEX = "a hex"
A_ROLL = "a roll from 1 to 6"
A_FEW = "a number from 1 to 3"
NUMBERS = (A_LAND, A_ROLL, A_FEW)
TERMINALS = {
    "MARKER": Terminal(_marker, A_LEGION),
    "PICTURE": one_of(names.PICTURE_NAMES),
    "MARKER_NUMBER": one_of({f"{number:02}": number for number in range(1, 13)}),
    "COLOUR": one_of(names.SEAT_NAMES),
    "ME": Terminal(_me),
    "OTHER": Terminal(_other),
    "LAND": Terminal(_land, A_LAND),
    "LAND_CODE": _named(lambda x: x.like_hexes),
    "TERRAIN": _named(lambda x: x.terrains),
    "ONLY_TERRAIN": Terminal(_only_terrain),
    "INITIAL": _named(lambda x: x.initials),
    "SIDE": one_of({side: side for side in ENTRY_SIDES}, "a side (left, right or bottom)"),
    "HEX": one_of(names.HEX_NAMES, A_HEX),
    "CHARACTER": _named(lambda x: x.character_words, "a character"),
    "RECRUIT": _named(
        lambda x: {word: name for word, name in x.singulars.items() if name not in x.rules.lords}
    ),
    "LORD": _characters(lambda rules: rules.lords),
    "TITAN": _characters(lambda rules: ["Titan"]),
    "ANGEL": _characters(lambda rules: rules.angels, "an Angel or an Archangel"),
    "SINGULAR": _named(lambda x: x.singulars, "a character"),
    "ONE": one_of(_numbers(1, 1)),
    "PLURAL": _named(lambda x: x.plurals),
    "ORDINAL": one_of({str(number): number for number in range(1, 8)}),
    "NUMBER": Terminal(_number),
    "COUNT": one_of(_numbers(0, 9)),
    "DIE": one_of(_FACES | {f"{face}s": face for face in range(1, 7)}, A_ROLL),
    "FACES": Terminal(_faces, A_ROLL),
    "PARITY": one_of({"odd": (1, 3, 5), "even": (2, 4, 6)}),
    "TAKEN": one_of(_numbers(1, 3), A_FEW),
    "OFFER": one_of(_OFFERS),
    "OFFERING": one_of({word: offer for word, offer in _OFFERS.items() if offer != "acquire"}),
    "POSTPONED": one_of(_POSTPONED),
    "FOUR": one_of(_numbers(4, 4)),
}
_NAMES = frozenset(
    {*names.LEGION_NAMES, *names.MARKER_CODES, *names.SEAT_NAMES, *names.HEX_NAMES}
    | {*names.NUMBER_NAMES, *_OFFERS, *ENTRY_SIDES}
    | {"odd", "even", *(f"{face}s" for face in range(1, 7))}
)


def is_name(word: str, lexicon: names.Lexicon) -> bool:
    """Whether some terminal could read the word."""
    return word in _NAMES or word in lexicon.words or word.isdigit()
