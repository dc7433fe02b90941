"""`people forget`: takes a person's address, name and words out of the database and the archive folder."""

import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from sqlmodel import col, delete, select, update

from adjudicator import log
from adjudicator.addresses import mailbox
from adjudicator.archive.forgetting import Forgotten, forget_in_folder
from adjudicator.archive.record import RECORD, ArchiveError, FinishedRecord, read
from adjudicator.archive.redacting import rechained, reword_ruling
from adjudicator.errors import OperatorError
from adjudicator.judge.across_games import operator
from adjudicator.judge.across_games.overview import games_of
from adjudicator.judge.by_page.drafts import Drafts
from adjudicator.judge.events import entries
from adjudicator.judge.lobby import forming
from adjudicator.judge.members import identity, offers
from adjudicator.judge.open_game import Context, GameRows
from adjudicator.store.drafts import discard_former_players_drafts
from adjudicator.store.game_values import Span
from adjudicator.store.games import (
    Answered,
    EarlierSnapshot,
    GameRow,
    Key,
    LogEntry,
    Member,
    Received,
    Snapshot,
    log_texts,
)
from adjudicator.store.mail import Incoming, IncomingStatus, Outgoing, OutgoingStatus
from adjudicator.store.member_values import Confirmation, Delivery, EmptyMails, Message, Settings
from adjudicator.store.notes import note_forgotten
from adjudicator.store.people import Person, person_at
from adjudicator.store.previews import Preview

_UNSENT = col(Outgoing.status).in_([OutgoingStatus.QUEUED, OutgoingStatus.STUCK])
_EVER = datetime.max.replace(tzinfo=UTC)


def check(context: Context, address: str, must_be_known: bool) -> None:
    """Refuses what the operator is unlikely to mean."""
    session = context.session
    if mailbox(address) == mailbox(context.config.operator or ""):
        raise OperatorError("That is the operator. Name another in the config first.")
    if must_be_known and not (person_at(session, address) or _spellings(context, {mailbox(address)})):
        raise OperatorError(
            "Nobody here has that address. `adjudicator people list` lists them. "
            "For somebody who is only in old archives, add --name."
        )
    for game, member in games_of(context, address, "player"):
        progress = game.row.progress
        if game.row.status == "running" and not (
            progress and member.seat in (*progress.out, *progress.vacated)
        ):
            replacing = f"adjudicator gm {game.row.name} replace {member.seat} with captain --reason left"
            raise OperatorError(f"That person is still playing. Hand the seat on first: {replacing}")


def forget(context: Context, address: str, other_names: tuple[str, ...] = ()) -> list[str]:
    """Forgets a person, whose seat goes to the captain. Returns why any archives could not be read."""
    session, person = context.session, person_at(context.session, address)
    former = (x for x in (person.former_mailboxes if person else ()) if not person_at(session, x))
    mailboxes = {mailbox(address), *former}
    addresses = _spellings(context, mailboxes)
    for game, _ in games_of(context, address, "player"):
        if game.row.status == "forming":
            forming.leave(context, game.row, address)
    held = _tenures(context, addresses, person)
    who = _footprint(context, person, mailboxes, held)
    who.other_names = other_names
    for row in session.exec(select(GameRow)).all():
        _forget_in_game(GameRows(context, row), who, held)
        row.former_holders = tuple(
            replace(x, code="") if person and x.code == person.code else x for x in row.former_holders
        )
    entries.forget(context, who.has)
    discard_former_players_drafts(session)
    session.exec(delete(Preview))  # an organiser's may name this person
    _forget_mail(context, addresses, who)
    for each in mailboxes:
        note_forgotten(session, each)
    session.flush()
    if person:
        session.delete(person)
    operator.take_over_games(context)
    return forget_in_folder(context.config.archive, who)


