"""The machine's clock has been ahead, and is put right."""

import re
import sqlite3
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime, timedelta

import pytest
from sqlmodel import select

from adjudicator.daemon import Daemon
from adjudicator.store.games import game_named
from adjudicator.store.gaps import note_pulse
from adjudicator.store.mail import Outgoing, OutgoingStatus, Pulse
from tests.support.club import START, Club
from tests.support.commands import run
from tests.support.positions import fates

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
YEARS = 3650 * DAY + timedelta(seconds=7)


@contextmanager
def clock_ahead(club, by):
    club.now += by
    yield
    club.now -= by


@pytest.fixture
def game(stage):
    game = stage.opening(gm="gm", replacement_time=2 * DAY)
    for seat in ("Blue", "Red"):
        game.send(seat, "status")
    return game


def deadline(game):
    game.send("Red", "status")
    return game.report("Red").deadline


def stored(club):
    """Every row as text, but for the log, which is hashed."""
    with closing(sqlite3.connect(club.database.path)) as database:
        return [row for row in database.iterdump() if not re.match(r'INSERT INTO "(log_entry|snap)', row)]


@pytest.mark.parametrize("by", [timedelta(seconds=30), HOUR, YEARS])
def test_later_orders_are_not_overtaken(game, by):
    with clock_ahead(game.club, by):
        game.play("Red", "memo: first")
    assert fates(game.send("Red", "memo: second")) == ["done"]
    assert game.member("Red").settings.memo == "second"


def test_no_stored_time_stays_in_the_future(game):
    club = game.club
    game.play("gm", "observer add olga@example.org")
    with clock_ahead(club, YEARS):
        club.tick()
        game.play("Blue", "memo: a note", "press Red: hello", "appeal: the first", "appeal: the second")
        game.play("gm", "deny 1 because it is so", "freeze because of a doubt")
        club.now += HOUR
        game.play("gm", "resume because it is settled")
        game.send("Blue", "resign")
        game.play("Blue", "confirm")
        club.start("birch")
        Daemon(club.config, club.database, club.judge, lambda: club.now).run_once()
        game.play("gm", "freeze because of another")
    wrong_year = re.compile(r"203\d-\d\d-\d\d[T ]\d")
    assert len(list(filter(wrong_year.search, stored(club)))) > 20
    club.tick()
    assert list(filter(wrong_year.search, stored(club))) == []


def test_a_decision_asked_for_under_the_wrong_clock_gets_its_usual_time(game):
    club = game.club
    with clock_ahead(club, YEARS):
        game.operator("rewind 2 because of a slip")
        club.now += DAY
        game.send("Blue", "status")
    club.tick()
    assert deadline(game) == club.now + 3 * DAY


def test_a_reminder_that_the_wrong_clock_brought_early_comes_again_in_time(game):
    club = game.club
    with clock_ahead(club, YEARS):
        assert any("Reminder" in mail.subject for mail in club.tick())
    assert not any("Reminder" in mail.subject for mail in club.wait(step=12 * HOUR, hours=47))
    assert any("Reminder" in mail.subject for mail in club.wait(hours=2))
    club.wait(step=12 * HOUR, hours=36)
    assert game.member("Red").attendance.misses == 1


def test_dates_that_people_named_stay(game):
    club = game.club
    with clock_ahead(club, DAY + timedelta(seconds=7)):
        game.play("Red", "away 2027-01-04 to 2027-01-10")
        game.play("Blue", "away 2027-02-01 to 2027-02-03")
    club.tick()
    assert deadline(game) == datetime(2027, 1, 14, tzinfo=UTC)
    (span,) = game.member("Blue").attendance.away
    assert (span.start.date(), span.end.date()) == (date(2027, 2, 1), date(2027, 2, 4))


def test_a_look_at_the_mailbox_under_the_wrong_clock_ends_no_game(stage):
    game = stage.opening(last_day=date(2027, 2, 1))
    with game.club.database.reading() as session:
        game_id = game_named(session, game.name).id
    game.club.judge.attend(game.club.database, game_id, START + YEARS)
    assert not game.state.result


def test_the_limits_count_mail_by_its_true_age(tmp_path):
    club = Club(tmp_path, "answers_per_hour = 3")
    game = club.start()
    with clock_ahead(club, YEARS):
        for _ in range(4):
            club.now += 2 * HOUR
            game.write("Red", "status")
    assert game.write("Red", "memo: taken").says("taken")
    with club.database.reading() as session:
        sent = session.exec(select(Outgoing.sent_at).where(Outgoing.sent_at > club.now - 3 * HOUR)).all()
    assert sorted(club.now - when for when in sent) == [0 * HOUR, 0 * HOUR, 2 * HOUR]


