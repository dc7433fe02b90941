"""What the quick captain would do, in the shapes that an order sheet needs."""

from collections.abc import Iterable
from dataclasses import replace

from adjudicator.captain import splits
from adjudicator.captain.levels import QUICK
from adjudicator.captain.maneuvers import PlannedStep, likely_summons, plan
from adjudicator.captain.odds import battle_odds
from adjudicator.captain.recruiting import newcomer_values
from adjudicator.captain.stakes import Endings
from adjudicator.captain.turns import weigh
from adjudicator.captain.worlds import Worlds
from adjudicator.fog import View
from adjudicator.rules import options
from adjudicator.rules.actions import EndMoves, Move, Reinforce, Split, Summon
from adjudicator.rules.lookahead import joined
from adjudicator.rules.position import Legion
from adjudicator.rules.threats import Threat


def castoffs(view: View, legion: Legion) -> tuple[str, ...]:
    """The two characters that a legion would best split off."""
    worlds = Worlds(replace(view, mover=legion.seat, phase="split"), legion.seat, None, QUICK.deals)
    pairs = (x for x in options.splits(view, legion) if len(x) == 2 and "Titan" not in x)
    return max(pairs, key=lambda pair: splits.value_of(worlds, Split(legion.seat, legion.marker, pair)))


def gains(view: View, moves: Iterable[tuple[Legion, int]]) -> list[float]:
    """What each of the mover's moves to a land would add to its chance of winning the game."""
    worlds, seat = Worlds(replace(view, phase="move"), view.mover, None, QUICK.deals), view.mover
    staying = weigh(worlds, EndMoves(seat)).chance
    return [weigh(worlds, Move(seat, legion.marker, land)).chance - staying for legion, land in moves]


def risk(view: View, legion: Legion, land: int, threats: Iterable[Threat]) -> float:
    """The chance that a legion on a land is lost, if on each roll its worst threat came."""
    there = view.copy()
    there.change_legion(legion.marker, land=land)
    by_roll: dict[int, float] = {}
    for threat in threats:
        lost = 1 - battle_odds(there, threat.legion, legion.marker).chance
        by_roll |= {roll: max(lost, by_roll.get(roll, 0)) for roll in threat.rolls}
    return sum(by_roll.values()) / 6


def maneuver(
    view: View, seat: str, entering_only: bool
) -> tuple[Summon | Reinforce | None, list[PlannedStep]]:
    """The newcomer to take, if it finds a way in, and the steps in an order that can be walked."""
    worlds, battle = Worlds(view, seat, None, QUICK.deals), options.coming_battle(view)
    stakes, calls = Endings(worlds).stakes(), newcomer_values(worlds)
    call = max(calls, key=calls.__getitem__, default=None)
    if entering_only:
        pieces = (replace(x, moved=True) if x.hex and x.side == battle.active else x for x in battle.pieces)
        battle = replace(battle, pieces=tuple(pieces))
    if isinstance(call, Reinforce) or (isinstance(call, Summon) and not entering_only):
        steps = plan(joined(battle, call.character)[0], stakes, QUICK).steps
        if any(x.piece.newcomer for x in steps):
            return call, steps
    return None, plan(battle, stakes, QUICK, likely_summons(view, seat)).steps
