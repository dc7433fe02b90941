"""Draws text and shapes straight to a palette, since quantising a picture costs more than drawing it.

A canvas has two planes: flat colour, and whether ink covers it. The palette holds each colour followed by the
ink that suits it, so the sum of the planes is the picture, and text is white wherever the colour is dark.
There are no half tones: they make the file a third larger, and a map is smoothed by being shown reduced.
"""

import struct
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil, floor
from typing import Self

from PIL import Image, ImageChops, ImageDraw, ImageFont

from adjudicator.reports.maps import colours
from adjudicator.reports.maps.geometry import WIDTH, Point, Polygon

# Pillow then uses its pictures' memory again, where fresh pages would cost more than the drawing.
Image.core.set_blocks_max(12)  # type: ignore[attr-defined]

_INK, _SOLID = 1, 255
_FILTER_UP, _WITH_PALETTE = 2, 3
FINE = 3
"""Shapes are drawn this many times too large, then reduced."""

_COLOURS = (
    *(colours.PAPER, colours.INK, colours.SLAIN, colours.DESTINATION, *colours.LEVEL),
    *(c for table in (colours.TERRAIN, colours.GROUND) for c in table.values()),
    *(c for table in (colours.SEAT, colours.SEAT_DARK, colours.SEAT_PALE) for c in table.values()),
)
_INDEX = {colour: n * 2 for n, colour in enumerate(_COLOURS)}
_LINE_INDEX = {colour: (len(_COLOURS) + n) * 2 for n, colour in enumerate(colours.SEAT_DARK.values())}
"""Ink stays black over a line, however dark, or a sign that it crossed would turn white."""
_INKS = (*((c, colours.ink_on(c)) for c in _COLOURS), *((c, colours.INK) for c in _LINE_INDEX))
_PALETTE = bytes(channel for pair in _INKS for colour in pair for channel in colours.channels(colour))


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    alt: str
    width: int
    height: int


@dataclass(frozen=True)
class Canvas:
    colour: Image.Image
    ink: Image.Image

    @classmethod
    def blank(cls, height: int, colour: str = colours.PAPER) -> Self:
        return cls(Image.new("L", (WIDTH, height), _INDEX[colour]), Image.new("L", (WIDTH, height)))

    def copy(self) -> "Canvas":
        return Canvas(self.colour.copy(), self.ink.copy())

    def flat(self) -> Image.Image:
        return ImageChops.add_modulo(self.colour, self.ink)

    def erase(self, original: "Canvas", area: Polygon) -> None:
        """Brings back the rectangle round an area from another canvas."""
        (left, right), (top, bottom) = (
            (floor(min(axis)), ceil(max(axis))) for axis in zip(*area, strict=True)
        )
        self.colour.paste(original.colour.crop((left, top, right, bottom)), (left, top))
        self.ink.paste(original.ink.crop((left, top, right, bottom)), (left, top))

    def shape(self, polygon: Polygon, colour: str | None = None, outline: float = 0) -> None:
        """Covers what lay there with a colour, if one is given, and inks a line round it."""
        corner, local = _localised(polygon)
        if colour:
            moved = [(x + corner[0], y + corner[1]) for x, y in local]
            ImageDraw.Draw(self.colour).polygon(moved, _INDEX[colour])
            ImageDraw.Draw(self.ink).polygon(moved, 0)
        if outline:
            self.ink.paste(_INK, corner, _stencil(local, outline))

    def solid(self, polygons: tuple[Polygon, ...]) -> None:
        """Shapes in ink."""
        for polygon in polygons:
            corner, local = _localised(polygon)
            self.ink.paste(_INK, corner, _stencil(local, 0))

    def line(self, start: Point, end: Point, colour: str) -> None:
        """A line in one of the seats' dark colours, edged with white. It passes under the ink."""
        ImageDraw.Draw(self.colour).line((start, end), _INDEX[colours.PAPER], 9)
        ImageDraw.Draw(self.colour).line((start, end), _LINE_INDEX[colour], 5)

    def text(self, at: Point, words: str, size: int, room: float = WIDTH, on: str | None = None) -> None:
        """Centred, and narrowed to fit its room. With `on`, that colour is first laid behind it."""
        sprite = _lettering(words, size, int(room))
        x, y = round(at[0] - sprite.width / 2), round(at[1] - sprite.height / 2)
        if on:
            self.colour.paste(_INDEX[on], (x, y + size // 5, x + sprite.width, y + sprite.height - size // 5))
        self.ink.paste(_INK, (x, y), sprite)

    def write(self, at: Point, words: str, size: int, room: float = WIDTH) -> float:
        """Text that starts at a point. Gives the x where it ends."""
        width = _lettering(words, size, int(room)).width
        self.text((at[0] + width / 2, at[1]), words, size, room)
        return at[0] + width


class Overlay:
    """Those parts of a canvas that lie within some shapes, each with a thin margin."""

    def __init__(self, canvas: Canvas, polygons: Iterable[Polygon]) -> None:
        mask = Image.new("1", canvas.ink.size)
        for polygon in polygons:
            ImageDraw.Draw(mask).polygon(polygon, 1)
            ImageDraw.Draw(mask).line([*polygon, polygon[0]], 1, 3)
        self._least, self._most = (
            Image.composite(canvas.flat(), Image.new("L", mask.size, bound), mask) for bound in (0, 255)
        )

    def on(self, image: Image.Image) -> Image.Image:
        """Holding each pixel between two bounds is much faster than pasting through a mask."""
        return ImageChops.darker(ImageChops.lighter(image, self._least), self._most)


def picture(parts: list[Canvas | Image.Image], alt: str) -> Picture:
    """The parts, one below the other."""
    flats = [part.flat() if isinstance(part, Canvas) else part for part in parts]
    image = Image.new("L", (WIDTH, sum(flat.height for flat in flats)), None)
    y = 0
    for flat in flats:
        image.paste(flat, (0, y))
        y += flat.height
    return Picture(_png(image), alt, *image.size)


def _png(image: Image.Image) -> bytes:
    """Pillow never filters a palette picture. Each row less the one above packs smaller and faster."""
    width, height = image.size
    rows = ImageChops.subtract_modulo(
        image.crop((-1, 0, width, height)), image.crop((-1, -1, width, height - 1))
    )
    rows.paste(_FILTER_UP, (0, 0, 1, height))
    packer = zlib.compressobj(1, strategy=zlib.Z_RLE)
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, _WITH_PALETTE, 0, 0, 0),
        b"PLTE" + _PALETTE,
        b"IDAT" + packer.compress(rows.tobytes()) + packer.flush(),
        b"IEND",
    )
    framed = (struct.pack(">I", len(x) - 4) + x + struct.pack(">I", zlib.crc32(x)) for x in chunks)
    return b"".join([b"\x89PNG\r\n\x1a\n", *framed])


