"""A table as text in columns, and as CSV."""

import csv
import io
from collections.abc import Container, Sequence

Row = tuple[float | str, ...]


def as_text(headings: Sequence[str], rows: Sequence[Row], left: Container[int]) -> str:
    """The columns in `left` are aligned to the left, and the others to the right."""
    cells = [[str(cell) for cell in row] for row in (headings, *rows) if row]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    formats = [f"{'<' if column in left else '>'}{width}" for column, width in enumerate(widths)]
    return "\n".join("  ".join(map(format, row, formats)).rstrip() for row in cells)


def as_csv(headings: Sequence[str], rows: Sequence[Row]) -> str:
    """A spreadsheet runs a cell that begins with = + - or @, and may split at a `;`. Both are defused."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows([headings, *([_inert(x) if isinstance(x, str) else x for x in row] for row in rows)])
    return text.getvalue()


def _inert(cell: str) -> str:
    cell = cell.replace(";", ",")
    return f"'{cell}" if cell.lstrip('" ').startswith(("=", "+", "-", "@")) else cell
