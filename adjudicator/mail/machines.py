"""Recognise mail that no person wrote."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from adjudicator.mail import bounces
from adjudicator.mail.mime import Part

RESPONDERS_SUBJECT = re.compile(
    "(?:automatic reply|auto(?:-?reply)?|out of office(?: autoreply)?):", re.IGNORECASE
)

_DAEMON = re.compile(r"(?:^|[<\s\"])mail(?:er)?[-_. ]?daemon(?:[@>\"]| ?[(<]|$)", re.IGNORECASE)
_POSTMASTER = re.compile(r"(?:^|[<\s\"])post[-_.]?master(?:[@>\"]| ?[(<]|$)", re.IGNORECASE)
_AUTOMATIC_TYPES = {"multipart/report", "text/vnd.google.email-reaction+json"}
_OTHER_REPORTS = {"message/disposition-notification", "message/feedback-report"}
# X-Auto-Response-Suppress is in neither table, since people's mail carries it too.
_MACHINES_HEADERS = {
    "Return-Path": "< ?>|<?mailer-daemon",
    "Auto-Submitted": r"(?!no\b).",
    "Precedence": "junk|auto_reply",
    "X-Precedence": "auto_reply",
    "X-Autoreply": r"(?!no\b)",
    "X-Autorespond": "",
    "X-Apple-Action": "vacation",
}
_DOUBTFUL_HEADERS = {
    "Precedence": "list",
    "List-Id": "",
    "From": r"(?:[^<]*<)?(?:do[-_.]?)?not?[-_.]?reply@",
    "Subject": RESPONDERS_SUBJECT.pattern,
}
_REACTION = re.compile(r".{0,100} reacted to your message:?")


class Machine(NamedTuple):
    kind: Literal["automatic", "bounce"]
    certain: bool  # if not, a person's mail can look the same


def recognise(message: Part) -> Machine | None:
    types = {part.content_type for part in message.walk()}
    report_type, sender = message.parameter("report-type").lower(), message.header("From")
    has_status = report_type == "delivery-status" or types & bounces.STATUS_TYPES
    if has_status or message.fields("X-Failed-Recipients"):
        return Machine("bounce", certain=True)
    if report_type or types & _OTHER_REPORTS:
        # Dovecot reports a full mailbox in the form of a read receipt.
        rejected = "rejected" in message.header("Auto-Submitted").lower()
        return Machine("bounce" if rejected else "automatic", certain=True)
    if _DAEMON.search(sender) or message.content_type == "multipart/report":
        return Machine("bounce", certain=True)
    bulk = _has_any(message, {"Precedence": "bulk"}) and not message.fields("List-Id")  # some lists say it
    marked = bool(bulk or types & _AUTOMATIC_TYPES) or _has_any(message, _MACHINES_HEADERS)
    doubtful = _has_any(message, _DOUBTFUL_HEADERS)
    responder = bool(RESPONDERS_SUBJECT.match(message.subject()))
    is_bounce = bounces.reads_as_bounce(message, automatic=marked or doubtful, responder=responder)
    if is_bounce or _POSTMASTER.search(sender):
        return Machine("bounce", certain=marked)
    if marked or doubtful or types - {"multipart/mixed"} == {"message/rfc822"}:  # the last: a spam complaint
        return Machine("automatic", certain=marked)
    return None


def is_reaction(own_lines: Sequence[str]) -> bool:
    """Spot Outlook's thumbs-up, which has no header to show it."""
    return 0 < len(own_lines) <= 2 and bool(_REACTION.fullmatch(own_lines[-1]))


def _has_any(message: Part, headers: dict[str, str]) -> bool:
    return any(
        re.match(pattern, value, re.IGNORECASE)
        for name, pattern in headers.items()
        for value in message.fields(name)
    )
