"""What any version stored still opens. The samples are made once, by `keep.py`, and never again."""

import gzip
import json

import pytest
from pydantic import TypeAdapter
from sqlalchemy import text
from sqlmodel import select

from adjudicator.archive import exporting, folders, index
from adjudicator.archive.record import VERSION
from adjudicator.demo.players import HABITS
from adjudicator.log.codec import StoredEvent
from adjudicator.rules import Position, replay
from adjudicator.store.database import MIGRATIONS
from adjudicator.store.games import game_named
from adjudicator.store.mail import Outgoing
from tests.formats.keep import SAMPLES
from tests.support.club import Club, ClubGame, Mail
from tests.support.commands import run


def samples(pattern):
    return pytest.mark.parametrize("sample", sorted(SAMPLES.glob(pattern)), ids=lambda path: path.name)


def opened(sample, folder):
    (folder / "kept.db").write_bytes(gzip.decompress(sample.read_bytes()))
    club = Club(folder, 'database = "kept.db"')
    with club.database.reading() as session:
        letters = session.exec(select(Outgoing).where(Outgoing.raw != b"").order_by(Outgoing.id))
        club.sent = [Mail(letter.recipient, letter.raw) for letter in letters]
    return club


def test_every_version_has_its_samples():
    revisions = [path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py")]
    wanted = {f"database-{revision}.db.gz" for revision in revisions}
    wanted |= {
        f"archive-{n}-{game}.json.gz" for n in range(1, VERSION + 1) for game in ("battle", "finished")
    }
    assert {path.name for path in SAMPLES.iterdir()} == wanted


@samples("database-000[12]*")
def test_an_older_game_offers_no_seat_since_its_players_were_never_told_of_that(sample, tmp_path):
    with opened(sample, tmp_path).database.reading() as session:
        options = game_named(session, "battle").options
    assert not (options.standbys or options.bank or options.skip_weekends)


@samples("database-*")
@pytest.mark.parametrize("ended_by", ["the GM", pytest.param("play", marks=pytest.mark.long)])
def test_a_game_in_mid_battle_goes_on_to_its_end(sample, ended_by, tmp_path):
    club = opened(sample, tmp_path)
    game = ClubGame(club, "battle")
    kept = game.log.settled
    assert any(piece.hits for piece in kept.game.battle.pieces)
    with club.database.transaction() as session:
        session.execute(text("DELETE FROM snapshot"))
    assert game.log.settled == kept

    status = game.write(kept.game.question.seat, "status")  # with a key from before
    assert all(status.says(words) for words in ("Keep the Titan back", "auto muster", "away 2027-02-01"))
    assert game.write("gm", "status").says("a sample")

    if ended_by == "play":
        game.operator("replace Red with captain because it is quicker\nreplace Blue with captain because so")
    else:
        game.play_until(lambda state: state.turn > kept.game.turn + 1)
        game.operator("end game because that will do")
    assert game.state.result
    run(club.config_path, "archive", "verify", club.config.judge.archive / "battle")


def test_an_unmarked_backup_gets_a_new_seed_if_the_archive_shows_the_old(tmp_path):
    club = opened(SAMPLES / "database-0001.db.gz", tmp_path)
    club.game("battle").operator("end game because it is late")
    club.database.close()
    club = opened(SAMPLES / "database-0001.db.gz", tmp_path)
    with club.database.transaction() as session:
        club.judge.recover(session)
    club.wait(hours=1)
    assert club.game("battle").latest("Red").says("restored from a backup")
    assert not club.tick()


@samples("database-*")
@pytest.mark.slow
def test_a_finished_game_is_exported_and_can_be_reopened(sample, tmp_path):
    club = opened(sample, tmp_path)
    run(club.config_path, "archive", "export", "finished", tmp_path / "out")
    run(club.config_path, "archive", "verify", tmp_path / "out")
    assert {path.stat().st_mode & 0o777 for path in (tmp_path / "out").iterdir()} == {0o600}
    game = ClubGame(club, "finished")
    game.operator("rewind turn 2 Red because it should go on")
    assert game.play_until(lambda state: state.turn == 3, HABITS).turn == 3


@samples("archive-*-finished*")
@pytest.mark.slow
def test_a_finished_archive_is_verified_and_imported(sample, tmp_path):
    record = gzip.decompress(sample.read_bytes())
    club = Club(tmp_path)
    folders.write(tmp_path / "kept", {"game.json": record})
    run(club.config_path, "archive", "verify", tmp_path / "kept")
    run(club.config_path, "archive", "import", tmp_path / "kept")
    with club.database.reading() as session:
        again = exporting.files(session, game_named(session, "finished"))
    assert json.loads(again["game.json"])["log"] == json.loads(record)["log"]


@samples("archive-*-battle*")
def test_an_archive_from_mid_battle_still_tells_its_position(sample, tmp_path):
    record = gzip.decompress(sample.read_bytes())
    told = [item["event"] for item in json.loads(record)["story"] if "event" in item]
    events = TypeAdapter(list[StoredEvent]).validate_python(told)
    assert any(piece.hits for piece in replay(events, Position()).battle.pieces)
    folders.write(tmp_path / "kept", {"game.json": record})
    assert not index.write_index(tmp_path)
    assert "battle" in (tmp_path / "index.html").read_text()
