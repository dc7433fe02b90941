"""Press, a memo, an appeal and an announcement take the rest of their paragraph."""

import re
from collections import deque
from itertools import chain, dropwhile, islice, takewhile
from typing import NamedTuple

from adjudicator.orders import anytime
from adjudicator.orders.grammar.lines import ENDS, TEXT_VERBS
from adjudicator.orders.grammar.names import HEX_NAMES, MARKER_IDS
from adjudicator.orders.grammar.tidy import words_of
from adjudicator.orders.reading.rows import Row, is_full, sentence_spans
from adjudicator.orders.reading.sentences import Sentence, Sorter

_STOPS = tuple(".!?")
_OPENER = re.compile(r"(?:(?:my )?plan|if)\b|press [^:]*:?$", re.IGNORECASE)
_MOST_TRIED = 50


class Paragraph(NamedTuple):
    rows: list[Row]
    """Those below the opening line."""
    text: str
    holds_orders: bool = False
    has_end: bool = False
    further_line: str = ""
    """The first line of press, below its opening, that the writer began and that is no courtesy."""


def take_block(rows: deque[Row], opening: Row, sorter: Sorter) -> Paragraph | None:
    """Takes the rows down to an `end`, if there is one that can only be the press's own."""
    for at, row in enumerate(rows):
        # A bullet or a list number makes "end" part of the text.
        listed = row.text != row.body and opening.text == opening.body
        if "end" in row.body[:9].lower() and words_of(row.body) in ENDS and not (listed or ">" in row.body):
            inside = list(islice(rows, at))
            if words_of(row.body) != ["end", "press"] and _may_have_their_own_end(inside, sorter):
                return None
            taken = [rows.popleft() for _ in range(at + 1)]
            return Paragraph(taken, "\n".join(x.text for x in inside).strip(), has_end=True)
    return None


def _may_have_their_own_end(rows: list[Row], sorter: Sorter) -> bool:
    """Whether they go on to a plan, other press or a paragraph of orders, which must stay secret."""
    last = list(takewhile(lambda x: x.text, dropwhile(lambda x: not x.text, reversed(rows))))
    is_apart = len(last) < sum(bool(x.text) for x in rows)
    telling = [x for x in last if is_apart and _names_own_piece(x, sorter)]
    openers = [x for x in rows if _OPENER.match(x.body)]
    return any(_is_an_order(x, sorter) for x in islice(chain(openers, telling), _MOST_TRIED))


def take_paragraph(
    rows: deque[Row], opening: Row, sentence: Sentence, sorter: Sorter, among_play_orders: bool
) -> Paragraph:
    """Takes the rest of the text that `sentence` begins from the front of `rows`."""
    order = sentence.items[-1] if sentence.items else None
    first = latest = _cut_before_another(getattr(order, "text", ""), opening, rows, sentence, sorter)
    taken: list[Row] = []
    above, holds_orders, further_line = opening, False, ""
    while rows and not (sentence.is_quoted or _ends_text(rows[0], sorter)):
        row = rows[0]
        after_gap = bool(taken) and not taken[-1].text
        if not row.text and not (sentence.opens_letter or not latest or latest.endswith(":")):
            break
        if among_play_orders and _closes_the_orders(rows, above):
            break
        if _is_past_the_end(row.text, sorter):
            break
        is_new = not is_full(above.text, row.text) or above.text.endswith(_STOPS)
        if row.text and (
            _looks_like_an_order(row, above, sorter)
            or (is_new and _is_for_another(row.body, sentence, sorter))
        ):
            if sorter.sender.text_ends_above is not None or (after_gap and latest and sentence.opens_letter):
                break
            holds_orders = True
        if latest and isinstance(order, anytime.Press) and _begins_anew(row, above, sorter):
            further_line = further_line or row.text
        rows.popleft()
        if (own := _cut_before_another(row.text, row, rows, sentence, sorter)) != row.text:
            row = Row.of(row.number, own)
        taken.append(above := row)
        latest = row.text or latest
    while taken and (not taken[-1].text or sorter.courtesies.is_footer(taken[-1].text)):
        rows.appendleft(taken.pop())
    has_end = bool(rows) and words_of(rows[0].body) in ENDS[:2] and isinstance(order, anytime.Press)
    if has_end:
        rows.popleft()
    return Paragraph(taken, _joined(first, opening, taken, order), holds_orders, has_end, further_line)


