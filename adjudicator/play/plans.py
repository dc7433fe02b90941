"""Plans: a seat's next turn, ordered ahead."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from adjudicator.orders import Order, play
from adjudicator.orders.ahead import IfRoll, Plan, PlanStep
from adjudicator.orders.fitting.scene import SeveralFit, Unclear
from adjudicator.orders.loose import Loose
from adjudicator.play.ahead import FiledPlan, OrdersAhead
from adjudicator.play.automatic import next_step
from adjudicator.play.interpreter import Interpreter
from adjudicator.play.preview import imagined
from adjudicator.play.receipt import run_orders
from adjudicator.play.state import State
from adjudicator.rules import Game, Refusal, options, replay
from adjudicator.rules import events as e
from adjudicator.rules.dice import LoadedDice
from adjudicator.rules.lookahead import at_next_turn, imagine
from adjudicator.rules.movement import ordinary_moves
from adjudicator.rules.position import Question
from adjudicator.rules.ruleset import RuleSet


def read_plan(state: State, seat: str, plan: Plan) -> tuple[Plan, list[str]]:
    """The plan in standard orders: what each loose line means, on each roll, with everything as it stands.

    A roll on which the plan would stop is left uncovered, so that the seat is asked. Beside the plan
    comes the reason for each such roll.
    """
    if not any(isinstance(_bare(step), Loose) for step in plan.orders):
        return plan, []
    later = next_turn(state, seat)
    meanings = {face: _meanings(replace(later, dice=LoadedDice(face)), seat, plan) for face in range(1, 7)}
    good = {face: found for face, found in meanings.items() if isinstance(found, list)}
    stops = {face: found for face, found in meanings.items() if not isinstance(found, list)}
    for face, (step, refusal) in stops.items():
        if isinstance(step, IfRoll) or isinstance(refusal, SeveralFit):
            raise _would_stop(step, face, refusal)
    if not good:
        raise _would_stop(stops[1][0], 1, stops[1][1])
    steps: list[PlanStep] = []
    for at, step in enumerate(plan.orders):
        rolls: dict[tuple[Any, ...], tuple[int, ...]] = {}
        for face in (x for x in good if not isinstance(step, IfRoll) or x in step.rolls):
            rolls[good[face][at]] = (*rolls.get(good[face][at], ()), face)
        for orders, faces in rolls.items():
            always = len(faces) == 6 and not isinstance(step, IfRoll)
            steps += [
                x if always or isinstance(x, play.Split | play.Roll) else IfRoll(faces, x) for x in orders
            ]
    if not steps:
        raise Refusal("", "Your plan orders nothing.")
    return Plan(tuple(steps)), [
        f"On a roll of {face} you will be asked, since your plan would stop at `{step}`. {refusal}"
        for face, (step, refusal) in stops.items()
    ]


def _meanings(state: State, seat: str, plan: Plan) -> list[tuple[Order, ...]] | tuple[PlanStep, Refusal]:
    """What each step of the plan means on this state's roll, or else the step at which the plan stops."""
    planned, found = _Planned(state, seat), []
    for at, step in enumerate(plan.orders):
        try:
            meant = planned.fit(step, plan.orders[at + 1 :])
            for order in (x for x in meant if not isinstance(_bare(x), play.Engage)):
                planned.run(order)
        except Refusal as refusal:
            return step, refusal
        found.append(tuple(map(_bare, meant if isinstance(_bare(step), Loose) else [step])))
    return found


def _bare(order: Order) -> Order:
    return order.order if isinstance(order, IfRoll) else order


def _would_stop(order: Order, face: int, refusal: Refusal) -> Refusal:
    when = f" on a roll of {face}" if isinstance(order, IfRoll) or isinstance(refusal, Unclear) else ""
    return Refusal(refusal.rule, f"Your plan would stop at `{order}`{when}. {refusal.text}")


