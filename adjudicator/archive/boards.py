"""The boards as SVG outlines, from the numbers by which the mailed maps are drawn."""

from collections.abc import Iterable
from colorsys import hls_to_rgb, rgb_to_hls
from functools import cache
from typing import Any

from adjudicator.drawing import art as drawing
from adjudicator.reports.maps import colours, geometry
from adjudicator.reports.maps.battle import ground_words
from adjudicator.reports.maps.geometry import Point, Polygon
from adjudicator.rules.battlelands import EDGES, HEXES
from adjudicator.rules.ruleset import RuleSet

_ENTRY_ARROW = (((-13, -17), (13, -17), (0, -1)),)
_STACK = 4
"""The most legions that a land ever holds."""


def _whole(point: Point) -> tuple[int, int]:
    return round(point[0]), round(point[1])


def _path(polygons: Iterable[Polygon]) -> str:
    return "".join("M" + " ".join(f"{x},{y}" for x, y in map(_whole, shape)) + "z" for shape in polygons)


def _both_themes(colour: str) -> tuple[str, str]:
    """A pale ground colour, and the same hue for a dark page."""
    hue, lightness, saturation = rgb_to_hls(*(channel / 255 for channel in colours.channels(colour)))
    dark = hls_to_rgb(hue, 0.5 - 0.37 * lightness, saturation * 0.55)
    return colour, "#" + bytes(round(channel * 255) for channel in dark).hex()


def art(rules: RuleSet, terrains: Iterable[str]) -> dict[str, Any]:
    """All that templates/board/board.js needs to draw the masterboard and these battlelands."""
    new = drawing.art(rules, ())
    return new | {
        "masterboard": new["masterboard"] | _masterboard(rules),
        "battle_size": (geometry.WIDTH, geometry.BATTLELAND_HEIGHT),
        "hexes": {
            label: {
                "centre": _whole(geometry.hex_centre(label)),
                "outline": _path([geometry.hex_polygon(label)]),
            }
            for label in HEXES
        },
        "battlelands": {terrain: _battleland(rules, terrain) for terrain in sorted(terrains)},
        "entries": {
            entry: {side: _entry_arrows(hexes) for side, hexes in sides.items()}
            for entry, sides in EDGES.items()
        },
        "seats": {seat: _seat_colours(seat) | new["seats"][seat] for seat in colours.SEAT},
        "traits": {name: _traits(rules, name) for name in rules.characters},
    }


@cache
def _masterboard(rules: RuleSet) -> dict[str, Any]:
    lands = {
        number: {
            "terrain": land.terrain,
            "colours": _both_themes(colours.of_terrain(land.terrain)),
            "outline": _path([geometry.land_polygon(land)]),
            "centre": _whole(geometry.land_centre(land)),
            "terrain_at": _whole(geometry.land_point(land, 26)),
            "number_at": _whole(geometry.land_point(land, 62)),
            "slots": [_whole(geometry.land_point(land, 26 + 35 * row)) for row in range(_STACK)],
        }
        for number, land in rules.lands.items()
    }
    signs = [
        (sign, _path(geometry.sign_polygons(land, rules.lands[to])))
        for land in rules.lands.values()
        for to, sign in land.exits.items()
    ]
    return {
        "size": (geometry.WIDTH, geometry.MASTERBOARD_HEIGHT),
        "lands": lands,
        "arches": "".join(path for sign, path in signs if sign == "arch"),
        "solid_signs": "".join(path for sign, path in signs if sign != "arch"),
    }


def _battleland(rules: RuleSet, terrain: str) -> dict[str, Any]:
    land = rules.battlelands[terrain]
    ground = {
        label: (_both_themes(colours.hex_colour(kind, land.level[label])), ground_words(land, label))
        for label, kind in land.ground.items()
    }
    borders = [(kind, _path(geometry.border_polygons(kind, *pair))) for pair, kind in land.borders.items()]
    return {"ground": ground, "borders": borders}


def _traits(rules: RuleSet, name: str) -> list[str]:
    character = rules.characters[name]
    has = {"flies": character.flies, "shoots": character.rangestrikes, "lord": name in rules.lords}
    return [trait for trait in has if has[trait]]


def _entry_arrows(hexes: tuple[str, ...]) -> str:
    return _path(
        geometry.placed(_ENTRY_ARROW, geometry.between(a, b), inward)[0]
        for a, b, inward in geometry.entry_edges(hexes)
    )


def _seat_colours(seat: str) -> dict[str, str]:
    fill = colours.SEAT[seat]
    return {
        "fill": fill,
        "ink": colours.ink_on(fill),
        "dark": colours.SEAT_DARK[seat],
        "pale": colours.SEAT_PALE[seat],
    }
