"""Puts a mail's battle orders in the sequence of play: strike-backs, then the maneuver, then strikes."""

from collections.abc import Sequence

from adjudicator.fog import View
from adjudicator.orders import Order, loose
from adjudicator.orders import play as o
from adjudicator.orders.ahead import Conditional, IfSlain
from adjudicator.orders.fitting.battle import strikers_in
from adjudicator.orders.fitting.scene import Scene
from adjudicator.orders.loose import Loose, may_be, may_be_in
from adjudicator.orders.parsed import Playing
from adjudicator.play.offers import open_offer
from adjudicator.play.step_order import in_workable_order
from adjudicator.rules import Piece, options


def _may_be_a_step(order: object) -> bool:
    return may_be_in(order, "maneuver") or may_be(order, o.Stay | loose.Staying)


def arrange(orders: Sequence[Order], p: View, seat: str) -> list[tuple[Order, bool]]:
    """The orders as they are to run, each with whether it is part of the strike-backs, which come first.

    Without a heading, a character's first strike is its strike-back if it owes one.
    """
    asked = p.question and p.question.seat == seat
    battle = p.battle if asked and p.battle and p.battle.stage == "strike_back" else None
    owing = [x for x in battle.pieces if x.hex in options.strikes(battle)] if battle else []
    heading, back, maneuvering = "", bool(battle), False
    arranged: list[tuple[Order, bool]] = []
    for at, order in enumerate(orders):
        inner = order.order if isinstance(order, IfSlain) else order
        if isinstance(inner, o.Heading):
            heading = inner.part
        elif heading == "strike back" and _may_be_a_step(inner) and not may_be(inner, loose.Striking):
            heading = "maneuver"
        if not isinstance(order, Playing):
            arranged.append((order, all(earlier for _, earlier in arranged) and back))
            continue
        if heading:
            back = heading == "strike back"
        elif owing and (strikers := _strikers(inner, owing, Scene(p, seat, "strike_back"), maneuvering)):
            back = True
            owing = [x for x in owing if x not in strikers or not _is_certain(order, orders[:at])]
        elif not may_be(inner, o.Carry | o.Done | loose.Carrying):
            back = False
            maneuvering |= not may_be(inner, o.Strike)
        arranged.append((order, back))
    backs, others = ([order for order, back in arranged if back == first] for first in (True, False))
    if p.is_fighting(seat):
        others = in_workable_order(_maneuver_first(others, Scene(p, seat, "")), p, seat)
        others = _holding_fire_last(others)
    return [*((order, True) for order in backs), *((order, False) for order in others)]


def _maneuver_first(orders: list[Order], scene: Scene) -> list[Order]:
    """Players write each character's move and strike together, but the first strike ends the maneuver."""

    def strikes(order: Order) -> bool:
        return isinstance(order, o.Strike) or (
            isinstance(order, Loose) and bool(strikers_in(order, scene)[0])
        )

    def maneuvers(order: Order) -> bool:
        answers = bool(open_offer(scene.view)) and may_be(order, o.Newcomer | loose.Summoning)
        return answers or (_may_be_a_step(order) and not strikes(order))

    ends = (may_be_in(x, "strike") and not maneuvers(x) for x in orders)
    first = next((at for at, ending in enumerate(ends) if ending), len(orders))
    rest = orders[first:]
    # An `undo` takes back the order above it, so nothing may be moved past it.
    if any(isinstance(order, o.Undo) for order in rest):
        return orders
    return [*orders[:first], *sorted(rest, key=lambda order: not maneuvers(order))]


def _holding_fire_last(orders: list[Order]) -> list[Order]:
    """Words such as "No shots" end the strikes, so they wait for the moves and strikes below them."""
    bare = (x.order if isinstance(x, Conditional) else x for x in orders)
    steps = [at for at, x in enumerate(bare, 1) if _may_be_a_step(x) or may_be_in(x, "strike")]
    end = max(steps, default=0)
    return [*sorted(orders[:end], key=lambda order: may_be(order, loose.HoldingFire)), *orders[end:]]


def _strikers(order: Order, owing: list[Piece], scene: Scene, maneuvering: bool) -> list[Piece]:
    """The characters that strike back by this order. A name that fits two of them is refused later."""
    if isinstance(order, o.Strike):
        return [x for x in owing if order.striker in (x.hex, x.name)][:1]
    if not isinstance(order, Loose):
        return []
    hexes, named = strikers_in(order, scene)
    return [x for x in owing if x.hex in hexes and (named or not maneuvering)]


def _is_certain(order: Order, earlier: Sequence[Order]) -> bool:
    """Whether the striker surely strikes by this line: it has no condition, or both cases are covered."""
    if not isinstance(order, IfSlain):
        return True
    return any(
        (x.target, x.slain, _striker(x)) == (order.target, not order.slain, _striker(order))
        for x in earlier
        if isinstance(x, IfSlain)
    )


def _striker(order: IfSlain) -> object:
    strikers = loose.strikers_of(loose.readings_of(order.order)[-1])
    return strikers[0].hex or strikers[0].name if strikers else order
