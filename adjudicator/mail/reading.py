"""Read a message: who sent it, whether a person did, what they typed, and which keys it carries."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from email.utils import getaddresses, parsedate_to_datetime
from typing import Literal

from adjudicator.addresses import valid_address
from adjudicator.keys import KEY, find_keys
from adjudicator.mail import bounces, limits, machines
from adjudicator.mail.limits import Unreadable
from adjudicator.mail.markup import html_lines
from adjudicator.mail.mime import MESSAGE_ID, Part, Splitter
from adjudicator.mail.plain import plain_lines
from adjudicator.mail.quotes import Unread, sort_lines
from adjudicator.mail.text import TextLine, without_blanks
from adjudicator.plain_text import clean

# Not tied to the start of a line, since quote marks come before it and some programs run lines together.
_KEY_LINE = re.compile(rf"key[\s:>]{{0,10}}({KEY.pattern})", KEY.flags)
_MEGABYTE = 1024 * 1024


@dataclass(frozen=True)
class Reply:
    """What a message says. With a `problem`, `lines` is empty and the rest holds what could be read."""

    kind: Literal["orders", "automatic", "bounce"]
    sender: str = ""  # bare and in lower case; empty unless From holds exactly one address
    message_id: str = ""  # with its angle brackets; empty if absent or unsafe to repeat
    subject: str = ""
    keys: tuple[str, ...] = ()  # candidates, best first; for a bounce, those of the returned message
    problem: str | None = None  # why it cannot be read, in whole sentences
    failed: bool = False  # a bounce that is more than a delay notice, and not the sender's fault
    failed_addresses: tuple[str, ...] = ()
    bounced_ids: tuple[str, ...] = ()  # the Message-IDs of the returned message
    date: datetime | None = None  # by the sender's clock
    senders_fault: str = ""  # a bounce's words for why the judge's own account may not send
    if_person: "Reply | None" = None  # how it reads as a person's mail, if it only looks like a machine's
    unread: tuple[Unread, ...] = ()  # what the sender may have typed in a signature or a quote
    typed: tuple[str, ...] = ()  # what the sender typed, with "" between paragraphs; none from a machine
    sender_name: str = ""  # as From gives it, so not to be trusted
    recipients: tuple[str, ...] = ()  # the addresses in To and Cc, in lower case

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(filter(None, self.typed))


def read_mail(raw: bytes, size: int | None = None) -> Reply:
    """Read any bytes as a message, and never raise.

    For a message over the size limit, `raw` need only be its headers, with the true `size` beside them.
    """
    splitter = Splitter(raw)
    message = splitter.root
    problem = None
    try:
        _check_size(max(len(raw), size or 0))
        splitter.split()
    except Unreadable as refusal:
        problem = str(refusal)
    message_id = MESSAGE_ID.search(message.header("Message-ID"))
    name, sender = _sender(message)
    reply = Reply(
        kind="orders",
        sender=sender,
        sender_name=name,
        message_id=message_id[0] if message_id else "",
        subject=clean(message.subject()),
        keys=_keys(message),
        date=_date(message),
        recipients=_recipients(message),
    )
    machine = machines.recognise(message)
    if machine is None:
        return _as_persons(reply, message, problem)
    if_person = None if machine.certain else _as_persons(reply, message, problem)
    if machine.kind == "automatic":
        return replace(reply, kind="automatic", if_person=if_person)
    bounce = bounces.read_bounce(message)
    return replace(
        reply,
        kind="bounce",
        keys=_shortlist([*bounce.keys, *reply.keys]),
        failed=bounce.failed,
        failed_addresses=bounce.addresses,
        bounced_ids=bounce.message_ids,
        senders_fault=bounce.senders_fault,
        if_person=if_person,
    )


def _as_persons(reply: Reply, message: Part, problem: str | None) -> Reply:
    if problem is None:
        try:
            return _with_text(reply, message)
        except Unreadable as refusal:
            problem = str(refusal)
    return replace(reply, problem=problem, keys=_keys(message, text=_undecoded_text(message)))


def _check_size(size: int) -> None:
    if size > limits.MAX_MESSAGE_BYTES:
        raise Unreadable(
            f"The message is larger than {limits.MAX_MESSAGE_BYTES // _MEGABYTE} MB. "
            "Send it again without its attachments."
        )


def _sender(message: Part) -> tuple[str, str]:
    """Return the name and the address."""
    try:
        named = getaddresses([message.header("From")])
    except RecursionError:  # comments within comments
        return "", ""
    # A comma that is not in quotes, as in `Marsh, Ann <ann@example.org>`, makes a word into an "address".
    addresses = [address for _, address in named if "@" in address]
    usable = len(message.fields("From")) == 1 and len(addresses) == 1 and valid_address(addresses[0])
    return (clean(named[-1][0][:100]), addresses[0].lower()) if usable else ("", "")


def _recipients(message: Part) -> tuple[str, ...]:
    try:
        named = [each for name in ("To", "Cc") for each in getaddresses([message.header(name)])]
    except RecursionError:  # comments within comments
        return ()
    return tuple(address.lower() for _, address in named if "@" in address)


def _date(message: Part) -> datetime | None:
    try:
        date = parsedate_to_datetime(message.header("Date"))
        return date.replace(tzinfo=date.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def _with_text(reply: Reply, message: Part) -> Reply:
    if not reply.sender:
        raise Unreadable("The message's From header does not hold exactly one usable address.")
    lines = _all_lines(message)
    typed, unread = sort_lines(lines)
    own = list(filter(None, typed))
    if machines.is_reaction(own):
        return replace(reply, kind="automatic")
    if "-----BEGIN PGP MESSAGE-----" in own:
        raise Unreadable("The message is encrypted.")
    if len(own) > limits.MAX_OWN_LINES:
        raise Unreadable(f"The message has more than {limits.MAX_OWN_LINES:,} lines outside its quotes.")
    if sum(map(len, own)) > limits.MAX_OWN_CHARACTERS:
        raise Unreadable(
            f"The message has more than {limits.MAX_OWN_CHARACTERS:,} characters outside its quotes."
        )
    keys = _keys(message, own, "\n".join(line.text for line in lines))
    return replace(reply, keys=keys, unread=tuple(unread), typed=tuple(typed))


def _all_lines(message: Part) -> list[TextLine]:
    parts = message.text_parts()
    if not parts:
        raise Unreadable("The message has no text. Orders in an attachment are not read.")
    if sum(len(part.body) for part in parts) > limits.MAX_TEXT_BYTES:
        raise Unreadable(f"The message's text is larger than {limits.MAX_TEXT_BYTES // _MEGABYTE} MB.")
    lines: list[TextLine] = []
    for part in parts:
        lines += without_blanks(_lines_of(part))
        limits.check_lines(len(lines))
    return lines


def _lines_of(part: Part) -> Iterable[TextLine]:
    if part.content_type == "text/html":
        return html_lines(part.text())
    flowed = part.parameter("format").lower() == "flowed"
    return plain_lines(part.text(), flowed=flowed, delsp=part.parameter("delsp").lower() == "yes")


def _undecoded_text(message: Part) -> str:
    """Return enough of an unreadable message to find a key line, so that its sender can be told."""
    parts = [part for part in message.walk() if part.content_type.startswith("text/")]
    return "\n".join(part.content(limits.MAX_TEXT_BYTES).decode("latin-1") for part in parts[:2])


def _keys(message: Part, own: Sequence[str] = (), text: str = "") -> tuple[str, ...]:
    typed = dict.fromkeys(match[1] for line in own if (match := _KEY_LINE.search(line)))
    # Only the first quoted key line belongs to the report that is being answered.
    quoted = next((match[1] for match in _KEY_LINE.finditer(text) if match[1] not in typed), "")
    addressed = [value for name in ("To", "Delivered-To", "Cc") for value in message.fields(name)]
    plus_tags = re.findall(rf"\+({KEY.pattern})@", " ".join(addressed), KEY.flags)
    places = [*typed, *plus_tags, *message.fields("In-Reply-To"), quoted, message.subject()]
    references = find_keys(" ".join(message.fields("References")))
    return _shortlist([*find_keys(" ".join(places)), *reversed(references)])


def _shortlist(keys: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(keys))[: limits.MAX_KEYS]
