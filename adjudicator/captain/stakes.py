"""What each way for the open engagement to end would do to a seat's chance of winning the game."""

from functools import partial
from operator import mul
from statistics import fmean
from typing import Any, NamedTuple

from adjudicator.captain._engine import ffi, lib
from adjudicator.captain.worlds import Change, World, Worlds
from adjudicator.rules.battlelands import SIDES

_LEAST_GAP = 0.002
"""Between a win and a defeat. Even in a game that is decided, a battle is fought to be won."""
_LOSSES = 0.1, 0.4
"""The least and the most that the dead may count for against the result, as in the networks' training."""
_USUAL_TOLL = 0.3


class Outcome(NamedTuple):
    """A battle's likely end for one side, or what each part of that is worth to it."""

    win: float
    defeat: float
    own_left: float
    """The share of its strength that lives through the battle."""
    enemy_left: float


def stakes(draw: float, own_losses: float, enemy_losses: float) -> Outcome:
    """A usual win is worth 1 more than a usual defeat, and both dying is worth `draw` more."""
    left = 1 - _USUAL_TOLL
    return Outcome(1 - draw - left * own_losses, left * enemy_losses - draw, own_losses, -enemy_losses)


def engagement_in(worlds: Worlds, world: World) -> Any:
    """The engine's `Engagement`, with the estimate's forecast."""
    markers = worlds.view.engaged.legions
    return lib.engagement_of(worlds.player, world, *(worlds.legions[markers[side]] for side in SIDES))


def ending(worlds: Worlds, way: int, toll: float = 0) -> Change:
    """Ends the engagement with no summons. `way` is the winner's index in `SIDES`, `BOTH_DIE` or `FLIGHT`."""
    legions = [worlds.legions[worlds.view.engaged.legions[side]] for side in SIDES]
    engagement = ffi.new("Engagement *", [legions, lib.NONE, [[0, 0], [toll, toll]]])
    return lambda world: lib.end_engagement(worlds.player, world, engagement, way)


def value_by_estimate(worlds: Worlds) -> float:
    """Of a battle that has not begun."""
    values = []
    for world in worlds:
        engagement, value = ffi.new("Engagement *", engagement_in(worlds, world)), 0.0
        wins = list(engagement.forecast.wins)
        for way, chance in enumerate([*wins, 1 - sum(wins)]):
            lib.end_engagement(worlds.player, after := ffi.new("Position *", world[0]), engagement, way)
            value += chance * worlds.value_of(after)
        values.append(value)
    return fmean(values)


class Endings:
    """The values of the endings, after some changes to the legions."""

    def __init__(self, worlds: Worlds, *changes: Change) -> None:
        own, value = SIDES.index(worlds.view.engaged.side_of(worlds.seat)), partial(worlds.value, *changes)
        win, dear_win = (value(ending(worlds, own, toll)) for toll in (0, 0.5))
        defeat, dear_defeat = (value(ending(worlds, 1 - own, toll)) for toll in (0, 0.5))
        self._draw = value(ending(worlds, lib.BOTH_DIE))
        # A straight line through the two tolls gives the value of a win with nobody left.
        self._worths = Outcome(
            2 * dear_win - win - self._draw,
            2 * dear_defeat - defeat - self._draw,
            2 * (win - dear_win),
            2 * (defeat - dear_defeat),
        )

    def value(self, outcome: Outcome) -> float:
        return self._draw + float(sum(map(mul, self._worths, outcome)))

    def stakes(self) -> Outcome:
        """For the search of a maneuver."""
        left, (least, most) = 1 - _USUAL_TOLL, _LOSSES
        win, defeat = self.value(Outcome(1, 0, left, 0)), self.value(Outcome(0, 1, 0, left))
        gap = max(_LEAST_GAP, win - defeat)
        own, enemy = (
            min(most, max(least, x / gap)) for x in (self._worths.own_left, -self._worths.enemy_left)
        )
        return stakes(min(1, max(0, (self._draw - defeat) / gap)), own, enemy)
