"""Learn from a bounce which message failed, and whose fault that was."""

import re
from typing import NamedTuple

from adjudicator.addresses import valid_address
from adjudicator.keys import find_keys
from adjudicator.mail.mime import MESSAGE_ID, Part
from adjudicator.reply_marker import MARKER

STATUS_TYPES = {"message/delivery-status", "message/global-delivery-status"}

SENDERS_FAULT = re.compile(
    # Gmail
    r"reached a limit for sending e?mail|daily (?:user )?sending (?:limit|quota) exceeded"
    # Microsoft 365: the mailbox is full, throttled or restricted, or its tenant is
    r"|\b5\.2\.2\b.{0,40}STOREDRV\.Submission|STOREDRV\.Submission\S{0,40}(?:Quota|OutboundSpam|SendAsDenied)"
    r"|bad outbound sender|(?<![\d.])5\.(?:1\.90|2\.25[1-5]|7\.(?:23[236]|705|708|750))(?!\.?\d)",
    re.IGNORECASE,
)
"""How providers say that an account may not send for now. No recipient's server says any of this."""

_SERVICE = re.compile(
    r"^(?:<>)?$|(?:no[-_.]?reply|nobody|daemon|deliver|bounce|admin|system)[^@]{0,64}(?:@|<>)",
    re.IGNORECASE,
)
_NOT_FAILURES = {"delayed", "delivered", "deliverable", "relayed", "expanded"}
_DELAY = re.compile(
    r"\bdelay|postponed|warning (?:message )?only|delivery warning|still being retried|not yet been delivered"
    r"|will (?:keep|continue) (?:trying|to (?:try|be made))",
    re.IGNORECASE,
)
_FOR_GOOD = re.compile(
    r"permanent|giv(?:en|ing) up|gave up|(?:has|time) expired|stopped trying", re.IGNORECASE
)
_REFUSAL_CODE = re.compile(r"\b5[0-7]\d[ -]#?5\.\d\.\d|\b55[0-4][ :]+[<a-z]", re.IGNORECASE)
_FAILURE = re.compile(
    rf"{_REFUSAL_CODE.pattern}|undeliver|non-?deliver|returned mail|failure notice|fail\w* (?:to )?deliver"
    r"|deliver\w* (?:\S+ ){0,6}(?:fail|(?<!\bin )error|problem)"  # disclaimers say "delivered in error"
    r"|(?:n't|not|unable to) (?:be |been |able to )?(?:deliver|reach the following)|message was not sent"
    r"|(?:unknown|invalid|no such) (?:user|recipient|mailbox)|user (?:unknown|not found)"
    r"|mailbox (?:is )?full|over quota|quota exceeded|unzustellbar|non remis|no se puede entregar",
    re.IGNORECASE,
)
_RETURNED_MESSAGE = re.compile(
    rf"^[> ]*(?:Received|Return-Path|From|Message-ID):|{re.escape(MARKER)}", re.IGNORECASE | re.MULTILINE
)
_RETURNED_ID = re.compile(
    rf"^[> \t]{{0,8}}Message-ID:\s{{0,20}}({MESSAGE_ID.pattern})", _RETURNED_MESSAGE.flags
)
_OUR_SUBJECT = re.compile(r'\[Titan[^\n"”]*')  # a game or a player may be called anything
_ENOUGH_OF_A_PART = 32 * 1024
_ENOUGH_PARTS = 8
_ENOUGH_OF_A_NOTICE = 4 * 1024


class Bounce(NamedTuple):
    failed: bool  # for good, and at the recipient's end
    senders_fault: str  # the provider's words, if it is our own account that may not send
    addresses: tuple[str, ...]
    message_ids: tuple[str, ...]
    keys: tuple[str, ...]


