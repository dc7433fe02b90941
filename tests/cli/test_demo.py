import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from adjudicator.demo.players import game_log
from adjudicator.store import Database
from tests.support.commands import invoke

PROJECT = Path(__file__).parents[2]


def state_in(folder):
    with Database(folder / "judge.db") as database:
        return game_log(database, "demo").game


@pytest.mark.long
def test_twins_is_played_to_its_end_and_archived(tmp_path):
    done = invoke("demo", "--dir", tmp_path, "--variant", "twins", "--seed", 3)
    assert done.exit_code == 0
    assert " and ".join(state_in(tmp_path).result.winners) + " won" in done.output
    assert str(tmp_path / "archive" / "demo" / "index.html") in done.output
    assert invoke("archive", "verify", tmp_path / "archive" / "demo").exit_code == 0
    assert "ended" in invoke("--config", tmp_path / "config.toml", "game", "list").output


def test_a_person_plays_red_in_the_terminal(tmp_path):
    typed = "splt Rd01: Titan Ogre Ogre Centaur\n\nsplit Rd01: Titan Ogre Ogre Centaur\n\nsheet\n\nquit\n"
    done = invoke("demo", "--dir", tmp_path, "--seed", 1, "--play", typed=typed)
    assert done.exit_code == 0
    assert "did you mean" in done.output.lower()
    state = state_in(tmp_path)
    assert state.turn == 2
    assert {"Titan", "Ogre", "Centaur"} <= set(state.contents["Rd02"])


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [([], "Choose another --dir"), (["--variant", "twins", "--players", 3], "needs 4 players")],
)
def test_it_overwrites_nothing_and_says_why(tmp_path, arguments, complaint):
    (tmp_path / "config.toml").write_text("mine")
    done = invoke("demo", "--dir", tmp_path, *arguments)
    assert (done.exit_code, complaint in done.output) == (1, True)
    assert (tmp_path / "config.toml").read_text() == "mine"


@pytest.mark.slow
def test_the_wheel_holds_all_that_the_demo_needs(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in ("adjudicator", "templates"):
        shutil.copytree(PROJECT / folder, source / folder, ignore=shutil.ignore_patterns("*.so"))
    for file in ("pyproject.toml", "setup.py", "README.md"):
        shutil.copy(PROJECT / file, source)
    install = [
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--no-build-isolation",
        "--target",
        site,
        source,
    ]
    subprocess.run([sys.executable, *install], check=True, capture_output=True)
    # -S leaves out the editable install, so nothing can come from the checkout.
    done = subprocess.run(
        [sys.executable, "-S", "-m", "adjudicator", "demo", "--seed", "3"],
        cwd=tmp_path,
        env={"PYTHONPATH": f"{site}:{sysconfig.get_path('purelib')}"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "titan-demo" / "archive" / "demo" / "index.html").is_file()
