"""Mail on its way in and out. These tables, never a mailbox flag, say what has been handled and sent."""

from datetime import datetime, timedelta
from enum import IntEnum, StrEnum

from sqlalchemy import Column, Enum, Index, Integer
from sqlmodel import Field, Session, col, func, select

from adjudicator.store.base import TableRow

KEEP_INCOMING, KEEP_SENT = timedelta(days=30), timedelta(days=7)
"""How long the text of a handled mail, and of a sent one, is kept."""
UNFETCHED = "unfetched: "
"""Opens the digest of a mail whose text could not be had. Its place in the mailbox follows."""
SENT_BACK = "sent back by the provider"
"""Opens the error of a letter that SMTP accepted although the account could not send."""
ALL_WAITS = f"{SENT_BACK}, so all mail waits"
"""Like `SENT_BACK`, but no mail at all is sent before that letter's next attempt."""


class IncomingStatus(StrEnum):
    WAITING = "waiting"
    HANDLED = "handled"
    SET_ASIDE = "set_aside"


class OutgoingStatus(StrEnum):
    QUEUED = "queued"
    SENT = "sent"
    STUCK = "stuck"
    DROPPED = "dropped"  # was stuck, and the operator gave it up


class Priority(IntEnum):
    """Lower goes first."""

    NOTE = -1  # from the judge to itself
    TURN = 0
    ANSWER = 1
    DIGEST = 2


def _status_column(statuses: type[StrEnum]) -> Column[str]:
    by_value = Enum(statuses, native_enum=False, length=16, values_callable=lambda kind: list(map(str, kind)))
    return Column(by_value, nullable=False)


class Incoming(TableRow, table=True):
    """A mail that reached the mailbox. A second delivery has the same digest and makes no second row."""

    __table_args__ = (
        Index("ix_incoming_status", "status", "arrived_at", "id"),
        Index("ix_incoming_sender", "sender", "status"),
    )

    id: int = Field(default=None, primary_key=True)
    digest: str = Field(unique=True)
    sender: str  # the From address in lower case, or "" if there is not exactly one; it proves nothing
    message_id: str = ""
    size: int  # more than len(raw) for an oversize mail, of which only the headers are kept
    arrived_at: datetime
    status: IncomingStatus = Field(default=IncomingStatus.WAITING, sa_column=_status_column(IncomingStatus))
    attempts: int = 0  # begun, including those that the process did not survive
    failures: int = 0  # attempts at which the judge raised, or the text could not be fetched
    error: str | None = None
    position: int | None = Field(default=None, unique=True)  # counts mail in the order it was handled
    discard_at: datetime | None = Field(default=None, index=True)  # when `raw` is to be emptied
    raw: bytes  # last, so that SQLite reads the other columns without paging through it


class Outgoing(TableRow, table=True):
    """A finished message to one recipient. Adding a row is all that it takes to send it."""

    __table_args__ = (
        Index("ix_outgoing_status", "status", "priority", "id"),
        Index("ix_outgoing_recipient", "recipient", "status", "id"),
    )

    id: int = Field(default=None, primary_key=True)
    message_id: str = Field(index=True)
    recipient: str
    game: str = ""  # for logs
    priority: int = Field(default=Priority.ANSWER, sa_type=Integer)
    created_at: datetime
    status: OutgoingStatus = Field(default=OutgoingStatus.QUEUED, sa_column=_status_column(OutgoingStatus))
    sent_at: datetime | None = Field(default=None, index=True)
    attempts: int = 0
    next_attempt_at: datetime | None = None
    error: str | None = None
    discard_at: datetime | None = Field(default=None, index=True)  # when `raw` is to be emptied
    raw: bytes


class FolderCursor(TableRow, table=True):
    """How far one IMAP folder has been read."""

    account: str = Field(primary_key=True)
    folder: str = Field(primary_key=True)
    uid_validity: int
    last_uid: int


class SeenMark(TableRow, table=True):
    """Mail not to fetch: a Maildir file already stored, or IMAP mail from before the first start."""

    mark: str = Field(primary_key=True)


class Pulse(TableRow, table=True):
    """The latest status of one part of the daemon, for `adjudicator health`."""

    part: str = Field(primary_key=True)
    at: datetime
    trouble: str | None = None


def sending_paused_until(session: Session, now: datetime) -> datetime | None:
    return session.scalar(
        select(func.max(Outgoing.next_attempt_at)).where(
            Outgoing.status == OutgoingStatus.QUEUED,
            col(Outgoing.next_attempt_at) > now,
            col(Outgoing.error).startswith(ALL_WAITS),
        )
    )
