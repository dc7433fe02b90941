"""What a seat or a GM can do. Each action is one step; `decide` says whether it is legal."""

from dataclasses import dataclass
from typing import Literal

from adjudicator.rules.masterboard import EntrySide

__all__ = [
    "Abandon",
    "Accept",
    "Acquire",
    "Action",
    "AddCharacter",
    "Carry",
    "Concede",
    "CorrectLegions",
    "Correction",
    "CreateLegion",
    "Decline",
    "DisbandLegion",
    "Eliminate",
    "EndManeuver",
    "EndMoves",
    "EndStrikes",
    "Engage",
    "Enter",
    "Fight",
    "FixDice",
    "Flee",
    "Give",
    "Move",
    "Mulligan",
    "Muster",
    "PlaceLegion",
    "PlacePiece",
    "Propose",
    "Reinforce",
    "Reinstate",
    "Reject",
    "RemoveCharacter",
    "RemovePiece",
    "Resign",
    "Roll",
    "SeatAction",
    "SetHits",
    "SetScore",
    "SlayPiece",
    "Split",
    "Step",
    "Stop",
    "Strike",
    "Summon",
    "Take",
    "Teleport",
]


@dataclass(frozen=True)
class Action:
    pass


@dataclass(frozen=True)
class SeatAction(Action):
    seat: str


@dataclass(frozen=True)
class Split(SeatAction):
    parent: str
    characters: tuple[str, ...]
    child: str | None = None


@dataclass(frozen=True)
class Roll(SeatAction):
    pass


@dataclass(frozen=True)
class Mulligan(SeatAction):
    pass


@dataclass(frozen=True)
class Move(SeatAction):
    legion: str
    land: int
    side: EntrySide | None = None


@dataclass(frozen=True)
class Teleport(SeatAction):
    legion: str
    land: int
    lord: str | None = None
    side: EntrySide | None = None


@dataclass(frozen=True)
class EndMoves(SeatAction):
    pass


@dataclass(frozen=True)
class Engage(SeatAction):
    land: int


@dataclass(frozen=True)
class Flee(SeatAction):
    pass


@dataclass(frozen=True)
class Fight(SeatAction):
    pass


@dataclass(frozen=True)
class Concede(SeatAction):
    pass


@dataclass(frozen=True)
class Propose(SeatAction):
    winner: str | None
    losses: tuple[str, ...] = ()


@dataclass(frozen=True)
class Accept(SeatAction):
    pass


@dataclass(frozen=True)
class Reject(SeatAction):
    pass


@dataclass(frozen=True)
class Enter(SeatAction):
    character: str
    hex: str


@dataclass(frozen=True)
class Step(SeatAction):
    origin: str
    hex: str


@dataclass(frozen=True)
class Abandon(SeatAction):
    character: str


@dataclass(frozen=True)
class EndManeuver(SeatAction):
    pass


@dataclass(frozen=True)
class Strike(SeatAction):
    hex: str
    target: str
    dice: int | None = None
    number: int | None = None
    """Giving `dice` or `number` declares a weaker strike."""


@dataclass(frozen=True)
class Carry(SeatAction):
    target: str


@dataclass(frozen=True)
class EndStrikes(SeatAction):
    pass


@dataclass(frozen=True)
class Summon(SeatAction):
    """In a battle the character then waits outside, for an `Enter`. So does a reinforcement."""

    character: str
    donor: str


@dataclass(frozen=True)
class Reinforce(SeatAction):
    character: str
    shown: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Acquire(SeatAction):
    character: str


@dataclass(frozen=True)
class Decline(SeatAction):
    what: Literal["acquire", "summon", "reinforce", "carry"]


@dataclass(frozen=True)
class Muster(SeatAction):
    legion: str
    character: str | None
    """None gives up this legion's muster."""
    shown: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Take(SeatAction):
    count: int


@dataclass(frozen=True)
class Give(SeatAction):
    legions: tuple[str, ...]


@dataclass(frozen=True)
class Resign(SeatAction):
    pass


@dataclass(frozen=True)
class Correction(Action):
    """Done by the GM, or by the judge in the game's name."""


@dataclass(frozen=True)
class PlaceLegion(Correction):
    legion: str
    land: int


@dataclass(frozen=True)
class AddCharacter(Correction):
    legion: str
    character: str


@dataclass(frozen=True)
class RemoveCharacter(Correction):
    legion: str
    character: str


@dataclass(frozen=True)
class CreateLegion(Correction):
    """For whichever seat has that marker free."""

    legion: str
    land: int
    characters: tuple[str, ...]


@dataclass(frozen=True)
class DisbandLegion(Correction):
    legion: str


@dataclass(frozen=True)
class CorrectLegions(Correction):
    """Sets what some legions of one seat hold. The other seats do not learn which."""

    contents: tuple[tuple[str, tuple[str, ...]], ...]


@dataclass(frozen=True)
class SetScore(Correction):
    seat: str
    score: int


@dataclass(frozen=True)
class SetHits(Correction):
    hex: str
    hits: int


@dataclass(frozen=True)
class PlacePiece(Correction):
    origin: str
    hex: str


@dataclass(frozen=True)
class RemovePiece(Correction):
    hex: str
    character: str | None = None
    """If given, it has to be the one on that hex."""


@dataclass(frozen=True)
class SlayPiece(Correction):
    hex: str
    character: str | None = None


@dataclass(frozen=True)
class FixDice(Correction):
    rolls: tuple[int, ...]


@dataclass(frozen=True)
class Eliminate(Correction):
    seat: str


@dataclass(frozen=True)
class Reinstate(Correction):
    seat: str


@dataclass(frozen=True)
class Stop(Correction):
    """Ends the game now: as a draw, or scored by rule 9.6."""

    draw: bool = False
    seats: tuple[str, ...] = ()
    """The seats that share the draw, or else the winner. A seat stands for its partner too."""
