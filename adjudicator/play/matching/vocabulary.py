"""What a word or phrase of prose may stand for."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import product

from adjudicator.orders.grammar import names

Names = frozenset[str]
"""Things of the game as the rules spell them ("Rd01", "Ogre", "C3", "42"), and cues in lower case."""

_TABLES: dict[str, dict[str, str]] = tomllib.loads(
    (files("adjudicator.play.matching") / "words.toml").read_text("utf-8")
)
VERBS, THINGS, LEADS = (frozenset(_TABLES[part]) for part in ("verbs", "things", "leads"))
CUES_ONLY = frozenset({*LEADS, *_TABLES["turns"], *_TABLES["other"]}) - {"retract"}
"""These say how to take a mention, and are none themselves."""


def _phrases(text: str) -> Iterator[tuple[str, ...]]:
    for phrase in text.replace("/,/", "/COMMA/").split(","):
        parts = [[*x.strip("[]").split("/"), *[""] * x.startswith("[")] for x in phrase.split()]
        for words in product(*parts):
            yield tuple(word.replace("COMMA", ",") for word in words if word)


def _cues() -> dict[tuple[str, ...], Names]:
    found = defaultdict(set)
    for table in _TABLES.values():
        for cue, text in table.items():
            for phrase in _phrases(text):
                found[phrase].add(cue)
    return {phrase: frozenset(cues) for phrase, cues in found.items()}


CUES = _cues()
_LONGEST = max(map(len, CUES))
_NAMES = names.HEX_NAMES | names.SEAT_NAMES | names.MARKER_IDS
_ENDINGS = (("s", ""), ("es", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))


def phrase_at(words: Sequence[str], at: int) -> tuple[Names, int]:
    """The cues of the longest listed phrase at a place, and how many words it has."""
    for size in range(min(_LONGEST, len(words) - at), 0, -1):
        if cues := CUES.get(tuple(words[at : at + size])):
            return cues, size
    return frozenset(), 1


class Vocabulary:
    """Only the pictures of `markers` are known, since many a picture is also an everyday word."""

    def __init__(self, markers: Sequence[str], lexicon: names.Lexicon) -> None:
        self._lexicon = lexicon
        self._pictures = {word: x for word, x in names.PICTURE_NAMES.items() if x in markers}
        self._spelt = lexicon.characters | lexicon.terrains | self._pictures
        self._speller = names.Speller(self._spelt)

    def read(self, words: Sequence[str], at: int) -> tuple[Names, int]:
        """What the longest phrase at a place may stand for, and how many words it has."""
        cues, size = phrase_at(words, at)
        return (cues, size) if size > 1 else (self._word(words[at]), 1)

    def _word(self, word: str) -> Names:
        cues, bare = CUES.get((word,), frozenset()), word.removesuffix("'s")
        if name := _NAMES.get(bare) or self._spelt.get(bare):
            return cues | {name}
        if cues:
            return cues
        if name := self._lexicon.character_words.get(bare):
            return frozenset({name})
        for ending, stem in _ENDINGS:
            if word.endswith(ending) and (cues := CUES.get((word.removesuffix(ending) + stem,), cues)):
                return cues & (VERBS | {"legion"})
        if re.fullmatch(r"[^aeiouy\W\d]{3,4}", word):  # "Grd"
            fits = [x for x in self._lexicon.rules.characters if re.match(".*".join(word), x.lower())]
            return frozenset(fits if len(fits) == 1 else ())
        # People seldom miss a word's first letter, and short words are a slip away from too many others.
        near = [x for x in self._speller.near(bare) if x[0] == bare[0] and len(bare) + len(x) >= 8]
        return frozenset(self._spelt[x] for x in near[:1])