def file_plan(state: State, seat: str, plan: Plan) -> State:
    """Stores a plan, unless it would fail in the position that its seat sees now."""
    later = next_turn(state, seat)
    # Opening an engagement needs the enemy's legion, which an imagined game does not hold.
    orders = [x for x in plan.orders if not isinstance(_bare(x), play.Engage)]
    runs = [run_orders(_Planned(replace(later, dice=LoadedDice(n)), seat), orders) for n in range(1, 7)]
    for face, run in enumerate(runs, start=1):
        # A line without a condition may be meant for only some rolls.
        if run.refusal and (isinstance(run.attempt[-1], IfRoll) or all(x.refusal for x in runs)):
            raise _would_stop(run.attempt[-1], face, run.refusal)
    seen = {x.marker: x.land for x in state.view(seat).legions.values() if x.seat != seat}
    return state.with_ahead(seat, plan=FiledPlan(plan, seen))


def next_turn(state: State, seat: str) -> State:
    """The start of the turn that a plan is for, imagined from its seat's view and its own orders alone."""
    game = imagine(state.view(seat))
    game.engagement = game.battle = None
    starting = game.question == Question(seat, "split") and not state.log.steps
    if game.mover == seat and game.phase != "split":
        # The musters that it has already ordered will have joined by then.
        game.phase, game.question = "muster", Question(seat, "muster")
        while options.musters(game) and (step := next_step(now := imagined(state, seat, game))):
            game = replay(now.decide(step.action)[:1], game)
    later = imagined(state, seat, game if starting else at_next_turn(game, seat))
    return replace(later, ahead={**later.ahead, seat: OrdersAhead(state.ahead[seat].standing)})


def is_due(state: State) -> bool:
    """Whether the mover has a plan, and its turn waits at the very start."""
    seat = state.game.mover
    waiting = state.game.question == Question(seat, "split") and not state.log.steps
    ahead = state.ahead[seat]
    return bool(ahead.plan and waiting and state.is_playing(seat) and ahead.must_ask != state.moment(seat))


def run_plan(state: State) -> State:
    seat = state.game.mover
    filed = state.ahead[seat].plan
    assert filed
    state = state.with_ahead(seat, plan=None).with_untold(seat)
    if filed.attacked:
        text = "Your plan was dropped, since one of your legions was attacked after you sent it."
        return state.with_ahead(seat, by_hand=state.moment(seat)).with_notice(seat, text)
    planned = _Planned(state, seat)
    planned.driver.check = partial(_refuse_surprises, filed.seen, filed.plan.orders)
    run = run_orders(planned, filed.plan.orders)
    state = planned.driver.state
    if run.refusal:
        return state.with_notice(seat, f"Your plan stopped at `{run.attempt[-1]}`. {run.refusal}")
    return state


class _Planned(Interpreter):
    def __init__(self, state: State, seat: str) -> None:
        super().__init__(state, seat, "plan")

    def keep(self) -> None:
        """Does nothing, so that a plan that stops always goes back to just after its roll."""


def _refuse_surprises(
    seen: dict[str, int], steps: Sequence[PlanStep], game: Game, events: Sequence[e.Event]
) -> None:
    """A move has to attack the legion that it would have attacked when the plan was sent, and no other."""
    for move in (event for event in events if isinstance(event, e.Moved)):
        if move.side:
            (enemy,) = game.legions_at(move.land)
            if seen.get(enemy.marker) != move.land:
                where = f"{enemy.marker} in {game.rules.lands[move.land]}"
                raise Refusal("", f"That would engage {where}, which was not there when you sent the plan.")
        aims = _lands_aimed_at(game.rules, seen, steps, game.roll, move)
        for marker, land in seen.items():
            target = game.legions.get(marker)
            stayed_or_friendly = target and (target.land == land or target.seat in game.partners(move.seat))
            if land in aims and not stayed_or_friendly:
                where = str(game.rules.lands[land])
                raise Refusal("", f"That was to attack {marker}, which is no longer in {where}.")


def _lands_aimed_at(
    rules: RuleSet, seen: dict[str, int], steps: Sequence[PlanStep], roll: int, move: e.Moved
) -> list[int]:
    """The lands that a move's order could have meant when the plan was sent. Empty for `best`."""
    for order in (_bare(x) for x in steps if not isinstance(x, IfRoll) or roll in x.rolls):
        if isinstance(order, play.LegionMove) and order.legion == move.legion:
            if order.land:
                return [order.land]
            return list(ordinary_moves(move.origin, roll, (), seen.values(), rules=rules))
    return []
