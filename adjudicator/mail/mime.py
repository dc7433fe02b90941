"""Find a message's parts without copying or decoding them.

The standard parser holds every line of every attachment as an object and has no limits. So parts are found
by their boundaries here, and the standard library reads only their headers and the text that is wanted.
"""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message
from email.parser import HeaderParser

from adjudicator.mail import limits
from adjudicator.mail.limits import Unreadable

# Printable ASCII, and short enough to share a 998-octet line with its header's name.
MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")

END_OF_HEADERS = re.compile(rb"^\r?\n", re.MULTILINE)
_FILLED = re.compile(rb"\S")
_MAX_PARSED_FIELD = 2_000  # the standard library takes quadratic time over some fields
_ENCRYPTED = {"multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"}
# Names that mail programs use and Python lacks.
_CHARSETS = {
    "windows-874": "cp874",
    "windows-31j": "cp932",
    "iso-8859-8-i": "iso-8859-8",
    "unknown-8bit": "utf-8",
}
# Text that reads the same in any character set. Escapes and zero bytes would point to a special one.
_PLAIN_ASCII = re.compile(rb"[\t\r\n -~]*")
_NOT_CHARSETS = {"idna", "punycode", "unicode-escape", "raw-unicode-escape"}


@dataclass
class Part:
    headers: Message
    body: memoryview
    content_type: str
    children: list["Part"] = field(default_factory=list)

    def fields(self, name: str) -> list[str]:
        """Return each header of this name, unfolded."""
        return [" ".join(value.split()) for value in self.headers.get_all(name, [])]

    def header(self, name: str) -> str:
        return next(iter(self.fields(name)), "")[:_MAX_PARSED_FIELD]

    def parameter(self, name: str) -> str:
        try:
            value = self.headers.get_param(name, "")
        except (TypeError, ValueError):  # continuations that are numbered wrongly
            return ""
        return value if isinstance(value, str) else value[2]

    def subject(self) -> str:
        try:
            return str(make_header(decode_header(self.header("Subject"))))
        except (HeaderParseError, LookupError, ValueError):
            return self.header("Subject")

    def content(self, limit: int) -> bytes:
        """Undo the transfer encoding of the first `limit` bytes."""
        message = Message()
        if encoding := re.match("base64|quoted-printable", self.header("Content-Transfer-Encoding").lower()):
            message["Content-Transfer-Encoding"] = encoding[0]
        message.set_payload(str(self.body[:limit], "ascii", "surrogateescape"))
        content = message.get_payload(decode=True)
        assert isinstance(content, bytes)
        return content

    def text(self) -> str:
        name = self.parameter("charset").lower() or "utf-8"
        content = self.content(limits.MAX_TEXT_BYTES)
        try:
            charset = codecs.lookup(_CHARSETS.get(name, name)).name
            if charset in _NOT_CHARSETS:
                raise LookupError(name)
            return content.decode(charset, "replace")
        except (LookupError, ValueError):
            if _PLAIN_ASCII.fullmatch(content):
                return content.decode("ascii")
            raise Unreadable(
                f"The message is in an unknown character set, {name[:40]!a}. Send it as UTF-8."
            ) from None

    def walk(self) -> list["Part"]:
        return [self, *(part for child in self.children for part in child.walk())]

    def text_parts(self) -> list["Part"]:
        """Return the parts that a mail program would show as the message's text, HTML for choice."""
        if self.content_type in _ENCRYPTED:
            raise Unreadable("The message is encrypted, or signed in a way that hides its text.")
        if self.headers.get_content_disposition() == "attachment":
            return []
        if self.content_type in ("text/plain", "text/html"):
            return [self]
        shown = [parts for child in self.children if (parts := child.text_parts())]
        if self.content_type == "multipart/alternative":
            return max(reversed(shown), key=_preference, default=[])
        return [part for parts in shown for part in parts]


def _preference(parts: list[Part]) -> tuple[bool, bool]:
    # Some programs run the lines of their plain text together.
    filled = [part for part in parts if _FILLED.search(part.body)]
    return bool(filled), any(part.content_type == "text/html" for part in filled)


def _boundary_lines(boundary: bytes, body: memoryview) -> Iterator[re.Match[bytes]]:
    line = rb"--%b(--)?[ \t\r]*+(?=\n|\Z)" % re.escape(boundary)
    # Two patterns, because one that opens with fixed text is found far faster than one that opens with "^".
    if first := re.match(line, body):
        yield first
    yield from re.finditer(b"\n" + line, body)


class Splitter:
    """Splits one message, within the limits. After a refusal, `root` holds what was found before it."""

    def __init__(self, raw: bytes) -> None:
        self._parts = 0
        self._header_bytes = 0
        self.root = self._part(memoryview(raw.removeprefix(codecs.BOM_UTF8)))

    def split(self) -> None:
        self._descend(self.root, 1)

    def _part(self, data: memoryview) -> Part:
        gap = END_OF_HEADERS.search(data[: limits.MAX_HEADER_BYTES + 2])
        end, start = gap.span() if gap else (len(data), len(data))
        self._header_bytes += end
        headers = HeaderParser().parsestr(str(data[: min(end, limits.MAX_HEADER_BYTES)], "utf-8", "replace"))
        if content_type := headers["Content-Type"]:
            headers.replace_header("Content-Type", content_type[:_MAX_PARSED_FIELD])
        return Part(headers, data[start:], headers.get_content_type())

    def _descend(self, part: Part, depth: int) -> None:
        self._parts += 1
        if self._header_bytes > limits.MAX_HEADER_BYTES:
            raise Unreadable(f"The message's headers are larger than {limits.MAX_HEADER_BYTES // 1024} KB.")
        if self._parts > limits.MAX_PARTS:
            raise Unreadable(f"The message has more than {limits.MAX_PARTS} parts.")
        if depth > limits.MAX_MIME_DEPTH:
            raise Unreadable(f"The message's parts are nested more than {limits.MAX_MIME_DEPTH} deep.")
        boundary = part.parameter("boundary").rstrip().encode(errors="replace")
        if not (boundary and part.content_type.startswith("multipart/")):
            return
        start = None
        for line in _boundary_lines(boundary, part.body):
            if start is not None:
                self._add_child(part, part.body[start : line.start()], depth)
            if line[1]:
                return
            start = line.end() + 1
        if start is not None and _FILLED.search(part.body[start:]):
            self._add_child(part, part.body[start:], depth)  # it may hold a key
            raise Unreadable("The message was cut short on its way. Send it again.")

    def _add_child(self, parent: Part, data: memoryview, depth: int) -> None:
        parent.children.append(self._part(data))
        self._descend(parent.children[-1], depth + 1)
