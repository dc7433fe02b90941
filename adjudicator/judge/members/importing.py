"""`people import`: makes members of the people in a list."""

import re
from collections import Counter
from collections.abc import Sequence

from sqlmodel import Session, select

from adjudicator.addresses import mailbox
from adjudicator.judge.members import names, people
from adjudicator.judge.members.spreadsheet import Listed
from adjudicator.store.notes import was_forgotten
from adjudicator.store.people import Person


def take_in(session: Session, listed: Sequence[Listed]) -> list[str]:
    """Returns what was done, line by line, and a summary. A second run changes nothing."""
    known = {person.mailbox: person for person in session.exec(select(Person))}
    moved = {former: person for person in known.values() for former in person.former_mailboxes}
    taken = {names.outline(person.name) for person in known.values()}
    lines, counts = [], Counter[str]()
    for entry in listed:
        address = mailbox(entry.address)
        if person := known.get(address) or moved.get(address):
            outcome, line = _update(session, person, entry.name, taken)
        elif was_forgotten(session, address):
            outcome, line = "left out", f"Left out row {entry.row}: that person has been forgotten."
        else:
            person = people.at(session, address)
            remark = _name(session, person, entry.name, taken)
            outcome, line = "added", f"Added {_in_full(person)}.{remark}"
        counts[outcome] += 1
        lines += [line] * bool(line)
    summary = (f"{counts[x]} {x}" for x in ("added", "renamed", "known already", "left out") if counts[x])
    return [*lines, f"{', '.join(summary)}."]


def _update(session: Session, person: Person, name: str, taken: set[str]) -> tuple[str, str]:
    if not name or re.fullmatch(rf"{re.escape(name)}( \d+)?", person.name):
        return "known already", ""
    if name in person.former_names:  # an old list must not undo `set name`, least of all `set name off`
        return "known already", f"Kept {_in_full(person)}, who no longer goes by {name}."
    before = _in_full(person)
    remark = _name(session, person, name, taken)
    return "renamed", f"Renamed {before} to {person.name}.{remark}"


def _name(session: Session, person: Person, name: str, taken: set[str]) -> str:
    """Returns a remark if the name had to get a number."""
    taken.discard(names.outline(person.name))
    is_numbered = people.rename(session, person, name, taken)
    taken.add(names.outline(person.name))
    return f" Somebody else goes by {name}, so the name has a number." if is_numbered else ""


def _in_full(person: Person) -> str:
    return f"{person.name} <{person.mailbox}>" if person.name else person.mailbox
