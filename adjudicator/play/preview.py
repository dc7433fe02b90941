"""Looking ahead for a seat. Orders are tried on a game imagined from its view, which holds no secret."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Self

from adjudicator.fog import View, Witness
from adjudicator.fog.deduction import Ledger
from adjudicator.orders import Order
from adjudicator.play.ahead import OrdersAhead
from adjudicator.play.game_log import PUBLIC, GameLog, Settled
from adjudicator.play.interpreter import Interpreter
from adjudicator.play.receipt import Outcome, PreviewEnds
from adjudicator.play.state import State
from adjudicator.rules import Game
from adjudicator.rules.dice import LoadedDice
from adjudicator.rules.lookahead import imagine
from adjudicator.rules.position import Question


class Preview(Interpreter):
    """Ends at the first order that passes a point of no return, and takes that order back."""

    def fit(self, order: Order, later: Sequence[Order] = ()) -> Sequence[Order]:
        with self._until_a_point():
            return super().fit(order, later)

    def run(self, order: Order) -> Outcome:
        with self._until_a_point():
            return super().run(order)

    def finish(self) -> None:
        """Does nothing: a preview takes no step that the orders did not ask for."""

    @contextmanager
    def _until_a_point(self) -> Iterator[None]:
        driver, before = self.driver, self.driver.state
        try:
            yield
        finally:
            if driver.points:
                driver.state, driver.points = before, 0
                raise PreviewEnds


def as_seen(state: State, seat: str) -> State:
    """The present state as a seat knows it, with the steps that the seat can still undo."""
    log, view = state.log, state.view(seat)
    steps = log.steps if view.question else ()
    start = {x: log.settled.witnesses[x] if steps else log.witness(x) for x in (PUBLIC, seat)}
    witnesses = {x: replace(witness, ledger=_NoDeduction(), unseen=()) for x, witness in start.items()}
    settled = Settled(log.settled.entry, _game_of(start[seat].view), witnesses)
    return _state(state, seat, GameLog(settled, steps, _game_of(view), log.recent[-1:]))


def imagined(state: State, seat: str, position: Game | View) -> State:
    """A state at a future position, which the caller has worked out from the seat's view."""
    witness = Witness(View(**vars(imagine(position)), seat=seat), _NoDeduction())
    game = _game_of(position)
    return _state(state, seat, GameLog(Settled(game=game, witnesses={seat: witness}), game=game))


def _game_of(view: Game | View) -> Game:
    game = imagine(view)
    # A step that runs on into another seat's play looks into its legions, which are taken to be empty.
    game.contents = dict.fromkeys(game.legions, ()) | game.contents
    if not (game.question or game.result):
        game.question = Question("", "terms")  # a view does not say which other seat is asked, or what
    return game


def _state(real: State, seat: str, log: GameLog) -> State:
    ahead = {other: OrdersAhead() for other in log.game.seats} | {seat: real.ahead[seat]}
    return State(log, LoadedDice(1), real.now, ahead)


class _NoDeduction(Ledger):
    """What an imagined game shows of another seat's legions is untrue, so nothing is deduced from it."""

    def observe(self, *_: object) -> None:
        pass

    def copy(self) -> Self:
        return self
