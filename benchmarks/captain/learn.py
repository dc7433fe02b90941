"""Trains the networks that judge a maneuver, by self-play.

Each maneuver's evaluation is drawn towards those of the maneuvers that followed it, and in the end towards
the battle's score. That is temporal-difference learning.
"""

import random
from collections import deque
from dataclasses import dataclass, field, replace
from math import tanh
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from adjudicator.captain import features
from adjudicator.captain.choosing import choose_at
from adjudicator.captain.field import Places
from adjudicator.captain.maneuvers import Search, likely_summons, step
from adjudicator.captain.network import Network, Weights
from adjudicator.captain.simulation import Simulation
from adjudicator.captain.weights import FULL, Effort, Level
from adjudicator.fog import Knowledge, View
from adjudicator.rules import actions as a
from adjudicator.rules.battlelands import SIDES, Side
from benchmarks.captain import players
from benchmarks.captain.battles import fight, meeting, score
from benchmarks.captain.saving import DATA, save_networks

FIRST_SEED = 3_000_000
"""The benchmarks use the seeds from 0."""
EFFORT = Effort(openings=2, width=8, positions=300)
STRAYING = 0.2
"""The share of maneuvers in which one character goes astray, so that it sees what mistakes cost."""
FORESIGHT = 0.5
"""How far a lesson goes by what came later, rather than by the next evaluation."""
BATCH, MOST_CHARACTERS = 64, 8

Arrays = list[np.ndarray]
"""In the order of `Weights`."""


class Seen(NamedTuple):
    """The features of a maneuver, or of a batch of them. The characters' are by side, ours first."""

    setting: np.ndarray
    outcome: np.ndarray
    shares: np.ndarray
    characters: np.ndarray


def seen(simulation: Simulation) -> Seen:
    found = {
        (int(x.enemy), x.number): features.character_features(simulation.field, x)
        for x in features.outcomes(simulation)
    }
    shares = np.zeros((2, MOST_CHARACTERS))
    characters = np.zeros((*shares.shape, len(found[0, 0][1])))
    for place, character in found.items():
        shares[place], characters[place] = character
    return Seen(
        np.array(features.setting_features(simulation.field)),
        np.array(features.outcome_features(simulation)),
        shares,
        characters,
    )


def slopes(weights: Arrays, batch: Seen, lessons: np.ndarray) -> tuple[np.ndarray, Arrays]:
    """The evaluations, and how their error grows with each weight."""
    inner = [np.maximum(batch.characters[:, side] @ weights[side], 0) for side in (0, 1)]
    shares = [batch.shares[:, side, :, None] for side in (0, 1)]
    inputs = [
        batch.setting,
        batch.outcome,
        *((x * share).sum(1) for x, share in zip(inner, shares, strict=True)),
    ]
    units = np.maximum(sum(x @ rows for x, rows in zip(inputs, weights[2:6], strict=True)), 0)
    last = np.column_stack([units, np.ones(len(units))])
    evaluations = last @ weights[6][0]
    errors = np.tanh(evaluations) - lessons
    back = np.outer(errors, weights[6][0][:-1]) * (units > 0)
    by_character = [
        np.einsum(
            "bcs,bcu->su", batch.characters[:, n], (back @ weights[4 + n].T)[:, None] * shares[n] * (x > 0)
        )
        for n, x in enumerate(inner)
    ]
    return evaluations, [*by_character, *(x.T @ back for x in inputs), errors[None] @ last]


