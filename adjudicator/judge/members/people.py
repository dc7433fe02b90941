"""The person behind each member: one for a mailbox, with a name that nobody else has."""

import secrets
from collections.abc import Container
from dataclasses import replace
from itertools import count

from sqlmodel import Session, col, select

from adjudicator.addresses import mailbox
from adjudicator.judge.members import attendance, delivery, names
from adjudicator.judge.open_game import GameRows
from adjudicator.store.events import follow_address
from adjudicator.store.games import GameRow, Member, event_of
from adjudicator.store.people import Person, new_code, person_at

NOT_OVER = col(GameRow.status).in_(["forming", "running"])
_FORMER_NAMES = 50


def at(session: Session, address: str, code: str = "") -> Person:
    """The person with this address, who is created if there is none. `code` is that of one who has moved."""
    if not (person := person_at(session, address)):
        session.add(person := Person(mailbox=mailbox(address), code=code or new_code()))
        session.flush()
    return person


def rename(session: Session, person: Person, wanted: str, taken: Container[str] | None = None) -> str:
    """A name that looks like somebody else's gets a number. Returns a note that says so, if it did.

    Whoever renames many people can pass the outlines of the names that are `taken`.
    """
    person.former_names = _once(*person.former_names, person.name)[-_FORMER_NAMES:]
    if wanted != person.name:
        _publish_again(session, person)
    if not wanted or names.outline(wanted) == names.outline(person.name):
        person.name = wanted
        return ""
    if taken is None:
        others = select(Person.name).where(Person.name != "", Person.code != person.code)
        taken = set(map(names.outline, session.exec(others)))
    tries = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
    person.name = next(name for name in tries if names.outline(name) not in taken)
    if person.name == wanted:
        return ""
    return f"somebody here already goes by that name, so you are {person.name} until you set another"


def _publish_again(session: Session, person: Person) -> None:
    """Visitors see a person's present name, or none, in finished games too."""
    ended = select(GameRow).join(Member).where(Member.person_id == person.id, GameRow.status == "ended")
    for row in session.exec(ended).all():
        if row.options.public:
            row.archive_at = row.due_at = row.ended_at


def give_name(session: Session, member: Member, wanted: str) -> None:
    """For a name that the operator or a GM has chosen."""
    assert member.person
    if note := rename(session, member.person, wanted):
        delivery.tell(member, f"You were entered as {wanted}, but {note} with `set name`.")


def has_another_gm(game: GameRows, person: Person) -> bool:
    """Whether changing this person's name or time zone would reach into a game that is not this GM's."""
    games = select(Member.game_id).join(GameRow).where(Member.person_id == person.id, NOT_OVER)
    gms = select(Member.person_id).where(Member.role == "gm", col(Member.game_id).in_(games))
    return bool(set(game.session.exec(gms)) - {game.gm.person_id})


def link(game: GameRows) -> None:
    """Points each member at the person who has its address.

    This runs only as a game is closed, so that a preview or a refused command creates and changes no person.
    """
    for member in game.members:
        before = member.person
        if member.address and not before:
            _seat(game, member, at(game.session, member.address))
        elif member.address and before and before.mailbox != mailbox(member.address):
            _move(game.session, member, before, at(game.session, member.address, before.code))


def _seat(game: GameRows, member: Member, person: Person) -> None:
    member.person_id, given = person.id, member.settings.name
    member.settings = replace(member.settings, name="")  # the person has it from here on
    if given and not (person.name and has_another_gm(game, person)):
        give_name(game.session, member, given)
    if member.role == "player":
        attendance.bring_absences(game, member, person)
        enter(game, member)


def enter(game: GameRows, member: Member) -> None:
    """Gives a player the random id by which the event's standings know that person."""
    member.entrant, event = "", game.row.options.event
    if event:
        same = (Member.person_id == member.person_id, event_of == event, Member.entrant != "")
        entered = game.session.exec(select(Member.entrant).join(GameRow).where(*same)).first()
        member.entrant = entered or secrets.token_hex(8)


def _move(session: Session, member: Member, old: Person, new: Person) -> None:
    """Moves a member to a new mailbox's person. The old record is deleted when its last member has left."""
    member.person_id = new.id
    new.name, new.zone = new.name or old.name, new.zone or old.zone
    new.standby = new.standby or (old.standby and member.address) or ""
    old.standby = ""
    new.away = tuple(dict.fromkeys((*new.away, *old.away)))
    new.former_mailboxes = _once(*new.former_mailboxes, *old.former_mailboxes, old.mailbox)
    new.former_names = _once(*new.former_names, *old.former_names, old.name)
    is_given_up = not session.exec(select(Member.id).where(Member.person_id == old.id)).first()
    follow_address(session, old.id, member, in_all_events=is_given_up)
    if is_given_up:
        session.delete(old)


def _once(*texts: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, texts)))
