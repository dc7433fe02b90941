import os
import pickle
import subprocess
import sys
from dataclasses import replace
from io import BytesIO
from itertools import combinations
from math import dist

import pytest
from PIL import Image, ImageChops

from adjudicator.fog import Told, View, story
from adjudicator.reports.maps import battle_map, colours, geometry, masterboard_map
from adjudicator.rules import options
from adjudicator.rules.battlelands import EDGES, HEXES, SIDES, WALLED_HEXES
from adjudicator.rules.events import Moved
from adjudicator.rules.markers import COLOURS, MARKERS
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Battle, Engagement, Legion, Question, Seat
from adjudicator.rules.ruleset import STANDARD
from tests.support.games import Table

TITLE = 44
PIECES = (
    Piece("attacker", "Titan", 8, "D4", hits=3),
    Piece("attacker", "Ogre", 6),
    Piece("defender", "Centaur", 3, "D5", hits=3),
)


def position(*legions, roll=0):
    """Red's view; with a roll, Red is asked to move."""
    return View(
        seat="Red",
        seats={name: Seat(name, 100 * n, ()) for n, name in enumerate(COLOURS, 1)},
        legions={legion.marker: legion for legion in legions},
        contents={x.marker: ("Titan", *["Ogre"] * (x.height - 1)) for x in legions if x.seat == "Red"},
        turn=5,
        mover="Red",
        roll=roll,
        question=Question("Red", "move") if roll else None,
    )


def engagement(terrain, entry="bottom", pieces=None):
    land = next(number for number in STANDARD.lands if STANDARD.lands[number].terrain == terrain)
    view = position(Legion("Rd01", "Red", land, 2, side=entry), Legion("Bu01", "Blue", land, 3))
    seats, legions = {"attacker": "Red", "defender": "Blue"}, {"attacker": "Rd01", "defender": "Bu01"}
    view.engagement = Engagement(land, entry, seats, legions)
    view.battle = Battle(terrain, entry, pieces, half=4) if pieces else None
    return view


def crowd():
    """Every marker on the board, each having just moved, and teleports on offer."""
    markers = [(marker, seat) for seat in COLOURS for marker in MARKERS[seat]]
    lands = sorted(STANDARD.lands, key=lambda number: (number != 400, number * 37 % 101))
    legions = [Legion(m, seat, lands[n % 60], 2 + n % 6) for n, (m, seat) in enumerate(markers)]
    news = [
        Told(n, Moved(x.seat, x.marker, next(iter(STANDARD.lands[x.land].sides)), x.land))
        for n, x in enumerate(legions)
    ]
    return position(*legions, roll=6), news


def pixels(picture):
    return Image.open(BytesIO(picture.png)).convert("RGB")


def count(image, colour, centre, reach=16):
    x, y = map(round, centre)
    patch = image.crop((x - reach, y - reach, x + reach, y + reach))
    return sum(n for n, found in patch.getcolors() if found == colours.channels(colour))


def lands_showing(picture, colour):
    image = pixels(picture)
    return {
        n for n in STANDARD.lands if count(image, colour, geometry.land_point(STANDARD.lands[n], 23), 12) > 40
    }


def middle(polygons):
    points = [point for polygon in polygons for point in polygon]
    return tuple(sum(axis) / len(points) for axis in zip(*points, strict=True))


def inside(point, polygon):
    sides = zip(polygon, (*polygon[1:], polygon[0]), strict=True)
    return len({(b[0] - a[0]) * (point[1] - a[1]) > (b[1] - a[1]) * (point[0] - a[0]) for a, b in sides}) == 1


def test_lands_share_a_side_exactly_where_a_sign_joins_them():
    corners = {
        n: {(round(x, 1), round(y, 1)) for x, y in geometry.land_polygon(STANDARD.lands[n])}
        for n in STANDARD.lands
    }
    touching = {
        frozenset((a, b)) for a, b in combinations(STANDARD.lands, 2) if len(corners[a] & corners[b]) == 2
    }
    assert touching == {frozenset((n, to)) for n, land in STANDARD.lands.items() for to in land.exits}


def test_a_sign_lies_in_the_land_that_it_leaves_and_reaches_into_the_next():
    for number, land in STANDARD.lands.items():
        for to in land.exits:
            sign = geometry.sign_polygons(STANDARD.lands[number], STANDARD.lands[to])
            assert inside(middle(sign), geometry.land_polygon(STANDARD.lands[number]))
            assert any(
                inside(point, geometry.land_polygon(STANDARD.lands[to])) for part in sign for point in part
            )


