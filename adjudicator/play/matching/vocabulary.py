"""What a word or phrase of prose may stand for."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import product
from typing import TYPE_CHECKING

from adjudicator.orders.grammar import names

if TYPE_CHECKING:
    from adjudicator.play.matching.mentions import Mention

Names = frozenset[str]
"""Things of the game as the rules spell them ("Rd01", "Ogre", "C3", "42"), and cues in lower case."""

_TABLES, _HARMLESS = (
    tomllib.loads(files(__package__).joinpath(x).read_text("utf-8")) for x in ("words.toml", "harmless.toml")
)
VERBS, THINGS, LEADS = (frozenset(_TABLES[part]) for part in ("verbs", "things", "leads"))
CUES_ONLY = frozenset({*LEADS, *_TABLES["turns"], *_TABLES["other"]}) - {"retract"}
"""These say how to take a mention, and are none themselves."""


def _phrases(text: str) -> Iterator[tuple[str, ...]]:
    for phrase in text.replace("/,/", "/COMMA/").split(","):
        parts = [[*x.strip("[]").split("/"), *[""] * x.startswith("[")] for x in phrase.split()]
        for words in product(*parts):
            yield tuple(word.replace("COMMA", ",") for word in words if word)


def _index(entries: Iterable[tuple[str, str]]) -> dict[tuple[str, ...], Names]:
    """For each phrase, the names under which it is listed."""
    found = defaultdict(set)
    for name, text in entries:
        for phrase in _phrases(text):
            found[phrase].add(name)
    return {phrase: frozenset(listed) for phrase, listed in found.items()}


CUES = _index(entry for table in _TABLES.values() for entry in table.items())
HARMLESS = _index(
    (name, ",".join([*x.get("words", "").split(), x["phrases"]])) for name, x in _HARMLESS.items()
)
_LONGEST = max(map(len, CUES | HARMLESS))
_NAMES = names.HEX_NAMES | names.SEAT_NAMES | names.MARKER_IDS
_ENDINGS = (("s", ""), ("es", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))
_REPORTED = re.compile(
    r"(?!finished|proceed|carried)\w+ed|wants|went|took|sent|flew|came|struck|kept|brought"
)
"""Verbs that may tell of an earlier move, or of somebody else's wish."""
_SHORTEST_SLIP = 6
"""A slip in a name of so many letters is hardly another word."""


def _stems(word: str) -> list[str]:
    """What may be left of a word without its ending: "hop" for "hopping"."""
    stems = [word.removesuffix(end) + stem for end, stem in _ENDINGS if word.endswith(end)]
    return [*stems, *(x[:-1] for x in stems if x[-1:] == x[-2:-1] and not word.endswith("s"))]


def phrase_at(
    words: Sequence[str], at: int, table: Mapping[tuple[str, ...], Names] = CUES
) -> tuple[Names, int]:
    """What the longest phrase at a place is listed under, and how many words it has."""
    for size in range(min(_LONGEST, len(words) - at), 0, -1):
        if cues := table.get(tuple(words[at : at + size])):
            return cues, size
    return frozenset(), 1


@dataclass(eq=False)
class Word:
    """A word, a listed phrase or a punctuation mark."""

    text: str
    """Of a phrase, its first word."""
    names: Names
    lists: Names = frozenset()
    """Those of `harmless.toml` that hold it."""
    is_doubtful: bool = False
    """It is a reported verb, or a slip of the fingers that is short enough to be another word."""
    more: tuple[str, ...] = ()
    """The other words of a phrase."""
    remarks: Names = frozenset()
    """The kinds of remark in `remarks.txt` that it is a part of."""
    count: int = 0
    sentence: int = 0
    mention: "Mention | None" = None

    @property
    def is_mark(self) -> bool:
        return not any(x.isalnum() for x in self.text)


class Vocabulary:
    """Only the pictures of `markers` are known, since many a picture is also an everyday word."""

    def __init__(self, markers: Sequence[str], lexicon: names.Lexicon) -> None:
        self._lexicon = lexicon
        self._pictures = {word: x for word, x in names.PICTURE_NAMES.items() if x in markers}
        self._spelt = lexicon.characters | lexicon.terrains | self._pictures
        self._speller = names.Speller(self._spelt)

    def read(self, words: Sequence[str], at: int) -> tuple[Word, int]:
        """The longest phrase at a place, and how many words it has."""
        word = words[at]
        cues, size = phrase_at(words, at)
        lists, harmless = phrase_at(words, at, HARMLESS)
        if harmless >= max(size, 2):
            return Word(word, cues & {"request", "resuming"}, lists), harmless
        lists = frozenset.intersection(*(HARMLESS.get((x,), frozenset()) for x in words[at : at + size]))
        if (cues := cues if size > 1 else self.names_of(word)) or lists:
            is_reported = bool(cues & VERBS) and size == 1 and bool(_REPORTED.fullmatch(word))
            return Word(word, cues, lists, is_reported), size
        # People seldom miss a word's first letter, and short words are a slip away from too many others.
        bare = word.removesuffix("'s")
        near = [x for x in self._speller.near(bare) if x[0] == bare[0] and len(bare) + len(x) >= 8]
        respelt = frozenset(self._spelt[x] for x in near[:1])
        return Word(word, respelt, is_doubtful=bool(near) and len(bare) < _SHORTEST_SLIP), 1

    def names_of(self, word: str) -> Names:
        bare = word.removesuffix("'s")
        cues = CUES.get((word,)) or CUES.get((bare,), frozenset()) & {"sheet"}
        if name := _NAMES.get(bare) or self._spelt.get(bare):
            return cues | {name}
        if cues:
            return cues
        if name := self._lexicon.character_words.get(bare):
            return frozenset({name})
        for stem in _stems(word):
            if cues := CUES.get((stem,), cues):
                return cues & (VERBS | {"legion"})
        if short := re.fullmatch(r"([^aeiouy\W\d]{3,4}?)s?", word):  # "Grd", "Rgrs"
            fits = [x for x in self._lexicon.rules.characters if re.match(".*".join(short[1]), x.lower())]
            return frozenset(fits if len(fits) == 1 else ())
        return frozenset()
