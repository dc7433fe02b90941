"""Makes a database that has been put back to an earlier state safe to play on.

`store/notes.py` finds the proof. This changes only rows: `restoring.py` reseeds each game later.
"""

import logging
import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sqlmodel import Session, col, delete, select, update

from adjudicator.addresses import mailbox
from adjudicator.archive.record import RECORD, ArchiveError, FinishedRecord, read
from adjudicator.errors import OperatorError
from adjudicator.judge import restoring
from adjudicator.judge.across_games import forgetting
from adjudicator.judge.by_mail import sending
from adjudicator.judge.events.running import hold_after_restore
from adjudicator.judge.members import delivery, identity, people
from adjudicator.judge.open_game import Context, GameRows, OpenGame
from adjudicator.judge.results import events, voiding
from adjudicator.store.browsers import Browser, SignInMail
from adjudicator.store.games import GameRow, Key
from adjudicator.store.mail import Incoming, IncomingStatus, Outgoing, OutgoingStatus
from adjudicator.store.member_values import Confirmation
from adjudicator.store.notes import (
    NOTE_JSON,
    KnownNote,
    Note,
    NotedGame,
    game_fingerprint,
    judge_row,
    person_fingerprint,
)
from adjudicator.store.people import Person

logger = logging.getLogger(__name__)

_FOUND = (
    "The judge's database has been put back to an earlier state, by a restore or by a rollback of its disk. "
    "Every running game gets a new seed, and its players are told."
)
_REPEATED = (
    "Keys that had been killed are dead again, and changes of players and addresses have been made again."
)
_UNCHECKED = (
    "This copy is from before version 0.2.0, so it cannot check the judge's later notes. Repeat any changes "
    "of players, addresses and keys that were made since."
)
_HAD_ENDED = (
    "This game had ended, but the restore has lost its last moves and its result. It is frozen until the GM "
    "gives the result again, as with `end game winner Red` or `end game draw`, or sends `resume`."
)
_GAME_LOST = (
    "The judge has been restored from a backup that is older than the game {name}, so that game is lost. "
    "The operator has been told, and can start it again."
)
_ENDED_AGAIN = (
    "The judge has been restored from a backup that is older than the GM's rewind of this game, so the game "
    "stands as it first ended. The GM can rewind it again."
)


def recover_if_needed(context: Context) -> None:
    session, judge = context.session, judge_row(context.session)
    running = session.exec(select(GameRow).where(GameRow.status == "running")).all()
    just_upgraded, judge.just_upgraded = judge.just_upgraded, False
    shown = (_archive_shows_seed(x, context.config.archive) for x in running if not x.from_backup)
    if not (judge.rolled_back or any(shown)):
        return
    # With a new salt, a player who kept a lost report cannot show it later to get new dice again.
    judge.rolled_back, judge.key_salt = False, secrets.token_hex(8)
    judge.restored_at = context.now
    for key in session.exec(select(Key).where(Key.confirms != Confirmation())).all():
        key.confirms = Confirmation(which_game=key.confirms.which_game)  # lost mail may have said no
    for table in (Browser, SignInMail):  # any of these may have been signed out or used since
        session.exec(delete(table))
    for row in running:
        row.from_backup, row.due_at = True, context.now
    for row in without_archives(session, context.config.archive):
        row.archive_at = row.due_at = context.now
    notes = _take_notes(session)
    judge.to_forget = " ".join([*judge.to_forget.split(), *(x for note in notes for x in note.forgotten)])
    for address in _to_forget(context):
        forgetting.drop_mail(context, address)
    hold_after_restore(context)
    lost, reopened = _apply(context, notes), _tell_of_lost_reopenings(context, notes)
    paragraphs = [_FOUND, _UNCHECKED if just_upgraded else _REPEATED]
    paragraphs += [f"These games began later, and are lost: {', '.join(lost)}."] * bool(lost)
    if reopened:
        paragraphs.append(f"These had been reopened, and stand as ended again: {', '.join(reopened)}.")
    if frozen := _freeze_lost_endings(context, running, notes):
        paragraphs.append(f"These had ended, and are frozen until their GMs rule: {', '.join(frozen)}.")
    logger.warning("%s", " ".join(paragraphs))
    if context.config.operator:
        sending.send_notice(context, context.config.operator, "[Titan] The database was put back", paragraphs)


def without_archives(session: Session, archives: Path) -> list[GameRow]:
    ended = session.exec(select(GameRow).where(GameRow.status == "ended"))
    return [row for row in ended if not (archives / row.name / RECORD).exists()]


def _archive_shows_seed(row: GameRow, archives: Path) -> bool:
    """The only proof of a rollback to before revision 0003, whose database cannot check notes."""
    with suppress(ArchiveError):
        record = read(archives / row.name)
        if isinstance(record, FinishedRecord) and record.started >= row.created_at:
            return any(x.seed == row.seeds[-1] for x in record.seeds)
    return False