def names_in_lost_games(context: Context) -> set[str]:
    """Archives hold no addresses, so without their games the judge cannot tell whose these names are."""
    # A game's start is moved back, though not in its archive, when a clock that was ahead is put right.
    began = {row.name: row.created_at for row in context.session.exec(select(GameRow))}
    names = set()
    for path in context.config.archive.rglob(RECORD):
        with suppress(ArchiveError):
            record = read(path)
            if isinstance(record, FinishedRecord) and record.started < began.get(record.name, _EVER):
                names |= {seat.name for seat in record.seats if seat.name}
    return names


def drop_mail(context: Context, address: str) -> None:
    """Nothing more from this person is judged, and nothing is sent to them."""
    _drop_mail(context, _spellings(context, {mailbox(address)}))


def _drop_mail(context: Context, addresses: set[str]) -> None:
    theirs = update(Incoming).where(col(Incoming.sender).in_(addresses))
    context.session.exec(theirs.values(status=IncomingStatus.HANDLED))
    to_them = update(Outgoing).where(col(Outgoing.recipient).in_(addresses), _UNSENT)
    context.session.exec(to_them.values(status=OutgoingStatus.DROPPED))


def _spellings(context: Context, mailboxes: set[str]) -> set[str]:
    columns = (Member.address, Key.address, Incoming.sender, Outgoing.recipient, Answered.address)
    stored = (address for column in columns for address in context.session.exec(select(column).distinct()))
    return {address for address in stored if address and mailbox(address) in mailboxes}


def _tenures(context: Context, addresses: set[str], person: Person | None) -> dict[int, Span]:
    """By member id, when the person was that member. The keys show this even after a hand-over."""
    session, own = context.session, defaultdict(list)
    for key in session.exec(select(Key).where(col(Key.address).in_(addresses))):
        if key.member_id and key.moment:  # only a report's key has a moment
            own[key.member_id].append(key)
    held = {}
    for member, keys in own.items():
        later = Key.member_id == member, Key.generation > max(key.generation for key in keys)
        ended = session.exec(select(Key.issued_at).where(*later).order_by(col(Key.issued_at))).first()
        held[member] = Span(min(key.issued_at for key in keys), ended or _EVER)
    for member in session.exec(select(Member.id).where(Member.person_id == person.id)) if person else ():
        held[member] = Span(held[member].start if member in held else context.now, _EVER)
    return held


def _footprint(
    context: Context, person: Person | None, mailboxes: set[str], held: dict[int, Span]
) -> Forgotten:
    who = Forgotten(person.name, person.former_names, mailboxes) if person else Forgotten("", (), mailboxes)
    for row, member in context.session.exec(
        select(GameRow, Member).join(Member).where(col(Member.id).in_(held))
    ):
        who.games.add(row.name)
        if member.role == "gm":
            who.gm_of.add(row.name)
        elif member.seat and who.has(member.address):
            who.seats.add((row.name, member.seat))
    return who


