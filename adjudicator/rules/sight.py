"""Lines of sight for rangestrikes (H7)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise

from adjudicator.rules.battlelands import HEX_AT, HEXES, STEPS, Battleland


@dataclass(frozen=True, slots=True)
class SightLine:
    """A line of sight that the terrain leaves open."""

    blockers: frozenset[str]
    """The hexes on which a character would block the line."""
    brambles: int
    walls: int


@cache
def lines_from(land: Battleland, shooter: str) -> dict[str, list[SightLine]]:
    """The lines from a hex to each hex at range 3 or 4, on the empty map."""
    lines: dict[str, list[SightLine]] = {}
    for path in _paths(shooter):
        between = path[1:-1]
        if all(land.ground[hex] != "tree" for hex in between) and _borders_allow(land, path):
            lines.setdefault(path[-1], []).append(
                SightLine(
                    blockers=frozenset(hex for hex in between if not _overlooked(land, path, hex)),
                    brambles=sum(land.ground[hex] == "bramble" for hex in between),
                    walls=sum(land.up(a, b) == "wall" for a, b in pairwise(path)),
                )
            )
    return lines


def obstacles(land: Battleland, occupants: Mapping[str, str], shooter: str, target: str) -> list[str]:
    """In words, what shuts the lines between two hexes. `occupants` has the characters by hex."""
    found = []
    for path in (path for path in _paths(shooter) if path[-1] == target):
        between = path[1:-1]
        found += [f"the tree on {hex}" for hex in between if land.ground[hex] == "tree"]
        if not _borders_allow(land, path):
            crossed = [(land.down(a, b) or land.up(a, b), a, b) for a, b in pairwise(path)]
            found += [f"the {kind} between {a} and {b}" for kind, a, b in crossed if kind]
        blockers = [hex for hex in between if hex in occupants and not _overlooked(land, path, hex)]
        found += [f"the {occupants[hex]} on {hex}" for hex in blockers]
    return list(dict.fromkeys(found))


def _paths(shooter: str) -> Iterator[list[str]]:
    for turn, u in enumerate(STEPS):
        beside = STEPS[turn - 1], STEPS[(turn + 1) % 6]
        for steps in [(u, u), (u, u, u), *((u, v) for v in beside), *((u, v, u) for v in beside)]:
            places = list(accumulate(steps, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=HEXES[shooter]))
            if all(place in HEX_AT for place in places):
                yield [HEX_AT[place] for place in places]


def _overlooked(land: Battleland, path: list[str], hex: str) -> bool:
    ends = path[0], path[-1]
    return all(land.level[hex] < land.level[end] for end in ends) or any(
        land.down(end, hex) == "cliff" for end in ends
    )


def _borders_allow(land: Battleland, path: list[str]) -> bool:
    crossed = [
        (kind, top in (path[0], path[-1]))
        for a, b in pairwise(path)
        for top, foot in ((a, b), (b, a))
        if (kind := land.down(top, foot))
    ]
    held = sum(is_held for _, is_held in crossed)
    return not (
        any(kind in ("cliff", "dune") and not is_held for kind, is_held in crossed)
        or (crossed and not held)
        or ([kind for kind, _ in crossed] == ["slope"] * 3 and held < 2)
        or "wall" in (land.up(path[0], path[1]), land.down(path[-2], path[-1]))
    )
