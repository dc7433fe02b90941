"""Orders that come too late: their decision has closed, or a newer mail has overtaken them."""

from collections.abc import Sequence

from adjudicator.fog import View
from adjudicator.judge.members.delivery import terms_in
from adjudicator.judge.members.submissions import Submission, is_overtaken
from adjudicator.judge.open_game import OpenGame
from adjudicator.orders import Order, loose, play
from adjudicator.orders.parsed import Playing
from adjudicator.reports import wording
from adjudicator.reports.model import Receipt, Understood

_LOOSE_UNASKED = loose.Answering | loose.Proposing | loose.Summoning
_CLOSED = (
    "The decision that you answered has closed or been rewound, so your play orders came too late and were "
    "not carried out. This is the current report: reply to this one."
)
_OVERTAKEN = (
    "A mail that you wrote after this one reached the judge first. The orders that would undo it were not "
    "carried out. If you still want them, send them again in reply to this report."
)


def sort_out(game: OpenGame, submission: Submission, orders: Sequence[Order]) -> tuple[list[Order], Receipt]:
    """The orders that are in time, and a receipt for the others."""
    playing = [order for order in orders if isinstance(order, Playing) and submission.member.seat]
    closed = [order for order in playing if _has_closed(game, submission, order)]
    overtaken = [order for order in orders if is_overtaken(submission, order)]
    # Play orders depend on each other: a `done` must not end the moves without the move above it.
    late = [*closed, *overtaken, *(playing if any(order in playing for order in overtaken) else ())]
    receipt = Receipt(
        understood=[Understood(str(order), "late") for order in orders if order in late],
        problem=_CLOSED if closed else _OVERTAKEN if overtaken else "",
    )
    return [order for order in orders if order not in late], receipt


def changed_terms(submission: Submission, view: View) -> str:
    """What to tell somebody who answers terms that are no longer on offer. Empty if they still are."""
    if (terms := terms_in(view)) == submission.terms:
        return ""
    now = wording.offer(terms, view.rules) if terms else "none"
    return f"The terms have changed since the report that you answered. On offer now: {now}."


def _has_closed(game: OpenGame, submission: Submission, order: Order) -> bool:
    member = submission.member
    view = game.state.view(member.seat)
    if submission.moment == view.moment:
        return False
    # An engagement goes on between a seat's reports, so orders that need no question stay in time.
    newest = submission.moment == member.delivery.moment
    still_fighting = view.is_fighting(member.seat) and view.in_engagement_at(submission.moment)
    return not (newest and still_fighting and _is_unasked(order))


def _is_unasked(order: Order) -> bool:
    readings = loose.readings_of(order)
    return all(
        x.UNASKED if isinstance(x, play.PlayOrder) else isinstance(x, _LOOSE_UNASKED) for x in readings
    )
