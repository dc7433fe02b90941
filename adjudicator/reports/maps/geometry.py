"""Where everything lies on the two boards, in pixels from a board's top left corner.

Both boards are drawn taller than life: a phone has height to spare, and the labels need the room.
"""

from math import cos, hypot, pi, sin

from adjudicator.rules.battlelands import HEXES, STEPS
from adjudicator.rules.masterboard import Land, Sign

Point = tuple[float, float]
Polygon = tuple[Point, ...]

WIDTH = 780
"""Of both boards: two pixels for each of a phone's 390."""

COLUMN, ROW = 49, 140
MASTERBOARD_HEIGHT = 8 * ROW + 8
CUT = 0.12
"""How much of each side a land loses at each corner of its triangle."""

HEX_SIDE, HALF_HEX = 78, 80
BATTLELAND_HEIGHT = 12 * HALF_HEX + 40


def _arch(along: float, out: float, width: float, depth: float) -> Polygon:
    return tuple((along + width * cos(n * pi / 8), out + depth * sin(n * pi / 8)) for n in range(9))


def _tooth(along: float, out: float, width: float, depth: float) -> Polygon:
    return (along - width, out), (along + width, out), (along, out + depth)


def _slab(along: float, out: float, width: float, depth: float) -> Polygon:
    left, right = along - width, along + width
    return (left, out), (right, out), (right, out + depth), (left, out + depth)


# Shapes that lie on an edge are given as (along it, out across it).
SIGN_SHAPES: dict[Sign, tuple[Polygon, ...]] = {
    "block": (_slab(0, -13, 8, 14),),
    "arch": (_arch(0, -11, 10, 14),),
    "arrow": (_tooth(0, -10, 8, 15),),
    "triple": tuple(_tooth(along, -10, 5.5, 13) for along in (-11, 0, 11)),
}
BORDER_SHAPES: dict[str, tuple[Polygon, ...]] = {
    "slope": (_slab(0, -7, 33, 4), *(_tooth(along, -5, 4, 17) for along in (-27, -9, 9, 27))),
    "dune": tuple(_arch(along, -7, 11, 16) for along in (-23, 0, 23)),
    "cliff": (_slab(0, -10, 38, 8), *(_tooth(along, -3, 12, 18) for along in (-25, 0, 25))),
    "wall": (_slab(0, -8, 39, 9), *(_slab(along, 0, 7, 9) for along in (-26, 0, 26))),
}


def between(a: Point, b: Point, share: float = 0.5) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def direction(a: Point, b: Point) -> Point:
    length = hypot(b[0] - a[0], b[1] - a[1])
    return (b[0] - a[0]) / length, (b[1] - a[1]) / length


def placed(shapes: tuple[Polygon, ...], at: Point, out: Point) -> tuple[Polygon, ...]:
    """Shapes moved to a point and turned to face along a unit vector."""
    (x, y), (dx, dy) = at, out
    return tuple(tuple((x - a * dy + o * dx, y + a * dx + o * dy) for a, o in shape) for shape in shapes)


def _outward(a: Point, b: Point, inside: Point) -> Point:
    """The unit vector across an edge that leads away from a point."""
    dx, dy = direction(a, b)
    return (dy, -dx) if (a[0] - inside[0]) * dy > (a[1] - inside[1]) * dx else (-dy, dx)


def land_point(land: Land, depth: float, across: float = 0) -> Point:
    """A point of a land, measured from the middle of its level side towards its tip."""
    y = depth if land.points_down else ROW - depth
    return WIDTH / 2 + (land.column - 7) * COLUMN + across, 4 + land.row * ROW + y


def land_centre(land: Land) -> Point:
    return land_point(land, ROW / 3)


def land_polygon(land: Land) -> Polygon:
    a, b, c = land_point(land, 0, -COLUMN), land_point(land, 0, COLUMN), land_point(land, ROW)
    return tuple(between(*side, share) for side in ((a, b), (b, c), (c, a)) for share in (CUT, 1 - CUT))


def sign_polygons(land: Land, to: Land) -> tuple[Polygon, ...]:
    """The sign from a land to a neighbour. It lies inside the first land, clear of both lands' labels."""
    if step := to.column - land.column:
        a, b, share = land_point(land, 0, step * COLUMN), land_point(land, ROW), 0.71
    else:
        a, b = land_point(land, 0, -COLUMN), land_point(land, 0, COLUMN)
        share = 0.5 if land.number not in to.exits else 0.34 if land.points_down else 0.66
    return placed(SIGN_SHAPES[land.exits[to.number]], between(a, b, share), _outward(a, b, land_centre(land)))


def hex_centre(label: str) -> Point:
    column, height = HEXES[label]
    return WIDTH / 2 + (column - 2.5) * 1.5 * HEX_SIDE, BATTLELAND_HEIGHT / 2 + (5 - height) * HALF_HEX


def hex_polygon(label: str) -> Polygon:
    """Clockwise from the top left corner, so that side n faces the rules' step n."""
    x, y = hex_centre(label)
    corners = ((-0.5, -1), (0.5, -1), (1, 0), (0.5, 1), (-0.5, 1), (-1, 0))
    return tuple((x + dx * HEX_SIDE, y + dy * HALF_HEX) for dx, dy in corners)


def hex_edge(label: str, step: tuple[int, int]) -> tuple[Point, Point]:
    corners, n = hex_polygon(label), STEPS.index(step)
    return corners[n], corners[(n + 1) % 6]


def border_polygons(kind: str, top: str, foot: str) -> tuple[Polygon, ...]:
    """A slope, dune, cliff or wall: its back is on the top hex, and its teeth point down at the foot."""
    a, b = hex_edge(top, (HEXES[foot][0] - HEXES[top][0], HEXES[foot][1] - HEXES[top][1]))
    return placed(BORDER_SHAPES[kind], between(a, b), _outward(a, b, hex_centre(top)))


def entry_edges(hexes: tuple[str, ...]) -> list[tuple[Point, Point, Point]]:
    """The hex sides along one side of the battleland: their two ends, and the way in."""
    (c0, h0), (c1, h1) = HEXES[hexes[0]], HEXES[hexes[1]]
    n = STEPS.index((c1 - c0, h1 - h0))
    flanks = [[STEPS[(n + turn) % 6] for turn in turns] for turns in ((1, 2), (4, 5))]
    outer = next(f for f in flanks if all((c0 + dc, h0 + dh) not in HEXES.values() for dc, dh in f))
    edges = [hex_edge(label, step) for label in hexes for step in outer]
    # One direction for the whole side, since the hexes' own edges zigzag.
    inward = _outward(hex_centre(hexes[0]), hex_centre(hexes[-1]), between(*edges[0]))
    return [(a, b, inward) for a, b in edges]
