"""Entering and withdrawing."""

from collections.abc import Callable, Iterator, Sequence

from sqlmodel import col, select

from adjudicator.addresses import mailbox, same_mailbox
from adjudicator.errors import OperatorError
from adjudicator.judge.by_mail import limits
from adjudicator.judge.events import absence, letters, reseating, wording
from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.judge.lobby import forming, new_game
from adjudicator.judge.members import people
from adjudicator.judge.members.spreadsheet import Listed
from adjudicator.judge.open_game import Context
from adjudicator.orders.events import EnterEvent
from adjudicator.store.events import Entrant, EventRow, all_events
from adjudicator.store.notes import was_forgotten
from adjudicator.store.people import person_at

MOST_ENTRIES = 1000


def check_open(event: OpenEvent) -> None:
    """Latecomers can enter a ladder, or heats while one is still to begin."""
    begun = sum(x.begun for x in event.row.rounds)
    has_room = {"heats": begun < event.plan.rounds, "knockout": not begun, "ladder": True}
    if event.is_over or not has_room[event.plan.format]:
        raise OperatorError(f"{event.name} takes no more entries.")


def from_list(context: Context, listed: Sequence[Listed]) -> Iterator[str]:
    """The people of a spreadsheet, as the organiser would type them."""
    for each in listed:
        if not person_at(context.session, each.address) and was_forgotten(
            context.session, mailbox(each.address)
        ):
            raise OperatorError(f"The person in row {each.row} has been forgotten. Take that row out.")
        yield f"{each.name} <{each.address}>"


def enter_others(event: OpenEvent, texts: Sequence[str]) -> str:
    """For the organiser. In Titan Twins, each two in a row are a pair."""
    size, found = _people_in_an_entry(event), _people_meant(event.context, texts)
    if len(found) % size:
        raise OperatorError(
            f"Titan Twins needs an even number, not {len(found)}: each two in a row are a pair."
        )
    entered, known, remarks, before = [], [], [], set(event.entries)
    for at in range(0, len(found), size):
        team = found[at : at + size]
        if (entry := _active_entry(event, [address for address, _ in team])) is None:
            entry, remark = _add(event, team)
            entered.append(entry)
            remarks.append(remark)
        else:
            known.append(entry)
    text = f"The organiser has entered you in {event.name}. To stay out, reply `event withdraw {event.name}`."
    for entry, remark in zip(entered, remarks, strict=True):
        letters.tell(event, [entry], "You are entered", text, remark)
    said = [
        f"{label}: {', '.join(event.called(x, with_addresses=True) for x in listed)}."
        for label, listed in (("Entered", entered), ("Already entered", known))
        if listed
    ]
    said += [
        f"Entries in {event.name}: {wording.entries(*event.entry_counts)}.",
        *remarks,
        reseating.after_entries(event) if set(entered) - before else "",
    ]
    return "\n".join(filter(None, said))


def _people_meant(context: Context, texts: Sequence[str]) -> list[tuple[str, str]]:
    """Their addresses, with any new names. One refusal names every fault."""
    found, faults = [], []
    for text in texts:
        try:
            found.append(new_game.person(context, text, by_one_word=True))
        except OperatorError as fault:
            faults.append(str(fault))
    if faults:
        raise OperatorError("\n".join(faults))
    return found


def enter_self(event: OpenEvent, address: str, partner: str) -> str:
    own = event.entrant_at(address)
    if not own:
        check_open(event)
    if own and own.entry in event.active:
        raise OperatorError(f"You are in {event.name} already.")
    if event.plan.by_invitation and not (own or event.is_run_by(address) or _inviter(event, address)):
        raise OperatorError(f"Only its organiser enters people in {event.name}.")
    before = set(event.entries)
    if _people_in_an_entry(event) == 1:
        if partner:
            raise OperatorError(f"{event.name} is not played in pairs.")
        entry, remark = _add(event, [(address, "")])
    elif own and own.withdrawn and not partner:
        entry, remark = _add(event, [(x.address or "", "") for x in event.of_entry(own.entry)])
    else:
        other = new_game.person(event.context, partner)[0] if partner else _inviter(event, address)
        if not other or same_mailbox(other, address):
            example = f"event enter {event.name}: with bob@example.org"
            raise OperatorError(
                f"{event.name} is played in pairs. Give your partner's address, as in `{example}`."
            )
        if not ((theirs := event.entrant_at(other)) and same_mailbox(theirs.awaits, address)):
            return _invite(event, address, other)
        entry, remark = _add(event, [(other, ""), (address, "")])
        letters.write_to(
            event, other, "You are entered", f"Your partner has agreed: you are in {event.name}."
        )
    if entry not in before:
        reseating.after_entries(event)
    return f"You are in {event.name}, as {event.called(entry)}. {remark}".strip()


def _people_in_an_entry(event: OpenEvent) -> int:
    return 2 if event.plan.variant == "twins" else 1


def _inviter(event: OpenEvent, address: str) -> str | None:
    return next((x.address for x in reversed(event.entrants) if same_mailbox(x.awaits, address)), None)


