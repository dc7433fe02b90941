"""The judge's notes to itself, by which a database finds out that it has been put back to an earlier state.

Whatever must never be undone is written in a signed note, and mailed to the judge's own address. A signed
note or key that the database does not know must have been sent from a later state.
"""

import base64
import hmac
import re
import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import TypeAdapter
from sqlalchemy import Connection, event, insert
from sqlalchemy.orm.attributes import get_history
from sqlmodel import Field, Session, SQLModel, col, func, select, update

from adjudicator.keys import new_key
from adjudicator.store.base import TableRow
from adjudicator.store.games import GameRow, Key, Member, members_of
from adjudicator.store.mail import Outgoing, OutgoingStatus, Priority
from adjudicator.store.people import ForgottenMailbox

PAGE_NOTE_EVERY = timedelta(hours=1)
_SIGNATURE_LETTERS = 10  # of a key: 50 bits, which leaves it 60 random ones
_SEALED = re.compile(rb"BEGIN NOTE([0-9a-f\s]*+)END NOTE")


class JudgeRow(TableRow, table=True):
    """The one row that is about the judge as a whole. The migration makes it."""

    __tablename__ = "judge"

    id: int = Field(default=1, primary_key=True)
    secret: str  # signs notes and keys
    key_salt: str  # changed so that keys without a row stop proving a rollback
    rolled_back: bool = False  # a rollback was found, and the judge has yet to recover
    mailbox_unchecked: bool = False  # the database was made without checking the mailbox for notes
    just_upgraded: bool = False  # upgraded to revision 0003, and the mailbox has not been read since
    to_forget: str = ""  # after a rollback, the fingerprints of those who are yet to be forgotten again
    noted_at: datetime | None = None  # when the last note was written
    restored_at: datetime | None = None  # when the judge last recovered from a rollback
    gap_ended_at: datetime | None = None  # see `gaps.py`


class Change(TableRow, table=True):
    """A change for the next note, which gives the state of the game or member when it is written."""

    id: int = Field(default=None, primary_key=True)
    game_id: int | None = None
    member_id: int | None = None
    forgotten: str = ""  # a `person_fingerprint`
    holds_back: str = Field(default="", index=True)  # the game whose mail publishes a seed, and so waits
    letter: int | None = Field(default=None, index=True)  # the note's id in Outgoing


class KnownNote(TableRow, table=True):
    """A note that this database has written or found."""

    __tablename__ = "note"

    token: str = Field(primary_key=True)
    to_apply: str = ""  # the text of a note that was found, until the judge has recovered


@dataclass(frozen=True)
class NotedMember:
    id: int
    seat: str
    role: str
    address: str | None
    handovers: int
    name: str


@dataclass(frozen=True)
class NotedGame:
    id: int
    fingerprint: str  # after a rollback, another game may get the same id
    name: str
    members: tuple[NotedMember, ...]
    status: str
    public: bool
    event: str
    players: tuple[str, ...]  # their addresses, to tell them if the whole game is lost


@dataclass(frozen=True)
class Note:
    """Stored in mailboxes, so a field added later needs a default."""

    token: str
    serial: int  # orders the notes, since a clock can be put back
    games: tuple[NotedGame, ...]
    forgotten: tuple[str, ...]


NOTE_JSON = TypeAdapter(Note)


IS_UNCHECKED = select(JudgeRow.id).where(JudgeRow.id == 1, col(JudgeRow.mailbox_unchecked))


def judge_row(session: Session) -> JudgeRow:
    return session.get_one(JudgeRow, 1)


# Listening to the rows, not calling from each command, means that no later command can forget its note.
@event.listens_for(GameRow, "after_insert")
@event.listens_for(GameRow, "after_update")
def _note_start_and_end(_: object, connection: Connection, row: GameRow) -> None:
    if row.status not in ("forming", "imported") and _has_changed(row, "status"):
        holds_back = "" if row.status == "running" else row.name
        connection.execute(insert(Change), {"game_id": row.id, "holds_back": holds_back})


@event.listens_for(GameRow, "after_update")
def _note_withdrawal_or_event(_: object, connection: Connection, row: GameRow) -> None:
    now = row.options.public, row.options.event
    if row.status != "forming" and any(
        (x.public, x.event) != now for x in get_history(row, "options").deleted
    ):
        connection.execute(insert(Change), {"game_id": row.id})


@event.listens_for(Member, "after_update")
def _note_killed_keys(_: object, connection: Connection, member: Member) -> None:
    if _has_changed(member, "address") or _has_changed(member, "generation"):
        connection.execute(insert(Change), {"game_id": member.game_id, "member_id": member.id})


def _has_changed(row: SQLModel, column: str) -> bool:
    return get_history(row, column).has_changes()


