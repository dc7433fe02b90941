"""Who came where in a game that has ended (rule 9.7)."""

from adjudicator.rules.position import Position
from adjudicator.rules.variants import Team


def places(p: Position) -> dict[str, int]:
    """Each seat's place, the best first. Any view of the game will do.

    Partners share a place, and so do seats that nothing sets apart: two in first place leave no second.
    """
    merit = {team: _merit(p, team) for team in p.teams}
    ranked = sorted(p.teams, key=merit.__getitem__, reverse=True)
    return {seat: 1 + sum(x > merit[team] for x in merit.values()) for team in ranked for seat in team}


def _merit(p: Position, team: Team) -> tuple[bool, int, bool, int]:
    assert p.result
    outlived_by = p.outlived_by.get(team[0], 0)
    first = p.result.winners or p.result.drawn
    # A draw that names nobody is shared by the seats still in, or by those whose Titans died last, together.
    if team[0] in first or not (first or outlived_by):
        return True, 0, True, 0
    # A seat that is in the game but has no total had resigned.
    has_total = team[0] in p.result.totals
    points = sum(p.result.totals.get(seat, p.seats[seat].score) for seat in team)
    return False, -outlived_by, has_total, points
