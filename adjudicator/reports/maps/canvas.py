"""Draws text and shapes with a small palette, which keeps a map's PNG small enough to go in every mail.

The palette holds each colour followed by the ink that suits it. So a pixel's lowest bit says whether ink
covers it, and text is white wherever the colour is dark.
There are no half tones: they make the file a third larger, and a map is smoothed by being shown reduced.
"""

from dataclasses import dataclass
from io import BytesIO
from typing import Self

import numpy as np
from PIL import Image

from adjudicator.reports.maps import colours, stencils
from adjudicator.reports.maps.geometry import WIDTH, Point, Polygon
from adjudicator.reports.maps.stencils import Corner, Pixels

_INK = 1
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
    pixels: Pixels

    @classmethod
    def blank(cls, height: int, colour: str = colours.PAPER) -> Self:
        return cls(np.full((height, WIDTH), _INDEX[colour], np.uint8))

    def copy(self) -> "Canvas":
        return Canvas(self.pixels.copy())

    def restore(self, original: "Canvas", stencil: Pixels) -> None:
        """Copies the pixels of `original` wherever the stencil, which covers the whole canvas, is set."""
        np.copyto(self.pixels, original.pixels, where=stencil.view(bool))

    def shape(self, polygon: Polygon, colour: str | None = None, outline: float = 0) -> None:
        """Fills a polygon with a colour, if one is given, and outlines it in ink."""
        corner, local = stencils.localised(polygon)
        if colour:
            pixels, stencil = self._under(corner, stencils.filling(local))
            pixels[stencil.view(bool)] = _INDEX[colour]
        if outline:
            self._ink(corner, stencils.inking(local, outline))

    def solid(self, polygons: tuple[Polygon, ...]) -> None:
        """Shapes in ink."""
        for polygon in polygons:
            corner, local = stencils.localised(polygon)
            self._ink(corner, stencils.inking(local, 0))

    def line(self, start: Point, end: Point, colour: str) -> None:
        """A line in one of the seats' dark colours, edged with white. It passes under the ink."""
        for index, width in ((_INDEX[colours.PAPER], 9), (_LINE_INDEX[colour], 5)):
            pixels, stencil = self._under(*stencils.line(start, end, width))
            np.copyto(pixels, pixels & _INK | index, where=stencil.view(bool))

    def text(self, at: Point, words: str, size: int, room: float = WIDTH, on: str | None = None) -> None:
        """Draws centred text, narrowed to fit `room`. With `on`, that colour is laid behind the text."""
        stencil = stencils.lettering(words, size, int(room))
        height, width = stencil.shape
        x, y = round(at[0] - width / 2), round(at[1] - height / 2)
        if on:
            behind, _ = self._under((x, y + size // 5), stencil[: height - size // 5 * 2])
            behind[:] = behind & _INK | _INDEX[on]
        self._ink((x, y), stencil)

    def write(self, at: Point, words: str, size: int, room: float = WIDTH) -> float:
        """Text that starts at a point. Gives the x where it ends."""
        width: int = stencils.lettering(words, size, int(room)).shape[1]
        self.text((at[0] + width / 2, at[1]), words, size, room)
        return at[0] + width

    def _ink(self, corner: Corner, stencil: Pixels) -> None:
        pixels, stencil = self._under(corner, stencil)
        pixels |= stencil

    def _under(self, corner: Corner, stencil: Pixels) -> tuple[Pixels, Pixels]:
        """The pixels under a stencil, and the part of it that lies on the canvas."""
        (x, y), (height, width) = corner, stencil.shape
        left, top = max(x, 0), max(y, 0)
        pixels = self.pixels[top : y + height, left : x + width]
        return pixels, stencil[top - y :, left - x :][: pixels.shape[0], : pixels.shape[1]]


def picture(parts: list[Canvas], alt: str) -> Picture:
    """The parts, one below the other."""
    image, png = Image.fromarray(np.vstack([part.pixels for part in parts])), BytesIO()
    image.putpalette(_PALETTE)
    image.save(png, "PNG")
    return Picture(png.getvalue(), alt, image.width, image.height)


def box(centre: Point, width: float, height: float, cut: float = 0) -> Polygon:
    """A rectangle, with its corners cut off if `cut` is given."""
    (x, y), w, h = centre, width / 2, height / 2
    half = ((cut - w, -h), (w - cut, -h), (w, cut - h), (w, h - cut))
    return tuple((x + turn * dx, y + turn * dy) for turn in (1, -1) for dx, dy in half)
