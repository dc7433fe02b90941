"""Carries out the orders of a battle, and those after a win."""

from collections.abc import Iterable

from adjudicator.orders import play as o
from adjudicator.orders.fitting.engagement import coming_summonses, waiting_attackers
from adjudicator.play.ahead import EarlyAnswer
from adjudicator.play.automatic import offer_step
from adjudicator.play.driver import Driver
from adjudicator.play.offers import may_yet_be_offered, open_offer
from adjudicator.play.receipt import DONE, Outcome
from adjudicator.play.turn import check_offered
from adjudicator.rules import Piece, Refusal, options
from adjudicator.rules import actions as a
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.position import Battle
from adjudicator.rules.referee.battle import declared
from adjudicator.rules.refusal import either
from adjudicator.rules.strike_faults import strike_fault

NOTHING_TO_DECLINE: Outcome = ("skipped", "there was nothing to decline")


def hex_of(name: str, candidates: Iterable[Piece], likely: Iterable[str] = ()) -> str:
    """The hex of a character that is named by hex or by kind. `likely` hexes settle a choice."""
    if name in HEXES:
        return name
    hexes = [piece.hex for piece in candidates if piece.name == name and piece.hex]
    fitting = [hex for hex in likely if hex in hexes] or hexes
    if len(fitting) > 1:
        raise Refusal("7.3", f"More than one {name} fits. Name it by its hex: {either(sorted(fitting))}.")
    if not fitting:
        raise Refusal("7.3", f"No {name} on the battleland fits this order.")
    return fitting[0]


def _battle_at_start(driver: Driver) -> Battle:
    if not driver.start.battle or not driver.start.question or driver.start.question.seat != driver.seat:
        raise driver.out_of_place("7.1", "No battle of yours has come to strikes.")
    return driver.start.battle


def _enemies(driver: Driver) -> list[Piece]:
    """The enemies that were alive when the mail was written."""
    pieces, side = _battle_at_start(driver).pieces, driver.start.engaged.side_of(driver.seat)
    return [piece for piece in pieces if piece.side != side and not piece.slain]


def _has_fallen(driver: Driver, hex: str) -> bool:
    """Whether this mail has slain the enemy that stood on a hex."""
    before = next((piece for piece in _enemies(driver) if piece.hex == hex), None)
    after = driver.game.battle.at(hex) if driver.game.battle else None
    return bool(before and (not after or after.slain or after.side != before.side))


def is_slain(driver: Driver, target: str) -> bool:
    battle = _battle_at_start(driver)
    foes = [x for x in battle.pieces if x.side != driver.start.engaged.side_of(driver.seat)]
    hex = hex_of(target, foes)
    if not (piece := next((x for x in foes if x.hex == hex), None)):
        stood = either(x.hex for x in foes if x.hex)
        raise Refusal("7.4", f"No enemy stood on {hex}. They stood on: {stood}.")
    return piece.slain or _has_fallen(driver, hex)


def enter(driver: Driver, order: o.Enter) -> Outcome:
    driver.lead_up("maneuver")
    for hex in order.hexes:
        driver.do(a.Enter(driver.seat, order.character, hex))
    return DONE


def abandon(driver: Driver, order: o.Abandon) -> Outcome:
    driver.lead_up("maneuver")
    for name in order.characters:
        driver.do(a.Abandon(driver.seat, name))
    return DONE


def step(driver: Driver, order: o.BattleMove) -> Outcome:
    driver.lead_up("maneuver")
    origin = order.mover
    if driver.asked == "maneuver":
        battle = driver.game.fight
        own = battle.of(battle.active)
        if any(piece.name == origin for piece in battle.outside(battle.active)):
            return driver.do(a.Enter(driver.seat, origin, order.to))
        origin = hex_of(origin, own, (x.hex for x in own if order.to in options.reach(battle, x)))
    return driver.do(a.Step(driver.seat, origin, order.to))


def end_maneuver(driver: Driver) -> Outcome:
    driver.lead_up("maneuver")
    battle = driver.game.battle
    newcomer = battle and any(x.newcomer for x in battle.outside(battle.active))
    if driver.asked == "maneuver" and (
        open_offer(driver.game) or (newcomer and offer_step(driver.state, driver.seat))
    ):
        driver.hold(maneuver_done=driver.view.moment)
        return "held", "until you answer for your summons or reinforcement, if only with `none`"
    return driver.do(a.EndManeuver(driver.seat))


