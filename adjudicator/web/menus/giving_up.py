"""A line that gives something up names the Send button, wherever it stands in the draft."""

from adjudicator.orders import Order, anytime, loose
from adjudicator.orders import play as o
from adjudicator.orders.ahead import Conditional
from adjudicator.web.draft import Draft
from adjudicator.web.menus.model import Send


def bare(order: Order) -> Order:
    """Without its condition, which may well hold."""
    return order.order if isinstance(order, Conditional) else order


def warn(send: Send, draft: Draft) -> None:
    """Send also asks twice, unless the line is the step that its caption is about."""
    for order in draft.meant:
        if stake := _stake(bare(order)):
            send.label, cost = stake
            if order != draft.final_order:
                send.warnings.append(f"Your draft says “{order}”. {cost}")


def _stake(order: Order) -> tuple[str, str] | None:
    """The words on the button, and what is lost."""
    match order:
        case o.Flee() | o.Concede() | o.Propose() | o.Accept():
            return order.FINAL
        case loose.Proposing():
            return o.Propose.FINAL
        case anytime.Resign():
            return "Resign", "You leave the game, once you have confirmed that by mail."
        case anytime.Draw(agree=True):
            return "Agree to a draw", "The game ends if the others agree too."
    return None
