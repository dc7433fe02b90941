"""Tries a reading on the game imagined from its seat's view, so that no answer depends on a secret."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from adjudicator.orders import Order, ahead
from adjudicator.orders import play as o
from adjudicator.play.interpreter import Interpreter
from adjudicator.play.plans import file_plan
from adjudicator.play.receipt import run_orders
from adjudicator.play.standing_orders import set_standing_order
from adjudicator.play.state import State
from adjudicator.rules import Refusal
from adjudicator.rules.dice import LoadedDice

_MOST_DROPPED = 6


class Tried(NamedTuple):
    orders: tuple[Order, ...]
    """Those that ran."""
    outcome: str
    """The same for two readings that do the same."""
    dropped: int = 0
    fault: str = ""
    """Why the first order that was dropped could not run."""


def tried(state: State, seat: str, orders: Sequence[Order]) -> Tried:
    """`state` is from `as_seen`. A refused order is dropped, and so is any order that would end the phase."""
    left = list(orders)
    faults: list[str] = []
    while left and len(faults) < _MOST_DROPPED:
        try:
            return Tried(tuple(left), _outcome(state, seat, left), len(faults), "".join(faults[:1]))
        except _Stopped as stop:
            order, refusal = stop.args
            is_clear = isinstance(order, o.Ending | ahead.Plan)
            faults.append(str(refusal) if is_clear else f"`{order}` is not possible. {refusal}")
            ending = o.Ending if isinstance(order, o.Strike | o.Done) else o.Ending | o.Strike
            kept = [
                x
                for x in left
                if x != order and (isinstance(order, ahead.IfRoll) or not isinstance(x, ending))
            ]
            left = kept if len(kept) < len(left) else []
    return Tried((), "", len(faults), "".join(faults[:1]))


class _Stopped(Exception):
    """Holds an order and its refusal."""


def _outcome(state: State, seat: str, orders: Sequence[Order]) -> str:
    playing = [x for x in orders if not isinstance(x, ahead.StandingOrder | ahead.Plan)]
    faces = range(1, 7) if any(isinstance(x, ahead.IfRoll) for x in playing) else [1]
    ends = [played(state, seat, playing, face) for face in faces]
    for order in orders:
        try:
            if isinstance(order, ahead.StandingOrder):
                set_standing_order(ends[-1], seat, order)
            elif isinstance(order, ahead.Plan):
                file_plan(state, seat, order)
        except Refusal as refusal:
            raise _Stopped(order, refusal) from None
    # Every die misses here, so the position does not tell one strike from another.
    unseen = {str(x) for x in orders if x not in playing or isinstance(x, o.Strike | ahead.IfSlain)}
    return repr([sorted(unseen), *((x.game, x.ahead[seat].held) for x in ends)])


def played(state: State, seat: str, orders: Sequence[Order], face: int = 1) -> State:
    """The state after some play orders, if every die showed one face."""
    interpreter = Interpreter(replace(state, dice=LoadedDice(face)), seat)
    run = run_orders(interpreter, orders)
    if run.refusal:
        raise _Stopped(run.attempt[-1], run.refusal)
    return interpreter.driver.state
