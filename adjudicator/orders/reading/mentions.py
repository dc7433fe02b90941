"""What the sentences of a GM's or a lobby mail mention, and which of their words no reading has used."""

import re
from collections.abc import Iterable, Iterator

from adjudicator.orders.spelling import word_set

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_VALUES = {word: value for value, word in enumerate(_NUMBERS.split())}
_VALUES |= {"a": 1, "an": 1, "another": 1, "a couple of": 2, "twenty": 20, "thirty": 30}
NUMBER = rf"(?:\d{{1,4}}|{_NUMBERS.replace(' ', '|')}|twenty|thirty)"
TIME = (
    rf"(?P<count>{NUMBER}|a couple of|an?|another)[ -]?"
    r"(?:(?:more|extra|further|full|vacation|holiday|away) )*"
    r"(?P<unit>day|hour|hr|week|fortnight|month|minute|(?<=\d)[dh])s?"
)
ADDRESS = r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
NEGATION = r"not|never|\w+n't|cannot|no longer|no need"
_DAYS = {"fortnight": 14, "month": 30}
_WORD = re.compile(r"[^\W_](?:\S*[^\W_])?")
_EMPTY = word_set(
    "a an the this that it its it's i i'd i'm i've i'll we we'd we're let's let lets me us my our you your "
    "he she him her his they them their please pls kindly thanks thank hi hello there sorry ok okay great "
    "so and also then just now can could would will should shall like love want wish need needs to of for "
    "in on at with by from as into is are am be been has have do get put make set give change fix correct "
    "up game games titan new go going ahead"
)
"""Words that say nothing once the rest of their sentence is read. None negates, doubts or puts off."""


def number_of(word: str) -> int:
    return int(word) if word.isdecimal() else _VALUES.get(word.lower(), 0)


def time_of(found: re.Match[str]) -> str:
    """A match of `TIME`, as an order writes it."""
    count, unit = number_of(found["count"]), found["unit"].lower()
    return f"{count * _DAYS[unit]} days" if unit in _DAYS else f"{count} {unit}"


class Prose:
    """Sentences, one on each line of `text`."""

    def __init__(self, sentences: Iterable[str]) -> None:
        self.text = "\n".join(sentences).replace("\u2019", "'")
        self._used: set[int] = set()

    def find(self, pattern: str, start: int = 0, end: int | None = None) -> Iterator[re.Match[str]]:
        """The matches that are whole words, and do not begin in a used one."""
        whole = re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)
        matches = whole.finditer(self.text, start, len(self.text) if end is None else end)
        return (found for found in matches if found.start() not in self._used)

    def take(self, pattern: str, start: int = 0, end: int | None = None) -> list[re.Match[str]]:
        matches = list(self.find(pattern, start, end))
        for found in matches:
            self.use(*found.span())
        return matches

    def use(self, start: int, end: int) -> None:
        self._used.update(range(start, end))

    def is_used(self, at: int) -> bool:
        return at in self._used

    def is_negated(self, at: int) -> bool:
        """Whether a negation stands before this place, in its clause."""
        clause = re.split(r"[\n,;:]| (?:and|but|so) ", self.text[:at])[-1]
        return bool(re.search(rf"\b(?:{NEGATION})\b", clause, re.IGNORECASE))

    def unused(self, start: int = 0, end: int | None = None) -> list[str]:
        """Each run of unused words that says something."""
        kept = "".join("\n" if at in self._used else c for at, c in enumerate(self.text))[start:end]
        runs = (re.sub(r"^(?:'s\b|\W)+|[ ,;:(-]+$", "", run) for run in kept.splitlines())
        return [run for run in runs if not _EMPTY.issuperset(_WORD.findall(run.lower()))]
