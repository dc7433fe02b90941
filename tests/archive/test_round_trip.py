"""Export, verify, import and export again."""

import hashlib
import re
import resource
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from adjudicator.archive import folders
from adjudicator.rules import SeededDice, Throw
from tests.archive.games import MARKUP, Office, captains_game, record_in, refusal
from tests.support.commands import invoke


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def assert_survives(folder, name, elsewhere):
    assert "Verified" in invoke("archive", "verify", folder).output
    assert f"Imported {name}" in elsewhere.run("archive", "import", folder).output
    assert contents(elsewhere.export(name)) == contents(folder)


def test_a_standard_game(standard, office, tmp_path):
    office.keep("amber", standard)
    folder = office.export("amber")
    assert_survives(folder, "amber", Office(tmp_path / "elsewhere"))
    record = record_in(folder)
    assert record["seats"] == [
        {"colour": "Red", "held_by": "person"},
        {"colour": "Blue", "held_by": "captain"},
    ]
    assert record["result"]["winners"] == list(standard.game.result.winners)
    assert (record["turns"], len(record["log"])) == (standard.game.turn, len(standard.entries))


@pytest.mark.long
def test_a_game_of_twins(office, tmp_path):
    office.keep("twins", captains_game(seed=1, players=4, variant="twins"))
    assert_survives(office.export("twins"), "twins", Office(tmp_path / "elsewhere"))


def test_a_game_with_rewinds_corrections_and_replaced_players(troubled, office):
    assert any(entry.is_undo for entry in troubled.game.entries())
    assert_survives(troubled.folder, "amber", office)
    assert [seat["held_by"] for seat in record_in(troubled.folder)["seats"]] == ["captain", "person"]


def test_verify_lists_what_the_gm_did_and_prints_the_commitment(troubled):
    said = invoke("archive", "verify", troubled.folder).output
    rulings = [entry.ruling for entry in troubled.game.entries() if entry.ruling]
    assert len(rulings) >= 12 and all(f"Ruling {x.number} by {x.author}: {x.text}" in said for x in rulings)
    assert "land 1000, side null), overruling the judge" in said and '[Roll(seat "Red")]' in said
    assert re.search(r"Fixed dice:\n.* 3 in a move roll.*\n.* 6 6 in a strike roll.*\nWarnings: none", said)
    first, second = re.findall(r"Commitment: (\w+)", said)
    assert troubled.club.mail_to("Red")[0].says(first) and second != first


def test_an_archive_holds_nothing_private(troubled):
    keys = {troubled.game.latest(who).key for who in ("Blue", "gm")}
    for folder in (troubled.folder, *troubled.midway.values()):
        for content in contents(folder).values():
            assert not re.search(r"example\.org|private (memo|word)|" + "|".join(keys), content.decode())
    assert MARKUP in [x["ruling"]["reason"] for x in record_in(troubled.folder)["log"] if x["ruling"]]


def test_each_line_of_the_log_is_the_text_that_was_hashed(troubled):
    *_, last, closing = (troubled.folder / "game.json").read_bytes().splitlines()
    assert (hashlib.sha256(last).hexdigest(), closing) == (record_in(troubled.folder)["last_hash"], b"]}")


def test_a_name_that_is_taken_needs_another(troubled, office):
    office.run("archive", "import", troubled.folder)
    assert "already a game named amber" in refusal(office.run("archive", "import", troubled.folder))
    assert "cannot name a game" in refusal(
        office.run("archive", "import", troubled.folder, "--name", "../up")
    )
    assert office.run("archive", "import", troubled.folder, "--name", " Beryl").exit_code == 0
    assert record_in(office.export("BERYL")) == record_in(troubled.folder) | {"name": "beryl"}


def test_an_imported_game_is_listed_but_never_played(troubled, office):
    office.run("archive", "import", troubled.folder)
    assert "imported" in office.run("game", "list").output
    assert "imported" in refusal(office.run("gm", "amber", "rewind", "5", "--reason", "a trial"))
    assert office.run("serve", "--once").exit_code == 0
    assert not [path for path in (office.folder / "out").rglob("*") if path.is_file()]


def test_export_says_what_is_wrong(standard, office):
    def export(*words):
        return refusal(office.run("archive", "export", *words))

    assert "no database" in export("amber", office.folder / "x")
    office.keep("amber", standard)
    office.keep("beryl", standard)
    folder = office.export("amber")
    before = contents(folder)
    assert "no game named 'ambre'" in export("ambre", folder)
    assert "Gold is not in this game" in export("amber", folder, "--as", "gold")
    assert "holds the game 'amber'" in export("beryl", folder)
    assert "Cannot write" in export("amber", folder / "game.json" / "under")
    assert contents(folder) == before


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    folders.write(tmp_path, {"game.json": b"old"})
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(OSError, match="too large"), ExitStack() as stack:
        stack.callback(resource.setrlimit, resource.RLIMIT_FSIZE, limits)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2, limits[1]))
        folders.write(tmp_path, {"game.json": b"new"})
    assert contents(tmp_path) == {"game.json": b"old"}


def test_the_index_lists_games_but_no_seats_secrets(standard, troubled, office):
    office.keep("<b>amber", standard)
    shelf = office.export("<b>amber", into=office.folder / "archive" / "my #1").parent
    shutil.copytree(troubled.midway[None], shelf / "public")
    shutil.copytree(troubled.midway["Blue"], shelf / "secret")
    folders.write(shelf / "torn", {"game.json": b'{"format":'})
    said = office.run("archive", "index").output
    assert "holds Blue's secrets" in said and "cut short" in said
    page = (shelf / "index.html").read_text()
    assert re.findall('href="(.*?)"', page) == ["./public/index.html", "./my%20%231/index.html"]
    winner, turns = standard.game.result.winners[0], standard.game.turn
    for words in ("&lt;b&gt;amber", "Red, Blue (captain)", f"won by {winner}", f">{turns}<", "2027-01-04"):
        assert words in page
    assert "one game's archive" in refusal(invoke("archive", "index", shelf / "public"))


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
def test_the_manuals_recipe_gives_the_judges_dice():
    manual = (Path(__file__).parents[2] / "docs" / "archives.md").read_text()
    recipe, printed = re.search(r"```bash\n(seed=.*?)```.*?```\n(.*?)```", manual, re.S).groups()
    shell = subprocess.run(["bash", "-ec", recipe], capture_output=True, text=True, check=True)
    assert [line.split()[0] for line in shell.stdout.splitlines()] == printed.split()
    seed, (commitment, digest) = bytes.fromhex(recipe[5:69]), printed.split()
    assert commitment == hashlib.sha256(seed).hexdigest()
    die = next(byte % 6 + 1 for byte in bytes.fromhex(digest) if byte < 252)
    dice, throw = SeededDice(seed), Throw(1, "Red", "move")
    assert dice.label(throw, 0) in recipe and dice.roll(throw, 1) == (die,)
