"""Goes through a finished game once, in steps so small that other work can come between them."""

import time
from collections.abc import Iterator, Sequence

from adjudicator.log import Entry, line_of_play
from adjudicator.review.chart import Chart
from adjudicator.review.choices import costliest
from adjudicator.review.decisions import Decisions
from adjudicator.review.luck import LuckTally
from adjudicator.review.model import Choice, Review
from adjudicator.rules import Game
from adjudicator.rules.events import Public


class Reviewer:
    """Reviews the play that stood: not what was undone or rewound."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._steps = _steps(entries)

    def work(self, seconds: float) -> Review | None:
        """Goes on for about so long, and returns the review once it is whole."""
        end = time.monotonic() + seconds
        while not (review := next(self._steps)) and time.monotonic() < end:
            pass
        return review


def review_of(entries: Sequence[Entry]) -> Review:
    return next(filter(None, _steps(entries)))


def _steps(entries: Sequence[Entry]) -> Iterator[Review | None]:
    game, chart, luck, decisions = Game(), Chart(), LuckTally(), Decisions()
    for entry in line_of_play(entries):
        decisions.follow(entry, game)
        log = entry.log
        for event in entry.events:
            luck.weigh(event, game)
            event.apply(game)
            log += isinstance(event, Public)
            chart.follow(event, game, log)
        chart.end_entry(entry, game)
        yield None
    choices: list[Choice] = []
    for seat in game.seats:
        choices += yield from costliest([x for x in decisions.made if x.seat == seat])
    yield Review(len(entries), chart.moments, chart.turning_points(), luck.totals(game), choices)
