"""A battleland, with the characters on it and those waiting outside."""

from functools import cache

from adjudicator.fog import View
from adjudicator.reports.maps import colours, geometry
from adjudicator.reports.maps.canvas import Canvas, Picture, box, picture
from adjudicator.reports.maps.geometry import WIDTH, Point, Polygon, hex_centre, hex_polygon
from adjudicator.reports.wording import series
from adjudicator.rules.battlelands import EDGES, HEXES, SIDES, WALLED_HEXES, Battleland, Side
from adjudicator.rules.options import coming_battle
from adjudicator.rules.pieces import Piece
from adjudicator.rules.ruleset import RuleSet

CARD_WIDTH, CARD_HEIGHT = 106, 68
LINE, KEY_SIZE = 38, 25
ARROW = (((-4, -24), (4, -24), (4, -9), (11, -9), (0, 8), (-11, -9), (-4, -9)),)
CAPTIONS: dict[str, Point] = {
    "A1 D1": (120, 935),
    "A3 D6": (120, 65),
    "D6 F4": (680, 42),
    "D1 F1": (680, 958),
    "A1 A3": (85, 165),
    "F1 F4": (696, 945),
}
"""A free corner beside each side of the battleland, by that side's first and last hex."""


def battle_map(view: View) -> Picture:
    """The open engagement's battleland. Until the battle begins it is empty, and everybody is outside."""
    land = view.rules.battleland_at(view.engaged.land)
    pieces = list(coming_battle(view).pieces)
    board = _ground(land).copy()
    for side in SIDES:
        _entry(board, view, side)
    for piece in pieces:
        if piece.hex:
            _card(view.rules, board, hex_centre(piece.hex), piece, _colour(view, piece.side))
    armies = [_army(view, side, [x for x in pieces if x.side == side and not x.hex]) for side in SIDES]
    return picture([_title(_heading(view)), board, *armies, _key(land)], _alt(view, pieces))


def battleland_map(rules: RuleSet, terrain: str) -> Picture:
    """An empty battleland, with the sides by which an attacker can enter."""
    land, title = rules.battlelands[terrain], _title(terrain)
    board = _ground(land).copy()
    sides = rules.entry_sides(next(n for n, x in rules.lands.items() if x.terrain == terrain))
    for side in sides:
        hexes = EDGES[side]["attacker"]
        _way_in(board, hexes, "attacker", colours.SEAT_DARK["Black"], f"{side} side")
    entries = series(f"{side} ({' '.join(EDGES[side]['attacker'])})" for side in sides)
    alt = f"The battleland of {terrain}. Entry: {entries}."
    return picture([title, board, _key(land, pieces=False)], alt)


def _colour(view: View, side: Side) -> str:
    return (colours.SEAT_DARK if side == "attacker" else colours.SEAT_PALE)[view.engaged.seats[side]]


def _deploying(view: View, side: Side) -> bool:
    in_tower = view.rules.lands[view.engaged.land].terrain == "Tower"
    return in_tower and side == "defender" and (not view.battle or view.battle.half == 1)


def _heading(view: View) -> str:
    when = f"round {view.battle.round} of 7" if view.battle else "before the battle"
    return f"{view.rules.lands[view.engaged.land]}, {when}"


def _title(words: str) -> Canvas:
    canvas = Canvas.blank(44)
    canvas.text((WIDTH / 2, 24), words, 32)
    return canvas


@cache
def _ground(land: Battleland) -> Canvas:
    board = Canvas.blank(geometry.BATTLELAND_HEIGHT)
    for label in HEXES:
        board.shape(hex_polygon(label), colours.hex_colour(land.ground[label], land.level[label]))
    for label in HEXES:
        x, y = hex_centre(label)
        board.shape(hex_polygon(label), outline=1.3)
        board.text((x, y - 51), label, 28)
        board.text((x, y + 50), ground_words(land, label), 24, 86)
    for (top, foot), kind in land.borders.items():
        _border(board, kind, geometry.border_polygons(kind, top, foot))
    return board


def ground_words(land: Battleland, label: str) -> str:
    ground, level = land.ground[label], land.level[label]
    if ground == "plain":
        return f"level {level}" if level else ""
    return f"{ground} {level}" if level else ground


def _border(canvas: Canvas, kind: str, polygons: tuple[Polygon, ...]) -> None:
    if kind == "dune":
        for polygon in polygons:
            canvas.shape(polygon, colours.GROUND["sand"], 3)
    else:
        canvas.solid(polygons)


def _plate(canvas: Canvas, at: Point, width: float, height: float, side: Side, colour: str) -> None:
    """Draws a backing plate: dark and square for the attacker, pale with cut corners for the defender."""
    if side == "attacker":
        canvas.shape(box(at, width, height), colour)
    else:
        canvas.shape(box(at, width - 2, height - 2, 9), colour, 3)


