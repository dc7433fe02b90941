"""A line of a message."""

import re
from typing import NamedTuple

from adjudicator.plain_text import clean as clean

LINE_BREAK = re.compile("\r\n|[\r\n\u2028\u2029]")


class Line(NamedTuple):
    text: str
    quoted: bool
