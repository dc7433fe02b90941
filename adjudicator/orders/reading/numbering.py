"""Telling list numbers from rolls: after `roll`, "5: Rd01 to 24" could be either."""

import re
from collections.abc import Iterator, Sequence

from adjudicator.orders import ahead, play
from adjudicator.orders.parsed import Line, Playing
from adjudicator.orders.reading.rows import Row

_NUMBER = re.compile(r"\W*(\d+) ?(\W?)")
_SEVERAL = re.compile(r"\W*([1-6](?:(?: ?[-,/] ?| or )[1-6])+) ?:")


def maybe_rolls(rows: Sequence[Row], orders: Sequence[Line], in_plan: bool) -> Iterator[tuple[Row, str]]:
    """The rows whose number may be meant as a roll that has yet to fall, and what to ask."""
    rolls = [line.number for line in orders if isinstance(line.order, play.Roll | play.Mulligan)]
    if not (rolls or in_plan):
        return
    start = min(rolls, default=0)
    for row in rows:
        if row.number > start and (several := _SEVERAL.match(row.text)):
            yield row, f'If these are rolls, write "if roll {several[1]}:".'
    marks = {row: found for row in rows if (found := _NUMBER.match(row.text.removesuffix(row.body)))}
    after = {row: found for row, found in marks.items() if row.number > start}
    if any(row.number == start for row in marks):
        return  # the roll is itself an item of the list
    counts = [int(found[1]) for found in after.values()]
    if counts[1:] and counts == list(range(1, len(counts) + 1)):
        ends = list(after)[-1].body.lower().startswith("done")
        if ends or all(found[2] in (".", ")") and row.body for row, found in after.items()):
            return
    on_any_roll = {
        x.number for x in orders if isinstance(x.order, Playing) and not isinstance(x.order, ahead.IfRoll)
    }
    for row, found in after.items():
        if 1 <= int(found[1]) <= 6 and (row.number in on_any_roll or not row.body):
            how = f'For that roll only, write "if roll {found[1]}:". For any roll, leave the number out.'
            yield row, f"The {found[1]} may be a roll or a list number. {how}"
