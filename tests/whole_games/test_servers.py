"""Whole games with `adjudicator serve` as its own process, against real IMAP and SMTP servers."""

import pytest
from sqlmodel import select

from adjudicator.mail import find_keys
from adjudicator.rules import CHARACTERS, commitment
from adjudicator.store.games import GameRow
from tests.support.club import Mail
from tests.support.live import LiveGame
from tests.support.post_offices import debian_post_office, eventually, light_post_office


def everybody_is_told_the_seed(game):
    with game.database.reading() as session:
        (seed,) = session.exec(select(GameRow)).one().seeds

    def told():
        game.replies()
        return all(seed in Mail(address, mails[-1]).text for address, mails in game.received.items())

    eventually(told)
    return seed


def assert_no_secret_is_logged(game, seed):
    log = game.log_file.read_text()
    assert "Serving." in log
    assert not find_keys(log)
    assert seed not in log
    assert not [name for name in CHARACTERS if name != "Titan" and name in log]


@pytest.mark.long
def test_a_whole_game_with_a_restart_in_mid_battle(tmp_path):
    with light_post_office() as office, LiveGame(office, tmp_path, "--seed", 1, habits=()) as game:
        before = game.play_until(lambda state: state.battle and any(x.hits for x in state.battle.pieces))
        assert before.battle
        assert game.stop() == 0
        game.serve()
        assert game.play_until().result.reason == "victory"
        seed = everybody_is_told_the_seed(game)
        assert commitment(bytes.fromhex(seed)) in game.command(
            "archive", "verify", tmp_path / "archive" / "amber"
        )
    assert_no_secret_is_logged(game, seed)


@pytest.mark.slow
def test_a_game_through_dovecot_and_postfix(tmp_path):
    options, polling = ("--seed", 2, "--turn-limit", 4), {"idle": False, "poll_seconds": 0.05}
    with debian_post_office() as office, LiveGame(office, tmp_path, *options, imap=polling) as game:
        state = game.play_until()
        assert (state.turn, state.result.reason) == (4, "stopped")
        seed = everybody_is_told_the_seed(game)
    assert_no_secret_is_logged(game, seed)
