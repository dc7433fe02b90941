"""What a seat's legions and characters could do in a position. That seat's view is enough for all of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from adjudicator.rules import maneuvering, movement, mustering, striking
from adjudicator.rules.battlelands import SIDES
from adjudicator.rules.characters import MAX_HEIGHT
from adjudicator.rules.house import house_of
from adjudicator.rules.movement import Destinations
from adjudicator.rules.mustering import Recruits
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Battle, Legion, Position
from adjudicator.rules.striking import Blow
from adjudicator.rules.variants import VARIANTS


def is_undivided(legion: Legion) -> bool:
    return legion.height > MAX_HEIGHT


def splittable(p: Position, seat: str) -> list[Legion]:
    if not p.seats[seat].markers:
        return []
    return [x for x in p.legions_of(seat) if is_undivided(x) or (p.turn > 1 and x.height >= 4)]


def splits(p: Position, legion: Legion) -> Iterator[tuple[str, ...]]:
    """Each different set of characters that could leave a splittable legion."""
    for size in [4] if is_undivided(legion) else range(2, legion.height - 1):
        for part in dict.fromkeys(combinations(p.contents[legion.marker], size)):
            if not is_undivided(legion) or sum(name in p.rules.lords for name in part) == 1:
                yield part


@dataclass(frozen=True, slots=True)
class Routes:
    moves: Destinations
    teleports: Destinations
    """Tower teleports lead to empty lands and Titan teleports to enemies, so only the latter have sides."""

    def __bool__(self) -> bool:
        return bool(self.moves or self.teleports)


def routes(p: Position, legion: Legion, roll: int | None = None) -> Routes:
    """Where a legion can go on this turn's roll, or on the one given."""
    if legion.moved:
        return Routes({}, {})
    roll = roll or p.roll
    allies = p.partners(legion.seat)
    others = [other for other in p.legions.values() if other.marker != legion.marker]
    friends = {other.land for other in others if other.seat == legion.seat}
    # Only a GM's correction brings a legion within reach before its opening split.
    closed = {other.land for other in others if other.seat in allies or is_undivided(other)}
    enemies = {other.land for other in others if other.seat != legion.seat} - closed
    jumps: Destinations = {}
    if roll == movement.TELEPORT_ROLL and not p.teleported:
        held = p.contents.get(legion.marker, ())
        jumps = movement.titan_teleports(held, p.seats[legion.seat].score, friends, enemies, rules=p.rules)
        jumps |= movement.tower_teleports(legion.land, held, friends | closed | enemies, rules=p.rules)
        jumps = {land: sides for land, sides in jumps.items() if may_teleport(p, p.turn, land, bool(sides))}
    return Routes(movement.ordinary_moves(legion.land, roll, friends, enemies, closed, rules=p.rules), jumps)


def may_teleport(p: Position, turn: int, land: int, titan: bool) -> bool:
    """Whether the variant and the house rules allow a Titan teleport, or else a tower teleport, to a land."""
    house = house_of(p)
    if turn == 1 and not house.first_turn_teleport:
        return False
    if titan:
        return house.titan_teleport
    barred = turn == 1 and land in p.rules.towers and not house.first_turn_tower_to_tower
    return house.tower_teleport and VARIANTS[p.variant].may_tower_teleport(turn) and not barred


def may_mulligan(p: Position) -> bool:
    house = house_of(p)
    allowed = p.roll in house.mulligan_rolls and (house.repeat_mulligans or not p.mulliganed)
    return p.turn == 1 and allowed and not any(x.moved for x in p.legions_of(p.mover))


def must_move(p: Position) -> tuple[str, list[Legion]]:
    """The rule that keeps movement from ending, and the legions of which one has to move. Empty if none."""
    own = p.legions_of(p.mover)
    lands = [legion.land for legion in own]
    if sharing := [x for x in own if lands.count(x.land) > 1 and routes(p, x).moves]:
        return "4.2", sharing
    if any(legion.moved for legion in own):
        return "", []
    return "5.1", [legion for legion in own if routes(p, legion).moves]


def recruits_at(p: Position, legion: Legion, land: int) -> Recruits:
    """What a legion could muster on a land, if it were entitled to."""
    if legion.height >= MAX_HEIGHT:
        return {}
    terrain = p.rules.lands[land].terrain
    recruits = mustering.recruits(terrain, p.contents[legion.marker], p.supply, rules=p.rules)
    if p.turn == 1 and not house_of(p).first_turn_warlock:
        recruits.pop("Warlock", None)
    return recruits


def musters(p: Position) -> dict[str, Recruits]:
    """The mover's legions that have yet to answer for a muster."""
    entitled = (legion for legion in p.legions_of(p.mover) if legion.moved and not legion.mustered)
    return {x.marker: found for x in entitled if (found := recruits_at(p, x, x.land))}


