"""How each game stands. An `Overview` never depends on whom a game has asked in secret."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement
from sqlmodel import col, func, select

from adjudicator.addresses import mailbox
from adjudicator.judge.members import attendance, names, people
from adjudicator.judge.open_game import Context, GameRows, OpenGame
from adjudicator.judge.results import finished
from adjudicator.judge.time import bank, clock, last_day, progress
from adjudicator.reports.wording import with_name
from adjudicator.store.game_values import Progress
from adjudicator.store.games import GameRow, Member
from adjudicator.store.people import Person

STALLED_AFTER = timedelta(days=14)
_NO_TROUBLE = frozenset({"paused", "away"})


@dataclass
class Overview:
    name: str
    variant: str
    seats: int
    status: str
    event: str
    progress: str = ""
    awaited: list[str] = field(default_factory=list)
    """In an engagement, both sides."""
    since: datetime | None = None
    deadline: datetime | None = None
    names: dict[str, str] = field(default_factory=dict)
    misses: dict[str, int] = field(default_factory=dict)
    flags: dict[str, list[str]] = field(default_factory=dict)
    """Each flag, with the seats that it is about, if any."""
    places: dict[str, int] = field(default_factory=dict)
    appeals: int = 0
    notices: int = 0
    """How many notices wait for a GM who has no address."""

    @property
    def needs_attention(self) -> bool:
        return bool(self.flags.keys() - _NO_TROUBLE)

    def awaited_in_words(self) -> str:
        return " or ".join(with_name(seat, self.names) for seat in self.awaited)

    def flags_in_words(self) -> str:
        return ", ".join(f"{flag} ({', '.join(who)})" if who else flag for flag, who in self.flags.items())

    def misses_in_words(self) -> str:
        return ", ".join(f"{seat} {count}" for seat, count in self.misses.items())

    def in_words(self, zone: str) -> str:
        words = [f"{self.name}: {self.progress}"]
        if self.awaited and self.since:
            words.append(f"Waiting for {self.awaited_in_words()} since {clock.spell(self.since, zone)}")
        parts = {
            "Deadline": self.deadline and clock.spell(self.deadline, zone),
            "Missed": self.misses_in_words(),
            "Note": self.flags_in_words(),
        }
        return ". ".join([*words, *(f"{label}: {text}" for label, text in parts.items() if text)]) + "."


def all_games(context: Context) -> list[Overview]:
    session = context.session
    is_simple = finished.IS_FINISHED & (func.json_array_length(GameRow.appeals) == 0)
    others = session.exec(select(GameRow).where(~is_simple)).all()
    listed = [*_finished(context, is_simple), *(overview(GameRows(context, row)) for row in others)]
    return sorted(listed, key=lambda game: game.name)


def _finished(context: Context, which: ColumnElement[bool]) -> Iterator[Overview]:
    """What `overview` gives for finished games without appeals, in a few queries for all of them."""
    notices = func.json_array_length(Member.delivery, "$.notices")
    unmailed = select(Member.game_id, notices).where(Member.role == "gm", col(Member.address).is_(None))
    waiting = dict(context.session.exec(unmailed).all())
    for game in finished.games(context, which):
        end, shown = game.end, {x.seat or "GM": x.name for x in game.holders.values() if x.name}
        seen = Overview(game.name, game.variant, game.seats, game.status, game.event, end.words, names=shown)
        seen.since, seen.places, seen.notices = end.since, end.places, waiting.get(game.id) or 0
        yield seen


def games_of(context: Context, address: str, role: str) -> Iterator[tuple[GameRows, Member]]:
    """The games that are not over in which an address has this role."""
    games = select(GameRow, Member).join(Member).join(Person).order_by(GameRow.name)
    own = Person.mailbox == mailbox(address), Member.role == role, people.NOT_OVER
    for row, member in context.session.exec(games.where(*own)).all():
        yield GameRows(context, row), member


def is_asked(game: GameRows, member: Member) -> bool:
    """A secret of that member's, so it is no part of an `Overview`."""
    on_the_clock = game.row.clock and game.row.clock.member == member.id
    return bool(on_the_clock or member.delivery.asked) and not (
        game.row.frozen_at or member.attendance.leaving
    )


def progress_of(game: GameRows) -> Progress:
    """A game that was imported, or not played since an upgrade, has to be loaded."""
    return game.row.progress or progress.of(OpenGame(game.context, game.row))


