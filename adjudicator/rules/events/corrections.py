"""Events by which a GM changes a position."""

from adjudicator.rules.events.base import Point
from adjudicator.rules.events.early import fill_in_power
from adjudicator.rules.masterboard import EntrySide
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Legion, Position


class LegionPlaced(Point):
    legion: str
    land: int
    side: EntrySide | None

    def apply(self, p: Position) -> None:
        p.change_legion(self.legion, land=self.land, side=self.side)
        if self.side:
            p.change_legion(self.legion, moved=True)


class CharacterAdded(Point):
    legion: str
    character: str
    piece: Piece | None = None

    def apply(self, p: Position) -> None:
        p.supply[self.character] -= 1
        p.join(self.legion, self.character)
        if self.piece:
            p.add_piece(self.piece)


class CharacterRemoved(Point):
    legion: str
    character: str
    piece: Piece | None = None

    def apply(self, p: Position) -> None:
        p.supply[self.character] += 1
        p.leave(self.legion, self.character)
        if self.piece:
            p.remove_piece(self.piece)


class LegionCreated(Point):
    seat: str
    legion: str
    land: int
    characters: tuple[str, ...]

    def apply(self, p: Position) -> None:
        p.place_marker(Legion(self.legion, self.seat, self.land, len(self.characters)))
        p.contents[self.legion] = self.characters
        _restock(p, taken=self.characters)


class LegionRemoved(Point):
    seat: str
    legion: str
    characters: tuple[str, ...]

    def apply(self, p: Position) -> None:
        p.lift_marker(self.legion)
        _restock(p, returned=self.characters)


class ArmyCorrected(Point):
    """Any of a seat's legions may have changed. A `ContentsSet` follows, for that seat alone."""

    seat: str
    heights: dict[str, int]
    """The height of each of the seat's legions."""
    gained: tuple[str, ...]
    lost: tuple[str, ...]
    """`gained` and `lost` are totals over all the seat's legions, which the supply's counts show anyway."""

    def apply(self, p: Position) -> None:
        for marker, height in self.heights.items():
            p.change_legion(marker, height=height)
            p.contents.pop(marker, None)
        _restock(p, self.gained, self.lost)


def _restock(p: Position, taken: tuple[str, ...] = (), returned: tuple[str, ...] = ()) -> None:
    for name in taken:
        p.supply[name] -= 1
    for name in returned:
        p.supply[name] += 1


class ScoreSet(Point):
    seat: str
    score: int
    titan: Piece | None = None
    """The seat's Titan, if it is in the battle."""
    power: int = 0
    """The Titan's power at this score."""

    def __post_init__(self) -> None:
        fill_in_power(self, "Titan", self.score // 100)

    def apply(self, p: Position) -> None:
        p.change_seat(self.seat, score=self.score)
        if self.titan:
            p.change_piece(self.titan, power=self.power)


class HitsSet(Point):
    character: str
    hex: str
    hits: int

    def apply(self, p: Position) -> None:
        p.change_piece(p.fight.on(self.hex), hits=self.hits)


class PieceSlain(Point):
    """A piece is ruled slain during a maneuver, and leaves at once. A `Died` comes just before."""

    character: str
    hex: str
    first_blood: int | None

    def apply(self, p: Position) -> None:
        p.remove_piece(p.fight.on(self.hex))
        p.change_battle(first_blood=self.first_blood)


class PiecePlaced(Point):
    character: str
    origin: str
    hex: str

    def apply(self, p: Position) -> None:
        p.change_piece(p.fight.on(self.origin), hex=self.hex)
        p.change_battle(carry_to=tuple(x for x in p.fight.carry_to if x not in (self.origin, self.hex)))


class DiceFixed(Point):
    rolls: tuple[int, ...]

    def apply(self, p: Position) -> None:
        p.fixed_dice = self.rolls


class Rewound(Point):
    """Marks where play was taken back to. The log's entry says which position it follows."""

    log: int
    fresh_dice: bool
