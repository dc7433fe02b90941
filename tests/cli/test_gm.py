import shlex
import subprocess
import sys
from mailbox import Maildir

import pytest

from tests.support.club import Club
from tests.support.commands import invoke
from tests.support.post_offices import eventually


@pytest.fixture
def game(tmp_path):
    return Club(tmp_path).start()


def gm(game, line, typed=None):
    return invoke("gm", game.name, *shlex.split(line), config=game.club.config_path, typed=typed)


def rulings(game):
    return [entry.ruling for entry in game.entries() if entry.ruling]


def test_a_command_is_carried_out_with_its_reason(game):
    done = gm(game, "score red 215 --reason 'a \x1b[31mslip\nof \udcffmine'")
    assert done.exit_code == 0 and "The position is corrected" in done.output
    assert [(x.author, x.reason) for x in rulings(game)] == [("The operator", "a [31mslip of mine")]
    assert sorted(mail.to for mail in game.club.tick()) == ["blue@example.org", "red@example.org"]
    assert "Ruling 1" in gm(game, "log").output


def test_several_commands_run_together_or_not_at_all(game):
    assert gm(game, "'score Red 1\nadd Titan to Rd01' --reason slip").exit_code == 1
    assert gm(game, "'score Red 1\nscore Blue 2' --reason slip").exit_code == 0
    assert len(rulings(game)) == 2


def test_a_preview_changes_nothing(game):
    for line in ("--preview score Red 1", "preview score Red 1", "--preview end game"):
        assert "previewed" in gm(game, line).output
    assert not rulings(game)


def test_ending_a_game_asks_first(game):
    assert gm(game, "end game --reason late", typed="n\n").exit_code == 1
    assert not game.state.result
    assert gm(game, "end game draw --reason late", typed="y\n").exit_code == 0
    assert gm(game, "rewind 1 --reason early").exit_code == 0
    assert gm(game, "end game --yes --reason late").exit_code == 0
    assert game.state.result


def test_a_gm_without_an_address_reads_appeals_and_secrets_here(game):
    game.write("Red", "split Rd01 into Rd02: Titan Ogre Ogre Centaur\nappeal the die was loaded")
    assert "Waiting for the GM: Appeal 1, from Red" in gm(game, "status").output
    assert "Waiting" not in gm(game, "deny 1 --reason 'it was not'").output
    assert "Titan, Centaur, 2 Ogres" in gm(game, "peek Rd02").output
    assert "As understood" in gm(game, "mail Red 1").output
    assert "rewind" in gm(game, "help").output


def test_bad_commands_get_one_clear_line(game):
    for line, cause in [
        ("score Red 5", "needs a reason"),
        ("rewnid 4 --reason x", "rewind"),
        ("hello there", "not a GM's command"),
        ("''", "not a GM's command"),
        ("move Rd01 to 5", "as Red"),
        ("rewind 0 --reason x", "The log runs"),
        (f"mail Red {10**30}", "not the number of a message"),
        ("allow Red 1 --reason x", "0 refusals"),
        ("pause until 2027-02-30 --reason x", "no such day"),
        ("replace Red with nobody --reason x", "address"),
        ("confirm", "no confirmation"),
    ]:
        done = gm(game, line)
        assert done.exit_code == 1 and len(done.output.splitlines()) == 1 and cause in done.output, (
            done.output
        )
    assert not rulings(game)


@pytest.mark.slow
def test_a_command_works_while_the_daemon_runs(game, tmp_path):
    def has_been_told(words):
        folder = tmp_path / "outbox" / "blue@example.org"
        return any(folder.glob("new/*")) and any(words in mail.as_string() for mail in Maildir(folder))

    serve = [sys.executable, "-m", "adjudicator", "--config", game.club.config_path, "serve"]
    with subprocess.Popen(serve, stderr=subprocess.DEVNULL) as daemon:
        try:
            gm(game, "announce Greetings")
            eventually(lambda: has_been_told("Greetings"), seconds=60)
            assert gm(game, "replace Red with captain --reason absent").exit_code == 0
            eventually(lambda: has_been_told("Your move"), seconds=60)
        finally:
            daemon.terminate()
    assert daemon.returncode == 0
