"""The masterboard, with its legions, their last moves and where the viewer's can go."""

from functools import cache

import adjudicator.rules.options as options
from adjudicator.fog import News, Told, View
from adjudicator.reports.maps import colours, geometry, stencils
from adjudicator.reports.maps.canvas import Canvas, Picture, box, picture
from adjudicator.reports.maps.geometry import WIDTH, Point, Polygon, land_point
from adjudicator.rules.events import Moved
from adjudicator.rules.markers import MARKERS
from adjudicator.rules.masterboard import Land, Sign
from adjudicator.rules.position import Legion
from adjudicator.rules.ruleset import RuleSet

SHORT = {"Mountains": "Mtn", "Tower": "Twr"}
SIGN_MEANINGS: dict[Sign, str] = {
    "triple": "triple arrow: the way on",
    "arrow": "arrow: a way on",
    "arch": "arch: may start this way",
    "block": "block: must start this way",
}
TAG_WIDTH, TAG_HEIGHT = 68, 24
LINE, KEY_SIZE = 36, 24

Reach = dict[int, dict[str, bool]]
"""For each land, the legions that can go there, and whether only by teleport."""


def masterboard_map(view: View, news: News, hints: bool) -> Picture:
    """With `hints`, a seat that is asked to move is also shown where each of its legions can go."""
    moves = _last_moves(news)
    reach = _reach(view) if hints else {}
    parts = [_board(view, moves, reach), _seats(view), _key(view, moves, reach)]
    return picture(parts, _alt(view, moves, reach))


def _board(view: View, moves: list[Moved], reach: Reach) -> Canvas:
    lands = view.rules.lands
    occupants: dict[int, list[Legion]] = {number: [] for number in lands}
    for legion in view.legions.values():
        occupants[legion.land].append(legion)
    offers = {number: _reach_rows(view, legions) for number, legions in reach.items()}
    rows = {number: len(occupants[number]) + len(offers.get(number, ())) for number in lands}
    tags = {
        legion.marker: _tag_centre(lands[number], row)
        for number, legions in occupants.items()
        for row, legion in enumerate(legions)
    }
    board = _ground(view.rules).copy()
    for move in moves:
        start = land_point(lands[move.origin], 124 if rows[move.origin] else 77)
        end = land_point(lands[move.land], 124) if _gone(view, move) else tags[move.legion]
        _trail(board, start, end, move.seat)
        if _gone(view, move):
            _cross(board, end, move.seat)
    for number, legions in occupants.items():
        if any(legion.seat == view.seat for legion in legions):
            board.shape(geometry.land_polygon(lands[number]), outline=4)
    for number, land in lands.items():
        _label(board, land, rows[number])
    for number, texts in offers.items():
        for row, words in enumerate(texts, len(occupants[number])):
            _destination(board, _tag_centre(lands[number], row), words, all(reach[number].values()))
    for marker, legion in view.legions.items():
        _legion(board, tags[marker], legion, legion.seat == view.seat)
    board.restore(_ground(view.rules), _signs(view.rules))  # nothing may hide a sign
    return board


def _last_moves(news: News) -> list[Moved]:
    """Each legion's last move only: after a long absence, more would bury the board."""
    moves = [told.event for told in news if isinstance(told, Told) and isinstance(told.event, Moved)]
    return list({move.legion: move for move in moves}.values())


def _gone(view: View, move: Moved) -> bool:
    return move.legion not in view.legions or view.legions[move.legion].land != move.land


def _reach(view: View) -> Reach:
    reach: Reach = {}
    if view.question and view.question.kind == "move":
        for legion in view.legions_of(view.question.seat):
            routes = options.routes(view, legion)
            for land in routes.moves | routes.teleports:
                reach.setdefault(land, {})[legion.marker] = land not in routes.moves
    return reach


