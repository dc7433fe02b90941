"""Shapes and words as arrays of 0 and 1. Pillow draws each once, and a canvas uses it many times."""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from adjudicator.reports.maps.geometry import Point, Polygon

Pixels = NDArray[np.uint8]
Corner = tuple[int, int]
"""Where a stencil's top left pixel lies on a canvas."""

_SOLID = 255
_FINE = 3
"""Shapes in ink are drawn this many times too large, then reduced."""


def bounds(polygon: Polygon) -> tuple[int, int, int, int]:
    """Left, top, right and bottom."""
    xs, ys = zip(*polygon, strict=True)
    return floor(min(xs)), floor(min(ys)), ceil(max(xs)), ceil(max(ys))


def localised(polygon: Polygon) -> tuple[Corner, Polygon]:
    """A polygon's corner, and its points relative to that corner, so that equal shapes share a stencil."""
    left, top = (edge - 4 for edge in bounds(polygon)[:2])
    return (left, top), tuple([(round(x - left, 1), round(y - top, 1)) for x, y in polygon])


@lru_cache(maxsize=256)
def filling(polygon: Polygon) -> Pixels:
    image = _blank(polygon, 1)
    ImageDraw.Draw(image).polygon(polygon, 1)
    return np.asarray(image)


@lru_cache(maxsize=256)
def inking(polygon: Polygon, outline: float) -> Pixels:
    """An outline of this width around a shape, or the filled shape if the width is 0."""
    image = _blank(polygon, _FINE)
    points = [((x + 0.5) * _FINE, (y + 0.5) * _FINE) for x, y in polygon]
    if outline:
        ImageDraw.Draw(image).line([*points, *points[:2]], _SOLID, round(outline * _FINE), joint="curve")
    else:
        ImageDraw.Draw(image).polygon(points, _SOLID)
    return _sharp(image.reduce(_FINE))


def line(start: Point, end: Point, width: int) -> tuple[Corner, Pixels]:
    left, top, right, bottom = bounds((start, end))
    left, top = left - width, top - width
    image = Image.new("L", (right + width - left, bottom + width - top))
    ImageDraw.Draw(image).line([(x - left, y - top) for x, y in (start, end)], 1, width)
    return (left, top), np.asarray(image)


def with_margins(polygons: Iterable[Polygon], width: int, height: int) -> Pixels:
    """One stencil of many shapes, each a little larger than it is."""
    image = Image.new("L", (width, height))
    for polygon in polygons:
        ImageDraw.Draw(image).polygon(polygon, 1)
        ImageDraw.Draw(image).line([*polygon, polygon[0]], 1, 3)
    return np.asarray(image)


@lru_cache(maxsize=2048)
def lettering(words: str, size: int, room: int) -> Pixels:
    """The built-in font has no bold, so it is set at double size, smeared and reduced."""
    font = _font(2 * size)
    image = Image.new("L", (ceil(font.getlength(words)) + 4, 2 * round(1.3 * size)))
    ImageDraw.Draw(image).text((0, round(size * 2.0)), words, _SOLID, font, anchor="ls")
    for offset in ((1, 0), (1, 0), (0, 1)):
        image.paste(_SOLID, offset, image.copy())
    return _sharp(image.resize((min(image.width // 2, room), image.height // 2), Image.Resampling.BOX))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _blank(polygon: Polygon, scale: int) -> Image.Image:
    _, _, right, bottom = bounds(polygon)
    return Image.new("L", ((right + 5) * scale, (bottom + 5) * scale))


def _sharp(image: Image.Image) -> Pixels:
    solid: Pixels = np.asarray(image) >> 7
    return solid
