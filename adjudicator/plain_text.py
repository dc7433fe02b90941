"""A line of anybody's text, in the one form that the judge reads and compares."""

import re
import unicodedata

INVISIBLE = {"Cc", "Cf", "Cs"}
JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling in Persian and Indic scripts, and of emoji."""
_STRAY_JOINERS = re.compile(f"(?:^|(?<=[\0-\u05ff\u2000-\u206f]))[{JOINERS}]+")
_PIECE = 256


def printable(text: str) -> str:
    """Spells out control characters, so that untrusted text stays on one line and cannot steer a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def clean(text: str) -> str:
    """Returns one line in NFKC, with single spaces and no invisible or control characters."""
    if not (text.isascii() and text.isprintable()):
        controls = (c for c in set(text) if unicodedata.category(c) in INVISIBLE)
        invisible = [c for c in controls if not (c.isspace() or c in JOINERS)]
        text = text.translate(dict.fromkeys(map(ord, invisible)))
        # Normalising takes quadratic time in a run of accents, so long lines go piece by piece.
        pieces = (text[start : start + _PIECE] for start in range(0, len(text), _PIECE))
        text = _STRAY_JOINERS.sub("", "".join(unicodedata.normalize("NFKC", piece) for piece in pieces))
    return " ".join(text.split())
