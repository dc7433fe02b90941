"""From the mailbox into the database, each message once."""

import hashlib
import logging
import re
from collections.abc import Callable, Collection
from dataclasses import asdict
from datetime import datetime
from email.parser import BytesHeaderParser
from threading import Event
from typing import Any

from sqlalchemy import bindparam
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import Session, col, delete, func, select

from adjudicator.addresses import same_mailbox
from adjudicator.config import Config
from adjudicator.daemon.dispatch import MAX_FAILURES
from adjudicator.keys import find_keys
from adjudicator.mail import limits, read_mail
from adjudicator.mail.mime import END_OF_HEADERS
from adjudicator.mail.transport import NOTE_WORD, Arrival, Cursor, Mailbox, ServerError, Unfetched, quote
from adjudicator.store import notes
from adjudicator.store.database import Database
from adjudicator.store.mail import UNFETCHED, FolderCursor, Incoming, IncomingStatus, Outgoing, SeenMark

log = logging.getLogger(__name__)

NOTES_IN_MAILBOX = f"the mailbox holds a judge's notes to itself (with {NOTE_WORD} in the subject)"
WHAT_TO_DO = "Run `adjudicator restore`, or `adjudicator start-afresh` to give the old games up."

# The headers that the sender's program wrote. Those that servers add differ from one delivery to the next.
_OWN_HEADER = re.compile(
    rb"^(?:from|to|cc|date|subject|message-id|in-reply-to|references):.*(?:\n[ \t].*)*",
    re.IGNORECASE | re.MULTILINE,
)
_IS_UNFETCHED = col(Incoming.digest).startswith(UNFETCHED)
_BATCH = 500
_MOST_KEYS = 50
_LONGEST_NOTE = 2**21

_SET_CURSOR = insert(FolderCursor).prefix_with("OR REPLACE")
_ADD_IF_NEW = insert(Incoming).on_conflict_do_nothing(["digest"])
_MARK = insert(SeenMark).on_conflict_do_nothing()
# Gmail shows one message in several folders, and may give its text in only one.
_IS_A_COPY = (
    *(getattr(Incoming, name) == bindparam(name) for name in ("sender", "arrived_at", "message_id")),
    col(Incoming.message_id) != "",
)
_COPY = select(Incoming.id).where(*_IS_A_COPY)
_DROP_UNFETCHED_COPIES = delete(Incoming).where(_IS_UNFETCHED, *_IS_A_COPY)


