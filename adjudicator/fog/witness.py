"""The one filter between a game's events and anybody's knowledge of them."""

from dataclasses import dataclass, field, replace
from typing import Self

from adjudicator.fog.deduction import Ledger
from adjudicator.fog.view import View
from adjudicator.log import Entry
from adjudicator.log.codec import StoredEvent
from adjudicator.rules.events import Event, Point, Public, Reinstated, Resigning, Rewound, Secret

Mark = tuple[int, int]
"""An event's place in the log: its entry's number, and its index there."""
START: Mark = (-1, 0)


def may_know(seat: str | None, event: Event) -> bool:
    return isinstance(event, Public) or (isinstance(event, Secret) and seat in event.to)


@dataclass
class Witness:
    """Follows a line of play as one seat, or the public, sees it."""

    view: View
    ledger: Ledger = field(default_factory=Ledger)
    shown: Mark = START
    """The last event in the view."""
    unseen: tuple[StoredEvent, ...] = ()
    """Another seat's steps since the last point of no return. They stay hidden while it can undo them."""

    @classmethod
    def of(cls, seat: str | None) -> Self:
        return cls(View(seat=seat))

    def copy(self) -> Self:
        return replace(self, view=self.view.copy(), ledger=self.ledger.copy())

    def follow(self, entry: Entry) -> None:
        log = entry.log
        for index, event in enumerate(entry.events):
            if isinstance(event, Reinstated) and self.view.seats[event.seat].resigning:
                event.apply(self.view)  # whoever knew of the resignation has been told of its end by a ruling
            if not may_know(self.view.seat, event):
                continue
            log += isinstance(event, Public)
            self.unseen += (event,)
            # A seat can resign at any moment, so resigning must not show it steps that are still hidden.
            own = isinstance(event, Secret) and not isinstance(event, Resigning | Reinstated)
            if self.view.question or own or isinstance(event, Point):
                self._catch_up(log)
                self.shown = entry.number, index

    def _catch_up(self, log: int) -> None:
        for event in self.unseen:
            event.apply(self.view)
            self.ledger.observe(event, self.view.rules)
            if isinstance(event, Rewound):
                self.view.rewound = log
        self.view.log, self.unseen = log, ()
