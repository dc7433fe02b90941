import re
from itertools import combinations
from math import cos, dist, radians, sin

import pytest

from adjudicator.drawing import ground
from adjudicator.drawing.routes import route
from adjudicator.rules.battlelands import EDGES, HEXES
from adjudicator.rules.ruleset import STANDARD, RuleSet

BOARD = ground.masterboard(STANDARD)


def area_at(board, point):
    return min(board.areas, key=lambda name: dist(board.areas[name].at, point))


def behind_and_ahead(board, edge):
    (x, y), turn = edge.at, radians(edge.slots["turn"])
    return tuple(area_at(board, (x - step * sin(turn), y + step * cos(turn))) for step in (-5, 5))


def test_lands_share_a_side_exactly_where_a_sign_joins_them():
    touching = {
        frozenset(x) for x in combinations(BOARD.areas, 2) if dist(*(BOARD.areas[n].at for n in x)) < 60
    }
    assert touching == {frozenset((str(n), str(to))) for n, x in STANDARD.lands.items() for to in x.exits}


def test_a_sign_points_from_its_land_to_the_next_and_touches_no_other_sign():
    assert all(behind_and_ahead(BOARD, x) == (x.slots["land"], x.slots["to"]) for x in BOARD.edges)
    assert min(dist(a.at, b.at) for a, b in combinations(BOARD.edges, 2)) > 20


def test_a_hazards_teeth_point_at_its_foot():
    for board in map(ground.battleland, STANDARD.battlelands.values()):
        assert all(behind_and_ahead(board, x) == (x.slots["top"], x.slots["foot"]) for x in board.edges)


@pytest.mark.parametrize("hexes", [hexes for sides in EDGES.values() for hexes in sides.values()])
def test_an_entrys_rim_runs_outside_its_hexes(hexes):
    touched = []
    for side in re.findall(r"M(\S+) (\S+)L(\S+) ([^M]+)", ground.rim(hexes)["path"]):
        x0, y0, x1, y1 = map(float, side)
        touched += [x for x in HEXES if dist(ground.hex_centre(x), ((x0 + x1) / 2, (y0 + y1) / 2)) < 34]
    assert sorted(touched) == sorted(2 * hexes)


def test_the_masterboard_is_as_large_as_its_lands_need():
    data = STANDARD.data
    for row in data["masterboard"].values():
        row["at"] = [row["at"][0] + 3, row["at"][1] + 1]
    assert ground.masterboard(RuleSet.of(data)).areas == BOARD.areas
    data["masterboard"]["111"]["at"][0] += 4
    assert ground.masterboard(RuleSet.of(data)).size == (BOARD.size[0] + 200, BOARD.size[1])


def test_a_route_follows_the_signs_or_else_is_a_jump():
    assert route(STANDARD, 200, 8, 3) == [200, 6, 7, 8]
    assert route(STANDARD, 200, 7, 3) == [200, 6, 7]
    assert route(STANDARD, 200, 8, 3, enemies=[7]) == [200, 8]
