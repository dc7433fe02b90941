"""What the enemy could do next. A seat's view is enough for it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache

from adjudicator.rules import movement, options, striking
from adjudicator.rules.battlelands import Side, opposite
from adjudicator.rules.lookahead import moved
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import LAST_HALF, Battle, Legion, Position, Question
from adjudicator.rules.ruleset import RuleSet
from adjudicator.rules.striking import Blow

ROLLS = range(1, 7)


@dataclass(frozen=True, slots=True)
class Threat:
    legion: str
    seat: str
    rolls: tuple[int, ...]
    teleport: bool = False
    """The legion can come only by Titan teleport, and so only if it holds the Titan."""
    behind: tuple[str, ...] = ()
    """The legions that have to move out of its way first. With any, the threat is only a possible one."""


@dataclass(frozen=True, slots=True)
class Danger:
    """The enemies that could strike a character, and those that could shoot it."""

    strikers: tuple[Piece, ...]
    shooters: tuple[Piece, ...]


def on_masterboard(p: Position, legion: Legion, land: int, titans: Collection[str]) -> list[Threat]:
    """Who could attack a legion if it stood on a land, having beaten any enemy there. The nearest first.

    `titans` are the legions that may hold a Titan, for all that the legion's seat knows.
    """
    friendly = (legion.seat, *p.partners(legion.seat))
    others = [x for x in p.legions.values() if x.marker != legion.marker and x.land != land]
    found = []
    for enemy in others:
        if enemy.seat not in friendly and (ways := _approaches(p.rules).get((enemy.land, land))):
            in_the_way = {x.land for x in others if x.seat != enemy.seat}
            # A walk stops at an enemy, so any roll that is high enough will do.
            if steps := min((len(way) + 1 for way in ways if in_the_way.isdisjoint(way)), default=0):
                found.append(Threat(enemy.marker, enemy.seat, tuple(ROLLS[steps - 1 :])))
    found.sort(key=lambda threat: (threat.rolls[0], threat.legion))
    return found + by_teleport(p, legion, land, set(titans).difference(x.legion for x in found))


def possible(p: Position, legion: Legion, land: int) -> list[Threat]:
    """Who could attack a legion on a land, or on a lower roll, once other legions have moved out of the way.

    Any other seat's legion may do that, and so may one of its own seat's that can still move this turn.
    """
    friendly = (legion.seat, *p.partners(legion.seat))
    others = [x for x in p.legions.values() if x.marker != legion.marker and x.land != land]
    found = []
    for enemy in (x for x in others if x.seat not in friendly):
        ways = []
        for way in _approaches(p.rules).get((enemy.land, land), ()):
            behind = [x for x in others if x.land in way and x.seat != enemy.seat]
            if all(x.seat != legion.seat or _may_yet_move(p, x) for x in behind):
                ways.append((len(way), len(behind), tuple(sorted(x.marker for x in behind))))
        if ways:
            steps_between, _, markers = min(ways)
            found += [Threat(enemy.marker, enemy.seat, tuple(ROLLS[steps_between:]), behind=markers)]
    return sorted((x for x in found if x.behind), key=lambda threat: (threat.rolls[0], threat.legion))


def _may_yet_move(p: Position, legion: Legion) -> bool:
    moving = p.question in (Question(legion.seat, "split"), Question(legion.seat, "move"))
    return moving and (not p.roll or bool(options.routes(p, legion)))


def by_teleport(p: Position, legion: Legion, land: int, titans: Collection[str]) -> list[Threat]:
    """The legions among `titans` that could attack a legion on a land by Titan teleport."""
    friendly = (legion.seat, *p.partners(legion.seat))
    return [
        Threat(enemy.marker, enemy.seat, (movement.TELEPORT_ROLL,), teleport=True)
        for enemy in map(p.legions.__getitem__, sorted(titans))
        if enemy.seat not in friendly and enemy.land != land and _could_teleport(p, enemy, legion, land)
    ]


@cache
def _approaches(rules: RuleSet) -> dict[tuple[int, int], list[tuple[int, ...]]]:
    """For each start and end of a walk, the lands between them on each way."""
    found: dict[tuple[int, int], list[tuple[int, ...]]] = {}
    for origin in rules.lands:
        for *between, end in movement.walks(rules, origin, ROLLS[-1]):
            found.setdefault((origin, end), []).append(tuple(between))
    return found


def _could_teleport(p: Position, enemy: Legion, target: Legion, land: int) -> bool:
    seat = p.seats[enemy.seat]
    if not seat.has_titan or seat.score < movement.TITAN_TELEPORT_SCORE:
        return False
    enemy = replace(enemy, moved=False)
    legions = {enemy.marker: enemy, target.marker: replace(target, land=land)}
    alone = replace(p, legions=legions, contents={enemy.marker: ("Titan",)}, teleported=False)
    return land in options.routes(alone, enemy, movement.TELEPORT_ROLL).teleports


def in_battle(battle: Battle, side: Side) -> dict[str, Danger]:
    """For each living character of a side, by hex: who could get at it in the enemy's next half-round.

    The enemy's characters are taken to make way for each other. Empty if it has no half-round left.
    """
    half = battle.half + (1 if battle.active == side else 2)
    if half > LAST_HALF:
        return {}
    living = tuple(replace(x, moved=False, struck=False) for x in battle.pieces if not x.slain)
    later = replace(battle, pieces=living, half=half, stage="maneuver")
    enemies = later.of(opposite(side))
    fixed = [x for x in living if x.side == side or (x.hex and not options.reach(later, x))]
    found: dict[tuple[str, bool], list[Piece]] = {}
    for enemy in enemies:
        cleared = replace(later, pieces=(*(x for x in fixed if x is not enemy), enemy))
        reached = {
            (hex, blow.ranged) for blows in aims(cleared, enemy).values() for hex, blow in blows.items()
        }
        for aim in reached:
            found.setdefault(aim, []).append(enemy)
    return {
        x.hex: Danger(tuple(found.get((x.hex, False), ())), tuple(found.get((x.hex, True), ())))
        for x in later.of(side)
        if x.hex
    }


def aims(battle: Battle, piece: Piece) -> dict[str, dict[str, Blow]]:
    """A piece's normal strikes and shots from each hex that it could move to, and from its own."""
    found = {}
    for hex in filter(None, (piece.hex, *options.reach(battle, piece))):
        there = moved(battle, piece, hex)
        if blows := striking.targets(battle.land, there.pieces, there.on(hex), may_shoot=True):
            found[hex] = blows
    return found
