"""Ratings. They are worked out from the results each time, so a void or a rewind corrects them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating
from sqlmodel import select

from adjudicator.archive import tables
from adjudicator.judge.members import lookup
from adjudicator.judge.open_game import Context
from adjudicator.judge.results import reliability
from adjudicator.judge.results.finished import FinishedGame
from adjudicator.judge.results.participation import Part, counted_games
from adjudicator.judge.results.reliability import Reliability
from adjudicator.store.people import Person

NONE_YET = "Nobody has a rating yet: no game that counts has ended."
_MODEL = PlackettLuce()
_LAST = 100
"""A place below any that a seat can have."""


class Rated(NamedTuple):
    rank: int | None
    """None, like `rating`, for somebody who has a reliability but no rated game."""
    code: str
    name: str
    rating: float | None
    games: int
    """Rated games."""
    reliability: Reliability

    @property
    def shown_name(self) -> str:
        return self.name or self.code


class _Side(NamedTuple):
    place: int
    players: list[Part | None]
    """None for a partner who is not rated."""


def table(context: Context) -> list[Rated]:
    """Everybody who has had a part in a game that counts, the best first."""
    played = list(counted_games(context))
    skills: dict[str, PlackettLuceRating] = {}
    games = Counter[str]()
    for game, parts in played:
        changed = _rate(_sides(game, parts), skills)
        skills |= changed
        games.update(changed.keys())
    records = reliability.tally(part for _, parts in played for part in parts)
    rating = {code: round(skill.ordinal(), 1) + 0.0 for code, skill in skills.items()}  # never "-0.0"
    ranks = {value: rank for rank, value in reversed(list(enumerate(sorted(rating.values())[::-1], 1)))}
    rows = [
        Rated(
            ranks[rating[code]] if code in rating else None, code, x.name, rating.get(code), games[code], own
        )
        for code, x in lookup.everybody(context.session).items()
        if (own := records.get(code))
    ]
    return sorted(rows, key=lambda row: (row.rank or len(rating) + 1, row.shown_name.casefold()))


def by_person(context: Context) -> dict[int, float]:
    """By `Person.id`, for seeding. Somebody who is not in it has a newcomer's rating, which is 0."""
    rating = {row.code: row.rating for row in table(context) if row.rating is not None}
    people = context.session.exec(select(Person.id, Person.code))
    return {person: rating[code] for person, code in people if code in rating}


def _sides(game: FinishedGame, parts: Sequence[Part]) -> list[_Side]:
    """The seats or pairs that people held, and below them each drop-out. Captains are left out."""
    scores = game.end.scores or {}
    starters = [part for part in parts if not part.is_standby]
    began = {part.code for part in starters if part.code}
    # A standby is rated only for a win, and not after dropping out of another seat of the game.
    winners = [x for x in parts if x.is_standby and scores[x.seat].won and x.code not in began]
    stayed = {part.seat: part for part in (*starters, *winners) if part.is_placed}
    teams = game.end.pairs or [(seat,) for seat in scores]
    sides = [
        _Side(min(scores[seat].place for seat in team if seat in stayed), list(map(stayed.get, team)))
        for team in teams
        if not stayed.keys().isdisjoint(team)
    ]
    no_partner = [None] * (len(teams[0]) - 1)
    return sides + [_Side(_LAST, [part, *no_partner]) for part in starters if not part.is_placed]


def _rate(sides: Sequence[_Side], skills: dict[str, PlackettLuceRating]) -> dict[str, PlackettLuceRating]:
    """The new skills after one game. Whoever is forgotten, unknown or not rated stands in as a newcomer."""
    if len(sides) < 2:
        return {}
    teams = [[(x and skills.get(x.code)) or _MODEL.rating() for x in side.players] for side in sides]
    results = _MODEL.rate(teams, ranks=[side.place for side in sides])
    return {
        part.code: skill
        for side, team in zip(sides, results, strict=True)
        for part, skill in zip(side.players, team, strict=True)
        if part and part.code
    }


def as_text(rows: Sequence[Rated], narrow: bool = False) -> str:
    """A narrow table leaves out what the reliability is made of."""
    headings = ("Rank", "Player", "Rating", "Games", "Reliability", "Deadlines kept", "Games finished")
    cells: list[tables.Row] = [
        (
            row.rank or "-",
            row.shown_name,
            "-" if row.rating is None else row.rating,
            row.games,
            f"{row.reliability.percent}%",
            f"{row.reliability.kept} of {row.reliability.deadlines}" if row.reliability.deadlines else "-",
            f"{row.reliability.finished} of {row.reliability.games}",
        )
        for row in rows
    ]
    shown = len(headings) - 2 * narrow
    return tables.as_text(headings[:shown], [x[:shown] for x in cells], left=[1]) if rows else NONE_YET


def as_csv(rows: Sequence[Rated]) -> str:
    headings = ("Rank", "Player", "Rating", "Games", "Reliability", "Kept", "Deadlines", "Finished", "Played")
    cells: list[tables.Row] = []
    for row in rows:
        own, rating = row.reliability, "" if row.rating is None else row.rating
        record = (own.percent or 0, own.kept, own.deadlines, own.finished, own.games)
        cells.append((row.rank or "", row.shown_name, rating, row.games, *record, row.code))
    return tables.as_csv((*headings, "Id"), cells)