def reads_as_bounce(message: Part, *, automatic: bool, responder: bool) -> bool:
    """Whether a mail that has none of a bounce's headers reports a failed delivery.

    People write of failures too, even in out-of-office replies. So words of failure count only in the
    subject, from a service's address, or with our message handed back. From any other machine, only a
    server's refusal code counts. A service that hands back our headers needs no such words.
    """
    if _FAILURE.search(_subject(message)):
        return True
    texts, service = _texts(message), _SERVICE.search(message.header("From"))
    handed_back = any(_RETURNED_ID.search(text) for _, text in texts)
    if not (handed_back or ((automatic or service) and not responder)):
        return False
    notice = _notice(message, texts)
    words = _FAILURE if service or handed_back or any(MARKER in text for _, text in texts) else _REFUSAL_CODE
    return bool((service and handed_back) or words.search(notice) or SENDERS_FAULT.search(notice))


def read_bounce(message: Part) -> Bounce:
    texts = _texts(message)
    # The returned report is left out of these, since its press may say anything.
    notice = _notice(message, texts)
    status = "\n\n".join(text for kind, text in texts if kind in STATUS_TYPES)
    failed, addresses = _from_status(status) or _from_notice(message, notice)
    fault = SENDERS_FAULT.search(" ".join(f"{status} {notice}".split())) if failed else None
    returned = "\n".join(text for _, text in texts)
    # Some servers hand back our message as a bare part, so that its headers are the part's own.
    bare = " ".join(part.header("Message-ID") for part in message.children)
    ids = _RETURNED_ID.findall(returned) + MESSAGE_ID.findall(f"{bare} {message.header('In-Reply-To')}")
    ids += MESSAGE_ID.findall(" ".join(message.fields("References")))[-1:]
    return Bounce(
        failed and not fault,
        fault[0] if fault else "",
        tuple(dict.fromkeys(address.lower() for address in addresses if valid_address(address))),
        tuple(dict.fromkeys(ids)),
        tuple(find_keys(" ".join([*ids, returned]))),
    )


def _texts(message: Part) -> list[tuple[str, str]]:
    leaves = [part for part in message.walk() if not part.children and "image/" not in part.content_type]
    return [
        (part.content_type, part.content(_ENOUGH_OF_A_PART).decode(errors="replace"))
        for part in leaves[:_ENOUGH_PARTS]
    ]


def _subject(message: Part) -> str:
    return _OUR_SUBJECT.sub("", message.subject())


def _notice(message: Part, texts: list[tuple[str, str]]) -> str:
    """The subject and the server's own words."""
    text = texts[0][1][:_ENOUGH_OF_A_NOTICE] if texts else ""
    words = _OUR_SUBJECT.sub("", _RETURNED_MESSAGE.split(text, maxsplit=1)[0])
    return " ".join(f"{_subject(message)} {words}".split())


def _from_status(status: str) -> tuple[bool, list[str]] | None:
    """Read the delivery-status fields (RFC 3464), if there are any."""
    action = re.compile(r"^Action: *(\w+)", re.IGNORECASE | re.MULTILINE)
    recipient = re.compile(r"^(?:Original|Final)-Recipient:(?:[ \w-]*;)?\s*<?([^\s<>]+)", action.flags)
    blocks = [(match[1], block) for block in re.split(r"\n\r?\n", status) if (match := action.search(block))]
    failures = [block for outcome, block in blocks if outcome.lower() not in _NOT_FAILURES]
    return (bool(failures), recipient.findall("\n".join(failures))) if blocks else None


def _from_notice(message: Part, notice: str) -> tuple[bool, list[str]]:
    """Read a bounce that is only prose."""
    if named := message.header("X-Failed-Recipients"):
        return True, re.split(r"[\s,<>]+", named)
    if _DELAY.search(notice) and not _FOR_GOOD.search(notice):
        return False, []
    ends = f"{message.header('From')} {message.header('To')}".lower()
    return True, [each for each in re.findall(r"[\w.+-]{1,64}@[\w.-]*\w", notice) if each.lower() not in ends]
