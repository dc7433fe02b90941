"""Runs play orders one at a time, and decides which phase each belongs to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, assert_never, cast

from adjudicator.log import Source
from adjudicator.orders import Order
from adjudicator.orders import play as o
from adjudicator.orders.ahead import Conditional, IfRoll
from adjudicator.orders.loose import Loose
from adjudicator.orders.parsed import Playing
from adjudicator.play import battle, meaning, turn
from adjudicator.play.driver import Driver, Unforeseen
from adjudicator.play.offers import open_offer
from adjudicator.play.receipt import DONE, NEEDLESS, Outcome
from adjudicator.play.sequence import arrange
from adjudicator.play.state import State
from adjudicator.rules import Refusal, options
from adjudicator.rules import actions as a
from adjudicator.rules.battlelands import HEXES

_HEADED = {"strike back": "strike_back", "maneuver": "maneuver", "strikes": "strike"}
_UNMET: Outcome = ("skipped", "its condition did not hold")


class Interpreter:
    """Runs one seat's play orders for `run_orders`. The state that they lead to is `driver.state`."""

    def __init__(
        self, state: State, seat: str, source: Source = "order", allowed: Order | None = None
    ) -> None:
        """`allowed` is the one order for which the GM has overruled the judge."""
        self.driver, self._allowed = Driver(state, seat, source), allowed
        self.phase = state.game.fight.stage if self.driver.asked == "carry" else self.driver.asked
        """The phase of the previous order. `done` ends this phase."""
        self._strike_backs = 0
        self._has_run = False
        self._unanswered = ""
        """The question that the game asked and the mail did not answer. No play order runs after that."""

    @property
    def points(self) -> int:
        return self.driver.points

    def begin(self, group: Sequence[Order]) -> Sequence[Order]:
        arranged = arrange(group, self.driver.view, self.driver.seat)
        self._strike_backs = sum(back for order, back in arranged if isinstance(order, Playing))
        return [order for order, _ in arranged]

    def fit(self, order: Order, later: Sequence[Order] = ()) -> Sequence[Order]:
        if not isinstance(order, Playing) or order is self._allowed or self._unanswered:
            return [order]
        self._start_on(order)
        try:
            meant = self._fit(order, later, back=self._strike_backs > 0)
        except Unforeseen as question:
            self._unanswered, meant = str(question), [order]
        except Refusal:
            self.pass_over()
            raise
        self._strike_backs += len(meant) - 1 if self._strike_backs > 0 else 0
        return meant

    def run(self, order: Order) -> Outcome:
        if not isinstance(order, Playing):
            raise Refusal("", "That is not a play order.")
        driver, back = self.driver, self._strike_backs > 0
        self.pass_over()
        try:
            if not self._unanswered:
                self._start_on(order)
                return self._run(order, back)
        except Unforeseen as question:
            self._unanswered = str(question)
        driver.state = after_refusal(driver.state, driver.seat, [order])
        return "not run", f"first answer {self._unanswered}"

    def pass_over(self) -> None:
        """Counts one order as dealt with, so that the count of strike-backs to come stays right."""
        self._strike_backs -= 1

    def finish(self) -> None:
        if self._has_run and not self._unanswered:
            if _all_have_orders(self.driver):
                self.phase = self.driver.asked
                self._done()
            self.driver.finish_battle_steps()

    def keep(self) -> None:
        self.driver.kept = self.driver.state

    def go_back(self, not_run: Sequence[Order]) -> None:
        self.driver.state = after_refusal(self.driver.kept, self.driver.seat, not_run)

    def _start_on(self, order: Order) -> None:
        driver = self.driver
        driver.state = driver.state.with_ahead(driver.seat, by_hand="", must_ask="")
        driver.overruled, self._has_run = order is self._allowed, True

    def _fit(self, order: Playing, later: Sequence[Order], back: bool) -> Sequence[Playing]:
        if order == o.Done() and self.phase == self.driver.asked == "move":
            turn.check_no_move_follows(self.driver, later)
        if not isinstance(order, Conditional):
            return meaning.of(order, self.driver, later, back)
        if not self._holds(order, back):
            return [order]
        return [replace(order, order=cast(Any, x)) for x in meaning.of(order.order, self.driver, later, back)]

    def _holds(self, condition: Conditional, back: bool) -> bool:
        driver = self.driver
        if isinstance(condition, IfRoll):
            if driver.asked == "split":
                turn.roll(driver)
                self.phase = "move"
            if not driver.roll or driver.start.mover != driver.seat:
                raise driver.not_asked()
            return driver.roll in condition.rolls
        if driver.start.battle:
            # Hits that carry by themselves come first, since they may settle the condition.
            carrying = ["carry"] if isinstance(condition.order, o.Carry) else []
            driver.lead_up(*carrying, *(["strike_back"] if back else ["maneuver", "strike"]))
        return battle.is_slain(driver, condition.target) == condition.slain

    def _run(self, order: Playing, back: bool, conditional: bool = False) -> Outcome:
        driver = self.driver
        if isinstance(order, Conditional):
            return self._run(order.order, back, conditional=True) if self._holds(order, back) else _UNMET
        if isinstance(order, Loose | o.MoveBest):  # reached only by callers that do not call `fit` first
            outcomes = [self._run(x, back, conditional) for x in meaning.of(order, driver, (), back)]
            return outcomes[-1] if outcomes else NEEDLESS
        if isinstance(order, o.Done):
            return self._done()
        maneuvers = order.PHASE == "maneuver" or order == o.Hold()
        if maneuvers and driver.asked in ("strike_back", "carry"):
            driver.lead_up("maneuver")
        if maneuvers and driver.struck and not driver.game.battle:
            return "skipped", "the battle was over"
        outcome = self._carry_out(order, back, conditional)
        self.phase = self._phase_of(order, back)
        driver.latest_order = order
        return outcome

    def _phase_of(self, order: o.PlayOrder, back: bool) -> str:
        match order:
            case o.Heading():
                return _HEADED[order.part]
            case o.Roll() | o.Mulligan():
                return "move"
            case o.Summon() | o.Reinforce() if self.driver.asked != "maneuver":
                return self.phase if self.driver.game.battle else self.driver.asked
            case o.Summon() | o.Reinforce() | o.Undo() | o.Split() | o.Stay():
                return self.driver.asked
            case o.Strike() if back:
                return "strike_back"
            case o.Carry() | o.Muster() | o.MusterNone() | o.Reject():
                return self.phase
        return order.PHASE

    def _done(self) -> Outcome:
        driver, phase = self.driver, self.phase
        self.phase = ""
        if not driver.asked and not driver.points:
            raise driver.not_asked()
        if phase in ("maneuver", "strike") and driver.game.battle:
            driver.lead_up(*(["maneuver"] if phase == "maneuver" else ["strike", "carry"]))
        if phase == driver.asked == "split":
            return turn.roll(driver)
        if phase == driver.asked == "move":
            return driver.do(a.EndMoves(driver.seat))
        if phase == driver.asked == "maneuver":
            return battle.end_maneuver(driver)
        if driver.asked and driver.game.battle and phase == driver.game.battle.stage != "maneuver":
            driver.finish_strikes()
            return DONE
        if driver.asked in ("muster", "spoils") and not driver.points:
            return "skipped", "it gives up no muster, Angel, summons or reinforcement; `none` does"
        return DONE

    def _carry_out(self, order: o.PlayOrder, back: bool, conditional: bool) -> Outcome:  # noqa: C901 - a table
        driver, seat = self.driver, self.driver.seat
        match order:
            case o.Heading() | o.Done() | o.MoveBest():  # `_run` handles Done and MoveBest
                return DONE
            case o.Split():
                return driver.do(a.Split(seat, order.legion, order.characters, order.into))
            case o.Roll():
                return turn.roll(driver)
            case o.Mulligan():
                return turn.mulligan(driver)
            case o.Move() | o.Teleport():
                return turn.move(driver, order)
            case o.Muster():
                return turn.muster(driver, order)
            case o.MusterNone():
                return turn.muster_none(driver)
            case o.Engage():
                return turn.engage(driver, order)
            case o.Undo():
                return turn.undo(driver, order)
            case o.Flee():
                return driver.do(a.Flee(seat))
            case o.Fight() if driver.latest_order in (o.Reject(), order) and driver.asked != "fight":
                return "skipped", "the line above had said so"
            case o.Fight() if driver.asked == "terms":
                rejected = driver.do(a.Reject(seat))
                return driver.do(a.Fight(seat)) if driver.asked == "fight" else rejected
            case o.Fight():
                return driver.do(a.Fight(seat))
            case o.Concede():
                return driver.do_unasked(a.Concede(seat))
            case o.Propose():
                return driver.do_unasked(a.Propose(seat, order.winner, order.losing))
            case o.Accept():
                return driver.do(a.Accept(seat))
            case o.Reject():
                return driver.do(a.Reject(seat))
            case o.Enter():
                return battle.enter(driver, order)
            case o.BattleMove():
                return battle.step(driver, order)
            case o.Abandon():
                return battle.abandon(driver, order)
            case o.Hold():
                return battle.end_maneuver(driver)
            case o.Summon():
                return battle.summon(driver, order)
            case o.Reinforce():
                return battle.reinforce(driver, order)
            case o.Stay():
                return battle.stay(driver, order) if order.who in HEXES else turn.stay(driver, order)
            case o.Strike():
                return battle.strike(driver, order, back, conditional)
            case o.Carry():
                return battle.carry(driver, order)
            case o.Acquire():
                return battle.acquire(driver, order)
            case o.Take():
                return driver.do(a.Take(seat, order.count))
            case o.Give():
                return driver.do(a.Give(seat, order.legions))
        assert_never(order)


def _all_have_orders(driver: Driver) -> bool:
    """Whether every legion or character that could still move was told to stay, and may stay."""
    view = driver.view
    if not driver.staying or driver.state.ahead[driver.seat].must_ask == view.moment:
        return False
    if driver.asked == "move":
        able = [x.marker for x in view.legions_of(driver.seat) if options.routes(view, x)]
        return driver.staying.issuperset(able) and not options.must_move(view)[1]
    if driver.asked != "maneuver" or open_offer(view):
        return False
    battle = view.fight
    return driver.staying.issuperset(x.hex for x in battle.of(battle.active) if options.reach(battle, x))


def after_refusal(state: State, seat: str, not_run: Sequence[Order]) -> State:
    """Suspends standing orders for this decision, so that they cannot act in place of refused orders."""
    if any(isinstance(order, Playing) for order in not_run):
        return state.with_ahead(seat, by_hand=state.moment(seat))
    return state