def _take_notes(session: Session) -> list[Note]:
    """The notes that were found, oldest first."""
    notes = []
    for found in session.exec(select(KnownNote).where(KnownNote.to_apply != "")).all():
        notes.append(NOTE_JSON.validate_json(found.to_apply))
        found.to_apply = ""
    return sorted(notes, key=lambda note: note.serial)


def _apply(context: Context, notes: Iterable[Note]) -> list[str]:
    """Repeats the notes' changes. Returns the names of the games that the database does not have."""
    lost = {}
    for note in notes:
        for noted in note.games:
            row = context.session.get(GameRow, noted.id)
            if not row or game_fingerprint(context.session, row) != noted.fingerprint:
                lost[noted.fingerprint] = noted
                continue
            if noted.members:
                _change_members(context, row, noted)
            if row.options.public and not noted.public:
                row.options = replace(row.options, public=False)
                row.archive_at = row.due_at = context.now
            if noted.event != row.options.event:
                with suppress(OperatorError):  # as when that event's other games are anonymous
                    events.move(GameRows(context, row), noted.event)
                    row.archive_at = row.due_at = context.now
            if noted.status == "void" and row.status != "void":
                with suppress(OperatorError):  # an archive that cannot be written must not stop the recovery
                    voiding.void(context, row, "it had been declared void before the judge was restored")
    judge = judge_row(context.session)
    for noted in (game for game in lost.values() if game.status == "running"):
        for address in noted.players:
            if person_fingerprint(judge, mailbox(address)) not in judge.to_forget:
                subject = f"[Titan {noted.name}] The game is lost"
                sending.send_notice(context, address, subject, [_GAME_LOST.format(name=noted.name)])
    return sorted(noted.name for noted in lost.values())


def _freeze_lost_endings(context: Context, running: Iterable[GameRow], notes: Iterable[Note]) -> list[str]:
    """Returns the names of the games that are running here, but whose players have seen them end."""
    last_status = {game.fingerprint: game.status for note in notes for game in note.games}
    names = []
    for row in running:
        noted = last_status.get(game_fingerprint(context.session, row))
        if noted == "ended" or (not noted and _archive_shows_seed(row, context.config.archive)):
            game = GameRows(context, row)
            row.frozen_at, row.awaits_ruling = row.frozen_at or context.now, False
            for member in (*game.players, game.gm):
                delivery.tell(member, _HAD_ENDED)
            names.append(row.name)
    return names


def _tell_of_lost_reopenings(context: Context, notes: Iterable[Note]) -> list[str]:
    """Returns the names of the games that have ended here, but were in play again later."""
    reopened = {game.fingerprint for note in notes for game in note.games if game.status == "running"}
    names = []
    for row in context.session.exec(select(GameRow).where(GameRow.status == "ended")).all():
        if game_fingerprint(context.session, row) in reopened:
            game = GameRows(context, row)
            for member in (*game.players, game.gm):
                delivery.tell(member, _ENDED_AGAIN, restoring.HEADLINE)
            row.due_at = context.now
            names.append(row.name)
    return names


def forget_again(context: Context) -> None:
    """Forgets people again after a rollback, once the re-read mail, which may name them, is handled."""
    judge = judge_row(context.session)
    waiting = select(Incoming.id).where(Incoming.status == IncomingStatus.WAITING)
    if judge.to_forget and not context.session.exec(waiting).first():
        for address in _to_forget(context):
            forgetting.forget(context, address)
        judge.to_forget = ""


def _to_forget(context: Context) -> list[str]:
    session, judge = context.session, judge_row(context.session)
    senders = session.exec(select(Incoming.sender).distinct())
    known = {*session.exec(select(Person.mailbox)), *map(mailbox, senders)}
    return [address for address in known if person_fingerprint(judge, address) in judge.to_forget]


def _change_members(context: Context, row: GameRow, noted: NotedGame) -> None:
    game = GameRows(context, row)
    members = {(member.id, member.seat): member for member in game.members}
    for later in noted.members:
        member = members.get((later.id, later.seat))
        handed_over = member and later.handovers > member.handovers
        if not member:
            continue
        _drop_mail_to(context.session, row, member.address)
        if handed_over:
            identity.hand_over(opened := OpenGame(context, row), member, later.address, later.name)
            opened.save()
        member.role, member.address, member.handovers = later.role, later.address, later.handovers
        member.new_address, member.person_id = None, member.person_id if later.address else None
        identity.kill_keys(member)
    identity.note_gm_seat(game)
    people.link(game)


def _drop_mail_to(session: Session, row: GameRow, address: str | None) -> None:
    unsent = col(Outgoing.status).in_((OutgoingStatus.QUEUED, OutgoingStatus.STUCK))
    theirs = col(Outgoing.game) == row.name, col(Outgoing.recipient) == address
    session.exec(update(Outgoing).where(unsent, *theirs).values(status=OutgoingStatus.DROPPED, raw=b""))
