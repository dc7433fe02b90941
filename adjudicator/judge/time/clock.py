"""When a decision falls due. Nothing here acts; see `deadlines`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlmodel import select

from adjudicator.judge.open_game import GameRows, OpenGame
from adjudicator.judge.time import bank, progress, weekends, wording
from adjudicator.play.delegating import waits_for_captain
from adjudicator.reports.wording import counted
from adjudicator.store.game_values import Banks, Clock, Span
from adjudicator.store.games import Member
from adjudicator.store.mail import Outgoing

ALWAYS_ASKED = (
    "split",
    "move",
    "engage",
    "fight",
    "maneuver",
    "strike",
    "strike_back",
    "carry",
    "take",
    "give",
)
"""Whether these are asked never depends on a secret."""


def run_for(start: datetime, time_allowed: timedelta, stops: Iterable[Span]) -> datetime:
    """When a clock that starts at `start` has run for `time_allowed`, not counting its stops."""
    for stop in sorted(stops, key=lambda span: span.start):
        if stop.start > start + time_allowed:
            break
        if stop.end > start:
            time_allowed -= max(stop.start - start, timedelta())
            start = stop.end
    return start + time_allowed


def time_run(start: datetime, end: datetime, stops: Iterable[Span]) -> timedelta:
    """How long a clock has run between two times."""
    run = timedelta()
    for stop in sorted((*stops, Span(end, end)), key=lambda span: span.start):
        run += max(min(stop.start, end) - start, timedelta())
        start = max(start, stop.end)
    return run


def midnight(day: date, zone: str) -> datetime:
    return datetime.combine(day, time(), ZoneInfo(zone)).astimezone(UTC)


def spell(when: datetime, zone: str) -> str:
    local = when.astimezone(ZoneInfo(zone))
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"


def time_left(left: timedelta) -> str:
    """Rounded down, so that nobody counts on time that is not there.

    The last four days are in hours, or a three-day clock would seem to lose a day in its first minute.
    """
    for unit, span, fewest in (("day", timedelta(days=1), 4), ("hour", timedelta(hours=1), 2)):
        if left >= fewest * span:
            return f"{counted(left // span, unit)} left"
    return f"{counted(left // timedelta(minutes=1), 'minute')} left" if left > timedelta() else "Overdue"


def stops(game: GameRows, member: Member) -> list[Span]:
    appeals = [appeal.stop for appeal in game.row.appeals if appeal.seat == member.seat]
    row, options = game.row, game.row.options
    spans = [*row.pauses, *member.attendance.away, *appeals, *filter(None, [member.attendance.leaving])]
    if not options.skip_weekends:
        return spans
    # Far enough ahead for the longest time that can be left once every other stop is over.
    times = [options.allowed, options.grace, row.extension, *(row.banks.left.values() if row.banks else ())]
    times += [x.extension for x in (row.clock, row.progress) if x]
    end = max([game.now, *(span.end for span in spans)]) + 2 * sum(times, timedelta(days=7))
    return [*spans, *weekends.between(row.created_at, end, options.timezone)]


def current(spans: Iterable[Span], now: datetime) -> Span | None:
    return max((span for span in spans if span.start <= now < span.end), key=lambda x: x.end, default=None)


def cut_short(spans: Iterable[Span], now: datetime) -> tuple[Span, ...]:
    return tuple(Span(span.start, min(span.end, now)) for span in spans if span.start < now)


def sent_at(game: GameRows, letter: int | None) -> datetime | None:
    """When SMTP accepted a letter."""
    return game.session.scalar(select(Outgoing.sent_at).where(Outgoing.id == letter)) if letter else None


def update(game: OpenGame) -> None:
    """Sets the clock on whichever person the game now waits for."""
    question, old, settled = game.position.question, game.row.clock, game.state.log.settled.entry
    game.row.progress, game.row.banks = progress.of(game), banks_now(game)
    if game.row.all_heard_at is None and not any(member.attendance.is_awaited for member in game.people):
        game.row.all_heard_at = game.now
    member = next((x for x in game.people if question and x.seat == question.seat), None)
    if not member or member.delivery.bounced:
        game.row.clock = None
        return
    moment = game.state.moment(member.seat)
    # Going to and fro with `undo` earns no new clock.
    if not old or old.member != member.id or (old.moment != moment and old.settled != settled):
        game.row.clock = None if waits_for_captain(game.state) else Clock(member.id, moment, settled)
    elif old.moment != moment:
        game.row.clock = replace(old, moment=moment)
    row = game.row
    if row.clock and row.progress and row.extension:
        row.progress = replace(row.progress, extension=row.progress.extension + row.extension)
        row.clock = replace(row.clock, extension=row.clock.extension + row.extension)
        if row.banks and (seat := row.banks.running):
            row.banks = bank.with_time(row.banks, seat, row.banks.left[seat] + row.extension)
        row.extension = timedelta()
    # An extension or a stop has moved the deadline, so the reminder of the old one no longer counts.
    if game.row.clock and game.row.clock.reminder and game.row.clock.warned_of != _grace_ends(game, member):
        game.row.clock = replace(game.row.clock, reminder=None, gm_told=False)


def restart(game: OpenGame) -> None:
    """The present decision gets its whole time again."""
    game.row.clock = None
    game.row.progress = replace(progress.of(game), since=game.now, extension=timedelta())
    if banks := banks_now(game):
        game.row.banks = replace(banks, since=game.now, report=None)


def banks_now(game: OpenGame) -> Banks | None:
    """The time banks, brought up to the last public step."""
    row, banks = game.row, game.row.banks
    if not (row.options.bank and banks):
        return bank.full(game) if row.options.bank else None
    if not bank.has_moved_on(game, banks):
        return banks
    used = timedelta()
    if banks.running and row.all_heard_at and not (member := game.player(banks.running)).delivery.bounced:
        frozen = [Span(row.frozen_at, game.now)] if row.frozen_at else []
        used = time_run(bank_started(game, banks), game.arrived_at, [*stops(game, member), *frozen])
    return bank.after(game, banks, used)


def bank_started(game: GameRows, banks: Banks) -> datetime:
    """Only the wait for SMTP puts it off. When the report was written may depend on a secret question."""
    letter = select(Outgoing.created_at, Outgoing.sent_at).where(Outgoing.id == banks.report)
    created, sent = (banks.report and game.session.exec(letter).first()) or (game.now, None)
    return max(banks.since + ((sent or game.now) - created), game.row.all_heard_at or game.now)


def note_letter(game: OpenGame, member: Member, letter: int, reminds: bool, refuses: bool) -> None:
    """Notes the letters that must have been sent before their reader can be found late."""
    if not ((running := game.row.clock) and running.member == member.id):
        return
    if (banks := _own_bank(game, member)) and not (banks.report or reminds or running.reminder):
        game.row.banks = replace(banks, report=letter)
    running = replace(
        running, report=running.report or letter, refusal=letter if refuses else running.refusal
    )
    if reminds and sent_at(game, running.report) and (ends := _grace_ends(game, member)):
        running = replace(running, reminder=letter, warned_of=ends)
    game.row.clock = running


def _grace_ends(game: OpenGame, member: Member) -> datetime | None:
    due = deadline(game, member)
    return due and run_for(due, game.row.options.grace, stops(game, member))


def deadline(game: GameRows, member: Member) -> datetime | None:
    """A member's deadline. Until the report has been sent, this is the earliest that it can be."""
    clock, row = game.row.clock, game.row
    is_running = row.options.allowed and not row.frozen_at
    if not (clock and clock.member == member.id and row.all_heard_at and is_running):
        return None
    if banks := _own_bank(game, member):
        return run_for(bank_started(game, banks), banks.left[member.seat], stops(game, member))
    start = max(sent_at(game, clock.report) or game.now, row.all_heard_at)
    return run_for(start, time_allowed(game, member) + clock.extension, stops(game, member))


