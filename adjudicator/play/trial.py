"""Tries a mail's play orders without effect, so that all of its faults can be named at once.

A trial runs on the game imagined from the seat's view, where every strike misses. It ends at any other
point of no return.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from adjudicator.orders import Order, loose, play
from adjudicator.orders.fitting.scene import Contradiction, SeveralFit, Unclear
from adjudicator.orders.parsed import Playing
from adjudicator.play.driver import Driver
from adjudicator.play.interpreter import Interpreter
from adjudicator.play.preview import as_seen
from adjudicator.play.receipt import run_orders
from adjudicator.play.state import State
from adjudicator.rules import Refusal

_PROPOSAL = play.Propose | loose.Proposing
_PHASE_ASKED = {"fight": "maneuver", "strike_back": "strike"}


@dataclass
class Trial:
    faults: list[tuple[Order, Refusal]] = field(default_factory=list)
    passed: dict[Order, list[Order]] = field(default_factory=dict)
    """The orders that ran, each with its standard form."""
    fails_after_dice: bool = False
    """Running the mail would roll dice before it came to its first fault."""

    @property
    def is_unclear(self) -> bool:
        return any(isinstance(refusal, Unclear) for _, refusal in self.faults)

    def in_standard_form(self, orders: Iterable[Order]) -> tuple[Order, ...]:
        """An order that did not run stays as it is."""
        return tuple(each for x in orders for each in self.passed.get(x, [x]))


def try_out(state: State, seat: str, orders: Sequence[Order], gaps: bool = False) -> Trial:
    """`gaps` says that some lines could not be read at all."""
    playing, trial = [order for order in orders if isinstance(order, Playing)], Trial()
    if not (seat and playing):
        return trial
    interpreter = Interpreter(as_seen(state, seat), seat)
    driver, arranged = interpreter.driver, interpreter.begin(playing)
    # The state before the latest phase's first strike. None if other dice may allow a move that failed here.
    unstruck: State | None = driver.state
    for at, order in enumerate(arranged):
        if gaps and not _is_independent(order, driver.asked):
            interpreter.pass_over()
            continue
        if order == play.Reject() and any(loose.may_be(x, _PROPOSAL) for x in arranged[at + 1 :]):
            # New terms replace the old, so the trial can go on to them instead of ending here.
            interpreter.pass_over()
            trial.passed[order] = [order]
            continue
        before, struck = driver.state, driver.struck
        unstruck = before if unstruck and driver.asked and not _has_struck(before) else unstruck
        meant: list[Order] = []
        try:
            for each in interpreter.fit(order, arranged[at + 1 :]):
                # `move Rd01 best` is a standard order that stands for another, so each order is fitted twice.
                meant += (standard := interpreter.fit(each))
                for step in standard:
                    interpreter.run(step)
        except Refusal as refusal:
            if not _has_ended(driver):
                # After a strike the fault may be only that the trial's dice missed, so it is not reported.
                if isinstance(refusal, Contradiction) or not struck or _cannot_strike(unstruck, seat, order):
                    trial.fails_after_dice |= driver.struck and not trial.faults
                    trial.faults.append((order, refusal))
                elif not is_strike(order):
                    unstruck = None
                driver.state, gaps = before, True
                continue
        trial.passed[order] = meant
        if _has_ended(driver):
            break
    return trial


def _has_struck(state: State) -> bool:
    """Whether anybody has struck in the present phase."""
    battle = state.game.battle
    return bool(battle and any(x.struck for x in battle.pieces))


def is_strike(order: Order) -> bool:
    return loose.may_be(getattr(order, "order", order), play.Strike | loose.Striking)


def _cannot_strike(state: State | None, seat: str, order: Order) -> bool:
    """Whether it is a strike that would be refused even as the first of its phase."""
    if not (state and is_strike(order)):
        return False
    refusal = run_orders(Interpreter(state, seat), [order]).refusal
    return bool(refusal) and not isinstance(refusal, SeveralFit)


def _has_ended(driver: Driver) -> bool:
    return bool(driver.points) and not (driver.struck and driver.game.battle)


def _is_independent(order: Order, asked: str) -> bool:
    """Whether it can be judged although an order before it has failed."""
    return bool(asked) and loose.may_be_in(order, _PHASE_ASKED.get(asked, asked))
