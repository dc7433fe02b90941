"""The way that a legion takes, which the log does not record."""

from collections.abc import Collection

from adjudicator.rules.movement import walks
from adjudicator.rules.ruleset import RuleSet


def route(rules: RuleSet, origin: int, land: int, roll: int, enemies: Collection[int] = ()) -> list[int]:
    """The lands of a move from first to last, or just its two ends if no walk fits.

    The longest walk is taken, since only an enemy stops a legion short of its roll.
    """
    ways = [x for x in walks(rules, origin, roll) if x[-1] == land and not set(x[:-1]) & set(enemies)]
    return [origin, *max(ways, key=len, default=(land,))]
