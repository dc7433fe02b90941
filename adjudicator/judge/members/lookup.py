"""Finds the member whom the operator or a GM means by a name or an id."""

import re
import unicodedata
from difflib import get_close_matches

from sqlmodel import Session, col, select

from adjudicator import plain_text
from adjudicator.errors import OperatorError
from adjudicator.judge.members.people import NOT_OVER
from adjudicator.store.games import GameRow, Member
from adjudicator.store.people import Person, person_at

_NAMESAKES_NUMBER = re.compile(r" \d+$")


def everybody(session: Session) -> dict[str, Person]:
    """By id. Of somebody who has changed address, the newer record."""
    return {person.code: person for person in session.exec(select(Person).order_by(col(Person.id)))}


def other_mailboxes(session: Session, address: str) -> list[str]:
    """Somebody who has changed address is still at the old one in the games that did not follow."""
    person = person_at(session, address)
    same = (
        select(Person.mailbox).where(Person.code == person.code, Person.id != person.id) if person else None
    )
    return [] if same is None else list(session.exec(same))


def address_of(session: Session, text: str, by_one_word: bool = False) -> str:
    """Where a member's mail goes. An error shows no address, since a GM may read it."""
    person = find(session, text, by_one_word)
    elsewhere = select(Member.id).join(Person).join(GameRow).where(Person.code == person.code, NOT_OVER)
    if session.exec(elsewhere.where(Person.id != person.id)).first():
        raise OperatorError(f"{text!r} uses two addresses in games here. Give the one that you mean.")
    latest = select(Member.address).where(Member.person_id == person.id).order_by(col(Member.id).desc())
    return session.exec(latest).first() or person.mailbox


def find(session: Session, text: str, by_one_word: bool = False) -> Person:
    """Capitals, accents and punctuation make no difference. A name that two members gave fits neither.

    With `by_one_word`, a first or last name will do if only one member has it.
    """
    known, text = everybody(session), plain_text.clean(text)
    if person := known.get(text.lower()):
        return person
    named, wanted = [person for person in known.values() if person.name], _key(text)
    fits = [x for x in named if wanted in (_key(x.name), _key(_NAMESAKES_NUMBER.sub("", x.name)))]
    if len(fits) == 1 and _key(fits[0].name) == wanted:
        return fits[0]
    near = [x for x in named if wanted in map(_key, x.name.split())]
    if by_one_word and not fits and len(fits := near) == 1:
        return fits[0]
    if len(fits) > 1:
        choices = " or ".join(f"{x.name} ({x.code})" for x in fits)
        raise OperatorError(f"{text!r} could be {choices}. Give the id or the address.")
    meant = [x.name for x in near] or get_close_matches(text.title(), [x.name for x in named], cutoff=0.75)
    hint = f" Did you mean {' or '.join(meant[:3])}?" if meant else ""
    raise OperatorError(f"{text!r} is not a mail address, and no member has that name.{hint}")


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