def _forget_in_game(game: GameRows, who: Forgotten, held: dict[int, Span]) -> None:
    row = game.row
    tenures = {
        x.seat or "GM": held[x.id] for x in game.members if x.id in held and x.role in ("player", "gm")
    }

    def is_theirs(sender: str, when: datetime) -> bool:
        return sender in tenures and tenures[sender].start <= when <= tenures[sender].end

    def mask(text: str) -> str:
        return who.mask(text, row.name)

    def others(press: tuple[Message, ...]) -> tuple[Message, ...]:
        return tuple(replace(x, text=mask(x.text)) for x in press if not is_theirs(x.sender, x.at))

    _forget_in_rulings(game, who)
    row.invited = tuple(x for x in row.invited if not who.has(x))
    row.applications = tuple(
        replace(x, address="", name="", open=False) if who.has(x.address) else x for x in row.applications
    )
    row.appeals = tuple(
        replace(x, text=f"Appeal {x.number}, from {x.seat}, who has left." * x.open, evidence="")
        if is_theirs(x.seat, x.stop.start)
        else replace(x, text=mask(x.text), evidence=mask(x.evidence))
        for x in row.appeals
    )
    for member in game.members:
        if who.has(member.address):
            _empty(game, member)
        if (offer := member.submissions.offer) and (
            is_theirs(member.seat or "GM", offer.made_at) or mask(repr(offer)) != repr(offer)
        ):
            offers.drop(member)
        told, written = member.delivery, member.submissions.written
        member.new_address = None if who.has(member.new_address) else member.new_address
        imported_name = "" if member.settings.name == who.name else member.settings.name
        # After a rollback the seat has been taken from its holder already, with the memo still in it.
        memo = "" if member.id in held and not member.address else mask(member.settings.memo)
        member.settings = replace(member.settings, name=imported_name, memo=memo)
        member.submissions = replace(
            member.submissions, written={x: written[x] for x in written if x == mask(x)}, offer=None
        )
        member.delivery = replace(
            told,
            notices=tuple(map(mask, told.notices)),
            notices_sent=tuple(map(mask, told.notices_sent)),
            postponed=(),
            press=others(told.press),
            press_sent=others(told.press_sent),
            conversations=others(told.conversations),
        )
        Drafts(game, member).mask(mask)
        for mail in game.session.exec(select(Received).where(Received.member_id == member.id)).all():
            if is_theirs(member.seat, mail.arrived_at):
                game.session.delete(mail)
            else:
                mail.text, mail.understood = mask(mail.text), mask(mail.understood)
                mail.refused_order, mail.why = mask(mail.refused_order), mask(mail.why)


def _forget_in_rulings(game: GameRows, who: Forgotten) -> None:
    row, session, reword = game.row, game.session, who.rewording(game.row.name)
    row.options = replace(row.options, note=reword(row.options.note))
    old = log_texts(session, row.id) if row.rulings else []
    new = rechained([json.loads(text) for text in old], lambda ruling: reword_ruling(ruling, reword))
    for number, text in enumerate(map(log.canonical, new)):
        if text != old[number]:
            session.get_one(LogEntry, (row.id, number)).text, row.redacted = text, True
    if row.redacted:
        session.exec(delete(Snapshot).where(col(Snapshot.game_id) == row.id))
        session.exec(delete(EarlierSnapshot).where(col(EarlierSnapshot.game_id) == row.id))


def _empty(game: GameRows, member: Member) -> None:
    row = game.row
    if member.role == "player":
        row.people = (*row.people, member.seat)  # so that its archive still says that a person played
    elif member.role == "gm":
        row.gm_is_operator = True
    else:
        member.role = "gone"
    identity.kill_keys(member)
    Drafts(game, member).discard()
    offers.drop(member)
    member.address = member.person_id = None
    member.settings, member.delivery, member.empty_mails = Settings(), Delivery(), EmptyMails()
    member.attendance = replace(member.attendance, away=())
    if row.status == "running":
        row.due_at = game.now


def _forget_mail(context: Context, addresses: set[str], who: Forgotten) -> None:
    """Anybody's mail may quote the person, in any encoding, so the text of all finished mail is erased."""
    session = context.session
    _drop_mail(context, addresses)
    theirs = update(Incoming).where(col(Incoming.sender).in_(addresses))
    session.exec(theirs.values(sender="", message_id="", error=None))
    session.exec(update(Incoming).where(col(Incoming.status) == IncomingStatus.HANDLED).values(raw=b""))
    to_them = col(Outgoing.recipient).in_(addresses)
    session.exec(update(Outgoing).where(to_them).values(recipient="", error=None))
    session.exec(update(Outgoing).where(~_UNSENT).values(raw=b""))
    session.exec(delete(Answered).where(col(Answered.address).in_(addresses)))
    session.exec(delete(Key).where(col(Key.address).in_(addresses)))
    for key in session.exec(select(Key).where(Key.confirms != Confirmation())).all():
        asked = key.confirms
        text = "\n".join((*map(str, asked.orders), asked.offered_to, *asked.held_lines))
        if who.mask(text) != text:
            key.confirms = Confirmation()
