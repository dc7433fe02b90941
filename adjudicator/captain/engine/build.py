"""Tells cffi how to compile the C files beside this one. Installing the package runs it."""

import os
from pathlib import Path

from cffi import FFI

_HERE = Path(os.path.relpath(Path(__file__).parent))

builder = FFI()
builder.cdef((_HERE / "interface.h").read_text("utf-8"))
builder.set_source(
    "adjudicator.captain._engine",
    '#include "numbers.h"',
    sources=sorted(map(str, _HERE.glob("*.c"))),
    depends=sorted(map(str, _HERE.glob("*.h"))),
    include_dirs=[str(_HERE)],
    # Fused multiplications round differently, and every machine must play the same game.
    extra_compile_args=["-O3", "-ffp-contract=off", "-fno-math-errno", "-fvisibility=hidden"],
)
