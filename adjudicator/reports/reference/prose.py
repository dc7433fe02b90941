"""The judge's longer texts as blocks, so that they fit any screen."""

from collections.abc import Iterator

from adjudicator.reports.blocks import Block, Legend, Listing, Paragraph, Row


def paragraphs(text: str) -> Iterator[Block]:
    """Blank lines separate paragraphs. An indented line is an example of an order, or a comment on one."""
    for paragraph in text.split("\n\n"):
        lines = paragraph.splitlines()
        if examples := [line for line in lines if line.startswith("  ")]:
            yield from (Listing(line, []) for line in lines if line not in examples)
            yield Legend(_examples(examples))
        else:
            yield Paragraph(" ".join(lines))


def _examples(lines: list[str]) -> list[Row]:
    """A comment explains the order beside it or above it or, if it ends in a colon, the lines below it."""
    rows: list[Row] = []
    waiting = ""
    for line in lines:
        order, _, meaning = (part.strip() for part in line.partition("# "))
        if order:
            closes = order == "end"
            rows.append(Row(order, waiting if closes else meaning))
        elif meaning.endswith(":"):
            waiting = meaning[:-1]
        else:
            rows[-1] = Row(rows[-1].head, f"{rows[-1].text} {meaning}".strip())
    return rows