def note_forgotten(session: Session, mailbox: str) -> None:
    """After this, the person's keys may be deleted: a reply with one will not pass for a rollback."""
    judge = judge_row(session)
    judge.key_salt = secrets.token_hex(8)
    session.add(Change(forgotten=(fingerprint := person_fingerprint(judge, mailbox))))
    session.merge(ForgottenMailbox(fingerprint=fingerprint))
    sent_notes = (col(Outgoing.priority) == Priority.NOTE, col(Outgoing.status) == OutgoingStatus.SENT)
    session.exec(update(Outgoing).where(*sent_notes).values(raw=b""))  # they may hold the address


def was_forgotten(session: Session, mailbox: str) -> bool:
    return session.get(ForgottenMailbox, person_fingerprint(judge_row(session), mailbox)) is not None


def note_play_on_the_page(session: Session, now: datetime) -> None:
    """Orders by mail leave their own evidence in the mailbox. The page's leave none."""
    judge = judge_row(session)
    if not (judge.noted_at and abs(now - judge.noted_at) < PAGE_NOTE_EVERY):
        judge.noted_at = now
        session.add(Change())


def person_fingerprint(judge: JudgeRow, mailbox: str) -> str:
    """Names a person in a note, without saying who it is."""
    return _signature(judge, f"person {mailbox}").hex()


def game_fingerprint(session: Session, row: GameRow) -> str:
    return _signature(judge_row(session), f"game {row.seeds[0] if row.seeds else row.name}")[:8].hex()


def write_note(session: Session, changes: Sequence[Change], now: datetime) -> str:
    """The signed text of a note of these changes."""
    games = []
    for game_id in {change.game_id for change in changes if change.game_id}:
        if row := session.get(GameRow, game_id):
            changed = {x.member_id for x in changes if x.game_id == game_id and x.member_id}
            members = filter(None, (session.get(Member, each) for each in changed))
            noted = tuple(
                NotedMember(x.id, x.seat, x.role, x.address, x.handovers, x.person.name if x.person else "")
                for x in members
            )
            players = tuple(x.address for x in members_of(session, row.id) if x.seat and x.address)
            fingerprint, options = game_fingerprint(session, row), row.options
            games.append(
                NotedGame(
                    row.id, fingerprint, row.name, noted, row.status, options.public, options.event, players
                )
            )
    serial = session.exec(select(func.count(col(KnownNote.token)))).one()
    forgotten = tuple(x.forgotten for x in changes if x.forgotten)
    note = Note(secrets.token_hex(16), serial, tuple(games), forgotten)
    judge, text = judge_row(session), NOTE_JSON.dump_json(note).decode()
    judge.noted_at = now
    session.add(KnownNote(token=note.token))
    sealed = _signature(judge, f"note {text}") + text.encode()
    # Short lines of hex come through any mail server's rewrapping unchanged.
    return "\n".join(("BEGIN NOTE", sealed.hex("\n", -32), "END NOTE"))


def signed_key(session: Session) -> str:
    return _signed(judge_row(session), new_key())


def examine(session: Session, keys: Iterable[str], body: bytes) -> bool:
    """Looks in one mail for proof of a rollback, and records it. Returns whether the judge has to recover."""
    judge = judge_row(session)
    if any(hmac.compare_digest(key, _signed(judge, key)) and not session.get(Key, key) for key in keys):
        judge.rolled_back = True
    text = _unsealed(judge, body)
    if text and not session.get(KnownNote, token := NOTE_JSON.validate_json(text).token):
        session.add(KnownNote(token=token, to_apply=text))
        judge.rolled_back = True
    # A disk that is put back to before the upgrade gets a new secret, which fits none of the judge's notes.
    if judge.just_upgraded and not text and _SEALED.search(body):
        judge.rolled_back = True
    return judge.rolled_back


def _unsealed(judge: JudgeRow, body: bytes) -> str:
    """The note in a mail's body, if it has one that this judge signed."""
    with suppress(ValueError):
        if found := _SEALED.search(body):
            sealed = bytes.fromhex(found[1].decode())
            signature, text = sealed[:32], sealed[32:].decode()
            if hmac.compare_digest(signature, _signature(judge, f"note {text}")):
                return text
    return ""


def _signed(judge: JudgeRow, key: str) -> str:
    start = key[:-_SIGNATURE_LETTERS]
    signature = base64.b32encode(_signature(judge, f"key {judge.key_salt} {start}"))
    return start + signature[:_SIGNATURE_LETTERS].decode().lower()


def _signature(judge: JudgeRow, text: str) -> bytes:
    return hmac.digest(bytes.fromhex(judge.secret), text.encode(), "sha256")
