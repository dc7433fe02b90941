"""From a line as people and their mail programs write it to plain words."""

import re

from adjudicator import plain_text
from adjudicator.keys import KEY

HIDDEN_KEY = "[key]"

_KEY_LINE = re.compile(r"(?:key\W{0,3}\[key\]|key\]$)[ .]*", re.IGNORECASE)
_BULLET = r"(?:[^\w#>]|(?<=[-=])>)*"
_LIST_NUMBER = r"(?!0\d:)\d{1,3}(?:[.):](?!\d| \d{3}\W\d{4})| -)|(?:[a-z]|[iv]{2,4})[.)] (?![a-z]\. )|o "
"""Not the marker of "01: 42", the first initial of "H. R. Prentice", or the code of "(555) 555-0142"."""
_LIST_MARK = re.compile(rf"{_BULLET}(?:(?:{_LIST_NUMBER}){_BULLET})?", re.I)
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212, 0x30FC], "-")
_PLAIN = str.maketrans(
    _DASHES | {0x2018: "'", 0x2019: "'", 0x3001: ",", 0x3002: ".", 0xD7: " x ", 0x2192: ">"}
)
_BREAK = re.compile(r"[\s,;:()\[\]<>]+")
_DASH_BREAK = re.compile(r"(?<=\d)-(?=[a-f]\d\b)|(?<=[a-z]{2}\d\d)-(?=\d)|--+")
_CORE = re.compile(r"(?:-(?=\d))?[^\W_](?:.*[^\W_])?")
_NUMBER_SIGN = re.compile(
    r"(?<=[a-z]) ?#(?=[1-7]\W{1,4}(?:to |at )?[a-f]\d)"
    r"|(?:(?<=the)|(?<=right)) #(?= (?:off|out|away|from|signs?)\b)"
    r"|\b(to|into|from|hex|land|legion|stack"
    r"|brush|desert|hills|jungle|marsh|mountains|plains|swamp|tower|tundra|woods) ?#(?=\d)",
    re.IGNORECASE,
)
"""The # of "Ogre #2 to C3", "to #42" or "I took the # off" starts no comment."""


def clean(line: str) -> str:
    """The line without invisible characters, odd spaces or keys. Case and punctuation stay."""
    return KEY.sub(HIDDEN_KEY, plain_text.clean(line))


def unlisted(text: str) -> str:
    """A cleaned line without its bullet, its list number and an opening `key ...`."""
    for opening in (_LIST_MARK, _KEY_LINE):
        if found := opening.match(text):
            text = text[found.end() :]
    return text


def uncommented(text: str) -> str:
    return (_NUMBER_SIGN.sub(r"\1 ", text) if "#" in text else text).partition("#")[0]


def comment_in(text: str) -> str:
    return _NUMBER_SIGN.sub(r"\1 ", text).partition("#")[2].strip("# ") if "#" in text else ""


def plain(text: str) -> str:
    """The text before any comment, in lower case and with ASCII punctuation."""
    return uncommented(text).translate(_PLAIN).lower().strip()


def words_of(text: str) -> list[str]:
    """The words before any comment, in lower case and without the punctuation around them."""
    words = []
    for piece in _BREAK.split(plain(text)):
        if "@" in piece:
            words.append(piece.strip(".!?\"'`*\u201c\u201d"))
            continue
        for run in _DASH_BREAK.split(piece):
            parts = [run] if "/" in run else re.split(r"[+&]", run)
            words += [core[0] for part in parts if (core := _CORE.search(part))]
    return words
