"""How a finished game came out, and what it is worth to each seat in the standings of an event."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from adjudicator.archive.standings import POINTS
from adjudicator.log import Entry, line_of_play
from adjudicator.reports.wording import series
from adjudicator.rules import Position
from adjudicator.rules import actions as a
from adjudicator.rules import events as e
from adjudicator.rules.places import places
from adjudicator.rules.position import Result
from adjudicator.rules.variants import VARIANTS
from adjudicator.store.game_values import Score

_BY_THE_JUDGE = ("captain", "forced", "judge")


def scores(
    entries: Sequence[Entry], end: Position, people: Collection[str], absent: Collection[str] = ()
) -> dict[str, Score]:
    """By seat, the best first. Empty if the game counts for nothing. `people` are the seats of persons."""
    assert end.result
    line = line_of_play(entries)
    own = [entry for entry in line if entry.source not in _BY_THE_JUDGE]
    movers = {event.seat for entry in own for event in entry.events if isinstance(event, e.Moved)}
    # A resignation or the GM's award decides a game even before its first move.
    if people and not movers and end.result.reason not in ("victory", "awarded"):
        return {}
    idle, ruled = _idleness(line, end, people), places(end)
    team_of = {seat: team for team in end.teams for seat in team}

    def rank(seat: str) -> tuple[int, int, int]:
        """First come the seats still in, with those that never played behind. Then those that are out.

        The absent are last, and the rest move up, but not into a first place that they did not earn.
        """
        if ruled[seat] > 1 and seat in absent:
            return 2, 0, 0
        if ruled[seat] > 1 and all(end.seats[x].out or end.seats[x].resigning for x in team_of[seat]):
            return 1, 0, ruled[seat]
        return 0, idle.get(seat, 0), ruled[seat]

    found: dict[str, Score] = {}
    place = 1
    for _, level in groupby(sorted(ruled, key=rank), rank):
        seats = list(level)
        sharing = len({team_of[seat] for seat in seats})  # partners take one place between them
        points = sum(POINTS[place - 1 : place - 1 + sharing]) / sharing
        for seat in seats:
            found[seat] = Score(place, place == sharing == 1 and seat not in idle, points, seat not in idle)
        place += sharing
    last = {x: Score(len(end.teams), False, 0, found[x].played, absent=True) for x in found if x in absent}
    return {seat: score for seat, score in found.items() if seat not in last} | last


def final_places(scored: Mapping[str, Score], end: Position) -> dict[str, int]:
    """The places that every mail, page and record shows. A game that counts for nothing has the rules'."""
    return {seat: score.place for seat, score in scored.items()} or places(end)


def _idleness(line: Sequence[Entry], end: Position, people: Collection[str]) -> dict[str, int]:
    """The seats that never played: 2 if the game waited for the seat, and 1 if its turn never came."""
    assert end.result
    if any(entry.action == a.Stop(draw=True) and entry.source == "judge" for entry in line):
        return {}  # everybody has voted for this draw
    played = {
        entry.action.seat
        for entry in line
        if isinstance(entry.action, a.SeatAction)
        and not isinstance(entry.action, a.Resign)
        and entry.source not in _BY_THE_JUDGE
    }
    asked = {event.seat for entry in line for event in entry.events if isinstance(event, e.Asked)}
    named_by_gm = end.result.winners if end.result.reason == "awarded" else end.result.drawn
    idle = set(people) - played - set(named_by_gm)
    if end.result.reason == "victory" and idle.issuperset(people):
        return {}  # the others resigned before anybody had played
    if any(set(end.result.winners) <= set(team) for team in end.teams):  # not a tie
        idle -= set(end.result.winners)
    return {seat: 1 + (seat in asked) for seat in idle if seat in asked or end.result.reason == "stopped"}


def outcome(result: Result, variant: str) -> str:
    sides_ahead = [team for team in VARIANTS[variant].teams(result.winners) if team]
    if sides_ahead[1:]:
        return f"tied between {series(result.winners)} on points"
    winners = f"won by {' and '.join(result.winners)}" if result.winners else "drawn"
    if result.drawn:
        return f"drawn between {series(result.drawn)}"
    if result.reason == "awarded":
        return f"awarded to {series(result.winners)} by the GM"
    return f"{winners} on points" if result.reason == "stopped" else winners
