"""A training run, and its three stages: battles, the odds, and whole games."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from adjudicator.captain.tables import Tables
from adjudicator.captain.weights import SHAPES, Weights
from adjudicator.rules.ruleset import STANDARD
from training import estimate
from training.battles import Arena
from training.games import Board
from training.learner import Learner
from training.practice import practise, weights_of

_ROUNDS = 25
"""Of self-play in a block. The run is saved after each block."""
_ODDS_BATTLES = 10_000
"""In a block."""


@dataclass
class Run:
    """All that is needed to go on."""

    seed: int
    learners: dict[str, Learner]
    done: dict[str, int] = field(default_factory=dict)
    """The blocks of each stage."""
    fought: list[estimate.Fought] = field(default_factory=list)
    earlier: list[dict] = field(default_factory=list)
    """The weights before each block of games."""

    @staticmethod
    def begin(seed: int) -> "Run":
        noise = np.random.default_rng(seed)
        parts = {
            name: {
                x: noise.normal(0, 0.5 / shape[0] ** 0.5, shape).astype(np.float32)
                for x, shape in layers.items()
            }
            for name, layers in SHAPES.items()
        }
        return Run(
            seed, {name: Learner(x) for name, x in {**parts, "strength": estimate.first_strengths()}.items()}
        )

    def tables(self) -> Tables:
        return Tables(STANDARD, self.learners["strength"].layers)


Stage = Callable[[int], None]
"""Plays one block, given its number."""


def _rates(first: float, block: int, blocks: int) -> list[float]:
    """They fall to nothing by the stage's end."""
    return [first * (1 - (block * _ROUNDS + n) / (blocks * _ROUNDS)) for n in range(_ROUNDS)]


def battles(run: Run, blocks: int) -> Stage:
    practice = Arena(run.tables(), run.seed).practice()
    return lambda block: practise(practice, run.learners, _rates(0.001, block, blocks), [run.seed, 0, block])


def odds(run: Run, blocks: int) -> Stage:
    arena = Arena(run.tables(), run.seed)

    def stage(block: int) -> None:
        seeds = [f"odds {run.seed} {block} {n}" for n in range(_ODDS_BATTLES)]
        run.fought += estimate.fight_many(arena, weights_of(run.learners), seeds)
        if block == blocks - 1:
            estimate.fit_strengths(run.learners["strength"], run.fought)
            estimate.fit_estimate(run.learners["estimate"], weights_of(run.learners), run.fought)
            run.fought = []

    return stage


def impatience(block: int, blocks: int) -> float:
    """See `Teaching` in the engine."""
    return 0.006 + 0.1 * max(0, 1 - 8 * block / blocks) ** 2


def games(run: Run, blocks: int) -> Stage:
    board = Board(run.tables())

    def stage(block: int) -> None:
        run.earlier.append(weights_of(run.learners).parts)
        practice = board.practice(Weights(run.earlier[2 * block // 3]), impatience(block, blocks))
        practise(practice, run.learners, _rates(0.0008, block, blocks), [run.seed, 1, block])

    return stage
