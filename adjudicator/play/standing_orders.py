"""Sets a seat's standing orders, and lists all that it has ordered ahead."""

from dataclasses import replace
from functools import partial

from adjudicator.fog import View
from adjudicator.orders.ahead import ALL, Auto, AutoBattle, AutoBattleOver, AutoFlee, StandingOrder
from adjudicator.orders.anytime import Draw
from adjudicator.orders.play import Engage, Muster, MusterNone, Reinforce, Summon
from adjudicator.play.ahead import PRESENT_BATTLE, StandingOrders
from adjudicator.play.offers import may_yet_be_offered
from adjudicator.play.state import State
from adjudicator.rules import Refusal

_ANSWERS = {"summon": Summon, "reinforce": Reinforce}


def set_standing_order(state: State, seat: str, order: StandingOrder) -> State:
    standing = _with_order(state.ahead[seat].standing, seat, state.view(seat), order)
    state = state.with_ahead(seat, standing=standing, by_hand="")
    return state.with_lopsided_battle(seat) if isinstance(order, AutoBattleOver) else state


def _with_order(standing: StandingOrders, seat: str, view: View, order: StandingOrder) -> StandingOrders:
    if isinstance(order, Auto):
        habits = set(standing.habits) - {order.habit} | ({order.habit} if order.on else set())
        return replace(standing, habits=tuple(sorted(habits)))
    if isinstance(order, AutoBattleOver):
        return replace(standing, battle_over=order.over)
    if order.legion and order.legion != ALL:
        view.own_legion(seat, order.legion)
    if isinstance(order, AutoFlee):
        others = {} if order.legion == ALL else standing.flee
        return replace(standing, flee=others | {order.legion: order.over})
    if not order.on and order.legion in (None, ALL):
        return replace(standing, battles={}, battle_over=None)
    if order.legion is None and not view.is_fighting(seat):
        raise Refusal("6.1", "You are in no engagement. Name a legion, or say `auto battle all`.")
    return replace(standing, battles=standing.battles | {order.legion or PRESENT_BATTLE: order.on})


def votes_for_draw(state: State, seat: str) -> bool:
    """A vote lasts to the end of the next turn, so that an old one cannot be sprung on its seat."""
    cast = state.ahead[seat].draw_vote
    return cast is not None and state.game.turn <= cast + 1 and state.is_playing(seat)


def in_force(state: State, seat: str) -> list[str]:
    """What a seat has ordered that still holds, as it could type it."""
    ahead = state.ahead[seat]
    standing, held = ahead.standing, ahead.held
    is_early = partial(may_yet_be_offered, state.view(seat), seat)
    orders = [
        *(f"auto {habit}" for habit in standing.habits),
        *(AutoFlee(legion, over) for legion, over in standing.flee.items()),
        *[AutoBattleOver(standing.battle_over)] * bool(standing.battle_over),
        *(AutoBattle(None if x == PRESENT_BATTLE else x, on) for x, on in standing.battles.items()),
        *(Engage(land) for land in held.engagements if land in state.view(seat).engagements()),
        *(Muster(x, wish.character, wish.using) for x, wish in held.musters.items() if not wish.taken),
        *(_ANSWERS[what](x.character, x.using, x.at) for what, x in held.answers.items() if is_early(what)),
        *[MusterNone()] * held.no_more_musters,
        *[Draw(True)] * votes_for_draw(state, seat),
    ]
    plan = ahead.plan_in_force if state.is_playing(seat) else None
    return [*map(str, orders), *(plan.text.splitlines() if plan else ())]
