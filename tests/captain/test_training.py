"""The trainer reads a position as the engine does, and its command makes weights that load."""

import json
from random import Random

import numpy as np
import pytest
from adjudicator.captain._engine import ffi, lib
from click.testing import CliRunner

from adjudicator.captain.tables import tables_of
from adjudicator.captain.weights import Weights, shipped
from adjudicator.rules.ruleset import STANDARD
from training import __main__ as command
from training import games, learner, stages
from training.learner import Examples


@pytest.fixture
def batch(monkeypatch):
    """Every position of a game, in order. Each target is the next position's chances, less its luck."""
    monkeypatch.setattr(games, "_FORESIGHT", 0)
    monkeypatch.setattr(games, "_RECORDED", 9)
    monkeypatch.setattr(learner, "BATCH", 10**6)
    board, chance = games.Board(tables_of(STANDARD)), Random(1)
    room = Examples.room_for(4000, lib.TEAM_FEATURES, 40_000, lib.LEGION_FEATURES)
    examples, player = (
        ffi.new("Examples *", room.for_the_engine()),
        board.player(shipped(), games.Style(), chance),
    )
    board.play([player] * 4, player, True, chance, examples)
    return next(learner.batches([room.filled(examples)], np.random.default_rng(0)))


def test_the_trainer_gives_the_chances_that_the_engine_does(batch):
    outputs, _ = learner.slopes(shipped().parts["chance"], batch, learner.chance_errors)
    odds, targets = np.exp(outputs[:, 0]).reshape(-1, 2), batch.targets[:, 0].reshape(-1, 2)
    # No battle comes between the end of a turn and the next seat's splits.
    stated, foreseen = (odds / odds.sum(1, keepdims=True))[2::2], targets[1:-1:2]
    assert len(stated) > 10 and np.ptp(stated) > 0.3
    assert stated == pytest.approx(foreseen, abs=1e-3)


def test_every_slope_is_that_of_the_outputs(batch):
    layers = {name: rows.astype(float) for name, rows in shipped().parts["chance"].items()}
    pull = np.random.default_rng(0).normal(size=batch.targets.shape)
    before, slopes = learner.slopes(layers, batch, lambda *_: pull)
    for name, slope in slopes.items():
        nudge = 1e-4 * slope / np.linalg.norm(slope)
        after, _ = learner.slopes(layers | {name: layers[name] + nudge}, batch, lambda *_: pull)
        assert ((after - before) * pull).sum() == pytest.approx((slope * nudge).sum(), rel=0.02)


def test_the_shipped_weights_name_the_command_that_the_defaults_give():
    defaults = " ".join(f"{x.opts[0]} {x.default}" for x in command.main.params[:4])
    assert json.loads(command.SHIPPED.read_text())["made by"] == f"python -m training {defaults}"


@pytest.mark.slow
def test_a_run_that_is_stopped_and_resumed_makes_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(stages, "_ROUNDS", 1)
    monkeypatch.setattr(stages, "_ODDS_BATTLES", 300)
    monkeypatch.setattr("training.battles._ARMIES", 300)
    monkeypatch.setattr("training.estimate._STEPS", 20)

    def train(name):
        files = "--progress", tmp_path / f"{name}.pickle", "--out", tmp_path / f"{name}.json"
        return CliRunner().invoke(command.main, ["--battles=1", "--odds=1", "--games=2", *files]).exit_code

    def stopped_in_the_last_block(block, blocks):
        if block:
            raise KeyboardInterrupt
        return impatience(block, blocks)

    impatience = stages.impatience
    with monkeypatch.context() as patch:
        patch.setattr(stages, "impatience", stopped_in_the_last_block)
        assert train("stopped") == 1
    assert train("stopped") == train("whole") == 0
    stopped, whole = ((tmp_path / f"{name}.json").read_text() for name in ("stopped", "whole"))
    assert stopped == whole
    assert Weights(json.loads(whole)["weights"]).parts.keys() == shipped().parts.keys()
