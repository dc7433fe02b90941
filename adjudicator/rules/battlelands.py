"""The hex grid and a battleland on it (H1)."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from adjudicator.rules.masterboard import EntrySide

if TYPE_CHECKING:
    from adjudicator.rules.ruleset import RuleSet

Side = Literal["attacker", "defender"]
SIDES: tuple[Side, Side] = ("attacker", "defender")

HEXES = {
    f"{letter}{number}": (column, 2 * (number - 1) + abs(column - 3))
    for column, (letter, size) in enumerate(zip("ABCDEF", (3, 4, 5, 6, 5, 4), strict=True))
    for number in range(1, size + 1)
}
"""Each hex's (column, height); heights go up in half hexes."""
HEX_AT = {place: label for label, place in HEXES.items()}
STEPS = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))
NEIGHBOURS = {
    label: tuple(HEX_AT[c + dc, h + dh] for dc, dh in STEPS if (c + dc, h + dh) in HEX_AT)
    for label, (c, h) in HEXES.items()
}
EDGES: dict[EntrySide, dict[Side, tuple[str, ...]]] = {
    "bottom": {"attacker": ("A1", "B1", "C1", "D1"), "defender": ("D6", "E5", "F4")},
    "left": {"attacker": ("A3", "B4", "C5", "D6"), "defender": ("D1", "E1", "F1")},
    "right": {"attacker": ("F1", "F2", "F3", "F4"), "defender": ("A1", "A2", "A3")},
}
WALLED_HEXES = ("C3", "C4", "D3", "D4", "D5", "E3", "E4")


def opposite(side: Side) -> Side:
    return "defender" if side == "attacker" else "attacker"


def steps_between(a: str, b: str) -> int:
    across, up = abs(HEXES[a][0] - HEXES[b][0]), abs(HEXES[a][1] - HEXES[b][1])
    return across + max(0, (up - across) // 2)


@dataclass(frozen=True, slots=True, eq=False)
class Battleland:
    rules: "RuleSet"
    """The rule set that it belongs to, which says who is native to what."""
    terrain: str
    ground: dict[str, str]
    level: dict[str, int]
    borders: dict[tuple[str, str], str]
    """Slopes, dunes, cliffs and walls, by (top, foot)."""
    contact: dict[str, frozenset[str]]
    """Each hex's neighbours that no cliff cuts off."""

    def down(self, origin: str, to: str) -> str | None:
        """The border that a step or strike goes down, if any."""
        return self.borders.get((origin, to))

    def up(self, origin: str, to: str) -> str | None:
        return self.borders.get((to, origin))


def read_battleland(rules: "RuleSet", terrain: str, row: dict[str, dict[str, str]]) -> Battleland:
    def listed(part: str) -> dict[str, str]:
        return {item: kind for kind, items in row.get(part, {}).items() for item in items.split()}

    borders = {(pair[:2], pair[3:]): kind for pair, kind in listed("border").items()}
    return Battleland(
        rules=rules,
        terrain=terrain,
        ground=dict.fromkeys(HEXES, "plain") | listed("ground"),
        level=dict.fromkeys(HEXES, 0) | {label: int(level) for label, level in listed("level").items()},
        borders=borders,
        contact={
            a: frozenset(b for b in around if "cliff" not in (borders.get((a, b)), borders.get((b, a))))
            for a, around in NEIGHBOURS.items()
        },
    )