def box(centre: Point, width: float, height: float, cut: float = 0) -> Polygon:
    """A rectangle, with its corners cut off if `cut` is given."""
    (x, y), w, h = centre, width / 2, height / 2
    half = ((cut - w, -h), (w - cut, -h), (w, cut - h), (w, h - cut))
    return tuple((x + turn * dx, y + turn * dy) for turn in (1, -1) for dx, dy in half)


@lru_cache(maxsize=1024)
def _localised(polygon: Polygon) -> tuple[tuple[int, int], Polygon]:
    """A shape's place and its form, so that equal shapes share a stencil."""
    left, top = floor(min(x for x, _ in polygon)) - 4, floor(min(y for _, y in polygon)) - 4
    return (left, top), tuple((round(x - left, 1), round(y - top, 1)) for x, y in polygon)


@lru_cache(maxsize=256)
def _stencil(polygon: Polygon, outline: float) -> Image.Image:
    width, height = (ceil(max(axis)) + 5 for axis in zip(*polygon, strict=True))
    image = Image.new("L", (width * FINE, height * FINE))
    points = [((x + 0.5) * FINE, (y + 0.5) * FINE) for x, y in polygon]
    if outline:
        ImageDraw.Draw(image).line([*points, *points[:2]], _SOLID, round(outline * FINE), joint="curve")
    else:
        ImageDraw.Draw(image).polygon(points, _SOLID)
    return _sharp(image.reduce(FINE))


def _sharp(image: Image.Image) -> Image.Image:
    return image.convert("1", dither=Image.Dither.NONE)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=768)
def _lettering(words: str, size: int, room: int) -> Image.Image:
    """The built-in font has no bold, so it is set at double size, smeared and reduced."""
    font = _font(2 * size)
    image = Image.new("L", (ceil(font.getlength(words)) + 4, 2 * round(1.3 * size)))
    ImageDraw.Draw(image).text((0, round(size * 2.0)), words, _SOLID, font, anchor="ls")
    for offset in ((1, 0), (1, 0), (0, 1)):
        image.paste(_SOLID, offset, image.copy())
    return _sharp(image.resize((min(image.width // 2, room), image.height // 2), Image.Resampling.BOX))
