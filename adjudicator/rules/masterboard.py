"""A land of the masterboard, with its signs and its entry sides."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

Sign = Literal["block", "arch", "arrow", "triple"]
EntrySide = Literal["bottom", "left", "right"]
ENTRY_SIDES: tuple[EntrySide, ...] = ("bottom", "left", "right")


@dataclass(frozen=True)
class Land:
    number: int
    terrain: str
    column: int
    row: int
    corner: str
    exits: dict[int, Sign]
    sides: dict[int, EntrySide]
    """The entry side of an attacker that comes from each neighbour."""

    @property
    def points_down(self) -> bool:
        return (self.column + self.row) % 2 == 0

    @cached_property
    def first_steps(self) -> tuple[int, ...]:
        """Where a legion that starts here may go."""
        return tuple(to for to, sign in self.exits.items() if sign == "block") or tuple(self.exits)

    @cached_property
    def onward(self) -> tuple[int, ...]:
        """Where a legion that passes through may go."""
        return tuple(to for to, sign in self.exits.items() if sign in ("arrow", "triple"))

    def __str__(self) -> str:
        return f"{self.terrain} {self.number}"


def read_land(number: int, row: dict[str, Any]) -> Land:
    return Land(
        number=number,
        terrain=row["terrain"],
        column=row["at"][0],
        row=row["at"][1],
        corner=row["corner"],
        exits={int(to): sign for to, sign in row["exits"].items()},
        sides={int(origin): side for origin, side in row["sides"].items()},
    )
