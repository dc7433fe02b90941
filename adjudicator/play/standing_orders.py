"""Sets a seat's standing orders, and lists all that it has ordered ahead."""

from dataclasses import replace
from functools import partial

from adjudicator.fog import View
from adjudicator.orders import play as o
from adjudicator.orders.ahead import ALL, Auto, AutoBattle, AutoBattleOver, AutoFlee, StandingOrder
from adjudicator.orders.anytime import Draw
from adjudicator.orders.fitting.engagement import waiting_attackers
from adjudicator.play.ahead import PRESENT_BATTLE, OrdersAhead, StandingOrders
from adjudicator.play.automatic import as_muster
from adjudicator.play.offers import may_yet_be_offered
from adjudicator.play.state import State
from adjudicator.rules import Refusal, options
from adjudicator.rules.mustering import best_recruit
from adjudicator.rules.refusal import either

_ANSWERS = {"summon": o.Summon, "reinforce": o.Reinforce}
_SEVERAL_ATTACKS = "Several attacks wait. Write `auto battle` straight after each one's move,"


def set_standing_order(state: State, seat: str, order: StandingOrder) -> State:
    view, attacks = state.view(seat), state.ahead[seat].held.attacks
    if order == AutoBattle() and not view.is_fighting(seat) and (waiting := waiting_attackers(view, seat)):
        first, *others = [x for x in waiting if not (x in attacks and attacks[x].auto_battle)] or waiting[:1]
        if others:
            raise Refusal("6.1", f"{_SEVERAL_ATTACKS} or name one legion: {either([first, *others])}.")
        return state.with_attack(seat, first, auto_battle=True)
    if isinstance(order, AutoBattle) and not order.on:
        for legion in (x for x in attacks if order.legion in (None, ALL, x)):
            state = state.with_attack(seat, legion, auto_battle=False)
    standing = _with_order(state.ahead[seat].standing, seat, view, order)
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
    """A seat's standing orders, held orders and plan, as lines that the player could type."""
    ahead = state.ahead[seat]
    standing = ahead.standing
    orders = [
        *(f"auto {habit}" for habit in standing.habits),
        *(AutoFlee(legion, over) for legion, over in standing.flee.items()),
        *[AutoBattleOver(standing.battle_over)] * bool(standing.battle_over),
        *(AutoBattle(None if x == PRESENT_BATTLE else x, on) for x, on in standing.battles.items()),
        *held_orders(state, seat),
        *[Draw(True)] * votes_for_draw(state, seat),
    ]
    filed = ahead.plan_in_force if state.is_playing(seat) else None
    return [*map(str, orders), *(str(filed.plan).splitlines() if filed else ())]


def held_orders(state: State, seat: str) -> list[str]:
    """The lines that wait for a later phase of this turn."""
    held = state.ahead[seat].held
    is_early = partial(may_yet_be_offered, state.view(seat), seat)
    orders = [
        *(o.Engage(land) for land in held.engagements if land in state.view(seat).engagements()),
        *(o.Muster(x, wish.character, wish.using) for x, wish in held.musters.items() if not wish.taken),
        *(_ANSWERS[what](x.character, x.using, x.at) for what, x in held.answers.items() if is_early(what)),
        *(f"{AutoBattle()}  # for the attack by {x}" for x, wish in held.attacks.items() if wish.auto_battle),
        *(
            f"{o.Summon(answer.character, answer.using, answer.at)}  # for the attack by {x}"
            for x, wish in held.attacks.items()
            if (answer := wish.summon)
        ),
        *[o.MusterNone()] * held.no_more_musters,
    ]
    return list(map(str, orders))


def held_recruits(view: View, ahead: OrdersAhead) -> dict[str, str]:
    """What each legion that has moved is to muster when the turn ends, by its order or by `auto muster`."""
    open_musters, held = options.musters(view) if view.mover == view.seat else {}, ahead.held
    wishes = {marker: wish for marker, wish in held.musters.items() if marker in open_musters}
    actions = (as_muster(view, marker, wish, open_musters[marker]) for marker, wish in wishes.items())
    recruits = {x.legion: x.character for x in actions if x and x.character}
    if "muster" in ahead.standing.habits and not held.no_more_musters:
        for marker in (x for x in open_musters if x not in wishes):
            taken = list(recruits.values())
            if left := [name for name in open_musters[marker] if view.supply[name] > taken.count(name)]:
                recruits[marker] = best_recruit(view.rules, left, view.contents[marker])
    return recruits
