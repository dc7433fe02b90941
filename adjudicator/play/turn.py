"""Carries out the orders of a turn on the masterboard."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from adjudicator.orders import Order, loose
from adjudicator.orders import play as o
from adjudicator.orders.fitting.scene import Unclear
from adjudicator.play.ahead import Held, HeldMuster
from adjudicator.play.automatic import as_muster, spoiled_musters
from adjudicator.play.driver import Driver
from adjudicator.play.receipt import DONE, Outcome
from adjudicator.rules import Refusal, decide, options
from adjudicator.rules import actions as a
from adjudicator.rules.lookahead import imagine
from adjudicator.rules.position import Legion, Question
from adjudicator.rules.refusal import either
from adjudicator.rules.ruleset import RuleSet

HELD: Outcome = ("held", "for the muster phase")


def roll(driver: Driver) -> Outcome:
    if driver.roll and not driver.start.roll:
        return "skipped", "the die had already been rolled"
    return driver.do(a.Roll(driver.seat))


def mulligan(driver: Driver) -> Outcome:
    driver.lead_up("move")
    driver.state = driver.state.with_ahead(driver.seat, held=Held())
    return driver.do(a.Mulligan(driver.seat))


def move(driver: Driver, order: o.LegionMove) -> Outcome:
    driver.lead_up("move")
    if not (is_repeated := _is_made_already(driver, order)):
        driver.do(_move_action(driver, order))
    driver.moved = order.legion
    if order.muster:
        muster(driver, order.muster)
    elif earlier := driver.held.musters.get(order.legion):
        _check_muster(driver, driver.game.legions[order.legion], earlier)
    return ("done", "it had moved there already") if is_repeated else DONE


def _move_action(driver: Driver, order: o.LegionMove) -> a.Move | a.Teleport:
    if isinstance(order, o.Teleport):
        return a.Teleport(driver.seat, order.legion, order.land, order.showing, order.side)
    return a.Move(
        driver.seat, order.legion, order.land or _only_destination(driver, order.legion), order.side
    )


def _is_made_already(driver: Driver, order: o.LegionMove) -> bool:
    """By an earlier mail. People send their whole list again when they add to it."""
    earlier = driver.start.legions.get(order.legion)
    if not (driver.asked == "move" and earlier and earlier.moved and order.land):
        return False
    return any(x.action == _move_action(driver, order) for x in driver.state.log.steps)


def stay(driver: Driver, order: o.Stay) -> Outcome:
    if not driver.asked:
        raise driver.not_asked()
    if driver.view.own_legion(driver.seat, order.who).moved:
        raise Refusal("5.1", f"{order.who} has already moved. `undo` takes a move back.")
    driver.staying |= {order.who}
    return DONE


def check_no_move_follows(driver: Driver, later: Sequence[Order]) -> None:
    """A `done` may end the whole turn, and the move that was added below it would then be lost."""
    for order in takewhile(lambda x: not isinstance(x, o.Undo), later):
        readings = loose.readings_of(order)
        engages = driver.view.engagements() and any(getattr(x, "attack", False) for x in readings)
        if all(loose.phase_of(x) == "move" for x in readings) and not engages:
            raise Unclear(f"This would end your moves before `{order}`. Put it after the last move.")


def _only_destination(driver: Driver, marker: str) -> int:
    legion = driver.game.legions.get(marker)
    if driver.asked != "move" or not legion or legion.seat != driver.seat or legion.moved:
        return 0  # the rules will say what is wrong
    lands = list(options.routes(driver.game, legion).moves)
    if len(lands) != 1:
        choices = either(driver.view.rules.lands[x] for x in lands)
        raise Refusal("5.2", f"Name the land. The moves of {marker}: {choices}.")
    return lands[0]


def _before_musters(driver: Driver) -> bool:
    """Whether this is still the seat's own turn, between the roll and the musters."""
    view = driver.view
    same_turn = (view.turn, view.mover) == (driver.start.turn, driver.start.mover)
    return same_turn and view.mover == driver.seat and view.phase in ("move", "engage")


def muster(driver: Driver, order: o.Muster) -> Outcome:
    driver.lead_up("move", "muster")
    wish = HeldMuster(order.character, order.using)
    named = order.character not in (o.BEST, o.NONE)
    if _before_musters(driver):
        legion = driver.view.own_legion(driver.seat, order.legion)
        try:
            _check_muster(driver, legion, wish)
        except Refusal:
            if not driver.overruled:
                raise
            return driver.do(_muster_action(driver.seat, legion.marker, wish))
        driver.state = driver.state.with_muster(driver.seat, legion.marker, wish)
        return HELD
    recruits = options.musters(driver.game).get(order.legion) if driver.asked == "muster" else None
    if recruits is None and not named and (driver.asked == "muster" or driver.points):
        known_in = driver.game if order.legion in driver.game.legions else driver.start
        known_in.own_legion(driver.seat, order.legion)  # refuses another seat's legion
        return "skipped", "it has nothing to muster"
    if driver.start.mover == driver.seat != driver.game.mover:
        raise Refusal("8.1", "None of your legions had a muster left, so your turn ended before this line.")
    if order.legion in driver.held.musters:
        driver.state = driver.state.with_muster(driver.seat, order.legion, replace(wish, taken=True))
    action = as_muster(driver.game, order.legion, wish, recruits) if recruits else None
    return driver.do(action or _muster_action(driver.seat, order.legion, wish))