def test_a_borders_teeth_point_at_its_foot():
    for land in STANDARD.battlelands.values():
        for (top, foot), kind in land.borders.items():
            points = [point for part in geometry.border_polygons(kind, top, foot) for point in part]
            into = {h: sum(inside(point, geometry.hex_polygon(h)) for point in points) for h in (top, foot)}
            assert all(into.values())
            nearest = {h: min(dist(point, geometry.hex_centre(h)) for point in points) for h in (top, foot)}
            assert nearest[foot] < nearest[top]


@pytest.mark.parametrize("hexes", [hexes for sides in EDGES.values() for hexes in sides.values()])
def test_entry_arrows_lead_from_off_the_board_to_the_entry_hexes(hexes):
    def hexes_at(distance):
        edges = [(geometry.between(a, b), way) for a, b, way in geometry.entry_edges(hexes)]
        points = [(x + dx * distance, y + dy * distance) for (x, y), (dx, dy) in edges]
        return {h for h in HEXES for point in points if inside(point, geometry.hex_polygon(h))}

    assert (hexes_at(-10), hexes_at(10)) == (set(), set(hexes))


@pytest.mark.parametrize("hexes", [hexes for sides in EDGES.values() for hexes in sides.values()])
def test_entry_arrows_point_straight_across_the_battleland(hexes):
    (x, y), (far_x, far_y) = (
        middle([map(geometry.hex_centre, hexes)]),
        middle([map(geometry.hex_centre, HEXES)]),
    )
    for _, _, way in geometry.entry_edges(hexes):
        assert dist(way, geometry.direction((x, y), (far_x, far_y))) < 0.2


def test_attackers_and_defenders_differ_in_lightness_whatever_their_colours():
    assert {colours.ink_on(colours.SEAT_DARK[seat]) for seat in COLOURS} == {colours.PAPER}
    assert {colours.ink_on(colours.SEAT_PALE[seat]) for seat in COLOURS} == {colours.INK}


def test_a_legion_has_its_owners_colour_even_under_a_captured_marker():
    view = position(Legion("Rd01", "Red", 100, 4), Legion("Gr03", "Blue", 7, 5))
    picture = masterboard_map(view, [], hints=True)
    assert lands_showing(picture, colours.SEAT["Red"]) == {100}
    assert lands_showing(picture, colours.SEAT["Blue"]) == {7}
    assert "Your legions: Rd01 (4 high) in Tower 100. Blue: Gr03 in 7." in picture.alt


@pytest.mark.parametrize("changed", range(3))
def test_the_height_of_each_of_three_legions_on_a_land_shows(changed):
    legions = [Legion(marker, "Blue", 5000, 2) for marker in MARKERS["Blue"][:3]]
    before = pixels(masterboard_map(position(Legion("Gd01", "Gold", 1, 2), *legions), [], False))
    legions[changed] = replace(legions[changed], height=3)
    after = pixels(masterboard_map(position(Legion("Gd01", "Gold", 1, 2), *legions), [], False))
    left, top, right, bottom = ImageChops.difference(before, after).getbbox()
    assert bottom - top >= 16
    assert dist(((left + right) / 2, (top + bottom) / 2), geometry.land_centre(STANDARD.lands[5000])) < 50


def test_no_tag_hides_a_sign():
    bare, crowded = (pixels(masterboard_map(*x, True)) for x in ((position(), []), crowd()))
    for number, land in STANDARD.lands.items():
        for part in (
            part
            for to in land.exits
            for part in geometry.sign_polygons(STANDARD.lands[number], STANDARD.lands[to])
        ):
            spot = tuple(map(int, middle([part])))
            assert crowded.getpixel(spot) == bare.getpixel(spot), land


def test_hints_mark_exactly_the_destinations_and_only_when_wanted():
    view = position(Legion("Rd01", "Red", 100, 4), roll=3)
    destinations = set(options.routes(view, view.legions["Rd01"]).moves)
    assert len(destinations) == 3
    assert lands_showing(masterboard_map(view, [], True), colours.DESTINATION) == destinations
    assert masterboard_map(view, [], False) == masterboard_map(replace(view, question=None), [], True)


