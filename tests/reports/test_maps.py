import json
import os
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from io import BytesIO
from math import dist, prod
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageColor

from adjudicator.drawing import ground, raster
from adjudicator.drawing.raster import scale_of
from adjudicator.drawing.shapes import palette, shape_markup
from adjudicator.fog import NumberedEvent, story
from adjudicator.reports.maps import battle_map, masterboard_map
from adjudicator.rules import options
from adjudicator.rules.battlelands import HEXES, SIDES, WALLED_HEXES
from adjudicator.rules.events import ManeuverBegan, Moved, Rolled, Stepped, Struck
from adjudicator.rules.markers import MARKERS
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Battle, Legion
from adjudicator.rules.ruleset import STANDARD, RuleSet
from tests.reports.map_scenes import PIECES, crowd, engagement, parts_of, position
from tests.support.games import Table


def pixels(picture):
    return Image.open(BytesIO(picture.png)).convert("RGB")


def count(image, colour, centre, reach=16):
    """The pixels of one of the palette's colours near a point of the picture."""
    x, y = map(round, centre)
    patch = image.crop((x - reach, y - reach, x + reach, y + reach))
    return sum(n for n, found in patch.getcolors() if found == ImageColor.getrgb(palette()[colour]))


def in_land(number, towards_tip=0):
    board = ground.masterboard(STANDARD)
    _, (x, y), slots = board.areas[str(number)]
    return x * scale_of(board), (y + towards_tip * slots["tip"]) * scale_of(board)


def in_hex(label, right=0, down=0):
    x, y = ground.hex_centre(label)
    return 2 * (x + right), 2 * (y + down)


def lands_showing(picture, colour):
    image = pixels(picture)
    return {n for n in STANDARD.lands if count(image, colour, in_land(n), 12) > 60}


def test_a_legion_has_its_owners_colour_even_under_a_captured_marker():
    view = position(Legion("Rd01", "Red", 100, 4), Legion("Gr03", "Blue", 7, 5))
    picture = masterboard_map(view, [], hints=True)
    assert lands_showing(picture, "red") == {100}
    assert lands_showing(picture, "blue") == {7}
    assert "Your legions: Rd01 (4 high) in Tower 100. Blue: Gr03 in 7." in picture.alt


@pytest.mark.parametrize("changed", range(3))
def test_the_height_of_each_of_three_legions_on_a_land_shows(changed):
    legions = [Legion(marker, "Blue", 5000, 2) for marker in MARKERS["Blue"][:3]]
    before = pixels(masterboard_map(position(*legions), [], False))
    legions[changed] = replace(legions[changed], height=3)
    after = pixels(masterboard_map(position(*legions), [], False))
    left, top, right, bottom = ImageChops.difference(before, after).getbbox()
    assert bottom - top >= 16
    assert dist(((left + right) / 2, (top + bottom) / 2), in_land(5000)) < 50


def test_a_lands_number_shows_beside_a_shield():
    lands = 1, 2, 3000, 4000
    view = position(*(Legion(m, "Blue", land, 2) for m, land in zip(MARKERS["Blue"], lands, strict=False)))
    image, bare = (pixels(masterboard_map(x, [], False)) for x in (view, position()))
    for land in lands:
        assert count(image, "ink", in_land(land, 39), 7) > 20 > count(bare, "ink", in_land(land, 39), 7)


def test_only_the_viewers_own_legions_show_their_chief():
    def drawn(marker, chief):
        view = position(Legion("Rd01", "Red", 100, 2), Legion("Bu01", "Blue", 7, 2))
        view.contents[marker] = (chief, "Ogre")
        return masterboard_map(view, [], False).png

    assert drawn("Rd01", "Titan") != drawn("Rd01", "Angel")
    assert drawn("Bu01", "Titan") == drawn("Bu01", "Angel")


