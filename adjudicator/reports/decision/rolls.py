"""The table of rolls: where each legion could go on each roll, with the muster and the threats there."""

from collections.abc import Iterator
from dataclasses import replace

from adjudicator.reports.blocks import Block, Listing, Paragraph, Row
from adjudicator.reports.decision import danger
from adjudicator.reports.decision.model import Situation, turn
from adjudicator.reports.news.head import is_opening
from adjudicator.reports.position.legions import in_full
from adjudicator.reports.wording import series
from adjudicator.rules import options, threats
from adjudicator.rules.characters import MAX_HEIGHT
from adjudicator.rules.position import Legion
from adjudicator.rules.threats import ROLLS

_MOST_TABLES = 8
"""A larger army gets one row for each legion, in place of a table of its rolls."""


def table_of_rolls(now: Situation, seat: str) -> Iterator[Block]:
    view, legions = now.view.copy(), now.view.legions_of(seat)
    notes = "the threats" if is_opening(view) else "the best muster and the threats"
    yield Paragraph(f"Where each roll would lead as things stand, with {notes} there.")
    if full := turn.too_tall(view):
        yield Paragraph(f"The musters shown for {series(full)} need a split first.")
    for marker in full:
        view.change_legion(marker, height=MAX_HEIGHT - 2)
    now = replace(now, view=view)
    if anywhere := threats.by_teleport(view, legions[0], legions[0].land, now.titans):
        yield Paragraph(f"In every land, {danger.warning(anywhere)}.")
    tables = {x: {n: _places(now, view.legions[x.marker], n) for n in ROLLS} for x in legions}
    if len(legions) > _MOST_TABLES:
        rows = [
            Row(legion.marker, ". ".join(f"{n}: {', '.join(places)}" for n, places in table.items()))
            for legion, table in tables.items()
        ]
        yield Listing("By legion and roll", sorted(rows), seat)
        return
    for legion, table in tables.items():
        rows = []
        for roll, (first, *others) in table.items():
            rows += [Row(f"On a {roll}", first), *(Row("", place) for place in others)]
        yield Listing(in_full(view, legion), rows, seat)


def _places(now: Situation, legion: Legion, roll: int) -> list[str]:
    routes, places = options.routes(now.view, legion, roll), []
    for place in (turn.Destination(now, legion, now.view.rules.lands[land]) for land in routes.moves):
        notes = [*place.recruits][:1] + ([f"attacks {place.enemy.marker}"] if place.enemy else [])
        notes += filter(None, [danger.warning([x for x in place.threats if not x.teleport])])
        places.append(f"{place.land} ({'; '.join(notes)})" if notes else str(place.land))
    return places + ["or a teleport"] * bool(routes.teleports) or ["no move"]
