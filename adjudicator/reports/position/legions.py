"""The masterboard in words: legions, scores, what is known of the enemy, and the supply."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from adjudicator.fog import Knowledge, Pool, View
from adjudicator.reports.blocks import Blocks, Counts, Listing, Paragraph, Row
from adjudicator.reports.decision.danger import threats_at, warning
from adjudicator.reports.news.head import open_engagement
from adjudicator.reports.wording import counted, series, with_name
from adjudicator.rules.markers import PICTURES
from adjudicator.rules.position import Legion, Seat


def named(marker: str) -> str:
    return f"{marker} ({PICTURES[marker]})"


def in_full(view: View, legion: Legion) -> str:
    """One of the reader's own legions, as a heading."""
    place, held = view.rules.lands[legion.land], view.rules.listing(view.contents[legion.marker])
    return f"{named(legion.marker)} in {place}: {held}"


def known_in(view: View, legion: Legion, knowledge: Knowledge | None) -> tuple[str, ...]:
    """The characters that the reader is told a legion holds."""
    if knowledge:
        return view.contents.get(legion.marker) or knowledge.certain.get(legion.marker, ())
    return view.contents.get(legion.marker, ()) if _in_sight(view, legion) else ()


def holding(view: View, legion: Legion, knowledge: Knowledge | None) -> str:
    """The same in words. Empty if nothing is known."""
    known = known_in(view, legion, knowledge)
    unknown = legion.height - len(known)
    names = view.rules.listing(known)
    return f"{names} and {unknown} unknown" if known and unknown else names


def _in_sight(view: View, legion: Legion) -> bool:
    """A view remembers legions that were once shown. With deduction off, that is left to the player."""
    engagement = open_engagement(view)
    return legion.seat == view.seat or bool(engagement and legion.marker in engagement.legions.values())


def own_legions(view: View, titans: set[str] | None = None) -> Blocks:
    """`titans` has the legions that may hold a Titan. If it is given, each legion's threats are listed."""
    if not view.seat or view.seats[view.seat].out:
        return
    seat = view.seats[view.seat]
    rows = []
    for legion in sorted(view.legions_of(seat.name), key=lambda legion: legion.marker):
        held = view.contents[legion.marker]
        worth = f"worth {view.rules.value_of(held, seat.score)}"
        moved = ", moved" if legion.moved and view.question and view.question.kind == "move" else ""
        place = f"{view.rules.lands[legion.land]}, {legion.height} high, {worth}{moved}"
        found = threats_at(view, legion, legion.land, titans) if titans is not None else []
        threat = f"; {warning(found)}" * bool(found)
        rows.append(Row(named(legion.marker), f"{place}: {view.rules.listing(held)}{threat}"))
    rows.append(Row("Free markers", _runs(seat.markers) or "none"))
    yield Listing(_score_line(view, seat, {}), rows, seat.name)


def _runs(markers: Sequence[str]) -> str:
    """
    >>> _runs(["Bu01", "Rd03", "Rd04", "Rd05"])
    'Bu01, Rd03 to Rd05'
    """
    groups = groupby(enumerate(markers), lambda x: (x[1][:2], int(x[1][2:]) - x[0]))
    runs = [[marker for _, marker in run] for _, run in groups]
    return ", ".join(f"{run[0]} to {run[-1]}" if run[2:] else ", ".join(run) for run in runs)


def other_legions(view: View, knowledge: Knowledge | None, names: Mapping[str, str]) -> Blocks:
    for seat in view.seats.values():
        if seat.name == view.seat or seat.out:
            continue
        legions = sorted(view.legions_of(seat.name), key=lambda legion: legion.marker)
        rows = [Row(legion.marker, described(view, legion, knowledge)) for legion in legions]
        pools = knowledge.pools if knowledge else ()
        rows += [Row("", pooled(view, x)) for x in pools if view.legions[x.legions[0]].seat == seat.name]
        title = f"{_score_line(view, seat, names)}, {counted(len(seat.markers), 'marker')} free"
        yield Listing(title, rows, seat.name)
    if out := [f"{seat.name} ({counted(seat.score, 'point')})" for seat in view.seats.values() if seat.out]:
        yield Paragraph(f"Out: {series(out)}.")


def described(view: View, legion: Legion, knowledge: Knowledge | None) -> str:
    held = holding(view, legion, knowledge) or ("all unknown" if knowledge else "")
    return f"{view.rules.lands[legion.land]}, {legion.height} high{held and ': '}{held}"


def pooled(view: View, pool: Pool) -> str:
    unknown = sum(view.legions[marker].height for marker in pool.legions) - len(pool.characters)
    rest = f" and {unknown} unknown" if unknown else ""
    return f"{series(pool.legions)} hold between them: {view.rules.listing(pool.characters)}{rest}."


def _score_line(view: View, seat: Seat, names: Mapping[str, str]) -> str:
    partner = "".join(f" (with {name})" for name in view.partners(seat.name))
    titan = f"Titan power {view.rules.power_of('Titan', seat.score)}" if seat.has_titan else "no Titan"
    return f"{with_name(seat.name, names)}{partner}: {counted(seat.score, 'point')}, {titan}"


def supply(view: View) -> Blocks:
    yield Counts([Row(name, str(count)) for name, count in sorted(view.supply.items()) if name != "Titan"])
