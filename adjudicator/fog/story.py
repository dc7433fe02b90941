"""What happened, as one seat may be told it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from adjudicator.fog.witness import START, Mark, Witness, may_know
from adjudicator.log import Entry, Ruling, Source, undone
from adjudicator.rules.actions import SeatAction
from adjudicator.rules.events import Answered, Asked, Event, Public


@dataclass(frozen=True, slots=True)
class NumberedEvent:
    log: int
    """A secret event has the number of the public one before it."""
    event: Event
    source: Source | None = None
    """Set on the first event of each of the seat's own actions."""


News = list[NumberedEvent | Ruling]


def story(entries: Sequence[Entry], witness: Witness, after: Mark = START, after_ruling: int = 0) -> News:
    """All that a witness has been shown after a mark, rewound play included, with the later rulings."""
    seat, taken_back = witness.view.seat, undone(entries)
    news: News = []
    last_shown = 0
    for entry in entries:
        if entry.ruling and entry.ruling.number > after_ruling:
            ruling = entry.ruling if entry.ruling.seat == seat else replace(entry.ruling, detail="", seat="")
            # Steps before the ruling may have been shown only to this seat, so it takes their log number.
            news.append(replace(ruling, log=max(ruling.log, last_shown)))
        if entry.number in taken_back:
            continue
        log = entry.log
        source = entry.source if isinstance(entry.action, SeatAction) and entry.action.seat == seat else None
        for index, event in enumerate(entry.events):
            log += isinstance(event, Public)
            shown = (entry.number, index) <= witness.shown and may_know(seat, event)
            last_shown = log if shown else last_shown
            if shown and after < (entry.number, index) and not isinstance(event, Asked | Answered):
                news.append(NumberedEvent(log, event, source))
                source = None
    return news
