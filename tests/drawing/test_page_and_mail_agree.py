"""templates/board/ and reports/maps/ each say which shapes a position needs. They have to say the same."""

import json
import re
from dataclasses import asdict
from math import dist

import pytest

from adjudicator.archive.facts import facts_of
from adjudicator.archive.pages import BOARD_MODULES, joined
from adjudicator.drawing.art import art
from adjudicator.drawing.motions import motion_of
from adjudicator.drawing.shapes import shape_markup
from adjudicator.fog import NumberedEvent
from adjudicator.reports.maps import battle_map, masterboard_map
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.events import Moved, Stepped, Struck
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Legion
from adjudicator.rules.ruleset import STANDARD
from tests.archive.browser import chromium
from tests.reports.map_scenes import engagement, parts_of, position

pytestmark = pytest.mark.slow

_PARTS = """([facts, last, detail]) => {
  const position = { legions: legionsIn(facts, "Red"), battle: battleIn(facts) };
  const scene = { ...position, you: "Red", last, targets: [], focus: [] };
  const painter = scene.battle ? new Battleland(scene.battle.terrain) : new Masterboard();
  const counters = painter.counters(scene).map((x) => painter.drawCounter(x, {}, detail).with(1, x.at));
  return [...Object.values(painter.layers(scene, detail)).flat().filter(Boolean), ...counters];
}"""


@pytest.fixture(scope="module")
def tab():
    """The board's modules, in which `shape` gives its arguments and draws nothing."""
    script = str(joined(BOARD_MODULES)).replace(
        "const shape =", "const shape = (...x) => x.slice(0, 3), unused ="
    )
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(
            f"<body><script>{script}\nuseArt({json.dumps(art(STANDARD, STANDARD.terrains))})</script>"
        )
        yield page


def on_page(tab, view, events, **detail):
    facts = asdict(facts_of(view, {"Red": {}}, view.battle))
    last = [asdict(motion_of(event, STANDARD, view.roll)) for event in events]
    return tab.evaluate(_PARTS, json.loads(json.dumps([facts, last, detail])))


def in_mail(draw, view, events, *more):
    return parts_of(draw, view, [NumberedEvent(n, x) for n, x in enumerate(events)], *more)[1]


def looks(parts):
    """Each shape as it is drawn, and where. A line gives its points, since a mail draws it step by step."""
    for shape, (x, y), slots in parts:
        if shape == "trail":
            numbers = [float(n) for n in re.findall(r"-?[\d.]+", slots["path"])]
            points = zip(numbers[::2], numbers[1::2], strict=True)
            yield from ((f"trail {slots['dashes'] != 'none'}", (x + dx, y + dy)) for dx, dy in points)
        elif shape == "hits":
            yield f"{slots['hits']} hits", (x - 22, y - 2)
        elif shape != "hex-tag":  # the page names a hex at a tap
            yield from [(f"{slots.get('hits')} hits", (x, y))] * bool(slots.get("hits"))
            alike = {"hits": 0, "halo": "none", "turn": round(slots.get("turn", 0))}
            yield shape_markup(shape, {**slots, **alike}), (x, y)


def assert_alike(page, mail):
    def lacking(wanted, found):
        return [(a, at) for a, at in wanted if not any(a == b and dist(at, near) < 1 for b, near in found)]

    page, mail = list(looks(page)), list(looks(mail))
    assert len(mail) > len(HEXES)
    assert (lacking(mail, page), lacking(page, mail)) == ([], [])


def test_the_masterboard(tab):
    places = ("Rd01", "Red", 100, 4), ("Rd02", "Red", 6, 2), ("Bu01", "Blue", 6, 7), ("Gr03", "Gold", 4000, 3)
    view = position(*(Legion(*x) for x in places))
    view.roll = 3
    events = Moved("Blue", "Bu01", 3, 6), Moved("Gold", "Gr03", 400, 4000, teleport="Angel")
    assert_alike(on_page(tab, view, events, far=True), in_mail(masterboard_map, view, events, False))


@pytest.mark.parametrize(
    ("terrain", "entry"), [("Mountains", "left"), ("Desert", "right"), ("Tower", "bottom")]
)
def test_a_battle(tab, terrain, entry):
    pieces = (
        Piece("attacker", "Titan", 8, "D4", hits=3),
        Piece("attacker", "Ranger", 4, "A1"),
        Piece("defender", "Serpent", 18, "D3", hits=12),
        Piece("defender", "Centaur", 3, "D5", hits=3),
    )
    events = (
        Stepped("Red", "Titan", "D2", "D4"),
        Stepped("Red", "Ranger", "", "A1"),
        Struck("Red", "Titan", "D4", "Centaur", "D5", False, False, 4, (6, 6, 6), 3, True),
        Struck("Red", "Ranger", "A1", "Serpent", "D3", True, False, 2, (6, 6), 2, False),
        Struck("Blue", "Centaur", "D5", "Titan", "D4", False, False, 4, (6, 6, 6), 3, False),
    )
    view = engagement(terrain, entry, pieces)
    assert_alike(on_page(tab, view, events), in_mail(battle_map, view, events))
