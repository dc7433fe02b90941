"""The archive of a game that is still being played."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest

from adjudicator.log import Entry
from adjudicator.rules import actions as a
from adjudicator.rules import pending
from tests.archive.games import Office, record_in, refusal
from tests.support.commands import invoke
from tests.support.games import Table

ONE_WAY = ("Titan", "Ogre", "Ogre", "Centaur")
ANOTHER = ("Angel", "Gargoyle", "Gargoyle", "Ogre")


def opening(split):
    table = Table(seed=1)
    seat = table.game.mover
    table.do(a.Split(seat, table.game.legions_of(seat)[0].marker, split))
    table.do(a.Roll(seat))
    return table


def move(table):
    table.do(next(action for action in pending(table.game).actions if isinstance(action, a.Move)))


def exports(table, folder):
    office = Office(folder)
    office.keep("amber", table)
    views = {None: [], "Red": ["--as", "red"], "Blue": ["--as", "Blue"]}
    made = {seat: office.export("amber", *words, into=folder / str(seat)) for seat, words in views.items()}
    return {seat: [path.read_text() for path in sorted(place.iterdir())] for seat, place in made.items()}


def test_games_that_differ_only_in_secrets_give_others_the_same_files(tmp_path):
    one, other = opening(ONE_WAY), opening(ANOTHER)
    mover, game = other.game.mover, other.game
    move(other)
    taken_back = other.entries[-1]
    undo = Entry(
        taken_back.number + 1, taken_back.at, "", taken_back.log, "order", resumes=taken_back.number - 1
    )
    other.entries.append(undo)
    other.game = game
    move(other)  # which nobody else has been shown yet
    other.entries = [replace(x, at=x.at + timedelta(days=9), source="plan") for x in other.entries]
    ones, others = exports(one, tmp_path / "one"), exports(other, tmp_path / "other")
    assert {seat for seat in ones if ones[seat] != others[seat]} == {mover}
    assert '"Rolled"' in ones[None][0] and '"Divided"' not in ones[None][0]
    assert '"Divided"' in ones[mover][0] and others[mover][0].count('"Moved"') == 1


@pytest.mark.parametrize("seat", [None, "Blue"])
def test_it_holds_no_seed_and_no_other_seats_secret(seat, troubled):
    folder, final = troubled.midway[seat], record_in(troubled.folder)
    text = (folder / "game.json").read_text() + (folder / "index.html").read_text()
    assert not any(seed["seed"] in text for seed in final["seeds"])
    assert not re.search(r'"(previous|source|at|action|last_hash)"|2027-', text)
    story = record_in(folder)["story"]
    audiences = [x["event"]["to"] for x in story if "to" in x.get("event", ())]
    assert all(seat in to for to in audiences) and bool(audiences) == bool(seat)
    assert [bool(re.search(r"move Rd\d\d to 1000", x)) for x in (text, str(final))] == [False, True]
    assert sum("resumes" in x for x in story) == 3


def test_it_can_be_neither_verified_nor_imported(troubled, office):
    folder = troubled.midway[None]
    assert "still running" in refusal(invoke("archive", "verify", folder))
    assert "still running" in refusal(office.run("archive", "import", folder))
    assert not office.database.exists()
