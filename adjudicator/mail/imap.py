"""Reading an IMAP account. Nothing in it is ever flagged, moved or deleted."""

import hashlib
import logging
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from threading import Event

from adjudicator.config import ImapConfig
from adjudicator.mail import limits
from adjudicator.mail.imap_connection import Fetched, Folder, ImapConnection, NotGiven
from adjudicator.mail.transport import NOTE_WORD, Arrival, Cursor, ReadingRecord, Unfetched, quote

log = logging.getLogger(__name__)

INBOX = "INBOX"
# Starred and Important only repeat what is in other folders.
_SKIPPED_FLAGS = {rb"\noselect", rb"\nonexistent", rb"\sent", rb"\drafts", rb"\flagged", rb"\important"}
_SKIPPED_NAMES = {"sent", "sent items", "sent mail", "sent messages", "drafts", "outbox"}
_SUMMARY = ["INTERNALDATE", "RFC822.SIZE", "FLAGS", "BODY.PEEK[HEADER.FIELDS (MESSAGE-ID)]"]
_HEADERS = f"BODY.PEEK[HEADER]<0.{limits.MAX_HEADER_BYTES}>"
_BATCH = 200
_CLOCK_SKEW = timedelta(minutes=5)
_PLACE = re.compile(r"UID (\d+) of (.*) \((\d+)\)", re.DOTALL)

# Without `poll_seconds`, these keep an idle judge under 10,000 commands a day.
_SHORTEST_IDLE, _LONGEST_IDLE = 0.1, 60
_POLL_SECONDS = 15
_SECONDS_PER_FOLDER = 30
_SHORTEST_ROUND, _LONGEST_ROUND = 120, 600


