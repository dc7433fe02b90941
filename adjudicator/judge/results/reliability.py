"""Reliability: the share of deadlines that a person has kept, and of games that they have finished."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from adjudicator.judge.open_game import Context
from adjudicator.judge.results.participation import Part, counted_games
from adjudicator.store.people import person_at


@dataclass
class Reliability:
    kept: int = 0
    deadlines: int = 0
    finished: int = 0
    games: int = 0

    @property
    def percent(self) -> int | None:
        """The lower of the two shares, rounded down. None for somebody with no record."""
        shares = ((self.kept, self.deadlines), (self.finished, self.games))
        return min((100 * part // whole for part, whole in shares if whole), default=None)


def tally(parts: Iterable[Part]) -> dict[str, Reliability]:
    """By `Person.code`."""
    found: dict[str, Reliability] = defaultdict(Reliability)
    for part in parts:
        own = found[part.code]
        own.kept += part.kept
        own.deadlines += part.kept + part.missed
        own.finished += part.has_finished
        own.games += 1
    return found


def of(context: Context, address: str) -> Reliability:
    if not (person := person_at(context.session, address)):
        return Reliability()
    return tally(part for _, parts in counted_games(context) for part in parts)[person.code]
