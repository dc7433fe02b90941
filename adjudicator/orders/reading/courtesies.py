"""Matches a sentence against `courtesies.txt`, the closed list of what is harmless in a mail."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import resources

from adjudicator.orders.grammar import names
from adjudicator.orders.grammar.notation import Grammar, Scan
from adjudicator.orders.grammar.play import is_known
from adjudicator.orders.grammar.terminals import TERMINALS, Terminal, Typed, is_name
from adjudicator.orders.grammar.tidy import plain, unlisted
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.parsed import Answer
from adjudicator.orders.reading.sender import Sender
from adjudicator.orders.spelling import word_set

NEVER_NAMES = word_set(
    "no not nope don't dont never nevermind nvm wait stop cancel scratch ignore disregard forget undo oops "
    "sorry actually but except unless if only instead rather maybe kidding joking jk draft hold hang meant "
    "correction"
)
"""Names and signatures are known by their capitals, which one of these words may also have."""

_LONGEST = 40
"""Words."""
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?")
_THUMBS = str.maketrans({"\U0001f44d": " yes ", "\u2705": " yes ", "\U0001f44e": " no ", "\u274c": " no "})
_FOLDER = resources.files(__package__)
_FIRST_NAMES = word_set(_FOLDER.joinpath("first_names.txt").read_text("utf-8"))


@dataclass(frozen=True, slots=True)
class _Tagged(Typed):
    kinds: tuple[str, ...] = ()
    """For each word, the sort of name that it is, or ""."""


def _of_kind(kind: str) -> Terminal:
    def read(line: Typed, at: int) -> list[tuple[int, object]]:
        return [(at + 1, None)] * (isinstance(line, _Tagged) and line.kinds[at : at + 1] == (kind,))

    return Terminal(read)


_KINDS = {kind: _of_kind(kind) for kind in ("NAME", "CAPITALISED", "INITIAL", "PLAYER", "OWN_COLOUR")}
RULES = _FOLDER.joinpath("courtesies.txt").read_text("utf-8")
_GRAMMAR = Grammar(RULES, _KINDS | {"NUMBER": TERMINALS["NUMBER"]}, {})


def fingerprint(sentence: str) -> str:
    """The same however the sentence is wrapped or punctuated, and with or without a list number."""
    words = _WORD.findall(unlisted(sentence).casefold())
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:16]


def _words(text: str) -> list[str]:
    """With their capitals, and without accents."""
    letters = unicodedata.normalize("NFKD", text.replace("\u2019", "'").replace("\u00df", "ss"))
    return _WORD.findall("".join(c for c in letters if not unicodedata.combining(c)))


class Courtesies:
    """For the mail of one sender, in one seat or none."""

    def __init__(self, sender: Sender, writer: Writer) -> None:
        self._lexicon = writer.lexicon
        self._footer, self._seat = sender.footer, writer.seat.lower()
        self._own = {word.lower() for name in sender.names for word in _words(name)}
        initials = ("".join(word[0] for word in _words(name)).lower() for name in sender.names)
        self._own |= {x for x in initials if x[1:] and not is_known(x, writer.lexicon)}
        self._initials = {name[:1].lower() for name in sender.names}
        self._players = {word.lower() for name in sender.others.values() for word in _words(name)[:1]}

    def is_courtesy(self, text: str, below_a_farewell: bool = False) -> bool:
        """Whether it is wholly made of listed phrases, with or without a signature after them."""
        if fingerprint(text) in self._footer:
            return True
        scan = self._scan(text)
        words, marks = scan.line.words, scan.line.marks
        if "?" in "".join(marks) and not {"how", "how's"} & set(words):
            return False  # "OK?" below an order asks whether it is a good one
        for at in self._reached(scan, "courtesy"):
            set_off = marks[at].endswith((",", "-")) if at else below_a_farewell
            rule = "signed_below_a_farewell" if set_off else "signed"
            # A name before a colon introduces that person's words.
            signed = len(words) in self._ends(scan, rule, at) and ":" not in marks[-1]
            if words and (at == len(words) or signed):
                return True
        return False

    def is_signed(self, courtesy: str) -> bool:
        """Whether a courtesy ends in a name."""
        words = _words(courtesy)[-1:]
        kind = "".join(self._kinds(words))
        return bool(kind) and kind != "PLAYER" and (kind == "NAME" or words[0].lower() not in _GRAMMAR.words)

    def can_lead(self, text: str) -> bool:
        """Whether it is harmless before an order in one sentence, as "Thanks Blue," before "flee" is not."""
        scan = self._scan(text)
        return "PLAYER" not in self._kinds(_words(text)) and 0 < len(scan.line.words) in self._reached(
            scan, "courtesy"
        )

    def is_footer(self, text: str) -> bool:
        """Whether it is a device's footer, the sender's known one or the sender's name."""
        scan = self._scan(text)
        words = scan.line.words
        own = bool(words) and self._own.issuperset(words)
        return own or len(words) in self._ends(scan, "device", 0) or fingerprint(text) in self._footer

    def answer_in(self, text: str, to_an_offer: bool) -> Answer | None:
        """The answer that a sentence gives, if it holds nothing else but courtesies."""
        scan = self._scan(re.sub(r"#(?=\d)", "", text).translate(_THUMBS))
        words = scan.line.words
        if "?" in text or not words or (len(words) == 1 and words[0] in self._initials):
            return None  # Nora signs with "N."
        for word, rules in (("yes", ("yes", "assent")[: 1 + to_an_offer]), ("no", ("no",))):
            if self._is_made_of(scan, rules, *(["assent"] if word == "yes" else [])):
                return Answer(word == "yes")
        # "No. 2" is a number, but "No, 2" may refuse the offer and correct a number in it.
        may_refuse = re.search(r"\bno\b(?!\. ?\d)", text, re.IGNORECASE)
        for start in self._reached(scan, "courtesy", "yes") if to_an_offer and not may_refuse else ():
            for end, slots in _GRAMMAR.match("choice", scan, start):
                if self._closes(scan, end):
                    return Answer(True, dict(slots)["number"])
        ordinals = [at for at, word in enumerate(("first", "second", "third", "fourth"), 1) if word in words]
        if to_an_offer and ordinals and len(words) in self._ends(scan, "ordinal", 0):
            return Answer(True, ordinals[0])
        return None

    def _is_made_of(self, scan: Scan, needed: tuple[str, ...], *allowed: str) -> bool:
        starts = self._reached(scan, "courtesy", *allowed)
        ends = {end for at in starts for rule in needed for end in self._ends(scan, rule, at)}
        return any(self._closes(scan, end, *needed, *allowed) for end in ends)

    def _closes(self, scan: Scan, start: int, *allowed: str) -> bool:
        return len(scan.line.words) in self._reached(scan, "courtesy", "signed", *allowed, start=start)

    def _reached(self, scan: Scan, *rules: str, start: int = 0) -> set[int]:
        """Where a run of these phrases can end."""
        reached = {start}
        for at in range(start, len(scan.line.words)):
            if at in reached:
                reached.update(end for rule in rules for end in self._ends(scan, rule, at))
        return reached

    @staticmethod
    def _ends(scan: Scan, rule: str, start: int) -> list[int]:
        return [end for end, _ in _GRAMMAR.match(rule, scan, start)]

    def _scan(self, text: str) -> Scan:
        typed = _words(text.partition("#")[0][: 20 * _LONGEST])
        if len(typed) > _LONGEST:
            typed = []
        marks = tuple(mark.strip() for mark in _WORD.split(plain(text)))
        marks = marks if len(marks) == len(typed) + 1 else ("",) * (len(typed) + 1)
        words = tuple(word.lower() for word in typed)
        return Scan(_Tagged(words, marks, (), text, self._lexicon, "", tuple(self._kinds(typed))))

    def _kinds(self, typed: list[str]) -> Iterator[str]:
        for word, lower in zip(typed, map(str.lower, typed), strict=True):
            if lower in names.SEAT_NAMES:
                yield "OWN_COLOUR" if self._seat in ("", lower) else "PLAYER"
            elif lower in NEVER_NAMES or not word.isalpha() or lower in self._lexicon.characters:
                yield ""
            elif lower in self._own or lower in self._players:
                yield "NAME" if lower in self._own else "PLAYER"
            elif len(word) == 1:
                yield "INITIAL" * word.isupper()
            elif lower in _FIRST_NAMES and not is_name(lower, self._lexicon):
                yield "NAME"
            else:
                yield "CAPITALISED" * (word[0].isupper() and not is_known(lower, self._lexicon))