class ImapMailbox:
    """Reads every folder but Sent and Drafts, since filters, plus-addresses and people all move mail."""

    def __init__(self, config: ImapConfig) -> None:
        self._config = config
        self._server = ImapConnection(config)
        self.name = self._server.name
        self._next_look = self._next_retry = 0.0
        self._inbox_read_to = 0
        self._idle_seconds = _SHORTEST_IDLE
        self._read_as: dict[str, Folder] = {}  # each folder as it stood before it was last searched
        self._unreadable: set[str] = set()

    def look(self, record: ReadingRecord, stop: Event) -> None:
        with self._server.talking():
            cursors = record.cursors()
            if not cursors:
                self._leave_old_mail_alone(record)
                cursors = record.cursors()
            to_retry = record.unfetched() if time.monotonic() >= self._next_retry else []
            self._inbox_read_to = self._read_inbox(cursors.get(INBOX), record, stop)
            folders = self.folders()
            for name in folders[1:]:
                with self._passing_over(name):
                    if not stop.is_set() and self._has_news(self._server.status(name), cursors.get(name)):
                        self._read(self._server.open(name), cursors.get(name), record, stop)
            for place in to_retry:
                self._retry(place, folders, record)
        pause = min(max(_SECONDS_PER_FOLDER * len(folders), _SHORTEST_ROUND), _LONGEST_ROUND)
        self._next_look = time.monotonic() + (self._config.poll_seconds or pause)
        if self._next_retry <= time.monotonic():
            self._next_retry = self._next_look

    def wait(self, stop: Event) -> bool:
        with self._server.talking():
            if self._server.idles():
                news = self._inbox_has_news() or self._idle(stop)
            else:
                stop.wait(min(self._next_look - time.monotonic(), _POLL_SECONDS))
                news = time.monotonic() < self._next_look and self._inbox_has_news()
        if news:
            self._idle_seconds = _SHORTEST_IDLE
        return news or time.monotonic() >= self._next_look

    def close(self) -> None:
        self._server.close()
        self._next_retry, self._read_as = 0.0, {}

    def idles(self) -> bool:
        with self._server.talking():
            return self._server.idles()

    def folders(self) -> list[str]:
        """The folders that are read, the inbox first."""
        skipped = _SKIPPED_NAMES | {name.casefold() for name in self._config.skip_folders}
        with self._server.talking():
            return [INBOX] + [
                name
                for name, names, flags in self._server.list_folders()
                if name.upper() != INBOX and not flags & _SKIPPED_FLAGS and not names & skipped
            ]

    def has_subject(self, word: str) -> bool:
        with self._server.talking():
            for name in self.folders():
                with self._passing_over(name):
                    self._server.open(name)
                    if self._server.search("SUBJECT", word):
                        return True
        return False

    def find_delivered(self, word: str) -> tuple[str, bytes] | None:
        """The folder and headers of a message with this word in its subject, other than the sender's copy."""
        with self._server.talking():
            listed = self._server.list_folders()
            all_mail = {name for name, names, flags in listed if rb"\all" in flags or "all mail" in names}
            for name in self.folders():
                # Gmail gives even the sender's copy a Received line.
                delivered = (
                    rb"(?im)^Delivered-To:" if name in all_mail else rb"(?im)^(?:Delivered-To|Received):"
                )
                with self._passing_over(name):
                    self._server.open(name)
                    for uid in self._server.search("SUBJECT", word):
                        headers = self._fetch(uid, _HEADERS)
                        if name == INBOX or re.search(delivered, headers):
                            return name, headers
        return None

    @contextmanager
    def _passing_over(self, name: str) -> Iterator[None]:
        """One broken folder must not stop every game. Its cursor stays put, so no mail in it is skipped."""
        try:
            yield
        except NotGiven as error:
            if name == INBOX:
                raise
            if name not in self._unreadable:
                log.warning("Cannot read the folder %s: %s", quote(name), error)
            self._unreadable.add(name)
        else:
            self._unreadable.discard(name)

    def _inbox_if_open(self) -> Folder | None:
        opened = self._server.opened
        return opened if opened and opened.name == INBOX else None

    def _read_inbox(self, cursor: Cursor | None, record: ReadingRecord, stop: Event) -> int:
        """Opens the inbox only if it has news, since opening a large folder is costly for a server."""
        if inbox := self._inbox_if_open():
            self._server.catch_up()
        elif self._has_news(status := self._server.status(INBOX), cursor):
            inbox = self._server.open(INBOX)
        else:
            return _read_to(status, cursor)
        return self._read(inbox, cursor, record, stop)

    def _inbox_has_news(self) -> bool:
        """Leaves the inbox open, so that what comes later is announced."""
        if self._inbox_if_open() and self._server.idles():
            return bool(self._uids_after(self._inbox_read_to))
        inbox = self._server.open(INBOX)
        read = self._read_as.get(INBOX, inbox)
        return self._has_news(inbox, Cursor(INBOX, read.validity, self._inbox_read_to))

    def _idle(self, stop: Event) -> bool:
        # Mail that comes just before IDLE may never be announced, so after any mail the waits start short.
        spell, self._idle_seconds = self._idle_seconds, min(3 * self._idle_seconds, _LONGEST_IDLE)
        return self._server.idle(min(self._next_look, time.monotonic() + spell), stop)

    def _has_news(self, folder: Folder, cursor: Cursor | None) -> bool:
        # The last UID may be a message that has gone, so a folder that has not changed is not searched again.
        if not folder.messages or folder == self._read_as.get(folder.name):
            return False
        return folder.next_uid is None or folder.next_uid > _read_to(folder, cursor) + 1

    def _read(self, folder: Folder, cursor: Cursor | None, record: ReadingRecord, stop: Event) -> int:
        """Record what is new in the open folder, and return the last UID read."""
        if cursor and cursor.uid_validity != folder.validity:
            log.warning("The folder %s was renumbered, so it is being read again.", quote(folder.name))
            record.add(cursors=[Cursor(folder.name, folder.validity, 0)])
        recorded = last_uid = _read_to(folder, cursor)
        uids = self._uids_after(last_uid)
        for batch in self._summaries(uids):
            old = record.seen([_mark(summary) for summary in batch.values() if summary])
            for uid, summary in batch.items():
                if stop.is_set():
                    return last_uid
                last_uid = uid
                if not summary or (_mark(summary) not in old and rb"\Draft" not in summary.get(b"FLAGS", ())):
                    arrival = self._arrival(folder, uid, summary)
                    record.add(arrival, cursors=[Cursor(folder.name, folder.validity, uid)])
                    recorded = uid
        if recorded != last_uid:
            record.add(cursors=[Cursor(folder.name, folder.validity, last_uid)])
        self._read_as[folder.name] = folder
        return last_uid

    def _retry(self, place: str, folders: list[str], record: ReadingRecord) -> None:
        """Gives up on a message that was moved or renumbered, since it will be found in its new place."""
        arrival: Arrival | Unfetched | None = None
        if (found := _PLACE.fullmatch(place)) and found[2] in folders:
            uid = int(found[1])
            try:
                folder = self._server.open(found[2])
                if folder.validity == int(found[3]) and self._server.search("UID", str(uid)):
                    arrival = self._arrival(folder, uid, next(self._summaries([uid]))[uid])
            except NotGiven as error:
                arrival = Unfetched(place, str(error))
        record.add(arrival, retried=place)

    def _leave_old_mail_alone(self, record: ReadingRecord) -> None:
        """Mark each old message, not just a UID, so that it stays old if it is moved or renumbered."""
        first_sent_at = record.first_sent_at()
        cursors, marks = [], []
        for name in self.folders():
            with self._passing_over(name):
                folder = self._server.open(name)
                uids = self._uids_after(0)
                last_uid = max(uids, default=0)
                notes = set(self._server.search("SUBJECT", NOTE_WORD)) if uids else set()
                for uid, summary in (each for batch in self._summaries(uids) for each in batch.items()):
                    may_be_a_reply = first_sent_at and (
                        not summary or _arrived_at(summary) >= first_sent_at - _CLOCK_SKEW
                    )
                    # A rollback may have gone back to before the first look, so notes are always read.
                    if may_be_a_reply or uid in notes:
                        last_uid = min(last_uid, uid - 1)
                    elif summary:
                        marks.append(_mark(summary))
                cursors.append(Cursor(name, folder.validity, last_uid))
        record.add(cursors=cursors, marks=marks)
        log.info("First look at this mailbox. Older messages left alone: %d.", len(marks))

    def _uids_after(self, uid: int) -> list[int]:
        # "n:*" matches the last message even when that is below n.
        return [found for found in self._server.search("UID", f"{uid + 1}:*") if found > uid]

    def _summaries(self, uids: list[int], size: int = _BATCH) -> Iterator[dict[int, Fetched | None]]:
        """Each message's date, size and flags, in batches. None if the server will not describe a message."""
        for start in range(0, len(uids), size):
            batch = uids[start : start + size]
            try:
                given = self._server.fetch(batch, _SUMMARY)
            except NotGiven:
                if len(batch) > 1:  # one message fails its whole batch
                    yield from self._summaries(batch, (len(batch) + 1) // 2)
                    continue
                given = {}
            yield {uid: given[uid] if _is_whole(given.get(uid, {})) else None for uid in batch}

    def _arrival(self, folder: Folder, uid: int, summary: Fetched | None) -> Arrival | Unfetched:
        reason, headers = "the server would not describe it", b""
        if summary:
            size = summary[b"RFC822.SIZE"]
            oversize = size > limits.MAX_MESSAGE_BYTES
            try:
                raw = self._fetch(uid, _HEADERS if oversize else "BODY.PEEK[]")
            except NotGiven as error:
                reason = str(error)
            else:
                # Some servers only estimate the size.
                return Arrival(raw, size if oversize else len(raw), _arrived_at(summary))
        with suppress(NotGiven):
            headers = self._fetch(uid, _HEADERS)
        place = f"UID {uid} of {folder.name} ({folder.validity})"
        return Unfetched(place, reason, headers, _arrived_at(summary) if summary else None)

    def _fetch(self, uid: int, section: str) -> bytes:
        if not (text := _section(self._server.fetch([uid], [section]).get(uid, {}))):
            raise NotGiven("the server gave no text")
        return text


def _read_to(folder: Folder, cursor: Cursor | None) -> int:
    return cursor.last_uid if cursor and cursor.uid_validity == folder.validity else 0


def _is_whole(summary: Fetched) -> bool:
    return bool(summary.get(b"INTERNALDATE")) and summary.get(b"RFC822.SIZE") is not None


def _section(fetched: Fetched) -> bytes | None:
    # Servers spell the section's name back in various ways.
    names = (name for name in fetched if name.startswith(b"BODY["))
    return next((fetched[name] for name in names), None)


def _arrived_at(summary: Fetched) -> datetime:
    moment: datetime = summary[b"INTERNALDATE"]
    return moment.astimezone(UTC)


def _mark(summary: Fetched) -> str:
    facts = f"{_arrived_at(summary)} {summary[b'RFC822.SIZE']} ".encode() + (_section(summary) or b"").strip()
    return hashlib.sha256(facts).hexdigest()[:32]
