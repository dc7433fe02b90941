"""What the daemon asks of any mailbox and any way of sending, and how they fail."""

import ssl
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from threading import Event
from typing import Protocol

from adjudicator.errors import OperatorError
from adjudicator.keys import mask_keys
from adjudicator.plain_text import printable

NOTE_WORD = "TitanJudgeNote"
"""In the subject of the judge's notes to itself. It is one word because Gmail searches by words."""
_MAX_QUOTE = 300


class ServerError(OperatorError):
    """The server cannot be used at all for now. No one message is to blame."""


class Deferred(Exception):
    """This message was not taken, and may be later."""


class Refused(Exception):
    """This message will never be taken."""


@dataclass(frozen=True)
class Arrival:
    raw: bytes  # only the headers, if `size` is over the limit
    size: int
    arrived_at: datetime


@dataclass(frozen=True)
class Unfetched:
    """A message that is in the mailbox, but whose text could not be had."""

    place: str  # where it is, in words by which both the mailbox and the operator can find it
    reason: str
    headers: bytes = b""
    arrived_at: datetime | None = None


@dataclass(frozen=True)
class Cursor:
    folder: str
    uid_validity: int
    last_uid: int


class ReadingRecord(Protocol):
    """Remembers what has been read, so that a mailbox need not."""

    def cursors(self) -> Mapping[str, Cursor]:
        """By folder. Empty before the first start."""

    def first_sent_at(self) -> datetime | None:
        """When the judge first sent mail, if it ever has."""

    def seen(self, marks: Collection[str]) -> set[str]:
        """The marks among `marks` that have been recorded."""

    def unfetched(self) -> list[str]:
        """The places of the messages to try again."""

    def add(
        self,
        arrival: Arrival | Unfetched | None = None,
        *,
        cursors: Collection[Cursor] = (),
        marks: Collection[str] = (),
        retried: str = "",
    ) -> None:
        """Store all of this durably, or none of it. `retried` is the place of a message tried again."""


class Mailbox(Protocol):
    def look(self, record: ReadingRecord, stop: Event) -> None:
        """Record all the mail that is new, unless `stop` is set first."""

    def has_subject(self, word: str) -> bool:
        """Whether any message, read or not, has this word in its subject."""

    def wait(self, stop: Event) -> bool:
        """Wait for a minute at most, and say whether it is worth looking again."""

    def close(self) -> None:
        """Let go of any connection. The next look makes another."""


class Courier(Protocol):
    def send(self, recipient: str, raw: bytes) -> None:
        """Hand one message over, or raise ServerError, Deferred or Refused."""

    def close(self) -> None:
        """Let go of any connection. The next message makes another."""


def quote(text: object) -> str:
    """Somebody else's words as one short line, with no key and no control character."""
    return printable(" ".join(mask_keys(str(text)).split())[:_MAX_QUOTE])


def explain(error: BaseException) -> str:
    """Why a connection failed, and what to change where that is plain."""
    cause: BaseException | None = error
    while cause is not None:
        match cause:
            case ssl.SSLCertVerificationError():
                return (
                    f"its certificate is not trusted ({cause.verify_message.rstrip('.')}); "
                    "check host, or set ca_file for a private CA"
                )
            case ssl.SSLError(reason="WRONG_VERSION_NUMBER" | "RECORD_LAYER_FAILURE"):
                return 'it does not speak TLS on that port; try security = "starttls"'
            case TimeoutError():
                return "it did not answer in time; check port and security"
            case ConnectionRefusedError():
                return "nothing is listening there; check host and port"
        cause = cause.__cause__
    return quote(error).rstrip(".") or type(error).__name__
