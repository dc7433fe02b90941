"""What a seat's standing orders will add to the orders that it sends now."""

from adjudicator.orders.ahead import ALL, Auto, AutoBattle, Habit
from adjudicator.reports.decision.model import Situation
from adjudicator.reports.wording import join

_REST_OF_STRIKES: tuple[Habit, str] = "strike", "After your strikes, the captain makes any that you leave."
_BY_QUESTION: dict[str, tuple[Habit, str]] = {
    "move": ("muster", "Where you order no muster, the best is taken for you."),
    "muster": ("muster", "Where you order no muster, the best is taken for you."),
    "maneuver": ("strike", "After the maneuver, the captain strikes for you."),
    "strike": _REST_OF_STRIKES,
    "strike_back": _REST_OF_STRIKES,
    "carry": ("strike", "After the carry, the captain strikes for you."),
    "spoils": ("acquire", "Angels that you do not decline are taken for you."),
}


def what_follows(now: Situation) -> str:
    view = now.view
    if not view.question:
        return ""
    if view.question.kind not in ("spoils", "muster") and _hands_over_a_battle(now):
        fighting = "The captain then fights for you."
        return join(" ", _habit(now) * (view.question.kind == "move"), fighting)
    return _habit(now)


def _habit(now: Situation) -> str:
    assert now.view.question
    found = _BY_QUESTION.get(now.view.question.kind)
    return found[1] if found and str(Auto(found[0], True)) in now.in_force else ""


def _hands_over_a_battle(now: Situation) -> bool:
    view = now.view
    engaged = [x.marker for pair in view.engagements().values() for x in pair if x.seat == view.seat]
    return any(
        str(AutoBattle(legion, False)) not in now.in_force
        and any(str(AutoBattle(scope)) in now.in_force for scope in (None, ALL, legion))
        for legion in engaged
    )