def _reach_rows(view: View, legions: dict[str, bool]) -> list[str]:
    """Marker numbers, two to a row and four at most. A captured marker keeps its letters."""
    own = MARKERS[view.mover]
    names = [(m[2:] if m in own else m) + "*" * legions[m] for m in sorted(legions)]
    if len(names) > 4:
        names[3:] = [f"+{len(names) - 3}"]
    if len(names) == 2 and len("".join(names)) > 6:
        return names
    return [" ".join(names[n : n + 2]) for n in range(0, len(names), 2)]


@cache
def _ground(rules: RuleSet) -> Canvas:
    board = Canvas.blank(geometry.MASTERBOARD_HEIGHT)
    for land in rules.lands.values():
        board.shape(geometry.land_polygon(land), colours.of_terrain(land.terrain))
    for land in rules.lands.values():
        board.shape(geometry.land_polygon(land), outline=1)
    for land in rules.lands.values():
        for to, sign in land.exits.items():
            _sign(board, sign, geometry.sign_polygons(land, rules.lands[to]))
    return board


@cache
def _signs(rules: RuleSet) -> stencils.Pixels:
    exits = ((land, rules.lands[to]) for land in rules.lands.values() for to in land.exits)
    polygons = (part for land, to in exits for part in geometry.sign_polygons(land, to))
    return stencils.with_margins(polygons, WIDTH, geometry.MASTERBOARD_HEIGHT)


def _sign(canvas: Canvas, sign: Sign, polygons: tuple[Polygon, ...]) -> None:
    if sign == "arch":
        canvas.shape(polygons[0], colours.PAPER, 2.4)
    else:
        canvas.solid(polygons)


def _tag_centre(land: Land, row: int) -> Point:
    """Three rows fit between the sign on a land's level side and those near its tip."""
    return land_point(land, 26 + row * (TAG_HEIGHT - 1))


def _label(board: Canvas, land: Land, rows: int) -> None:
    """A land's terrain and number, which give way towards its tip as tags fill its wide end."""
    terrain, number = land.terrain, land.number
    colour = colours.of_terrain(terrain)
    if rows == 0:
        board.text(land_point(land, 25), terrain, 23, 74, colour)
        board.text(land_point(land, 54), str(number), 29, 52, colour)
    elif rows == 1:
        board.text(land_point(land, 51), str(number), 27, 52, colour)
        board.text(land_point(land, 73), SHORT.get(terrain, terrain[:3]), 21, 42, colour)
    elif rows == 2:
        board.shape(box(land_point(land, 73), 46, 20), colour)
        board.text(land_point(land, 73), str(number), 25, 44)
        board.shape(box(land_point(land, 126), 30, 18), colour)
        board.text(land_point(land, 126), SHORT.get(terrain, terrain[:3]), 19, 29)
    else:
        board.shape(box(land_point(land, 126), min(42, 14 * len(str(number))), 20), colour)
        board.text(land_point(land, 126), str(number), 25, 40)


def _legion(canvas: Canvas, at: Point, legion: Legion, own: bool) -> None:
    x, y = at
    if own:
        canvas.shape(box(at, TAG_WIDTH + 2, TAG_HEIGHT + 2), colours.INK)
    canvas.shape(box(at, TAG_WIDTH - 2, TAG_HEIGHT - 3), colours.SEAT[legion.seat])
    canvas.text((x - 8, y), legion.marker, 23, 46)
    canvas.shape(box((x + 22, y), 14, TAG_HEIGHT - 5), colours.PAPER)
    canvas.text((x + 23, y), str(legion.height), 24)


def _destination(canvas: Canvas, at: Point, words: str, teleport: bool) -> None:
    width = TAG_WIDTH if len(words) > 3 else 50
    colour = colours.PAPER if teleport else colours.DESTINATION
    canvas.shape(box(at, width, TAG_HEIGHT - 1, 9), colour, 1.3 if teleport else 3)
    canvas.text(at, words, 23, width - 10)


