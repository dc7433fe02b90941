"""Deadlines, on the injected clock. Games start on Monday 4 January 2027 at 12:00 UTC."""

from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import pytest
from sqlmodel import select

from adjudicator.judge.time import clock, deadlines
from adjudicator.mail import compose_reply
from adjudicator.store.game_values import Span
from adjudicator.store.games import game_named
from adjudicator.store.mail import Incoming, IncomingStatus, Outgoing, OutgoingStatus
from tests.support.club import START

DAY, HOUR = timedelta(days=1), timedelta(hours=1)
SPLIT = ("Red", "split")


@pytest.fixture
def game(start):
    return start()


def run(game, mailbox_readable=True, **time):
    """Lets time pass, waking the judge only when it has asked to be. Returns (when, to whom, subject)."""
    club, mails = game.club, []
    with club.database.transaction() as session:
        row = game_named(session, game.name)
        row.review_at = START + 1000 * DAY  # the GM's weekly review has tests of its own
        row.due_at = deadlines.next_look(club.open(session, game.name), just_looked=False)
    end = club.now + timedelta(**time)
    while club.now < end:
        with club.database.reading() as session:
            row = game_named(session, game.name)
        club.now = max(club.now, min(row.due_at or end, end))
        game.wakings = getattr(game, "wakings", 0) + 1
        mails += [(club.now - START, x.to.partition("@")[0], x.subject) for x in club.tick(mailbox_readable)]
    return mails


def defaulted(game):
    return any(entry.source == "captain" for entry in game.entries())


def deadline(game):
    game.send("Red", "status")
    return game.report("Red").deadline


def arrive(game, orders, when):
    """Hands the judge a mail of Red's that has lain in the mailbox since then."""
    raw = compose_reply(game.latest("Red").raw, "red@example.org", orders, when)
    with game.club.database.transaction() as session:
        mail = Incoming(digest="", sender="red@example.org", size=len(raw), arrived_at=when, raw=raw)
        game.club.judge.handle(session, mail)


def test_one_reminder_then_grace_then_the_captain_plays_the_whole_turn(game):
    assert deadline(game) == START + 3 * DAY
    reminder, default, next_turn = run(game, days=4)
    assert reminder[:2] == (2 * DAY, "red") and "Reminder" in reminder[2]
    assert default[:2] == (3 * DAY + 12 * HOUR, "red")
    assert next_turn[:2] == (default[0], "blue") and game.asked == ("Blue", "split")
    assert game.report("Blue").deadline == START + 6 * DAY + 12 * HOUR
    assert game.wakings == 3


def test_each_game_has_its_own_times_and_may_wait_instead(start):
    game = start(allowed=10 * HOUR, reminder=2 * HOUR, grace=HOUR, when_late="wait")
    assert [mail[:2] for mail in run(game, days=60)] == [(8 * HOUR, "red"), (11 * HOUR, "gm")]
    assert "Red is late" in game.report("gm").notices[0]
    assert game.asked == SPLIT and game.wakings == 3


def test_a_game_may_have_no_clock(start):
    game = start(allowed=timedelta())
    assert run(game, days=400) == [] and deadline(game) is None
    assert "no deadlines" in game.refusal("gm", "extend 1 day because so").text


def test_no_clock_runs_until_every_seat_has_answered(stage):
    game = stage.opening(gm="gm", standbys=False)
    assert deadline(game) is None
    assert sorted(mail[:2] for mail in run(game, days=30)) == [(3 * DAY, "blue"), (3 * DAY, "gm")]
    game.send("Blue", "Here at last!")
    assert deadline(game) == START + 33 * DAY


def test_a_clock_starts_when_smtp_has_accepted_the_report(game):
    game.club.sending = False
    game.club.reply(game.latest("Red"), "split Rd01: Titan Ogre Ogre Centaur\nroll")
    run(game, days=10)
    game.club.sending = True
    assert len(game.club.tick()) == 1
    assert deadline(game) == START + 13 * DAY
    assert [mail[0] for mail in run(game, days=3)] == [12 * DAY]


