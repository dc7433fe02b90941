"""The loop of all self-play: play on every core, and meanwhile learn from the last rounds."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from random import Random

import numpy as np

from adjudicator.captain.weights import Weights
from training.learner import Batch, Errors, Examples, Learner, batches

JOBS = 24
"""In a round. The number is fixed, so that the weights do not depend on the number of cores."""


@dataclass(frozen=True)
class Practice:
    play: Callable[[Weights, Random], Mapping[str, Examples]]
    """Plays one job, and gives the examples for each network that learns from it."""
    errors: Errors
    memory: int
    """How many batches of a network's examples are kept."""
    passes: float
    """How often an example is studied, on average."""
    smoothing: float = 0
    """How much of a round's weights the next round's keep. It evens out the noise of learning."""


def weights_of(learners: Mapping[str, Learner]) -> Weights:
    return Weights({name: x.layers for name, x in learners.items()})


def _blended(old: Weights, new: Weights, share: float) -> Weights:
    return Weights(
        {
            name: {
                layer: share * old.parts[name][layer] + (1 - share) * rows for layer, rows in layers.items()
            }
            for name, layers in new.parts.items()
        }
    )


def practise(
    practice: Practice, learners: Mapping[str, Learner], rates: Iterable[float], seed: list[int]
) -> None:
    """Plays a round for each of the learning `rates`."""
    chance, kept = np.random.default_rng(seed), dict[str, deque[Batch]]()

    def study(played: list[Mapping[str, Examples]], rate: float) -> None:
        for name in played[0] if played else ():
            fresh = list(batches([x[name] for x in played], chance))
            memory = kept.setdefault(name, deque(maxlen=practice.memory))
            memory += fresh
            again = chance.integers(len(memory), size=round(len(fresh) * (practice.passes - 1)))
            for batch in (*fresh, *(memory[n] for n in again)):
                learners[name].study(batch, practice.errors, rate)

    played, rate, weights = [], 0.0, weights_of(learners)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for rate in rates:
            seeds = chance.integers(2**62, size=JOBS).tolist()
            weights = _blended(weights, weights_of(learners), practice.smoothing)
            coming = pool.map(partial(practice.play, weights), map(Random, seeds))
            study(played, rate)
            played = list(coming)
    study(played, rate)
