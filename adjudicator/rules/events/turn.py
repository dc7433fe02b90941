"""Events of a turn on the masterboard."""

from dataclasses import replace
from typing import Literal

from adjudicator.rules.events.base import Point, Public, Secret
from adjudicator.rules.masterboard import EntrySide
from adjudicator.rules.position import Legion, Position


class TurnBegan(Point):
    turn: int
    seat: str

    def apply(self, p: Position) -> None:
        p.turn, p.mover, p.phase, p.roll = self.turn, self.seat, "split", 0
        p.mulliganed, p.mulligans, p.teleported, p.summoners = False, 0, False, ()
        for legion in p.legions.values():
            if legion.moved or legion.mustered or legion.side:
                p.legions[legion.marker] = replace(legion, moved=False, mustered=False, side=None)


class LegionSplit(Public):
    seat: str
    parent: str
    child: str
    height: int
    """The child's height."""

    def apply(self, p: Position) -> None:
        parent = p.legions[self.parent]
        p.change_legion(self.parent, height=parent.height - self.height)
        p.place_marker(Legion(self.child, self.seat, parent.land, self.height))
        p.contents.pop(self.parent, None)


class Divided(Secret):
    """How the split just before divided the characters."""

    parent: str
    kept: tuple[str, ...]
    child: str
    taken: tuple[str, ...]

    def apply(self, p: Position) -> None:
        p.contents |= {self.parent: self.kept, self.child: self.taken}


class Rolled(Point):
    seat: str
    value: int
    mulligan: bool = False
    fixed: bool = False

    def apply(self, p: Position) -> None:
        p.phase, p.roll, p.mulliganed, p.fixed_dice = "move", self.value, self.mulligan, ()
        p.mulligans += self.mulligan


class Moved(Public):
    seat: str
    legion: str
    origin: int
    land: int
    side: EntrySide | None = None
    """Set if it engages an enemy."""
    teleport: Literal["tower", "titan"] | None = None
    shown: str | None = None

    def apply(self, p: Position) -> None:
        p.change_legion(self.legion, land=self.land, moved=True, side=self.side)
        p.teleported = p.teleported or self.teleport is not None


class Rejoined(Public):
    seat: str
    legion: str
    into: str

    def apply(self, p: Position) -> None:
        parts = p.contents.pop(self.legion, None), p.contents.pop(self.into, None)
        if parts[0] and parts[1]:
            p.contents[self.into] = tuple(sorted(parts[0] + parts[1]))
        p.change_legion(self.into, height=p.legions[self.into].height + p.lift_marker(self.legion).height)


class MovesEnded(Public):
    seat: str

    def apply(self, p: Position) -> None:
        p.phase = "engage"


class MustersBegan(Public):
    seat: str

    def apply(self, p: Position) -> None:
        p.phase = "muster"


class Mustered(Public):
    seat: str
    legion: str
    land: int
    character: str
    shown: tuple[str, ...]

    def apply(self, p: Position) -> None:
        p.supply[self.character] -= 1
        p.join(self.legion, self.character)
        p.change_legion(self.legion, mustered=True)


class MusterDeclined(Secret):
    legion: str

    def apply(self, p: Position) -> None:
        p.change_legion(self.legion, mustered=True)