def test_a_move_leaves_a_dot_where_it_began():
    view = position(Legion("Bu01", "Blue", 7, 4))
    news = [Told(1, Moved("Blue", "Bu01", 100, 3)), Told(2, Moved("Blue", "Bu01", 3, 7))]
    image = pixels(masterboard_map(view, news, False))
    dots = [
        count(image, colours.SEAT["Blue"], geometry.land_point(STANDARD.lands[n], 77), 6) > 100
        for n in (100, 3)
    ]
    assert dots == [False, True]


def test_the_fullest_board_stays_small():
    picture = masterboard_map(*crowd(), hints=True)
    assert len(picture.png) < 120_000
    assert pixels(picture).size == (picture.width, picture.height)


@pytest.mark.parametrize("terrain", STANDARD.terrains)
def test_each_battleland_shows_its_ground_and_its_characters(terrain):
    picture = battle_map(engagement(terrain, pieces=PIECES))
    image, land = pixels(picture), STANDARD.battlelands[terrain]
    expected = {h: colours.hex_colour(land.ground[h], land.level[h]) for h in HEXES}
    expected |= {"D4": colours.SEAT_DARK["Red"], "D5": colours.SLAIN}
    for label, colour in expected.items():
        x, y = geometry.hex_centre(label)
        assert count(image, colour, (x, y + TITLE + 10)) > 100, label
    assert "Titan on D4 (3 of 8 hits), Ogre outside" in picture.alt
    assert "Centaur on D5 (slain)" in picture.alt
    assert len(picture.png) < 80_000


def test_before_a_battle_only_a_known_legion_is_shown():
    view = engagement("Marsh", "left")
    unseen = battle_map(view)
    assert unseen.alt.endswith(
        "before the battle. Attacker Red Rd01 (entry A3 B4 C5 D6): Titan outside, Ogre outside."
        " Defender Blue Bu01 (entry D1 E1 F1): 3 unseen."
    )
    view.contents["Bu01"] = ("Lion", "Lion", "Troll")
    assert battle_map(view).height > unseen.height


def test_a_towers_defender_is_shown_where_to_deploy():
    image = pixels(battle_map(engagement("Tower")))
    centres = {label: geometry.hex_centre(label) for label in HEXES}
    marked = {h for h, (x, y) in centres.items() if count(image, colours.SEAT_PALE["Blue"], (x, y + TITLE))}
    assert marked == set(WALLED_HEXES)


def test_pictures_depend_on_neither_hash_order_nor_earlier_pictures():
    view, news = crowd()
    fight = engagement("Mountains", "right", PIECES)
    script = (
        "import pickle, sys; from adjudicator.reports.maps import battle_map, masterboard_map;"
        "view, news, fight = pickle.load(sys.stdin.buffer);"
        "pickle.dump((masterboard_map(view, news, True), battle_map(fight)), sys.stdout.buffer)"
    )
    fresh = subprocess.run(
        [sys.executable, "-c", script],
        input=pickle.dumps((view, news, fight)),
        env=os.environ | {"PYTHONHASHSEED": "random"},
        capture_output=True,
        check=True,
    )
    masterboard_map(position(Legion("Rd02", "Red", 1, 2), roll=1), [], True)
    battle_map(engagement("Mountains"))
    assert pickle.loads(fresh.stdout) == (masterboard_map(view, news, True), battle_map(fight))


@pytest.mark.parametrize(
    ("variant", "players", "steps"),
    [
        ("standard", 6, 300),
        pytest.param("standard", 3, 1500, marks=pytest.mark.long),
        pytest.param("twins", 4, 1500, marks=pytest.mark.long),
    ],
)
def test_each_kind_of_moment_in_a_game_can_be_drawn(variant, players, steps):
    table, drawn = Table(1, players, variant), set()
    for _ in range(steps):
        question = table.game.question
        for seat in (None, question.seat) if question else (None,):
            view, moment = table.view(seat), (seat and question.kind, table.game.phase)
            if moment in drawn:
                continue
            drawn.add(moment)
            alt = masterboard_map(view, story(table.entries, table.witnesses[seat]), True).alt
            assert all(marker in alt for marker in view.legions)
            if view.engagement and not view.engagement.resolved:
                assert all(view.engaged.legions[side] in battle_map(view).alt for side in SIDES)
        if not question:
            break
        table.do(table.random_action())
    assert {("move", "move"), ("fight", "engage")} <= drawn
