"""The structured values that a game keeps in JSON columns.

They are frozen, so a row changes only by assignment. A field added later needs a default.
"""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import Literal, Self

from adjudicator.store.late_types import StoredOrder


@dataclass(frozen=True)
class GameOptions:
    allowed: timedelta = timedelta(days=3)
    """The time for one decision, or with a bank for one that no bank runs for. Zero turns the clock off."""
    bank: timedelta = timedelta()
    """What each player's time bank starts with. Zero for fixed deadlines."""
    increment: timedelta = timedelta(hours=12)
    """What a decision adds to a bank."""
    bank_cap: timedelta = timedelta()
    """The most that a bank can hold. Zero for as much as it starts with."""
    skip_weekends: bool = False
    """No clock runs on Saturdays and Sundays, in the game's time zone."""
    reminder: timedelta = timedelta(days=1)
    """How long before the deadline a reminder is sent."""
    grace: timedelta = timedelta(hours=12)
    when_late: Literal["captain", "wait"] = "captain"
    misses: int = 3
    """How many missed deadlines in a row before the GM is told, and the seat is offered."""
    standbys: bool = True
    """A silent player's seat is offered to the standby list, and the captain holds it meanwhile."""
    away_days: int = 30
    """How many days a player may be away in a calendar year."""
    appeal_time: timedelta = timedelta(days=3)
    turn_limit: int | None = None
    last_day: date | None = None
    hints: bool = True
    deduction: bool = True
    timezone: str = "UTC"
    house: tuple[str, ...] = ()
    """The names of the house rules."""
    note: str = ""
    """The GM's own words for the first mail."""
    anonymous: bool = False
    event: str = ""
    replacement_time: timedelta = timedelta()
    """How long a resignation waits for somebody to take the seat."""
    public: bool = False
    """Its first mail said that visitors to the board page will see it when it is over."""
    reliability: int = 0
    """In per cent, the least with which somebody can join it in the lobby."""

    def __post_init__(self) -> None:
        if self.bank and not self.allowed:  # "no deadlines, but a bank" still means that there is a clock
            object.__setattr__(self, "allowed", GameOptions.allowed)

    def with_deadline(self, allowed: timedelta) -> Self:
        """Fixed deadlines, in place of any bank."""
        usual = GameOptions()
        return replace(
            self, allowed=allowed, bank=usual.bank, increment=usual.increment, bank_cap=usual.bank_cap
        )

    def with_bank(self, bank: timedelta, increment: timedelta | None, cap: timedelta | None) -> Self:
        increment = self.increment if increment is None else increment
        return replace(self, bank=bank, increment=increment, bank_cap=cap or timedelta())

    def bank_fault(self) -> str:
        if not self.bank and (self.bank_cap or self.increment != GameOptions.increment):
            return "An increment or a cap needs a bank, such as 7 days."
        if timedelta() < self.bank_cap < self.bank:
            return "A bank's cap cannot be less than the bank starts with."
        if max(self.bank, self.increment, self.bank_cap).days > 366:
            return "A bank, its increment and its cap can each be a year at most."
        return ""


@dataclass(frozen=True)
class Span:
    start: datetime
    end: datetime


@dataclass(frozen=True)
class Clock:
    """The clock of the decision that a person has been asked for. Letters are ids of outgoing mail."""

    member: int
    moment: str
    settled: int
    """The last final log entry when it was set."""
    report: int | None = None
    reminder: int | None = None
    refusal: int | None = None
    extension: timedelta = timedelta()
    gm_told: bool = False
    warned_of: datetime | None = None
    """When the grace period was to end, as things stood at the reminder."""


@dataclass(frozen=True)
class Banks:
    """The time banks of a game that has them."""

    left: dict[str, timedelta]
    """By seat, as of `since`."""
    running: str
    """The seat whose bank has run since then, if any."""
    since: datetime
    log: int
    """The last log number that has been counted."""
    report: int | None = None
    """The first letter to that seat since then. While it waits for SMTP, the bank does not run."""


@dataclass(frozen=True)
class Score:
    """What a finished game is worth to a seat in the standings."""

    place: int
    won: bool
    points: float
    played: bool = True
    absent: bool = False
    """Its player is last and has no points, whatever became of the seat."""


@dataclass(frozen=True)
class Progress:
    """How far a game has got, as anybody can see."""

    log: int
    since: datetime
    words: str
    awaited: tuple[str, ...] = ()
    """The people whom it may be waiting for."""
    vacated: tuple[str, ...] = ()
    out: tuple[str, ...] = ()
    extension: timedelta = timedelta()
    places: dict[str, int] = field(default_factory=dict)
    scores: dict[str, Score] | None = None
    """Once the game is over. Empty if it counts for nothing."""
    resigned: tuple[str, ...] = ()
    """Once it is over, the seats that resigned and that nobody took over."""
    pairs: tuple[tuple[str, ...], ...] = ()
    """Once it is over, the partners in Titan Twins."""
    absent: tuple[str, ...] = ()
    """Once it is over, the seats whose last holder never came, lost the seat by silence, or forfeited."""


@dataclass(frozen=True)
class FormerHolder:
    """Somebody from whom a seat has passed, with the deadlines that they kept and missed in it."""

    seat: str
    code: str | None
    """The person's `Person.code`. Empty if they are forgotten or unknown, and None for the captain."""
    kept: int = 0
    missed: int = 0


@dataclass(frozen=True)
class Appeal:
    number: int
    seat: str
    text: str
    stop: Span
    """The time for which the appeal stops the seat's clock."""
    open: bool = True
    moment: str = ""
    evidence: str = ""
    """The seat's last refusal, which may tell what a legion holds."""


@dataclass(frozen=True)
class Application:
    """Somebody's wish to take a vacant seat. Its number is its place among the game's, from 1."""

    seat: str
    address: str
    name: str = ""
    open: bool = True


@dataclass(frozen=True)
class AwaitedConsent:
    """A command that would give a GM who plays more time, and the ruling that asks the players about it."""

    ruling: int
    gm_seat: str
    command: StoredOrder
    until: datetime | None = None
    """When the request lapses. One that an older release stored has lapsed."""
    moment: str = ""
    """For a command about the present decision, the public moment at which it was given."""
