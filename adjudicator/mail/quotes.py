"""Tell what the sender typed from what the mail program added: quotes, their headings, and signatures."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from adjudicator.keys import KEY
from adjudicator.mail import limits
from adjudicator.mail.text import TextLine
from adjudicator.reply_marker import MARKER

_MARKER_WORDS = MARKER.strip("= ")
_MARKER = re.compile(rf"(?:^\W{{0,8}}|== ?){_MARKER_WORDS}", re.IGNORECASE)
_MARKER_LINES = 4  # the most that a narrow window wraps it into
_MAX_HEADING = 400

_ADDRESS = re.compile(r"\w@\w")
_DATE = re.compile(r"\d[:.h]\d\d|\b20\d\d|\d/\d\d?/\d")
_WROTE = re.compile(
    r"\b(?:wrote|writes|écrit|schrieb|escribió|scritto|schreef|escreveu|skrev|napisał|napsal|kirjoitti|írta"
    r"|yazd|пишет|написал)|写道|寫道|작성|書きました",
    re.IGNORECASE,
)
_ON = "On|Le|Am|El|Il|Op|Em|Den|Dne|W dniu"
_GLUED = re.compile(rf"(?:{_ON}) (?:[^\W\d]{{2,10}}\.?,? ){{0,3}}\d")
_OPENS_ATTRIBUTION = re.compile(rf"\W*(?:(?:{_ON}) |\d{{4}}\D|\w{{2,4}}\.?, \d)")
# Orders can hold a colon, an address and a date, as the headings of a quote do.
_FREE_TEXT_ORDER = re.compile(r"\W*(?:press|memo|appeal|announce|if|as)\b|.*\bbecause\b", re.IGNORECASE)
_FIELD = re.compile(r"\*?([^\W\d_]{1,20}(?:[ -][^\W\d_]{1,20})?) ?:\*? ?\S")
_FROM_LABELS = {"from", "von", "de", "da", "van", "fra", "från", "od", "от", "差出人", "发件人", "寄件者"}
_FIRST_LABELS = {"date", "sent", "subject", "to", "datum", "gesendet", "betreff", "objet", "fecha", "asunto"}
_DIVIDER = re.compile(r"[-_]{2,} ?[^\W\d_][^-_]{1,60}[-_]{2,}")
_ENGLISH_DIVIDER = re.compile(
    r"[-_=]{2,} ?(?:(?:original|forwarded|reply|replied) (?:message|mail)|begin pgp signature)"
    r"|begin forwarded message:|(?:original|forwarded) message:?$",
    re.IGNORECASE,
)
_RULE = re.compile(r"[-_]{10,}")
_SIGNATURE = {"--", "- --"}  # the second is how an inline PGP signature escapes the first
# Plain text made from HTML spells out each link after its words.
_LINK_TARGET = re.compile(r" ?(?:<mailto:[^<> ]*>|\[mailto:[^][ ]*\]|\[cid:[^][ ]*\])")


class Unread(NamedTuple):
    """A line that the sender may have typed, in a place where nothing is read."""

    after: int
    """How many of the sender's own lines, empty ones included, stand above it."""
    text: str
    where: Literal["signature", "marked", "quote"]


def sort_lines(lines: Sequence[TextLine]) -> tuple[list[str], list[Unread]]:
    """Return what the sender typed above, between and below the quoted lines, and may have typed elsewhere.

    No line may be blank. The sender's own come back with an empty line between paragraphs.
    """
    lines = list(_unglued(lines))
    own: list[str] = []
    unread: list[Unread] = []
    report = _start_of_report(lines)
    in_signature = headed = False

    def keep(text: str) -> None:
        if in_signature and text not in _SIGNATURE:
            unread.append(Unread(len(own), text, "signature"))
        elif not in_signature and (text := _LINK_TARGET.sub("", text).strip()):
            own.extend(["", text] if own and lines[index].opens_paragraph else [text])

    index = 0
    while index < len(lines):
        text, quoted, _ = lines[index]
        if quoted:
            headed = headed or (lines[index].opens_paragraph and bool(_heading_length(lines, index)))
            # Without a marker, a quoted line can be told from the report only if no heading stands above it.
            if index < report if report is not None else not headed:
                unread.append(Unread(len(own), _unmarked(text), "quote" if headed else "marked"))
            in_signature = False  # a signature above the quote must not hide the answers inside it
            index += 1
            continue
        ahead = _unquoted_run(lines, index)
        if (start := _marker_in(text, ahead[1:])) is not None:
            keep(text[:start])
            break
        length = _attribution_length(ahead)
        if _opens_old_message(ahead) or (length and not _marked_quote_follows(lines, index + length)):
            unread += [Unread(len(own), _unmarked(x.text), "quote") for x in lines[index + 1 : report or 0]]
            break
        in_signature, headed = in_signature or text in _SIGNATURE, headed or bool(length)
        if not length:
            keep(text)
        index += length or 1
    while own and (not own[-1] or _RULE.fullmatch(own[-1])):
        own.pop()
    if _count_headings(lines[: report or 0]) > 1:
        # The sender has replied to its own earlier mail, whose orders are no part of this one.
        unread = [x for x in unread if x.where != "quote"]
    return own, [x for x in unread if x.text][: limits.MAX_UNREAD_LINES]


