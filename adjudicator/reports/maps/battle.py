"""A battleland, with the characters on it, their last moves and strikes, and those waiting outside."""

from collections.abc import Iterator
from math import dist

from adjudicator.drawing import ground, raster
from adjudicator.drawing.captions import round_of
from adjudicator.drawing.ground import Point, hex_centre
from adjudicator.drawing.raster import Panel
from adjudicator.drawing.shapes import Part, Slots, likeness, seat_colours
from adjudicator.fog import News, NumberedEvent, View
from adjudicator.reports.maps.marks import AMBER, LINE, Picture, arrowhead, stroke, toward, words
from adjudicator.reports.wording import series, strength
from adjudicator.rules import events as e
from adjudicator.rules.battlelands import EDGES, SIDES, WALLED_HEXES, Battleland, Side
from adjudicator.rules.options import coming_battle
from adjudicator.rules.pieces import Piece
from adjudicator.rules.ruleset import RuleSet

_COUNTER = 26
"""Its radius."""

Blow = tuple[str, str, str]
"""A strike or a carry: from which hex, to which, and against whom."""


def battle_map(view: View, news: News) -> Picture:
    """The open engagement's battleland. Until the battle begins it is empty, and everybody is outside."""
    land, pieces = view.rules.battleland_at(view.engaged.land), list(coming_battle(view).pieces)
    standing = {piece.hex: piece for piece in pieces if piece.hex}
    steps, blows = _last_play(news) if view.battle else ([], [])
    were = {target: victim for _, target, victim in blows} | {
        x.origin: x.character for x in steps if x.origin
    }
    ghosts = {label: name for label, name in were.items() if label not in standing}
    parts = [
        *_surroundings(view, land),
        *_steps(steps, set(standing)),
        *(_counter(view, piece, hex_centre(label)) for label, piece in standing.items()),
        *_blows(blows),
        *(part for piece in standing.values() for part in _tags(piece)),
        *_labels(land, set(standing), set(ghosts)),
        *(Part("ghost", hex_centre(x), {**likeness(view.rules, ghosts[x]), "colour": AMBER}) for x in ghosts),
    ]
    outside = [_outside(view, side, [x for x in pieces if x.side == side and not x.hex]) for side in SIDES]
    notes = ["6-4 is power and skill. An arrow rangestrikes. A drop counts hits."]
    notes += ["Amber marks the latest moves and strikes."] * bool(steps or blows)
    png = raster.png(ground.battleland(land), parts, [*filter(None, outside), _notes(notes)])
    return Picture(png, _alt(view, pieces))


def battleland_map(rules: RuleSet, terrain: str) -> Picture:
    """An empty battleland, with the sides by which an attacker can enter."""
    land = rules.battlelands[terrain]
    sides = rules.entry_sides(next(n for n, x in rules.lands.items() if x.terrain == terrain))
    parts = list(_labels(land, set(), set()))
    for side, seat in zip(sides, ("Blue", "Red", "Green"), strict=False):
        hexes, entry = EDGES[side]["attacker"], ground.entry(side)
        at, aligned = entry.corners["attacker"]
        names = {"words": f"{side} side", "note": f"{hexes[0]} to {hexes[-1]}"}
        parts.append(Part("rim", (0, 0), {**entry.rims["attacker"], **seat_colours(seat)}))
        parts.append(Part("side", at, {**aligned, **_paint(seat, "attacker"), **names}))
    at, aligned = ground.entry("left").corners["round"]
    parts.append(Part("caption", at, {**aligned, "words": terrain}))
    key = [Part(x.shape, (8, -x.at[1] - 4), {**x.slots, **ground.FROM_LEFT}) for x in ground.key(land)]
    png = raster.png(ground.battleland(land), parts, [Panel(16 * len(key) + 8, key)])
    entries = series(f"{side} ({' '.join(EDGES[side]['attacker'])})" for side in sides)
    return Picture(png, f"The battleland of {terrain}. Entry: {entries}.")


def _last_play(news: News) -> tuple[list[e.Stepped], list[Blow]]:
    """The moves and blows of the last half-round that had any."""
    steps: list[e.Stepped] = []
    blows: list[Blow] = []
    is_stale = False
    for event in (told.event for told in news if isinstance(told, NumberedEvent)):
        if isinstance(event, e.BattleBegan) or (is_stale and isinstance(event, e.Stepped | e.Struck)):
            steps, blows, is_stale = [], [], False
        match event:
            case e.ManeuverBegan():
                is_stale = True
            case e.Stepped():
                steps.append(event)
            case e.Struck():
                blows.append((event.hex, event.target, event.victim))
            case e.Carried() if blows:
                blows.append((blows[-1][0], event.target, event.victim))
    return steps, blows


def _paint(seat: str, side: Side) -> Slots:
    """An attacker is solid, and a defender pale."""
    colours = seat_colours(seat)
    if side == "defender":
        return {"face": colours["pale"], "ink": colours["deep"], "edge": colours["deep"]}
    return {"face": colours["fill"], "ink": colours["ink"], "edge": "#fff"}


def _deploying(view: View, side: Side) -> bool:
    in_tower = view.rules.lands[view.engaged.land].terrain == "Tower"
    return in_tower and side == "defender" and (not view.battle or view.battle.half == 1)


