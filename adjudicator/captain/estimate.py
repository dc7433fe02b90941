"""How a battle between two captains is likely to go. `python -m benchmarks.captain.fit` fits the weights."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache, partial
from math import exp, log
from operator import mul
from typing import NamedTuple

from adjudicator.captain.weights import table
from adjudicator.rules.battlelands import SIDES, Battleland, Side
from adjudicator.rules.characters import MAX_HEIGHT
from adjudicator.rules.mustering import recruits
from adjudicator.rules.ruleset import RuleSet

_WEIGHTS = table("estimate")
STRENGTH: dict[str, float] = _WEIGHTS["strength"]
LEAD: dict[str, float] = _WEIGHTS["lead"]
DRAW: dict[str, float] = _WEIGHTS["draw"]
TOLL: dict[str, dict[str, float]] = _WEIGHTS["toll"]


class Force(NamedTuple):
    """A legion on one side of a battle in one terrain."""

    strength: float
    height: int
    titan: int
    """Its Titan's power, or 0."""
    ground: float
    """What the terrain adds to the lead of its side."""


class Forecast(NamedTuple):
    """Each side's chance of winning. In the remaining cases both legions die."""

    attacker: float
    defender: float
    attackers_toll: float
    """The share of its characters that the attacker loses if it wins."""
    defenders_toll: float

    def seen_by(self, side: Side) -> tuple[float, float, float, float]:
        """The four fields, reordered so that each of this side's comes before the enemy's."""
        return self if side == "attacker" else (self[1], self[0], self[3], self[2])


def might(rules: RuleSet, name: str) -> float:
    """A character's fighting strength on open ground, in points. A Titan counts with its starting power."""
    return STRENGTH.get(name) or rules.value_of([name])


def total_might(rules: RuleSet, names: Iterable[str]) -> float:
    return sum([might(rules, name) for name in names])


@cache
def _character_features(name: str, land: Battleland, side: Side) -> dict[str, int]:
    if name == "Titan":
        return {f"{side}'s Titan": 1}
    character = land.rules.characters[name]
    hazards = character.native & {*land.ground.values(), *land.borders.values()}
    kinds = [f"natives of {hazard}" for hazard in sorted(hazards)]
    kinds += ["flyers"] * character.flies + ["rangestrikers"] * character.rangestrikes
    return {name: 1} | {f"{side}'s {kind}, a point": land.rules.value_of([name]) for kind in kinds}


def at_home(name: str, land: Battleland) -> float:
    """The share by which native ground raises a character's strength, averaged over both sides."""
    natives = (part for side in SIDES for part in _character_features(name, land, side) if "natives" in part)
    return sum(STRENGTH.get(part, 0) for part in natives) / 2


def makeup(
    names: tuple[str, ...], score: int, land: Battleland, side: Side, newcomer: str | None
) -> list[dict[str, int]]:
    """The legion's features, each with its amount. `STRENGTH` has a weight for each feature."""
    titan = land.rules.power_of("Titan", score) * ("Titan" in names)
    parts = {side: 1, f"{side}'s Titan, a point of power": titan}
    if newcomer:
        full = " to a full legion" * (len(names) >= MAX_HEIGHT)
        parts[f"{side}'s newcomer{full}, a point"] = land.rules.value_of([newcomer])
    return [parts, *(_character_features(x, land, side) for x in names)]


def _weight(rules: RuleSet, part: str) -> float:
    return might(rules, part) if part in rules.characters else STRENGTH.get(part, 0)


@lru_cache(maxsize=16384)
def force(names: tuple[str, ...], score: int, land: Battleland, side: Side, newcomer: str | None) -> Force:
    """`newcomer` is what an attacker could summon, or what a defender could muster."""
    parts = makeup(names, score, land, side, newcomer)
    strength = sum([_weight(land.rules, part) * n for some in parts for part, n in some.items()])
    titan = land.rules.power_of("Titan", score) * ("Titan" in names)
    return Force(max(strength, 1), len(names), titan, LEAD.get(land.terrain, 0) * (side == "attacker"))


def run_out(supply: Mapping[str, int]) -> frozenset[str]:
    return frozenset([name for name, left in supply.items() if not left])


@lru_cache(maxsize=16384)
def on_offer(names: tuple[str, ...], land: Battleland) -> tuple[str, ...]:
    """What a legion could muster while the supply lasts."""
    return tuple(recruits(land.terrain, names, dict.fromkeys(land.rules.characters, 1), rules=land.rules))


@lru_cache(maxsize=4096)
def reinforcement(names: tuple[str, ...], land: Battleland, gone: frozenset[str] = frozenset()) -> str | None:
    """The best recruit that a defender could muster. `gone` has the characters that have run out."""
    return max(
        (name for name in on_offer(names, land) if name not in gone),
        key=partial(might, land.rules),
        default=None,
    )


LEAD_TERMS = (
    "strength",
    "strength, in a large battle",
    "strength, with a Titan at stake",
    "height",
    "size",
    "attacker's Titan, outweighed",
    "defender's Titan, outweighed",
    "attacker's Titan, unguarded",
    "defender's Titan, unguarded",
)


def lead_terms(attacker: Force, defender: Force) -> tuple[float, ...]:
    """The features that predict the attacker's advantage, in the order of `LEAD_TERMS`."""
    (ours, height, titan, _), (theirs, their_height, their_titan, _) = attacker, defender
    ratio, size = log(ours / theirs), log((height + their_height) / 10)
    return (
        ratio,
        ratio * size,
        ratio * bool(titan or their_titan),
        log(height / their_height),
        size,
        titan and theirs / their_height / titan / 4,
        their_titan and ours / height / their_titan / 4,
        bool(titan) / height,
        bool(their_titan) / their_height,
    )


_LEAD = [LEAD[term] for term in LEAD_TERMS]
_ATTACKERS, _DEFENDERS = ((TOLL[side]["even"], TOLL[side]["lead"]) for side in ("attacker", "defender"))


@lru_cache(maxsize=16384)
def forecast(attacker: Force, defender: Force) -> Forecast:
    lead = sum(map(mul, _LEAD, lead_terms(attacker, defender))) + attacker.ground
    draw = DRAW["always"] + DRAW["a Titan"] * (bool(attacker.titan) + bool(defender.titan))
    return Forecast(
        1 / (1 + exp(draw - lead)),
        1 / (1 + exp(draw + lead)),
        1 / (1 + exp(-_ATTACKERS[0] - _ATTACKERS[1] * lead)),
        1 / (1 + exp(-_DEFENDERS[0] - _DEFENDERS[1] * lead)),
    )
