"""No suggested move is beaten by another on both its muster and its threats."""

from adjudicator.orders import play
from adjudicator.orders.reading.parser import parse
from adjudicator.reports.decision.sheets import sheet
from adjudicator.rules import actions as a
from adjudicator.rules import options, threats
from adjudicator.rules.lookahead import after
from adjudicator.rules.ruleset import STANDARD
from adjudicator.web.plans import suggested
from tests.reports.scenes import long_game


def prospect(view, legion, land):
    muster = max((STANDARD.value_of([x]) for x in options.recruits_at(view, legion, land)), default=0)
    sure = {(x.legion, roll) for x in threats.on_masterboard(view, legion, land, ()) for roll in x.rolls}
    return muster, sure, sure | {(x.legion, n) for x in threats.possible(view, legion, land) for n in x.rolls}


def beaten(view, lines):
    """For each peaceful move in turn: whether another land has a better muster and no further threat."""
    view = view.copy()
    for move in (x.order for x in parse(lines).orders if isinstance(x.order, play.Move)):
        legion = view.legions[move.legion]
        lands = {
            x: prospect(view, legion, x)
            for x, sides in options.routes(view, legion).moves.items()
            if not sides
        }
        if own := lands.get(move.land):
            yield any(x[0] > own[0] and x[1] <= own[1] and x[2] <= own[2] for x in lands.values())
        view.change_legion(move.legion, land=move.land, moved=True)


def views(kind):
    return [x.view for x in long_game().reports if x.view.question.kind == kind]


def test_on_the_sheet():
    verdicts = [x for view in views("move") for x in beaten(view, sheet(view))]
    assert len(verdicts) > 40 and not any(verdicts)


def test_in_the_plan_that_the_page_suggests():
    verdicts = []
    for view in (x for x in views("split")[::3] if x.turn > 1):
        lines = suggested(view)
        for split in (x.order for x in parse([x for x in lines if x.startswith("split")]).orders):
            view = after(view, a.Split(view.seat, split.legion, split.characters, split.into))
        for roll in range(1, 6):
            moves = [x.partition(": ")[2] for x in lines if x.startswith(f"if roll {roll}")]
            verdicts += beaten(after(view, a.Roll(view.seat), roll), moves)
    assert len(verdicts) > 40 and not any(verdicts)
