"""Fits the estimate of a battle to self-play, starting from the present weights."""

from collections import Counter
from multiprocessing import Pool

import click
import numpy as np

from adjudicator.captain import estimate
from adjudicator.captain.estimate import DRAW, LEAD, LEAD_TERMS, STRENGTH, TOLL, lead_terms
from adjudicator.rules.battlelands import SIDES
from benchmarks.captain import players
from benchmarks.captain.battles import Meeting, Outcome, fight, meeting
from benchmarks.captain.saving import save

FIRST_SEED = 1_000_000
"""The benchmarks use the seeds from 0."""


def fit(battles: list[tuple[Meeting, Outcome]], doubt: float) -> dict[str, dict[str, float]]:
    """The likeliest weights, if each of the present ones is right to within about the share `doubt`."""
    meetings = [m for m, _ in battles]
    makeups = [
        [sum(map(Counter, estimate.makeup(*m.side(side))), Counter()) for m in meetings] for side in SIDES
    ]
    parts = [np.array([[x[part] for part in STRENGTH] for x in side]) for side in makeups]
    forces = [[estimate.force(*m.side(side)) for m in meetings] for side in SIDES]
    terrains = np.array([[m.terrain == x for x in LEAD if x not in LEAD_TERMS] for m in meetings])
    draws = np.array([[1, bool(a.titan) + bool(d.titan)] for a, d in zip(*forces, strict=True)])
    won = [np.array([outcome.winner == side for _, outcome in battles]) for side in SIDES]

    def terms(*strengths: np.ndarray) -> np.ndarray:
        sides = (
            [x._replace(strength=max(strength, 1)) for x, strength in zip(side, values.tolist(), strict=True)]
            for side, values in zip(forces, strengths, strict=True)
        )
        return np.hstack([list(map(lead_terms, *sides)), terrains])

    start = np.array([*STRENGTH.values(), *LEAD.values(), *DRAW.values()])
    floors = [0.3 if "a point" in part else 10 for part in STRENGTH] + [1] * (len(LEAD) + len(DRAW))
    stiffness, weights = (doubt * np.maximum(abs(start), floors)) ** -2, start.copy()
    strength, lead, draw = np.split(weights, [len(STRENGTH), -len(DRAW)])
    for _ in range(8):
        ours, theirs = (x @ strength for x in parts)
        present = terms(ours, theirs)
        leads, margins = present @ lead, draws @ draw
        slopes = [(terms(*x) @ lead - leads) * 100 for x in ((ours + 0.01, theirs), (ours, theirs + 0.01))]
        by_strength = sum(slope[:, None] * x for slope, x in zip(slopes, parts, strict=True))
        gradient, curvature = stiffness * (start - weights), np.diag(stiffness)
        for sign, wins in zip((1, -1), won, strict=True):
            # Each battle is counted once for each side.
            rows, chance = (
                np.hstack([sign * by_strength, sign * present, -draws]),
                _curve(sign * leads - margins),
            )
            gradient += rows.T @ (wins - chance) / 2
            curvature += (rows.T * chance * (1 - chance)) @ rows / 2
        weights += np.linalg.solve(curvature, gradient)
    lost = np.array([outcome.toll for _, outcome in battles])
    return {
        "strength": dict(zip(STRENGTH, strength, strict=True)),
        "lead": dict(zip(LEAD, lead, strict=True)),
        "draw": dict(zip(DRAW, draw, strict=True)),
    } | {f"toll.{side}": _toll(side, leads[wins], lost[wins]) for side, wins in zip(SIDES, won, strict=True)}


def _curve(x: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-x))


def _toll(side: str, leads: np.ndarray, lost: np.ndarray) -> dict[str, float]:
    rows, weights = np.column_stack([np.ones(len(leads)), leads]), np.zeros(2)
    for _ in range(8):
        share = _curve(rows @ weights)
        weights += np.linalg.solve((rows.T * share * (1 - share)) @ rows, rows.T @ (lost - share))
    return dict(zip(TOLL[side], weights, strict=True))


def _fought(seed: int) -> tuple[Meeting, Outcome]:
    m = meeting(seed, 2.5 if seed % 2 else 1.4)
    return m, fight(m, players.full, players.full)


@click.command(help=__doc__)
@click.option("--battles", default=4000, show_default=True)
@click.option("--doubt", default=0.05, show_default=True, help="How far off the present weights may be.")
def main(battles: int, doubt: float) -> None:
    seeds = range(FIRST_SEED, FIRST_SEED + battles)
    with Pool() as pool, click.progressbar(pool.imap(_fought, seeds, 20), battles) as bar:
        fought = list(bar)
    save("estimate", "fit", fit(fought, doubt))


if __name__ == "__main__":
    main()
