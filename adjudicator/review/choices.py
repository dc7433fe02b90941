"""Sets a player's decisions against the captain's, both weighed from that player's view alone."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from adjudicator.captain.choosing import values_of
from adjudicator.captain.levels import FULL, QUICK, Level
from adjudicator.captain.maneuvers import likely_summons, plan
from adjudicator.captain.stakes import Endings, ending, value_by_estimate
from adjudicator.captain.turns import roll_values, weigh
from adjudicator.captain.worlds import Worlds
from adjudicator.fog import Knowledge, View
from adjudicator.fog.witness import may_know
from adjudicator.review.decisions import Decision
from adjudicator.review.model import MARGIN_OF_ERROR, Choice, ChoiceKind
from adjudicator.review.plays import Steps, described
from adjudicator.rules import actions as a
from adjudicator.rules import options, replay
from adjudicator.rules.battlelands import SIDES, opposite
from adjudicator.rules.characters import without
from adjudicator.rules.lookahead import after
from adjudicator.rules.position import Battle

_SHOWN = 3
_SECOND_LOOKS = 15
"""How many of a seat's decisions the full captain weighs: those that the quick one liked least."""
_GLANCE = replace(QUICK, deals=2)


class _Answer(NamedTuple):
    steps: Steps
    chance: float


class _Table:
    """A decision as its seat saw it."""

    def __init__(self, decision: Decision, level: Level) -> None:
        self.seat, self.level, self.view = decision.seat, level, decision.witness.view
        self._entries = decision.entries
        self._knowledge: Knowledge = decision.witness.ledger.knowledge(self.view)
        self.steps = [x.action for x in decision.entries if isinstance(x.action, a.SeatAction)]

    def worlds(self, view: View) -> Worlds:
        return Worlds(view, self.seat, self._knowledge, self.level.deals, confidence=0)

    def as_played(self) -> View:
        """Before the step that ended the decision, which may have shown the seat something new."""
        events = (event for entry in self._entries[:-1] for event in entry.events)
        return replay((event for event in events if may_know(self.seat, event)), self.view)

    def as_the_captain_plays(self) -> tuple[list[a.SeatAction], View]:
        """Its splits or its moves, up to the same point."""
        view, steps = self.view, list[a.SeatAction]()
        while True:
            values = values_of(self.worlds(view), self.level)
            step = max((x for x in values if not isinstance(x, a.Mulligan)), key=values.__getitem__)
            if isinstance(step, a.Roll | a.EndMoves):
                return steps, view
            view = after(view, step)
            steps.append(step)


_Answers = tuple[_Answer, _Answer] | None
"""The player's and the captain's, or None if the captain cannot weigh the player's."""


def costliest(decisions: Sequence[Decision]) -> Generator[None, None, list[Choice]]:
    """Of one seat's decisions. It yields after each piece of work."""
    doubts: list[tuple[float, Decision]] = []
    for decision in decisions:
        if choice := _weighed(decision, _GLANCE, MARGIN_OF_ERROR / 3):
            doubts.append((choice.cost, decision))
        yield
    costly: list[Choice] = []
    for _, decision in sorted(doubts, key=lambda doubt: -doubt[0])[:_SECOND_LOOKS]:
        if choice := _weighed(decision, FULL, MARGIN_OF_ERROR):
            costly.append(choice)
        yield
    return sorted(costly, key=lambda choice: -choice.cost)[:_SHOWN]


def _weighed(decision: Decision, level: Level, least_cost: float) -> Choice | None:
    table = _Table(decision, level)
    if not all(legion.height for legion in table.view.legions.values()):
        return None  # the engagement is as good as over
    if not (answers := _WEIGHERS[decision.kind](table)):
        return None
    (played, chance), (better, better_chance) = answers
    if better_chance - chance < least_cost:
        return None
    plays = (
        described(table.view, played, better, chance),
        described(table.view, better, played, better_chance),
    )
    if plays[0].text == plays[1].text:
        return None
    return Choice(decision.entries[0].log, table.view.turn, decision.seat, decision.kind, *plays)


