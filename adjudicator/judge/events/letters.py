"""An event's own mail. Each letter has a key, so that a reply can give orders for the event."""

from collections.abc import Iterable

from adjudicator.judge.by_mail import sending
from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.orders import Order
from adjudicator.store.member_values import Confirmation


def tell(event: OpenEvent, entries: Iterable[int], subject: str, *paragraphs: str) -> None:
    wanted = set(entries)
    for entrant in event.entrants:
        if entrant.address and entrant.entry in wanted:
            write_to(event, entrant.address, subject, *paragraphs)


def tell_organiser(event: OpenEvent, subject: str, *paragraphs: str) -> None:
    if event.organiser:
        write_to(event, event.organiser, subject, *paragraphs)


def tell_everybody(event: OpenEvent, subject: str, *paragraphs: str) -> None:
    """The organiser, and the entrants who have not withdrawn."""
    tell(event, event.active, subject, *paragraphs)
    if not (own := event.entrant_at(event.organiser)) or own.entry not in event.active:
        tell_organiser(event, subject, *paragraphs)


def write_to(
    event: OpenEvent, address: str, subject: str, *paragraphs: str, to_confirm: tuple[Order, ...] = ()
) -> None:
    key = sending.issue_key(event.context, address, Confirmation(to_confirm, event=event.name)).token
    text = list(filter(None, paragraphs))
    sending.send_notice(event.context, address, f"[Titan] {event.name}: {subject}", text, key)
