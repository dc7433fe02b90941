"""Makes a PNG of the drawing.

resvg takes a fifth of a second for a whole board. So it draws each ground and each part once, and Pillow
pastes them together. Each is drawn alone, so that a picture never depends on those made before it.
A part costs resvg a time in proportion to its `data-box`, however little of that it fills.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from math import ceil, floor

import resvg_py
from PIL import Image, ImageColor

from adjudicator.drawing.ground import Ground
from adjudicator.drawing.shapes import Part, Slots, markup, palette, shape_markup, shapes, sprites
from adjudicator.rules.markers import COLOURS

WIDTH = 750
"""Two pixels for each of a phone's 375."""
_LEAST_SCALE = 0.93
"""A board that would be drawn smaller makes the picture wider instead."""
_LARGE = 16_000
"""Few parts of this many pixels are kept: a teleport's line alone can take a megabyte."""
_COMPRESSION = 5
"""The default, 6, takes half as long again to save 3% of the file."""
_ALWAYS = ("page", "card", "ink", "soft", "line", "sign", "grid", "board", "pick", "last", "hits")
_FONT = str(files("fontpkg_roboto") / "files" / "Roboto[wdth,wght].ttf")


@dataclass(frozen=True)
class Panel:
    """A strip below a board, 375 wide."""

    height: float
    parts: Sequence[Part]


def png(ground: Ground, parts: Iterable[Part], panels: Iterable[Panel]) -> bytes:
    """A board with the parts on it, and the panels below it."""
    images = [_pasted(_ground(ground).convert("RGB"), parts, scale_of(ground))]
    for panel in panels:
        images.append(
            _pasted(Image.new("RGB", (WIDTH, ceil(2 * panel.height)), palette()["page"]), panel.parts, 2)
        )
    whole = Image.new("RGB", (max(x.width for x in images), sum(x.height for x in images)), palette()["page"])
    top = 0
    for image in images:
        whole.paste(image, (0, top))
        top += image.height
    file = BytesIO()
    _in_few_colours(whole, ground).save(file, "PNG", compress_level=_COMPRESSION)
    return file.getvalue()


def scale_of(ground: Ground) -> float:
    return max(WIDTH / ground.size[0], _LEAST_SCALE)


def _pasted(image: Image.Image, parts: Iterable[Part], scale: float) -> Image.Image:
    for shape, (x, y), slots in parts:
        *_, width, height = _box(shape, slots, scale)
        part = _small_part if width * height < _LARGE else _large_part
        drawn, left, top = part(shape, tuple(slots.items()), scale)
        image.paste(drawn, (round(x * scale) + left, round(y * scale) + top), drawn)
    return image


@lru_cache(maxsize=16)
def _ground(ground: Ground) -> Image.Image:
    parts, scale = (*ground.backdrop, *ground.areas.values(), *ground.edges), scale_of(ground)
    body = "".join(
        f'<g transform="translate{at}">{shape_markup(shape, slots)}</g>' for shape, at, slots in parts
    )
    paper = '<rect x="-9" y="-9" width="9999" height="9999" fill="var(--page)"/>'
    width, height = (round(length * scale) for length in ground.size)
    return _in_few_colours(_rendered(paper + body, (0, 0, width, height), scale).convert("RGB"), ground)


def _box(shape: str, slots: Slots, scale: float) -> tuple[int, int, int, int]:
    box = shapes()[shape].attributes["data-box"].format_map(slots)
    left, top, width, height = (float(number) * scale for number in box.split())
    return floor(left), floor(top), ceil(width), ceil(height)


def _part(
    shape: str, slots: tuple[tuple[str, str | float], ...], scale: float
) -> tuple[Image.Image, int, int]:
    """A part's image, and where its corner lies from the part's point."""
    box = _box(shape, dict(slots), scale)
    image = _rendered(shape_markup(shape, dict(slots)), box, scale)
    inked = image.getbbox() or (0, 0, 1, 1)
    return image.crop(inked), box[0] + inked[0], box[1] + inked[1]


_small_part, _large_part = lru_cache(maxsize=1000)(_part), lru_cache(maxsize=40)(_part)


def _rendered(body: str, pixels: tuple[int, int, int, int], scale: float) -> Image.Image:
    used = "".join(map(_sprite_markup, sorted(set(re.findall('href="#(.+?)"', body)))))
    document = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="{} {} {} {}">'.format(*pixels)
        + f'{used}<g transform="scale({scale})" font-family="Roboto" font-weight="700" text-anchor="middle">'
        + f"{body}</g></svg>"
    )
    coloured = re.sub(r"var\(--([\w-]+)\)", lambda name: palette()[name[1]], document)
    drawn = resvg_py.svg_to_bytes(coloured, skip_system_fonts=True, font_files=[_FONT])
    return Image.open(BytesIO(drawn)).convert("RGBA")


@cache
def _sprite_markup(name: str) -> str:
    return markup(sprites()[name], {})


def _in_few_colours(image: Image.Image, ground: Ground) -> Image.Image:
    return image.quantize(palette=_few_colours(ground), dither=Image.Dither.NONE)


@lru_cache(maxsize=16)
def _few_colours(ground: Ground) -> Image.Image:
    """The colours of the pieces and of this ground. Each further colour would make the file larger."""
    of_ground = re.findall(r"--([\w-]+)", str([x.slots for x in (*ground.areas.values(), *ground.edges)]))
    of_seats = [f"{seat.lower()}{shade}" for seat in COLOURS for shade in ("", "-pale", "-deep")]
    names = dict.fromkeys([*_ALWAYS, *of_seats, *of_ground])
    image = Image.new("P", (1, 1))
    image.putpalette([channel for name in names for channel in ImageColor.getrgb(palette()[name])])
    return image
