"""Writes a palette picture as PNG. Pillow would not filter it, and it would pack larger and slower."""

import struct
from collections.abc import Iterator, Sequence

import numpy as np
from zlib_ng import zlib_ng

from adjudicator.reports.maps.stencils import Pixels

_FILTER_UP, _WITH_PALETTE = 2, 3
_STRIP = 128
"""Rows packed at a time, so that they stay in the processor's cache."""


def encode(parts: Sequence[Pixels], palette: bytes) -> bytes:
    """The parts are equally wide, and lie one below the other."""
    width, height = parts[0].shape[1], sum(map(len, parts))
    packer = zlib_ng.compressobj(1, strategy=zlib_ng.Z_RLE)
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, _WITH_PALETTE, 0, 0, 0),
        b"PLTE" + palette,
        b"".join([b"IDAT", *(packer.compress(rows.data) for rows in _filtered(parts)), packer.flush()]),
        b"IEND",
    )
    framed = (struct.pack(">I", len(x) - 4) + x + struct.pack(">I", zlib_ng.crc32(x)) for x in chunks)
    return b"".join([b"\x89PNG\r\n\x1a\n", *framed])


def _filtered(parts: Sequence[Pixels]) -> Iterator[Pixels]:
    """Each row less the one above, after a byte that says so."""
    above = np.zeros_like(parts[0][0])
    for strip in (part[top : top + _STRIP] for part in parts for top in range(0, len(part), _STRIP)):
        rows = np.empty((len(strip), len(above) + 1), np.uint8)
        rows[:, 0], rows[0, 1:] = _FILTER_UP, strip[0] - above
        np.subtract(strip[1:], strip[:-1], out=rows[1:, 1:])
        above = strip[-1]
        yield rows