def _begins_anew(row: Row, above: Row, sorter: Sorter) -> bool:
    """A line that a mail program may have wrapped counts only if it opens a sentence about a legion."""
    if all(x.kind == "courtesy" for x in sorter.sort(row, above.text.endswith(","))):
        return False
    is_of_play = not {*sorter.writer.own, *sorter.writer.lexicon.characters}.isdisjoint(words_of(row.body))
    return not is_full(above.text, row.text) or (above.text.endswith(_STOPS) and is_of_play)


def _is_for_another(text: str, opening: Sentence, sorter: Sorter) -> bool:
    """Whether it turns from the readers of private press to somebody else."""
    readers = {x.to for x in opening.items if isinstance(x, anytime.Press)}
    return bool(readers) and "all" not in readers and sorter.reader_of(text) not in ("", *readers)


def _is_past_the_end(text: str, sorter: Sorter) -> bool:
    """Whether it begins with a sentence above which the text is to end. The line may hold only its start."""
    first = text[: next(sentence_spans(text))[1]]
    return bool(first) and any(x.startswith(first) for x in sorter.sender.text_ends_above or ())


def _cut_before_another(text: str, row: Row, rows: deque[Row], opening: Sentence, sorter: Sorter) -> str:
    """A later sentence that is no part of the text is put back, with all after it, as a row of its own."""
    for start, end in islice(sentence_spans(text), 1, _MOST_TRIED):
        if _is_for_another(text[start:end], opening, sorter) or _is_past_the_end(text[start:end], sorter):
            rows.appendleft(Row.of(row.number, text[start:], row.at + 1))
            return text[:start].strip()
    return text


def _joined(text: str, above: Row, rows: list[Row], order: object) -> str:
    """Only press keeps its line breaks, and only those that its writer made."""
    parts = [text]
    for row in rows:
        wrapped = row.text and is_full(above.text, row.text) and row.text == row.body
        parts += [" " if wrapped or not isinstance(order, anytime.Press) else "\n", row.text]
        above = row
    return re.sub(" +", " ", "".join(parts)).strip()


def _ends_text(row: Row, sorter: Sorter) -> bool:
    """A key line, a comment, an `end`, the GM's reason, or the start of another text."""
    words = words_of(row.body)
    if words in ENDS or (row.text.endswith("[key]") and not row.body) or re.match(r"#(?!\d)", row.text):
        return True
    if sorter.role == "gm" and words[:1] == ["because"]:
        return True
    opens = bool(words) and words[0] in TEXT_VERBS[sorter.role] and sorter.sort(row)[0].kind == "orders"
    return opens and (words[0] != "appeal" or ":" in row.body[:8])


def _closes_the_orders(rows: deque[Row], above: Row) -> bool:
    """A last `done`, below a finished message that stands among play orders, belongs to those orders."""
    is_last = len(rows) == 1 or not words_of(rows[1].body)
    return rows[0].text.lower() == "done" and is_last and above.text.endswith(_STOPS)


def _looks_like_an_order(row: Row, above: Row, sorter: Sorter) -> bool:
    wrapped = is_full(above.text, row.text) and not above.text.endswith(_STOPS)
    if wrapped and (re.search(r"[.!?,]", row.text) or is_full(row.text, "word")) and row.text[0].islower():
        return False
    # An order that the grammar cannot read would give the most away.
    return _is_an_order(row, sorter) or (not wrapped and _names_own_piece(row, sorter))


def _is_an_order(row: Row, sorter: Sorter) -> bool:
    return any(sentence.kind == "orders" for sentence in sorter.sort(row)[:1])


def _names_own_piece(row: Row, sorter: Sorter) -> bool:
    own = sorter.writer.own.intersection(words_of(row.body))
    return any(word in MARKER_IDS or word in HEX_NAMES for word in own)
