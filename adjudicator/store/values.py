"""The structured values that games and members keep in JSON columns.

They are frozen, so a row changes only by assignment. A field added later needs a default.
"""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import TypeAdapter
from sqlalchemy import Column, Dialect, Text, TypeDecorator
from sqlmodel import Field

from adjudicator.orders import Order
from adjudicator.orders.codec import STORED, StoredOrders
from adjudicator.reports.model import Refused, Understood
from adjudicator.rules.position import Terms


class Json(TypeDecorator[Any]):
    impl = Text
    cache_ok = True

    def __init__(self, kind: Any = None) -> None:
        super().__init__()
        self._kind = kind

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        """Slow to build, and most commands read only a few columns."""
        return TypeAdapter(self._kind)

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return self._adapter.dump_json(value).decode()

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return self._adapter.validate_json(value)


def json_field(kind: Any, default: Any) -> Any:
    return Field(default=default, sa_column=Column(Json(kind), nullable=False))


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
class Bookmark:
    """The last event and the last ruling that somebody has been told of."""

    event: tuple[int, int] = (-1, 0)
    ruling: int = 0


@dataclass(frozen=True)
class Message:
    """Press."""

    sender: str
    to: str
    text: str
    at: datetime


@dataclass(frozen=True)
class Settings:
    name: str = ""
    """Only of a member without a person: a newcomer until the game is saved, or an imported player."""
    zone: str = "UTC"
    """The game's, for a person who has set none."""
    html: bool = True
    board: bool = True
    memo: str = ""
    full_detail: bool = False
    updates: bool = False
    """A report follows every turn, even one that asks nothing of the member."""


@dataclass(frozen=True)
class Footer:
    """The closing sentences that a person's mails share. Only their fingerprints are kept."""

    known: tuple[str, ...] = ()
    seen: dict[str, str] = field(default_factory=dict)
    """Those that have closed a mail but are not known yet, each with the decision of that mail."""


@dataclass(frozen=True)
class Decision:
    """Tells what a member faces now from what it faced earlier."""

    moment: str
    terms: Terms | None = None
    is_over: bool = False
    """The game has ended."""


@dataclass(frozen=True)
class Confirmation:
    """What a reply to one mail can confirm or answer."""

    orders: StoredOrders = ()
    all_games: bool = False
    """The new address to which the mail went is to serve for all of its person's games."""
    offered_to: str = ""
    """The other address from which a reply takes over the member's mail."""
    which_game: bool = False
    """A reply has to name the game that it is for."""
    held_lines: tuple[str, ...] = ()
    """The GM's lines as typed. They can be read only once their game, and so its rule set, is known."""
    event: str = ""
    """The event that the mail was about."""
    shown: str = ""
    """A digest of the things that the mail's question was about. If they change, it is asked afresh."""
    done: bool = False
    """Those orders have been carried out."""
    standby: bool = False
    """The mail was about the standby list, which answers replies even where there is no lobby."""


@dataclass(frozen=True)
class AwaitedConsent:
    """A command that would give a GM who plays more time, and the ruling that asks the players about it."""

    ruling: int
    gm_seat: str
    command: Annotated[Order, STORED]
    until: datetime | None = None
    """When the request lapses. One that an older release stored has lapsed."""
    moment: str = ""
    """For a command about the present decision, the public moment at which it was given."""


@dataclass(frozen=True)
class HeldBack:
    """A report that waits while its player goes on at the board page."""

    since: datetime
    until: datetime
    generation: int
    showing: Decision
    """What the page showed then. The report stops waiting once this or the keys' generation has changed."""


@dataclass(frozen=True)
class PostponedAnswer:
    """The `Receipt` of a mail whose answer waits for the captain's moves."""

    message_id: str
    understood: tuple[Understood, ...]
    passed_over: tuple[str, ...]
    refused: tuple[Refused, ...]
    returned: tuple[str, ...]
    problem: str
    unread: tuple[str, ...]
    answers: tuple[tuple[str, str, StoredOrders], ...]
    """Each answer's title and text, and the query if that is to be answered afresh at the sending."""