def stay(driver: Driver, order: o.Stay) -> Outcome:
    driver.lead_up("maneuver")
    if driver.asked != "maneuver":
        raise driver.out_of_place("7.3", "Nobody can move now.")
    piece = driver.game.fight.at(order.who)
    if not piece or piece.side != driver.game.fight.active:
        raise Refusal("7.3", f"You have no character on {order.who}.")
    driver.staying |= {order.who}
    return DONE


def _is_early(driver: Driver, what: str) -> bool:
    """Whether an order for a summons or reinforcement comes before the game offers it, and so must be held.

    First plays on to any offer that this mail's strikes lead to, and drops an earlier held answer.
    """
    if driver.struck or driver.asked in ("strike_back", "carry"):
        driver.lead_up("maneuver", "spoils")
    offered = driver.asked and open_offer(driver.game) == what
    driver.hold(answers={x: answer for x, answer in driver.held.answers.items() if x != what})
    return not offered and may_yet_be_offered(driver.view, driver.seat, what)


def _hold(driver: Driver, what: str, answer: EarlyAnswer) -> Outcome:
    driver.hold(answers=driver.held.answers | {what: answer})
    return "held", "in case this battle offers it"


def _summon_for_attack(driver: Driver, order: o.Summon, attackers: list[str]) -> Outcome:
    """Holds a summons for an engagement that has yet to open: that of the move above it, or the only one."""
    first, *others = [driver.moved] if driver.moved in attackers and driver.asked == "move" else attackers
    if others:
        raise Refusal(
            "7.8", "Several attacks wait. Write the summons straight after the move that it is for."
        )
    donor = _one_donor(order, coming_summonses(driver.view, driver.seat), early=True)
    answer = EarlyAnswer(order.angel, donor, order.at)
    driver.state = driver.state.with_attack(driver.seat, first, summon=answer)
    return "held", f"in case the attack by {first} offers it"


def _one_donor(order: o.Summon, summonses: list[tuple[str, str]], early: bool) -> str | None:
    donors = [donor for name, donor in summonses if name == order.angel and order.source in (None, donor)]
    if donors[1:]:
        raise Refusal("7.8", f"Say from which legion: add `from` and one of {either(donors)}.")
    if early and order.angel and not donors:
        legal = either(f"{name} from {donor}" for name, donor in summonses)
        raise Refusal("7.8", f"That summons will not be possible. These may be: {legal}.")
    return next(iter(donors), None)


def summon(driver: Driver, order: o.Summon) -> Outcome:
    if not driver.view.engagement and (attackers := waiting_attackers(driver.view, driver.seat)):
        return _summon_for_attack(driver, order, attackers)
    early = _is_early(driver, "summon")
    offered = driver.asked and open_offer(driver.game) == "summon"
    summonses = options.summonable(driver.view) if early or offered else []
    donor = _one_donor(order, summonses, early)
    if early:
        return _hold(driver, "summon", EarlyAnswer(order.angel, donor, order.at))
    if order.angel is None:
        return driver.do(a.Decline(driver.seat, "summon")) if summonses else NOTHING_TO_DECLINE
    driver.do(a.Summon(driver.seat, order.angel, order.source or donor or ""))
    return _arrive(driver, order.angel, order.at)


def reinforce(driver: Driver, order: o.Reinforce) -> Outcome:
    if _is_early(driver, "reinforce"):
        if order.character:
            check_offered(driver.view.rules, driver.view.engaged.land, order.character)
        return _hold(driver, "reinforce", EarlyAnswer(order.character, order.using, order.at))
    if order.character is None:
        is_offered = driver.asked and open_offer(driver.game) == "reinforce"
        return driver.do(a.Decline(driver.seat, "reinforce")) if is_offered else NOTHING_TO_DECLINE
    driver.do(a.Reinforce(driver.seat, order.character, (order.using,) if order.using else None))
    return _arrive(driver, order.character, order.at)


def _arrive(driver: Driver, name: str, hex: str | None) -> Outcome:
    return driver.do(a.Enter(driver.seat, name, hex)) if hex and driver.asked == "maneuver" else DONE


