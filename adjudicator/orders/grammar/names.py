"""The names of things as players may type them, and the names that a slip comes close to."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.markers import COLOURS, MARKERS, PICTURES
from adjudicator.rules.ruleset import RuleSet

MARKER_CODES = frozenset(marker[:2].lower() for marker in PICTURES)
MARKER_IDS = {
    f"{code}{number}".lower(): marker
    for colour, markers in MARKERS.items()
    for marker in markers
    for code in (marker[:2], colour)
    for number in (marker[2:], int(marker[2:]))
}
PICTURE_NAMES = {picture.lower(): marker for marker, picture in PICTURES.items()}
LEGION_NAMES = MARKER_IDS | PICTURE_NAMES
HEX_NAMES = {label.lower(): label for label in HEXES}
SEAT_NAMES = {colour.lower(): colour for colour in COLOURS}
NUMBER_NAMES = {
    word: number for number, word in enumerate(("one", "two", "three", "four", "five", "six", "seven"), 1)
}

MARKER_SHAPE = re.compile(rf"(?:{'|'.join(sorted(MARKER_CODES))}|red|bl|blue)-?(?:o?\d{{1,3}}|\do)")
"""What is meant as a marker, whether or not there is one of that name."""
HEX_SHAPE = re.compile(r"[a-h]\d")


_SHORT_FORMS = {
    "ttn": "Titan",
    "grd": "Guardian",
    "trl": "Troll",
    "rgr": "Ranger",
    "wlk": "Warlock",
    "wbr": "Warbear",
    "bear": "Warbear",
    "grf": "Griffon",
    "aa": "Archangel",
}
_SHORT_TERRAINS = {"sw": "Swamp", "mt": "Mountains", "mtn": "Mountains", "twr": "Tower"}


class Lexicon:
    """The words for one rule set's characters and terrains, in lower case. `lexicon` keeps one for each."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.terrains = {x.lower(): name for name in rules.terrains for x in (name, name.removesuffix("s"))}
        self.initials = {
            terrain[:size].lower(): tuple(x for x in rules.terrains if x[:size] == terrain[:size])
            for terrain in rules.terrains
            for size in (1, 3)
        } | {word: (name,) for word, name in _SHORT_TERRAINS.items() if name in rules.terrains}
        self.terrain_words = frozenset({*self.terrains, *self.initials})
        codes = {f"{land.terrain[0].lower()}{number}": number for number, land in rules.lands.items()}
        self.like_hexes = {code: number for code, number in codes.items() if HEX_SHAPE.fullmatch(code)}
        """Brush 3 as "B3", which stays one word."""

        self.characters = {
            typed.lower(): name
            for name, character in rules.characters.items()
            for typed in (name, character.plural, name + ("es" if name.endswith("s") else "s"))
        }
        self.by_prefix = {
            prefix: sorted({name for typed, name in self.characters.items() if typed.startswith(prefix)})
            for prefix in {typed[:size] for typed in self.characters for size in range(3, len(typed) + 1)}
        }
        """The characters that a name, a plural or a prefix of three or more letters fits."""
        sure = {prefix: fits[0] for prefix, fits in self.by_prefix.items() if len(fits) == 1}
        sure = {word: name for word, name in _SHORT_FORMS.items() if name in rules.characters} | sure
        self.character_words = {f"{word}s": name for word, name in sure.items() if word[-1] != "s"} | sure
        """Every word that names one kind of character: "Gargoyle", "Gar", "Gargs"."""
        words = self.character_words.items()
        self.plurals = {x: name for x, name in words if x[-1] in "si" and not name.lower().startswith(x)}
        self.singulars = {x: name for x, name in words if x not in self.plurals}
        self.words = frozenset({*self.terrain_words, *self.like_hexes, *self.character_words})


@cache
def lexicon(rules: RuleSet) -> Lexicon:
    return Lexicon(rules)


def _shortenings(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


def _one_slip(typed: str, word: str) -> bool:
    """For two words that share a shortening: is one letter added, dropped or changed, or a pair swapped?"""
    if len(typed) != len(word):
        return True
    wrong = [at for at in range(len(word)) if typed[at] != word[at]]
    return len(wrong) <= 1 or (len(wrong) == 2 and sorted(typed) == sorted(word))


class Speller:
    """Finds the word that is one slip of the fingers away from what was typed."""

    def __init__(self, words: Iterable[str]) -> None:
        self._index: dict[str, list[str]] = defaultdict(list)
        for word in sorted(words):
            for short in _shortenings(word):
                self._index[short].append(word)

    def near(self, typed: str) -> list[str]:
        """The candidates, likeliest first."""
        if not 2 <= len(typed) <= 20:
            return []
        found = {word for short in _shortenings(typed) for word in self._index.get(short, ())}
        return sorted(
            (word for word in found if _one_slip(typed, word)),
            key=lambda word: (sorted(word) != sorted(typed), word[0] != typed[0], len(word), word),
        )
