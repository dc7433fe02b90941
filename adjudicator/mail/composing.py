"""Build the judge's messages. Apart from a random word in the Message-ID, the arguments fix the bytes."""

import base64
import binascii
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from email.header import Header
from email.utils import encode_rfc2231, format_datetime, formataddr, quote
from types import MappingProxyType
from typing import NamedTuple

from adjudicator.addresses import reply_address, valid_address
from adjudicator.keys import KEY, new_token
from adjudicator.mail.mime import MESSAGE_ID
from adjudicator.plain_text import clean

_BOUNDARY = "=_titan_"  # neither base64 nor quoted-printable can hold "=_"
_AS_IT_STANDS = re.compile(r"(?:[\t -~]{0,998}\n)*")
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


class Entity(NamedTuple):
    """A message or a part of one. Nothing is folded: a long Message-ID must not become encoded words."""

    headers: Mapping[str, str]
    body: str

    def __str__(self) -> str:
        return (
            "".join(f"{name}: {value}\n" for name, value in self.headers.items() if value) + "\n" + self.body
        )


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
        "Subject": header_text(subject),
        "Date": format_datetime(date),
        "Message-ID": message_id,
        **thread_headers(in_reply_to, references),
        "Auto-Submitted": "auto-replied" if answer else "auto-generated",
        "X-Auto-Response-Suppress": "All",
    }
    return Composed(message_id, serialise(headers, _body(text, html, images, attachments)))


def serialise(headers: Mapping[str, str], body: Entity) -> bytes:
    """Return the body under those of the headers that have a value."""
    message = Entity({**headers, "MIME-Version": "1.0", **body.headers}, body.body)
    return str(message).replace("\n", "\r\n").encode("ascii")


def thread_headers(in_reply_to: str, references: Sequence[str]) -> dict[str, str]:
    parent = in_reply_to if MESSAGE_ID.fullmatch(in_reply_to) else ""
    chain = [*dict.fromkeys(each for each in references if each != parent), parent]
    chain = [each for each in chain if MESSAGE_ID.fullmatch(each)]
    del chain[1 : 1 - _MAX_REFERENCES]  # the first names the thread, and the latest its branch
    return {"In-Reply-To": parent, "References": "\n ".join(chain)}


def header_text(text: str) -> str:
    """Return anybody's text as a header's value."""
    text = clean(text)[:_MAX_SUBJECT]
    return text if _is_plain(text) else Header(text, "utf-8", header_name="Subject").encode()


def _is_plain(text: str) -> bool:
    # Text that looks like an encoded word is encoded, or its reader would decode it.
    return text.isascii() and "=?" not in text


def _mailbox(name: str, address: str) -> str:
    name = clean(name)[:_MAX_NAME]
    return formataddr((name, address)) if _is_plain(name) else f"{Header(name, 'utf-8').encode()} <{address}>"


def _body(
    text: str, html: str | None, images: Mapping[str, bytes], attachments: Sequence[Attachment]
) -> Entity:
    body = text_part(text)
    pictures = [_picture(content_id, png) for content_id, png in images.items()]
    files = [_file(attachment, "attachment") for attachment in attachments]
    if html is None:
        files = pictures + files
    else:
        page = text_part(html, "html")
        if pictures:
            page = _multipart("related", [page, *pictures], '; type="text/html"')
        body = _multipart("alternative", [body, page])
    return _multipart("mixed", [body, *files]) if files else body


def _multipart(subtype: str, parts: list[Entity], parameters: str = "") -> Entity:
    boundary = _BOUNDARY + subtype
    body = "".join(f"--{boundary}\n{part}\n" for part in parts) + f"--{boundary}--\n"
    return Entity({"Content-Type": f'multipart/{subtype}; boundary="{boundary}"{parameters}'}, body)


def text_part(text: str, subtype: str = "plain") -> Entity:
    """Return text as it stands where SMTP allows that, and else as quoted-printable."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n") + "\n"
    encoded = _BOUNDARY in text or not _AS_IT_STANDS.fullmatch(text)
    headers = {
        "Content-Type": f"text/{subtype}; charset=utf-8",
        "Content-Transfer-Encoding": "quoted-printable" if encoded else "7bit",
    }
    return Entity(headers, binascii.b2a_qp(text.encode(errors="replace")).decode() if encoded else text)


def _picture(content_id: str, png: bytes) -> Entity:
    if not MESSAGE_ID.fullmatch(f"<{content_id}>"):
        raise ValueError(f"{content_id!r} is not a Content-ID")
    name = content_id.partition("@")[0].removesuffix(".png")
    headers, body = _file(Attachment(f"{name}.png", png, "image/png"), "inline")
    return Entity({**headers, "Content-ID": f"<{content_id}>"}, body)


def _file(attachment: Attachment, disposition: str) -> Entity:
    if not re.fullmatch(r"[\w.+-]+/[\w.+-]+(; ?charset=[\w-]+)?", attachment.content_type, re.ASCII):
        raise ValueError(f"{attachment.content_type!r} is not a content type")
    name = clean(attachment.filename)[-_MAX_NAME:]
    named = f'filename="{quote(name)}"' if _is_plain(name) else f"filename*={encode_rfc2231(name, 'utf-8')}"
    headers = {
        "Content-Type": attachment.content_type,
        "Content-Disposition": f"{disposition}; {named}",
        "Content-Transfer-Encoding": "base64",
    }
    return Entity(headers, base64.encodebytes(attachment.content).decode())
