"""Writing an order in its canonical form."""

import re
from collections.abc import Sequence


def spell(*parts: object) -> str:
    """The parts joined by spaces, leaving out those that are absent."""
    words = (spell(*part) if isinstance(part, tuple) else part for part in parts)
    return " ".join(str(word) for word in words if word is not None and word != "")


def clause(word: str, value: object) -> str:
    """An optional part of an order, such as "side left", or nothing if it has no value."""
    return spell(word, value) if spell(value) else ""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_RUNS_ON = word_set("to of from is was has it or and by as at in will would may can denied upheld")


def runs_on(text: str) -> bool:
    """Whether a verb before this text would read as the start of a sentence: "Appeal to his pride"."""
    return text.partition(" ")[0].lower().rstrip(".,!") in _RUNS_ON


def with_text(verb: str, text: str) -> str:
    """An order that holds free text, with the colon that keeps it from reading as prose if it needs one."""
    return f"{verb}: {text}" if runs_on(text) or not text[:1].isalnum() else f"{verb} {text}"


_ONE_LINE_TEXT = re.compile(r"(?:press [^:\n]*: |memo\b(?! off$)|appeal\b|announce\b).+")


def parted(lines: Sequence[str]) -> list[str]:
    """With an empty line below one-line press or the like, which would otherwise take in the next line."""
    rows = [row for line in lines[:-1] for row in [line, *[""] * bool(_ONE_LINE_TEXT.fullmatch(line))]]
    return [*rows, *lines[-1:]]