def time_allowed(game: GameRows, member: Member) -> timedelta:
    """For the member's present decision."""
    options, banks = game.row.options, game.row.banks
    if not (banks and banks.running):
        return options.allowed
    # Terms are answered while their proposer's bank runs, which the answerer must not be able to drain.
    is_own = banks.running == member.seat
    return banks.left[member.seat] if is_own else min(options.increment or options.allowed, options.allowed)


def _own_bank(game: GameRows, member: Member) -> Banks | None:
    banks = game.row.banks
    return banks if banks and member.seat and banks.running == member.seat else None


def explain(game: OpenGame, member: Member) -> str:
    """What a reader should know about stopped clocks."""
    now, zone = game.now, member.zone
    if game.row.awaits_ruling and game.row.frozen_at:
        if any(appeal.open for appeal in game.row.appeals):
            return "The last day is over. The game ends once the GM has ruled on every open appeal."
        return "The last day is over, unless the judge's clock is wrong. The game ends within three days."
    if game.row.frozen_at:
        return "The game is frozen. No play order is carried out, and no clock runs, until the GM resumes it."
    if game.position.result or not game.row.options.allowed:
        return ""
    if pause := current(game.row.pauses, now):
        return f"The game's clock is paused until {spell(pause.end, zone)}."
    if not game.row.all_heard_at:
        since = " since the restore" if game.row.restored_at else ""
        return f"No clock runs until every player has answered a mail{since}."
    away = [(x.seat, span) for x in game.people_in_sight if (span := current(x.attendance.away, now))]
    lines = [f"{seat} is away until {spell(span.end, zone)}." for seat, span in away]
    return " ".join([*_about_own_time(game, member), *lines])


def _about_own_time(game: OpenGame, member: Member) -> Iterator[str]:
    """The words change only with the game, since the board page is drawn again whenever they do."""
    row = game.row
    if member not in game.people_in_sight or member.attendance.offered_at:
        return
    is_asked = row.clock and row.clock.member == member.id
    if row.banks:
        left = wording.amount(row.banks.left[member.seat])
        if _own_bank(game, member):
            yield f"Your time bank is in use. It held {left} on {spell(row.banks.since, member.zone)}."
        else:
            yield f"Your time bank holds {left}{', and does not run for this answer' if is_asked else ''}."
    if is_asked and row.options.skip_weekends:
        yield "Your deadline leaves out weekends."
