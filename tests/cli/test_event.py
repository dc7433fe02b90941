"""`adjudicator event`, as the club's guide shows it."""

import re
import shlex
from pathlib import Path

import pytest

from adjudicator.durations import utc_now
from tests.support.club import Club
from tests.support.commands import run
from tests.support.season import NAMES

GUIDE = (Path(__file__).parents[2] / "docs" / "club.md").read_text(encoding="utf-8")


@pytest.fixture
def config(tmp_path, monkeypatch):
    club = Club(tmp_path)
    club.now = utc_now()
    rows = (f"{name} Smith;{name.lower()}@example.org" for name in NAMES[:7])
    (tmp_path / "entrants.csv").write_text("\r\n".join(["Name;E-mail", *rows]), encoding="utf-8-sig")
    monkeypatch.chdir(tmp_path)
    return club.config_path


def test_the_guides_commands_start_an_event(config):
    walk = GUIDE.partition("\n## Events\n")[2].partition("\n## ")[0]
    for line in re.findall(r"^adjudicator (.*)", walk.replace("\\\n", ""), re.MULTILINE):
        run(config, *shlex.split(line, comments=True))
    shown = run(config, "event", "show", "spring", "cup")
    assert "spring-cup-1-1, in play: Bob Smith, Di Smith, Ed Smith" in shown
    assert re.search(r'"Ann Smith",1,0,0,0,0,"","","m-\w+"', run(config, "standings", "Spring Cup", "--csv"))


def test_a_suggested_command_can_be_pasted_and_a_preview_starts_nothing(config):
    run(config, "event", "new", "Spring Cup", "--format", "knockout")
    run(config, "event", "enter", "Spring Cup", "ann@example.org", "Bob <bob@example.org>")
    suggested = re.search("`adjudicator (.*?)`", run(config, "event", "show"))[1]
    assert "Only a preview" in run(config, *shlex.split(suggested), "--preview")
    assert "takes entries" in run(config, "event", "list")
    run(config, *shlex.split(suggested))
    assert "spring-cup-final" in run(config, "game", "list")


def test_an_event_that_runs_itself_and_a_label_cannot_be_mixed(config):
    players = "--player", "ann@example.org", "--player", "bob@example.org"
    run(config, "game", "new", "amber", *players, "--event", "League")
    assert "already an event" in run(config, "event", "new", "league", status=1)
    run(config, "event", "new", "Cup")
    assert "its own games" in run(config, "game", "new", "jade", *players, "--event", "cup", status=1)
    assert "its own games" in run(config, "game", "event", "amber", "Cup", status=1)
