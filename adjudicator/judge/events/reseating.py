"""Keeps the round that is seated but has not begun in step with the entries."""

from dataclasses import replace

from adjudicator.judge.events import letters, seeds, views, wording
from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.judge.events.schedule import the
from adjudicator.store.events import Round

WITHOUT_SWAPS = "The entries have changed, so the round is seated afresh, without the organiser's swaps."


def after_entries(event: OpenEvent) -> str:
    """Returns a remark, if the seating has changed."""
    is_affected = event.coming and (event.row.status == "open" or event.coming.stage == "heat")
    return _afresh(event) if is_affected else ""


def after_withdrawal(event: OpenEvent, entry: int) -> str:
    """Returns a remark, if the seating has changed."""
    old = event.coming
    if event.row.status == "open":
        return after_entries(event)
    if not (old and any(entry in table.entries for table in old.tables)):
        return ""
    if not (new := event.schedule.without(entry, event.withdrawn)):
        return _afresh(event)
    event.set_round(-1, new)
    tell_of_new_seats(event, old, new, -1)
    return f"\n{wording.round_text(views.view(event).rounds[-1])}"


def _afresh(event: OpenEvent) -> str:
    row, old = event.row, event.row.rounds[-1]
    row.rounds, row.due_at = row.rounds[:-1], event.now
    if row.status == "open":
        first = seeds.first_round(event)
        row.seeding, new = first.seeding, next(iter(first.rounds), None)
    else:
        new = event.schedule.next_round(event.withdrawn)
    if not new:
        return "Too few are left for the round."
    lost_swaps = old.by_hand or old.lost_swaps
    row.rounds += (replace(new, starts_at=old.starts_at, last_day=old.last_day, lost_swaps=lost_swaps),)
    tell_of_new_seats(event, old, new, -1)
    if not old.by_hand:
        return "The coming round is seated afresh." * (row.status != "open")
    seen = views.view(event, for_organiser=True)
    letters.tell_organiser(event, "New seating", WITHOUT_SWAPS, wording.round_text(seen.rounds[-1]))
    return WITHOUT_SWAPS


def tell_of_new_seats(
    event: OpenEvent, old: Round, new: Round, index: int, why: str = "By the corrected results,"
) -> None:
    if new.stage == "heat" or event.row.status == "open":
        return
    before, after = ({x for table in each.tables for x in table.entries} for each in (old, new))
    title = the(event.schedule.title(index))
    letters.tell(
        event, after - before, f"You play in {title}", f"You now have a seat in {title} of {event.name}."
    )
    text = f"{why} you no longer have a seat in {title} of {event.name}."
    letters.tell(event, before - after - event.withdrawn, f"You do not play in {title}", text)
