"""Nobody's text steers the operator's terminal, whichever command prints it."""

import json

import click
import pytest
from click.testing import CliRunner
from sqlmodel import select

from adjudicator.cli import main
from adjudicator.cli.terminal import harmless
from adjudicator.store.games import Received
from tests.support.club import Club

NASTY = "\x1b]0;title\x07\x1b[2J\x9b31m\u202e\u2066\rover\x08"
SPELT = r"\x1b]0;title\x07\x1b[2J\x9b31m\u202e\u2066\rover\x08"


def printed(*words):
    """As on a terminal, where click strips no codes."""
    return CliRunner().invoke(main, list(map(str, words)), color=True).output_bytes.decode()


def test_a_players_codes_are_spelt_out_in_the_mail_that_the_gm_looks_up(tmp_path):
    club = Club(tmp_path)
    club.start().write("Red", "status")
    with club.database.transaction() as session:
        session.exec(select(Received)).one().text = NASTY  # the board page passes its lines on as they are
    assert "\\x1b]0;title\\x07" in (
        said := printed("--config", club.config_path, "gm", "amber", "mail Red 1")
    )
    assert said.replace("\n", "").isprintable()


@pytest.mark.parametrize("how", ["echo", "stderr", "print", "error"])
def test_any_command_is_guarded(monkeypatch, how):
    @click.command()
    def speak():
        if how == "error":
            raise click.ClickException(NASTY)
        print(NASTY) if how == "print" else click.echo(NASTY, err=how == "stderr")

    monkeypatch.setattr(main, "get_command", lambda *_: speak)
    assert printed("speak").removeprefix("Error: ") == f"{SPELT}\n"


def test_json_keeps_its_values(tmp_path):
    club = Club(tmp_path)
    club.start(players=["Zo\u00eb <zoe@example.org>", "captain"])
    (game,) = json.loads(printed("--config", club.config_path, "game", "list", "--json"))
    assert game["names"] == {"Red": "Zo\u00eb"}


def test_names_emoji_and_csv_are_left_alone():
    text = "Zo\u00eb,\u0645\u06cc\u200c\u062e\t\U0001f469\u200d\U0001f4bb\u00a0\r\n"
    assert harmless(text) == text
