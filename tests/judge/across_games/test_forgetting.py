"""`people forget`."""

import json
import shutil

import pytest

from tests.support.club import Club
from tests.support.commands import run
from tests.support.operated import Operated

NORA = "Nora Vale <nora.vale@gmail.com>"
SETTINGS = (
    'operator = "olga@example.org"\nlobby = true\n[web]\nurl = "https://x.org/"\npublic_archives = true'
)


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path, SETTINGS)


def traces(club, *words):
    files = [*club.config.judge.archive.rglob("*"), *club.config_path.parent.glob("adjudicator.db*")]
    contents = {path: path.read_bytes().lower() for path in files if path.is_file()}
    return [(path.name, word) for path in contents for word in words if word.encode() in contents[path]]


def test_nothing_of_a_person_is_left_and_the_archives_still_verify(club):
    shelf = club.config.judge.archive
    played = club.start("played", [NORA, "Bob <blue@example.org>"], event="Cup", note="Welcome, Nora!")
    played.write("Red", "memo: my walrus\npress Blue: a walrus for you\nappeal: the walrus was legal")
    played.write("Blue", "press Red: thanks, Nora\nmemo: Nora Vale is nora.vale@gmail.com")
    played.write("Red", "set name Nora Quill")
    played.write("Red", "Tell Blue that the walrus has moved")
    played.write("Blue", "Tell Red that Nora should hurry")
    played.operator("extend 1 day because Quill or Vale is ill\nend game winner Red because it is late")
    shutil.copytree(shelf / "played", shelf / "played" / "before-restore-1")
    ruled = club.start("ruled", gm="noravale+gm@gmail.com", note="Ring the walrus")
    ruled.write("gm", "announce: I am the walrus\nscore Red 5 because the walrus says so")
    other = club.start("other", ["Green", "Blue"])
    other.operator("announce Nora Vale is in hospital\n\nend game because it is late")
    left = club.start("left", ["nora.vale@gmail.com", "Blue"])
    left.write("Red", "press Blue: goodbye, walrus")
    assert "still playing" in run(club.config_path, "people", "forget", "noravale@gmail.com", status=1)
    left.operator("replace Red with cy@example.org because she has gone\nobserver add nora.vale@gmail.com")
    club.wait(hours=1)
    left.write("Red", "press Blue: hello from Cy")
    club.reply(club.write_afresh("nora.vale@gmail.com", "create later")[0], "confirm")
    assert traces(club, "nora", "walrus")

    run(club.config_path, "people", "forget", "Nora.Vale@googlemail.com")
    assert traces(club, "nora", "quill", " vale ", "walrus") == []
    assert "words have been removed" in run(club.config_path, "archive", "verify", shelf / "played")
    for copy in (shelf / "played" / "before-restore-1", shelf / ".public" / "played"):
        run(club.config_path, "archive", "verify", copy)
    assert "1 Red in played 1 1000" in " ".join(run(club.config_path, "standings", "Cup").split())
    assert left.write("gm", "mail Red 2").says("hello from Cy")

    club.tick()
    assert ruled.member("gm").address == "olga@example.org"
    ruled.first_moves(1)
    ruled.operator("end game because it is late")
    run(club.config_path, "archive", "verify", shelf / "ruled")


def test_a_rollback_forgets_the_person_again_in_mail_that_is_read_again_too(tmp_path):
    judge = Operated(tmp_path)
    first = judge.serve()
    judge.reply(first["ann"][0], "set name Ann Zebrowski")
    judge.reply(first["gm"][0], "announce: Ann Zebrowski is our champion")
    judge.snapshot()
    judge.reply(first["bob"][0], "memo: beware of Ann Zebrowski")
    judge.gm("end game")
    judge.run("people", "forget", "ann@example.org")
    judge.serve()
    judge.roll_back()
    assert not judge.serve()["ann"] and "ann@" not in judge.run("people", "list")
    log = judge.run("gm", "amber", "log")
    assert "is our champion" in log and "Zebrowski" not in log + judge.run("gm", "amber", "mail Blue 1")


def test_a_game_whose_rulings_do_not_name_the_person_keeps_its_last_hash(club):
    club.start(players=[NORA, "Blue"]).operator("end game because it is late")
    path = club.config.judge.archive / "amber" / "game.json"
    before = json.loads(path.read_text())
    run(club.config_path, "people", "forget", "nora.vale@gmail.com")
    after = json.loads(path.read_text())
    assert after["last_hash"] == before["last_hash"] and after["seats"][0] == {
        "colour": "Red",
        "held_by": "person",
    }
    assert "nora" not in run(club.config_path, "people", "list")
    assert "Nobody here" in run(club.config_path, "people", "forget", "nora.vale@gmail.com", status=1)


def test_archives_of_games_that_the_database_has_lost_are_not_passed_over_in_silence(club, tmp_path):
    club.start(players=[NORA, "Bob <blue@example.org>"]).operator("end game because Nora Vale is ill")
    later = Club(tmp_path / "later", SETTINGS)
    shutil.copytree(club.config.judge.archive, later.config.judge.archive, dirs_exist_ok=True)
    later.start("beryl", ["nora.vale@gmail.com", "Blue"]).operator("end game because it is late")
    forget = (later.config_path, "people", "forget", "nora.vale@gmail.com")
    assert "still name Bob, Nora Vale." in run(*forget)
    assert "still name Bob." in run(*forget, "--name", "Nora Vale")
    assert traces(later, "nora") == []
