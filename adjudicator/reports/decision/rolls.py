"""The table of rolls: where each legion could go on each roll, with the muster and the threats there."""

from collections.abc import Iterator

from adjudicator.fog import Knowledge, View
from adjudicator.reports.blocks import Block, Listing, Paragraph, Row
from adjudicator.reports.decision import danger
from adjudicator.reports.news.head import is_opening
from adjudicator.reports.position.legions import in_full
from adjudicator.reports.wording import best_first, series
from adjudicator.rules import options, threats
from adjudicator.rules.characters import MAX_HEIGHT
from adjudicator.rules.masterboard import LANDS
from adjudicator.rules.position import Legion
from adjudicator.rules.threats import ROLLS

_MOST_TABLES = 8
"""A larger army gets one row for each legion, in place of a table of its rolls."""


def table_of_rolls(view: View, seat: str, knowledge: Knowledge | None) -> Iterator[Block]:
    legions = view.legions_of(seat)
    notes = "the threats" if is_opening(view) else "the best muster and the threats"
    yield Paragraph(f"Where each roll would lead as things stand, with {notes} there.")
    if full := [x.marker for x in options.splittable(view, seat) if x.height == MAX_HEIGHT]:
        yield Paragraph(f"The musters shown for {series(full)} need a split first.")
        view = view.copy()
        for marker in full:
            view.change_legion(marker, height=MAX_HEIGHT - 2)
    titans = danger.may_hold_titan(view, knowledge)
    if anywhere := threats.by_teleport(view, legions[0], legions[0].land, titans):
        yield Paragraph(f"In every land, {danger.warning(anywhere)}.")
    outlooks = {x: {n: _places(view, view.legions[x.marker], n) for n in ROLLS} for x in legions}
    if len(legions) > _MOST_TABLES:
        rows = [
            Row(legion.marker, ". ".join(f"{n}: {', '.join(places)}" for n, places in outlook.items()))
            for legion, outlook in outlooks.items()
        ]
        yield Listing("By legion and roll", sorted(rows), seat)
        return
    for legion, outlook in outlooks.items():
        rows = []
        for roll, (first, *others) in outlook.items():
            rows += [Row(f"On a {roll}", first), *(Row("", place) for place in others)]
        yield Listing(in_full(view, legion), rows, seat)


def _places(view: View, legion: Legion, roll: int) -> list[str]:
    routes = options.routes(view, legion, roll)
    places = []
    for land, sides in routes.moves.items():
        notes = best_first(options.recruits_at(view, legion, land))[:1]
        notes += [f"attacks {x.marker}" for x in view.legions_at(land) if sides]
        notes += filter(None, [danger.warning(danger.threats_at(view, legion, land))])
        places.append(f"{LANDS[land]} ({'; '.join(notes)})" if notes else str(LANDS[land]))
    return places + ["or a teleport"] * bool(routes.teleports) or ["no move"]
