"""The order of an event's entries before any has played."""

from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.judge.events.schedule import Schedule
from adjudicator.judge.results import ratings


def by_rating(event: OpenEvent) -> tuple[int, ...]:
    """The best first, and a pair by its sum. Those who are level keep the order in which they entered."""
    rated = ratings.by_person(event.context)

    def rating(entry: int) -> float:
        return sum(rated.get(x.person_id or 0, 0) for x in event.of_entry(entry))

    return tuple(sorted(event.entries, key=rating, reverse=True))


def first_round(event: OpenEvent) -> Schedule:
    """An event that is still open, as it would start now."""
    if event.row.rounds:
        return event.schedule
    empty = Schedule(event.plan, event.row.seed, by_rating(event), ())
    first = empty.next_round(()) if empty.seeding[1:] else None
    return Schedule(empty.plan, empty.seed, empty.seeding, (first,) if first else ())