def acquire(driver: Driver, order: o.Acquire) -> Outcome:
    driver.lead_up("spoils")
    if not order.angels:
        offered = driver.asked == "spoils" and options.acquisitions(driver.game)
        return driver.do(a.Decline(driver.seat, "acquire")) if offered else NOTHING_TO_DECLINE
    if driver.struck and driver.game.battle:
        return "skipped", "the battle was not over; `auto acquire` takes Angels as they fall due"
    for name in sorted(order.angels, reverse=True):
        driver.do(a.Acquire(driver.seat, name))
    return DONE


def strike(driver: Driver, order: o.Strike, back: bool, conditional: bool = False) -> Outcome:
    enemies = _enemies(driver)
    driver.lead_up(*(["strike_back"] if back else ["maneuver", "strike"]))
    while driver.asked == "maneuver" and not back and (ahead := offer_step(driver.state, driver.seat)):
        driver.take(ahead)  # a newcomer may be the striker
    fighting = driver.asked in ("maneuver", "strike", "strike_back")
    battle = driver.game.fight if fighting else driver.last_strikes
    choices = options.strikes(driver.game.fight) if fighting else {}
    striker = hex_of(order.striker, battle.of(battle.acting), choices) if battle else order.striker
    aims = choices.get(striker, {})
    targets = [hex_of(name, enemies, aims) for name in order.targets]
    unslain = [hex for hex in targets if not _has_fallen(driver, hex)]
    target = next((hex for hex in unslain if hex in aims), next(iter(unslain), ""))
    piece = battle.at(striker) if battle else None
    if conditional and driver.struck and piece and piece.struck:
        return "skipped", "that character had already struck"
    if back and target and driver.asked in ("maneuver", "strike"):
        raise Refusal("7.4", f"{order.striker} owes no strike-back now.")
    # Checked before a strike ends the maneuver, since play might then pass for good.
    if battle and target and target not in aims and not (driver.overruled and fighting):
        raise strike_fault(battle, striker, target)
    if driver.asked == "maneuver" and not back and (choices or not driver.overruled):
        driver.lead_up("strike")  # otherwise the strike that the GM has allowed ends the maneuver itself
    if not target:
        return "skipped", "its target was already slain" if driver.game.battle else "the battle was over"
    return _roll(driver, order, striker, target)


def _roll(driver: Driver, order: o.Strike, striker: str, target: str) -> Outcome:
    aims = options.strikes(driver.game.fight).get(striker, {}) if driver.asked.startswith("strike") else {}
    dice, number = order.dice, order.needing
    carries = [hex_of(name, _enemies(driver), aims) for name in order.carry or ()]
    if blows := aims.get(target):
        second_choice = target != hex_of(order.targets[0], _enemies(driver), aims)
        # The dice may have slain whoever a weaker strike or a carry was meant for.
        if driver.struck and not any(blow.fits(dice, number) for blow in blows):
            dice = number = None
        blow, victim = declared(blows, dice, number), driver.game.fight.at(target)
        barred = [
            hex for hex in carries if hex not in (target, *blow.carry_to) and not _has_fallen(driver, hex)
        ]
        if barred and victim and blow.dice > victim.life and not second_choice:
            legal = "; ".join(f"needing {x.number} with {x.dice} dice to {either(x.carry_to)}" for x in blows)
            raise Refusal("7.6", f"That strike cannot carry to {barred[0]}. The carries are: {legal}.")
        carries = [hex for hex in carries if hex not in barred]
    driver.do(a.Strike(driver.seat, striker, target, dice, number))
    if carries or order.carry == ():
        carry(driver, o.Carry(tuple(carries)))
    elif driver.carry and driver.asked == "carry":
        battle = driver.game.fight
        legal_hexes = options.carries(battle)
        early = [x for name in driver.carry for x in legal_hexes if name in (x, battle.on(x).name)]
        if early:
            carry(driver, o.Carry(tuple(early)))
    return DONE


def carry(driver: Driver, order: o.Carry) -> Outcome:
    if driver.asked != "carry" and (driver.struck or not order.targets):
        return "skipped", "no hits were left to carry"
    if not order.targets:
        return driver.do(a.Decline(driver.seat, "carry"))
    if driver.asked in ("maneuver", "strike", "strike_back"):
        driver.carry = order.targets
        return "held", "for the strikes below it in this mail"
    for name in order.targets:
        legal = options.carries(driver.game.fight) if driver.asked == "carry" else ()
        hex = hex_of(name, _enemies(driver), legal)
        if not _has_fallen(driver, hex):
            driver.do(a.Carry(driver.seat, hex))
        if driver.asked != "carry":
            break
    return DONE
