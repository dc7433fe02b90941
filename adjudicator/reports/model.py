"""All that goes into a report. Nothing here may hold more than its reader may know."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal
from zoneinfo import ZoneInfo

from adjudicator.fog import Knowledge, News, View
from adjudicator.orders import Order
from adjudicator.reports.blocks import Block

Fate = Literal["done", "held", "skipped", "previewed", "refused", "not run", "late"]


@dataclass(frozen=True, slots=True)
class Understood:
    order: str
    """In the standard form. Press and plans have several lines."""
    fate: Fate
    note: str = ""


@dataclass(frozen=True, slots=True)
class Refused:
    line: str
    text: str
    rule: str = ""
    number: int | None = None
    """Counted per seat; what an appeal and the GM's `allow` refer to. A typing mistake has none."""


@dataclass(frozen=True, slots=True)
class Answer:
    """To `help`, `rule`, `history`, `peek` and the like: the judge's own text, or a story to tell."""

    title: str
    text: str = ""
    story: News | None = None
    blocks: tuple[Block, ...] = ()
    """If there are any, a report shows these in the place of `text`."""
    view: View | None = None
    """The position that a preview led to."""
    query: Order | None = None


@dataclass(frozen=True, slots=True)
class Offer:
    """What the judge makes of a mail that it did not run. None of it happens until the writer answers."""

    number: int
    choices: tuple[tuple[str, ...], ...] = ()
    """Each is a reading, as standard orders. With none, there is only the question."""
    unplaced: tuple[str, ...] = ()
    question: str = ""
    view: View | None = None
    """The position to which the only choice would lead, and the story of that."""
    story: News | None = None
    ends_moves: bool = False
    """The only choice has no `done`, but leaves nothing to move."""

    @property
    def answers(self) -> list[str]:
        numbers = [str(number) for number in range(1, len(self.choices) + 1)]
        return [*(numbers if numbers[1:] else ["yes"]), "no"] if numbers else []


@dataclass
class Receipt:
    understood: list[Understood] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    refused: list[Refused] = field(default_factory=list)
    returned: list[str] = field(default_factory=list)
    """The lines that did not run, to come back as an order sheet."""
    answers: list[Answer] = field(default_factory=list)
    problem: str = ""
    """Why the mail as a whole did nothing: it was unreadable, held no orders, or came late."""
    unread: list[str] = field(default_factory=list)
    """The sentences that kept the mail from running, if nothing is offered."""
    offer: Offer | None = None
    """The offer that is open after this mail."""


@dataclass(frozen=True, slots=True)
class Press:
    sender: str
    to: str
    text: str


@dataclass(frozen=True, slots=True)
class Welcome:
    """Set in the first mail to a player, GM or observer."""

    commitment: str
    trial: bool
    """The operator chose the seed, and so can foresee the dice."""
    players: dict[str, str]
    """Who sits in each seat: "you", a name, "a player" or "the captain"."""
    house_rules: tuple[str, ...] = ()
    """Sentences on the clock, the GM and the game's options."""
    rule_changes: tuple[str, ...] = ()
    """The house rules that change the rules of play, each in words."""
    note: str = ""
    """The GM's own words."""


@dataclass(frozen=True, slots=True)
class Ending:
    seed: str
    last_hash: str
    places: dict[str, int]
    absent: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Report:
    game: str
    role: Literal["player", "gm", "observer"]
    view: View
    news: News
    now: datetime
    key: str = ""
    reply_to: str = ""
    """Where mailto: links go."""
    zone: ZoneInfo = field(default_factory=lambda: ZoneInfo("UTC"))
    deadline: datetime | None = None
    clock: str = ""
    """Why no deadline stands, if that needs saying: "The game is paused until ..."."""
    headline: str = ""
    """What this mail is for, if not a plain turn report: "Reminder", "Please confirm", "Appeal 3"."""
    notices: tuple[str, ...] = ()
    """The judge's own sentences, shown near the top. They may quote a person."""
    receipt: Receipt | None = None
    press: tuple[Press, ...] = ()
    memo: str = ""
    ahead: tuple[str, ...] = ()
    """The standing orders, held orders and plan in force, as order lines."""
    names: dict[str, str] = field(default_factory=dict)
    """People's, by seat and under "GM". They are anybody's text."""
    hints: bool = True
    knowledge: Knowledge | None = None
    """None if the game's options turn deduction off: then only the seat's own legions are listed."""
    html: bool = True
    full_detail: bool = False
    """Other seats' turns and battles are told die by die."""
    update: bool = False
    """The end of a turn is the only reason for it, so it tells the news and shows no position."""
    awaited: str = ""
    """What is asked of a reader whom play does not wait for: a ruling, or a confirmation."""
    welcome: Welcome | None = None
    ending: Ending | None = None
    board_link: str = ""
    offer: Offer | None = None
    held_recruits: dict[str, str] = field(default_factory=dict)
    """What each legion that has moved is to muster when the turn ends."""


@dataclass(frozen=True, slots=True)
class Letter:
    subject: str
    text: str
    html: str | None = None
    images: dict[str, bytes] = field(default_factory=dict)
    """PNGs by Content-ID."""
    sheet: tuple[str, ...] = ()
    """What "as on the sheet" means in a reply."""
