"""The maneuver that follows a seat's strike-backs, and so can be ordered in the same mail."""

from adjudicator.fog import View
from adjudicator.rules import options
from adjudicator.rules.actions import EndStrikes
from adjudicator.rules.lookahead import after
from adjudicator.rules.position import Question


def own_maneuver(view: View) -> View | None:
    """The position as the seat's maneuver begins, if its strike-backs slay nobody. None if none follows."""
    if not (view.battle and view.battle.stage == "strike_back" and view.question and view.seat):
        return None
    now = view.copy()
    now.question = Question(view.seat, "strike_back")
    now.change_engagement(terms=None)
    now.change_battle(spare_hits=0)
    later = after(now, EndStrikes(view.seat), overruled=True)
    return later if later.question == Question(view.seat, "maneuver") else None


def may_bring_summons(view: View) -> bool:
    """Whether slaying a defender with these strike-backs would open a summons."""
    later = own_maneuver(view)
    attacking = later and later.fight.active == "attacker" and later.fight.first_blood is None
    return bool(later and attacking and options.summonable(later))
