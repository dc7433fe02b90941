"""Stepping through the news starts from a recent snapshot, and shows the same as from the game's start."""

import pytest

from adjudicator import log
from adjudicator.judge import saved_log
from adjudicator.play.game_log import Settled
from adjudicator.web.news import film


@pytest.mark.slow
def test_the_last_steps_need_only_the_end_of_the_log(stage, serve, monkeypatch):
    monkeypatch.setattr(saved_log, "KEEP_SNAPSHOT_EVERY", 25)
    game = stage.opening(seed=1)
    stage.collector.text_only = {"Red", "Blue"}
    game.play_until(lambda state: state.turn > 7)
    red, loaded, load = serve(game).open(game, "Red"), [], log.load
    monkeypatch.setattr(log, "load", lambda text: loaded.append(text) or load(text))

    def films():
        last = red.ask("look")["log"]
        loaded.clear()
        latest = red.ask("film", since=last - 10)
        return len(loaded), [latest, *(red.ask("film", since=max(last - n, 0)) for n in (0, 3, 25, 40))]

    def compare():
        cost, shown = films()
        with monkeypatch.context() as patch:
            patch.setattr(film, "settled_before", lambda *_: Settled())
            whole_cost, from_the_start = films()
        assert shown == from_the_start
        return cost / whole_cost

    assert compare() < 0.7
    game.operator("rewind 20 because of a test")
    compare()