def _trail(canvas: Canvas, start: Point, end: Point, seat: str) -> None:
    canvas.line(start, end, colours.SEAT_DARK[seat])
    canvas.shape(box(start, 14, 14, 4), colours.SEAT_DARK[seat])


def _cross(canvas: Canvas, at: Point, seat: str) -> None:
    """Ends the trail of a legion that is no longer there."""
    canvas.shape(box(at, 18, 18, 4), colours.SEAT_DARK[seat])
    canvas.text((at[0] + 1, at[1] - 2), "x", 24)


def _seats(view: View) -> Canvas:
    """Each seat's colour and the letters of its markers, captured ones included."""
    seats = [seat for seat in view.seats if view.legions_of(seat)]
    canvas = Canvas.blank(8 + LINE * -(-len(seats) // 3))
    for n, seat in enumerate(seats):
        at = (WIDTH * (n % 3 + 0.5) / 3, 8 + LINE * (n // 3 + 0.5))
        codes = " ".join(sorted({legion.marker[:2] for legion in view.legions_of(seat)}))
        canvas.shape(box(at, 250, LINE - 5), colours.SEAT[seat])
        canvas.text(at, f"{codes} = {seat}{' (you)' * (seat == view.seat)}", KEY_SIZE, 240)
    return canvas


def _key(view: View, moves: list[Moved], reach: Reach) -> Canvas:
    teleports = any(any(legions.values()) for legions in reach.values())
    own = view.legions_of(view.seat) if view.seat else []
    other = next((legion for legion in view.legions.values() if legion.seat != view.seat), None)
    gone = [move for move in moves if _gone(view, move)]
    entries = 4 + bool(own) + bool(other) + bool(moves) + bool(gone) + bool(reach) + teleports
    canvas = Canvas.blank(8 + LINE * -(-entries // 2))
    places = iter((50 + n % 2 * WIDTH // 2, 4 + LINE * (n // 2 + 0.5)) for n in range(entries))

    def entry(words: str) -> Point:
        x, y = next(places)
        canvas.write((x + 52, y), words, KEY_SIZE, 284)
        return x, y

    for sign, meaning in SIGN_MEANINGS.items():
        x, y = entry(meaning)
        canvas.shape(box((x - 16, y), 40, LINE - 3), colours.TERRAIN["Plains"], 1)
        _sign(canvas, sign, geometry.placed(geometry.SIGN_SHAPES[sign], (x + 4, y), (1, 0)))
    if own:
        _legion(canvas, entry("yours: in a black outline"), own[0], True)
    if other:
        _legion(canvas, entry(f"legion {other.marker}, {other.height} high"), other, False)
    if moves:
        x, y = entry("moved from the dot")
        _trail(canvas, (x - 32, y), (x + 38, y), moves[-1].seat)
    if gone:
        _cross(canvas, entry("moved here, now gone"), gone[-1].seat)
    if reach:
        marker = min(marker for legions in reach.values() for marker in legions)
        (words,) = _reach_rows(view, {marker: False})
        _destination(canvas, entry(f"{marker} can go here on a {view.roll}"), words, False)
        if teleports:
            _destination(canvas, entry("* only by teleport"), f"{words}*", True)
    return canvas


def _alt(view: View, moves: list[Moved], reach: Reach) -> str:
    sentences = [f"The masterboard in turn {view.turn}."]
    for seat in view.seats:
        legions = view.legions_of(seat)
        if legions and seat == view.seat:
            places = ", ".join(f"{x.marker} ({x.height} high) in {view.rules.lands[x.land]}" for x in legions)
            sentences.insert(1, f"Your legions: {places}.")
        elif legions:
            sentences.append(f"{seat}: {', '.join(f'{x.marker} in {x.land}' for x in legions)}.")
    if moves:
        sentences.append("Lines show the latest moves.")
    if reach:
        sentences.append(f"Tags show where you can go on a {view.roll}.")
    return " ".join(sentences)
