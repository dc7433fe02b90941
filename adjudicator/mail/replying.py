"""Play the part of a player's mail program, for the demo and for tests."""

from datetime import datetime
from email.utils import format_datetime, make_msgid

from adjudicator.mail.composing import serialise, subject_header, thread_headers
from adjudicator.mail.mime import Splitter


def compose_reply(report_raw: bytes, sender: str, orders: str, date: datetime) -> bytes:
    """Return what is sent when a player presses Reply on one of our messages and types above the quote."""
    splitter = Splitter(report_raw)
    splitter.split()
    report = splitter.root
    text = next(part for part in report.walk() if part.content_type == "text/plain").text()
    quote = "\n".join(f"> {line}".rstrip() for line in text.splitlines())
    attribution = f"On {report.header('Date')}, {report.header('From')} wrote:"
    headers = {
        "From": sender,
        "To": report.header("Reply-To") or report.header("From"),
        "Subject": subject_header("Re: " + report.subject().removeprefix("Re: ")),
        "Date": format_datetime(date),
        "Message-ID": make_msgid(domain=sender.rpartition("@")[2]),
        **thread_headers(report.header("Message-ID"), " ".join(report.fields("References")).split()),
    }
    return serialise(headers, f"{orders.rstrip()}\n\n{attribution}\n{quote}")
