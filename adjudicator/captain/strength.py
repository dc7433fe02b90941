"""How strong a character is, from its traits alone. A legion's strength is the sum of its characters'."""

from math import exp, log
from operator import mul

from adjudicator.captain.weights import Layers
from adjudicator.rules.battlelands import EDGES, HEXES, SIDES, Battleland, Side, steps_between
from adjudicator.rules.characters import Character
from adjudicator.rules.masterboard import EntrySide


def traits(x: Character) -> list[float]:
    """All are 0 for a walker of power 6 and skill 4, whose might is 1."""
    shoots = x.rangestrikes
    return [
        log(x.power / 6),
        log(x.skill / 4),
        x.flies,
        shoots,
        shoots * (x.skill - 3),
        x.magic,
        x.name == "Titan",
    ]


def setting(x: Character, land: Battleland) -> list[float]:
    """What a battleland offers a character."""
    ground, borders = [*land.ground.values()], [*land.borders.values()]
    rough, steep = 1 - ground.count("plain") / len(HEXES), len(borders) / len(HEXES)
    at_home = (
        sum(map(x.native.__contains__, ground)) / len(HEXES),
        sum(map(x.native.__contains__, borders)) / len(HEXES),
    )
    gifts = x.flies, x.rangestrikes, x.skill - 3
    return [
        *(1, land.terrain == "Tower", rough, steep, x.name == "Titan", x.flies, x.rangestrikes),
        *at_home,
        *map(bool, at_home),
        *(gift * amount for gift in gifts for amount in (rough, steep)),
    ]


def entry_features(land: Battleland, entry: EntrySide) -> list[float]:
    """How high and how rough the ground is before each side's edge."""
    found: list[float] = [land.terrain == "Tower"]
    for side in SIDES:
        near = [x for x in HEXES if any(steps_between(x, edge) <= 1 for edge in EDGES[entry][side])]
        found.append(3 * sum(land.level[x] for x in near) / len(near) - 1)
        found.append(4 * sum(land.ground[x] != "plain" for x in near) / len(near) - 1)
    return found


def might(weights: Layers, x: Character) -> float:
    """Its strength on open ground. A Titan counts with its starting power."""
    return _exp(sum(map(mul, weights["traits"].tolist(), traits(x))))


def strength(weights: Layers, x: Character, land: Battleland, side: Side) -> float:
    return might(weights, x) * _exp(sum(map(mul, weights[side].tolist(), setting(x, land))))


def _exp(x: float) -> float:
    """Rounded, since the last bits of `exp` and `log` differ between machines."""
    return round(exp(x), 4)