def test_the_grace_period_runs_from_when_the_reminder_went_out(game):
    game.club.sending = False
    run(game, days=10)
    game.club.sending = True
    game.club.tick()
    run(game, hours=11)
    assert not defaulted(game)
    run(game, hours=2)
    assert defaulted(game)


def test_a_refusal_earns_a_grace_period_and_a_query_does_not(game):
    run(game, days=3, hours=11)
    game.send("Red", "splti Rd01")
    run(game, hours=11)
    game.send("Red", "status")
    assert not defaulted(game)
    run(game, hours=1)
    assert defaulted(game)


def test_undoing_earns_no_new_clock(game):
    run(game, days=1)
    game.play("Red", "split Rd01: Titan Ogre Ogre Centaur", "undo")
    assert deadline(game) == START + 3 * DAY


def test_downtime_costs_no_turn(game):
    game.club.now += 20 * DAY
    (reminder,) = [mail for mail in game.club.tick() if mail.to != "gm@example.org"]
    assert "Reminder" in reminder.subject
    run(game, hours=11)
    assert not defaulted(game)


def test_an_absence_counts_from_when_its_mail_arrived(game):
    run(game, days=2, hours=1)
    game.club.now += 10 * DAY
    arrive(game, "away 2027-01-06 to 2027-01-15", START + 2 * DAY + 2 * HOUR)
    game.club.tick()
    assert not defaulted(game)
    assert game.report("Red").deadline == datetime(2027, 1, 16, 22, tzinfo=UTC)


@pytest.mark.parametrize(("hours", "counts"), [(11, True), (13, False)])
def test_on_the_last_day_orders_count_by_when_they_arrived(start, hours, counts):
    game = start(last_day=date(2027, 1, 4))
    game.club.now += 2 * DAY
    arrive(game, "split Rd01: Titan Ogre Ogre Centaur\nroll", START + hours * HOUR)
    game.club.tick()
    assert game.state.result and bool(game.state.roll) == counts


def test_nobody_is_defaulted_while_the_mailbox_cannot_be_read(game):
    assert len(run(game, mailbox_readable=False, days=3, hours=18)) == 1
    assert not defaulted(game) and game.wakings < 25
    run(game, minutes=30)
    assert defaulted(game)


def test_nobody_is_defaulted_while_their_mail_is_set_aside(game):
    mail = Incoming(digest="", sender="red@example.org", size=0, arrived_at=START, raw=b"")
    mail.status = IncomingStatus.SET_ASIDE
    with game.club.database.transaction() as session:
        session.add(mail)
    run(game, days=4)
    assert not defaulted(game)
    with game.club.database.transaction() as session:
        session.exec(select(Incoming)).one().status = IncomingStatus.HANDLED
    run(game, minutes=30)
    assert defaulted(game)


@pytest.mark.parametrize(("who", "line"), [("Red", "status"), ("gm", "resend Red")])
def test_a_report_that_smtp_refused_stops_the_clock_until_one_gets_through(game, who, line):
    game.club.sending = False
    game.club.reply(game.latest("Red"), "split Rd01: Titan Ogre Ogre Centaur\nroll")
    with game.club.database.transaction() as session:
        letter = session.exec(select(Outgoing).where(Outgoing.status == OutgoingStatus.QUEUED)).one()
        letter.status = OutgoingStatus.STUCK
        game.club.judge.undeliverable(session, letter)
    game.club.sending = True
    assert [mail[1] for mail in run(game, days=10)] == ["gm"]
    game.send(who, line)
    assert game.report("Red").deadline == START + 13 * DAY
    assert "Rolled(" in repr(game.report("Red").news)
    run(game, days=4)
    assert defaulted(game)


def test_after_several_misses_in_a_row_the_gm_is_told(start):
    game = start(misses=2, standbys=False)
    assert [mail[0] for mail in run(game, days=11) if mail[1] == "gm"] == [10.5 * DAY]
    assert "Red has missed 2 deadlines" in game.report("gm").notices[0]
    game.send("Red", "status")
    assert game.member("Red").attendance.misses == 0


def test_a_deadline_is_kept_only_by_the_players_own_answer(game):
    game.play("Red", "split Rd01: Titan Ogre Ogre Centaur", "roll")
    assert game.member("Red").attendance.kept == 1
    game.play("gm", "replace Red with ann@example.org because so")
    game.operator("end game because so")
    assert game.member("Red").attendance.kept == 0