def _entry(board: Canvas, view: View, side: Side) -> None:
    seat, colour = view.engaged.seats[side], _colour(view, side)
    if _deploying(view, side):
        for label in WALLED_HEXES:
            _plate(board, hex_centre(label), 92, 36, side, colour)
            board.text(hex_centre(label), "deploy", 24)
        return
    hexes = EDGES[view.engaged.entry][side]
    late = side == "defender" and view.rules.lands[view.engaged.land].terrain == "Tower"
    _way_in(board, hexes, side, colour, f"{seat} {'reinforces' if late else 'enters'}")


def _way_in(board: Canvas, hexes: tuple[str, ...], side: Side, colour: str, caption: str) -> None:
    for a, b, inward in geometry.entry_edges(hexes):
        (arrow,) = geometry.placed(ARROW, geometry.between(a, b), inward)
        board.shape(arrow, colour, 2 if side == "defender" else 0)
    x, y = at = CAPTIONS[f"{hexes[0]} {hexes[-1]}"]
    _plate(board, at, 164, 62, side, colour)
    board.text((x, y - 14), caption, 25, 152)
    board.text((x, y + 14), f"{hexes[0]} to {hexes[-1]}", 25)


def _card(rules: RuleSet, canvas: Canvas, at: Point, piece: Piece, colour: str) -> None:
    x, y = at
    _plate(canvas, at, CARD_WIDTH, CARD_HEIGHT, piece.side, colour)
    canvas.text((x, y - 16), piece.name, 27, CARD_WIDTH - 13)
    strength = f"{piece.power}-{rules.characters[piece.name].skill}"
    if piece.slain:
        # It may yet strike back, so its strength still matters.
        canvas.shape(box((x, y + 17), CARD_WIDTH + 6, 28), colours.SLAIN, 2)
        canvas.text((x, y + 17), f"SLAIN {strength}", 26, CARD_WIDTH)
    elif piece.hits:
        canvas.text((x - 27, y + 16), strength, 28, 44)
        wound = colours.PAPER if piece.side == "attacker" else colours.INK
        canvas.shape(box((x + 23, y + 16), 52, 26, 3), wound)
        canvas.text((x + 24, y + 16), f"{piece.hits} hit", 25, 49)
    else:
        canvas.text((x, y + 16), strength, 28)


def _army(view: View, side: Side, outside: list[Piece]) -> Canvas:
    """A strip that names a side's seat and legion, and shows its characters that have yet to enter."""
    seat, marker, colour = view.engaged.seats[side], view.engaged.legions[side], _colour(view, side)
    canvas = Canvas.blank(LINE + 4 + (CARD_HEIGHT + 8) * bool(outside))
    y = LINE / 2 + 2
    _plate(canvas, (190, y), 372, LINE - 2, side, colour)
    canvas.text((190, y), f"{side.title()}: {seat} {marker}{' (you)' * (seat == view.seat)}", KEY_SIZE, 356)
    if outside:
        canvas.write((388, y), "waiting outside:", KEY_SIZE)
    elif not view.battle:
        canvas.write((388, y), f"{view.legions[marker].height} unseen, waiting outside", KEY_SIZE)
    for n, piece in enumerate(outside):
        _card(view.rules, canvas, (57 + n * (CARD_WIDTH + 5), LINE + 6 + CARD_HEIGHT / 2), piece, colour)
    return canvas


def _key(land: Battleland, pieces: bool = True) -> Canvas:
    kinds = sorted(set(land.borders.values()))
    notes = ["6-4 is power 6, skill 4. '2 hit' is two hits taken."] * pieces
    if kinds:
        notes.insert(0, "Teeth and bumps point from the top hex down to the lower.")
    if any(land.level[label] and ground != "plain" for label, ground in land.ground.items()):
        notes.append("A number after a hazard is its level. Unmarked hexes are level 0.")
    canvas = Canvas.blank(LINE * (bool(kinds) + len(notes)) + 6)
    for n, kind in enumerate(kinds):
        at = (50 + 200 * n, LINE / 2 + 2)
        _border(canvas, kind, geometry.placed(geometry.BORDER_SHAPES[kind], at, (0, 1)))
        canvas.write((at[0] + 48, at[1]), kind, KEY_SIZE)
    for n, note in enumerate(notes, bool(kinds)):
        canvas.write((8, LINE * (n + 0.5) + 2), note, KEY_SIZE, WIDTH - 16)
    return canvas


def _alt(view: View, pieces: list[Piece]) -> str:
    sentences = [f"The battleland of {_heading(view)}."]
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
