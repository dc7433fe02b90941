"""The one loop that runs a list of orders: in sequence, all or nothing up to each point of no return."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from adjudicator.orders import Order, anytime, gm
from adjudicator.orders.anytime import Query
from adjudicator.orders.parsed import SideMatter
from adjudicator.reports.model import Fate, Receipt, Refused, Understood
from adjudicator.rules import Refusal

Outcome = tuple[Fate, str]
"""What became of an order, and a note for its receipt."""
DONE: Outcome = ("done", "")
NEEDLESS: Outcome = ("skipped", "there was nothing for it to do")
_NOT_RUN: Outcome = ("not run", "")
_REFUSED: Outcome = ("refused", "")


class PreviewEnds(Exception):
    """The order would roll dice, show a secret or let another seat play."""


class Runner(Protocol):
    """Carries out somebody's orders, or raises a `Refusal`."""

    @property
    def points(self) -> int:
        """How many points of no return the orders have passed so far."""

    def begin(self, group: Sequence[Order]) -> Sequence[Order]:
        """Returns the orders of a group in the sequence in which they are to run."""

    def fit(self, order: Order, later: Sequence[Order]) -> Sequence[Order]:
        """Returns the standard orders that `order` means now: usually `order` itself, sometimes none."""

    def run(self, order: Order) -> Outcome: ...

    def finish(self) -> None:
        """Called after a group's last order."""

    def keep(self) -> None:
        """Makes what has been done so far safe from a later refusal."""

    def go_back(self, not_run: Sequence[Order]) -> None:
        """Takes back everything since the last `keep`. `not_run` has the orders that are left undone."""


@dataclass
class Run:
    receipt: Receipt = field(default_factory=Receipt)
    refusal: Refusal | None = None
    """The last refusal."""
    attempt: Sequence[Order] = ()
    """The orders that the refusal took back, then the refused one."""
    carried_out: list[Order] = field(default_factory=list)
    left: list[Order] = field(default_factory=list)
    """The orders that did not run, and are handed back to their writer."""


def is_preview(orders: Sequence[Order]) -> bool:
    return any(isinstance(x.order if isinstance(x, gm.As) else x, anytime.Preview) for x in orders)


def run_orders(runner: Runner, *groups: Sequence[Order], preview: bool = False, alone: bool = False) -> Run:
    """Runs each group of orders, and writes the receipt.

    With `alone`, refusing a side matter such as press takes no other order back. After a `preview`, the
    caller has to restore the earlier state.
    """
    loop = _Loop(runner, [order for group in groups for order in group], alone)
    try:
        for group in groups:
            loop.run_group(group)
    except PreviewEnds:
        note = "the preview stops here, before dice, a secret or another seat's play"
        loop.outcomes.append(("previewed", note))
    except Refusal as refusal:
        loop.go_back(refusal)
    run, outcomes = loop.run, loop.outcomes
    previewed = bool(outcomes) and outcomes[-1][0] == "previewed"
    outcomes += [_NOT_RUN] * (len(loop.orders) - len(outcomes))
    for order, (fate, note) in zip(loop.orders, outcomes, strict=True):
        if isinstance(order, Query):
            fate = "done"
        elif preview and fate in ("done", "held"):
            fate = "previewed"
        elif fate in ("done", "held"):
            run.carried_out.append(order)
        elif fate in ("refused", "not run") and not previewed and not isinstance(order, anytime.Preview):
            run.left.append(order)
        run.receipt.understood.append(Understood(str(order), fate, note))
    run.receipt.returned = lines_of(run.left)
    return run


def lines_of(orders: Iterable[Order]) -> list[str]:
    return [row for order in orders for row in str(order).splitlines()]


class _Loop:
    def __init__(self, runner: Runner, orders: list[Order], alone: bool) -> None:
        self.runner, self.orders, self.alone, self.run = runner, orders, alone, Run()
        self.outcomes: list[Outcome] = []
        self.kept = 0
        """How many of the orders no refusal can take back."""

    def run_group(self, group: Sequence[Order]) -> None:
        runner, outcomes, points_before = self.runner, self.outcomes, self.runner.points
        after = len(self.orders) - len(outcomes) - len(group)
        self.orders[len(outcomes) : len(outcomes) + len(group)] = runner.begin(group)
        while len(outcomes) < len(self.orders) - after:
            points = runner.points
            try:
                self._take_next()
            finally:
                self.kept = len(outcomes) if runner.points > points else self.kept
            if runner.points > points:
                runner.keep()
        runner.finish()
        if runner.points > points_before:
            self.kept = len(outcomes)
            runner.keep()

    def _take_next(self) -> None:
        """Runs the next order, or replaces it in the list with the standard orders that it means."""
        at = len(self.outcomes)
        order = self.orders[at]
        try:
            meant = list(self.runner.fit(order, self.orders[at + 1 :]))
            if meant == [order] or not meant:
                self.outcomes.append(self.runner.run(order) if meant else NEEDLESS)
            else:
                self.orders[at : at + 1] = meant
        except Refusal as refusal:
            if not (self.alone and isinstance(order, SideMatter)):
                raise
            self._note(refusal, [order])
            self.outcomes.append(_REFUSED)

    def go_back(self, refusal: Refusal) -> None:
        kept, outcomes = self.kept, self.outcomes
        self._note(refusal, self.orders[kept : len(outcomes) + 1])
        self.runner.go_back([x for x in self.orders[kept:] if not isinstance(x, Query | anytime.Preview)])
        outcomes[kept:] = [*(x if x is _REFUSED else _NOT_RUN for x in outcomes[kept:]), _REFUSED]

    def _note(self, refusal: Refusal, attempt: Sequence[Order]) -> None:
        self.run.refusal, self.run.attempt = refusal, attempt
        self.run.receipt.refused.append(Refused(str(attempt[-1]), refusal.text, refusal.rule))
