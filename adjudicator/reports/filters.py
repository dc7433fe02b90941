"""The filters that templates use."""

import re
import textwrap
from functools import lru_cache
from unicodedata import category

from markupsafe import Markup, escape

from adjudicator.orders.grammar.lines import VERBS
from adjudicator.orders.reading.parser import parse
from adjudicator.plain_text import INVISIBLE, JOINERS
from adjudicator.reply_marker import MARKER

WIDTH = 76
QUOTED = "#| "
"""Marks each line of a person's words. The order parser takes such a line for a comment."""

_GLUE = "\0"
_ORDER = re.compile(r"`([^`]+)`")
_UNBROKEN = re.compile(r"`[^`]+`|\b[1-6](?: [1-6]\b)+|\b\d+ [A-Zuh]|[A-Z][a-z]+ \d")
"""An order, a throw of dice, "2 Ogres", "3 hits" and "Swamp 42"."""
_VERBS = sorted({verb for verbs in (*VERBS.values(), {"key"}) for verb in verbs})
_BEFORE_VERB = re.compile(rf" (?=\W*(?:{'|'.join(map(re.escape, _VERBS))})\b)", re.IGNORECASE)
_COMMAND = re.compile(r"`[^`]{1,70}`")
"""A suggested command is kept on one line, so that it can be copied."""


def visible(text: str) -> list[str]:
    """Untrusted text as lines, without the control characters that could hide or reorder a prefix."""
    lines = text.expandtabs(4).splitlines()
    return ["".join(c for c in line if c in JOINERS or category(c) not in INVISIBLE) for line in lines]


def wrap(text: str, first: str = "", rest: str | None = None) -> str:
    """Wraps the judge's own words, never so that a line begins like an order."""
    if len(first) + len(text) <= WIDTH:
        return (first + text).rstrip()
    whole = _UNBROKEN.sub(lambda words: words[0].replace(" ", _GLUE), _BEFORE_VERB.sub(_GLUE, text))
    return textwrap.fill(
        whole,
        WIDTH,
        initial_indent=first,
        subsequent_indent=" " * len(first) if rest is None else rest,
        break_long_words=False,
        break_on_hyphens=False,
    ).replace(_GLUE, " ")


def quoted(text: str) -> str:
    """A person's words, with every line marked as such."""
    return "\n".join((QUOTED + row).rstrip() for line in visible(text) for row in _rows(line))


def _rows(line: str) -> list[str]:
    if len(line) <= WIDTH:
        return [line]
    whole = _COMMAND.sub(lambda command: command[0].replace(" ", _GLUE), line)
    may_break = "://" not in line  # a link that is broken cannot be followed
    return [
        row.replace(_GLUE, " ")
        for row in textwrap.wrap(whole, WIDTH, break_long_words=may_break, break_on_hyphens=may_break)
    ]


@lru_cache(maxsize=8)  # each line is parsed, and an event sends the same long table to every entrant
def spoken(text: str) -> str:
    """The judge's own lines. A line that could pass for an order, a key or the marker becomes a comment."""
    return "\n".join(map(_spoken_line, visible(text)))


def _spoken_line(line: str) -> str:
    if line.startswith(QUOTED) and MARKER not in line:  # a comment already, and wrapped by `quoted`
        return line
    return wrap(line.strip(), "# ", "# ") if _misleads(line) else wrap(line)


def _misleads(line: str) -> bool:
    return MARKER in line or bool(_BEFORE_VERB.match(f" {line}") or parse(wrap(line).splitlines()).orders)


def coded(text: str) -> Markup:
    """Escapes the judge's own words, and sets what stands in backticks as an order."""
    return Markup(_ORDER.sub(r'<code style="background:#e4e9f0;color:#111">\1</code>', str(escape(text))))


FILTERS = {"visible": visible, "wrap": wrap, "quoted": quoted, "spoken": spoken, "coded": coded}
