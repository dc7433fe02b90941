"""The judge's reading of a mail that it did not run, or its question about one."""

from collections.abc import Iterator, Sequence

from adjudicator.orders.spelling import parted
from adjudicator.reports.blocks import Block, Link, Links, Paragraph, Quote, Sheet
from adjudicator.reports.decision import links
from adjudicator.reports.model import Offer, Report
from adjudicator.reports.wording import clipped

NOT_YET = "Nothing has been done yet."
UNPLACED = "Words that the judge could not place"
_ENDS_MOVES = (
    "These orders leave nothing to move, so they END your moves, as `done` would. To think on, answer `no`: "
    "`preview` above your orders shows where they lead, and carries nothing out."
)


def title(offer: Offer) -> str:
    titles = "The judge has a question.", "Did you mean this?", "Which did you mean?"
    return titles[min(len(offer.choices), 2)]


def how_to_answer(offer: Offer) -> str:
    if not offer.choices:
        return "Reply with what is missing, or send your orders anew."
    take = "the number of a choice to carry it out" if offer.choices[1:] else "`yes` to carry this out"
    return f"Reply with {take}, or with `no` to drop it. Other orders replace it."


def blocks(report: Report, offer: Offer) -> Iterator[Block]:
    """Orders and questions can hold a person's words, so they are boxed."""
    if offer.question:
        yield Quote("", offer.question)
    for number, choice in enumerate(offer.choices, 1):
        label = f"Choice {number}:" if offer.choices[1:] else "The judge's reading of your mail:"
        yield Sheet(label, "\n".join(parted(choice)).splitlines(), echoed=True)
    if offer.ends_moves:
        yield Paragraph(_ENDS_MOVES)
    if offer.unplaced:
        yield Quote(UNPLACED, shortened(offer.unplaced), alarm=True)
    yield Paragraph(how_to_answer(offer))
    if taps := [Link(word, url) for word in offer.answers if (url := links.mailto(report, [word]))]:
        yield Links(taps)


def shortened(sentences: Sequence[str]) -> str:
    return "\n".join(map(clipped, sentences))
