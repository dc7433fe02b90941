"""The events, the lobby and the standby list, as one signed-in person may see them."""

from contextlib import suppress
from dataclasses import dataclass

from sqlmodel import col, select

from adjudicator.addresses import same_mailbox
from adjudicator.errors import OperatorError
from adjudicator.judge.across_games.overview import vacant_seats
from adjudicator.judge.events import desk, entries, ladders, views
from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.judge.lobby import forming
from adjudicator.judge.open_game import Context, GameRows
from adjudicator.judge.standbys import roster
from adjudicator.store.events import all_events
from adjudicator.store.games import GameRow, Member
from adjudicator.store.people import Person


@dataclass(frozen=True)
class MyEvent:
    id: int
    seen: views.EventView
    is_organiser: bool
    is_over: bool
    in_pairs: bool
    has_partner: bool
    """Whether somebody has asked the reader to be their partner."""
    entrants: dict[int, str]
    """Those who have not withdrawn, by entry."""
    entry: int | None
    """The reader's own, unless withdrawn."""
    may_enter: bool
    is_open: bool
    opponents: tuple[int, ...]
    """Whom the reader can challenge."""

    @property
    def stage(self) -> str:
        """Changes with each round, so that a button for one round does nothing to the next."""
        return f"{self.id}/{len(self.seen.rounds)}"


@dataclass(frozen=True)
class LobbyGame:
    """It names nobody, like the lobby's mail."""

    name: str
    terms: str
    is_forming: bool
    seats: int
    taken: int
    is_mine: bool
    is_invited: bool
    has_room: bool
    vacant: tuple[str, ...]


def organises(context: Context, person: Person) -> bool:
    in_charge = (context.config.operator, *(row.organiser for row in all_events(context.session)))
    as_gm = select(Member.id).where(Member.person_id == person.id, Member.role == "gm")
    is_named = any(same_mailbox(x, person.mailbox) for x in in_charge if x)
    return is_named or bool(context.session.exec(as_gm.limit(1)).first())


def events(context: Context, address: str) -> list[OpenEvent]:
    """The newest first."""
    return sorted(desk.visible(context, address), key=lambda event: -event.row.id)


def my_event(event: OpenEvent, address: str) -> MyEvent:
    is_organiser, own = event.is_run_by(address), event.entrant_at(address)
    entry = own.entry if own and own.entry in event.active else None
    is_open = False
    with suppress(OperatorError):
        entries.check_open(event)
        is_open = True
    is_ladder = event.plan.format == "ladder" and event.row.status == "running"
    has_partner = any(same_mailbox(x.awaits, address) for x in event.entrants if x.awaits)
    return MyEvent(
        event.row.id,
        views.view(event, is_organiser),
        is_organiser,
        event.is_over,
        event.plan.variant == "twins",
        has_partner,
        {x: event.called(x, is_organiser) for x in event.active},
        entry,
        may_enter=is_open
        and not entry
        and bool(own or is_organiser or has_partner or not event.plan.by_invitation),
        is_open=is_open,
        opponents=tuple(ladders.opponents(event, entry)) if entry and is_ladder else (),
    )


def is_at_stage(context: Context, address: str, stage: str) -> bool:
    named = (x for x in events(context, address) if stage.startswith(f"{x.row.id}/"))
    return any(my_event(event, address).stage == stage for event in named)


def lobby(context: Context, address: str) -> list[LobbyGame]:
    current = select(GameRow).where(col(GameRow.status).in_(["forming", "running"])).order_by(GameRow.name)
    return [_in_lobby(GameRows(context, row), address) for row in context.session.exec(current).all()]


def _in_lobby(game: GameRows, address: str) -> LobbyGame:
    row, taken = game.row, len(game.players)
    is_invited = any(same_mailbox(x, address) for x in row.invited)
    is_forming = row.status == "forming"
    own = (x for x in (game.players if is_forming else game.members) if x.address)
    return LobbyGame(
        row.name,
        forming.describe(row),
        is_forming,
        row.seats,
        taken,
        any(same_mailbox(x.address or "", address) for x in own),
        is_invited,
        is_invited or row.seats - taken > len(row.invited),
        () if is_forming else tuple(vacant_seats(game)),
    )


def seats_on_offer(context: Context, person: Person) -> list[tuple[str, str, str]]:
    """For a standby: each seat's game, colour and terms."""
    games = [game for game in roster.games_with_offers(context) if roster.may_take(game, person)]
    return [(x.row.name, member.seat, forming.describe(x.row)) for x in games for member in roster.offered(x)]
