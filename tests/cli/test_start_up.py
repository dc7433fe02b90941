"""Imports are most of the wait for a command that only looks things up."""

import subprocess
import sys

import pytest

from tests.support.club import Club
from tests.support.commands import invoke

SLOW = {"PIL", "alembic", "imapclient", "jinja2", "numpy", "starlette", "uvicorn"} | {
    f"adjudicator.{name}"
    for name in ("captain", "daemon", "drawing", "judge.judge", "mail", "orders.reading", "web")
}
RUN_AND_LIST_MODULES = """
import sys
from adjudicator.cli import main
main(standalone_mode=False)
print(*sys.modules, file=sys.stderr)
"""


def output_and_modules(*words):
    command = [sys.executable, "-c", RUN_AND_LIST_MODULES, *words]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return done.stdout, set(done.stderr.split())


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("club"))
    game = club.start(players=2, event="League")
    game.first_moves(2)
    game.operator("eliminate Red because of a test")
    club.database.close()
    return club.config_path


@pytest.mark.parametrize("words", ["--help", "game --help"])
def test_help_lists_the_commands_without_importing_them(words):
    output, modules = output_and_modules(*words.split())
    assert "Start" in output.partition("Commands:")[2]
    assert {x for x in modules if x.count(".") == 1 and x.startswith("adjudicator.")} == {
        "adjudicator.cli",
        "adjudicator.errors",
    }


@pytest.mark.parametrize(
    ("words", "shown"), [("standings League", "1000"), ("game list", "won by Blue"), ("ratings", "Rating")]
)
def test_a_listing_imports_nothing_that_plays_draws_or_mails(config, words, shown):
    output, modules = output_and_modules("--config", config, *words.split())
    assert shown in output
    assert "adjudicator.store" in modules
    assert not modules & SLOW


def test_standings_import_neither_the_rules_nor_the_orders(config):
    output, modules = output_and_modules("--config", config, "standings", "League")
    assert "1000" in output
    assert not modules & {"adjudicator.rules", "adjudicator.orders"}


@pytest.mark.parametrize(("typed", "meant"), [("standngs", "standings"), ("game lst", "list")])
def test_a_mistyped_command_is_corrected_although_none_is_imported(typed, meant):
    assert meant in invoke(*typed.split()).output.partition("Did you mean")[2]
