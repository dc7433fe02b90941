"""What the quick captain would do, in the shapes that an order sheet needs."""

from dataclasses import replace

from adjudicator.captain.growth import divisions
from adjudicator.captain.maneuvers import PlannedStep, likely_summons, plan
from adjudicator.captain.outlook import LandEvaluator, Outlook
from adjudicator.captain.recruiting import newcomer
from adjudicator.captain.weights import QUICK
from adjudicator.fog import View
from adjudicator.rules.actions import Reinforce, Summon
from adjudicator.rules.lookahead import joined
from adjudicator.rules.options import coming_battle
from adjudicator.rules.position import Legion
from adjudicator.rules.ruleset import RuleSet


def castoffs(rules: RuleSet, names: tuple[str, ...]) -> tuple[str, ...]:
    """The two characters that a legion would best split off."""
    return divisions(rules, QUICK.strategy, names, 2)[0][2]


class Guide:
    """Weighs the moves of one turn. The seat's own legions may be moved in the view meanwhile."""

    def __init__(self, view: View, seat: str) -> None:
        self._outlook = Outlook(view, seat, None, QUICK)

    def best(self, legion: Legion, lands: list[int]) -> tuple[float, int]:
        """The best of these lands for a legion, as (the gain over staying, the land)."""
        evaluator, names = LandEvaluator(self._outlook, legion), self._outlook.view.contents[legion.marker]
        worth, land = max((evaluator.move_value(names, land), land) for land in lands)
        return worth - evaluator.position_value(names, legion.land), land

    def expected_loss(self, legion: Legion, land: int) -> float:
        """What attacks on a land would cost a legion before its next turn, in points."""
        return self._outlook.danger(self._outlook.view.contents[legion.marker], land)


def maneuver(
    view: View, seat: str, entering_only: bool
) -> tuple[Summon | Reinforce | None, list[PlannedStep]]:
    """The newcomer to take, if it finds a way in, and the steps in an order that can be walked."""
    battle, call = coming_battle(view), newcomer(Outlook(view, seat, None, QUICK))
    if entering_only:
        pieces = (replace(x, moved=True) if x.hex and x.side == battle.active else x for x in battle.pieces)
        battle = replace(battle, pieces=tuple(pieces))
    if isinstance(call, Reinforce) or (isinstance(call, Summon) and not entering_only):
        legs = plan(joined(battle, call.character)[0], QUICK)
        if any(leg.piece.newcomer for leg in legs):
            return call, legs
    return None, plan(battle, QUICK, likely_summons(view, seat))
