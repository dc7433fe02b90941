"""Moving in a battle: the engine searches whole maneuvers, of which the first step is taken."""

from typing import NamedTuple

from adjudicator.captain._engine import ffi, lib
from adjudicator.captain.ground import INDEX, LABELS, ground_of
from adjudicator.captain.guessing import best_angel
from adjudicator.captain.levels import QUICK, Level
from adjudicator.captain.stakes import Endings, Outcome
from adjudicator.captain.tables import tables_of
from adjudicator.captain.weights import shipped
from adjudicator.captain.worlds import Change, Worlds
from adjudicator.rules.actions import EndManeuver, Enter, Step
from adjudicator.rules.battlelands import SIDES
from adjudicator.rules.masterboard import ENTRY_SIDES
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Battle, Position


class PlannedStep(NamedTuple):
    """One character's part in a maneuver."""

    piece: Piece
    hex: str


class Plan(NamedTuple):
    steps: list[PlannedStep]
    """The rest of the maneuver, in an order that can be walked."""
    outcome: Outcome
    """For the side that makes it."""


def plan(battle: Battle, stakes: Outcome, level: Level, summons: str | None = None) -> Plan:
    """`summons` is what first blood may bring."""
    tables = tables_of(battle.rules)
    sides = [[x for x in battle.of(side) if not (x.slain and side == battle.active)] for side in SIDES]
    ground = ground_of(tables, battle.land)
    ground.prepare(*([x.name for x in side] for side in sides))
    pieces = [
        [(tables.kinds[x.name], x.power, max(1, x.life), INDEX[x.hex], x.moved) for x in side]
        for side in sides
    ]
    setting = (
        ground.compiled,
        ENTRY_SIDES.index(battle.entry),
        battle.half,
        tables.kinds.get(summons, lib.NONE),
    )
    compiled = ffi.new("Battle *", (*setting, [*map(len, sides)], pieces))
    best = lib.best_maneuver(tables.compiled, shipped().networks, compiled, [stakes], level.positions)
    own = sides[SIDES.index(battle.active)]
    steps = [PlannedStep(own[i], LABELS[best.hexes[i]]) for i in best.steps[0 : best.step_count]]
    return Plan(steps, Outcome(*best.outcome))


def maneuver(worlds: Worlds, level: Level) -> Enter | Step | EndManeuver:
    view, seat = worlds.view, worlds.seat
    steps = plan(view.fight, Endings(worlds).stakes(), level, likely_summons(view, seat)).steps
    if not steps:
        return EndManeuver(seat)
    piece, hex = steps[0]
    return Step(seat, piece.hex, hex) if piece.hex else Enter(seat, piece.name, hex)


def value_of_battle(worlds: Worlds, battle: Battle, *changes: Change, summons: str | None = None) -> float:
    """Of fighting on from a maneuver, with its wounds and its places. The maneuver may be the enemy's."""
    endings = Endings(worlds, *changes)
    if battle.active == worlds.view.engaged.side_of(worlds.seat):
        return endings.value(plan(battle, endings.stakes(), QUICK, summons).outcome)
    win, defeat, own, enemy = endings.stakes()
    defeat, win, enemy, own = plan(battle, Outcome(-defeat, -win, -enemy, -own), QUICK, summons).outcome
    return endings.value(Outcome(win, defeat, own, enemy))


def likely_summons(view: Position, seat: str) -> str | None:
    """A defender supposes that an attacker with other legions has an Angel in one."""
    attacker, legion = view.engaged.seats["attacker"], view.engaged.legions["attacker"]
    others = [x.marker for x in view.legions_of(attacker) if x.marker != legion]
    if (view.battle and view.battle.first_blood) or attacker in view.summoners or not others:
        return None
    if seat != attacker:
        return view.rules.least_angel
    return best_angel(view.rules, (view.contents[marker] for marker in others))
