"""What happens as time passes: reminders, late players, the last day, and digests."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlmodel import col, select

from adjudicator.addresses import same_mailbox
from adjudicator.durations import spell_duration
from adjudicator.judge.across_games import answers
from adjudicator.judge.announcing import how_to_replace, tell_gm_a_secret
from adjudicator.judge.commands import own_time, resigning
from adjudicator.judge.members import attendance, delivery
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.standbys import seats
from adjudicator.judge.time import clock, last_day, stopping, weekends, wording
from adjudicator.play.running import stand_in
from adjudicator.store import gaps
from adjudicator.store.games import Member
from adjudicator.store.mail import Incoming, IncomingStatus, Outgoing

REMINDER = "Reminder"
DIGEST_EVERY = timedelta(days=1)
_SHORTEST_RETRY, _LONGEST_RETRY = timedelta(minutes=1), timedelta(minutes=30)


def keep_time(game: OpenGame, read_until: datetime | None) -> None:
    """Acts on whatever has fallen due. All mail that arrived before `read_until` has been handled."""
    row = game.row
    if _reached(row.digest_at, game.now):
        row.digest_at = None
        delivery.make_due(*(member for member in game.members if member.role == "observer"))
    stopping.reopen_if_early(game)
    stopping.stop_if_passed(game, read_until)
    answers.review(game)
    own_time.drop_lapsed_request(game, read_until)
    if read_until and not row.frozen_at:
        resigning.end_waits(game)
    if game.position.result or row.frozen_at:
        return
    if _reached(_roll_call_at(game), read_until):
        _call_roll(game)
    elif no_shows := [x for x in game.people if _reached(_no_show_at(game, x), read_until)]:
        for silent in no_shows:
            if not _has_unread_mail(game, silent):
                seats.offer(game, silent, "has never answered")
    elif bounced := [x for x in game.people if _reached(_unreachable_at(game, x), read_until)]:
        for silent in bounced:
            if not _has_unread_mail(game, silent) and seats.can_be_offered(game, silent):
                seats.offer(game, silent, "cannot be reached by mail")
    elif row.clock and (member := _on_the_clock(game)):
        if _reached(_reminder_at(game, member), read_until or game.now):
            delivery.tell(member, _warning(game, member), REMINDER)
        elif _reached(_late_at(game, member), read_until) and not _excused(game, member):
            _act_on_lateness(game, member)


def next_look(game: OpenGame, just_looked: bool) -> datetime | None:
    times = [game.row.digest_at, *(delivery.held_back_until(game, member) for member in game.players)]
    times += [game.row.review_at] if game.gm.address else []
    times += [game.row.awaits_consent.until] if game.row.awaits_consent else []
    if game.row.awaits_ruling and game.row.frozen_at and not game.position.result:
        times += [x for x in [game.row.frozen_at + gaps.TIME_TO_NOTICE] if x > game.now]
    if not (game.position.result or game.row.frozen_at):
        times += [x.attendance.leaving.end for x in game.players if x.attendance.leaving]
        times += [last_day.end_of(game), _roll_call_at(game), *(_no_show_at(game, x) for x in game.people)]
        times += [_unreachable_at(game, x) for x in game.people]
        absences = (span for member in attendance.in_turn(game) for span in member.attendance.away)
        times += [span.start for span in absences if span.start > game.now]
        if member := _on_the_clock(game):
            times += [_reminder_at(game, member), _late_at(game, member)]
    due = min((time for time in times if time), default=None)
    if just_looked and due and due <= game.now:
        # Something overdue is waiting for the mailbox, a letter or the operator, so look less and less often.
        due = game.now + min(max(game.now - due, _SHORTEST_RETRY), _LONGEST_RETRY)
    return min(filter(None, (due, game.row.archive_at)), default=None)


def _reached(when: datetime | None, now: datetime | None) -> bool:
    return bool(when and now and when <= now)


def _on_the_clock(game: OpenGame) -> Member | None:
    return next((member for member in game.people if clock.deadline(game, member)), None)


def _roll_call_at(game: OpenGame) -> datetime | None:
    row = game.row
    silent = row.options.allowed and not row.all_heard_at and not row.roll_called
    return (row.restored_at or row.created_at) + row.options.allowed if silent else None


def _call_roll(game: OpenGame) -> None:
    game.row.roll_called, since = True, "since the restore" if game.row.restored_at else "yet"
    for member in game.people:
        if member.attendance.is_awaited:
            text = "The game's clock waits to hear from you. Any reply will do."
            if _may_be_no_show(game, member):
                text += f" If none comes within {spell_duration(game.row.options.allowed)}, {seats.WARNING}."
            delivery.tell(member, text, REMINDER)
            text = f"{member.seat} has not answered any mail {since}, so no clock runs."
            delivery.tell(game.gm, text, "A player is silent")


def note_reminder(game: OpenGame, member: Member, letter: int) -> None:
    if _may_be_no_show(game, member):
        attendance.note_warning(member, letter)


def _may_be_no_show(game: OpenGame, member: Member) -> bool:
    options, own = game.row.options, member.attendance
    is_silent = not (own.heard or own.offered_at or game.row.all_heard_at)
    return is_silent and options.standbys and options.when_late == "captain" and bool(options.allowed)


def _no_show_at(game: OpenGame, member: Member) -> datetime | None:
    """When the seat of a player who has never answered is offered: one deadline's time after the warning."""
    warning = member.attendance.warning
    if not (warning and _may_be_no_show(game, member) and seats.can_be_offered(game, member)):
        return None
    letter = game.session.get_one(Outgoing, warning)
    # A warning that has bounced will never arrive, and one that is still queued has yet to.
    warned = letter.created_at if member.delivery.bounced else letter.sent_at or game.now
    start = max(filter(None, (warned, game.row.restored_at, gaps.last_ended(game.session, game.now))))
    return clock.run_for(start, game.row.options.allowed, clock.stops(game, member))


