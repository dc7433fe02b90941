"""A database of revision 0002 gets one person for each mailbox."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from adjudicator.judge.results import ratings
from adjudicator.judge.results.reliability import Reliability
from tests.formats.keep import SAMPLES
from tests.support.club import Club

HOLIDAY = {"start": "2027-03-01T00:00:00Z", "end": "2027-03-04T00:00:00Z"}


@pytest.fixture
def club(tmp_path):
    """In the sample, Red and Blue play the games finished and battle. Red is given two Gmail spellings."""
    path = tmp_path / "adjudicator.db"
    path.write_bytes(gzip.decompress((SAMPLES / "database-0002.db.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("UPDATE game SET options = json_set(options, '$.event', 'Cup')")
        for game, seat, address, name, zone in (
            (1, "Red", "a.nn@gmail.com", "Annie", "Asia/Tokyo"),
            (1, "Blue", "blue@example.org", "ann", "UTC"),
            (2, "Red", "ann+titan@gmail.com", "Ann", "UTC"),
        ):
            old.execute(
                "UPDATE member SET address = ?, entrant = ?, settings = json_set(settings, '$.name', ?, "
                "'$.zone', ?) WHERE game_id = ? AND seat = ?",
                (address, f"{seat}{game}", name, zone, game, seat),
            )
        (red,) = old.execute("SELECT id FROM member WHERE game_id = 2 AND seat = 'Red'").fetchone()
        away = "UPDATE member SET attendance = json_insert(attendance, '$.away[#]', json(?)) WHERE id = ?"
        old.execute(away, (json.dumps(HOLIDAY), red))
        declared = "away 2027-03-01 to 2027-03-03 in all games (done)"
        old.execute("UPDATE received SET understood = ? WHERE member_id = ? AND number = 1", (declared, red))
        old.execute("UPDATE member SET address = NULL WHERE game_id = 2 AND role = 'gm'")
    return Club(tmp_path, 'operator = "olga@example.org"')


def test_spellings_become_one_person_and_namesakes_are_told_apart(club):
    finished, battle = club.game("finished"), club.game("battle")
    ann = battle.person("Red")
    assert (ann, ann.name, ann.zone) == (finished.person("Red"), "Ann", "Asia/Tokyo")
    assert "Annie" in ann.former_names
    assert battle.person("Blue").name == "ann 2"
    assert battle.member("Red").entrant == finished.member("Red").entrant


def test_an_absence_for_all_games_reaches_a_later_one_and_no_other_does(club):
    (absence,) = club.start("later", ["ann@gmail.com", "Blue"]).member("Red").attendance.away
    assert absence.start.month == 3 and not club.game("later").member("Blue").attendance.away


def test_the_operator_takes_over_a_game_without_a_gm_and_gets_its_appeal_once(club):
    (report,) = [x for x in club.tick() if x.to == "olga@example.org"]
    assert report.text.count("Appeal 1, from") == report.text.count("Close it with") == 1
    assert club.game("finished").member("gm").address == "gm@example.org"


def test_whoever_was_replaced_in_an_old_game_keeps_the_loss(tmp_path):
    """A ruling of the sample is reworded, and Red's seat is given to Sue. Red also plays the other game."""
    path = tmp_path / "adjudicator.db"
    path.write_bytes(gzip.decompress((SAMPLES / "database-0002.db.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("""
            UPDATE log_entry SET text = json_set(text, '$.at', '2027-02-01T00:00:00Z',
                '$.ruling.text', 'Red is now played by a new player.')
            WHERE game_id = 1 AND json_extract(text, '$.ruling.number') = 2
        """)
        old.execute("""
            UPDATE member SET address = 'sue@example.org', generation = generation + 1
            WHERE game_id = 1 AND seat = 'Red'
        """)
    club = Club(tmp_path)
    with club.database.reading() as session:
        rows = {row.code: row.reliability for row in ratings.table(club.context(session))}
    ann, sue = (rows[club.game(name).person("Red").code] for name in ("battle", "finished"))
    assert (ann, sue) == (Reliability(finished=0, games=1), Reliability(finished=1, games=1))
