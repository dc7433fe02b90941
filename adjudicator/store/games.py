"""Games, the people in them, and their logs."""

import re
from datetime import datetime, timedelta

from sqlalchemy import Index, String, func
from sqlalchemy.orm import object_session
from sqlmodel import Field, Session, col, select

from adjudicator.errors import OperatorError
from adjudicator.store.base import TableRow
from adjudicator.store.game_values import (
    Appeal,
    Application,
    AwaitedConsent,
    Banks,
    Clock,
    FormerHolder,
    GameOptions,
    Progress,
    Span,
)
from adjudicator.store.json_columns import json_column, json_field
from adjudicator.store.late_types import OrdersAhead, StoredOrders, Terms, no_orders_ahead
from adjudicator.store.member_values import (
    Attendance,
    Confirmation,
    Delivery,
    EmptyMails,
    Settings,
    Submissions,
)
from adjudicator.store.people import Person

GAME_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,31}")
"""A name also names the folder of the game's archive."""
GAME_NAME_RULE = "1 to 32 letters, digits and hyphens, and starts with no hyphen"


class GameRow(TableRow, table=True):
    __tablename__ = "game"

    id: int = Field(default=None, primary_key=True)
    name: str = Field(unique=True)
    variant: str = "standard"
    seats: int
    status: str = Field(default="running", index=True)  # forming, running, ended, imported or void
    options: GameOptions = json_field(GameOptions, GameOptions())
    # In hex, the current one last. A game that is reopened after its end gets a new one.
    seeds: tuple[str, ...] = json_field(tuple[str, ...], ())
    epoch: int = 0
    trial: bool = False  # the operator chose the first seed
    created_at: datetime
    ended_at: datetime | None = None
    rulings: int = 0
    gm_seat: str = ""  # the seat that the GM plays or has played; no change of address clears it
    # The GM is whoever the config names as the operator. None in a game from before revision 0003, until
    # the judge has compared the two.
    gm_is_operator: bool | None = False
    appeals: tuple[Appeal, ...] = json_field(tuple[Appeal, ...], ())
    pauses: tuple[Span, ...] = json_field(tuple[Span, ...], ())
    clock: Clock | None = json_field(Clock | None, None)
    banks: Banks | None = json_field(Banks | None, None)
    # granted by the GM, and not yet added to a clock
    extension: timedelta = json_field(timedelta, timedelta())
    all_heard_at: datetime | None = None  # when every seat had answered a mail; no clock runs before
    roll_called: bool = False  # the seats that had not answered have been reminded
    digest_at: datetime | None = None
    archive_at: datetime | None = None  # when its archive is next to be built
    archive_trouble: str = ""  # why the archive could not be written
    last_mail_due: bool = False  # the reports of its end wait for the archive
    from_backup: bool = False  # restored from a backup, and not yet given a new seed
    restored_at: datetime | None = None
    frozen_at: datetime | None = None  # since when the GM has stopped all play
    captain_since: datetime | None = None  # since when the game has been waiting for the captain
    awaits_ruling: bool = False  # it is frozen because its last day ended in an appeal or an outage
    # waits for absent players, which put off the last day
    away_waits: tuple[Span, ...] = json_field(tuple[Span, ...], ())
    redacted: bool = False  # words have been removed from its rulings, and the log's hashes made anew
    invited: tuple[str, ...] = json_field(tuple[str, ...], ())  # the addresses for which seats are kept
    applications: tuple[Application, ...] = json_field(tuple[Application, ...], ())
    former_holders: tuple[FormerHolder, ...] = json_field(tuple[FormerHolder, ...], ())  # the earliest first
    awaits_consent: AwaitedConsent | None = json_field(AwaitedConsent | None, None)
    progress: Progress | None = json_field(Progress | None, None)
    review_at: datetime | None = None  # when the GM is next told if the game needs attention
    # In an imported game, which has no addresses to tell by, the seats that people held at the end.
    people: tuple[str, ...] = json_field(tuple[str, ...], ())
    due_at: datetime | None = Field(default=None, index=True)  # when the judge must next look at it


event_of = func.json_extract(col(GameRow.options), "$.event", type_=String)
"""A game's event, for queries."""


