"""Where a character can go on a battleland (H2)."""

from collections.abc import Collection
from functools import cache

from adjudicator.rules.battlelands import EDGES, HEXES, NEIGHBOURS, WALLED_HEXES, Battleland
from adjudicator.rules.characters import Character
from adjudicator.rules.masterboard import EntrySide
from adjudicator.rules.pieces import Piece, in_contact

_NO = 99


def can_stand(land: Battleland, name: str, hex: str) -> bool:
    ground = land.ground[hex]
    return ground not in ("tree", "bog", "volcano") or ground in land.rules.characters[name].native


def drift_wounds(land: Battleland, name: str, hex: str) -> bool:
    """Whether a character on this hex takes a hit in each strike phase."""
    return land.ground.get(hex) == "drift" and "drift" not in land.rules.characters[name].native


def _costs(land: Battleland, character: Character, origin: str, to: str) -> tuple[int, int]:
    """What a step into an empty hex costs: to end there, and to pass on."""
    hazard = land.ground[to] if land.ground[to] not in character.native else "plain"
    ending = 2 if hazard in ("bramble", "drift") else 1
    if not can_stand(land, character.name, to):
        ending = _NO
    if character.flies:
        return ending, _NO if hazard == "volcano" else 1
    climb = land.up(origin, to)
    if "cliff" in (climb, land.down(origin, to)):
        ending = _NO
    elif hazard == "sand" or climb == "wall" or (climb == "slope" and climb not in character.native):
        ending = max(ending, 2)
    return ending, ending


@cache
def step_costs(land: Battleland, name: str) -> dict[str, list[tuple[str, int, int]]]:
    """The cost table of a character on an empty map. The steps from "" are those from outside."""
    character = land.rules.characters[name]
    return {
        origin: [(to, *_costs(land, character, origin, to)) for to in around]
        for origin, around in {**NEIGHBOURS, "": tuple(HEXES)}.items()
    }


def reach(
    land: Battleland, entry: EntrySide, pieces: Collection[Piece], piece: Piece, deploying: bool = False
) -> list[str]:
    """The hexes where a piece may end its move, sorted. `deploying` is a Tower defender's first maneuver."""
    occupied = {other.hex for other in pieces}
    if deploying:
        return [hex for hex in WALLED_HEXES if hex not in occupied]
    if in_contact(land, pieces, piece):
        return []
    character, steps = land.rules.characters[piece.name], step_costs(land, piece.name)
    first = steps[piece.hex]
    if not piece.hex:
        first = [step for step in first if step[0] in EDGES[entry][piece.side]]
    ends, most_left, trail = set(), {piece.hex: character.skill}, [(first, character.skill)]
    while trail:
        onward, points = trail.pop()
        for to, ending, passing in onward:
            if to not in occupied:
                if ending <= points:
                    ends.add(to)
            elif not character.flies:
                continue
            if points - passing > most_left.get(to, 0):
                most_left[to] = points - passing
                trail.append((steps[to], points - passing))
    return sorted(ends)
