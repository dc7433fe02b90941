"""Dividing legions, and handing them to a partner."""

import hashlib
from functools import partial

from adjudicator.captain.estimate import total_might
from adjudicator.captain.growth import divisions, potential
from adjudicator.captain.guessing import Names
from adjudicator.captain.outlook import LandEvaluator, Outlook
from adjudicator.fog import View
from adjudicator.rules import options
from adjudicator.rules.actions import Give, Roll, Split
from adjudicator.rules.characters import MAX_HEIGHT
from adjudicator.rules.movement import ordinary_moves
from adjudicator.rules.position import Legion
from adjudicator.rules.threats import ROLLS

_NOISE = 4
_LATE = 25
"""Splitting loses its appeal until this turn, but a long game still needs new legions."""


def split_or_roll(outlook: Outlook, secret: int) -> Split | Roll:
    view = outlook.view
    for legion in options.splittable(view, outlook.seat):
        if options.is_undivided(legion):
            return Split(outlook.seat, legion.marker, _opening(view, legion, secret))
        if legion.height >= outlook.level.least_split and (leaving := _castoffs(outlook, legion, secret)):
            return Split(outlook.seat, legion.marker, leaving)
    return Roll(outlook.seat)


def _noise(secret: int, *about: object) -> float:
    """A number from 0 to 1 that nobody can work out without the secret."""
    return int.from_bytes(hashlib.sha256(repr((secret, about)).encode()).digest()[:4]) / 2**32


def _opening(view: View, legion: Legion, secret: int) -> tuple[str, ...]:
    """Any division in which each half has a pair to muster with."""
    sound = [part for part in options.splits(view, legion) if len(set(part)) < len(part)]
    return max(sound or options.splits(view, legion), key=lambda part: _noise(secret, legion.marker, part))


def _castoffs(outlook: Outlook, legion: Legion, secret: int) -> Names:
    """The characters that a tall legion should split off to muster again, or none if it should not split."""
    view, strategy, evaluator = outlook.view, outlook.strategy, LandEvaluator(outlook, legion)
    held, full = view.contents[legion.marker], legion.height == MAX_HEIGHT
    wish = (strategy.split_seven if full else strategy.split_six) + strategy.split_titan * ("Titan" in held)
    crowding, lateness = len(view.legions_of(outlook.seat)) - 4, min(view.turn, _LATE) - 15
    wish -= strategy.split_crowd * crowding + strategy.split_late * lateness
    worth = partial(potential, outlook.rules, strategy)
    whole, most, leaving = _coming_turn(evaluator, held, legion.land), 0.0, tuple[str, ...]()
    for size in (2, 3) if full and outlook.level.turns > 1 else (2,):
        # Secret noise picks among near-equal splits, so that nobody can be sure which characters left.
        _, kept, shed = max(
            divisions(outlook.rules, strategy, held, size)[:3],
            key=lambda x: x[0] + _NOISE * _noise(secret, view.turn, legion.marker, x[2]),
        )
        benefit = wish + strategy.split_three * (size == 3)
        benefit += worth(kept) + worth(shed) - worth(held)
        benefit += strategy.split_parent * (_coming_turn(evaluator, kept, legion.land) - whole)
        benefit += strategy.split_child * evaluator.position_value(shed, legion.land)
        if benefit > most:
            most, leaving = benefit, shed
    return leaving


def _coming_turn(evaluator: LandEvaluator, names: Names, land: int) -> float:
    """The mean value of a legion's best move. The quick captain assumes a muster and unchanged danger."""
    if evaluator.outlook.level.turns == 1:
        muster = evaluator.outlook.prospects(names).ahead(land, 1) if len(names) < MAX_HEIGHT else 0
        return muster + evaluator.position_value(names, land)
    staying, foes = evaluator.position_value(names, land), evaluator.outlook.foes
    stops = [
        ordinary_moves(land, roll, evaluator.friends, foes, rules=evaluator.outlook.rules) for roll in ROLLS
    ]
    worths = {stop: evaluator.move_value(names, stop) for stop in set().union(*stops)}
    return sum(max([staying, *(worths[stop] for stop in some)]) for some in stops) / 6


def give(view: View, seat: str) -> Give:
    """The strongest legions, since a partner that loses them all takes more."""
    ranked = sorted(
        options.givable(view, seat), key=lambda marker: -total_might(view.rules, view.contents[marker])
    )
    return Give(seat, tuple(marker for marker in view.legions if marker in ranked[: view.taking]))
