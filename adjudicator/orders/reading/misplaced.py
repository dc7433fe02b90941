"""What stands where no order is taken from: below a "--", or in a quote above the marker."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Protocol

from adjudicator.orders import anytime
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.parsed import Mistake, Role, suggestion
from adjudicator.orders.reading.courtesies import NEVER_NAMES
from adjudicator.orders.reading.parser import MAX_LINE, UNREAD, parse
from adjudicator.orders.reading.sender import WITHOUT_PARAGRAPHS, Sender
from adjudicator.rules.ruleset import RuleSet

_BELOW = MAX_LINE
"""Sorts them after every sentence of the line that they follow."""
_YES = re.compile(r"(?:y|yes|yep|yup|yeah|ok|okay|sure|please|do (?:it|this|that)|(?:this|that) one)\b", re.I)
_CAUSES = {
    "signature": 'This stands after "--", where a signature begins.',
    "marked": 'This begins with ">", which marks a quote.',
    "quote": "This stands inside the quoted report. Orders go at the very top.",
}


class Misplaced(Protocol):
    @property
    def after(self) -> int: ...

    @property
    def text(self) -> str: ...

    @property
    def where(self) -> str: ...


def misplaced_orders(
    lines: Sequence[Misplaced], role: Role, writer: Writer, typed: Sequence[str] = ()
) -> Iterator[Mistake]:
    """Each line that holds orders, as a mistake that suggests them. The `typed` lines may answer a quote."""
    parsed = parse(list(_as_answered(lines, typed)), role=role, writer=writer, sender=WITHOUT_PARAGRAPHS)
    wanted = (line for line in parsed.orders if not isinstance(line.order, anytime.Query))
    for number, found in groupby(wanted, lambda line: line.number):
        line, orders = lines[number - 1], tuple(each.order for each in found)
        returned = tuple(row for order in orders for row in str(order).splitlines())
        message = _CAUSES[line.where] + suggestion(orders)
        yield Mistake(line.after, returned[0], message, orders, returned, at=_BELOW + number)


def is_misplaced(mistake: Mistake) -> bool:
    return mistake.at >= _BELOW


def _as_answered(lines: Sequence[Misplaced], typed: Sequence[str]) -> Iterator[str]:
    """A yes below a single quoted line of the sheet takes its # away."""
    quoted = Counter(x.after for x in lines if x.text.strip())
    for line in lines:
        answer = " ".join(typed[line.after : line.after + 2]).strip()
        is_wanted = line.where == "marked" and quoted[line.after] == 1 and _YES.match(answer)
        yield line.text.lstrip("# ") if is_wanted else line.text


def unread_signature(lines: Sequence[Misplaced], role: Role, sender: Sender, rules: RuleSet) -> list[Mistake]:
    """The sentences below a "--" that are neither courtesies nor orders."""
    signature = [line for line in lines if line.where == "signature"]
    # The "--" stands for a farewell, so that any name may follow it.
    parsed = parse(
        ["Regards,", *(line.text for line in signature)], role=role, writer=Writer(rules=rules), sender=sender
    )
    texts = [x.text for x in parsed.doubts if x.number > 2 or " " in x.text or x.text.lower() in NEVER_NAMES]
    texts += [line.text for line in signature[:1] if parsed.answer and not parsed.answer.yes]
    return [Mistake(signature[0].after, text, UNREAD, at=_BELOW + at) for at, text in enumerate(texts)]
