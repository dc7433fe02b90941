"""News cut into engagements and the stretches of play between them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeVar

import adjudicator.rules.events as e
from adjudicator.fog import News, NumberedEvent, View

E = TypeVar("E", bound=e.Event)

_BY_A_FIGHTER = (
    e.ManeuverBegan
    | e.Stepped
    | e.Drifted
    | e.Struck
    | e.Carried
    | e.Conceding
    | e.Died
    | e.Summoned
    | e.Reinforced
    | e.SentBack
    | e.Acquired
)
FIGHTING = _BY_A_FIGHTER | e.Engaged | e.BattleBegan | e.Proposed | e.Scored | e.Resolved


@dataclass
class Stretch:
    fight: bool
    """Whether this is an engagement, or as much of one as the news holds."""
    items: News = field(default_factory=list)

    def of(self, kind: type[E]) -> list[E]:
        return [x.event for x in self.items if isinstance(x, NumberedEvent) and isinstance(x.event, kind)]

    def has(self, *kinds: type[e.Event]) -> bool:
        return any(map(self.of, kinds))

    def blows(self) -> list[e.Struck | e.Carried]:
        return [*self.of(e.Struck), *self.of(e.Carried)]

    def is_own(self, view: View) -> bool:
        """Whether the reader fights in it."""
        if not (self.fight and view.seat):
            return False
        if engaged := self.of(e.Engaged):
            return view.seat in (engaged[0].attacker, engaged[0].defender)
        seats = {x.seat for x in self.of(e.Event) if isinstance(x, _BY_A_FIGHTER)}
        winners = [x.winner for x in self.of(e.Resolved)]
        return view.seat in (*seats, *winners) or (not winners and view.is_fighting(view.seat))


def stretches(news: News) -> Iterator[Stretch]:
    now = Stretch(False)
    for item in news:
        event = item.event if isinstance(item, NumberedEvent) else None
        removal = isinstance(event, e.Died) and event.cause == "removed"
        opens = isinstance(event, FIGHTING) and not (now.fight or removal)
        if opens or isinstance(event, e.Engaged | e.EngagementClosed | e.TurnBegan | e.Rewound | e.GameEnded):
            if now.items:
                yield now
            now = Stretch(isinstance(event, FIGHTING))
        now.items.append(item)
    if now.items:
        yield now


def not_rewound(news: News) -> News:
    """The news without the play that a rewind has taken back. Rulings stay."""
    kept: News = []
    for item in news:
        if isinstance(item, NumberedEvent) and isinstance(item.event, e.Rewound):
            kept = [x for x in kept if not isinstance(x, NumberedEvent) or x.log <= item.event.log]
        kept.append(item)
    return kept
