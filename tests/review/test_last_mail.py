"""The judge reviews a game as it ends, and nothing waits long for that."""

import io
import sqlite3
import zipfile
from contextlib import closing

import pytest

from adjudicator.archive.pages import review_in
from adjudicator.judge import reviews
from adjudicator.judge.judge import Judge
from adjudicator.orders.reading.parser import parse
from adjudicator.review.reviewing import Reviewer
from adjudicator.store.games import game_named
from tests.review.games import before_the_ambush
from tests.support.club import Club
from tests.support.commands import run

BLUNDER = "the Titan's Rd01 against Bu02"


@pytest.fixture
def game(tmp_path):
    """Red's Titan has attacked the monsters."""
    game = Club(tmp_path).start(gm="gm", position=before_the_ambush())
    game.write("Red", "roll")
    game.write("Red", "move Rd01 to 41\ndone")
    return game


@pytest.fixture
def ended(game, monkeypatch):
    """The game has ended and is due. Each slice of its review is as short as can be."""
    monkeypatch.setattr(reviews, "SLICE_SECONDS", 0)
    (line,) = parse(["end game because it is late"], role="gm").orders
    with game.club.database.transaction() as session:
        game.club.judge.command(session, game.name, [line.order])
    return game


def attend_once(game):
    with game.club.database.reading() as session:
        number = game_named(session, game.name).id
    assert game.club.judge.attend(game.club.database, number, game.club.now)
    game.club._send()


def pages_mailed(game, who):
    parts = (x for mail in game.club.mail_to(who) for x in mail.message.walk())
    packed = (zipfile.ZipFile(io.BytesIO(x.get_content())) for x in parts if x.get_filename() == "amber.zip")
    return [x.read("amber/index.html").decode() for x in packed]


def are_reviewed(pages):
    return ['id="review"' in page for page in pages]


def folder_of(game):
    return game.club.config.judge.archive / game.name


def test_the_last_mail_has_a_few_lines_and_the_reviewed_page(game):
    assert not any(mail.says("opinion") for mail in game.club.sent)
    game.operator("end game because it is late")
    last = game.latest("Red")
    assert last.says("Your costliest choice came in turn 5") and last.says(BLUNDER)
    assert all(game.latest(who).says("opinion of the captain") for who in ("Red", "Blue", "gm"))
    assert not game.latest("Blue").says(BLUNDER)
    assert are_reviewed(pages_mailed(game, "Blue")) == [True]
    assert review_in(folder_of(game)).choices


def test_mail_is_answered_between_the_slices_and_no_slice_holds_the_write_lock(ended, monkeypatch):
    work, slices = Reviewer.work, []

    def work_while_another_writes(self, seconds):
        with closing(sqlite3.connect(ended.club.config.judge.database, timeout=0)) as other:
            other.execute("BEGIN IMMEDIATE")
        slices.append(seconds)
        return work(self, seconds)

    monkeypatch.setattr(Reviewer, "work", work_while_another_writes)
    attend_once(ended)
    assert len(slices) == 1 and not pages_mailed(ended, "Red")
    ended.write("Red", "status")
    assert len(slices) > 1 and are_reviewed(pages_mailed(ended, "Red")) == [True]


def test_a_slow_review_follows_the_last_mail_in_one_of_its_own(ended):
    attend_once(ended)
    ended.club.now += reviews.LONGEST_WAIT
    attend_once(ended)
    assert are_reviewed(pages_mailed(ended, "Red")) == [False]
    ended.club.tick()
    assert are_reviewed(pages_mailed(ended, "Red")) == [False, True]
    assert ended.latest("Red").says(BLUNDER) and review_in(folder_of(ended))


def test_a_review_that_outlives_the_process_is_given_up_once_the_last_mail_has_gone(ended):
    club = ended.club
    club.now += reviews.LONGEST_WAIT
    attend_once(ended)
    club.judge = Judge(club.config, lambda: club.now, reporter=club.reporter)
    assert not club.tick()
    assert are_reviewed(pages_mailed(ended, "Red")) == [False] and not review_in(folder_of(ended))


def test_the_last_mail_goes_without_a_review_that_fails(ended, monkeypatch, caplog):
    monkeypatch.setattr(Reviewer, "work", lambda *_: 1 / 0)
    ended.club.tick()
    assert are_reviewed(pages_mailed(ended, "Red")) == [False]
    assert "The review of amber failed" in caplog.text


@pytest.mark.parametrize("is_whole", [False, True])
def test_a_reopened_game_shows_nothing_of_its_review(ended, is_whole):
    ended.club.tick() if is_whole else attend_once(ended)
    before = len(ended.club.sent)
    ended.operator("rewind turn 5 Red because it should go on")
    assert not any(mail.says("opinion") for mail in ended.club.sent[before:])
    assert not review_in(folder_of(ended))


def test_a_page_that_is_written_again_keeps_its_review(game):
    game.operator("end game because red@example.org has gone")
    review = review_in(folder_of(game))
    run(game.club.config_path, "game", "unpublish", game.name)
    assert review and review_in(folder_of(game)) == review