def _muster_action(seat: str, marker: str, wish: HeldMuster) -> a.Muster:
    return a.Muster(seat, marker, wish.character, (wish.using,) if wish.using else None)


def _check_muster(driver: Driver, legion: Legion, wish: HeldMuster) -> None:
    """Refuses at once a held muster that the rules would refuse in the muster phase."""
    if wish.character in (o.BEST, o.NONE) or not legion.moved:
        return
    if legion.side:  # its battle may change what it holds
        check_offered(driver.view.rules, legion.land, wish.character)
        return
    later = imagine(driver.view)
    later.engagement = later.battle = None
    later.phase, later.question = "muster", Question(driver.seat, "muster")
    outcome = decide(later, _muster_action(driver.seat, legion.marker, wish), driver.state.dice)
    if isinstance(outcome, Refusal):
        raise outcome


def check_offered(rules: RuleSet, number: int, name: str) -> None:
    """Refuses a recruit that no legion can muster in this land."""
    land = rules.lands[number]
    if name not in (offered := rules.offered_in(land.terrain)):
        raise Refusal("8.1", f"No {name} is mustered in {land}. These are: {either(offered)}.")


def muster_none(driver: Driver) -> Outcome:
    driver.lead_up("move", "muster")
    if _before_musters(driver):
        driver.hold(no_more_musters=True)
        return HELD
    if driver.asked == "muster":
        # Having been asked again, the seat also gives up the musters that had become impossible.
        spoiled = spoiled_musters(driver.state, driver.seat) if driver.start.phase == "muster" else ()
        musters = {x: wish for x, wish in driver.held.musters.items() if x not in spoiled}
        driver.hold(musters=musters, no_more_musters=True)
        return DONE
    if driver.points:
        return "skipped", "no legion had anything left to muster"
    raise driver.out_of_place("3", "Musters come after the roll and the moves.")


def engage(driver: Driver, order: o.Engage) -> Outcome:
    # Checked first, since ending the moves may end the turn.
    if driver.asked == "move" and order.land not in driver.game.engagements():
        raise _no_engagement(order.land, driver.game.engagements())
    driver.lead_up("engage")
    view = driver.view
    if view.engagement and _before_musters(driver):
        if order.land == view.engagement.land:
            return "skipped", "it is already open"
        if order.land not in (waiting := view.engagements().keys() - {view.engagement.land}):
            raise _no_engagement(order.land, waiting)
        driver.engagements += (order.land,)
        earlier = [land for land in driver.held.engagements if land not in driver.engagements]
        driver.hold(engagements=(*driver.engagements, *earlier))
        return "held", "until the engagements before it are over"
    return driver.do(a.Engage(driver.seat, order.land))


def _no_engagement(land: int, waiting: Iterable[int]) -> Refusal:
    return Refusal("6.1", f"No engagement waits at {land}. They wait at: {either(sorted(waiting))}.")


def undo(driver: Driver, order: o.Undo) -> Outcome:
    steps = driver.state.log.steps
    typed = [n for n, step in enumerate(steps) if step.source in ("order", "plan", "gm")]
    if not driver.asked or not typed:
        raise Refusal(
            "3",
            "There is nothing to undo. No step can be taken back once dice have been rolled, "
            "something hidden has been shown or play has passed.",
        )
    keep = 0 if order.all else typed[-1]
    musters, attacks = dict(driver.held.musters), dict(driver.held.attacks)
    for step in steps[keep:]:
        if isinstance(step.action, a.Move | a.Teleport):
            attacks.pop(step.action.legion, None)
        if isinstance(step.action, a.Move | a.Teleport | a.Muster) and step.action.legion in musters:
            # A muster that had been held is held again. Any other is dropped with the order that is undone.
            wish = musters.pop(step.action.legion)
            if step.source == "held":
                musters[step.action.legion] = replace(wish, taken=False)
    held = replace(driver.held, musters=musters, attacks=attacks, maneuver_done="", answers={})
    state = driver.state.undo(driver.source, keep)
    driver.state = state.with_ahead(
        driver.seat, held=Held() if order.all else held, must_ask=state.moment(driver.seat)
    )
    return DONE
