"""Where the ground of each board lies, from the rule set. A board's top left corner is at 0, 0."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import atan2, cos, degrees, radians, sin, sqrt
from zlib import crc32

from adjudicator.drawing.shapes import Part, Slots, colour, sprite
from adjudicator.rules.battlelands import EDGES, HEXES, STEPS, Battleland
from adjudicator.rules.masterboard import EntrySide, Land
from adjudicator.rules.ruleset import RuleSet

Point = tuple[float, float]

_COLUMN, _ROW = 50, 50 * sqrt(3)
"""A land is a triangle of side 100, less its corners."""
_MARGIN = 6
_HEX_SIDE = 38.5
_HALF_HEX = _HEX_SIDE * sqrt(3) / 2
BATTLELAND_SIZE = (375, 412)
_SPARE_COLOURS = ("plains", "woods", "marsh", "swamp", "hills", "desert", "tundra", "jungle")


@dataclass(frozen=True, eq=False)
class Ground:
    size: Point
    backdrop: list[Part]
    areas: dict[str, Part]
    """Each land or hex, at its centre."""
    edges: list[Part]
    """The signs or hazards that lie between the areas."""


def _point(x: float, y: float) -> Point:
    return round(x, 1), round(y, 1)


def _edge(shape: str, a: Point, b: Point, along: float, **slots: str | float) -> Part:
    """A shape on the edge between two centres. It is drawn pointing down, and turned to point at `b`."""
    angle = atan2(b[1] - a[1], b[0] - a[0])
    at = _point((a[0] + b[0]) / 2 - along * sin(angle), (a[1] + b[1]) / 2 + along * cos(angle))
    return Part(shape, at, {"turn": round(degrees(angle)) - 90, **slots})


@cache
def masterboard(rules: RuleSet) -> Ground:
    lands = rules.lands.values()
    left, top = min(x.column for x in lands), min(x.row for x in lands)
    columns, rows = max(x.column for x in lands) - left + 2, max(x.row for x in lands) - top + 1

    def grid(column: float, row: float) -> Point:
        return _point((column - left + 1) * _COLUMN, _MARGIN + (row - top) * _ROW)

    def centre(land: Land) -> Point:
        return grid(land.column, land.row + (1 / 3 if land.points_down else 2 / 3))

    def sign(land: Land, to: Land) -> Part:
        # Two signs that face each other each keep to their own right.
        along = 17 if land.number in to.exits else 0
        names = {"sign": land.exits[to.number], "land": str(land.number), "to": str(to.number)}
        return _edge("sign", centre(land), centre(to), along, **names)

    areas = {str(x.number): Part("land", centre(x), _land_slots(x)) for x in lands}
    rims = [
        Part(rim, x.at, {"tip": x.slots["tip"]})
        for rim in ("land-rim", "land-gutter")
        for x in areas.values()
    ]
    corners = Counter(corner for land in lands for corner in _corners(land))
    hubs = [Part("hub", grid(*corner), {}) for corner, meeting in corners.items() if meeting == 6]
    return Ground(
        _point(columns * _COLUMN, rows * _ROW + 2 * _MARGIN),
        rims + hubs,
        areas,
        [sign(land, rules.lands[to]) for land in lands for to in land.exits],
    )


def _corners(land: Land) -> list[tuple[int, int]]:
    base, tip = (land.row, land.row + 1) if land.points_down else (land.row + 1, land.row)
    return [(land.column - 1, base), (land.column + 1, base), (land.column, tip)]


def _land_slots(land: Land) -> Slots:
    spare = _SPARE_COLOURS[crc32(land.terrain.encode()) % len(_SPARE_COLOURS)]
    return {
        "number": land.number,
        "terrain": land.terrain,
        "short": land.terrain[:3],
        "tip": 1 if land.points_down else -1,
        "colour": colour(land.terrain, spare),
        "emblem": sprite("terrain", land.terrain),
    }


def hex_centre(label: str) -> Point:
    (column, height), (width, depth) = HEXES[label], BATTLELAND_SIZE
    return _point(width / 2 + (column - 2.5) * 1.5 * _HEX_SIDE, depth / 2 + (5 - height) * _HALF_HEX)


@cache
def battleland(land: Battleland) -> Ground:
    edges = [
        _edge("edge", hex_centre(top), hex_centre(foot), 0, top=top, foot=foot, **edge_slots(kind))
        for (top, foot), kind in land.borders.items()
    ]
    areas = {
        x: Part("hex", hex_centre(x), {"hex": x, **hex_slots(land.ground[x], land.level[x])}) for x in HEXES
    }
    return Ground(BATTLELAND_SIZE, [Part("hex-rim", hex_centre(x), {}) for x in HEXES], areas, edges)


def edge_slots(kind: str) -> Slots:
    ink = "var(--rock)" if kind in ("cliff", "wall") else "var(--slope)"
    return {"edge": kind, "picture": sprite("edge", kind) or "edge-slope", "ink": ink}


def hex_slots(ground: str, level: int) -> Slots:
    height = f"level{min(level, 2)}"
    name = height if ground == "plain" else ground
    picture = sprite("ground", name)
    return {
        "ground": ground,
        "level": level,
        "colour": colour(name, height),
        "picture": picture,
        "ink": colour(f"{name}-mark", "ink"),
        "word": "" if picture or ground == "plain" else ground,
    }


def key(land: Battleland) -> list[Part]:
    """A sample of each of a battleland's hazards, upwards from 0, 0."""
    edges = [("edge-key", edge_slots(kind)) for kind in sorted(set(land.borders.values()))]
    grounds = [("hex-key", hex_slots(kind, 0)) for kind in sorted(set(land.ground.values()) - {"plain"})]
    return [Part(shape, (0, -16 * n), slots) for n, (shape, slots) in enumerate([*grounds, *edges])]


