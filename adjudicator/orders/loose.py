"""Orders that leave something to the position, as the grammar read them. `fitting` makes them standard."""

from dataclasses import dataclass, replace
from types import UnionType

from adjudicator.orders import play
from adjudicator.orders.base import BaseOrder
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.masterboard import EntrySide


@dataclass(frozen=True, slots=True)
class Land:
    number: int | None = None
    terrain: str | None = None


@dataclass(frozen=True, slots=True)
class Legion:
    """All that a line says of a legion. Whatever it leaves out fits any."""

    marker: str | None = None
    number: int | None = None
    """Of its marker."""
    seat: str | None = None
    holds: str | None = None
    land: Land | None = None
    new: bool = False
    """The one that was split off last."""
    latest: bool = False
    """The one that the order before named."""
    every: bool = False


@dataclass(frozen=True, slots=True)
class Piece:
    name: str | None = None
    hex: str | None = None
    every: bool = False
    count: int | None = None
    """How many `every` has to find."""
    hurt: bool = False
    same: bool = False
    """The target of the strike before."""

    @classmethod
    def named(cls, word: str) -> "Piece":
        """As a standard order names it: by its hex, or else by its kind."""
        return cls(hex=word) if word in HEXES else cls(word)


@dataclass(frozen=True, slots=True)
class Splitting:
    legion: Legion | None = None
    into: Legion | None = None
    characters: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()
    kept_by: Legion | None = None
    """If both parts have a marker, either may be the old one."""
    every: tuple[str, ...] = ()
    """The kinds of which all leave: "the Ogres"."""
    kept_every: tuple[str, ...] = ()
    and_the_rest: bool = False
    """All leave that are not kept, and `characters` are some of them."""


@dataclass(frozen=True, slots=True)
class Holding:
    """What a legion is to hold after the splits: "Rd02: Angel, Centaur, 2 Ogres"."""

    legion: Legion
    characters: tuple[str, ...]
    """Empty for "the rest"."""


@dataclass(frozen=True, slots=True)
class Dividing:
    """The words that stand over a legion's `Holding` lines: "Split Rd01 as follows"."""

    legion: Legion | None = None


@dataclass(frozen=True, slots=True)
class NoSplit:
    pass


@dataclass(frozen=True, slots=True)
class Mustering:
    legion: Legion | None = None
    character: str | None = None
    """A name, `BEST` or `NONE`. None stands for the only one on offer."""
    using: str | None = None
    land: Land | None = None
    bare: bool = False
    """It has no verb."""


@dataclass(frozen=True, slots=True)
class Musters:
    """One for each of several legions, which are not named: "recruit a Ranger and a Gorgon"."""

    characters: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Moving:
    legion: Legion | None = None
    land: Land | None = None
    origin: Land | None = None
    via: tuple[Land, ...] = ()
    distance: int | None = None
    also: tuple[Legion, ...] = ()
    """More legions that `best` is for."""
    enemy: Legion | None = None
    side: EntrySide | None = None
    showing: str | None = None
    muster: Mustering | None = None
    attack: bool = False
    teleport: bool = False
    best: bool = False
    bare: bool = False


@dataclass(frozen=True, slots=True)
class NoAttack:
    pass


@dataclass(frozen=True, slots=True)
class Engaging:
    land: Land | None = None
    enemy: Legion | None = None


@dataclass(frozen=True, slots=True)
class Answering:
    """An order about the open engagement, with the legion that the line takes to be in it."""

    order: play.Flee | play.Fight | play.Concede | play.Acquire
    legion: Legion


@dataclass(frozen=True, slots=True)
class Proposing:
    winner: Legion | None = None
    losing: tuple[str, ...] = ()
    mine: bool = False
    theirs: bool = False
    mutual: bool = False


@dataclass(frozen=True, slots=True)
class Stepping:
    """Entering the battleland or moving on it. Several hexes take one character each."""

    piece: Piece
    hexes: tuple[str, ...]
    enter: bool = False


