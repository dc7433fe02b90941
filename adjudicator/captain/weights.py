"""The numbers that the captain plays by. The scripts in `benchmarks.captain` write those in data/."""

import json
import tomllib
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Any, NamedTuple

from adjudicator.captain.network import Network, Weights
from adjudicator.rules.battlelands import SIDES, Side


def _data(file: str) -> str:
    return (files("adjudicator.captain") / "data" / file).read_text("utf-8")


def table(name: str) -> dict[str, Any]:
    return tomllib.loads(_data(f"{name}.toml"))


@dataclass(frozen=True, slots=True, eq=False)
class Strategy:
    """Weights for the masterboard. A comment that begins with "of" names what the weight multiplies."""

    worth: dict[str, float]
    """Each character's worth in points, including the recruits that it leads to."""

    # A legion's potential, and a recruit's gain.
    step: float  # of the best creature that the legion is on the way to
    second_step: float
    least_step: float  # a creature worth no more than this is no step up
    mass: float  # of the square of its strength, since one strong legion beats two weak ones
    place: float  # what a recruit costs by taking up room
    titans_growth: float

    # Where to stand.
    next_turn: float  # of the musters that a land leads to
    turn_after: float
    after_split: float  # of the musters that a full legion could make once split
    hunt: float  # of an attack that it could make soon
    titan_hunt: float
    heed: float  # of the likely loss to an attack
    titans_heed: float
    lurking: float  # of an attack on the Titan in two turns
    screen: float  # how far a friend in the way is trusted to stop an attack
    aftermath: float  # of the position after a won attack
    inertia: float  # the least gain to move for

    # What a battle brings.
    points: float
    early_points: float  # added until the Titan can teleport
    enemy_points: float
    angel: float
    spite: float  # of the enemy legion
    toll: float  # of the own dead in a win
    wear: float  # of the enemy's dead in a defeat
    titan: float  # of the whole game, for the own Titan
    bounty: float  # of the whole game, for an enemy's Titan
    future: float  # what the game is worth beyond the legions on the board
    sway: float  # how much a lead in legions is taken to decide
    haste: float  # how fast the care for the Titan wears off

    # When to split.
    split_seven: float
    split_six: float
    split_titan: float
    split_three: float  # for shedding three rather than two
    split_crowd: float  # against, for each legion
    split_late: float  # against, for each turn
    split_parent: float  # of what it changes in the parent's coming turn
    split_child: float  # of the new legion's position value
    castoffs: float  # of the new legion's potential, in choosing who leaves


@dataclass(frozen=True, slots=True, eq=False)
class Tactics:
    """Weights for one side of a battle. `pace_2` is for round 2; the highest number serves later rounds."""

    # What a character is worth, as a share of its value.
    skill_two: float
    skill_three: float
    wings: float
    rangestrike: float
    native: float
    titan: float  # for each point of its power
    titan_target: float  # how much more a Titan draws strikes
    last_hit: float  # the share of its worth that it keeps until slain, since the wounded strike as hard
    reserve: float  # added to both sides' strength, so that the last character is not everything

    # Which hexes are tried first. Each is a share of the worth of the character that would stand there.
    pace_1: float  # against, for each step from the enemy
    pace_2: float
    pace_3: float
    pace_4: float
    titans_pace: float
    home_1: float  # against, for each step from the defender's edge
    home_2: float
    home_3: float
    titans_home: float
    early_footing: float  # for each hit that the ground wins
    late_footing: float
    tower_footing: float
    drift: float
    openness: float  # against, for each hex in contact

    # The enemy's reply.
    deterrence: float  # how much the enemy fears our strikes
    lone_guard: float  # how much the enemy fears its target, beyond our idle characters
    compulsion: float  # how ready the enemy is to close in at a loss
    shots: float  # the share of a strike that a rangestrike is taken to be

    # Our Titan.
    peril: float  # the expected share of the hits that the Titan could take
    lingering: float  # the chance that a Titan wounded almost to death is slain later


class Effort(NamedTuple):
    """How far a search goes. It is counted in positions, so that any machine finds the same maneuver."""

    openings: int
    """How many of the first drafts are improved."""
    width: int
    """How many hexes are tried for a character."""
    positions: int


@dataclass(frozen=True, slots=True)
class Level:
    strategy: Strategy
    tactics: dict[Side, Tactics]
    networks: dict[Side, Network]
    effort: Effort
    deals: int
    """How many guesses are made at the unseen legions."""
    turns: int
    """How many turns of musters are looked at."""
    least_split: int
    """The least height at which the captain considers splitting a legion."""


_PLAY = table("play")
FULL = Level(
    Strategy(_PLAY["worth"], **_PLAY["strategy"]),
    {side: Tactics(**_PLAY[side]) for side in SIDES},
    {side: Network(Weights(**weights)) for side, weights in json.loads(_data("networks.json")).items()},
    Effort(openings=4, width=16, positions=600),
    deals=6,
    turns=2,
    least_split=6,
)
QUICK = replace(FULL, effort=Effort(openings=1, width=3, positions=10), deals=1, turns=1, least_split=7)
