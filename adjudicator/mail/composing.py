"""Build the judge's messages. Apart from a random word in the Message-ID, the arguments fix the bytes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from email.header import Header
from email.message import EmailMessage
from email.policy import EmailPolicy
from email.utils import format_datetime, formataddr
from types import MappingProxyType
from typing import Any

from adjudicator.addresses import reply_address, valid_address
from adjudicator.keys import KEY, new_token
from adjudicator.mail.mime import MESSAGE_ID
from adjudicator.plain_text import clean

_BOUNDARY = "=_titan_"  # neither base64 nor quoted-printable can hold "=_"
_SEVEN_BIT = re.compile(r"(?:[\t -~]{0,998}\n)*")
_MAX_LINE = 76  # of encoded words (RFC 2047), quoted-printable and base64 (RFC 2045)
_MAX_SUBJECT = 300
_MAX_NAME = 80
_MAX_REFERENCES = 20


@dataclass(frozen=True)
class Attachment:
    filename: str
    content: bytes
    content_type: str = "application/octet-stream"


@dataclass(frozen=True)
class Composed:
    message_id: str  # with its angle brackets
    raw: bytes  # 7-bit, with CRLF line ends


class _Policy(EmailPolicy):
    """Writes some headers exactly as they are given.

    The default policy turns a long Message-ID into encoded words, which loses its key. It also decodes
    whatever looks like an encoded word in a subject or a name, even into a line break.
    """

    def header_store_parse(self, name: str, value: Any) -> tuple[str, Any]:
        if name in ("From", "To", "Reply-To", "Subject", "Message-ID", "In-Reply-To", "References"):
            return name, value
        return super().header_store_parse(name, value)


_POLICY = _Policy(linesep="\r\n", max_line_length=_MAX_LINE, refold_source="none")


def compose(
    *,
    sender: str,
    sender_name: str,
    recipient: str,
    subject: str,
    text: str,
    date: datetime,
    key: str | None = None,
    plus_addressing: bool = True,
    html: str | None = None,
    images: Mapping[str, bytes] = MappingProxyType({}),
    attachments: Sequence[Attachment] = (),
    in_reply_to: str = "",
    references: Sequence[str] = (),
    answer: bool = False,
) -> Composed:
    """Build one message, marked as automatic; `answer` says that it answers somebody's mail.

    `images` maps each Content-ID, as the HTML gives it after `cid:`, to a PNG. Message-IDs that are unsafe
    to repeat are left out. Raises ValueError for a bad address, key, Content-ID or content type.
    """
    for address in (sender, recipient):
        if not valid_address(address):
            raise ValueError(f"{address!r} is not a mail address")
    if key and not KEY.fullmatch(key):
        raise ValueError("the key was not made by new_key")
    unique = f"{key}.{new_token()}" if key else new_token()
    message_id = f"<{unique}@{sender.rpartition('@')[2]}>"
    reply_to = reply_address(sender, key, plus_addressing)
    headers = {
        "From": _mailbox(sender_name, sender),
        "To": recipient,
        "Reply-To": _mailbox(sender_name, reply_to) if reply_to != sender else "",
        "Subject": subject_header(subject),
        "Date": format_datetime(date),
        "Message-ID": message_id,
        **thread_headers(in_reply_to, references),
        "Auto-Submitted": "auto-replied" if answer else "auto-generated",
        "X-Auto-Response-Suppress": "All",
    }
    return Composed(message_id, serialise(headers, text, html, images, attachments))


def serialise(
    headers: Mapping[str, str],
    text: str,
    html: str | None = None,
    images: Mapping[str, bytes] = MappingProxyType({}),
    attachments: Sequence[Attachment] = (),
) -> bytes:
    """Headers without a value are left out."""
    message = EmailMessage(_POLICY)
    for name, value in headers.items():
        if value:
            message[name] = value
    _set_text(message, text, "plain")
    add_image = message.add_attachment
    if html is not None:
        page = EmailMessage(_POLICY)
        _set_text(page, html, "html")
        message.make_alternative()
        message.attach(page)
        add_image = page.add_related
    for content_id, png in images.items():
        if not MESSAGE_ID.fullmatch(cid := f"<{content_id}>"):
            raise ValueError(f"{content_id!r} is not a Content-ID")
        name = content_id.partition("@")[0].removesuffix(".png")
        add_image(png, "image", "png", disposition="inline", filename=f"{name}.png", cid=cid)
    for attachment in attachments:
        _attach(message, attachment)
    for part in message.walk():
        if part.is_multipart():
            part.set_boundary(_BOUNDARY + part.get_content_subtype())  # the library's own is random
        if part.get_content_subtype() == "related":
            part.set_param("type", "text/html")
    return message.as_bytes()


def thread_headers(in_reply_to: str, references: Sequence[str]) -> dict[str, str]:
    parent = in_reply_to if MESSAGE_ID.fullmatch(in_reply_to) else ""
    chain = [*dict.fromkeys(each for each in references if each != parent), parent]
    chain = [each for each in chain if MESSAGE_ID.fullmatch(each)]
    del chain[1 : 1 - _MAX_REFERENCES]  # the first names the thread, and the latest its branch
    return {"In-Reply-To": parent, "References": "\n ".join(chain)}


def subject_header(text: str) -> str:
    text = clean(text)[:_MAX_SUBJECT]
    return text if _is_plain(text) else Header(text, "utf-8", _MAX_LINE, "Subject").encode()


def _mailbox(name: str, address: str) -> str:
    name = clean(name)[:_MAX_NAME]
    if _is_plain(name):
        return formataddr((name, address))
    return f"{Header(name, 'utf-8', _MAX_LINE, 'Reply-To').encode()}\n <{address}>"


def _is_plain(text: str) -> bool:
    # Text that looks like an encoded word is encoded, or its reader would decode it.
    return text.isascii() and "=?" not in text


def _set_text(part: EmailMessage, text: str, subtype: str) -> None:
    """Leaves the text readable where SMTP allows that."""
    text = text.encode(errors="replace").decode()  # a lone surrogate cannot be sent
    readable = _SEVEN_BIT.fullmatch(f"{text}\n") and _BOUNDARY not in text
    part.set_content(text, subtype, cte="7bit" if readable else "quoted-printable")


def _attach(message: EmailMessage, attachment: Attachment) -> None:
    kind = re.fullmatch(r"([\w.+-]+)/([\w.+-]+)(?:; ?charset=([\w-]+))?", attachment.content_type, re.ASCII)
    if not kind:
        raise ValueError(f"{attachment.content_type!r} is not a content type")
    name, params = clean(attachment.filename)[-_MAX_NAME:], {"charset": kind[3]} if kind[3] else None
    message.add_attachment(attachment.content, kind[1], kind[2], filename=name, params=params)
