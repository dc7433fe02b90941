"""The order of an event's entries before any has played."""

from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.judge.events.schedule import Schedule


def by_rating(event: OpenEvent) -> tuple[int, ...]:
    """The best rated first. Those who are level keep the order in which they entered."""
    return tuple(event.entries)


def first_round(event: OpenEvent) -> Schedule:
    """An event that is still open, as it would start now."""
    if event.row.rounds:
        return event.schedule
    empty = Schedule(event.plan, event.row.seed, by_rating(event), ())
    first = empty.next_round(()) if empty.seeding[1:] else None
    return Schedule(empty.plan, empty.seed, empty.seeding, (first,) if first else ())
