"""Finds a mail's further faults, beyond the refusal that stopped it, and the lines to hand back."""

from adjudicator.judge.commands.guessing import trial_of
from adjudicator.judge.commands.reading import Reader
from adjudicator.orders import Order, Parsed, anytime, play
from adjudicator.orders.fitting.scene import Unclear
from adjudicator.orders.loose import Loose
from adjudicator.orders.parsed import Playing, place_of
from adjudicator.orders.reading.parser import UNREAD
from adjudicator.play.receipt import Run, is_preview
from adjudicator.play.trial import is_strike
from adjudicator.reports.model import Receipt, Refused, Understood


def is_unclear(reader: Reader, parsed: Parsed) -> bool:
    """Whether a line fits no order, or several. This is asked before any of the mail's dice are rolled."""
    orders = [line.order for line in parsed.orders]
    loose = any(isinstance(getattr(order, "order", order), Loose) for order in orders)
    return loose and trial_of(reader, orders).is_unclear


def refuse_before_dice(reader: Reader, parsed: Parsed) -> Run | None:
    """Stops a mail with an impossible strike before its other strikes have made its moves final.

    Standard strikes alone run from the top, since each of them is exactly what its writer chose.
    """
    orders = [line.order for line in parsed.orders]
    has_more = any(isinstance(x, Loose | play.PieceMove) for x in orders)
    if (
        has_more
        and any(map(is_strike, orders))
        and not is_preview(orders)
        and trial_of(reader, orders).fails_after_dice
    ):
        return refuse_whole(reader, parsed)
    return None


def refuse_whole(reader: Reader, parsed: Parsed) -> Run:
    """For a mail of which nothing runs and nothing is offered. An illegal order in it can be appealed."""
    orders = [line.order for line in parsed.orders]
    gaps = any(x.text in parsed.about_play for x in parsed.mistakes)
    trial = trial_of(reader, orders, gaps)
    faults, by_mail = dict(trial.faults), reader.submission.by_mail
    refused = [
        (place_of(x), Refused(x.text, (x.cause or UNREAD) if by_mail else x.message)) for x in parsed.mistakes
    ]
    refused += [
        (place_of(line), Refused(str(line.order), fault.text, fault.rule))
        for line in parsed.orders
        if (fault := faults.pop(line.order, None))
    ]
    lines = [(place_of(x), str(x.order).splitlines()) for x in parsed.orders if _is_open(reader, x.order)]
    if reader.is_asked or not reader.seat or (reader.is_in_time and not orders):
        lines += [(place_of(x), list(x.returned)) for x in parsed.mistakes]
    else:
        lines += [(place_of(x), list(x.returned)) for x in parsed.mistakes if x.text not in parsed.about_play]
    receipt = Receipt(
        understood=[
            Understood(str(each), "not run")
            for order in orders
            if not isinstance(order, anytime.Query)
            for each in trial.passed.get(order) or [order]
        ],
        refused=[each for _, each in sorted(refused, key=lambda x: x[0])],
        returned=[row for _, rows in sorted(lines, key=lambda x: x[0]) for row in rows],
    )
    for order, fault in trial.faults:
        if not isinstance(fault, Unclear):
            return Run(receipt, fault, orders[: orders.index(order) + 1])
    return Run(receipt)


def add_later_faults(reader: Reader, parsed: Parsed, run: Run) -> None:
    """Adds to the receipt the faults after the first refusal, if the mail passed no point of no return."""
    if run.refusal and isinstance(refused := run.attempt[-1], Playing):
        faults = trial_of(reader, [line.order for line in parsed.orders]).faults
        later = [(x, fault) for x, fault in faults if x != refused and fault.text != run.refusal.text]
        run.receipt.refused += [Refused(str(order), fault.text, fault.rule) for order, fault in later]


def _is_open(reader: Reader, order: Order) -> bool:
    """Whether sending the order again could still do anything."""
    return not isinstance(order, anytime.Query) and (reader.is_asked or not isinstance(order, Playing))
