"""The masterboard, with its legions, their last moves and where the viewer's can go."""

from collections.abc import Iterator

import adjudicator.rules.options as options
from adjudicator.drawing import ground, raster
from adjudicator.drawing.captions import chief_of
from adjudicator.drawing.raster import Panel
from adjudicator.drawing.routes import route
from adjudicator.drawing.shapes import Part, Slots, likeness, seat_colours
from adjudicator.fog import News, NumberedEvent, View
from adjudicator.reports.maps.marks import AMBER, LINE, Picture, arrowhead, stroke, strokes, toward, words
from adjudicator.rules.events import Moved, Rolled
from adjudicator.rules.markers import MARKERS
from adjudicator.rules.position import Legion

SIGN_MEANINGS = {
    "triple": "the way on",
    "arrow": "a way on",
    "arch": "may start this way",
    "block": "must start this way",
}

Reach = dict[int, dict[str, bool]]
"""For each land, the legions that can go there, and whether only by teleport."""
Moves = list[tuple[Moved, list[int]]]
"""Each with the lands along its way."""


def masterboard_map(view: View, news: News, hints: bool) -> Picture:
    """With `hints`, a seat that is asked to move is also shown where each of its legions can go."""
    moves, reach = _last_moves(view, news), _reach(view) if hints else {}
    png = raster.png(ground.masterboard(view.rules), _board(view, moves, reach), [_key(view, moves, reach)])
    return Picture(png, _alt(view, moves, reach))


def _last_moves(view: View, news: News) -> Moves:
    """Each legion's last move only: after a long absence, more would bury the board."""
    moves, roll = {}, view.roll
    for event in (told.event for told in news if isinstance(told, NumberedEvent)):
        if isinstance(event, Rolled):
            roll = event.value
        elif isinstance(event, Moved):
            ends = [event.origin, event.land]
            moves[event.legion] = (
                event,
                ends if event.teleport else route(view.rules, event.origin, event.land, roll),
            )
    return list(moves.values())


def _reach(view: View) -> Reach:
    reach: Reach = {}
    if view.question and view.question.kind == "move":
        for legion in view.legions_of(view.question.seat):
            routes = options.routes(view, legion)
            for land in routes.moves | routes.teleports:
                reach.setdefault(land, {})[legion.marker] = land not in routes.moves
    return reach


def _board(view: View, moves: Moves, reach: Reach) -> Iterator[Part]:
    lands = {int(number): part for number, part in ground.masterboard(view.rules).areas.items()}
    walked_to = {land for land, legions in reach.items() if not all(legions.values())}
    taken = {legion.land for legion in view.legions.values()} | walked_to
    origins = {way[0] for _, way in moves}
    for move, way in moves:
        *points, end = (lands[land].at for land in way)
        head = toward(end, points[-1], 33)
        yield from [stroke([*points, head], 5, dotted=True)] if move.teleport else strokes([*points, head], 5)
        yield arrowhead(head, points[-1])
    for number, (_, at, slots) in lands.items():
        if number in taken:
            yield Part("land-number", at, {**slots, "far": 1, "ink": "var(--ink)"})
        elif number in origins and number not in reach:
            half = 6 + 4 * len(str(number))
            yield Part(
                "stop", at, {"number": number, "far": 1, "colour": AMBER, "half": half, "width": 2 * half}
            )
        else:
            yield Part("land-label", at, {**slots, "far": 1, "halo": "none", "teleport": number in reach})
    # Lower lands come later, so that no shield hides a marker.
    for number in sorted(taken, key=lambda land: lands[land].at[::-1]):
        (_, (x, y), slots), here = lands[number], sorted(view.legions_at(number), key=lambda x: x.marker)
        down = -1 + float(slots["tip"]) * (-4 if here[1:] else 1)
        for n, legion in enumerate(here):
            yield Part("shield", (x + 48 * (n - (len(here) - 1) / 2), y + down), _shield(view, legion, reach))
        if not here:
            yield Part("reach", (x, y), _walkers(view, [m for m in reach[number] if not reach[number][m]]))


def _shield(view: View, legion: Legion, reach: Reach) -> Slots:
    slots: dict[str, str | float] = {"marker": legion.marker, "height": legion.height, "far": 1}
    if legion.seat == view.seat and (chief := chief_of(view, legion.marker)):
        slots |= {"chief": chief, **likeness(view.rules, chief)}
    elif view.seat in view.partners(legion.seat):
        slots["badge"] = "partner"
    if legion.land in reach:
        slots["ring"] = "var(--pick)"
    return slots | seat_colours(legion.seat)


def _walkers(view: View, markers: list[str]) -> Slots:
    """The numbers of four markers at most, in two rows. A captured marker keeps its letters."""
    names = [m[2:] if m in MARKERS[view.mover] else m for m in sorted(markers)]
    if len(names) > 4:
        names[3:] = [f"+{len(names) - 3}"]
    first, second = " ".join(names[: (len(names) + 1) // 2]), " ".join(names[(len(names) + 1) // 2 :])
    room, second_room = (min(12 * len(row), 46) for row in (first, second))
    half = max(room, second_room) // 2 + 5
    sizes = {"room": room, "second_room": second_room, "half": half, "width": 2 * half}
    return {"first": first, "second": second, **sizes}


def _key(view: View, moves: Moves, reach: Reach) -> Panel:
    signs = [(Part("sign", (0, 2), {"sign": x, "turn": 0}), meaning) for x, meaning in SIGN_MEANINGS.items()]
    entries = signs + [(arrowhead((0, 0), (-1, 0)), "a legion's last move")] * bool(moves)
    if walkers := [marker for legions in reach.values() for marker in legions if not legions[marker]]:
        sample = Part("reach-key", (0, 0), _walkers(view, [min(walkers)]))
        entries.append((sample, f"{min(walkers)} can go here on a {view.roll}"))
    if any(view.legions_at(land) for land in reach):
        entries.append((Part("ring-key", (0, 0), {}), "a legion that you can reach"))
    if any(all(legions.values()) for legions in reach.values()):
        entries.append((Part("teleport", (0, 0), {}), "only by teleport"))
    for seat in view.seats:
        if codes := " ".join(sorted({legion.marker[:2] for legion in view.legions_of(seat)})):
            note = " (you)" if seat == view.seat else " (your partner)" * (view.seat in view.partners(seat))
            entries.append((Part("swatch", (0, 0), seat_colours(seat)), f"{codes}: {seat}{note}"))
    parts = []
    for n, (sample, meaning) in enumerate(entries):
        x, y = 26 + n % 2 * 180, LINE * (n // 2) + 12
        parts += [sample._replace(at=(x, y + sample.at[1])), words((x + 23, y), meaning)]
    return Panel(LINE * ((len(entries) + 1) // 2) + 8, parts)


def _alt(view: View, moves: Moves, reach: Reach) -> str:
    sentences = [f"The masterboard in turn {view.turn}."]
    for seat in view.seats:
        legions = view.legions_of(seat)
        if legions and seat == view.seat:
            places = ", ".join(f"{x.marker} ({x.height} high) in {view.rules.lands[x.land]}" for x in legions)
            sentences.insert(1, f"Your legions: {places}.")
        elif legions:
            sentences.append(f"{seat}: {', '.join(f'{x.marker} in {x.land}' for x in legions)}.")
    if moves:
        sentences.append("Amber arrows show the latest moves.")
    if reach:
        sentences.append(f"Teal tags show where you can go on a {view.roll}.")
    return " ".join(sentences)
