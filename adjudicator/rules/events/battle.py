"""Events on a battleland."""

from dataclasses import replace
from typing import Literal

from adjudicator.rules.battlelands import SIDES
from adjudicator.rules.events.base import Point, Public, Secret
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Battle, Position


def _wound(p: Position, hex: str, hits: int) -> None:
    piece = p.fight.on(hex)
    p.change_piece(piece, hits=piece.hits + hits)


class BattleBegan(Point):
    land: int
    terrain: str
    pieces: tuple[Piece, ...]

    def apply(self, p: Position) -> None:
        p.battle = Battle(self.terrain, p.engaged.entry, self.pieces, rules=p.rules)
        p.change_engagement(stood=True)
        for side in SIDES:
            p.contents[p.engaged.legions[side]] = tuple(sorted(piece.name for piece in p.battle.of(side)))


class ManeuverBegan(Point):
    seat: str
    half: int

    def apply(self, p: Position) -> None:
        pieces = tuple(replace(piece, moved=False, struck=False) for piece in p.fight.pieces)
        p.change_battle(half=self.half, stage="maneuver", pieces=pieces)


class Offered(Secret):
    what: Literal["summon", "reinforce"]
    open_to: tuple[str, ...] = ()

    def apply(self, p: Position) -> None:
        p.change_battle(offer=self.what, open_to=self.open_to)


class Stepped(Public):
    seat: str
    character: str
    origin: str
    """Empty if the character enters from outside."""
    hex: str

    def apply(self, p: Position) -> None:
        side = p.engaged.side_of(self.seat)
        piece = next(x for x in p.fight.of(side) if (x.name, x.hex) == (self.character, self.origin))
        p.change_piece(piece, hex=self.hex, moved=True, newcomer=False)
        if side == "attacker":
            p.change_battle(attacker_entered=True)


class SentBack(Public):
    """A newcomer that did not enter goes back to its donor, or else to the supply."""

    seat: str
    legion: str
    character: str
    donor: str | None
    shut_out: bool = False
    """A reinforcement whose way in was blocked, so that the defender keeps its claim (6.8)."""

    def apply(self, p: Position) -> None:
        p.remove_piece(next(piece for piece in p.fight.pieces if piece.newcomer))
        p.leave(self.legion, self.character)
        if self.donor:
            p.join(self.donor, self.character)
            p.summoners = tuple(seat for seat in p.summoners if seat != self.seat)
        else:
            p.supply[self.character] += 1
            p.change_engagement(reinforced=not self.shut_out)


class StrikesBegan(Public):
    seat: str
    back: bool

    def apply(self, p: Position) -> None:
        stage = "strike_back" if self.back else "strike"
        p.change_battle(stage=stage, offer=None, open_to=(), donor=None, spare_hits=0, carry_to=())
        p.change_engagement(terms=None)


class Drifted(Public):
    seat: str
    character: str
    hex: str
    slain: bool

    def apply(self, p: Position) -> None:
        _wound(p, self.hex, 1)


class Struck(Point):
    seat: str
    character: str
    hex: str
    victim: str
    target: str
    ranged: bool
    weakened: bool
    number: int
    rolls: tuple[int, ...]
    hits: int
    """The hits that the victim took. More may have been rolled."""
    slain: bool
    spare_hits: int = 0
    carry_to: tuple[str, ...] = ()
    fixed: int = 0
    """How many of the rolls, from the first, the GM fixed."""

    def apply(self, p: Position) -> None:
        p.change_piece(p.fight.on(self.hex), struck=True)
        _wound(p, self.target, self.hits)
        p.change_battle(spare_hits=self.spare_hits, carry_to=self.carry_to)
        p.fixed_dice = ()


class Carried(Public):
    seat: str
    victim: str
    target: str
    hits: int
    slain: bool

    def apply(self, p: Position) -> None:
        _wound(p, self.target, self.hits)
        p.change_battle(spare_hits=p.fight.spare_hits - self.hits)


class StrikesEnded(Point):
    """The slain leave the battleland."""

    half: int

    def apply(self, p: Position) -> None:
        battle = p.fight
        if battle.first_blood is None and any(piece.slain for piece in battle.of("defender")):
            p.change_battle(first_blood=self.half)
        living = tuple(piece for piece in battle.pieces if not piece.slain)
        p.change_battle(pieces=living, spare_hits=0, carry_to=())
