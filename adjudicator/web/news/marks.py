"""The new moves and strikes, which stay marked on the board."""

from adjudicator.drawing.motions import Motion
from adjudicator.fog import NumberedEvent, View
from adjudicator.rules import events as e
from adjudicator.web.news.lines import lines_of
from adjudicator.web.news.parts import Part

_MOST_MOVES = 10
"""More trails would bury the masterboard. The last turn's are marked however many they are."""


def last_marks(parts: list[Part], view: View) -> list[Motion]:
    if view.battle:
        battles = [x for x in parts if x.kind == "engagement"]
        return _last_half_round(battles[-1], view) if battles else []
    marks: list[Motion] = []
    for turn in reversed([x for x in parts if x.kind == "turn"]):
        moves = [x for x in _new_motions(turn, view, but=view.seat).values() if _is_still_there(x, view)]
        if marks and len(marks) + len(moves) > _MOST_MOVES:
            break
        marks = moves + marks
    return marks


def _new_motions(part: Part, view: View, but: str | None = None) -> dict[int, Motion]:
    """By log number, without those of the seat `but`."""
    new = {x.log for x in part.new.items if isinstance(x, NumberedEvent) and isinstance(x.event, e.Public)}
    lines = (x for x in lines_of(part, view) if x.log in new and x.seat != but)
    return {x.log: x.motion for x in lines if x.motion and x.motion.path}


def _is_still_there(move: Motion, view: View) -> bool:
    return move.marker in view.legions and view.legions[move.marker].land == move.path[-1]


def _last_half_round(battle: Part, view: View) -> list[Motion]:
    """The enemy's part in it, or else the reader's own."""
    motions = _new_motions(battle, view, but=view.seat) or _new_motions(battle, view)
    halves = (
        x.log
        for x in battle.new.items
        if isinstance(x, NumberedEvent) and isinstance(x.event, e.ManeuverBegan)
    )
    start = max((x for x in halves if x < max(motions, default=0)), default=0)
    return [motion for log, motion in motions.items() if log > start]
