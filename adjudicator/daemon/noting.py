"""Queues the judge's notes to itself. `store/notes.py` says what they are for."""

from datetime import datetime

from sqlalchemy.orm import aliased
from sqlmodel import col, delete, exists, or_, select

from adjudicator.config import JudgeConfig
from adjudicator.mail import compose
from adjudicator.mail.transport import NOTE_WORD
from adjudicator.store.database import Database
from adjudicator.store.mail import Outgoing, OutgoingStatus, Priority
from adjudicator.store.notes import Change, write_note

_TEXT = """\
The judge has mailed this note to itself. If its database is ever put back to
an earlier state, the note tells it which seeds and keys are no longer safe.
Please leave it in the mailbox.

"""
_Note = aliased(Outgoing)
_UNWRITTEN = col(Change.letter).is_(None)
_UNSENT = exists().where(
    col(_Note.id) == Change.letter, col(_Note.status).in_((OutgoingStatus.QUEUED, OutgoingStatus.STUCK))
)
_ANY_UNWRITTEN = select(Change.id).where(_UNWRITTEN).limit(1)
WAITS_FOR_A_NOTE = exists().where(
    col(Change.holds_back) != "", col(Change.holds_back) == Outgoing.game, or_(_UNWRITTEN, _UNSENT)
)
"""True of an outgoing letter that may publish a seed before the note of it has left."""


def queue_note(config: JudgeConfig, database: Database, now: datetime) -> None:
    """One note for all the changes since the last, if there are any."""
    if not database.rows(_ANY_UNWRITTEN):
        return
    with database.transaction() as session:
        session.exec(delete(Change).where(~_UNWRITTEN, ~_UNSENT))
        changes = session.exec(select(Change).where(_UNWRITTEN)).all()
        message = compose(
            sender=config.address,
            sender_name=config.name,
            recipient=config.address,
            subject=f"[{NOTE_WORD}] Please keep",
            text=_TEXT + write_note(session, changes, now),
            date=now,
        )
        letter = Outgoing(
            message_id=message.message_id,
            recipient=config.address,
            priority=Priority.NOTE,
            created_at=now,
            raw=message.raw,
        )
        session.add(letter)
        session.flush()
        for change in changes:
            change.letter = letter.id
