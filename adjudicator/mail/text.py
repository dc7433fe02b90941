"""A line of a message."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

LINE_BREAK = re.compile("\r\n|[\r\n\u2028\u2029]")


class TextLine(NamedTuple):
    text: str
    quoted: bool
    opens_paragraph: bool = False


def without_blanks(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    """Drop the blank lines, and mark the line below each gap or change of quoting."""
    above = TextLine("", False)
    for line in lines:
        if line.text:
            yield line._replace(opens_paragraph=not above.text or above.quoted != line.quoted)
        above = line