class Member(TableRow, table=True):
    """A player, the GM or an observer of one game."""

    id: int = Field(default=None, primary_key=True)
    game_id: int = Field(foreign_key="game.id", index=True)
    role: str  # player, gm, observer, or gone for one who has left
    seat: str = ""
    address: str | None = Field(default=None, index=True)  # none for the captain, or a GM without mail
    person_id: int | None = Field(default=None, foreign_key="person.id", index=True)
    new_address: str | None = None  # confirmed from the old address, not yet from this one
    generation: int = 0  # only keys of this generation are alive
    handovers: int = 0  # how often the seat has passed to somebody else
    entrant: str = ""  # a random word that a person has in all games of one event

    settings: Settings = json_field(Settings, Settings())
    ahead: OrdersAhead = Field(default_factory=no_orders_ahead, sa_column=json_column(OrdersAhead))
    delivery: Delivery = json_field(Delivery, Delivery())
    attendance: Attendance = json_field(Attendance, Attendance())
    submissions: Submissions = json_field(Submissions, Submissions())
    empty_mails: EmptyMails = json_field(EmptyMails, EmptyMails())

    @property
    def person(self) -> Person | None:
        """Whoever has its address. A newcomer gets one when the game is saved."""
        session = object_session(self)
        return session.get(Person, self.person_id) if session and self.person_id else None

    @property
    def name(self) -> str:
        return person.name if (person := self.person) else self.settings.name

    @property
    def zone(self) -> str:
        return (person.zone if (person := self.person) else "") or self.settings.zone


class LogEntry(TableRow, table=True):
    __tablename__ = "log_entry"

    game_id: int = Field(foreign_key="game.id", primary_key=True)
    number: int = Field(primary_key=True)
    text: str  # exactly as hashed


class Snapshot(TableRow, table=True):
    """A game's position after its last final entry. A cache: any row may be deleted."""

    game_id: int = Field(foreign_key="game.id", primary_key=True)
    format: int
    text: str


class EarlierSnapshot(TableRow, table=True):
    """One of the last few that are kept, from which the board page steps through the news. Also a cache."""

    __tablename__ = "earlier_snapshot"

    game_id: int = Field(foreign_key="game.id", primary_key=True, ondelete="CASCADE")
    entry: int = Field(primary_key=True)
    log: int  # no public event in it has a higher number
    format: int
    text: str


class Key(TableRow, table=True):
    """What a reply that carries this key answers."""

    token: str = Field(primary_key=True)
    member_id: int | None = Field(default=None, foreign_key="member.id")  # none in the lobby
    generation: int = 0
    address: str  # where it was sent, and so the only address that may use it
    issued_at: datetime
    moment: str = ""
    terms: Terms | None = json_field(Terms | None, None)
    sheet: str = ""  # the order sheet as its report printed it
    offer: int = 0  # the number of the member's offer that `yes` carries out
    confirms: Confirmation = json_field(Confirmation, Confirmation())


class Received(TableRow, table=True):
    """A player's mail as the judge read it, with its refusal if it had one."""

    __table_args__ = (Index("ix_received_refusal", "member_id", "refusal"),)

    member_id: int = Field(foreign_key="member.id", primary_key=True)
    number: int = Field(primary_key=True)
    arrived_at: datetime = Field(index=True)
    text: str
    understood: str
    log: int  # the last public log number after it
    moment: str
    refusal: int | None = None
    rule: str = ""
    why: str = ""
    refused_order: str = ""  # for the GM to read
    # If the GM may overrule the refusal: the play orders that fell with it, the refused order last.
    attempt: StoredOrders = json_field(StoredOrders, ())


KEEP_ANSWERED = timedelta(days=1)
"""The longest span that a limit counts over."""


class Answered(TableRow, table=True):
    """An answer sent in the last day, for the limits per sender."""

    __table_args__ = (Index("ix_answered_address", "address", "kind", "at"),)

    id: int = Field(default=None, primary_key=True)
    address: str
    kind: str
    at: datetime = Field(index=True)


def game_named(session: Session, name: str) -> GameRow | None:
    return session.exec(select(GameRow).where(GameRow.name == name.strip().lower())).first()


def existing_game(session: Session, name: str) -> GameRow:
    """For the operator's commands. A name that is not ASCII may hold text that SQLite cannot take."""
    if not (row := game_named(session, name) if name.isascii() else None):
        raise OperatorError(f"There is no game named {name!r}. `adjudicator game list` lists them.")
    return row


def members_of(session: Session, game_id: int) -> list[Member]:
    return list(session.exec(select(Member).where(Member.game_id == game_id).order_by(col(Member.id))))


def people_of(session: Session, game_id: int) -> list[Person]:
    return list(session.exec(select(Person).join(Member).where(Member.game_id == game_id).distinct()))


def log_texts(session: Session, game_id: int, start: int = 0) -> list[str]:
    texts = select(LogEntry.text).where(LogEntry.game_id == game_id, LogEntry.number >= start)
    return list(session.exec(texts.order_by(col(LogEntry.number))))
