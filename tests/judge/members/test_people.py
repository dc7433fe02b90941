"""One person for each mailbox: a name, a time zone and absences that hold in every game."""

from datetime import timedelta

import pytest
from sqlmodel import select

from adjudicator.errors import OperatorError
from adjudicator.store.people import Person
from tests.support.club import Club


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path, 'lobby = true\noperator = "gm@example.org"')


def everybody(club):
    with club.database.reading() as session:
        return {x.mailbox: x.name for x in session.exec(select(Person)) if x.mailbox != "gm@example.org"}


def test_an_absence_for_all_games_holds_in_one_that_starts_later(club):
    club.start().write("Red", "away 2027-01-06 to 2027-01-20 in all games")
    later = club.start("beryl")
    for seat in ("Red", "Blue"):
        later.write(seat, "status")
    before = later.state
    club.wait(days=16, step=timedelta(hours=6))
    assert later.state == before
    club.wait(days=5, step=timedelta(hours=6))
    assert later.state != before


def test_a_later_game_that_allows_fewer_days_takes_those_and_says_so(club):
    game = club.start()
    game.write("Red", "away 2027-02-01 to 2027-02-10 in all games")
    first = club.start("beryl", away_days=4).latest("Red")
    assert first.says("away 2027-02-01 to 2027-02-04") and first.says(
        "NOT stop from 2027-02-05 to 2027-02-10"
    )
    game.write("Red", "away off in all games")
    assert not club.start("coral").member("Red").attendance.away


def test_two_spellings_of_a_mailbox_are_one_person(club):
    club.start(players=["Ann <a.nn@gmail.com>", "Blue"], event="Cup")
    second = club.start("beryl", ["Blue", "ann+titan@googlemail.com"], event="Cup")
    assert second.member("Blue").entrant == club.game("amber").member("Red").entrant
    assert second.latest("Red").says("Blue (Ann)")
    with pytest.raises(OperatorError, match="cannot hold two seats"):
        club.start("coral", ["ann@gmail.com", "a.n.n@gmail.com"])
    assert second.write("gm", "replace Red with ann@gmail.com because so").says("already holds Blue")


def test_one_mailbox_cannot_fill_a_lobby_game(club):
    for sender, order in (
        ("ann@gmail.com", "create amber for 2 players"),
        ("a.nn+2@gmail.com", "join amber"),
    ):
        (asked,) = club.write_afresh(sender, order)
        (answer,) = club.reply(asked, "confirm")
    assert answer.says("cannot hold two seats")


@pytest.mark.parametrize("name", ["Nora Vale", "nora  vale", "N0ra Va1e", "Nóra Vale."])
def test_a_name_that_is_taken_gets_a_number(club, name):
    game = club.start(players=["Nora Vale <red@example.org>", "Blue"])
    assert game.write("Blue", f"set name {name}").says("already goes by that name")
    assert game.person("Blue").name == f"{' '.join(name.split())} 2"
    other = club.start("beryl", ["Nora Vale <cy@example.org>", "Blue"])
    assert other.latest("Red").says("so you are Nora Vale 3")


def test_a_name_keeps_its_joiner_and_can_be_taken_off(club):
    game, name = club.start(), "\u0645\u0647\u0631\u200c\u0622\u0631\u0627"
    game.write("Red", f"set na\u200dme {name}")
    assert game.write("Blue", "status").says(name)
    game.write("Red", "set name off")
    assert game.person("Red").name == ""


def test_a_preview_or_a_refusal_makes_and_changes_nobody(club):
    game = club.start(players=["Ann <red@example.org>", "Blue"])
    before = everybody(club)
    game.write("Red", "preview\nset name Annie")
    game.write("gm", "preview\nreplace Blue with Cy <cy@example.org>")
    assert everybody(club) == before


def test_a_gm_renames_nobody_in_another_gms_game(club):
    club.start(players=["Ann <red@example.org>", "Blue"])
    other = club.start("beryl", ["cy", "di"], gm="eve")
    other.write("gm", "replace Red with Fool <red@example.org> because so")
    assert other.write("gm", "as Red: set name Fool because so").says("only Red can send it")
    assert other.person("Red").name == "Ann"


def test_a_person_moves_with_their_address(club):
    club.start("old", ["Ann <red@example.org>", "Blue"]).operator("end game because it is late")
    game = club.start()
    game.write("Red", "set address ann@example.org in all games")
    game.write("Red", "confirm")
    club.reply(club.mail_to("ann")[-1], "confirm")
    assert everybody(club) == {"ann@example.org": "Ann", "blue@example.org": ""}
