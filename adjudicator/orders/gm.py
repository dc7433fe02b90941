"""The GM's commands."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import date, timedelta

from adjudicator.durations import spell_duration
from adjudicator.orders.ahead import AheadOrder
from adjudicator.orders.anytime import AnytimeOrder
from adjudicator.orders.loose import Loose
from adjudicator.orders.play import PlayOrder
from adjudicator.orders.spelling import clause, spell, with_text

PlayerOrder = PlayOrder | Loose | AnytimeOrder | AheadOrder
CAPTAIN = "captain"


@dataclass(frozen=True, slots=True)
class Command(ABC):
    reason: str = field(default="", kw_only=True)

    @abstractmethod
    def words(self) -> str:
        """The canonical form without the reason."""

    def __str__(self) -> str:
        return spell(self.words(), clause("because", self.reason))


@dataclass(frozen=True, slots=True)
class Rewind(Command):
    entry: int
    fresh_dice: bool = False

    def words(self) -> str:
        return spell("rewind", self.entry, "fresh dice" if self.fresh_dice else None)


@dataclass(frozen=True, slots=True)
class RewindTurn(Command):
    turn: int
    seat: str
    fresh_dice: bool = False

    def words(self) -> str:
        return spell("rewind turn", self.turn, self.seat, "fresh dice" if self.fresh_dice else None)


@dataclass(frozen=True, slots=True)
class Allow(Command):
    seat: str
    number: int

    def words(self) -> str:
        return f"allow {self.seat} {self.number}"


@dataclass(frozen=True, slots=True)
class PlaceLegion(Command):
    legion: str
    land: int

    def words(self) -> str:
        return f"place {self.legion} at {self.land}"


@dataclass(frozen=True, slots=True)
class PlaceCharacter(Command):
    origin: str
    to: str

    def words(self) -> str:
        return f"place {self.origin} at {self.to}"


@dataclass(frozen=True, slots=True)
class Add(Command):
    character: str
    legion: str

    def words(self) -> str:
        return f"add {self.character} to {self.legion}"


@dataclass(frozen=True, slots=True)
class Remove(Command):
    character: str
    legion: str

    def words(self) -> str:
        return f"remove {self.character} from {self.legion}"


@dataclass(frozen=True, slots=True)
class RemoveAt(Command):
    hex: str
    character: str | None = None

    def words(self) -> str:
        return spell("remove", self.character and f"{self.character} at", self.hex)


@dataclass(frozen=True, slots=True)
class Slay(Command):
    hex: str
    character: str | None = None

    def words(self) -> str:
        return spell("slay", self.character and f"{self.character} at", self.hex)


@dataclass(frozen=True, slots=True)
class CreateLegion(Command):
    legion: str
    land: int
    characters: tuple[str, ...]

    def words(self) -> str:
        return spell("create", self.legion, "at", f"{self.land}:", self.characters)


@dataclass(frozen=True, slots=True)
class Disband(Command):
    legion: str

    def words(self) -> str:
        return f"disband {self.legion}"


@dataclass(frozen=True, slots=True)
class Correct(Command):
    """Its words are a secret of the seat's."""

    contents: tuple[tuple[str, tuple[str, ...]], ...]

    def words(self) -> str:
        return "correct " + "; ".join(spell(f"{legion}:", names) for legion, names in self.contents)


@dataclass(frozen=True, slots=True)
class Score(Command):
    seat: str
    points: int

    def words(self) -> str:
        return f"score {self.seat} {self.points}"


@dataclass(frozen=True, slots=True)
class Hits(Command):
    hex: str
    hits: int

    def words(self) -> str:
        return f"hits {self.hex} {self.hits}"


@dataclass(frozen=True, slots=True)
class Dice(Command):
    rolls: tuple[int, ...]

    def words(self) -> str:
        return spell("dice", self.rolls)


@dataclass(frozen=True, slots=True)
class Uphold(Command):
    appeal: int

    def words(self) -> str:
        return f"uphold {self.appeal}"


@dataclass(frozen=True, slots=True)
class Deny(Command):
    appeal: int

    def words(self) -> str:
        return f"deny {self.appeal}"


@dataclass(frozen=True, slots=True)
class As(Command):
    seat: str
    order: PlayerOrder

    def words(self) -> str:
        return f"as {self.seat}: {self.order}"


@dataclass(frozen=True, slots=True)
class Resend(Command):
    seat: str

    def words(self) -> str:
        return f"resend {self.seat}"


@dataclass(frozen=True, slots=True)
class Replace(Command):
    seat: str
    player: str
    """An address or `CAPTAIN`."""
    name: str = ""

    def words(self) -> str:
        return f"replace {self.seat} with {f'{self.name} <{self.player}>' if self.name else self.player}"


@dataclass(frozen=True, slots=True)
class Eliminate(Command):
    seat: str

    def words(self) -> str:
        return f"eliminate {self.seat}"


@dataclass(frozen=True, slots=True)
class Extend(Command):
    by: timedelta

    def words(self) -> str:
        return f"extend {spell_duration(self.by)}"


@dataclass(frozen=True, slots=True)
class Pause(Command):
    until: date

    def words(self) -> str:
        return f"pause until {self.until}"


@dataclass(frozen=True, slots=True)
class Resume(Command):
    def words(self) -> str:
        return "resume"


@dataclass(frozen=True, slots=True)
class EndGame(Command):
    draw: bool = False
    seats: tuple[str, ...] = ()
    """The winner, or those who draw."""

    def words(self) -> str:
        named = clause("between" if self.draw else "winner", " and ".join(self.seats))
        return spell("end game", "draw" if self.draw else None, named)


@dataclass(frozen=True, slots=True)
class Announce(Command):
    text: str
    """Whole, even where it ends in the `because ...` that gave the reason."""

    def words(self) -> str:
        return with_text("announce", self.text)

    def __str__(self) -> str:
        return self.words() if self.reason in self.text else f"{self.words()}\nbecause {self.reason}"


@dataclass(frozen=True, slots=True)
class Log(Command):
    entry: int | None = None

    def words(self) -> str:
        return spell("log", self.entry)


@dataclass(frozen=True, slots=True)
class Peek(Command):
    legion: str | None = None
    position: bool = False
    """As a position file."""
    appeal: int | None = None
    """The refusal that goes with this appeal."""

    def words(self) -> str:
        if self.appeal is not None:
            return f"peek appeal {self.appeal}"
        return spell("peek", "position" if self.position else self.legion)


@dataclass(frozen=True, slots=True)
class ShowMail(Command):
    seat: str
    number: int

    def words(self) -> str:
        return f"mail {self.seat} {self.number}"


@dataclass(frozen=True, slots=True)
class AddObserver(Command):
    address: str

    def words(self) -> str:
        return f"observer add {self.address}"


@dataclass(frozen=True, slots=True)
class RemoveObserver(Command):
    address: str

    def words(self) -> str:
        return f"observer remove {self.address}"


GmOrder = (
    Rewind
    | RewindTurn
    | Allow
    | PlaceLegion
    | PlaceCharacter
    | Add
    | Remove
    | RemoveAt
    | Slay
    | CreateLegion
    | Disband
    | Correct
    | Score
    | Hits
    | Dice
    | Uphold
    | Deny
    | As
    | Resend
    | Replace
    | Eliminate
    | Extend
    | Pause
    | Resume
    | EndGame
    | Announce
    | Log
    | Peek
    | ShowMail
    | AddObserver
    | RemoveObserver
)