def may_flee(p: Position) -> bool:
    return not p.engaged.stood and p.rules.lords.isdisjoint(p.contents[p.engaged.legions["defender"]])


def donors(p: Position) -> list[Legion]:
    """The legions that the attacker could summon from, judging only by what is public."""
    seat, legion = p.engaged.seats["attacker"], p.legions[p.engaged.legions["attacker"]]
    if seat in p.summoners or legion.height >= MAX_HEIGHT:
        return []
    engaged = p.engagements()
    return [x for x in p.legions_of(seat) if x.marker != legion.marker and x.land not in engaged]


def summons_due(battle: Battle) -> bool:
    """Whether this is the attacker's first maneuver since a defender was first slain."""
    return battle.active == "attacker" and battle.first_blood in (battle.half - 1, battle.half - 2)


def summonable(p: Position) -> list[tuple[str, str]]:
    """Each (character, donor) that could answer a summons, were one due."""
    return [(name, x.marker) for name in p.rules.angels for x in donors(p) if name in p.contents[x.marker]]


def summonses(p: Position) -> list[tuple[str, str]]:
    """Each (character, donor) that may be summoned now."""
    spoils = p.engaged.spoils
    return summonable(p) if (p.battle and p.battle.offer == "summon") or (spoils and spoils.summon) else []


def reinforcements(p: Position) -> Recruits:
    """What the defender may muster now."""
    spoils = p.engaged.spoils
    if (p.battle and p.battle.offer == "reinforce") or (spoils and spoils.reinforce):
        return recruits_at(p, p.legions[p.engaged.legions["defender"]], p.engaged.land)
    return {}


def acquisitions(p: Position) -> dict[str, str]:
    """Each character that the winner may acquire now, the better first, and what that would use up."""
    spoils = p.engaged.spoils
    if not spoils or p.legions[spoils.legion].height >= MAX_HEIGHT:
        return {}
    found = {name: name for name in p.rules.angels if name in spoils.angels and p.supply[name]}
    for better, lesser in combinations(p.rules.angels, 2):
        if better in spoils.angels and not p.supply[better] and p.supply[lesser]:
            found.setdefault(lesser, better)
    return found


def coming_battle(p: Position) -> Battle:
    """The open engagement's battle, or how it would begin. Only known legions have pieces."""
    if p.battle:
        return p.battle
    pieces = tuple(
        Piece(side, name, p.rules.power_of(name, p.seats[p.engaged.seats[side]].score))
        for side in SIDES
        for name in p.contents.get(p.engaged.legions[side], ())
    )
    return Battle(p.rules.lands[p.engaged.land].terrain, p.engaged.entry, pieces, rules=p.rules)


def reach(battle: Battle, piece: Piece) -> list[str]:
    """Where a piece can still go in its side's maneuver."""
    if piece.moved:
        return []
    deploying = battle.terrain == "Tower" and battle.half == 1 and piece.side == "defender"
    return maneuvering.reach(battle.land, battle.entry, battle.pieces, piece, deploying)


def strikes(battle: Battle) -> dict[str, dict[str, list[Blow]]]:
    """For each character of the acting side that has yet to strike: its targets, and the blows on each.

    In a maneuver, these are the strikes that would follow if it ended now.
    """
    found = {}
    for striker in battle.of(battle.acting):
        if striker.struck:
            continue
        normal = striking.targets(battle.land, battle.pieces, striker, battle.stage != "strike_back")
        if normal:
            found[striker.hex] = {
                x.hex: [blow] if blow.ranged else striking.blows(battle.land, battle.pieces, striker, x)
                for x in battle.pieces
                if (blow := normal.get(x.hex))
            }
    return found


def owed_strikes(battle: Battle) -> dict[str, dict[str, list[Blow]]]:
    """Those of `strikes` that must be made: all but the rangestrikes."""
    return {
        hex: targets
        for hex, targets in strikes(battle).items()
        if not any(blows[0].ranged for blows in targets.values())
    }


def carries(battle: Battle) -> list[str]:
    if not battle.spare_hits:
        return []
    return [hex for hex in battle.carry_to if (piece := battle.at(hex)) and not piece.slain]


def takes(p: Position, seat: str) -> range:
    """How many of its partner's legions a seat with none may ask for."""
    return range(1, min(3, len(p.legions_of(p.partners(seat)[0])) // 2) + 1)


def givable(p: Position, seat: str) -> list[str]:
    return [x.marker for x in p.legions_of(seat) if "Titan" not in p.contents[x.marker]]


def lords_of(p: Position, legion: Legion) -> tuple[str, ...]:
    """The Lords that a legion could show, the least revealing first."""
    return tuple(sorted(p.rules.lords.intersection(p.contents[legion.marker])))
