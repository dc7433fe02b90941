"""The network that judges maneuvers, and its training."""

import json
import random

import numpy as np
import pytest
from adjudicator.captain.network import Layer, Network, Weights
from adjudicator.captain.simulation import Simulation
from click.testing import CliRunner

from adjudicator.captain.maneuvers import Search
from adjudicator.captain.weights import FULL, QUICK
from benchmarks.captain import learn
from tests.captain.positions import battle


def test_a_layer_computes_as_floats_would():
    chance = random.Random(1)
    rows = [[chance.uniform(-3, 3) for _ in range(9)] for _ in range(5)]
    one, other = ([chance.uniform(-4, 4) for _ in rows] for _ in range(2))
    layer = Layer(rows)
    units = (layer.sums(one) + layer.sums(other, 0.5)) / 2**24
    expected = (np.array(one) + np.array(other) / 2) @ np.array(rows)
    assert min(expected) < 0 < max(expected)
    assert units == pytest.approx(expected, abs=0.01)


@pytest.fixture(params=[True, False])
def case(request):
    """A side's weights, its best maneuver's features as a batch of one, and the captain's evaluation."""
    view = battle("maneuver", "Titan:D1 Ranger:C1 Lion:E1", "Titan:D5 Troll:C4:3", attacking=request.param)
    search = Search(view.fight, QUICK, "Angel")
    places = search.best()
    batch = learn.Seen(*(x[None] for x in learn.seen(Simulation(search.field, places))))
    return [np.array(rows) for rows in FULL.networks[view.fight.active].weights], batch, search.worth(places)


def test_training_reads_a_maneuver_as_the_captain_does(case):
    weights, batch, evaluation = case
    assert learn.slopes(weights, batch, np.zeros(1))[0] == pytest.approx([evaluation], abs=0.01)


def test_every_slope_is_that_of_the_verdict(case):
    weights, batch, _ = case
    (before,), slopes = learn.slopes(weights, batch, np.ones(1))
    for rows, slope in zip(weights, slopes, strict=True):
        nudge = np.random.default_rng(0).normal(0, 1e-7, rows.shape)
        rows += nudge
        (after,), _ = learn.slopes(weights, batch, np.ones(1))
        rows -= nudge
        assert (slope * nudge).sum() / (np.tanh(before) - 1) == pytest.approx(after - before, rel=1e-3)


@pytest.mark.long
def test_training_writes_networks_that_load(tmp_path):
    out = tmp_path / "networks.json"
    CliRunner().invoke(learn.main, ["--battles=40", "--rate=0.01", "--out", out], catch_exceptions=False)
    for side, weights in json.loads(out.read_text()).items():
        learnt, present = Network(Weights(**weights)).weights, FULL.networks[side].weights
        assert learnt != present and list(map(np.shape, learnt)) == list(map(np.shape, present))
