"""Dividing legions, and handing them to a partner."""

from statistics import fmean

from adjudicator.captain.levels import Level
from adjudicator.captain.tables import tables_of
from adjudicator.captain.turns import roll_values
from adjudicator.captain.worlds import Change, Worlds
from adjudicator.fog import View
from adjudicator.rules import options
from adjudicator.rules.actions import Give, Roll, Split
from adjudicator.rules.characters import without

_LEAST_HEIGHT = 6
"""As in its training."""


def split_values(worlds: Worlds, level: Level) -> dict[Split | Roll, float]:
    """Every opening split, or else the best few of the splits and the roll."""
    view, seat = worlds.view, worlds.seat
    legions = options.splittable(view, seat)
    if undivided := next(filter(options.is_undivided, legions), None):
        openings = (Split(seat, undivided.marker, part) for part in options.splits(view, undivided))
        return {x: value_of(worlds, x) for x in openings}
    splits = [
        Split(seat, legion.marker, part)
        for legion in legions
        for part in (options.splits(view, legion) if legion.height >= _LEAST_HEIGHT else ())
        if len(part) <= 3 and "Titan" not in part
    ]
    values: dict[Split | Roll, float] = {x: value_of(worlds, x) for x in splits} | {
        Roll(seat): worlds.value()
    }
    if not (splits and level.replies):
        return values
    best: list[Split | Roll] = [
        *sorted(splits, key=values.__getitem__, reverse=True)[: level.replies],
        Roll(seat),
    ]
    return {x: fmean(roll_values(worlds, *changes_of(worlds, x))) for x in best}


def value_of(worlds: Worlds, split: Split) -> float:
    return worlds.value(*changes_of(worlds, split))


def changes_of(worlds: Worlds, split: Split | Roll) -> list[Change]:
    if isinstance(split, Roll):
        return []
    kept = without(worlds.view.contents[split.parent], split.characters)
    return [worlds.holding(split.parent, kept), worlds.splitting_off(split.parent, split.characters)]


def give(view: View, seat: str) -> Give:
    """The strongest legions, since a partner that loses them all takes more."""
    might = tables_of(view.rules).might
    ranked = sorted(
        options.givable(view, seat), key=lambda marker: -sum(map(might.__getitem__, view.contents[marker]))
    )
    return Give(seat, tuple(marker for marker in view.legions if marker in ranked[: view.taking]))
