"""A line of a message, in the one form that the rest of the package compares."""

import re
import unicodedata
from typing import NamedTuple

LINE_BREAK = re.compile("\r\n|[\r\n\u2028\u2029]")
_INVISIBLE = {"Cc", "Cf", "Cs"}
# Normalising takes quadratic time in a run of accents, so long lines go piece by piece.
_PIECE = 256


class Line(NamedTuple):
    text: str
    quoted: bool


def clean(text: str) -> str:
    """Return one line in NFKC, with single spaces and no invisible or control characters."""
    if not (text.isascii() and text.isprintable()):
        invisible = [c for c in set(text) if unicodedata.category(c) in _INVISIBLE and not c.isspace()]
        text = text.translate(dict.fromkeys(map(ord, invisible)))
        pieces = (text[start : start + _PIECE] for start in range(0, len(text), _PIECE))
        text = "".join(unicodedata.normalize("NFKC", piece) for piece in pieces)
    return " ".join(text.split())
