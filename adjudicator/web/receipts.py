"""The text that a Send hands to the judge, and what the page is told of its fate."""

from adjudicator.fog import View
from adjudicator.judge.by_page.receiving import was_taken
from adjudicator.orders import anytime, parse
from adjudicator.orders.ahead import StandingOrder
from adjudicator.orders.anytime import Query
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.parsed import Playing
from adjudicator.reports import Reporter
from adjudicator.reports.model import Answer, Receipt
from adjudicator.reports.telling import chapters
from adjudicator.web import responses
from adjudicator.web.requests import Send, Trouble

_SELF_EVIDENT = Playing | StandingOrder | Query
_LATE = "That decision closed before your orders arrived, so they were not carried out."
_REPEATED = "These orders had already arrived. They were carried out once."


def order_text(request: Send) -> str:
    text = "\n".join(
        [*request.lines, *([_press(request.press.to, request.press.text)] if request.press else [])]
    )
    if not text.strip():
        raise Trouble(422, "unfit", "There is nothing to send.")
    return text


def _press(to: str, words: str) -> str:
    """No line of a message may end it early, and so be run as an order."""
    if not words.strip():
        return ""
    order = anytime.Press(to, "\n".join(line.rstrip() for line in words.strip().splitlines()))
    parsed = parse(str(order).splitlines())
    read = [line.order for line in parsed.orders]
    if parsed.doubts or parsed.passed_over or [type(x) for x in read] != [anytime.Press]:
        raise Trouble(422, "unfit", 'A line that says only "end" would end the message there. Reword it.')
    return str(order)


def shown(receipt: Receipt | None, view: View, reporter: Reporter) -> responses.Receipt:
    if not receipt:
        return responses.Receipt(
            taken=True, problem="", refused=[], returned=[], notes=[_REPEATED], answers=[]
        )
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
            *_notes(receipt, Writer(rules=view.rules)),
            *(f"The judge cannot read this: {line}" for line in receipt.unread),
            *(f"Passed over, as not an order: {line}" for line in receipt.passed_over),
        ],
        answers=[responses.Message(title=x.title, text=_words(x, view, reporter)) for x in receipt.answers],
    )


def _notes(receipt: Receipt, writer: Writer) -> list[str]:
    """Play shows on the board and in the news, and a standing order on its switch. The rest is told here."""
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