def test_the_daemon_sends_what_was_put_off_and_health_is_judged_by_the_true_time(game):
    club = game.club
    daemon = Daemon(club.config, club.database, club.judge, lambda: club.now)
    club.sending = False
    game.operator("resend Red")
    with club.database.transaction() as session:
        letter = session.exec(select(Outgoing).where(Outgoing.status == OutgoingStatus.QUEUED)).one()
        letter.next_attempt_at, letter.error = START + YEARS, "sent back by the provider, so all mail waits"
        session.add(Pulse(part="judging", at=START + YEARS))
    daemon.run_once()
    with club.database.reading() as session:
        assert session.get(Outgoing, letter.id).status == OutgoingStatus.SENT
        assert set(session.exec(select(Pulse.at))) == {START}


def test_a_clock_that_starts_in_1970_changes_nothing(game):
    before = stored(game.club)
    with clock_ahead(game.club, datetime(1970, 1, 1, tzinfo=UTC) - START):
        game.club.tick()
    assert stored(game.club) == before


def row_of(game):
    with game.club.database.reading() as session:
        return game_named(session, game.name).model_copy()


def stopped_by_a_clock_ahead(club, last_day, *appeal):
    game = club.start(gm="gm", event="Cup", last_day=last_day)
    game.first_moves(1)
    for text in appeal:
        game.write("Red", text)
    with clock_ahead(club, 9 * DAY):
        club.tick()
        assert game.state.result or row_of(game).frozen_at
    club.tick()
    return game


@pytest.mark.parametrize("way_on", [0, 1])
def test_a_game_that_the_wrong_clock_stopped_has_no_result_until_its_gm_rules(tmp_path, way_on):
    game = stopped_by_a_clock_ahead(club := Club(tmp_path), START.date() + 3 * DAY)
    assert not game.state.result and row_of(game).frozen_at and len(row_of(game).seeds) == 2
    assert game.latest("Red").says("That result does not count")
    assert "1000" not in run(club.config_path, "standings", "Cup")
    suggested = re.findall(r"`(\w.*? because .*?)`", game.latest("gm").text)
    game.write("gm", suggested[way_on])
    game.write("gm", "confirm")
    assert bool(game.state.result) == bool(way_on) and not row_of(game).frozen_at
    club.wait(DAY, days=5)
    assert game.state.result
    run(club.config_path, "archive", "verify", club.config.judge.archive / "amber")


def test_a_game_that_the_wrong_clock_held_for_an_appeal_plays_on(tmp_path):
    game = stopped_by_a_clock_ahead(Club(tmp_path), START.date() + 3 * DAY, "appeal the Towers are wrong")
    assert not game.state.result and not row_of(game).frozen_at


def test_a_game_whose_last_day_has_really_passed_stays_ended(tmp_path):
    game = (club := Club(tmp_path)).start(last_day=START.date())
    club.now += 2 * DAY
    with clock_ahead(club, 9 * DAY):
        club.tick()
    club.tick()
    assert game.state.result and len(row_of(game).seeds) == 1


def run_daemon(club):
    with club.database.transaction() as session:
        note_pulse(session, Pulse(part="mailbox", at=club.now))
    club.tick()


@pytest.mark.parametrize("clock_is_wrong", [True, False])
def test_after_a_gap_the_last_day_stops_play_but_publishes_nothing_for_three_days(tmp_path, clock_is_wrong):
    game = (club := Club(tmp_path)).start(last_day=START.date() + 20 * DAY)
    run_daemon(club)
    club.now += 30 * DAY
    for _ in range(3):
        run_daemon(club)
        assert row_of(game).frozen_at and not game.state.result
        club.now += DAY
    assert game.latest("Blue").says("its clock may be wrong")
    club.now = START + HOUR if clock_is_wrong else club.now
    run_daemon(club)
    assert bool(game.state.result) != clock_is_wrong and not row_of(game).frozen_at
    assert len(row_of(game).seeds) == 1 and game.latest("Blue").says("play goes on") == clock_is_wrong


def test_after_a_gap_a_player_has_the_grace_period_again(game):
    club, moves = game.club, len(game.entries())
    club.wait(days=2, hours=2)
    assert "Reminder" in game.latest("Red").subject
    run_daemon(club)
    club.now += 30 * DAY
    run_daemon(club)
    assert len(game.entries()) == moves
    club.wait(hours=13)
    assert len(game.entries()) > moves
