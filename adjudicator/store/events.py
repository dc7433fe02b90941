"""Events that run themselves: what is to be played, who has entered, and the rounds so far."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Literal

from sqlalchemy import Connection, event
from sqlalchemy.orm.attributes import get_history
from sqlmodel import Field, Session, col, select, update

from adjudicator.store.base import TableRow
from adjudicator.store.game_values import GameOptions
from adjudicator.store.games import GameRow, Member
from adjudicator.store.json_columns import json_field
from adjudicator.store.late_types import StoredOrders

Format = Literal["heats", "knockout", "ladder"]
Stage = Literal["heat", "semifinal", "final", "knockout", "ladder"]


@dataclass(frozen=True)
class EventPlan:
    format: Format = "heats"
    variant: str = "standard"
    table: int = 4
    """The entries at one table. In Titan Twins an entry is a pair."""
    rounds: int = 2
    """The number of heats."""
    advance: int = 4
    """How many go on from the heats. More than fit one table play semifinals. With 0 there is no final."""
    round_days: int = 0
    """A round's last day is so many days after its first. With 0 it has none."""
    pause: timedelta = timedelta(days=2)
    """Between the end of a round and the start of the next."""
    reach: int = 3
    """How many rungs up a ladder's challenge may go."""
    by_invitation: bool = False
    """Only the organiser enters people."""


@dataclass(frozen=True)
class Result:
    """How one entry did in one game."""

    entry: int
    place: int
    won: bool = False
    points: float = 0
    titans: int = 0
    """Slain."""
    absent: bool = False
    """It never came, gave up its seat or forfeited."""
    counts: bool = True
    """False if the game ended before anybody had moved."""


@dataclass(frozen=True)
class Table:
    entries: tuple[int, ...]
    """In the order of the colours. A table of one is a bye."""
    state: Literal["waiting", "playing", "over", "void"] = "waiting"
    game: int | None = None
    results: tuple[Result, ...] = ()
    forfeits: tuple[int, ...] = ()
    ended_at: datetime | None = None
    rulings: int = 0
    """How many the game had when `results` were read. With `ended_at`, this shows if they are out of date."""

    @property
    def counts(self) -> bool:
        return self.state != "void" and all(x.counts for x in self.results)


@dataclass(frozen=True)
class Round:
    """All of a ladder's challenges are one round."""

    stage: Stage
    tables: tuple[Table, ...]
    left_out: tuple[int, ...] = ()
    """The entries that it was seated without, because they had withdrawn."""
    qualified: tuple[int, ...] = ()
    """Who had earned a seat in it, by the results as the organiser last accepted them."""
    by_hand: bool = False
    """The organiser has changed its seating."""
    lost_swaps: bool = False
    """It was seated afresh after the organiser's last swap."""
    starts_at: datetime | None = None
    """None while it waits for `event start`."""
    begun: bool = False
    last_day: date | None = None


@dataclass(frozen=True)
class Request:
    """An order of an organiser who plays, which waits for consent. Its number is its place, from 1."""

    orders: StoredOrders
    """The one order. Empty once it is settled, and so is `text`."""
    text: str
    asked: tuple[int, ...]
    """The entries that can consent."""
    basis: str
    """A digest of what the order would do."""
    until: datetime
    by_organiser: bool
    """Otherwise it is the operator's."""
    games: tuple[int, ...] = ()
    """The ids of the games that it is about. It lapses when the result of one changes."""


class EventRow(TableRow, table=True):
    __tablename__ = "event"

    id: int = Field(default=None, primary_key=True)
    name: str = Field(unique=True)
    status: str = "open"  # open, running, finished, or ended by its organiser
    organiser: str | None = None  # an address; none for the operator
    seed: str  # of its die; a secret until the event is over
    plan: EventPlan = json_field(EventPlan, EventPlan())
    options: GameOptions = json_field(GameOptions, GameOptions())  # of each game
    seeding: tuple[int, ...] = json_field(tuple[int, ...], ())  # the entries, the best rated first
    rounds: tuple[Round, ...] = json_field(tuple[Round, ...], ())
    requests: tuple[Request, ...] = json_field(tuple[Request, ...], ())
    winner: int | None = None  # the entry that was announced
    asked: str = ""  # a digest of what the organiser was last asked to settle
    due_at: datetime | None = None  # when the judge must next look at it


class Entrant(TableRow, table=True):
    """A person in an event. The two of a Titan Twins pair have the same entry number."""

    id: int = Field(default=None, primary_key=True)
    event_id: int = Field(foreign_key="event.id", ondelete="CASCADE", index=True)
    entry: int
    address: str | None  # none for somebody who has been forgotten
    person_id: int | None = Field(default=None, foreign_key="person.id", ondelete="SET NULL", index=True)
    awaits: str = ""  # the address of a partner who has yet to agree; until then this is no entry
    withdrawn: bool = False
    absent_from: int | None = None  # the game's id, if the judge withdrew them for an absence from it


def name_key(name: str) -> str:
    """Capitals, spaces and punctuation make no difference in an event's name."""
    return "".join(filter(str.isalnum, name.casefold()))


def all_events(session: Session) -> list[EventRow]:
    return list(session.exec(select(EventRow).order_by(col(EventRow.id))))


def events_due(session: Session, now: datetime) -> list[str]:
    return list(session.exec(select(EventRow.name).where(col(EventRow.due_at) <= now)))


def follow_address(session: Session, old_person: int, member: Member, in_all_events: bool) -> None:
    """A member's new address is also theirs in their game's event, or in all once the old one is given up."""
    label = session.get_one(GameRow, member.game_id).options.event
    if member.role == "gm" and (row := event_named(session, label)) and row.organiser:
        row.organiser = member.address
    theirs = select(Entrant, EventRow.name).join(EventRow).where(Entrant.person_id == old_person)
    for entrant, name in session.exec(theirs).all():
        if in_all_events or name == label:
            entrant.person_id, entrant.address = member.person_id, member.address


def event_named(session: Session, name: str) -> EventRow | None:
    names = session.exec(select(EventRow.id, EventRow.name))
    found = next((number for number, known in names if name_key(known) == name_key(name)), None)
    return session.get(EventRow, found) if found else None


# Listening to the row means that no way to end, reopen or void a game can forget its event.
@event.listens_for(GameRow, "after_update")
def _wake_event(_: object, connection: Connection, row: GameRow) -> None:
    watched = ("status", "ended_at", "rulings") if row.status == "ended" else ("status",)
    if row.options.event and any(get_history(row, column).has_changes() for column in watched):
        its_event = update(EventRow).where(col(EventRow.name) == row.options.event)
        connection.execute(its_event.values(due_at=row.created_at))
