"""`Member.attendance`: whether a player has been heard from, has missed deadlines, or is away."""

import math
from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from adjudicator.judge.members import delivery
from adjudicator.judge.open_game import GameRows, OpenGame
from adjudicator.judge.time import clock, last_day, progress
from adjudicator.orders.anytime import Away, AwayOff
from adjudicator.rules import Refusal
from adjudicator.rules.actions import SeatAction
from adjudicator.store.game_values import Clock, Span
from adjudicator.store.games import Member
from adjudicator.store.member_values import Attendance
from adjudicator.store.people import Person

_DAY = timedelta(days=1)


def note_heard(game: GameRows, member: Member, arrived_at: datetime, with_orders: bool) -> None:
    member.attendance = replace(member.attendance, heard=True)
    # Mail from before a restore is read again, and does not show that its writer knows of the restore.
    if not game.row.restored_at or arrived_at >= game.row.restored_at:
        member.attendance = replace(member.attendance, silent_since_restore=False)
    if with_orders:
        member.attendance = replace(member.attendance, misses=0, open_misses=0)


def await_answers(game: GameRows) -> None:
    """Stops every clock until each player has written again."""
    game.row.all_heard_at, game.row.roll_called = None, False
    for member in game.players:
        member.attendance = replace(member.attendance, silent_since_restore=True)


def note_miss(member: Member, in_the_open: bool) -> None:
    old = member.attendance
    member.attendance = replace(
        old, misses=old.misses + 1, open_misses=old.open_misses + in_the_open, missed=old.missed + in_the_open
    )


def note_kept(game: OpenGame, before: Clock | None) -> None:
    """Counts a deadline as kept if the clock that ran `before` has just been stopped by its seat's orders."""
    now = game.row.clock
    if not before or before.gm_told or (now and (now.member, now.settled) == (before.member, before.settled)):
        return
    member = next(x for x in game.players if x.id == before.member)
    is_open = before.moment.rpartition("/")[2] in clock.ALWAYS_ASKED
    own = (x.action for x in game.state.log.new_entries if x.source in ("order", "held", "plan", "standing"))
    has_acted = any(isinstance(action, SeatAction) and action.seat == member.seat for action in own)
    if is_open and has_acted and game.row.options.allowed:
        member.attendance = replace(member.attendance, kept=member.attendance.kept + 1)


def note_warning(member: Member, letter: int | None) -> None:
    member.attendance = replace(member.attendance, warning=letter)


def note_offered(game: OpenGame, member: Member, since: datetime | None) -> None:
    member.attendance = replace(member.attendance, offered_at=since)
    game.reread_rows()


def note_gm_left(member: Member) -> None:
    member.attendance = replace(member.attendance, gm_left=True)


def is_away(member: Member, now: datetime) -> bool:
    return clock.current(member.attendance.away, now) is not None


def follow(game: GameRows, member: Member, order: Away | AwayOff, arrived_at: datetime) -> None:
    if isinstance(order, Away):
        _add(member, span_of(order, arrived_at, member.zone), game.row.options.away_days)
    else:
        member.attendance = replace(member.attendance, away=clock.cut_short(member.attendance.away, game.now))


def span_of(order: Away, arrived_at: datetime, zone: str) -> Span:
    today = arrived_at.astimezone(ZoneInfo(zone)).date()
    if not max(today, order.first) <= order.last <= today + timedelta(days=730):
        raise Refusal(
            "", "The last day away has to be on or after today and the first, and within two years."
        )
    start = max(arrived_at, clock.midnight(max(today, order.first), zone))
    return Span(start, clock.midnight(order.last + _DAY, zone))


def _add(member: Member, absence: Span, allowance: int) -> None:
    wanted = replace(member.attendance, away=tuple(dict.fromkeys((*member.attendance.away, absence))))
    first, last = _days(absence, member.zone)
    for year in range(first.year, last.year + 1):
        allowed = allowance + wanted.extra_days.get(year, 0)
        if (count := math.ceil(_used(wanted, member.zone, year) / _DAY)) > allowed:
            raise Refusal(
                "", f"That makes {count} days away in {year}, and this game allows {allowed} a year."
            )
    member.attendance = wanted


def bring_absences(game: GameRows, member: Member, person: Person) -> None:
    """Gives a new seat the absences that its person declared for all games, within this game's allowance."""
    for declared in sorted(person.away, key=lambda span: span.start):
        start, end = max(declared.start, game.now), declared.end
        while end > start:
            try:
                _add(member, Span(start, end), game.row.options.away_days)
                break
            except Refusal:
                end -= _DAY
        if end < declared.end:
            first, last = _days(Span(max(start, end), declared.end), member.zone)
            text = f"This game allows {game.row.options.away_days} days away in a year, so your clock here"
            delivery.tell(member, f"{text} does NOT stop from {first} to {last}. Ask the GM for more days.")


def time_left(member: Member, year: int, allowance: int) -> timedelta:
    own = member.attendance
    return (allowance + own.extra_days.get(year, 0)) * _DAY - _used(own, member.zone, year)


def grant(member: Member, year: int, days: int) -> None:
    old = member.attendance
    member.attendance = replace(old, extra_days=old.extra_days | {year: old.extra_days.get(year, 0) + days})


def put_off(member: Member, year: int, time: timedelta) -> None:
    old = member.attendance
    member.attendance = replace(old, put_off=old.put_off | {year: old.put_off.get(year, timedelta()) + time})


def resign(member: Member, wait: Span | None = None) -> None:
    member.attendance = replace(member.attendance, resigned=True, leaving=wait)


def absences(member: Member, now: datetime) -> list[Away]:
    return as_orders(member.attendance.away, member.zone, now)


def as_orders(away: Iterable[Span], zone: str, now: datetime) -> list[Away]:
    """The absences that are not over."""
    return [Away(*_days(span, zone)) for span in away if span.end > now]


def announce_absences(game: OpenGame) -> None:
    """Tells the others, once, of an absence that holds up the game."""
    for member in in_turn(game):
        span = clock.current(member.attendance.away, game.now)
        if span and span.end != member.attendance.announced:
            member.attendance = replace(member.attendance, announced=span.end)
            for reader in (game.gm, *(x for x in game.people_in_sight if x is not member)):
                until = clock.spell(span.end, reader.zone)
                text = f"The game may have to wait for {member.seat}, who is away until {until}."
                if day := last_day.of(game):
                    text += f" If it waits that long, its last day is {day}."
                delivery.tell(reader, text)


def in_turn(game: OpenGame) -> list[Member]:
    """The players whom the game is seen to wait for. Which of them it has asked is a secret."""
    return [game.player(seat) for seat in progress.of(game).awaited]


def _used(own: Attendance, zone: str, year: int) -> timedelta:
    spans = (_days(span, zone) for span in own.away)
    days = {first + n * _DAY for first, last in spans for n in range((last - first).days + 1)}
    return sum(day.year == year for day in days) * _DAY + own.put_off.get(year, timedelta())


def _days(span: Span, zone: str) -> tuple[date, date]:
    first, last = (x.astimezone(ZoneInfo(zone)).date() for x in (span.start, span.end - timedelta.resolution))
    return first, last
