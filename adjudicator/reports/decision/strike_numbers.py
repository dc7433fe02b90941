"""Why a strike has other dice, or needs another number, than power and skill alone would give (H4, H6)."""

from collections.abc import Iterator
from typing import NamedTuple

from adjudicator.reports.wording import counted
from adjudicator.rules.battlelands import steps_between
from adjudicator.rules.characters import CHARACTERS
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Battle
from adjudicator.rules.sight import lines_from


class Change(NamedTuple):
    why: str
    number: int = 0
    dice: int = 0

    def __str__(self) -> str:
        if self.dice:
            return f"{'+' if self.dice > 0 else '-'}{counted(abs(self.dice), 'die', 'dice')} {self.why}"
        return f"{self.number:+} {self.why}"


def reasons(battle: Battle, striker: Piece, victim: Piece) -> list[str]:
    """Such as "+1 up a wall". Empty on open ground."""
    return [str(change) for change in changes(battle, striker, victim)]


def changes(battle: Battle, striker: Piece, victim: Piece) -> list[Change]:
    ranged = victim.hex not in battle.land.contact[striker.hex]
    if ranged and striker.name == "Warlock":
        return []
    land, native = battle.land, CHARACTERS[striker.name].native
    sheltered = land.ground[victim.hex] == "bramble" and "bramble" in CHARACTERS[victim.name].native - native
    found = [
        *(_shooting if ranged else _striking)(battle, striker, victim),
        Change("at a native in bramble", number=sheltered),
        Change("from the volcano", dice=2 * (land.ground[striker.hex] == "volcano")),
    ]
    return [change for change in found if change.number or change.dice]


def _striking(battle: Battle, striker: Piece, victim: Piece) -> Iterator[Change]:
    land, native = battle.land, CHARACTERS[striker.name].native
    down, up = land.down(striker.hex, victim.hex), land.up(striker.hex, victim.hex)
    yield Change("out of bramble", number=land.ground[striker.hex] == "bramble" and "bramble" not in native)
    yield Change(f"up a {up}", number=up == "wall" or (up == "slope" and up not in native))
    yield Change("down a wall", number=-(down == "wall"))
    yield Change("up a dune", dice=-(up == "dune" and up not in native))
    yield Change(f"down a {down}", dice={"slope": 1, "dune": 2}[down] if down and down in native else 0)


def _shooting(battle: Battle, shooter: Piece, victim: Piece) -> Iterator[Change]:
    occupied = {piece.hex for piece in battle.pieces}
    hindered = "bramble" not in CHARACTERS[shooter.name].native
    lines = lines_from(battle.land, shooter.hex)[victim.hex]
    clear = [(x.walls, x.brambles * hindered) for x in lines if x.blockers.isdisjoint(occupied)]
    walls, brambles = min(clear, key=sum)
    yield Change("at long range", number=steps_between(shooter.hex, victim.hex) == 3)
    yield Change("up a wall", number=walls)
    yield Change("through bramble", number=brambles)
    yield Change("into the volcano", number=battle.land.ground[victim.hex] == "volcano")
