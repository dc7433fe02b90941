"""Runs the orders of a player or an observer: play orders through `play`, and the rest here."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from adjudicator.fog import story
from adjudicator.judge.across_games import all_games
from adjudicator.judge.commands import anytime, confirming, late, resigning
from adjudicator.judge.commands.runner import GameRunner
from adjudicator.judge.members.delivery import tell
from adjudicator.judge.members.submissions import Submission
from adjudicator.judge.open_game import OpenGame
from adjudicator.log import Source
from adjudicator.orders import Order, play
from adjudicator.orders.ahead import Plan, StandingOrder
from adjudicator.orders.anytime import Memo, MemoOff
from adjudicator.orders.parsed import Playing
from adjudicator.play.interpreter import Interpreter, after_refusal
from adjudicator.play.plans import read_plan
from adjudicator.play.preview import Preview, as_seen
from adjudicator.play.receipt import Outcome, PreviewEnds, Run, is_preview, run_orders
from adjudicator.reports.model import Answer
from adjudicator.rules import Refusal
from adjudicator.store.games import Member


class PlayerOrders(GameRunner):
    """Without a submission, the GM is acting for the seat, and nothing needs confirming."""

    def __init__(
        self,
        game: OpenGame,
        member: Member,
        submission: Submission | None,
        outer: GameRunner | None = None,
        allowed: Order | None = None,
    ) -> None:
        super().__init__(game, outer)
        self.member, self._submission = member, submission
        self._source: Source = "order" if submission else "gm"
        self._allowed = allowed
        self._memo = ""
        """The memo that this mail has written so far."""

    def run_all(self, orders: Sequence[Order]) -> Run:
        self.preview |= bool(self.member.seat) and is_preview(orders)
        if self.preview:
            self.game.state = as_seen(self.game.state, self.member.seat)
        run = run_orders(self, orders, preview=self.preview, alone=True)
        if self.preview:
            run.receipt.answers.append(self.previewed())
            run.refusal = None  # nothing to appeal
            self.game.go_back(self._start)
        return run

    def previewed(self) -> Answer:
        seat, log = self.member.seat, self.game.state.log
        shown = self._start.state.log.witness(seat).shown
        news = story(log.new_entries, log.witness(seat), shown, self.game.row.rulings)
        view = log.view(seat) if self._submission and log.view(seat) != self._start.state.view(seat) else None
        return Answer("preview", "Nothing has been changed.", news, view=view)

    def begin(self, group: Sequence[Order]) -> Sequence[Order]:
        kind = Preview if self.preview else Interpreter
        self._interpreter = kind(self.game.state, self.member.seat, self._source, self._allowed)
        return self._interpreter.begin(group)

    def fit(self, order: Order, later: Sequence[Order]) -> Sequence[Order]:
        seat = self.member.seat
        if isinstance(order, Plan) and self.game.state.is_playing(seat) and not self.game.position.result:
            plan, uncovered = read_plan(self.game.state, seat, order)
            for text in uncovered:
                tell(self.member, text, at_once=False)
            return [plan]
        if not (seat and isinstance(order, Playing)):
            return [order]
        with self._playing():
            return self._interpreter.fit(order, later)

    def run(self, order: Order) -> Outcome:
        all_games.check(order, self._submission)
        if not self.member.seat:
            return anytime.carry_out_for_observer(self.game, self.member, order)
        if isinstance(order, Playing):
            if self._submission and not self.preview:
                resigning.check_may_play(self.game, self.member)
            self._check_terms(order)
            with self._playing():
                return self._interpreter.run(order)
        if isinstance(order, confirming.GraveOrder):
            return self._grave(order)
        arrived_at = self._submission.arrived_at if self._submission else self.game.now
        if isinstance(order, Memo) and self._memo:
            order = Memo(f"{self._memo}\n{order.text}")
        outcome = anytime.carry_out(self.game, self.member, order, arrived_at, by_gm=not self._submission)
        if isinstance(order, Memo | MemoOff):
            self._memo = self.member.settings.memo
        if isinstance(order, StandingOrder) and self._submission and self._submission.keeps_decision:
            view = self.game.state.view(self.member.seat)
            self.game.state = self.game.state.with_ahead(
                self.member.seat, by_hand=view.moment * bool(view.question)
            )
        return outcome

    def finish(self) -> None:
        with self._playing():
            self._interpreter.finish()

    def go_back(self, not_run: Sequence[Order]) -> None:
        super().go_back(not_run)
        if self.member.seat:
            self.game.state = after_refusal(self.game.state, self.member.seat, not_run)

    @contextmanager
    def _playing(self) -> Iterator[None]:
        """Lets the interpreter change the game's state. A point of no return holds even after a refusal."""
        driver = self._interpreter.driver
        driver.state, points = self.game.state, driver.points
        try:
            yield
        finally:
            if driver.points > points:
                self.game.state = driver.kept
                self.pass_point()
            self.game.state = driver.state

    def _check_terms(self, order: Order) -> None:
        view = self.game.state.view(self.member.seat)
        if (
            isinstance(order, play.TermsAnswer)
            and self._submission
            and (changed := late.changed_terms(self._submission, view))
        ):
            raise Refusal("6.3", f"{changed} Reply to this report.")

    def _grave(self, order: confirming.GraveOrder) -> Outcome:
        confirming.check(self.game, self.member, order)
        if self.preview:
            raise PreviewEnds
        if self._submission and order not in self._submission.confirmable:
            return confirming.ask(self.game, self.member, order)
        outcome = confirming.carry_out(self.game, self.member, order, self._source)
        self.pass_point()
        return outcome