def _surroundings(view: View, land: Battleland) -> Iterator[Part]:
    entry = ground.entry(view.engaged.entry)

    def in_corner(use: str, shape: str, slots: Slots, down: float = 0) -> Part:
        (x, y), aligned = entry.corners[use]
        return Part(shape, (x, y + down), {**aligned, **slots})

    for side in SIDES:
        seat, colours = view.engaged.seats[side], seat_colours(view.engaged.seats[side])
        if _deploying(view, side):
            yield from (Part("deployment", hex_centre(label), colours) for label in WALLED_HEXES)
        else:
            yield Part("rim", (0, 0), {**entry.rims[side], **colours})
        name = f"{'You' if seat == view.seat else seat} · {view.engaged.legions[side]}"
        yield in_corner(side, "side", {**_paint(seat, side), "words": name, "note": side})
    yield in_corner(
        "round", "caption", {"words": round_of(view), "note": str(view.rules.lands[view.engaged.land])}
    )
    yield from (in_corner("key", shape, slots, down) for shape, (_, down), slots in ground.key(land))


def _labels(land: Battleland, taken: set[str], left: set[str]) -> Iterator[Part]:
    """The name of a hex that a character has just `left` makes way for its ghost."""
    for label, (_, (x, y), slots) in ground.battleland(land).areas.items():
        if label not in taken:
            plate: Slots = {"hex": label, "plate": 1, "colour": slots["colour"]}
            yield Part("hex-label", (x - 22 * (label in left), y), plate)


def _steps(steps: list[e.Stepped], taken: set[str]) -> Iterator[Part]:
    """A line bows around a counter in its way. A character that came from outside is ringed."""
    for step in steps:
        end = hex_centre(step.hex)
        if not step.origin:
            yield Part("arrival", end, {"colour": AMBER})
            continue
        start = hex_centre(step.origin)
        length, others = dist(start, end), map(hex_centre, taken - {step.origin, step.hex})
        is_blocked = any(dist(start, other) + dist(other, end) < length + 6 for other in others)
        yield stroke([start, toward(start, end, length / 2, -70 * is_blocked), end], 3, curved=True)


def _blows(blows: list[Blow]) -> Iterator[Part]:
    """Two characters that strike each other each keep to their own right."""
    pairs = [(striker, target) for striker, target, _ in blows]
    for striker, target in pairs:
        start, end, aside = hex_centre(striker), hex_centre(target), 9 * ((target, striker) in pairs)
        tail, head = (toward(start, end, x, aside) for x in (_COUNTER, dist(start, end) - _COUNTER - 6))
        if dist(start, end) > 70:
            yield stroke([tail, head], 3.5, dotted=True)
        yield arrowhead(head, tail)


def _counter(view: View, piece: Piece, at: Point) -> Part:
    slots = {
        **_paint(view.engaged.seats[piece.side], piece.side),
        **likeness(view.rules, piece.name),
        "strength": strength(view.rules, piece.name, piece.power),
        "shoots": view.rules.characters[piece.name].rangestrikes,
    }
    return Part("counter", at, {**slots, "slain": piece.slain})


def _tags(piece: Piece) -> Iterator[Part]:
    """The hex's name and the hits. They lie over a rangestrike's dots, which lie over the counter."""
    x, y = hex_centre(piece.hex)
    yield Part("hex-tag", (x - 25, y), {"hex": piece.hex})
    if piece.hits:
        yield Part("hits", (x + 22, y + 2), {"hits": piece.hits, "many": piece.hits > 9})


def _outside(view: View, side: Side, pieces: list[Piece]) -> Panel | None:
    marker = view.engaged.legions[side]
    if not pieces:
        return (
            None
            if view.battle
            else _notes([f"{marker} waits outside: {view.legions[marker].height} unseen."])
        )
    counters = [_counter(view, piece, (29 + 53 * n, LINE + 28)) for n, piece in enumerate(pieces)]
    return Panel(LINE + 58, [words((6, LINE / 2), f"{marker} waits outside:"), *counters])


def _notes(lines: list[str]) -> Panel:
    return Panel(LINE * len(lines) + 4, [words((6, LINE * (n + 0.5)), x) for n, x in enumerate(lines)])


def _alt(view: View, pieces: list[Piece]) -> str:
    when = f"round {view.battle.round} of 7" if view.battle else "before the battle"
    sentences = [f"The battleland of {view.rules.lands[view.engaged.land]}, {when}."]
    for side in SIDES:
        marker = view.engaged.legions[side]
        if _deploying(view, side):
            entry = f"deploying on {' '.join(WALLED_HEXES)}"
        else:
            entry = f"entry {' '.join(EDGES[view.engaged.entry][side])}"
        army = ", ".join(_piece_words(piece) for piece in pieces if piece.side == side)
        army = army or ("nobody left" if view.battle else f"{view.legions[marker].height} unseen")
        sentences.append(f"{side.title()} {view.engaged.seats[side]} {marker} ({entry}): {army}.")
    return " ".join(sentences)


def _piece_words(piece: Piece) -> str:
    harm = " (slain)" if piece.slain else f" ({piece.hits} of {piece.power} hits)" if piece.hits else ""
    return f"{piece.name} {f'on {piece.hex}' if piece.hex else 'outside'}{harm}"
