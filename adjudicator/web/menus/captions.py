"""The words on and beside Send: what a draft's orders will do."""

from dataclasses import replace

from adjudicator.fog import View
from adjudicator.orders import Order
from adjudicator.orders import play as o
from adjudicator.orders.ahead import AutoBattle, StandingOrder
from adjudicator.orders.base import BaseOrder
from adjudicator.orders.parsed import Playing
from adjudicator.reports.decision.model.engagement import giving_up
from adjudicator.reports.wording import counted, join, offer, one, series
from adjudicator.rules import actions as a
from adjudicator.rules import options
from adjudicator.rules.position import Question
from adjudicator.web.draft import Draft
from adjudicator.web.menus.engagement import is_legal
from adjudicator.web.menus.model import Send

_STEPS = "The steps in your draft become final."
_FORCED = "Strikes that leave no choice are then rolled."
_ENDINGS = {
    "move": ("Send moves", "Your moves become final."),
    "maneuver": ("End maneuver", f"Your maneuver becomes final. {_FORCED}"),
    "muster": ("End turn", "Your musters become final, and your turn ends."),
    "strike": ("End strikes", "The strikes that must be made are rolled, and no others."),
    "strike_back": ("End strikes", "The strikes that must be made are rolled."),
}
"""What `done` does, by the kind of decision."""


def send_for(draft: Draft, seat: str) -> Send:
    """For a draft whose menu has no Send of its own. Its standing orders are told of later."""
    orders = [x for x in draft.meant if not isinstance(x, StandingOrder)]
    end = orders.index(draft.final_order) + 1 if draft.final_order else len(orders)
    effects = [_effect(x, draft, seat) for x in orders[:end]]
    effects += [("", f"Then “{_first_line(x)}” is tried.") for x in orders[end:]]
    label = next((label for label, _ in reversed(effects) if label), "Send")
    is_maneuver_next = draft.view.question and draft.view.question.kind == "maneuver"
    has_carry = any(isinstance(x, o.Carry) for x in orders) and not is_maneuver_next
    return Send(label, join(" ", *dict.fromkeys(words for _, words in effects), _FORCED * has_carry))


def _first_line(order: Order) -> str:
    return str(order).partition("\n")[0]


def answers_in(draft: Draft) -> str:
    """What the draft has decided on its way to a menu whose own Send tells only of the last step."""
    effects = (_newcomer(x) or _answer(x, draft.view) or _aside(x) for x in draft.meant)
    return join(" ", *(effect[1] for effect in effects if effect))


def _aside(order: Order) -> tuple[str, str] | None:
    if isinstance(order, Playing | StandingOrder):
        return None
    return "", f"“{_first_line(order)}” is carried out."


def ordered_ahead(draft: Draft) -> str:
    """The held orders, apart from the musters in those menus that show them on their legions."""
    question = draft.view.question
    are_drawn = question and question.kind in ("move", "muster") and not draft.final_order
    musters = {str(o.Muster(x, wish.character, wish.using)): x for x, wish in draft.held.musters.items()}
    lines = [x for x in draft.held_lines if not (are_drawn and x in musters)]
    known = {x: musters[x] for x in lines if musters.get(x) in draft.held_recruits}
    recruits = [f"{x} will muster {one(draft.held_recruits[x])}." for x in known.values()]
    lines = [x for x in lines if x not in known]
    quoted = [f"“{order}” {remark}".rstrip() for order, _, remark in (x.partition("  # ") for x in lines)]
    return join(" ", *recruits, f"Already ordered: {series(quoted)}." if quoted else "")


def tell_of_standing_orders(send: Send, draft: Draft) -> None:
    for order in draft.orders:
        if order == AutoBattle() and draft.before.engagement:
            send.label = "Let the captain fight" if send.label == "Send" else send.label
            send.final = join(" ", send.final, "The captain takes over at once, for the rest of this battle.")
        elif isinstance(order, StandingOrder):
            send.final = join(" ", send.final, f"“{order}” acts at once.")


def _effect(order: Order, draft: Draft, seat: str) -> tuple[str, str]:
    """A label for the button, if the order has one, and a sentence."""
    if aside := _aside(order):
        return aside
    view, is_final = draft.view, order == draft.final_order
    label, words = "", _STEPS
    if isinstance(order, BaseOrder) and order.FINAL and (is_final or not order.DRAWN):
        label, words = order.FINAL
    if isinstance(order, o.MusterNone):
        return _ENDINGS["muster"]
    if isinstance(order, o.Done) and is_final and view.question:
        return _ENDINGS.get(view.question.kind, (label, words))
    if is_final and view.is_fighting(seat):
        words = _settling(order, view, seat) or words
    return _newcomer(order) or _answer(order, view) or (label, words)


def _settling(order: Order, view: View, seat: str) -> str:
    match order:
        case o.Flee() | o.Concede():
            # With nobody asked, the rules would take the game to be over.
            view = replace(view, question=view.question or Question(seat, "terms"))
            action = a.Flee(seat) if isinstance(order, o.Flee) else a.Concede(seat)
            return giving_up(view, action) if is_legal(view, action) else ""
        case o.Propose(winner=winner, losing=losing):
            losses = f"losing {view.rules.listing(losing)}" if losing else "with no loss"
            terms = f"{winner} wins, {losses}" if winner else "both legions die"
            return f"If {view.engaged.opponent(seat)} accepts, the engagement ends: {terms}."
        case o.Accept() if view.engaged.terms:
            return f"The engagement ends: {offer(view.engaged.terms, view.rules)}."
    return ""


def _newcomer(order: Order) -> tuple[str, str] | None:
    match order:
        case o.Acquire(angels=()):
            return "", "You take no Angel."
        case o.Acquire():
            return "Acquire", f"You acquire {series(map(one, order.angels))}."
        case o.Summon(angel=None):
            return "", "You summon no Angel."
        case o.Summon(angel=str(angel)):
            return "Summon", f"You summon {one(angel)}{f' from {order.source}' if order.source else ''}."
        case o.Reinforce(character=None):
            return "", "You take no reinforcement."
        case o.Reinforce(character=str(name)):
            return "Reinforce", f"You take {one(name)} as a reinforcement."
    return None


def _answer(order: Order, view: View) -> tuple[str, str] | None:
    match order:
        case o.Engage() if order.land in view.rules.lands:
            place = view.rules.lands[order.land]
            return "Engage", f"The engagement in {place} begins, and each side sees the other's legion."
        case o.Teleport() if legion := view.legions.get(order.legion):
            lords = options.lords_of(view, legion) if order.legion in view.contents else ()
            lord = order.showing or ("Titan" if legion.side else next(iter(lords), "Lord"))
            return "", f"{order.legion} teleports, and shows everybody its {lord}."
        case o.Fight():
            return "", "You stand and fight."
        case o.Abandon():
            return "", f"You lose {series(order.characters)}, left outside."
        case o.Reject():
            return "Reject", "The terms are turned down, and the engagement goes on."
        case o.Carry(targets=()):
            return "", "The spare hits are lost."
        case o.Carry():
            return "Carry", f"The spare hits go to {series(order.targets)}."
        case o.Take():
            return "Ask partner", f"Your partner is asked to give you {counted(order.count, 'legion')}."
        case o.Give():
            return "Give", f"Your partner takes over {series(order.legions)}."
    return None
