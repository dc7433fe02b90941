"""The structured values that members, people and keys keep in JSON columns.

They are frozen, so a row changes only by assignment. A field added later needs a default.
"""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from adjudicator.store.game_values import Span
from adjudicator.store.late_types import Refused, StoredOrders, Terms, Understood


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
