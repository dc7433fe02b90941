"""mailto: links, each of which opens a mail that is ready to send."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from adjudicator.orders import play
from adjudicator.orders.from_action import order_for
from adjudicator.reports.blocks import Link
from adjudicator.reports.model import Report
from adjudicator.rules import actions as a
from adjudicator.rules.decisions import Decision

_LONGEST_URL = 2000
"""Some mail programs cut a link off here."""
_WHOLE = a.Roll | a.Mulligan | a.EndMoves | a.Engage | a.Fight | a.Flee | a.Accept | a.Reject | a.Take
_WHOLE_IF_ALONE = a.Carry | a.Acquire | a.Summon | a.Reinforce | a.Decline


def mailto(report: Report, lines: Sequence[str]) -> str:
    """Empty if there is nowhere to write to, or the link would be too long.

    Gmail's app may turn the line breaks into spaces. So each line ends in `;`, and comments are left out.
    """
    if not (report.reply_to and report.key):
        return ""
    subject = quote(f"Re: [Titan {report.game}]", safe="")
    orders = [f"{order};" for line in lines if (order := line.partition("#")[0].strip())]
    body = quote("\r\n".join([*orders, "", f"key {report.key}", ""]), safe="")
    url = f"mailto:{quote(report.reply_to, safe='@')}?subject={subject}&body={body}"
    return url if len(url) <= _LONGEST_URL else ""


def one_taps(report: Report, decision: Decision) -> list[Link]:
    orders = dict.fromkeys(_whole_answers(decision))
    return [Link(order, url) for order in orders if (url := mailto(report, [order]))]


def _whole_answers(decision: Decision) -> Iterator[str]:
    """The orders that answer the open question in a word or two."""
    for action in decision.actions:
        if isinstance(action, a.EndManeuver):
            yield str(play.Hold())
        elif isinstance(action, _WHOLE if decision.kind == "maneuver" else _WHOLE | _WHOLE_IF_ALONE):
            yield str(order_for(action))
