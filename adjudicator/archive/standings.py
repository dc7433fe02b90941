"""An event's standings: by wins, then by points for the first four places."""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from adjudicator.archive import tables
from adjudicator.archive.tables import Row
from adjudicator.store.game_values import Score

POINTS = (1000, 100, 10, 1)
"""For each place, as at the World Boardgaming Championships."""

COLUMNS = ("Rank", "Player", "Wins", "Points", "Games", "1st", "2nd", "3rd", "4th")


class Placing(NamedTuple):
    """How one person did in one game."""

    entrant: str
    """The same in all of a person's games of the event."""
    name: str
    game: str
    seat: str
    score: Score
    code: str = ""
    """The person's id in the club, where that is known and may be shown."""


def standings(placings: Iterable[Placing]) -> list[Row]:
    """Rows of `COLUMNS` and an id, the best first. `placings` are in the order in which their games ended."""
    by_entrant: dict[str, list[Placing]] = {}
    for placing in placings:
        by_entrant.setdefault(placing.entrant, []).append(placing)
    ranked = sorted(((_merit(own), own) for own in by_entrant.values()), key=itemgetter(0), reverse=True)
    rank = {merit: number for number, (merit, _) in reversed(list(enumerate(ranked, 1)))}
    return [(rank[merit], _name(own), *merit, len(own), *_places(own), _id(own)) for merit, own in ranked]


def as_text(rows: Sequence[Row], narrow: bool = False) -> str:
    """A narrow table has no columns for the places."""
    shown = len(COLUMNS) - narrow * len(POINTS)
    return tables.as_text(COLUMNS[:shown], [row[:shown] for row in rows], left=[COLUMNS.index("Player")])


def as_csv(rows: Sequence[Row]) -> str:
    return tables.as_csv((*COLUMNS, "Id"), rows)


def _places(own: Sequence[Placing]) -> list[int]:
    return [
        sum(x.score.place == place and not x.score.absent for x in own) for place in range(1, len(POINTS) + 1)
    ]


def _merit(own: Sequence[Placing]) -> tuple[int, float]:
    points = round(sum(x.score.points for x in own), 2)
    return sum(x.score.won for x in own), int(points) if points == int(points) else points


def _id(own: Sequence[Placing]) -> str:
    return own[-1].code or f"e-{own[-1].entrant[:8]}"


def _name(own: Sequence[Placing]) -> str:
    return next((x.name for x in reversed(own) if x.name), f"{own[0].seat} in {own[0].game}")
