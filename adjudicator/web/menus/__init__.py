"""Draws the model of a decision (`reports.decision.model`) as buttons, each with the order that it writes."""

from collections.abc import Callable

from adjudicator.fog import Knowledge
from adjudicator.orders import Order
from adjudicator.orders import play as o
from adjudicator.orders.parsed import Playing
from adjudicator.reports.decision.model import Situation
from adjudicator.reports.decision.model.battle import last_round_warning
from adjudicator.reports.decision.model.standing import what_follows
from adjudicator.reports.wording import join
from adjudicator.rules.position import QuestionKind
from adjudicator.web.draft import Draft
from adjudicator.web.menus import battle, captions, engagement, giving_up, strikes, titan, turn
from adjudicator.web.menus.model import Menu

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
    "strike": strikes.strikes,
    "strike_back": strikes.strikes,
    "carry": strikes.carries,
}

_ENDS_THE_MATTER = o.Settlement | o.Undo | o.Muster
"""After these, no standing order has anything left to do in the decision."""
MEND = "Mend or take back the marked line."


def menu_for(draft: Draft, seat: str, knowledge: Knowledge | None, hints: bool) -> Menu:
    if draft.fault:
        return Menu(needs=MEND)
    view = draft.view
    now = Situation(view, knowledge, hints, draft.held_recruits, draft.in_force)
    if draft.declared:
        menu = _with_answers(strikes.strikes(now, draft), draft)
    else:
        menu = _closed(draft, seat, draft.final_order) if draft.final_order else _open(now, draft, seat)
    if view.battle and view.is_fighting(seat) and not view.engaged.resolved:
        menu.warning = last_round_warning(view)
    engagement.show_open_terms(menu, draft, Situation(draft.before, knowledge, hints))
    ahead = captions.ordered_ahead(draft)
    if ahead and (view.battle or not menu.send):  # otherwise it stands beside Send
        menu.notes.append(ahead)
    if menu.send:
        giving_up.warn(menu.send, draft)
        titan.warn(menu.send, draft, seat)
        is_over = isinstance(draft.final_order, _ENDS_THE_MATTER) or str(o.MusterNone()) in menu.send.adds
        follows = join(" ", what_follows(now) * (not is_over), ahead * (not view.battle))
        menu.send.final = join(" ", menu.send.final, follows)
        captions.tell_of_standing_orders(menu.send, draft)
    return menu


def _with_answers(menu: Menu, draft: Draft) -> Menu:
    if menu.send:
        menu.send.final = join(" ", captions.answers_in(draft), menu.send.final)
    return menu


def _open(now: Situation, draft: Draft, seat: str) -> Menu:
    view = draft.view
    menu = _with_answers(_BY_KIND[view.question.kind](now, draft), draft) if view.question else Menu()
    if not (view.question or view.is_fighting(seat)):
        menu.shows = sorted(x.marker for x in view.legions_of(seat))
    if view.is_fighting(seat):
        menu.choices.append(engagement.ways_out(now, seat))
        menu.shows = engagement.off_the_board(view)
    plays = [isinstance(order, Playing) for order in draft.orders if order]
    past_its_decision = draft.before.moment != view.moment or draft.before.question != view.question
    has_spoils = view.question and view.question.kind == "spoils"  # they can be sent a few at a time
    if _has_only_answered(draft):
        menu.send = None
    if plays and (not any(plays) or ((past_its_decision or has_spoils) and not menu.send)):
        menu.send = captions.send_for(draft, seat)
        menu.send.final += " You are then asked about the rest." * bool(has_spoils)
        menu.send.final += " Your maneuver stays open." * _has_only_answered(draft)
    return menu


def _has_only_answered(draft: Draft) -> bool:
    """An answer can lead straight to a maneuver, which the Send that is meant for the answer must not end."""
    plays, question = [x for x in draft.meant if isinstance(x, Playing)], draft.view.question
    if not (plays and question and question.kind == "maneuver") or question == draft.before.question:
        return False
    return isinstance(plays[-1], o.Carry | o.Fight | o.Reject)


def _closed(draft: Draft, seat: str, order: Order) -> Menu:
    """Nothing more can be chosen until the draft is sent."""
    send = captions.send_for(draft, seat)
    if isinstance(order, o.Muster) and order.character == o.NONE:
        send.warnings.append(f"{order.legion} could muster, and has no muster.")
    shows = engagement.off_the_board(draft.view) if draft.view.is_fighting(seat) else []
    shows += [order.legion] if isinstance(order, o.Muster) and order.legion in draft.view.legions else []
    return Menu("Nothing is sent yet. Send this, or take it back.", send=send, shows=shows)