def test_hints_mark_exactly_the_destinations_and_only_when_wanted():
    view = position(Legion("Rd01", "Red", 100, 4), roll=3)
    destinations = set(options.routes(view, view.legions["Rd01"]).moves)
    assert len(destinations) == 3
    assert lands_showing(masterboard_map(view, [], True), "pick") == destinations
    assert masterboard_map(view, [], False) == masterboard_map(replace(view, question=None), [], True)


def test_a_legions_last_move_is_marked_along_its_way():
    view = position(Legion("Bu01", "Blue", 6, 4))
    events = Moved("Blue", "Bu01", 100, 3), Rolled("Blue", 3), Moved("Blue", "Bu01", 3, 6)
    image = pixels(masterboard_map(view, [NumberedEvent(n, x) for n, x in enumerate(events)], False))
    assert [count(image, "last", in_land(n)) > 20 for n in (100, 3, 4, 5)] == [False, True, True, True]


def test_the_last_half_rounds_moves_and_strikes_are_marked():
    def amber(*events):
        news = [NumberedEvent(n, x) for n, x in enumerate(events)]
        image = pixels(battle_map(engagement("Plains", pieces=PIECES), news))
        spots = in_hex("A1"), in_hex("D2", down=-30), in_hex("D4", down=-33)
        return [count(image, "last", spot, 24) > 20 for spot in spots]

    earlier, step = Stepped("Blue", "Centaur", "A1", "D5"), Stepped("Red", "Titan", "D2", "D4")
    strike = Struck("Red", "Titan", "D4", "Centaur", "D5", False, False, 4, (6, 6, 6), 3, True)
    assert amber(earlier, ManeuverBegan("Red", 4)) == [True, False, False]
    assert amber(earlier, ManeuverBegan("Red", 4), step, strike) == [False, True, True]


def every_part():
    """Each part of a crowded masterboard and of a battle, with the scale at which it is drawn."""
    strike = Struck("Red", "Ranger", "A1", "Centaur", "D5", True, False, 4, (6, 6), 2, True)
    news = [NumberedEvent(0, Stepped("Red", "Titan", "D2", "D4")), NumberedEvent(1, strike)]
    pieces = (*PIECES, Piece("attacker", "Ranger", 4, "A1"), Piece("defender", "Serpent", 18, "F1", hits=12))
    maps = [parts_of(masterboard_map, *crowd(), True)]
    maps += [
        parts_of(masterboard_map, position(Legion("Rd01", "Red", 2000, 2), roll=1), crowd()[1][:9], True)
    ]
    maps += [parts_of(battle_map, engagement("Mountains", x, pieces), news) for x in ("left", "right")]
    for board, parts, below in maps:
        yield from ((part, scale_of(board)) for part in parts)
        yield from ((part, 2) for part in below)


def text_sizes(element, scale, size=None):
    scale *= prod(float(x) for x in re.findall(r"scale\(([\d.]+)\)", element.get("transform", "")))
    size = element.get("font-size", size)
    if element.tag == "text" and element.text:
        yield scale * float(size)
    for child in element:
        yield from text_sizes(child, scale, size)


def test_no_text_is_under_ten_pixels_on_a_phone():
    shrunk = (375 - 2 * 10) / raster.WIDTH  # a mail has a margin on each side
    for (shape, _, slots), scale in every_part():
        drawn = ElementTree.fromstring(f"<g>{shape_markup(shape, slots)}</g>")
        assert all(size >= 10 for size in text_sizes(drawn, scale * shrunk)), shape


def test_no_part_is_cut_off_by_its_box():
    longest_last = sorted(every_part(), key=lambda x: len(shape_markup(x[0].shape, x[0].slots)))
    for (shape, _, slots), scale in {
        (x.shape, x.slots.get("anchor")): (x, s) for x, s in longest_last
    }.values():
        image, left, top = raster._part(shape, tuple(slots.items()), scale)
        roomy = left - 10, top - 10, image.width + 20, image.height + 20
        opaque = (
            raster._rendered(shape_markup(shape, slots), roomy, scale).getchannel("A").point(lambda a: a > 60)
        )
        opaque.paste(0, (10, 10, 10 + image.width, 10 + image.height))
        assert not opaque.getbbox(), shape