class Pupil:
    """One side's network, its latest lessons, and the running means by which Adam sets each step."""

    def __init__(self, weights: Arrays) -> None:
        self.weights, self.lessons = weights, deque[tuple[Seen, float]](maxlen=50_000)
        self._means, self._squares = [0 * x for x in weights], [1 + 0 * x for x in weights]

    def study(self, chance: random.Random, rate: float) -> None:
        cases, lessons = zip(*chance.choices(self.lessons, k=BATCH), strict=True)
        _, found = slopes(self.weights, Seen(*map(np.array, zip(*cases, strict=True))), np.array(lessons))
        for rows, slope, mean, square in zip(self.weights, found, self._means, self._squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.002 * (slope * slope - square)
            rows -= rate * mean / (np.sqrt(square) + 1e-4)

    def network(self) -> Network:
        return Network(Weights(*(rows.tolist() for rows in self.weights)))


class Made(NamedTuple):
    side: Side
    seen: Seen
    evaluation: float
    """On the best maneuver, as a score for the side."""
    strayed: bool


@dataclass
class Learner:
    """A player of one battle that plans each maneuver once, and notes it."""

    level: Level
    chance: random.Random
    made: list[Made] = field(default_factory=list)
    _steps: dict[int, list[a.SeatAction]] = field(default_factory=dict)

    def __call__(self, view: View, secret: int, knowledge: Knowledge | None) -> a.SeatAction:
        assert view.seat and view.question
        if view.question.kind != "maneuver" or view.fight.offer:
            return choose_at(self.level, view, secret, knowledge, False)
        if view.fight.half not in self._steps:
            search = Search(view.fight, self.level, likely_summons(view, view.seat))
            best = search.best()
            places = self._astray(search, best) if self.chance.random() < STRAYING else best
            evaluation = tanh(search.worth(best))
            self.made.append(
                Made(view.fight.active, seen(Simulation(search.field, places)), evaluation, places != best)
            )
            steps = [step(view.seat, leg) for leg in search.legs(places)]
            self._steps[view.fight.half] = [*steps, a.EndManeuver(view.seat)]
        return self._steps[view.fight.half].pop(0)

    def _astray(self, search: Search, places: Places) -> Places:
        others = [x for i in search.movers for x in search.changes(places, i) if search.order(x) is not None]
        return self.chance.choice(others or [places])


def learn(pupils: dict[Side, Pupil], seed: int, rate: float) -> None:
    """From one battle. Most are close, and in some one side is another player."""
    chance, networks = random.Random(seed), {side: pupil.network() for side, pupil in pupils.items()}
    learner = Learner(replace(FULL, networks=networks, effort=EFFORT), chance)
    sides = [learner, chance.choices([learner, players.quick, players.first_release], [3, 1, 1])[0]]
    m = meeting(seed, chance.choices([1.3, 2.5, 99], [13, 4, 3])[0])
    ahead = score(fight(m, *chance.sample(sides, 2)), "attacker")
    for made in reversed(learner.made):
        sign = 1 if made.side == "attacker" else -1
        pupils[made.side].lessons.append((made.seen, sign * ahead))
        share = 0 if made.strayed else FORESIGHT
        ahead = share * ahead + (1 - share) * sign * made.evaluation
    for pupil in pupils.values():
        for _ in range(2 * (len(pupil.lessons) > BATCH)):
            pupil.study(chance, rate)


@click.command(help=__doc__)
@click.option("--battles", default=50_000, show_default=True)
@click.option("--rate", default=0.0003, show_default=True, help="Of the first steps. It falls to nothing.")
@click.option("--afresh", is_flag=True, help="Start from random weights, not the present ones.")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=DATA / "networks.json")
def main(battles: int, rate: float, afresh: bool, out: Path) -> None:
    noise, pupils = np.random.default_rng(0), {}
    for side in SIDES:
        present = [np.array(rows) for rows in FULL.networks[side].weights]
        pupils[side] = Pupil([noise.normal(0, 0.12, x.shape) for x in present] if afresh else present)
    with click.progressbar(range(battles)) as bar:
        for number in bar:
            learn(pupils, FIRST_SEED + number, rate * (1 - number / battles))
    save_networks({side: pupil.network().weights for side, pupil in pupils.items()}, out)


if __name__ == "__main__":
    main()
