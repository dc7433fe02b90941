"""All that a reader knows of one legion, and how."""

from collections.abc import Iterator

import adjudicator.rules.events as e
from adjudicator.fog import Knowledge, News, NumberedEvent, View
from adjudicator.reports.blocks import Block, Listing, Paragraph, Row, Story
from adjudicator.reports.news.stretches import not_rewound
from adjudicator.reports.position.legions import described, named, pooled
from adjudicator.reports.telling import Chapter, EventLine, sentence

_MOST_LINES = 60
_SHOWING_CONTENTS = (
    e.LegionCreated
    | e.Mustered
    | e.Reinforced
    | e.Acquired
    | e.Seen
    | e.Died
    | e.CharacterAdded
    | e.CharacterRemoved
)


def known_of(marker: str, view: View, knowledge: Knowledge | None, history: News) -> Iterator[Block]:
    if not (found := view.legions.get(marker)):
        yield Paragraph(f"No legion on the board has the marker {marker}.")
        return
    rows = [Row("Now", described(view, found, knowledge))]
    pools = knowledge.pools if knowledge else ()
    rows += [Row("Also", pooled(view, x)) for x in pools if marker in x.legions]
    yield Listing(f"{found.seat}'s {named(marker)}", rows, found.seat)
    if not knowledge:
        yield Paragraph(
            "In this game the players keep track of legions themselves. `history` has every event."
        )
        return
    events = [x for x in not_rewound(history) if isinstance(x, NumberedEvent)]
    own = _own_past(marker, events)
    evidence = sorted(_with_other_halves(own, events), key=lambda n: (n in own, n))
    kept = (events[n] for n in sorted(evidence[-_MOST_LINES:]))
    cut = " The oldest events are left out." * bool(evidence[_MOST_LINES:])
    yield Paragraph(f"How that is known: from its own past, and that of legions it was once one with.{cut}")
    yield Story([Chapter("", 0, lines=[EventLine(x.log, text) for x in kept if (text := _told(x, view))])])


def _told(told: NumberedEvent, view: View) -> str | None:
    if type(told.event) is e.GameBegan:
        return f"Each seat began with {view.rules.listing(told.event.characters)}."
    return sentence(told, view.seat, view.rules)


def _own_past(marker: str, history: list[NumberedEvent]) -> set[int]:
    """The indexes of the events that show something of a legion, or of the legions that it came from."""
    markers, own = {marker}, set()
    for n, told in reversed(list(enumerate(history))):
        event = told.event
        is_about_all = isinstance(event, e.GameBegan | e.PositionSet | e.ArmyCorrected)
        if is_about_all or markers.intersection(_shows(event, history, n)):
            own.add(n)
            match event:
                case e.LegionSplit():
                    markers = markers - {event.child} | {event.parent}
                case e.HandedOver() if event.marker in markers:
                    markers = markers - {event.marker} | {event.legion}
                case e.Rejoined():
                    markers.add(event.legion)
    return own


def _with_other_halves(own: set[int], history: list[NumberedEvent]) -> list[int]:
    """Adds the events about the other half of each split, since they narrow down this half too."""
    halves: set[str] = set()
    found = []
    for n, told in enumerate(history):
        event = told.event
        if isinstance(event, e.Disbanded | e.Rejoined | e.HandedOver):  # its marker will be used again
            halves.discard(event.legion)
        if n in own or halves.intersection(_shows(event, history, n)):
            found.append(n)
            halves |= {event.parent, event.child} if isinstance(event, e.LegionSplit) else set()
    return found


def _shows(event: e.Event, history: list[NumberedEvent], n: int) -> tuple[str, ...]:
    """The legions of whose contents an event says something."""
    match event:
        case e.LegionSplit() | e.Divided():
            return event.parent, event.child
        case e.Summoned() | e.SentBack():
            return event.legion, event.donor or ""
        case e.Rejoined():
            return (event.into,)
        case e.HandedOver():
            return (event.marker,)
        case e.Moved() if event.shown:
            return (event.legion,)
        case e.Engaged():
            return event.attacking, event.defending
        case e.BattleBegan():
            engaged = next(x.event for x in reversed(history[:n]) if isinstance(x.event, e.Engaged))
            return engaged.attacking, engaged.defending
    return (event.legion,) if isinstance(event, _SHOWING_CONTENTS) else ()