def overview(game: GameRows) -> Overview:
    row = game.row
    seen = Overview(row.name, row.variant, row.seats, row.status, row.options.event)
    if row.status == "forming":
        seen.progress, seen.since = f"{len(game.players)} of {row.seats} seats taken", row.created_at
        return seen
    if row.status == "void":
        seen.progress = "counts for nothing"
        return seen
    now, appeals = progress_of(game), sum(appeal.open for appeal in row.appeals)
    seen.progress, seen.since, seen.places, seen.names = now.words, now.since, now.places, names.shown(game)
    seen.notices = 0 if game.gm.address else len(game.gm.delivery.notices)
    if row.status == "running":
        playing = [x for x in game.players if x.address and x.seat not in (*now.out, *now.vacated)]
        seen.awaited = list(now.awaited)
        seen.misses = {x.seat: x.attendance.open_misses for x in playing if x.attendance.open_misses}
        seen.deadline, late_at = _deadline(game, now)
        seen.flags = _flags(game, now, playing, late=bool(late_at and late_at <= game.now))
    if appeals:
        seen.flags["appeal"], seen.appeals = [], appeals
    return seen


def vacant_seats(game: GameRows) -> list[str]:
    """The seats that a person has left, and that are still in the game."""
    now = progress_of(game)
    left = [x.seat for x in game.players if x.attendance.leaving or (x.generation and not x.address)]
    seats = [x.seat for x in game.players if x.seat in (*left, *now.vacated) or x.attendance.offered_at]
    return [] if now.places else [seat for seat in seats if seat not in now.out]


def whose_deadline(game: OpenGame) -> str:
    """Whom the game waits for and until when, with any extension that the clock has yet to take."""
    start, row, now = game.checkpoint(), game.row, progress.of(game)
    row.progress = now = replace(now, extension=now.extension + row.extension)
    row.banks = banks = clock.banks_now(game)
    if banks and banks.running:
        row.banks = bank.with_time(banks, banks.running, banks.left[banks.running] + row.extension)
    deadline, _ = _deadline(game, now)
    game.go_back(start)
    if not now.awaited:
        return "The game waits for no person just now."
    until = f", now until {clock.spell(deadline, game.gm.zone)}" if deadline else ""
    return f"The game waits for {' or '.join(now.awaited)}{until}."


def _deadline(game: GameRows, now: Progress) -> tuple[datetime | None, datetime | None]:
    """The deadline and the end of its grace period. If either of two seats may have been asked, the later."""
    row, awaited = game.row, [x for x in game.players if x.seat in now.awaited]
    if not (awaited and row.options.allowed and row.all_heard_at) or row.frozen_at:
        return None, None
    if any(member.delivery.bounced for member in awaited):
        return None, None
    start, allowed = max(now.since, row.all_heard_at), row.options.allowed + now.extension
    is_known = not row.banks or now.awaited == (row.banks.running,)
    if row.banks and is_known:
        start, allowed = clock.bank_started(game, row.banks), row.banks.left[row.banks.running]
    elif row.banks:  # which of the two banks is running is not public yet, so either may be full
        allowed += len(awaited) * bank.cap(row.options)
    deadline, late_at = (
        max(clock.run_for(start, time, clock.stops(game, member)) for member in awaited)
        for time in (allowed, allowed + row.options.grace)
    )
    return deadline if is_known else None, late_at


def _flags(game: GameRows, now: Progress, playing: list[Member], late: bool) -> dict[str, list[str]]:
    row = game.row
    awaited = [x for x in playing if x.seat in now.awaited]
    excused = row.frozen_at or any(clock.current(clock.stops(game, x), game.now) for x in awaited)
    start, allowed = row.restored_at or row.created_at, row.options.allowed or STALLED_AFTER
    had_time = [x for x in playing if game.now > max(start, x.attendance.seated_at or start) + allowed]
    offered = [x.seat for x in playing if x.attendance.offered_at]
    about_the_game = {
        "frozen": row.frozen_at and not row.awaits_ruling,
        "overdue": last_day.is_long_past(game),
        "paused": clock.current(row.pauses, game.now),
        "stalled": game.now > now.since + max(STALLED_AFTER, row.options.allowed, bank.cap(row.options))
        and not excused,
        "application": any(application.open for application in row.applications),
    }
    about_seats = {
        "late": [x.seat for x in awaited if late],
        "away": [x.seat for x in playing if attendance.is_away(x, game.now)],
        "bounced": [x.seat or "GM" for x in (*playing, game.gm) if x.delivery.bounced],
        "silent": [
            x.seat
            for x in playing
            if (x in had_time and x.attendance.is_awaited) or x.attendance.open_misses >= row.options.misses
        ],
        "offered": offered,
        "vacant": [seat for seat in vacant_seats(game) if game.player(seat).address and seat not in offered],
    }
    flags: dict[str, list[str]] = {flag: [] for flag, holds in about_the_game.items() if holds}
    return flags | {flag: seats for flag, seats in about_seats.items() if seats}
