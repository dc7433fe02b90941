"""Events that begin and end a game, or a seat's part in it."""

from dataclasses import field

from adjudicator.rules.events.base import Point, Secret
from adjudicator.rules.position import Legion, Position, Result, Seat
from adjudicator.rules.ruleset import STANDARD, RuleSet, read


class GameBegan(Point):
    variant: str
    teams: tuple[tuple[str, ...], ...]
    turn_limit: int | None
    seats: tuple[Seat, ...]
    legions: tuple[Legion, ...]
    characters: tuple[str, ...]
    """What each of those legions holds."""
    supply: dict[str, int]
    house: tuple[str, ...] = field(default=(), kw_only=True)
    rule_set: str = field(default=STANDARD.text, kw_only=True, repr=False)
    """The rule set's `text`. A game that was logged without one is standard."""

    @property
    def rules(self) -> RuleSet:
        return read(self.rule_set)

    def apply(self, p: Position) -> None:
        p.rules = self.rules
        p.variant, p.teams, p.turn_limit, p.house = self.variant, self.teams, self.turn_limit, self.house
        p.seats = {seat.name: seat for seat in self.seats}
        p.supply = dict(self.supply)
        for legion in self.legions:
            p.place_marker(legion)
            p.contents[legion.marker] = self.characters


class PositionSet(GameBegan):
    """A game begins from a position. `characters` is empty: a `ContentsSet` for each seat follows."""

    dead: dict[str, int]
    armies: dict[str, tuple[str, ...]]
    """What each seat holds in all."""
    shown: dict[str, tuple[str, ...]]
    """What some legions are known to hold."""

    def apply(self, p: Position) -> None:
        super().apply(p)
        p.contents, p.dead = {}, dict(self.dead)


class Resigning(Secret):
    """A resignation that waits for its moment (9.5)."""

    final = True
    seat: str

    def apply(self, p: Position) -> None:
        p.change_seat(self.seat, resigning=True)


class Vacated(Point):
    """A partner has resigned, and its seat plays on in other hands (11.8)."""

    seat: str

    def apply(self, p: Position) -> None:
        p.change_seat(self.seat, resigning=True)


class Reinstated(Secret):
    """A new player has taken a seat, so its resignation no longer counts."""

    final = True
    seat: str

    def apply(self, p: Position) -> None:
        p.change_seat(self.seat, resigning=False)


class Eliminated(Point):
    seat: str
    slayer: str | None
    """The seat that gets the eliminated seat's markers."""

    def apply(self, p: Position) -> None:
        if self.slayer:
            markers = p.seats[self.slayer].markers + p.seats[self.seat].markers
            p.change_seat(self.slayer, markers=tuple(sorted(markers)))
            p.change_seat(self.seat, markers=())
        p.change_seat(self.seat, out=True, resigning=False)
        p.outlived_by[self.seat] = sum(seat.has_titan for seat in p.seats.values())


class TakeNamed(Point):
    seat: str
    count: int

    def apply(self, p: Position) -> None:
        p.taking = self.count


class HandedOver(Point):
    seat: str
    legion: str
    taker: str
    marker: str
    """The legion's new marker."""

    def apply(self, p: Position) -> None:
        if self.legion in p.contents:
            p.contents[self.marker] = p.contents[self.legion]
        old = p.lift_marker(self.legion)
        p.place_marker(Legion(self.marker, self.taker, old.land, old.height, side=old.side))
        p.taking -= 1


class TieBroken(Point):
    """A die settles a game that would have been drawn."""

    value: int
    seat: str
    """The engaged seat that it favours."""
    fixed: bool = False

    def apply(self, p: Position) -> None:
        p.fixed_dice = ()


class GameEnded(Point):
    result: Result

    def apply(self, p: Position) -> None:
        p.phase, p.result = "over", self.result
        p.question = p.engagement = p.battle = None
