"""What the two maps share: the picture itself, and the amber marks of moves and strikes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import atan2, degrees, dist

from adjudicator.drawing.ground import Point, box_around
from adjudicator.drawing.shapes import Part

AMBER = "var(--last)"
LINE = 18
"""The height of a line of the words below a board."""


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    alt: str


def toward(a: Point, b: Point, ahead: float, aside: float = 0) -> Point:
    """The point that is so far from `a` towards `b`, and so far to the right of that line."""
    dx, dy = ((b[axis] - a[axis]) / (dist(a, b) or 1) for axis in (0, 1))
    return a[0] + dx * ahead - dy * aside, a[1] + dy * ahead + dx * aside


def stroke(points: Sequence[Point], width: float, dotted: bool = False, curved: bool = False) -> Part:
    """A line through the points or, if `curved`, from the first of three that bends towards the second."""
    offsets = [(round(x - points[0][0]), round(y - points[0][1])) for x, y in points]
    onward = " ".join(f"{x} {y}" for x, y in offsets[1:])
    slots: dict[str, str | float] = {
        "path": f"M0 0{'Q' if curved else 'L'}{onward}",
        "box": box_around(offsets),
        "dashes": f".1 {2 * width}" if dotted else "none",
        "casing": "#2b1a00" if dotted else "var(--gutter)",
    }
    return Part("trail", points[0], slots | {"colour": AMBER, "inner": width, "outer": 1.55 * width})


def strokes(points: Sequence[Point], width: float) -> list[Part]:
    """A line through many points. Its steps are drawn one by one, because the same few recur on every map."""
    steps = [stroke(step, width) for step in pairwise(points)]
    # Each step's pale casing would cut into the step before, so all are drawn again without it.
    return steps + [x._replace(slots={**x.slots, "casing": "none"}) for x in steps]


def arrowhead(at: Point, behind: Point) -> Part:
    turn = round(degrees(atan2(at[1] - behind[1], at[0] - behind[0])))
    return Part("arrowhead", at, {"colour": AMBER, "turn": turn})


def words(at: Point, text: str) -> Part:
    return Part("words", at, {"words": text, "room": min(10 + 7 * len(text), 372)})