def _heading_length(lines: Sequence[TextLine], start: int) -> int:
    """Return how many lines from here, quoted or not, say whose message follows, or 0."""
    ahead = [_unmarked(line.text)[:_MAX_HEADING] for line in lines[start : start + 6]]
    if not _opens_old_message(ahead):
        return _attribution_length(ahead)
    return 1 + len(list(takewhile(_label, ahead[1:])))


def _count_headings(lines: Sequence[TextLine]) -> int:
    count = index = 0
    while index < min(len(lines), limits.MAX_OWN_LINES):
        length = _heading_length(lines, index)
        count, index = count + bool(length), index + (length or 1)
    return count


def _unmarked(text: str) -> str:
    return text.lstrip(">| ")


def _marker_in(text: str, following: Sequence[str]) -> int | None:
    """Return where in a line the marker starts, even if it is wrapped into the lines that follow."""
    marker = _MARKER.search(" ".join([text, *following[: _MARKER_LINES - 1]]))
    return marker.start() if marker and marker.start() < len(text) else None


def _start_of_report(lines: Sequence[TextLine]) -> int | None:
    """Return the first line that is surely the judge's: the marker, or else any quote with a key."""
    texts = [_unmarked(line.text) for line in lines]
    for index, text in enumerate(texts):
        if "write" in text.lower() and _marker_in(text, texts[index + 1 : index + _MARKER_LINES]) is not None:
            return index
    return 0 if any(line.quoted and KEY.search(line.text) for line in lines) else None


def _unglued(lines: Sequence[TextLine]) -> Iterator[TextLine]:
    """Separate an attribution from text typed in front of it, where some programs put the cursor."""
    for index, line in enumerate(lines):
        glue = not line.quoted and _GLUED.search(line.text, max(1, len(line.text) - _MAX_HEADING))
        if glue and not _OPENS_ATTRIBUTION.match(line.text):
            ahead = [line.text[glue.start() :], *_unquoted_run(lines, index)[1:]]
            below = index + _attribution_length(ahead)
            if index < below < len(lines) and (lines[below].quoted or _MARKER.search(lines[below].text)):
                yield from (line._replace(text=line.text[: glue.start()].strip()), TextLine(ahead[0], False))
                continue
        yield line


def _unquoted_run(lines: Sequence[TextLine], start: int) -> list[str]:
    """Return enough of the lines from here to the next quoted one to recognise a heading."""
    run = takewhile(lambda line: not line.quoted, lines[start : start + 6])
    return [line.text[:_MAX_HEADING] for line in run]


def _label(text: str) -> str:
    field = _FIELD.match(text)
    return field[1].lower() if field and not _FREE_TEXT_ORDER.match(text) else ""


def _opens_old_message(ahead: list[str]) -> bool:
    """Spot "-----Original Message-----" or a block of From, Sent and To lines, in any language."""
    first = ahead[0].strip("* ")  # plain text made from HTML marks what was bold
    if _ENGLISH_DIVIDER.match(first):
        return True
    if _DIVIDER.fullmatch(first):
        return len(ahead) > 1 and _opens_headers(ahead[1:])
    return _opens_headers(ahead)


def _opens_headers(ahead: list[str]) -> bool:
    label = _label(ahead[0])
    if not label:
        return False
    fields = [text for text in ahead if _label(text)]
    # The date sets it apart from a signature's Email, Phone and Web lines.
    dated = any(_DATE.search(text) for text in fields)
    opens = label in _FROM_LABELS or (dated and bool(_ADDRESS.search(ahead[0])))
    # Some programs begin with the date or the subject.
    names_sender = opens or (label in _FIRST_LABELS and any(_label(text) in _FROM_LABELS for text in fields))
    return names_sender and len(fields) >= 3


def _attribution_length(ahead: list[str]) -> int:
    """Return how many lines "On Tuesday, Ann wrote:" takes up here, or 0."""
    if _is_attribution(ahead[0]):
        return 1
    if _OPENS_ATTRIBUTION.match(ahead[0]) and _DATE.search(ahead[0]):
        for length, last in enumerate(ahead[1:3], start=2):
            if _DATE.search(last):  # a second date: the first line was the sender's own
                break
            if _is_attribution(" ".join(ahead[:length])):
                return length
    return 0


def _is_attribution(text: str) -> bool:
    text = text.strip("* ")
    clues = sum(bool(clue.search(text)) for clue in (_WROTE, _ADDRESS, _DATE))
    # Without its colon, an attribution needs all three clues, or has to end on "wrote".
    ended = text.endswith((":", "--")) or clues == 3 or bool(_WROTE.fullmatch(text.rpartition(" ")[2]))
    return ended and clues >= 2 and not _FREE_TEXT_ORDER.match(text)


def _marked_quote_follows(lines: Sequence[TextLine], start: int) -> bool:
    """Say whether an attribution heads a marked quote. If not, all that follows it is the old message."""
    for index in range(start, len(lines)):
        text, quoted, _ = lines[index]
        if quoted:
            # People also type between the attribution and the marker, just as the marker asks.
            return index == start or _MARKER_WORDS in text
        ahead = _unquoted_run(lines, index)
        if _attribution_length(ahead) or _opens_old_message(ahead):
            break
    return False
