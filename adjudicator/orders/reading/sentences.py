"""Sorts the sentences of a line: each is an order, a courtesy, an answer to an offer, or unread."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import Literal

from adjudicator.orders import anytime, gm
from adjudicator.orders.grammar.conditions import Item
from adjudicator.orders.grammar.lines import read_line, split_reason
from adjudicator.orders.grammar.names import SEAT_NAMES
from adjudicator.orders.grammar.play import is_request
from adjudicator.orders.grammar.tidy import plain, uncommented, words_of
from adjudicator.orders.grammar.words import Misread
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.parsed import Answer, Role
from adjudicator.orders.reading.courtesies import Courtesies
from adjudicator.orders.reading.rows import Row, is_full, sentence_spans
from adjudicator.orders.reading.sender import Sender
from adjudicator.orders.spelling import word_set

FreeText = anytime.Press | anytime.Memo | anytime.Appeal | gm.Announce

MAX_PROSE = 200
"""Sentences that are not orders. They are the slowest, since every reading is tried."""

_CLAUSE_BREAK = re.compile(r"[,;:\u2013\u2014(] ?| -+ ?|\.\.\. ?|(?<![,;]) (?=(?:because|since|as|so|but) )")
_MOST_CLAUSES = 3
"""Of courtesies, at either end of a sentence that holds an order."""
_CROSSED_ARROW = re.compile(r"[-=][/x][-=]*>|[\u219b\u21cf]")
_LEADING_ANSWER = re.compile(r"(?:yes|ok|okay)\b[ ,]*|[^,;:]{1,30}(?:[,;:]| -) ", re.IGNORECASE)
_HANDING_OVER = re.compile(r"\b(?:(?:over|back) to(?: you,?)?|your (?:move|turn|go),?) (\w+)[.!]*$", re.I)
_MESSAGE = re.compile(r"\b(?:press|memo|appeal|name)\b", re.IGNORECASE)
_JOINTS = word_set("and then or but with to at for into from of on in by")
"""A sentence does not end with one of these, and seldom begins with one in lower case."""
_UNFINISHED = _JOINTS | word_set("a an the my his her their your i will not if")
_TELLING = (
    r"(?:(?:please|do|kindly|and|also|oh|btw|separately|lastly|finally"
    r"|p\.?s\.?|(?:could|can|would|will) you)[,:]? )*"
    r"(?:(?:tell(?: also)?(?: to)?|inform|remind|warn|let|press(?: to)?|(?:say|pass on|relay) to"
    r"|(?:a )?(?:message|note|word) (?:to|for)|message) "
    r"(?P<to>{0}|everyone|everybody|all|the gm|the others)(?: know| from me)?(?: that\b|[,:]| -)? "
    r"|(?:(?P<letter>dear|hi|hey|hello)|to|for|as for you,?) (?P<dear>{0})(?:[,:!.]| -|$) ?"
    r"|@?(?P<name>{0})(?:[,:]| ?[-\u2013\u2014]+) )"
)
_PASSING_ON = (
    r"\b(?:tell|(?:this|it|message|note|word|following|publication|along|on|say|send) (?:to|for)|send)"
    r" (?P<to>{0}|everyone|everybody|all|the (?:whole |other )?(?:table|players|others))"
    r"(?: for me| from me| please| only| alone| privately| (?:this|the following)(?: message| note)?)*"
    r"(?::|,? (?=[\"\u201c])) ?"
)
"""Later in a sentence, only a colon or quotation marks show where the words for another player begin."""


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    kind: Literal["orders", "courtesy", "answer", "unread"]
    items: tuple[Item, ...] = ()
    """If it is unread, the press that its words to another player may be meant as."""
    answer: Answer | None = None
    error: Misread | None = None
    opens_letter: bool = False
    """It is a salutation such as "Dear Green,"."""

    @property
    def is_read(self) -> bool:
        return self.kind != "unread"

    @property
    def is_quoted(self) -> bool:
        """Whether it asks to pass on words in quotation marks, which then are all of the message."""
        marks = re.findall('["\u201c\u201d]', self.text)
        return not self.is_read and len(marks) == 2 and self.text.rstrip(".?").endswith(marks[-1])

    @property
    def ends_in_text(self) -> bool:
        return bool(self.items) and isinstance(self.items[-1], FreeText)


class TooMuchProse(Exception):
    def __init__(self, row: Row) -> None:
        self.row = row


class Sorter:
    def __init__(self, role: Role, writer: Writer, sender: Sender) -> None:
        self.role, self.writer, self.sender = role, writer, sender
        self.courtesies = Courtesies(sender, writer)
        called = {
            name.lower(): seat for seat, full in sender.others.items() for name in (full, *full.split()[:1])
        }
        self._readers = {x: seat for x, seat in (called | SEAT_NAMES).items() if x and seat != writer.seat}
        self._telling = re.compile(_TELLING.format("|".join(map(re.escape, self._readers))), re.IGNORECASE)
        self._passing_on = re.compile(
            _PASSING_ON.format("|".join(map(re.escape, self._readers))), re.IGNORECASE
        )
        self._sorted: dict[tuple[str, bool], list[Sentence]] = {}
        self._prose = 0
        self._orders = cache(self._read_orders)

    def count_prose(self, row: Row) -> None:
        self._prose += 1
        if self._prose > MAX_PROSE:
            raise TooMuchProse(row)

    def sort(self, row: Row, below_a_farewell: bool = False) -> list[Sentence]:
        """Empty if the row says nothing."""
        if (key := (row.text, below_a_farewell)) not in self._sorted:
            self._sorted[key] = self._sort(row, below_a_farewell)
        return self._sorted[key]

    def goes_on(self, above: Row, below: Row) -> bool:
        """Whether a mail program has wrapped a sentence from one line into the next."""
        if not is_full(above.text, below.text) or "#" in above.text or above.text.endswith(tuple(".!?:;")):
            return False
        upper, lower = self.sort(above), self.sort(below)
        is_listed = below.text != below.body and (above.text != above.body or not below.text[0].isdigit())
        if not (upper and below.text) or upper[-1].ends_in_text or is_listed or below.text[0] in "#>":
            return False
        last, first = above.text.rpartition(" ")[2], below.text.partition(" ")[0]
        if last.endswith(",") or last in _UNFINISHED or first in _JOINTS or not lower:
            return bool(words_of(below.text))
        if not lower[0].is_read and (first[0].islower() or not upper[-1].is_read):
            return True
        if upper[-1].is_read and (lower[0].is_read or self.role != "player"):
            return False
        if not upper[-1].is_read and first[0].islower() and "." in below.text:
            return True
        return self._orders(f"{upper[-1].text} {lower[0].text}").is_read

    def _sort(self, row: Row, below_a_farewell: bool) -> list[Sentence]:
        if answer := self._answer(row.text) if self.sender.was_offered else None:
            return [answer]
        if row.body.startswith(">"):
            return [Sentence(row.text, "courtesy")]
        if self._hides_a_number(row.body):
            why = "A # begins a comment, which is not read. Before a number, leave it out."
            return [Sentence(row.text, "unread", error=Misread(why, sure=True))]
        if not words_of(row.body):
            return [Sentence(row.text, "unread")] * bool(
                re.search("[?\U0001f914\U0001f44e\u274c]", plain(row.text))
            )
        if row.text.startswith(("~~", "//")) or _CROSSED_ARROW.search(plain(row.text).partition(":")[0]):
            why = "This looks struck out. To leave a line out, put # before it."
            return [Sentence(row.text, "unread", error=Misread(why, sure=True))]
        whole = self._orders(row.body)
        if whole.is_read and not self.sender.was_offered:
            return [replace(whole, text=row.text)]
        signs = below_a_farewell or row.text[0] in "-\u2013\u2014~"
        found = list(islice(self._sentences(row.body, signs), MAX_PROSE + 1))
        if len(found) > MAX_PROSE:
            raise TooMuchProse(row)
        if whole.is_read and not any(sentence.answer for sentence in found):
            return [replace(whole, text=row.text)]
        return [replace(found[0], text=row.text)] if len(found) == 1 else _orders_together(found)

    def _hides_a_number(self, text: str) -> bool:
        """As in "Rd01 to 24, #2 to 22", where no comment was meant."""
        command = split_reason(text)[0] if self.role == "gm" else text
        hides = "#" in command and len(words_of(re.sub(r"#(?=\d)", " ", command))) > len(words_of(command))
        return hides and not self._orders(text).ends_in_text

    def _sentences(self, line: str, below_a_farewell: bool) -> Iterator[Sentence]:
        told: Sentence | None = None
        for start, end in sentence_spans(line):
            found = self._sentence(line, start, end, below_a_farewell and not start)
            if told and found[0].kind != "orders":
                (press,) = told.items
                assert isinstance(press, anytime.Press)
                more = replace(press, text=f"{press.text} {line[start:end]}".strip())
                told = replace(told, text=f"{told.text} {line[start:end]}", items=(more,))
                continue
            yield from [told] if told else []
            told = found.pop() if found[-1].items and not found[-1].is_read else None
            yield from found
            if found and found[-1].ends_in_text:
                return
        yield from [told] if told else []

    def _sentence(self, line: str, start: int, end: int, below_a_farewell: bool) -> list[Sentence]:
        """An order that holds free text takes the rest of the line."""
        text = line[start:end]
        if self.sender.was_offered:
            if answer := self._answer(text):
                return [answer]
            lead = _LEADING_ANSWER.match(text)
            if lead and words_of(text[lead.end() :]) and (answer := self._answer(lead[0].strip())):
                return [answer, *self._without_answer(line, start + lead.end(), end, False)]
        return self._without_answer(line, start, end, below_a_farewell)

    def _without_answer(self, line: str, start: int, end: int, below_a_farewell: bool) -> list[Sentence]:
        text = line[start:end]
        read = self._orders(text)
        if read.ends_in_text:
            return [self._orders(line[start:])]
        if read.is_read:
            return [read]
        if told := self._told(text):
            return [told]
        if self.role == "player" and (found := self._passing_on.search(text)):
            to, words = (
                self._readers.get(found["to"].lower(), "all"),
                _unquoted(text[found.end() :]),
            )
            before = self._without_answer(line, start, start + found.start(), False) if found.start() else []
            return [*before, Sentence(text[found.start() :], "unread", (anytime.Press(to, words),))]
        if (
            not words_of(text)
            or self.courtesies.is_courtesy(text, below_a_farewell)
            or self._is_small_talk(text)
        ):
            return [Sentence(text, "courtesy")]
        if answer := self._answer(text):
            return [answer]
        return self._between_courtesies(text, line[end:]) or [read]

    def _between_courtesies(self, text: str, rest_of_line: str) -> list[Sentence]:
        """Such as "Hi all, Rd01 to 24 - thanks, Pat"."""
        breaks, courtesies = list(_CLAUSE_BREAK.finditer(uncommented(text))), self.courtesies
        starts = [
            x.end() + 4 * text.startswith("but ", x.end())
            for x in breaks[:_MOST_CLAUSES]
            if courtesies.can_lead(text[: x.start()]) or self._is_small_talk(text[: x.end()], leads=True)
        ]
        ends = [
            x.start()
            for x in breaks[-_MOST_CLAUSES:]
            if courtesies.is_courtesy(text[x.end() :])
            or (not text.startswith("but ", x.end()) and self._is_small_talk(text[x.end() :]))
        ]
        cuts = [(start, end) for start in (0, *starts) for end in (len(text), *ends[::-1]) if start < end][1:]
        for start, end in cuts:
            read = self._orders(text[start:end])
            # The matching can make more of an unread sentence without its small talk.
            if read.is_read or (self.sender.is_remark and (start, end) == cuts[-1]):
                if read.ends_in_text:
                    read, end = self._orders(text[start:] + rest_of_line), len(text)
                before, after = (Sentence(x.strip(" ,;-"), "courtesy") for x in (text[:start], text[end:]))
                return [x for x in (before, read, after) if x.text]
        return []

    def _is_small_talk(self, text: str, leads: bool = False) -> bool:
        """Whether each of its clauses is a remark or a courtesy."""
        if not (is_remark := self.sender.is_remark) or not text or (leads and ":" in text):
            return is_remark is not None and is_remark(text)
        is_courtesy = self.courtesies.can_lead if leads else self.courtesies.is_courtesy
        return is_remark(text) or all(is_remark(x) or is_courtesy(x) for x in re.split("[,;] ", text) if x)

    def _answer(self, text: str) -> Sentence | None:
        answer = self.courtesies.answer_in(text, self.sender.was_offered)
        return Sentence(text, "answer", answer=answer) if answer else None

    def reader_of(self, text: str) -> str:
        """The seat to which a sentence speaks, as "Bob: ..." and "Tell Ann that ..." do."""
        told = self._told(text)
        return next((x.to for x in told.items if isinstance(x, anytime.Press)), "") if told else ""

    def _told(self, text: str) -> Sentence | None:
        if self.role == "lobby" or not (found := self._telling.match(text)):
            return None
        name = (found["to"] or found["dear"] or found["name"]).lower()
        to = self._readers.get(name) or ("gm" if name == "the gm" else "all")
        words = _unquoted(text[found.end() :])
        return Sentence(text, "unread", (anytime.Press(to, words),), opens_letter=bool(found["letter"]))

    def _with_colour(self, text: str) -> str:
        """The grammar knows only colours, so outside a message "Over to Bob" becomes "Over to Blue"."""
        found = _HANDING_OVER.search(text) if self.writer.seat and not _MESSAGE.search(text) else None
        seat = found and self._readers.get(found[1].lower())
        return text[: found.start(1)] + seat if found and seat else text

    def _read_orders(self, text: str) -> Sentence:
        try:
            spoken_to = self.writer.seat and (told := self._telling.match(text)) and told["name"]
            if spoken_to or _is_job(text) or not words_of(text):
                raise Misread("This is not an order.")
            items = read_line(self._with_colour(text), self.role, self.writer)
        except Misread as error:
            return Sentence(text, "unread", error=error)
        last = items[-1].order if isinstance(items[-1], gm.As) else items[-1]
        only_asks = all(isinstance(item, anytime.Query) for item in items)
        command = split_reason(text)[0] if self.role == "gm" else text
        if "?" in plain(command) and not (
            only_asks or isinstance(last, FreeText) or is_request(text, self.writer.lexicon)
        ):
            return Sentence(text, "unread")
        return Sentence(text, "orders", tuple(items))


def _orders_together(sentences: list[Sentence]) -> list[Sentence]:
    """A condition holds to the end of its line, so orders with only courtesies between them become one."""
    found: list[Sentence] = []
    open_at = None
    for sentence in sentences:
        if sentence.kind == "orders" and open_at is not None:
            first = found[open_at]
            found[open_at] = Sentence(f"{first.text} {sentence.text}", "orders", first.items + sentence.items)
            continue
        if sentence.kind != "courtesy":
            open_at = len(found) if sentence.kind == "orders" else None
        found.append(sentence)
    return found


def _is_job(text: str) -> bool:
    """A name or a job that begins with a free-text order's word, such as "Appeal Coordinator"."""
    return bool(
        re.fullmatch(r"(?:Memo|Appeal|Announce)(?! Off)(?: [A-Z][a-z]+){1,3}(?:[,|].*| [|].*)?", text)
    )


def _unquoted(words: str) -> str:
    """What follows the closing quotation mark belongs to the request, and not to the message."""
    ending = r'(?<=["\u201d])(?:,? (?:from me|for me|please))*[?.]?$'
    return re.sub(ending, "", words.strip()).strip('"\u201c\u201d ')
