"""What a seat or a GM can do. Each action is one step; `decide` says whether it is legal."""

from dataclasses import dataclass
from typing import Literal, dataclass_transform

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


@dataclass_transform(frozen_default=True)
class Action:
    """Each subclass is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class SeatAction(Action):
    seat: str


class Split(SeatAction):
    parent: str
    characters: tuple[str, ...]
    child: str | None = None


class Roll(SeatAction):
    pass


class Mulligan(SeatAction):
    pass


class Move(SeatAction):
    legion: str
    land: int
    side: EntrySide | None = None


class Teleport(SeatAction):
    legion: str
    land: int
    lord: str | None = None
    side: EntrySide | None = None


class EndMoves(SeatAction):
    pass


class Engage(SeatAction):
    land: int


class Flee(SeatAction):
    pass


class Fight(SeatAction):
    pass


class Concede(SeatAction):
    pass


class Propose(SeatAction):
    winner: str | None
    losses: tuple[str, ...] = ()


class Accept(SeatAction):
    pass


class Reject(SeatAction):
    pass


class Enter(SeatAction):
    character: str
    hex: str


class Step(SeatAction):
    origin: str
    hex: str


class Abandon(SeatAction):
    character: str


class EndManeuver(SeatAction):
    pass


class Strike(SeatAction):
    hex: str
    target: str
    dice: int | None = None
    number: int | None = None
    """Giving `dice` or `number` declares a weaker strike."""


class Carry(SeatAction):
    target: str


class EndStrikes(SeatAction):
    pass


class Summon(SeatAction):
    """In a battle the character then waits outside, for an `Enter`. So does a reinforcement."""

    character: str
    donor: str


class Reinforce(SeatAction):
    character: str
    shown: tuple[str, ...] | None = None


class Acquire(SeatAction):
    character: str


class Decline(SeatAction):
    what: Literal["acquire", "summon", "reinforce", "carry"]


class Muster(SeatAction):
    legion: str
    character: str | None
    """None gives up this legion's muster."""
    shown: tuple[str, ...] | None = None


class Take(SeatAction):
    count: int


class Give(SeatAction):
    legions: tuple[str, ...]


class Resign(SeatAction):
    pass


class Correction(Action):
    """Done by the GM, or by the judge in the game's name."""


class PlaceLegion(Correction):
    legion: str
    land: int


class AddCharacter(Correction):
    legion: str
    character: str


class RemoveCharacter(Correction):
    legion: str
    character: str


class CreateLegion(Correction):
    """For whichever seat has that marker free."""

    legion: str
    land: int
    characters: tuple[str, ...]


class DisbandLegion(Correction):
    legion: str


class CorrectLegions(Correction):
    """Sets what some legions of one seat hold. The other seats do not learn which."""

    contents: tuple[tuple[str, tuple[str, ...]], ...]


class SetScore(Correction):
    seat: str
    score: int


class SetHits(Correction):
    hex: str
    hits: int


class PlacePiece(Correction):
    origin: str
    hex: str


class RemovePiece(Correction):
    hex: str
    character: str | None = None
    """If given, it has to be the one on that hex."""


class SlayPiece(Correction):
    hex: str
    character: str | None = None


class FixDice(Correction):
    rolls: tuple[int, ...]


class Eliminate(Correction):
    seat: str


class Reinstate(Correction):
    seat: str


class Stop(Correction):
    """Ends the game now: as a draw, or scored by rule 9.6."""

    draw: bool = False
    seats: tuple[str, ...] = ()
    """The seats that share the draw, or else the winner. A seat stands for its partner too."""