def test_the_fullest_board_stays_small():
    picture = masterboard_map(*crowd(), hints=True)
    assert len(picture.png) < 110_000


@pytest.mark.parametrize("terrain", STANDARD.terrains)
def test_each_battleland_shows_its_ground_and_its_characters(terrain):
    picture = battle_map(engagement(terrain, pieces=PIECES), [])
    image, land = pixels(picture), STANDARD.battlelands[terrain]
    for label in HEXES.keys() - {"D4", "D5"}:
        colour = f"level{land.level[label]}" if land.ground[label] == "plain" else land.ground[label]
        assert count(image, colour, in_hex(label), 40) > 500, label
    assert count(image, "red", in_hex("D4"), 40) > 500 and count(image, "hits", in_hex("D5", 22)) > 100
    assert "Titan on D4 (3 of 8 hits), Ogre outside" in picture.alt
    assert "Centaur on D5 (slain)" in picture.alt
    assert len(picture.png) < 80_000


def test_before_a_battle_only_a_known_legion_is_shown():
    view = engagement("Marsh", "left")
    unseen = battle_map(view, [])
    assert unseen.alt.endswith(
        "before the battle. Attacker Red Rd01 (entry A3 B4 C5 D6): Titan outside, Ogre outside."
        " Defender Blue Bu01 (entry D1 E1 F1): 3 unseen."
    )
    view.contents["Bu01"] = ("Lion", "Lion", "Troll")
    assert pixels(battle_map(view, [])).height > pixels(unseen).height


def test_a_towers_defender_is_shown_where_to_deploy():
    image = pixels(battle_map(engagement("Tower"), []))
    marked = {label for label in HEXES if count(image, "blue-pale", in_hex(label), 30) > 300}
    assert marked == set(WALLED_HEXES)


def test_a_character_and_a_terrain_with_no_picture_are_drawn():
    data = json.loads(
        STANDARD.text.replace("Centaur", "Sky Yak").replace("Marsh", "Lake").replace("bog", "reed")
    )
    rules = RuleSet.of(data)
    view = replace(engagement("Marsh"), rules=rules)
    view.battle = Battle("Lake", "bottom", (Piece("attacker", "Sky Yak", 3, "D4"),), half=4, rules=rules)
    assert count(pixels(battle_map(view, [])), "card", in_hex("D4", down=-5)) > 100
    assert count(pixels(masterboard_map(view, [], False)), "ink", in_land(13, 16), 8) > 20


@pytest.mark.slow
def test_pictures_depend_on_neither_hash_order_nor_earlier_pictures():
    view, news = crowd()
    fight = engagement("Mountains", "right", PIECES)
    script = (
        "import pickle, sys; from adjudicator.reports.maps import battle_map, masterboard_map;"
        "view, news, fight = pickle.load(sys.stdin.buffer);"
        "pickle.dump((masterboard_map(view, news, True), battle_map(fight, [])), sys.stdout.buffer)"
    )
    fresh = subprocess.run(
        [sys.executable, "-c", script],
        input=pickle.dumps((view, news, fight)),
        env=os.environ | {"PYTHONHASHSEED": "random"},
        capture_output=True,
        check=True,
    )
    masterboard_map(position(Legion("Rd02", "Red", 1, 2), roll=1), [], True)
    battle_map(engagement("Mountains"), [])
    assert pickle.loads(fresh.stdout) == (masterboard_map(view, news, True), battle_map(fight, []))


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
                assert all(view.engaged.legions[side] in battle_map(view, []).alt for side in SIDES)
        if not question:
            break
        table.do(table.random_action())
    assert {("move", "move"), ("fight", "engage")} <= drawn
