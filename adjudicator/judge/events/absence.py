"""The withdrawal of an entrant who was absent from a game, and the return of anybody who was withdrawn."""

from dataclasses import replace

from adjudicator.judge.events import letters, reseating, schedule, views, wording
from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.judge.events.schedule import is_over, the
from adjudicator.store.events import Round, Table

_LEFT_OUT = "You did not play your game in {name} to its end, so you have been withdrawn from what follows."


def leave_out(event: OpenEvent, entry: int, table: Table) -> None:
    for entrant in event.of_entry(entry):
        entrant.withdrawn, entrant.absent_from = True, table.game
    reseating.after_withdrawal(event, entry)
    if event.row.rounds[-1].stage in ("heat", "ladder"):
        back = f"To come back, reply `event enter {event.name}`."
        letters.tell(event, [entry], "You are withdrawn", _LEFT_OUT.format(name=event.name), back)


def follow_results(event: OpenEvent) -> list[str]:
    """Takes back each withdrawal whose absence a void or a rewind has undone. Returns remarks."""
    standing = {(x.entry, table.game) for _, _, table in event.tables() for x in table.results if x.absent}
    undone = {x.entry for x in event.entrants if x.absent_from and (x.entry, x.absent_from) not in standing}
    said = []
    for entry in sorted(undone) if event.row.status != "ended" else ():
        text = f"{event.called(entry)} is back in {event.name}, since that absence no longer counts."
        said.append(f"{text} {come_back(event, entry)}".strip())
        letters.tell(event, [entry], "You are no longer withdrawn", said[-1])
    return said


def come_back(event: OpenEvent, entry: int) -> str:
    """Returns what that means for the rounds that were seated without the entry."""
    by_the_judge = any(x.absent_from for x in event.of_entry(entry))
    for entrant in event.of_entry(entry):
        entrant.withdrawn, entrant.absent_from = False, None
    said, last = [], len(event.row.rounds) - 1
    for index, each in enumerate(event.row.rounds):
        if entry not in each.left_out or each.stage == "ladder":
            continue
        if each.stage != "heat":
            said.append(_into_playoff(event, entry, index, by_the_judge))
        elif not each.begun:
            reseating.after_entries(event)
            said.append(f"{event.called(entry)} has a seat in {event.schedule.title(index)}.")
        elif index == last:
            said.append(
                f"{event.schedule.title(index).capitalize()} has begun without {event.called(entry)}."
            )
    return " ".join(filter(None, said))


def _into_playoff(event: OpenEvent, entry: int, index: int, by_the_judge: bool) -> str:
    old, before = event.row.rounds[index], event.schedule
    name, title = event.called(entry), the(before.title(index))
    is_known = all(map(is_over, before.rounds[:index]))
    opened = replace(old, left_out=tuple(x for x in old.left_out if x != entry))
    now = before.up_to(index).next_round(opened.left_out) if is_known else None
    if by_the_judge or not old.begun:
        event.set_round(index, opened)  # from now on, `Schedule.disputed` counts this entry in
    if not now:
        return f"Who plays {title} depends on a game that is not settled." * (by_the_judge or not old.begun)
    if entry not in now.qualified:
        return f"The results give {name} no seat in {title}."
    if old.begun:
        then = "The organiser is asked whether to seat it afresh." if by_the_judge else "That seat is lost."
        return f"The results would give {name} a seat in {title}, but that round has begun. {then}"
    if any(before.disputed()):
        return f"The results give {name} a seat in {title}, if the organiser accepts them as corrected."
    event.set_round(index, new := _seated(opened, now))
    reseating.tell_of_new_seats(event, old, new, index, f"{name} is back and ranks higher, so")
    return f"{name} has a seat in {title}.\n{wording.round_text(views.view(event).rounds[index])}"


def _seated(old: Round, now: Round) -> Round:
    """Changes one seat only, if it can, so that the organiser's swaps and rulings stand."""
    leaving, coming = {*old.qualified} - {*now.qualified}, {*now.qualified} - {*old.qualified}
    seated = {x for table in old.tables for x in table.entries}
    if old.stage != "knockout" and len(leaving) == len(coming) == 1 and leaving <= seated - coming:
        return replace(schedule.swapped(old, {leaving.pop(): coming.pop()}), qualified=now.qualified)
    return schedule.reseated(old, now)
