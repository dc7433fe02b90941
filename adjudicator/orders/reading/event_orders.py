"""Reads an order for an event. Its names and texts keep their capitals, so it is read from the lines."""

import re
from collections import deque

from adjudicator.orders import events
from adjudicator.orders.catalog import KINDS
from adjudicator.orders.grammar.tidy import HIDDEN_KEY, unlisted
from adjudicator.orders.grammar.words import Misread
from adjudicator.orders.reading.rows import Row, is_full

_KINDS: dict[str, type[events.EventOrder]] = {x.VERB: x for x in KINDS if issubclass(x, events.EventOrder)}
_KINDS |= {"last day": events.RoundLastDay, "cancel": events.EndEvent, "standings": events.ShowEvent}
_ORDER = re.compile(
    rf"(?:please )?(?:events? ({'|'.join(_KINDS)})\b ?(?:from |for |to )?|events[.!?]?$)([^:]*):? ?(.*)",
    re.IGNORECASE | re.ASCII,
)
_COMMENT = re.compile(r"(?:^| )#(?!\d).*")
_CLOSING = re.compile(r"(?:,? please)?[.!? ]{0,5}$", re.IGNORECASE)
_QUOTES = " \"'\u201c\u201d"


def is_event_order(line: str) -> bool:
    return bool(_ORDER.match(unlisted(line.strip())))


def take_event_order(row: Row, below: deque[Row]) -> events.EventOrder:
    """The order that begins in this row. Its other lines are taken from `below`. Raises `Misread`."""
    found = _ORDER.match(row.body)
    assert found
    kind = _KINDS[(found[1] or "list").lower()]
    if kind is events.WriteToAll:
        name, more = found[2], "\n".join([found[3], *_take_text(below)]).strip()
    else:
        whole = _COMMENT.sub("", row.body[found.start(2) :]) + _take_continuation(row, below)
        name, _, more = _CLOSING.sub("", whole).partition(":")
    if HIDDEN_KEY in name + more:
        raise Misread("This holds a key, which nobody else may see. Take the key out.", sure=True)
    more = more if kind.READS_REASON else events.without_reason(more)
    return kind.of(name.strip(_QUOTES), more.strip())


def _take_text(below: deque[Row]) -> list[str]:
    """Up to a line of `end`, or the end of the mail. A letter may well tell its readers what to send."""
    lines = []
    while below:
        if (text := below.popleft().text).lower().rstrip(".") == "end":
            break
        lines.append(text)
    return lines


def _take_continuation(row: Row, below: deque[Row]) -> str:
    """What a mail program has wrapped, and a list that goes on below a colon or a comma."""
    text, is_list = "", row.body.endswith(":")
    while below and below[0].body and not (below[0].text.startswith("#") or _ORDER.match(below[0].body)):
        is_wrapped = ":" in row.body + text and "#" not in row.text and is_full(row.text, below[0].text)
        if not (is_list or row.body.endswith(",") or (is_wrapped and not row.text.endswith("."))):
            break
        row = below.popleft()
        is_quoted = row.text.startswith(tuple(_QUOTES))  # a quotation mark is no bullet
        text += f"\n{row.text if is_quoted else row.body}" if is_list else f" {row.text}"
    return text
