"""What the page is told of a Send's fate."""

from adjudicator.fog import View
from adjudicator.judge.by_page.receiving import was_taken
from adjudicator.orders import anytime
from adjudicator.orders.ahead import CancelPlan, Plan, StandingOrder
from adjudicator.orders.anytime import Query
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.parsed import Playing
from adjudicator.orders.reading.parser import parse
from adjudicator.reports.model import Answer, Receipt
from adjudicator.reports.reporter import Reporter
from adjudicator.reports.telling import chapters
from adjudicator.web import responses

_SELF_EVIDENT = Playing | StandingOrder | Query | Plan | CancelPlan | anytime.Press
_LATE = "That decision closed before your orders arrived, so they were not carried out."


def shown(receipt: Receipt, view: View, reporter: Reporter) -> responses.Receipt:
    late = any(line.fate == "late" for line in receipt.understood)
    # A mail hands back no play order whose decision has closed, but here it is the player's only copy.
    unrun = (x.order.splitlines() for x in receipt.understood if x.fate in ("late", "refused", "not run"))
    closed = [row for rows in unrun for row in rows if row not in receipt.returned]
    return responses.Receipt(
        taken=was_taken(receipt),
        problem=_LATE if late else receipt.problem,
        refused=[f"Refused: “{x.line}”. {x.text}{x.rule and f' (Rule {x.rule}.)'}" for x in receipt.refused],
        returned=[*closed, *receipt.returned],
        notes=[
            *dropped_strikes(receipt),
            *_notes(receipt, Writer(rules=view.rules)),
            *(f"The judge cannot read this: {line}" for line in receipt.unread),
            *(f"Passed over, as not an order: {line}" for line in receipt.passed_over),
        ],
        answers=[responses.Message(title=x.title, text=_words(x, view, reporter)) for x in receipt.answers],
    )


def dropped_strikes(receipt: Receipt) -> list[str]:
    skipped = (x for x in receipt.understood if x.fate == "skipped" and x.order.startswith("strike"))
    return [f"“{x.order}” was not rolled: {x.note}." for x in skipped if x.note != "the battle was over"]


def _notes(receipt: Receipt, writer: Writer) -> list[str]:
    """Play, plans, press and standing orders each show in their own panel. The rest is told here."""
    notes = []
    for line in receipt.understood:
        first = line.order.partition("\n")[0]
        unseen = line.fate in ("done", "held") and not _is_shown(line.order, writer)
        if unseen or (line.fate == "not run" and line.note):
            notes.append(f"{first}: {line.fate}{line.note and ', '}{line.note}.")
    return notes


def _is_shown(order: str, writer: Writer) -> bool:
    return all(isinstance(x.order, _SELF_EVIDENT) for x in parse(order.splitlines(), writer=writer).orders)


def _words(answer: Answer, view: View, reporter: Reporter) -> str:
    story = chapters(answer.story or (), view.seat, view.rules)
    told = (row for x in story for row in (x.title, *(y.text for y in x.lines)))
    return "\n".join(filter(None, (answer.text or reporter.text(answer.blocks), *told)))
