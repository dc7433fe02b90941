"""Commands print what players and strangers wrote, and none of that may steer the operator's terminal."""

import io
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import BinaryIO, TextIO

# CSV ends its lines with CR LF. The two joiners are part of the spelling of some names and emoji.
_UNUSUAL = re.compile(r"\r(?!\n)|[^\t\r\n -~\u200c\u200d]")
_CONTROLS = ("Cc", "Cf", "Cs", "Zl", "Zp")


def harmless(text: str) -> str:
    r"""Spells out escape codes, bidi controls and the like, as `\x1b` and `\u202e`."""
    return _UNUSUAL.sub(
        lambda found: ascii(found[0])[1:-1] if unicodedata.category(found[0]) in _CONTROLS else found[0], text
    )


class _Output(io.TextIOBase):
    encoding = "utf-8"  # click writes straight to the buffer of a stream that says otherwise

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    @property
    def buffer(self) -> BinaryIO:
        """For click's shell completion. Commands print text, never bytes."""
        return self._stream.buffer

    def write(self, text: str) -> int:
        encoding = self._stream.encoding or "utf-8"
        self._stream.write(harmless(text).encode(encoding, "backslashreplace").decode(encoding))
        return len(text)

    def flush(self) -> None:
        if not self._stream.closed:
            self._stream.flush()

    def isatty(self) -> bool:
        return self._stream.isatty()

    def fileno(self) -> int:
        return self._stream.fileno()


@contextmanager
def guarded() -> Iterator[None]:
    """Whatever text is printed meanwhile, by any code, is made harmless."""
    with redirect_stdout(_Output(sys.stdout)), redirect_stderr(_Output(sys.stderr)):
        yield