class Intake:
    """Looks at the mailbox, and keeps the record of what has been read."""

    def __init__(
        self,
        config: Config,
        database: Database,
        mailbox: Mailbox,
        clock: Callable[[], datetime],
        news: Event,
        recover: Callable[[Session], None],
    ) -> None:
        """`recover` is the judge's work after a rollback."""
        self.has_read_all = False  # at least once since the start
        self._recover = recover
        self.read_at: datetime | None = None  # all that arrived before this is stored; None after a failure
        self._address = config.judge.address
        self._account = f"{config.imap.username} at {config.imap.host}".lower() if config.imap else ""
        self._database = database
        self._mailbox = mailbox
        self._clock = clock
        self._news = news

    def look(self, stop: Event) -> None:
        began = self._clock()
        try:
            if not self.has_read_all:
                self._refuse_another_judges_mailbox()
            self._mailbox.look(self, stop)
        except Exception:
            self.read_at = None
            raise
        if not stop.is_set():
            if not self.has_read_all:  # only now, so that one recovery takes in all the notes
                with self._database.transaction() as session:
                    self._recover(session)
            self.read_at, self.has_read_all = began, True
            self._news.set()

    def _refuse_another_judges_mailbox(self) -> None:
        """For a database that was made while the mailbox could not be read."""
        if self._database.rows(notes.IS_UNCHECKED):
            if self._mailbox.has_subject(NOTE_WORD):
                raise ServerError(f"The database is new, but {NOTES_IN_MAILBOX}. {WHAT_TO_DO}")
            with self._database.transaction() as session:
                notes.judge_row(session).mailbox_unchecked = False

    def cursors(self) -> dict[str, Cursor]:
        rows = self._database.rows(select(FolderCursor).where(FolderCursor.account == self._account))
        return {row.folder: Cursor(row.folder, row.uid_validity, row.last_uid) for row in rows}

    def first_sent_at(self) -> datetime | None:
        with self._database.reading() as session:
            return session.scalar(select(func.min(Outgoing.sent_at)))

    def seen(self, marks: Collection[str]) -> set[str]:
        wanted = list(marks)
        batches = (wanted[start : start + _BATCH] for start in range(0, len(wanted), _BATCH))
        queries = (select(SeenMark.mark).where(col(SeenMark.mark).in_(batch)) for batch in batches)
        return {row.mark for query in queries for row in self._database.rows(query)}

    def unfetched(self) -> list[str]:
        to_try = (Incoming.status == IncomingStatus.WAITING, Incoming.failures < MAX_FAILURES, _IS_UNFETCHED)
        with self._database.reading() as session:
            digests = session.exec(select(Incoming.digest).where(*to_try))
            return [digest.removeprefix(UNFETCHED) for digest in digests]

    def add(
        self,
        arrival: Arrival | Unfetched | None = None,
        *,
        cursors: Collection[Cursor] = (),
        marks: Collection[str] = (),
        retried: str = "",
    ) -> None:
        mail = self._incoming(arrival) if isinstance(arrival, Arrival) else None
        with self._database.transaction() as session:
            if isinstance(arrival, Arrival) and _shows_rollback(session, arrival) and self.has_read_all:
                self._recover(session)
            if isinstance(arrival, Unfetched):
                self._note_failure(session, arrival)
            elif retried:
                session.exec(delete(Incoming).where(col(Incoming.digest) == UNFETCHED + retried))
            connection = session.connection()
            if mail and connection.execute(_ADD_IF_NEW, mail).rowcount:
                connection.execute(_DROP_UNFETCHED_COPIES, mail)
            for cursor in cursors:
                connection.execute(_SET_CURSOR, {"account": self._account, **asdict(cursor)})
            if marks:
                connection.execute(_MARK, [{"mark": mark} for mark in marks])
        if arrival:
            self._news.set()

    def _note_failure(self, session: Session, failure: Unfetched) -> None:
        """Store a placeholder row, so that the mail is listed and its sender cannot be found late."""
        digest = UNFETCHED + failure.place
        mail = session.exec(select(Incoming).where(Incoming.digest == digest)).first()
        if mail is None:
            known = self._incoming(Arrival(failure.headers, 0, failure.arrived_at or self._clock()))
            if known is None or session.scalar(_COPY, known):
                return
            mail = Incoming(**known)
            mail.digest = digest
            session.add(mail)
        mail.failures += 1
        mail.error = f"{quote(failure.place)} cannot be fetched: {failure.reason}"
        session.flush()  # which gives a new row its id
        log.warning("Mail in-%d is held up: %s", mail.id, mail.error)

    def _incoming(self, arrival: Arrival) -> dict[str, Any] | None:
        """The columns of a message's row, or None if it is the judge's own mail."""
        headers = _headers(arrival)
        # Only the headers are parsed here. The rest waits for dispatch, which counts attempts in case of a
        # crash.
        reply = read_mail(headers)
        if same_mailbox(reply.sender, self._address) and reply.kind == "automatic":
            return None  # the judge's notes, and its reports, which Gmail files under All Mail
        raw = headers if arrival.size > limits.MAX_MESSAGE_BYTES else arrival.raw
        return {
            "digest": _digest(headers, raw[len(headers) :]),
            "sender": reply.sender,
            "message_id": reply.message_id,
            "size": arrival.size,
            "arrived_at": arrival.arrived_at,
            "status": IncomingStatus.WAITING,
            "raw": raw,
        }


def _headers(arrival: Arrival) -> bytes:
    gap = END_OF_HEADERS.search(arrival.raw, 0, limits.MAX_HEADER_BYTES)
    return arrival.raw[: gap.end() if gap else limits.MAX_HEADER_BYTES]


def _shows_rollback(session: Session, arrival: Arrival) -> bool:
    headers, body = _headers(arrival).decode("latin-1"), b""
    if NOTE_WORD in headers:
        # This parser undoes a server's re-encoding of the body, and does not look into MIME parts.
        decoded = BytesHeaderParser().parsebytes(arrival.raw[:_LONGEST_NOTE]).get_payload(decode=True)
        body = decoded if isinstance(decoded, bytes) else b""
    return notes.examine(session, list(dict.fromkeys(find_keys(headers)))[:_MOST_KEYS], body)


def _digest(headers: bytes, body: bytes) -> str:
    own = sorted(b" ".join(line.split()) for line in _OWN_HEADER.findall(headers))
    return hashlib.sha256(b"\n".join(own) + b"\n\n" + body.replace(b"\r", b"").rstrip()).hexdigest()