def _splits(table: _Table) -> _Answers:
    steps, view = table.as_the_captain_plays()
    if not (steps or table.steps[:-1]):
        return None
    played, better = (fmean(roll_values(table.worlds(x))) for x in (table.as_played(), view))
    return _Answer(table.steps[:-1], played), _Answer(steps, better)


def _moves(table: _Table) -> _Answers:
    steps, view = table.as_the_captain_plays()
    played, better = (
        weigh(table.worlds(x), a.EndMoves(table.seat), looks_ahead=bool(table.level.replies)).chance
        for x in (table.as_played(), view)
    )
    return _Answer(table.steps[:-1], played), _Answer(steps, better)


def _maneuver(table: _Table) -> _Answers:
    view, seat = table.view, table.seat
    endings, summons = Endings(table.worlds(view)), likely_summons(view, seat)
    best = plan(view.fight, endings.stakes(), table.level, summons)
    played = plan(_standing(view.fight, table.as_played().fight), endings.stakes(), table.level, summons)
    steps = [a.Step(seat, x.hex, to) if x.hex else a.Enter(seat, x.name, to) for x, to in best.steps]
    return _Answer(table.steps[:-1], endings.value(played.outcome)), _Answer(
        steps, endings.value(best.outcome)
    )


def _standing(before: Battle, now: Battle) -> Battle:
    """The battle with no step left to take. The abandoned are put back outside, to count as losses."""
    abandoned = list(without(*(sorted(x.name for x in y.of(y.active)) for y in (before, now))))
    outside = {x.name: x for x in before.outside(before.active)}
    pieces = (*now.pieces, *(outside[name] for name in abandoned))
    return replace(now, pieces=tuple(replace(x, moved=x.side == now.active) for x in pieces))


def _engagement(table: _Table) -> _Answers:
    view, seat, worlds = table.view, table.seat, table.worlds(table.view)
    if isinstance(table.steps[0], a.Accept | a.Reject):
        return _single(table.steps[0], {**values_of(worlds, table.level)})
    if view.battle or view.engaged.terms or not (view.question and view.question.kind == "fight"):
        return None
    enemy = SIDES.index(opposite(view.engaged.side_of(seat)))
    values = {a.Fight(seat): value_by_estimate(worlds), **values_of(worlds, table.level)}
    values.pop(a.Concede(seat), None)  # the captain gives it the value of the hopeless fight
    if isinstance(table.steps[0], a.Concede):
        values[table.steps[0]] = worlds.value(ending(worlds, enemy))
    return _single(table.steps[0], values)


def _newcomer(table: _Table) -> _Answers:
    def plain(step: a.SeatAction) -> a.SeatAction:
        return replace(step, shown=None) if isinstance(step, a.Reinforce) else step

    if isinstance(step := table.steps[0], a.Decline) and step.what != "summon":
        return None
    values = values_of(table.worlds(table.view), table.level)
    return _single(plain(step), {plain(x): value for x, value in values.items()})


def _muster(table: _Table) -> _Answers:
    (step,), view = table.steps, table.view.copy()
    assert isinstance(step, a.Muster)
    recruits, held = options.musters(view).get(step.legion, {}), view.contents[step.legion]
    view.change_legion(step.legion, mustered=True)
    worlds = table.worlds(view)
    values: dict[a.SeatAction, float] = {
        a.Muster(table.seat, step.legion, name): worlds.value(worlds.holding(step.legion, (*held, name)))
        for name in recruits
    }
    if not step.character:
        values[replace(step, shown=None)] = worlds.value()
    return _single(replace(step, shown=None), values)


def _single(step: a.SeatAction, values: dict[a.SeatAction, float]) -> _Answers:
    if step not in values:
        return None
    best = max(values, key=values.__getitem__)
    return _Answer([step], values[step]), _Answer([best], values[best])


_WEIGHERS: dict[ChoiceKind, Callable[[_Table], _Answers]] = {
    "split": _splits,
    "move": _moves,
    "maneuver": _maneuver,
    "engagement": _engagement,
    "newcomer": _newcomer,
    "muster": _muster,
}