def _unreachable_at(game: OpenGame, member: Member) -> datetime | None:
    """When the seat of a player whose mail bounces is offered: after as long as a silent player would get.

    The time runs from the last public step, since the offer must not show that a question was asked.
    """
    row, options = game.row, game.row.options
    if not (member.delivery.bounced and row.all_heard_at and options.allowed and row.progress):
        return None
    if member.seat not in row.progress.awaited or not seats.can_be_offered(game, member):
        return None
    starts = (row.progress.since, row.all_heard_at, gaps.last_ended(game.session, game.now))
    allowed = options.misses * (options.allowed + options.grace) + row.progress.extension + row.extension
    stops = [*clock.stops(game, member), *(appeal.stop for appeal in row.appeals)]
    return clock.run_for(max(filter(None, starts)), allowed, stops)


def _reminder_at(game: OpenGame, member: Member) -> datetime | None:
    deadline, options = clock.deadline(game, member), game.row.options
    assert deadline and game.row.clock
    if game.row.clock.reminder:
        return None
    lead, stops = min(options.reminder, clock.time_allowed(game, member) / 2), clock.stops(game, member)
    when = weekends.earlier(deadline, lead, options.timezone) if options.skip_weekends else deadline - lead
    # Nobody is reminded while the clock stands still.
    return clock.run_for(max(when, game.now) if clock.current(stops, game.now) else when, timedelta(), stops)


def _late_at(game: OpenGame, member: Member) -> datetime | None:
    """When the grace period ends, after the deadline, the reminder, any refusal and any long outage."""
    running, deadline = game.row.clock, clock.deadline(game, member)
    assert deadline and running
    if not running.reminder or running.gm_told:
        return None
    letters = [clock.sent_at(game, x) or game.now for x in (running.reminder, running.refusal) if x]
    stops = clock.stops(game, member)
    if game.row.options.when_late == "captain":
        # The captain must not play on past a point that another seat disputes.
        stops += [appeal.stop for appeal in game.row.appeals]
    start = max(deadline, *letters, gaps.last_ended(game.session, game.now) or deadline)
    return clock.run_for(start, game.row.options.grace, stops)


def _excused(game: OpenGame, member: Member) -> bool:
    running = game.row.clock
    assert running
    letters = (running.report, running.reminder, running.refusal)
    return (
        any(letter and not clock.sent_at(game, letter) for letter in letters)
        or clock.current(clock.stops(game, member), game.now) is not None
        or _has_unread_mail(game, member)
    )


def _has_unread_mail(game: OpenGame, member: Member) -> bool:
    unhandled = select(Incoming.sender).where(
        col(Incoming.status).in_([IncomingStatus.WAITING, IncomingStatus.SET_ASIDE])
    )
    return any(same_mailbox(sender, member.address or "") for sender in game.session.exec(unhandled))


def _warning(game: OpenGame, member: Member) -> str:
    options = game.row.options
    then = "the captain plays for you" if options.when_late == "captain" else "the GM is told"
    text = f"The game is waiting for you. {spell_duration(options.grace)} after the deadline, {then}."
    # Even if nobody else is waiting now, somebody may be by the deadline.
    if options.standbys and options.when_late == "captain" and _is_last_chance(game, member):
        text += f" If you miss this deadline, {seats.WARNING}."
    return text


def _is_in_the_open(game: OpenGame) -> bool:
    question, engagement = game.position.question, game.position.engagement
    return bool(question and question.kind in clock.ALWAYS_ASKED and not (engagement and engagement.terms))


def _is_last_chance(game: OpenGame, member: Member) -> bool:
    """An offer is public, so only deadlines that everybody knew of lead to it."""
    return _is_in_the_open(game) and member.attendance.open_misses + 1 >= game.row.options.misses


def _act_on_lateness(game: OpenGame, member: Member) -> None:
    options, missed_before = game.row.options, bool(member.attendance.open_misses)
    assert game.row.clock
    loses_seat = _is_last_chance(game, member) and seats.can_be_offered(game, member)
    attendance.note_miss(member, in_the_open := _is_in_the_open(game))
    advice = how_to_replace(member.seat, "of missed deadlines")
    if options.when_late == "wait":
        game.row.clock = replace(game.row.clock, gm_told=True)
        text = f"{member.seat} is late, and the game waits. {advice}"
        # The others are not told whose it is, since that would show who had been asked.
        tell_gm_a_secret(game, member.seat, text, "A player is late", "a missed deadline")
        return
    game.row.clock, in_a_row = None, member.attendance.open_misses
    if loses_seat:
        seats.offer(game, member, f"has missed {wording.misses(in_a_row)}")
        return
    game.state, what = stand_in(game.state, member.seat, missed_before)
    text = f"You missed the deadline, so the captain {what} for you."
    delivery.tell(member, text + " Any reply gives you back what is left of it." * ("plays" in what))
    if in_the_open and in_a_row % options.misses == 0:
        missed = f"{member.seat} has missed {wording.misses(in_a_row)}."
        about = f"deadlines that {member.seat} has missed"
        tell_gm_a_secret(game, member.seat, f"{missed} {advice}", "A player is silent", about)
