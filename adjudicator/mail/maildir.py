"""Maildirs in place of servers: for the demo, for trials, and for a judge on the mail server itself."""

import errno
import glob
import hashlib
import os
import re
import secrets
import shutil
import time
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from threading import Event

from adjudicator.addresses import valid_address
from adjudicator.errors import file_errors
from adjudicator.mail import limits
from adjudicator.mail.transport import Arrival, Deferred, ReadingRecord, Refused, ServerError, Unfetched

_GLANCE_SECONDS = 0.1
_LOOK_SECONDS = 5
_FILE = "the file "


class MaildirMailbox:
    """Reads `new` and `cur`, and moves each message that it has stored to `cur`, as mail readers do."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._known: set[str] = set()  # names in cur, to save asking the record each time
        self._changed_at = 0

    def look(self, record: ReadingRecord, stop: Event) -> None:
        try:
            create(self._folder)
            self._changed_at = self._last_change()
            for place in record.unfetched():
                name = glob.escape(place.removeprefix(_FILE))
                path = next(chain(self._folder.glob(f"*/{name}"), self._folder.glob(f"cur/{name}:*")), None)
                record.add(_read(path) if path else None, retried=place)
            # In this order, so that a file which moves meanwhile is met twice rather than never.
            files = self._files("new", known=set()) + self._files("cur", self._known)
            seen = record.seen([mark for _, _, mark in files])
            for _, path, mark in sorted(files):
                if stop.is_set():
                    return
                with suppress(FileNotFoundError):  # somebody moved it, and the next look finds it
                    if mark not in seen:
                        record.add(_read(path), marks=[mark])
                    self._put_away(path)
        except OSError as error:
            raise ServerError(f"Cannot read {error.filename or self._folder}: {error.strerror}.") from None

    def has_subject(self, word: str) -> bool:
        subject = re.compile(rb"^Subject:.*" + re.escape(word.encode()), re.MULTILINE)
        for path in chain(self._folder.glob("new/*"), self._folder.glob("cur/*")):
            with suppress(OSError), path.open("rb") as file:
                if subject.search(file.read(limits.MAX_HEADER_BYTES)):
                    return True
        return False

    def wait(self, stop: Event) -> bool:
        end = time.monotonic() + _LOOK_SECONDS
        with suppress(OSError):  # for the next look to report
            while self._last_change() == self._changed_at and time.monotonic() < end:
                if stop.wait(_GLANCE_SECONDS):
                    break
        return True

    def close(self) -> None:
        """There is no connection."""

    def _last_change(self) -> int:
        return (self._folder / "new").stat().st_mtime_ns

    def _files(self, part: str, known: set[str]) -> list[tuple[int, Path, str]]:
        """The time, path and mark of each file in a subfolder, apart from the `known` names."""
        files = []
        for name in set(os.listdir(self._folder / part)) - known:  # noqa: PTH208 (far quicker)
            path = self._folder / part / name
            with suppress(FileNotFoundError):
                if path.is_file() and not name.startswith("."):
                    status = path.stat()
                    facts = f"{name.partition(':')[0]} {status.st_mtime_ns} {status.st_size}"
                    mark = hashlib.sha256(os.fsencode(facts)).hexdigest()[:32]
                    files.append((status.st_mtime_ns, path, mark))
        return files

    def _put_away(self, path: Path) -> None:
        if path.parent.name == "new":
            with suppress(OSError):  # only tidiness: the record knows that it has been read
                path = path.rename(self._folder / "cur" / f"{path.name.partition(':')[0]}:2,")
        self._known.add(path.name)


class MaildirCourier:
    """Delivers into one Maildir per recipient, named by the address. The judge's own is its inbox."""

    def __init__(self, folder: Path, judge: str, inbox: Path) -> None:
        self._folder, self._judge, self._inbox = folder, judge, inbox

    def send(self, recipient: str, raw: bytes) -> None:
        if not valid_address(recipient) or "/" in recipient:
            raise Refused("that address cannot name a Maildir")
        with file_errors(f"create {self._folder}", ServerError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        maildir = self._inbox if recipient == self._judge else self._folder / recipient
        try:
            deliver(maildir, raw)
        except OSError as error:
            fault = f"write {error.filename or maildir}: {error.strerror}"
            if error.errno == errno.ENOSPC and shutil.disk_usage(self._folder).free < len(raw):
                raise ServerError(f"Cannot {fault}.") from None
            raise Deferred(f"cannot {fault}") from None

    def close(self) -> None:
        """There is no connection."""


def create(folder: Path) -> None:
    for place in (folder, folder / "tmp", folder / "new", folder / "cur"):
        place.mkdir(mode=0o700, parents=True, exist_ok=True)


def deliver(folder: Path, raw: bytes) -> Path:
    """Put a message in a Maildir, durably and for its owner's eyes only. Names sort in order of delivery."""
    create(folder)
    seconds, nanoseconds = divmod(time.time_ns(), 10**9)
    draft = folder / "tmp" / f"{seconds}.N{nanoseconds:09}R{secrets.token_hex(4)}.adjudicator"
    try:
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            file.write(raw)
            file.flush()
            os.fsync(file.fileno())
        return draft.rename(folder / "new" / draft.name)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise


def _read(path: Path) -> Arrival | Unfetched:
    status = path.stat()
    arrived_at = datetime.fromtimestamp(status.st_mtime, UTC)
    try:
        with path.open("rb") as file:
            raw = file.read(limits.MAX_HEADER_BYTES if status.st_size > limits.MAX_MESSAGE_BYTES else -1)
    except FileNotFoundError:
        raise
    except OSError as error:
        return Unfetched(_FILE + path.name.partition(":")[0], str(error.strerror), arrived_at=arrived_at)
    return Arrival(raw, status.st_size, arrived_at)
