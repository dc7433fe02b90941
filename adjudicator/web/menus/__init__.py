"""The choices in the position that a draft leads to, each with the order that a tap writes."""

from collections.abc import Callable, Sequence

from adjudicator.orders import Order
from adjudicator.orders import play as o
from adjudicator.orders.parsed import Playing
from adjudicator.rules import pending
from adjudicator.rules.actions import SeatAction
from adjudicator.rules.position import QuestionKind
from adjudicator.web.draft import Draft
from adjudicator.web.menus import battle, engagement, turn
from adjudicator.web.menus.model import Hints, Menu, Send

_BY_KIND: dict[QuestionKind, Callable[[Draft, Sequence[SeatAction], Hints | None], Menu]] = {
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

_FINAL: dict[type, tuple[str, str]] = {
    o.Roll: ("Roll", "The die is rolled."),
    o.Mulligan: ("Roll again", "The new roll stands."),
    o.Strike: ("Roll the dice", "The strike is final."),
    o.Engage: ("Engage", "Each of the two legions is shown to the other's player."),
    o.Muster: ("End turn", "Your musters become final, and your turn ends."),
    o.Flee: ("Flee", "Your legion dies."),
    o.Concede: ("Concede", "Your legion dies."),
    o.Propose: ("Offer terms", "If they are accepted, the engagement ends on these terms."),
    o.Accept: ("Accept", "The engagement ends on these terms."),
    o.Undo: ("Take back", "The steps that you sent earlier are taken back."),
}
_AS_WRITTEN = "Send", "The draft is carried out as it stands."


def menu_for(draft: Draft, seat: str, hints: Hints | None) -> Menu:
    if draft.fault:
        return Menu(needs="Mend or take back the marked line.")
    if draft.final_order:
        return _closed(draft, seat, draft.final_order)
    view, decision = draft.view, pending(draft.view)
    menu = _BY_KIND[decision.kind](draft, decision.actions, hints) if decision else Menu()
    if view.is_fighting(seat):
        answers = list(engagement.answers_to_terms(view, decision.actions if decision else (), hints))
        menu.choices = [*answers, *menu.choices, engagement.ways_out(view, seat)]
        menu.opens = None if answers else menu.opens
    plays = [isinstance(order, Playing) for order in draft.orders if order]
    past_its_decision = draft.before.moment != view.moment or draft.before.question != view.question
    if (plays and not any(plays)) or (plays and past_its_decision and not menu.send):
        menu.send = Send(*_AS_WRITTEN)
    return menu


def _closed(draft: Draft, seat: str, order: Order) -> Menu:
    """Nothing more can be chosen until the draft is sent."""
    send = Send(*_FINAL.get(type(order), _AS_WRITTEN))
    view = draft.view
    if isinstance(order, o.Concede) and view.is_fighting(seat):
        if "Titan" in view.contents[view.engaged.legions[view.engaged.side_of(seat)]]:
            send.warnings.append("Your Titan dies with this legion.")
    elif isinstance(order, o.Muster) and order.character == o.NONE:
        send.warnings.append(f"{order.legion} could muster, and has no muster.")
    return Menu("Send this, or take it back.", send=send)
