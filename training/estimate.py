"""Fits the characters' strengths, and then the estimate, to battles between the trained networks."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
from adjudicator.captain._engine import ffi, lib

from adjudicator.captain import strength
from adjudicator.captain.player import new_player
from adjudicator.captain.tables import Tables
from adjudicator.captain.weights import Weights
from adjudicator.rules.battlelands import SIDES
from adjudicator.rules.mustering import recruits
from adjudicator.rules.ruleset import STANDARD
from training.armies import SUPPLY
from training.battles import Arena, Meeting
from training.learner import Examples, Learner, batches, outcome_errors

_EFFORT = 300
_STEPS, _PASSES = 1500, 40
"""Of fitting the strengths, and over the battles for the estimate."""
_SHARPNESS = 8
"""`rough_chance` in the engine raises the ratio of two strengths to this power."""


class Fought(NamedTuple):
    meeting: Meeting
    winner: int
    toll: float


def first_strengths() -> dict[str, np.ndarray]:
    """A character counts for its power times its skill, as it does for points."""
    titan, land = STANDARD.characters["Titan"], STANDARD.battleland_at(1)
    traits = np.zeros(len(strength.traits(titan)), np.float32)
    traits[:2] = 1
    sides = {side: np.zeros(len(strength.setting(titan, land)), np.float32) for side in SIDES}
    return {"traits": traits, **sides, "newcomers": np.full(2, 0.5, np.float32)}


def fight_many(arena: Arena, weights: Weights, seeds: list[str]) -> list[Fought]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(partial(_fight, arena, weights), map(Random, seeds)))


def _fight(arena: Arena, weights: Weights, chance: Random) -> Fought:
    meeting = arena.meeting(chance)
    result = arena.fight(weights, meeting, [_EFFORT] * 2, chance)
    return Fought(meeting, result.winner, result.toll)


def fit_strengths(learner: Learner, battles: list[Fought]) -> None:
    """So that the ratio of two legions' strengths says who wins."""
    characters = STANDARD.characters.values()
    traits = np.array([strength.traits(x) for x in characters])
    settings = np.array(
        [[strength.setting(x, STANDARD.battlelands[t]) for x in characters] for t in STANDARD.terrains]
    )
    terrains = np.array([STANDARD.terrains.index(x.meeting.terrain) for x in battles])
    amounts = np.array([[_amounts(x.meeting, side) for x in battles] for side in (0, 1)])
    won = np.array([(1, 0, 0.5)[x.winner] for x in battles])
    layers, chance = learner.layers, np.random.default_rng(0)
    for step in range(_STEPS):
        rows = chance.integers(len(battles), size=2048)
        held, newcomers = amounts[:, rows, 0], amounts[:, rows, 1]
        each = np.exp([traits @ layers["traits"] + settings @ layers[side] for side in SIDES])[
            :, terrains[rows]
        ]
        parts = each * (held + newcomers * layers["newcomers"][:, None, None])
        sums = parts.sum(axis=2, keepdims=True)
        errors = 1 / (1 + (sums[1] / sums[0]) ** _SHARPNESS) - won[rows, None]
        back = np.array([errors, -errors]) / sums
        found = {
            side: np.einsum("bc,bcs->s", back[n] * parts[n], settings[terrains[rows]])
            for n, side in enumerate(SIDES)
        }
        found |= {
            "traits": (back * parts).sum((0, 1)) @ traits,
            "newcomers": (back * each * newcomers).sum((1, 2)),
        }
        learner.step(found, 0.01 * (1 - step / _STEPS))


def _amounts(m: Meeting, side: int) -> np.ndarray:
    """How much of each character a side has, and of its likely newcomer."""
    (names, score), found, index = (
        m.armies[side],
        np.zeros((2, len(STANDARD.characters))),
        [*STANDARD.characters].index,
    )
    for name in names:
        found[0, index(name)] += (STANDARD.power_of(name, score) / STANDARD.power_of(name)) ** 1.5
    offered = recruits(m.terrain, names, SUPPLY) if side else [m.summons] * bool(m.summons)
    if offered:
        found[1, index(max(offered, key=lambda name: STANDARD.value_of([name])))] = 1
    return found


def fit_estimate(learner: Learner, weights: Weights, battles: list[Fought]) -> None:
    tables = Tables(STANDARD, weights.parts["strength"])
    player = new_player(tables, weights)
    position = ffi.new("Position *", {"supply": [1] * len(tables.kinds)})
    examples = Examples.room_for(len(battles), lib.ESTIMATE_FEATURES, 0, 0)
    for number, (row, (m, winner, toll)) in enumerate(zip(examples.wholes, battles, strict=True)):
        armies = []
        for names, position.seats[0].score in m.armies:
            armies.append(lib.army_of(player, position, 0, tables.held(names), len(names)))
        where = tables.terrains[m.terrain], m.entry, tables.kinds.get(m.summons, lib.NONE)
        lib.estimate_features(
            tables.compiled, *armies, *where, ffi.from_buffer("float[]", row[1 + lib.OUTPUTS :])
        )
        row[: 1 + lib.OUTPUTS] = (
            number,
            winner == 0,
            winner == 1,
            *(toll if winner == x else np.nan for x in (0, 1)),
        )
    chance = np.random.default_rng(0)
    for number in range(_PASSES):
        for batch in batches([examples], chance):
            learner.study(batch, outcome_errors, 0.003 * (1 - number / _PASSES))
