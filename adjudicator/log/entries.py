"""A game's log: a chain of entries that only grows."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from pydantic import TypeAdapter

from adjudicator.log.codec import StoredAction, StoredEvent
from adjudicator.rules import REVISION
from adjudicator.rules.events import Public

Source = Literal["order", "held", "plan", "standing", "forced", "captain", "gm", "judge"]
"""Where an action came from. Only its own seat is told."""


@dataclass(frozen=True, slots=True)
class Ruling:
    """Something that the GM did. Its texts hold no address or key."""

    number: int
    log: int
    """The last log number that everybody had been shown."""
    author: str
    text: str
    reason: str
    detail: str = ""
    """The part that only `seat` may know."""
    seat: str = ""


@dataclass(frozen=True, slots=True)
class Seeding:
    """The dice from this entry on."""

    commitment: str
    epoch: int = 0


@dataclass(frozen=True, slots=True)
class Entry:
    number: int
    """Counts from 0. It counts secret entries too, so no player is shown it."""
    at: datetime
    previous: str
    """The hash of the entry before; empty in the first."""
    log: int
    """The log number before this entry's first public event."""
    source: Source
    action: StoredAction | None = None
    events: tuple[StoredEvent, ...] = ()
    overruled: bool = False
    resumes: int | None = None
    """In an undo or a rewind, the entry after which play goes on."""
    ruling: Ruling | None = None
    seeding: Seeding | None = None
    revision: int = REVISION

    @property
    def log_after(self) -> int:
        return self.log + sum(isinstance(event, Public) for event in self.events)

    @property
    def is_undo(self) -> bool:
        return self.resumes is not None and not self.events

    @property
    def is_final(self) -> bool:
        return any(event.final for event in self.events)


_ENTRY = TypeAdapter(Entry)


def canonical(value: Any) -> str:
    """The one JSON text of a value. Hashes are taken of this, so that later fields cannot change them."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def dump(entry: Entry) -> str:
    return canonical(_ENTRY.dump_python(entry, mode="json"))


def load(text: str) -> Entry:
    return _ENTRY.validate_json(text)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def line_of_play(entries: Sequence[Entry]) -> list[Entry]:
    """The entries that lead to the position after the last of them: those not undone or rewound."""
    line: list[Entry] = []
    for entry in reversed(entries):
        if not line or line[-1].resumes is None or entry.number <= line[-1].resumes:
            line.append(entry)
    return line[::-1]


def undone(entries: Sequence[Entry]) -> set[int]:
    """The numbers of the entries whose events were taken back before anybody else saw them."""
    return {
        number
        for entry in entries
        if entry.resumes is not None and entry.is_undo
        for number in range(entry.resumes + 1, entry.number)
    }