def test_a_replacement_gets_a_fresh_clock(game):
    run(game, days=3, hours=6)
    game.play("gm", "replace Red with ann@example.org because Red is silent")
    assert game.report("Red").deadline == game.club.now + 3 * DAY


def test_away_stops_the_clock_and_away_off_starts_it(game):
    game.play("Red", "away 2027-01-05 to 2027-01-14")
    assert game.report("Red").deadline == START + 13 * DAY
    assert [to for _, to, _ in run(game, days=5)] == ["gm", "blue"]
    game.send("Blue", "status")
    assert "Red is away until Fri 15 Jan 2027" in game.report("Blue").clock
    game.play("Red", "away off")
    assert game.report("Red").deadline == game.club.now + 2 * DAY + 12 * HOUR


def test_absences_have_a_yearly_allowance(start):
    game = start(away_days=10)
    game.play("Red", "away 2027-02-01 to 2027-02-06", "away 2027-02-05 to 2027-02-08")
    assert "11 days away in 2027" in game.refusal("Red", "away 2027-03-01 to 2027-03-03").text
    game.play("Red", "away 2027-12-30 to 2028-01-10")
    assert "on or after today" in game.refusal("Red", "away 2026-01-01 to 2026-01-02").text


@pytest.mark.parametrize(
    ("who", "line"),
    [
        ("Red", "away 2027-01-07 to 2027-01-16"),
        ("gm", "pause until 2027-01-17 because of exams"),
        ("gm", "extend 10 days because of exams"),
    ],
)
def test_a_deadline_that_has_moved_gets_a_new_reminder(game, who, line):
    run(game, days=3, hours=11)
    game.play(who, line)
    reminder, default = run(game, days=11)[:2]
    assert "Reminder" in reminder[2] and reminder[0] >= 12 * DAY and default[0] - reminder[0] >= 12 * HOUR


def test_a_pause_ends_by_itself_or_when_the_gm_says(game):
    game.play("gm", "pause until 2027-02-01 because of exams")
    assert game.report("Red").deadline == datetime(2027, 2, 4, tzinfo=UTC)
    assert "paused until Mon 1 Feb 2027" in game.report("Blue").clock
    assert run(game, days=10) == []
    game.operator("resume because they are over")
    game.operator("extend 12 hours because it is short notice")
    assert game.report("Red").deadline == START + 13 * DAY + 12 * HOUR


def test_deadlines_and_absences_follow_each_players_summer_time(start):
    game = start(allowed=85 * DAY)
    game.play("Red", "set timezone europe/oslo")
    assert game.latest("Red").says("30 March 2027, 14:00")
    game.play("Red", "away 2027-03-28 to 2027-03-28")
    assert game.report("Red").deadline == START + 85 * DAY + 23 * HOUR
    game.play("Red", "set timezone Australia/Sydney")
    assert game.latest("Red").says("31 March 2027, 22:00")


def test_overlapping_stops_count_once():
    stops = [Span(START + x * HOUR, START + y * HOUR) for x, y in ((5, 9), (-3, 1), (2, 6), (3, 4), (20, 30))]
    assert clock.run_for(START, 4 * HOUR, stops) == START + 12 * HOUR


@pytest.mark.parametrize(("days", "missed"), [(14, 25), pytest.param(3, 104, marks=pytest.mark.long)])
@pytest.mark.slow
def test_a_year_in_which_nobody_answers(start, days, missed):
    game = start(allowed=days * DAY, timezone="America/New_York", standbys=False)
    mails = run(game, days=365)
    reminders = [when for when, _, subject in mails if "Reminder" in subject]
    assert len(reminders) == missed and not game.state.result
    assert {later - earlier for earlier, later in pairwise(reminders)} == {days * DAY + 12 * HOUR}
    assert game.wakings == 2 * missed + 1
    misses = [game.member(seat).attendance.misses for seat in ("Red", "Blue")]
    assert sum(misses) == missed
    assert sum(to == "gm" for _, to, _ in mails) == sum(each // 3 for each in misses)
