"""A draft: orders that are not sent yet, tried on a game imagined from their seat's view."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from adjudicator.fog import View
from adjudicator.orders import Order
from adjudicator.orders import play as o
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.parsed import Playing
from adjudicator.orders.reading.parser import parse
from adjudicator.play.ahead import Held
from adjudicator.play.preview import Preview
from adjudicator.play.receipt import PreviewEnds
from adjudicator.play.standing_orders import held_orders, held_recruits, in_force
from adjudicator.play.state import State
from adjudicator.rules import Refusal, options
from adjudicator.rules import actions as a


@dataclass(frozen=True)
class Fault:
    line: int
    text: str


@dataclass
class Draft:
    before: View
    view: View
    """The position that it leads to, as far as that can be known."""
    held_recruits: dict[str, str] = field(default_factory=dict)
    held: Held = field(default_factory=Held)
    held_lines: list[str] = field(default_factory=list)
    """`held`, as the seat could type it."""
    in_force: list[str] = field(default_factory=list)
    orders: list[Order | None] = field(default_factory=list)
    """One for each line, up to any fault."""
    meant: list[Order] = field(default_factory=list)
    """The same, with each loosely worded line replaced by what it stands for, as far as that is known."""
    final_order: Order | None = None
    """The order after which nothing can be foreseen: dice fall, a secret is shown or play passes.

    A concession is one too, even while it has to wait for the end of the strikes.
    """
    fault: Fault | None = None
    declared: dict[int, a.Strike] = field(default_factory=dict)
    """By line: the strikes at the end of the draft, which are to be rolled together."""
    interrupted: Sequence[o.Strike] = ()
    """Strikes that were sent, and not rolled because a carry had to be answered first."""


def read_lines(lines: Sequence[str], view: View) -> tuple[list[str], list[Order], Fault | None]:
    """The lines in the standard form, one order to each, and their orders up to the first mistake."""
    standard: list[str] = []
    orders: list[Order] = []
    fault, writer = None, Writer.of(view.seat or "", view)
    for line in lines:
        parsed = parse(line.splitlines(), writer=writer)
        if parsed.doubts or parsed.passed_over or parsed.answer:
            why = (
                parsed.mistakes[0].message if parsed.mistakes else "That is not an order. `help` lists them."
            )
            fault = fault or Fault(len(standard), why)
            standard.append(line)
            continue
        standard += [str(x.order) for x in parsed.orders]
        orders += [] if fault else [x.order for x in parsed.orders]
    return standard, orders, fault


def try_out(state: State, seat: str, orders: Sequence[Order | None]) -> Draft:
    """`state` is an imagined one. A line that does not bear on this position is None."""
    interpreter, view = Preview(state, seat), state.view(seat)
    draft = Draft(view, view)
    for number, order in enumerate(orders):
        if isinstance(order, Playing) and not draft.final_order:
            try:
                draft.final_order = _run(interpreter, order, draft)
            except Refusal as refusal:
                draft.fault = Fault(number, str(refusal))
                break
            state = interpreter.driver.state
        elif order:
            draft.meant.append(order)
        draft.orders.append(order)
    draft.view = state.view(seat)
    draft.declared = _declared(draft)
    draft.held_recruits, draft.in_force = held_recruits(draft.view, state.ahead[seat]), in_force(state, seat)
    draft.held, draft.held_lines = state.ahead[seat].held, held_orders(state, seat)
    return draft


def pictured(draft: Draft) -> View:
    """`draft.view`, with any character that the final order brings into a legion.

    The last muster or spoil of a turn passes play on, so the preview stops short of it.
    """
    view = draft.view.copy()
    spoils = view.engagement and view.engagement.spoils
    match draft.final_order:
        case o.Muster(legion=marker, character=name) if name in view.supply and marker in view.legions:
            view.join(marker, name)
        case o.Acquire(angels=angels) if spoils:
            for name in angels:
                view.join(spoils.legion, name)
        case o.Reinforce(character=str(name)) if spoils and name in view.supply:
            view.join(spoils.legion, name)
        case o.Summon(angel=str(name), source=str(donor)) if spoils and name in view.contents.get(donor, ()):
            view.leave(donor, name)
            view.join(spoils.legion, name)
    return view


def declared_action(view: View, order: Order | None) -> a.Strike | None:
    """The action of an order that strikes one target, hex to hex, and that could be rolled now."""
    is_striking = view.question and view.question.kind in ("strike", "strike_back")
    if not (is_striking and isinstance(order, o.Strike) and len(order.targets) == 1 and order.carry is None):
        return None
    blows = options.strikes(view.fight).get(order.striker, {}).get(order.targets[0], ())
    action = a.Strike(view.seat or "", order.striker, order.targets[0], order.dice, order.needing)
    return action if any(blow.fits(order.dice, order.needing) for blow in blows) else None


def _declared(draft: Draft) -> dict[int, a.Strike]:
    """Empty unless every play order from the first strike on is such a strike, each by another character."""
    if draft.fault or not isinstance(draft.final_order, o.Strike) or draft.final_order not in draft.orders:
        return {}
    first = draft.orders.index(draft.final_order)
    rest = {line: x for line, x in enumerate(draft.orders) if line >= first and isinstance(x, Playing)}
    found = {line: action for line, x in rest.items() if (action := declared_action(draft.view, x))}
    return found if len({x.hex for x in found.values()}) == len(rest) else {}


def _run(interpreter: Preview, typed: Order, draft: Draft) -> Order | None:
    """Returns the order after which nothing can be foreseen, if `typed` stands for one."""
    if not (draft.before.question or isinstance(typed, o.Concede | o.Propose)):
        raise Refusal("3", "The game is not waiting for you. Your next turn can be planned.")
    waiting = list(interpreter.begin([typed]))
    while waiting:
        order = waiting.pop(0)
        try:
            if not isinstance(order, o.Undo) and (meant := list(interpreter.fit(order))) != [order]:
                waiting[:0] = meant
            else:
                _foresee(interpreter, order)
                draft.meant.append(order)
        except PreviewEnds:
            draft.meant += [order, *waiting]
            return order
    return None


def _foresee(interpreter: Preview, order: Order) -> None:
    if isinstance(order, o.Undo):  # it is sent by itself, since it takes back what the judge has
        raise PreviewEnds
    before = interpreter.driver.state
    if (outcome := interpreter.run(order))[0] == "not run":
        raise Refusal("", f"This cannot run yet: {outcome[1]}.")
    if isinstance(order, o.Settlement):
        interpreter.driver.state = before
        raise PreviewEnds