@dataclass(frozen=True, slots=True)
class Striking:
    strikers: tuple[Piece, ...] = ()
    targets: tuple[Piece, ...] = ()
    needing: int | None = None
    dice: int | None = None
    carry: tuple[Piece, ...] = ()
    no_carry: bool = False
    moved: bool = False
    """The striker is the character whose move stands just before."""
    bare: bool = False


@dataclass(frozen=True, slots=True)
class Carrying:
    targets: tuple[Piece, ...] = ()


@dataclass(frozen=True, slots=True)
class HoldingFire:
    """Some pieces pass up their rangestrikes. With none named, all do that have no order."""

    pieces: tuple[Piece, ...] = ()


@dataclass(frozen=True, slots=True)
class Summoning:
    angel: str | None = None
    source: Legion | None = None
    at: str | None = None
    summoner: Legion | None = None


@dataclass(frozen=True, slots=True)
class Staying:
    """Some legions or pieces do not move. With none named, nobody else does."""

    legions: tuple[Legion, ...] = ()
    pieces: tuple[Piece, ...] = ()
    land: Land | None = None
    whole: bool = False
    """It says that the legion does not split, and nothing of its move."""


@dataclass(frozen=True, slots=True)
class SigningOff:
    """Words such as "Over to Blue", which end a phase only if the mail has played in it."""

    final: bool = False
    """As "That's all" does, they say that the seat has no more to order, and so may stand alone."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """The orders on the sheet of the report that the mail answers."""

    changed: bool = False
    """It ends with "but" or the like, so that other orders have to follow."""
    replacing: bool = False
    """One of those says "instead", and so has to take a line's place."""


TurnReading = Splitting | Holding | Dividing | NoSplit | Mustering | Musters | Moving | NoAttack | Engaging
BattleReading = Stepping | Striking | Carrying | HoldingFire | Summoning
Reading = TurnReading | BattleReading | Answering | Proposing | Staying | SigningOff | Sheet | play.PlayOrder


@dataclass(frozen=True, slots=True)
class Loose:
    """Every reading of an order that cannot be put in the standard form without a position."""

    text: str
    readings: tuple[Reading, ...]

    def __str__(self) -> str:
        return self.text


def readings_of(order: object) -> tuple[object, ...]:
    """A standard order is its own only reading."""
    return order.readings if isinstance(order, Loose) else (order,)


def may_be(order: object, kind: UnionType | type) -> bool:
    return any(isinstance(reading, kind) for reading in readings_of(order))


_PHASES: dict[type, str] = {
    Splitting: "split",
    Moving: "move",
    Mustering: "muster",
    Stepping: "maneuver",
    Striking: "strike",
}


def phase_of(reading: object) -> str:
    """The phase in which it has a legion or a character do something. Empty for any other order."""
    return reading.PHASE if isinstance(reading, BaseOrder) else _PHASES.get(type(reading), "")


def may_be_in(order: object, *phases: str) -> bool:
    return any(phase_of(reading) in phases for reading in readings_of(order))


def strikers_of(reading: object) -> tuple[Piece, ...]:
    if isinstance(reading, play.Strike):
        return (Piece.named(reading.striker),)
    return reading.strikers if isinstance(reading, Striking) else ()


def only_ends(order: object) -> bool:
    """Whether it is `done` or other words for that, such as "That's all" or "Nobody else moves"."""
    return any(
        isinstance(x, play.Done | SigningOff) or x in (Staying(), HoldingFire()) for x in readings_of(order)
    )


def in_a_turn(order: object) -> play.TurnOrder | Loose | None:
    """An order with only the readings that a plan or `if roll` can hold, if it has any."""
    if not isinstance(order, Loose):
        return order if isinstance(order, play.TurnOrder) else None
    readings = tuple(x for x in order.readings if isinstance(x, TurnReading | Staying | play.TurnOrder))
    return replace(order, readings=readings) if readings else None
