"""Plain text to lines."""

import re
from collections.abc import Iterator

from adjudicator.mail import limits
from adjudicator.mail.text import LINE_BREAK, TextLine
from adjudicator.plain_text import clean

# Besides ">": a bar, and the sender's initials as in "TJ> ".
_QUOTE_MARK = re.compile(r">|\|(?: |$)|[A-Za-z]{1,3}>+(?: |$)")
_WRAP_COLUMN = 72


def marked(text: str, quoted: bool = False) -> TextLine:
    """Return a cleaned line, which is also quoted if it starts with a quote mark."""
    text = clean(text)
    return TextLine(text, quoted or (bool(_QUOTE_MARK.match(text)) and not _is_table_row(text)))


def _is_table_row(text: str) -> bool:
    """As in "| Rd01 | 42 |", whose first bar marks no quote."""
    return bool(re.match(r"\| \w", text)) and text.endswith("|") and text.count("|") >= 3


def plain_lines(text: str, *, flowed: bool, delsp: bool) -> Iterator[TextLine]:
    rows = LINE_BREAK.split(text.rstrip(), maxsplit=limits.MAX_LINES)
    limits.check_lines(len(rows))
    if flowed:
        yield from map(marked, _unflow(rows, delsp))
        return
    for before, row, after in zip(["", *rows], rows, [*rows[1:], ""], strict=False):
        yield marked(row, _fell_off_quote(before, row, after))


def _fell_off_quote(before: str, row: str, after: str) -> bool:
    """Spot the last word or two of a long quoted line, which old programs wrap without a quote mark."""
    return (
        before.startswith(">")
        and after.startswith(">")
        and (tail := re.fullmatch(r"([^\s\d]+)(?: [^\s\d]+)? ?", row)) is not None
        and len(before) <= _WRAP_COLUMN + 8
        and len(before.rstrip()) + 1 + len(tail[1]) > _WRAP_COLUMN
    )


def _unflow(rows: list[str], delsp: bool) -> Iterator[str]:
    """Join the lines that format=flowed (RFC 3676) wrapped."""
    pieces: list[str] = []
    open_depth = 0
    for row in rows:
        depth = len(row) - len(row.lstrip(">"))
        text = row[depth:].removeprefix(" ")
        if pieces and (depth != open_depth or text == "-- "):
            yield ">" * open_depth + "".join(pieces)
            pieces = []
        open_depth = depth
        wrapped = text.endswith(" ") and text != "-- "
        pieces.append(text[:-1] if wrapped and delsp else text)
        if not wrapped:
            yield ">" * depth + "".join(pieces)
            pieces = []
    yield ">" * open_depth + "".join(pieces)
