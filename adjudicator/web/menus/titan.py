"""The warning that stands before all others: that a Send kills the seat's own Titan."""

from adjudicator.fog import View
from adjudicator.orders import Order, loose
from adjudicator.orders import play as o
from adjudicator.reports.decision.model.battle import last_round_warning
from adjudicator.reports.decision.model.engagement import (
    cost_of_terms,
    titan_dies,
    titan_warning,
    warning_about_terms,
)
from adjudicator.rules.maneuvering import drift_wounds
from adjudicator.rules.position import LAST_HALF
from adjudicator.web.draft import Draft
from adjudicator.web.menus.giving_up import bare
from adjudicator.web.menus.model import Send

_LOSE, _RISK = "Lose my Titan", "Risk my Titan"


def warn(send: Send, draft: Draft, seat: str) -> None:
    warning, button = _danger(send, draft, seat)
    if warning:
        send.warnings = [warning, *(x for x in send.warnings if x != warning)]
        send.fatal = button


def has_died(draft: Draft, seat: str) -> bool:
    return draft.before.seats[seat].has_titan and not draft.view.seats[seat].has_titan


def _danger(send: Send, draft: Draft, seat: str) -> tuple[str, str]:
    """The warning, if any, and the words on the button that goes ahead."""
    view, order = draft.view, draft.final_order
    if has_died(draft, seat):
        return titan_dies(view), _LOSE
    costs = (_cost_of_settling(bare(x), view, seat) for x in draft.meant)
    if cost := next((x for x in costs if x[0]), None):
        return cost
    if not view.is_fighting(seat) or isinstance(order, o.Settlement):
        return "", ""
    battle, is_done = view.battle, isinstance(order, o.Done) or str(o.Done()) in send.adds
    if not (battle and is_done and titan_warning(view)):
        return "", ""
    for titan in (x for x in battle.of(view.engaged.side_of(seat)) if x.name == "Titan"):
        if not titan.hex:
            return titan_dies(view), _LOSE
        if battle.stage == "maneuver" and titan.life == 1 and drift_wounds(battle.land, "Titan", titan.hex):
            return f"{titan_dies(view)} The drift at {titan.hex} kills it.", _LOSE
    is_last = battle.half == LAST_HALF and battle.stage == "maneuver"
    return last_round_warning(view) * is_last, _RISK


def _cost_of_settling(order: Order, view: View, seat: str) -> tuple[str, str]:
    if not isinstance(order, o.Settlement | loose.Proposing):
        return "", ""
    if not view.is_fighting(seat):  # the line is for an engagement that has yet to open
        own = [x.marker for pair in view.engagements().values() for x in pair if x.seat == seat]
        is_engaged = any("Titan" in view.contents[x] for x in own)
        return f"If that is your Titan's legion: {titan_dies(view)}" * is_engaged, _RISK
    if isinstance(order, o.Propose):
        return cost_of_terms(view, order.winner, order.losing), "Offer my Titan"
    if isinstance(order, o.Accept) and (terms := view.engaged.terms):
        return cost_of_terms(view, terms.winner, terms.losses), _LOSE
    if isinstance(order, o.Concede | o.Flee):
        return titan_warning(view), _LOSE
    return warning_about_terms(view), _RISK