def _invite(event: OpenEvent, address: str, partner: str) -> str:
    if not forming.is_member(event.context, partner):
        raise OperatorError("Your partner is not a member of this club.")
    check_open(event)
    _drop_invitation(event, address)
    host = _add_person(event, _free_number(event), address, "")
    host.awaits = partner
    if limits.may_answer_keyless(event.context, partner):
        text = (
            f"{event.person_name(host) or address} would like to enter {event.name} with you, at Titan "
            "Twins. To agree, reply with the word confirm. Otherwise do nothing."
        )
        agreeing = (EnterEvent(event.name, partner=address),)
        letters.write_to(event, partner, "Will you be a partner?", text, to_confirm=agreeing)
    return f"You are in {event.name} as soon as your partner agrees."


def _drop_invitation(event: OpenEvent, address: str) -> None:
    if (own := event.entrant_at(address)) and own.awaits:
        _delete(event, [own])


def _delete(event: OpenEvent, entrants: Sequence[Entrant]) -> None:
    for entrant in entrants:
        event.session.delete(entrant)
        event.entrants.remove(entrant)


def _entry_of(event: OpenEvent, addresses: Sequence[str]) -> int | None:
    """The entry that is just these people."""
    entries = {own.entry if (own := event.entrant_at(x)) and not own.awaits else None for x in addresses}
    return entries.pop() if len(entries) == 1 else None


def _active_entry(event: OpenEvent, addresses: Sequence[str]) -> int | None:
    if len(set(map(mailbox, addresses))) < len(addresses):
        raise OperatorError(f"{addresses[0]} cannot be both of a pair.")
    return entry if (entry := _entry_of(event, addresses)) in event.active else None


def _add(event: OpenEvent, team: Sequence[tuple[str, str]]) -> tuple[int, str]:
    """`team` holds addresses with names. Somebody who returns to a ladder starts at its foot again.

    Returns the entry, and a remark on its seat if it has come back.
    """
    addresses = [address for address, _ in team]
    for address in addresses:
        _drop_invitation(event, address)
        if (own := event.entrant_at(address)) and not own.withdrawn:
            raise OperatorError("One of that pair is already entered with another partner.")
    if (entry := _entry_of(event, addresses)) and event.plan.format != "ladder" and not event.is_over:
        return entry, absence.come_back(event, entry)
    check_open(event)
    if len(event.entries) >= MOST_ENTRIES:
        raise OperatorError(f"An event takes {MOST_ENTRIES:,} entries at most.")
    for former in filter(None, map(event.entrant_at, addresses)):
        _withdraw_for_good(event, former.entry)  # or a void would give them two entries
    entry = _free_number(event)
    for address, name in team:
        _add_person(event, entry, address, name)
    if event.row.status != "open":
        event.row.seeding += (entry,)
    return entry, ""


def _free_number(event: OpenEvent) -> int:
    return max((x.entry for x in event.entrants), default=0) + 1


def _add_person(event: OpenEvent, entry: int, address: str, name: str) -> Entrant:
    person = people.at(event.session, address)
    if name and not (person.name or name in person.former_names):  # a list must not undo `set name`
        people.rename(event.session, person, name)
    entrant = Entrant(event_id=event.row.id, entry=entry, address=address, person_id=person.id)
    event.session.add(entrant)
    event.session.flush()
    event.entrants.append(entrant)
    event.people[person.id] = person
    return entrant


def withdraw(event: OpenEvent, entry: int, by: str | None) -> str:
    """`by` is the address of whoever asks, who needs no mail about it."""
    if event.is_over or any(x.withdrawn and not x.absent_from for x in event.of_entry(entry)):
        raise OperatorError(f"{event.called(entry)} has no more games to come in {event.name}.")
    said = f"{event.called(entry)} is withdrawn from {event.name}."
    for table in (x for _, _, x in event.tables() if x.state == "playing" and entry in x.entries):
        said += f" The game {event.game_at(table).name} goes on, unless it is resigned or forfeited."
    for entrant in event.of_entry(entry):
        if entrant.address and not same_mailbox(entrant.address, by or ""):
            letters.write_to(event, entrant.address, "You are withdrawn", said)
    return f"{said} {_take_out(event, entry)}".strip()


def _take_out(event: OpenEvent, entry: int) -> str:
    if event.row.status == "open" or entry not in event.entries:
        _delete(event, event.of_entry(entry))
    _withdraw_for_good(event, entry)
    return reseating.after_withdrawal(event, entry)


def _withdraw_for_good(event: OpenEvent, entry: int) -> None:
    """No void or rewind takes this back."""
    for entrant in event.of_entry(entry):
        entrant.withdrawn, entrant.absent_from = True, None


def forget(context: Context, is_theirs: Callable[[str | None], bool]) -> None:
    """A forgotten person is withdrawn, and their results stay under their entry's number."""
    for row in context.session.exec(select(EventRow).where(col(EventRow.organiser).is_not(None))).all():
        row.organiser = None if is_theirs(row.organiser) else row.organiser
    for event in (OpenEvent(context, row) for row in all_events(context.session)):
        event.drop_requests()  # they name people
        _delete(event, [x for x in event.entrants if x.awaits and is_theirs(x.awaits)])
        for entrant in [x for x in event.entrants if is_theirs(x.address)]:
            entrant.address = entrant.person_id = None
            for each in event.of_entry(entrant.entry):
                each.absent_from = None
            if not event.is_over:
                _take_out(event, entrant.entry)
