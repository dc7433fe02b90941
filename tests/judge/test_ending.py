"""How a game ends, and what everybody is then sent."""

import io
import zipfile
from datetime import date, timedelta

import pytest

from adjudicator.archive.record import read
from adjudicator.archive.verifying import verify
from adjudicator.rules import commitment
from tests.support.positions import fates


@pytest.fixture
def game(stage):
    return stage.opening(gm="gm")


def enclosed(mail):
    """The files in a mail's archive."""
    zips = [x for x in mail.message.iter_attachments() if x.get_filename() == "amber.zip"]
    folders = [zipfile.ZipFile(io.BytesIO(each.get_content())) for each in zips]
    return {name: folder.read(name) for folder in folders for name in folder.namelist()}


def on_disk(game):
    folder = game.club.config.judge.archive
    return {f"amber/{path.name}": path.read_bytes() for path in (folder / "amber").iterdir()}


def test_ending_a_game_by_mail_has_to_be_confirmed(game):
    assert fates(game.send("gm", "end game draw because all have left")) == ["held"]
    asking = game.latest("gm")
    game.send("gm", "preview", "confirm")
    assert not game.state.result and not game.report("gm").ending and not enclosed(game.latest("gm"))
    game.club.reply(asking, "confirm")
    assert game.state.result.winners == ()
    assert "over" in game.refusal("gm", "pause until 2027-02-01 because so").text


def test_everybody_gets_the_result_the_seed_the_last_hash_and_the_archive(game):
    promised = game.report("Red").welcome.commitment
    game.play("gm", "observer add eve@example.org", "score Blue 50 because of a handicap")
    game.play("Red", "memo a private note", "press Blue: a private word")
    game.play("gm", "as Red: press Blue: a phoned word because Red phoned")
    game.operator("end game because it is late")
    assert game.state.result.winners == ("Blue",)
    seed = game.report("Red").ending.seed
    assert commitment(bytes.fromhex(seed)) == promised
    for who in ("Red", "Blue", "gm", "observer"):
        mail = game.latest(who)
        assert seed in mail.text and game.log.head_hash in mail.text
        assert enclosed(mail) == on_disk(game)
    folder = game.club.config.judge.archive
    assert verify(read(folder / "amber")).game.name == "amber"
    assert "amber" in (folder / "index.html").read_text()
    for content in on_disk(game).values():
        assert not any(x in content for x in (b"example.org", b"a private", b"a phoned"))
    assert not enclosed(game.write("Red", "status"))
    assert game.club.wait(timedelta(days=10), days=30) == []


def test_a_ruling_after_the_end_renews_the_archive(game):
    game.operator("end game because it is late")
    first = on_disk(game)
    game.play("Red", "appeal the count was wrong")
    game.play("gm", "deny 1 because it was right")
    assert enclosed(game.latest("Blue")) == on_disk(game) != first
    assert game.log.head_hash in game.latest("Blue").text


def test_a_game_stops_at_its_turn_limit(stage):
    state = stage.opening(turn_limit=1).play_until()
    assert state.turn == 1 and state.result


def test_a_game_stops_at_the_end_of_its_last_day_in_its_own_zone(stage):
    game = stage.opening(last_day=date(2027, 1, 4), timezone="America/New_York")
    game.operator("score Red 1 because of a handicap")
    game.club.wait(timedelta(hours=8), hours=16)
    assert not game.state.result
    game.club.wait(hours=1, mailbox_readable=False)
    assert not game.state.result
    game.club.wait(hours=1)
    assert game.state.result.winners == ("Red",)


def test_the_last_mail_says_what_its_attachment_is(game):
    game.operator("end game because it is late")
    assert game.latest("Red").says("is a replay") and game.latest("Red").says("open index.html")


def test_a_reopened_game_has_no_winner_in_the_archive_folder(game):
    folder = game.club.config.judge.archive
    game.operator("score Red 5 because so\nend game because it is late")
    assert "won by Red" in (folder / "index.html").read_text()
    game.operator("rewind 2 because it goes on")
    assert all("won by" not in (folder / page).read_text() for page in ("index.html", "amber/index.html"))
    assert read(folder / "amber").status == "running"


def test_an_archive_that_could_not_be_written_is_written_later_and_mailed_once(game):
    folder = game.club.config.judge.archive
    folder.write_text("a file in the way")
    game.operator("end game because it is late")
    folder.unlink()
    assert game.club.wait(hours=1) == []
    assert enclosed(game.latest("Red")).keys() == on_disk(game).keys()
