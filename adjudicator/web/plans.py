"""A plan in the making: the next turn's splits, and then its moves for each roll."""

from collections.abc import Sequence
from dataclasses import replace

from adjudicator.fog import Knowledge, View
from adjudicator.orders import Order
from adjudicator.orders import play as o
from adjudicator.orders.ahead import IfRoll, Plan
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.reading.parser import parse
from adjudicator.play.preview import imagined
from adjudicator.play.state import State
from adjudicator.reports.decision import sheets
from adjudicator.reports.wording import series
from adjudicator.rules import Refusal, options
from adjudicator.rules import actions as a
from adjudicator.rules.lookahead import after
from adjudicator.rules.threats import ROLLS
from adjudicator.web.draft import Draft, Fault, try_out
from adjudicator.web.menus import MEND, menu_for
from adjudicator.web.menus.model import Choice, Menu, Send


def editable(plan: Plan) -> list[str]:
    """A plan's lines, each for one roll, without those that go back in when it is sent."""
    lines: list[Order] = [order for order in plan.orders if isinstance(order, o.Split)]
    for roll in ROLLS:
        for line in plan.orders:
            rolls, order = (line.rolls, line.order) if isinstance(line, IfRoll) else (ROLLS, line)
            if roll in rolls and not isinstance(order, o.Split | o.Roll | o.Done):
                lines.append(IfRoll((roll,), order))
    return list(map(str, lines))


def suggested(view: View) -> list[str]:
    """The plan that a waiting seat's report suggests."""
    (line,) = parse(sheets.plan(view), writer=Writer.of(view.seat or "", view)).orders
    assert isinstance(line.order, Plan)
    return editable(line.order)


def _rolled(view: View, roll: int) -> View:
    rolled = after(view, a.Roll(view.mover), roll)
    rolled.mulliganed = True  # a plan cannot know what the second roll would be
    return rolled


class Planning:
    def __init__(self, start: State, seat: str, orders: Sequence[Order], mistake: Fault | None) -> None:
        """`start` is the imagined start of the turn that is planned."""
        self._start, self._seat, self._orders = start, seat, orders
        self._splits = try_out(start, seat, [x if isinstance(x, o.Split) else None for x in orders])
        for line, order in enumerate(orders):
            if not isinstance(order, o.Split | IfRoll) and not self._splits.fault:
                self._splits.fault = Fault(line, "Here a line is a split, or begins with `if roll`.")
        self._splits.fault = self._splits.fault or mistake
        self.drafts = {0: self._splits} | {roll: self._on(roll) for roll in ROLLS}
        """By roll, with 0 for the splits."""

    def _on(self, roll: int) -> Draft:
        if self._splits.fault:
            return self._splits
        try:
            rolled = _rolled(self._splits.view, roll)
        except Refusal:  # the opening split is still to make
            return self._splits
        mine = [x.order if isinstance(x, IfRoll) and roll in x.rolls else None for x in self._orders]
        return try_out(imagined(self._start, self._seat, rolled), self._seat, mine)

    @property
    def covered(self) -> list[int]:
        """The rolls on which it makes all the moves that must be made."""
        drafts = {roll: x for roll, x in self.drafts.items() if x is not self._splits and not x.fault}
        return [roll for roll, x in drafts.items() if any(x.orders) and not options.must_move(x.view)[1]]

    @property
    def fault(self) -> Fault | None:
        return next((draft.fault for draft in self.drafts.values() if draft.fault), None)

    def menu(self, roll: int, knowledge: Knowledge | None, hints: bool) -> Menu:
        draft = self.drafts[roll]
        menu = menu_for(draft, self._seat, knowledge, hints)
        if draft is not self._splits:
            menu.choices = [_if_roll(roll, choice) for choice in menu.choices]
            menu.prompt = f"If you roll {roll}: {menu.needs or 'tap a legion to change its move.'}"
        elif not menu.needs:
            menu.prompt = "Tap a legion to split it, or choose a roll."
        if self.fault or self.drafts[1] is self._splits:
            return replace(
                menu, send=None, needs=menu_for(self._splits, self._seat, None, False).needs or MEND
            )
        asked = [roll for roll in ROLLS if roll not in self.covered]
        final = "It runs when your turn comes." + (
            f" On {series(asked, 'or')} you are asked." if asked else ""
        )
        return replace(menu, send=Send("Send plan", final, [str(self.whole_plan)]), needs="")

    @property
    def whole_plan(self) -> Plan:
        splits = [x for x in self._orders if isinstance(x, o.Split)]
        moves = sorted((x for x in self._orders if isinstance(x, IfRoll)), key=lambda x: x.rolls)
        ending = [IfRoll(tuple(self.covered), o.Done())] if self.covered else []
        return Plan((*splits, o.Roll(), *moves, *ending))


def _if_roll(roll: int, choice: Choice) -> Choice:
    write = choice.write and [f"if roll {roll}: {line}" for line in choice.write]
    return replace(choice, write=write, choices=[_if_roll(roll, inner) for inner in choice.choices])