def rim(hexes: tuple[str, ...]) -> Slots:
    """The path along the outside of a row of hexes on one side of the battleland."""
    (c0, h0), (c1, h1) = HEXES[hexes[0]], HEXES[hexes[1]]
    along = STEPS.index((c1 - c0, h1 - h0))
    flanks = [[(along + turn) % 6 for turn in turns] for turns in ((1, 2), (4, 5))]
    outer = next(
        f for f in flanks if all((c0 + STEPS[n][0], h0 + STEPS[n][1]) not in HEXES.values() for n in f)
    )

    def corner(label: str, n: int) -> Point:
        (x, y), angle = hex_centre(label), radians(60 * n - 120)
        return _point(x + _HEX_SIDE * cos(angle), y + _HEX_SIDE * sin(angle))

    sides = [(corner(label, n), corner(label, n + 1)) for label in hexes for n in outer]
    path = "".join(f"M{x0} {y0}L{x1} {y1}" for (x0, y0), (x1, y1) in sides)
    return {"path": path, "box": box_around([end for side in sides for end in side])}


def box_around(points: Sequence[Point]) -> str:
    """The `data-box` of a line through the points."""
    (left, *_, right), (top, *_, bottom) = (sorted(axis) for axis in zip(*points, strict=True))
    return f"{left - 6:.0f} {top - 6:.0f} {right - left + 12:.0f} {bottom - top + 12:.0f}"


_CORNERS = {"top left": (8, 16), "top right": (367, 16), "bottom left": (8, 384), "bottom right": (367, 384)}
FROM_LEFT: Slots = {"inward": 1, "anchor": "start", "left": -2}
_FROM_RIGHT: Slots = {"inward": -1, "anchor": "end", "left": -148}
_USES = {
    "bottom": {
        "attacker": "bottom left",
        "defender": "top right",
        "round": "top left",
        "key": "bottom right",
    },
    "left": {"attacker": "top left", "defender": "bottom right", "round": "top right", "key": "bottom left"},
    "right": {"attacker": "bottom right", "defender": "top left", "round": "top right", "key": "bottom left"},
}


@dataclass(frozen=True)
class Entry:
    """What depends on the side by which the attacker comes."""

    rims: dict[str, Slots]
    """Where the attacker and the defender enter."""
    corners: dict[str, tuple[Point, Slots]]
    """Where their names, the round and the key go, and the slots that align them."""


def entry(side: EntrySide) -> Entry:
    def placed(corner: str) -> tuple[Point, Slots]:
        return _CORNERS[corner], FROM_LEFT if "left" in corner else _FROM_RIGHT

    rims: dict[str, Slots] = {role: rim(hexes) for role, hexes in EDGES[side].items()}
    return Entry(rims, {use: placed(corner) for use, corner in _USES[side].items()})