@dataclass(frozen=True)
class Delivery:
    """What a member has been told, and what waits to be told."""

    welcomed: bool = False
    told: Bookmark = Bookmark()
    surely_told: Bookmark = Bookmark()
    """What `told` was when the member last wrote. Anything sent since may never have arrived."""
    moment: str = ""
    """The moment of the member's newest report."""
    log: int = 0
    """The last log number in that report."""
    notices_sent: tuple[str, ...] = ()
    """The notices in that report, for the board page."""
    held_back: HeldBack | None = None
    at_the_board: bool = False
    """The member has sent orders from the page, and the reports that follow them have yet to go out."""
    postponed: tuple[PostponedAnswer, ...] = ()
    asked: Decision | None = None
    """The decision that its newest report asked about, while that is open."""
    due: bool = False
    untold: bool = False
    """Something has happened to its seat, which can wait for the end of an engagement."""
    turn_ended: bool = False
    """A turn has ended since its newest report, and it has asked for updates."""
    headline: str = ""
    notices: tuple[str, ...] = ()
    to_confirm: StoredOrders = ()
    press: tuple[Message, ...] = ()
    press_sent: tuple[Message, ...] = ()
    """The latest of the press sent since it last wrote, in case that has to be sent again."""
    conversations: tuple[Message, ...] = ()
    """The latest press to and from the member, for the board page."""
    thread: tuple[str, ...] = ()
    """Message-IDs."""
    bounced: bool = False


@dataclass(frozen=True)
class Attendance:
    heard: bool = False
    misses: int = 0
    """Deadlines missed in a row."""
    open_misses: int = 0
    """How many of those misses were at a decision that everybody knew was open."""
    kept: int = 0
    missed: int = 0
    """In all, this holder's deadlines for decisions that everybody knew were open."""
    offered_at: datetime | None = None
    """Since when the captain has held the seat of this silent player, and standbys may take it."""
    warning: int | None = None
    """The letter that told a player who had never answered that the seat would be offered."""
    gm_left: bool = False
    """The GM has given this seat up, so its holder is not the GM and has none of the GM's limits."""
    away: tuple[Span, ...] = ()
    extra_days: dict[int, int] = field(default_factory=dict)
    """By year, what the GM has added to the allowance."""
    put_off: dict[int, timedelta] = field(default_factory=dict)
    """By year, the time that a GM who plays has gained by their own commands."""
    resigned: bool = False
    leaving: Span | None = None
    """While its resignation waits for a replacement."""
    announced: datetime | None = None
    """The end of the last absence that the others were told of."""
    silent_since_restore: bool = False
    seated_at: datetime | None = None
    """When this holder took the seat over. None for its first."""

    @property
    def is_awaited(self) -> bool:
        """Whether the game's clock waits to hear from this player."""
        return (self.silent_since_restore or not self.heard) and not self.offered_at


@dataclass(frozen=True)
class Offer:
    """The judge's reading of a mail that it did not run, or its question about that mail."""

    number: int
    made_at: datetime
    generation: int
    decision: Decision | None
    """The offer lapses when this closes."""
    log: int
    """A seat's offer also lapses when the position changes within its decision, as by a GM's correction."""
    has_play: bool
    choices: tuple[StoredOrders, ...]
    """Each is a reading."""
    unplaced: tuple[str, ...]
    question: str
    sentences: tuple[str, ...]
    """What the mail said about play, to be read again together with the answer to a question."""

    @property
    def is_shown(self) -> bool:
        """One with no choice and no question only keeps a refused mail. Its refused lines are `unplaced`."""
        return bool(self.choices or self.question)


@dataclass(frozen=True)
class Submissions:
    """The orders that a member has sent so far."""

    mails: int = 0
    refusals: int = 0
    written: dict[str, datetime] = field(default_factory=dict)
    """By subject, when the newest of its recent orders was written."""
    sends: tuple[str, ...] = ()
    """The names of its latest Sends from the board page."""
    offers: int = 0
    offer: Offer | None = None
    """The latest, until it is answered or replaced. It may have lapsed."""


@dataclass(frozen=True)
class EmptyMails:
    """Counts mails without new orders, by which an automatic responder that marks nothing is recognised."""

    in_a_row: int = 0
    slips: str = ""
    """A digest of the mistyped lines in the last mail without good orders."""
    orders: str = ""
    """A digest of the last good orders."""
    unanswered_at: datetime | None = None
    """When the last mail came, if it was left unanswered."""
