"""Dice that show what a test asks for, so that no scene depends on what some seed happens to roll."""

import hashlib
from functools import cache
from itertools import count

from adjudicator.rules import SeededDice
from adjudicator.rules.dice import Throw
from adjudicator.rules.markers import COLOURS

TOWERS = (400, 300, 600, 500, 200, 100)
"""In the order of `COLOURS`. The highest Tower begins: Green, Gold, Red, Blue, Black, Brown."""


class TowerDice:
    """For `begin`."""

    def __init__(self, towers=TOWERS):
        self._towers = towers

    def roll(self, throw, dice):
        return (self._towers[COLOURS.index(throw.seat)] // 100,)


def trial_dice(seed):
    """Those of a game that was started with `--seed`."""
    return SeededDice(hashlib.sha256(b"trial/%d" % seed).digest())


@cache
def seed_for(players, towers=TOWERS):
    """The lowest seed that draws these Towers. The judge draws them from the seed, whatever its dice."""
    return next(seed for seed in count(1) if _draws(trial_dice(seed), towers[:players]))


def _draws(dice, towers):
    for seat, (at, wanted) in zip(COLOURS, enumerate(towers), strict=False):
        throws = (100 * dice.roll(Throw(0, seat, "tower", attempt), 1)[0] for attempt in count())
        if next(tower for tower in throws if tower not in towers[:at]) != wanted:
            return False
    return True
