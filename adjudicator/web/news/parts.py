"""A story cut into turns, engagements and rulings."""

from dataclasses import dataclass, field
from typing import Literal

from adjudicator.fog import News, NumberedEvent
from adjudicator.reports.news.stretches import Stretch
from adjudicator.rules import events as e

_OF_THE_GAME = e.GameBegan | e.GameEnded | e.Rewound


@dataclass
class Part:
    kind: Literal["turn", "engagement", "other"]
    all: Stretch = field(default_factory=lambda: Stretch(False))
    new: Stretch = field(default_factory=lambda: Stretch(False))
    """Those of its items that came after the reader's last move."""

    @property
    def last_log(self) -> int:
        return self.all.items[-1].log


def parts_of(news: News, first_new: int) -> list[Part]:
    """In the order of their beginnings. A turn goes on after its engagements, and either after a ruling."""
    parts: list[Part] = []
    turn: Part | None = None
    engagement: Part | None = None
    for index, item in enumerate(news):
        event = item.event if isinstance(item, NumberedEvent) else None
        part = engagement or turn
        if isinstance(event, e.TurnBegan):
            parts.append(part := Part("turn"))
            turn, engagement = part, None
        elif isinstance(event, e.Engaged):
            parts.append(part := Part("engagement"))
            engagement = part
        elif not (event and part) or isinstance(event, _OF_THE_GAME):
            parts.append(part := Part("other"))
        part.all.items.append(item)
        if index >= first_new:
            part.new.items.append(item)
        if isinstance(event, e.EngagementClosed):
            engagement = None
    return parts
