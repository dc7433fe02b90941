"""A mail's lines, where their sentences end, and where a mail program may have wrapped them."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Self

from adjudicator.orders.grammar.tidy import unlisted

_NARROWEST, _WIDEST = 60, 100
"""The columns between which mail programs wrap."""
_SENTENCE_END = re.compile(r"[.!?\u3002][\"'\u201d)]? |(?=#\D)")
_ABBREVIATION = re.compile(r"\b(?:[A-Z]|(?i:vs|mr|mrs|ms|dr|st|no|p\.s|e\.g|i\.e|ext|tel|mob))\.$")


class Row(NamedTuple):
    number: int
    text: str
    body: str
    """The text without its bullet or list number."""
    at: int = 0
    """If it is only a part of its line, which part."""

    @classmethod
    def of(cls, number: int, text: str, at: int = 0) -> Self:
        return cls(number, text, unlisted(text), at)


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """A comment stays with the sentence before it."""
    start = 0
    for found in _SENTENCE_END.finditer(text):
        if not found[0]:
            break
        before = text[max(start, found.start() - 4) : found.start() + 1]
        # "No." is an answer, unless a number follows.
        is_no = before.lower().endswith("no.") and not text[found.end() : found.end() + 1].isdigit()
        is_list_number = found.start() <= 2 and text[: found.start()].isdigit()
        is_end = is_no or not (is_list_number or _ABBREVIATION.search(before))
        if is_end and not text.startswith("#", found.end()):
            yield start, found.end() - 1
            start = found.end()
    yield start, len(text)


def sentences_of(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def is_full(above: str, below: str) -> bool:
    """Whether the first word of a line may have been pushed off the line above."""
    return len(above) <= _WIDEST and len(above) + 1 + len(below.partition(" ")[0]) > _NARROWEST
