"""Finds an order in which all the moves of a maneuver can be made.

Players list their moves as they think of them, though one character may first have to make way for another.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache

from adjudicator.fog import View
from adjudicator.orders import Order, fitting, loose
from adjudicator.orders import play as o
from adjudicator.orders.fitting.scene import Scene, Unclear
from adjudicator.orders.parsed import Playing
from adjudicator.play.offers import open_offer
from adjudicator.reports.decision.coming import own_maneuver
from adjudicator.rules import options
from adjudicator.rules.characters import MAX_HEIGHT
from adjudicator.rules.lookahead import joined, moved
from adjudicator.rules.position import Battle

_STEPS = o.PieceMove | loose.Stepping
_ARRIVALS = o.Newcomer | loose.Summoning
_IN_BETWEEN = o.Stay | o.Abandon | o.Heading | o.Fight | loose.Staying | _ARRIVALS
"""The play orders that may stand among the moves without ending them."""


def in_workable_order(orders: list[Order], view: View, seat: str) -> list[Order]:
    """The orders, with the moves reordered if need be. A move that fits nowhere goes last, to be refused."""
    asked = view.question.kind if view.question and view.question.seat == seat else ""
    start = view if asked in ("fight", "maneuver") else own_maneuver(view) if asked == "strike_back" else None
    if not start or any(isinstance(order, o.Undo) for order in orders):
        return orders
    places: list[int] = []
    for at, order in enumerate(orders):
        if _is_step(order, start):
            places.append(at)
        elif places and isinstance(order, Playing) and not loose.may_be(order, _IN_BETWEEN):
            break
    written = [step for at in places for step in _one_by_one(orders[at], start, seat)]
    if not 1 < len(written) <= MAX_HEIGHT or (steps := _sorted(written, start, seat)) == written:
        return orders
    # An `abandon` or a declined summons may stand among the moves, and is as good before them.
    between = [orders[at] for at in range(places[-1]) if at not in places]
    return [*between, *steps, *orders[places[-1] + 1 :]]


def _is_step(order: Order, view: View) -> bool:
    placed = any(isinstance(x, _ARRIVALS) and x.at for x in loose.readings_of(order))
    return bool(open_offer(view)) if placed else loose.may_be(order, _STEPS)


def _one_by_one(order: Order, view: View, seat: str) -> list[Order]:
    """Splits an order that enters several characters, since the first named may block the way of the next."""
    meant: Sequence[Order] = [order]
    if isinstance(order, loose.Loose):
        with suppress(Unclear):
            meant = fitting.fit(
                order, Scene(replace(view, battle=options.coming_battle(view)), seat, "maneuver")
            )
    if len(meant) == 1 and isinstance(step := meant[0], o.PieceMove) and step.hexes[1:]:
        return [*step.one_by_one()]
    return [order]


def _sorted(steps: Sequence[Order], view: View, seat: str) -> list[Order]:
    @cache
    def longest(battle: Battle, left: tuple[int, ...]) -> tuple[int, ...]:
        """The longest sequence of the steps in `left` that can be made from this position."""
        best: tuple[int, ...] = ()
        for at in left:
            if len(best) < len(left) and (after := _after(steps[at], replace(view, battle=battle), seat)):
                best = max(best, (at, *longest(after, tuple(x for x in left if x != at))), key=len)
        return best

    places = tuple(range(len(steps)))
    best = longest(options.coming_battle(view), places)
    return [steps[at] for at in (*best, *(at for at in places if at not in best))]


def _after(order: Order, view: View, seat: str) -> Battle | None:
    """The battle after a line's moves, if they can be made now."""
    assert isinstance(order, loose.Loose | o.PlayOrder)
    battle = view.fight
    try:
        steps = fitting.fit(order, Scene(view, seat, "maneuver"))
    except Unclear:
        return None
    for step in steps:
        if isinstance(step, o.Newcomer) and step.character and step.at:
            battle, legs = joined(battle, step.character)[0], [(step.character, step.at)]
        elif isinstance(step, o.PieceMove):
            legs = [(step.mover, hex) for hex in step.hexes]
        else:
            return None
        for who, hex in legs:
            own = battle.of(battle.active)
            piece = next((x for x in own if who == (x.hex or x.name)), None)
            if not piece or hex not in options.reach(battle, piece):
                return None
            battle = moved(battle, piece, hex)
    return battle
