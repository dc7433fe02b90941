"""Draws the model of a decision (`reports.decision.model`) as buttons, each with the order that it writes."""

from collections.abc import Callable

from adjudicator.fog import Knowledge
from adjudicator.orders import Order
from adjudicator.orders import play as o
from adjudicator.orders.base import BaseOrder
from adjudicator.orders.parsed import Playing
from adjudicator.play.standing_orders import held_recruits
from adjudicator.reports.decision.model import Situation
from adjudicator.reports.decision.model.engagement import titan_warning
from adjudicator.rules.position import QuestionKind
from adjudicator.web.draft import Draft
from adjudicator.web.menus import battle, engagement, turn
from adjudicator.web.menus.model import Menu, Send

_BY_KIND: dict[QuestionKind, Callable[[Situation, Draft], Menu]] = {
    "split": turn.splits,
    "move": turn.moves,
    "engage": turn.engagements,
    "muster": turn.musters,
    "take": turn.takes,
    "give": turn.gives,
    "fight": engagement.fight_or_flight,
    "terms": engagement.terms,
    "spoils": engagement.spoils,
    "maneuver": battle.maneuver,
    "strike": battle.strikes,
    "strike_back": battle.strikes,
    "carry": battle.carries,
}

_AS_WRITTEN = "Send", "The draft is carried out as it stands."
MEND = "Mend or take back the marked line."


def menu_for(draft: Draft, seat: str, knowledge: Knowledge | None, hints: bool) -> Menu:
    if draft.fault:
        return Menu(needs=MEND)
    if draft.final_order:
        return _closed(draft, seat, draft.final_order)
    view = draft.view
    now = Situation(view, knowledge, hints, held_recruits(view, draft.held))
    menu = _BY_KIND[view.question.kind](now, draft) if view.question else Menu()
    if view.is_fighting(seat):
        answers = engagement.answers_to_terms(now)
        menu.choices = [*answers, *menu.choices, engagement.ways_out(now, seat)]
        menu.opens = None if answers else menu.opens
    plays = [isinstance(order, Playing) for order in draft.orders if order]
    past_its_decision = draft.before.moment != view.moment or draft.before.question != view.question
    if (plays and not any(plays)) or (plays and past_its_decision and not menu.send):
        menu.send = Send(*_AS_WRITTEN)
    return menu


def _closed(draft: Draft, seat: str, order: Order) -> Menu:
    """Nothing more can be chosen until the draft is sent."""
    send = Send(*(isinstance(order, BaseOrder) and order.FINAL) or _AS_WRITTEN)
    if isinstance(order, o.Concede) and draft.view.is_fighting(seat):
        send.warnings += filter(None, [titan_warning(draft.view)])
    elif isinstance(order, o.Muster) and order.character == o.NONE:
        send.warnings.append(f"{order.legion} could muster, and has no muster.")
    return Menu("Send this, or take it back.", send=send)
