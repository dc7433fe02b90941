"""Tunes the captain's weights by self-play, starting from the present ones.

Each step shakes every weight at random, plays the same dice with the shake and with its opposite, and moves a
little towards the one that did better. One step says almost nothing: a real change takes tens of thousands.
"""

import random
from dataclasses import replace

import click

from adjudicator.captain.weights import FULL, QUICK, Level, Strategy, Tactics, table
from adjudicator.rules.battlelands import SIDES
from benchmarks.captain import players
from benchmarks.captain.battles import fight, meeting, score
from benchmarks.captain.games import play
from benchmarks.captain.saving import save

FIRST_SEED = 2_000_000
"""The benchmarks use the seeds from 0."""
SHAKE = 0.2
"""Of each weight."""
_SHARES = ("screen", "last_hit", "lingering")
"""These make no sense above 1."""

Tables = dict[str, dict[str, float]]


def player(tables: Tables) -> players.Player:
    tactics = {side: Tactics(**tables[side]) for side in SIDES}
    strategy = Strategy(tables["worth"], **tables["strategy"])
    return players.at(replace(FULL, strategy=strategy, tactics=tactics))


def _changed(level: Level, **factors: float) -> players.Player:
    changes = {name: getattr(level.strategy, name) * factor for name, factor in factors.items()}
    return players.at(replace(level, strategy=replace(level.strategy, **changes)))


POOL = (
    players.full,
    players.quick,
    players.first_release,
    _changed(QUICK, titan=0.3, heed=0.3, hunt=2),
    _changed(QUICK, titan=4, bounty=0.3, next_turn=1.5),
)
"""Several opponents, so that it learns no one's quirks. The last two are a raider and a farmer."""


def game_score(captain: players.Player, rival: players.Player, seed: int) -> float:
    """A quick win counts for a little more, since people wait for the end of a game."""
    seat = ("Red", "Blue")[seed % 2]
    played = play(seed, {"Red": rival, "Blue": rival} | {seat: captain}, estimated=True)
    return 1 - played.game.turn / 250 if seat in played.winners else -1


def battle_score(captain: players.Player, rival: players.Player, seed: int) -> float:
    side, sides = SIDES[seed % 2], (rival, captain) if seed % 2 else (captain, rival)
    return score(fight(meeting(seed, within=1.25), *sides), side)


def _moved(tables: Tables, shake: Tables, by: float) -> Tables:
    moved = {title: dict(weights) for title, weights in tables.items()}
    for title, directions in shake.items():
        for name, direction in directions.items():
            weight = tables[title][name] * (1 + by * direction)
            moved[title][name] = min(weight, 1) if name in _SHARES else weight
    return moved


def tune(part: str, steps: int, rate: float) -> Tables:
    tables, chance = table("play"), random.Random(0)
    scored, titles = (game_score, ("worth", "strategy")) if part == "masterboard" else (battle_score, SIDES)
    for seed in range(FIRST_SEED, FIRST_SEED + steps):
        shake = {title: {name: chance.choice((-SHAKE, SHAKE)) for name in tables[title]} for title in titles}
        rival = chance.choice(POOL)
        shaken, opposite = (scored(player(_moved(tables, shake, by)), rival, seed) for by in (1, -1))
        tables = _moved(tables, shake, rate * (shaken - opposite))
    return tables


@click.command(help=__doc__)
@click.argument("part", type=click.Choice(["masterboard", "battles"]))
@click.option("--steps", default=20_000, show_default=True)
@click.option("--rate", default=0.004, show_default=True, help="The share of a shake that a step moves.")
def main(part: str, steps: int, rate: float) -> None:
    save("play", "tune", tune(part, steps, rate))


if __name__ == "__main__":
    main()
