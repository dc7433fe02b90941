"""The Board of templates/board/ alone, in Chromium, on scenes that are handed to it."""

import json
from importlib.resources import files

import pytest

from adjudicator.archive.pages import BOARD_MODULES, joined
from adjudicator.drawing import ground
from adjudicator.drawing.art import art
from adjudicator.rules.ruleset import STANDARD
from tests.archive.browser import chromium

pytestmark = pytest.mark.slow

LEGIONS = [
    {"marker": "Bu01", "seat": "Blue", "land": 200, "height": 6, "chief": "Angel", "isOwn": True},
    {"marker": "Rd01", "seat": "Red", "land": 3000, "height": 4},
]
MOVE = {
    "legions": LEGIONS,
    "targets": [{"at": "8", "kind": "open", "muster": "Ranger", "route": [200, 6, 7, 8]}],
    "selected": "Bu01",
    "reveal": ["Bu01", "8"],
}
DRAGON = {"side": "attacker", "name": "Dragon", "strength": "9-3", "hex": "D4", "hits": 2}
LION = {"side": "defender", "name": "Lion", "strength": "5-3", "hex": "D5", "hits": 5, "slain": True}


def battle(*pieces):
    sides = {
        "seats": {"attacker": "Blue", "defender": "Red"},
        "legions": {"attacker": "Bu01", "defender": "Rd01"},
    }
    return {"battle": {"terrain": "Mountains", "entry": "left", "when": "Round 1", "pieces": pieces, **sides}}


@pytest.fixture(scope="module")
def tab():
    styles = (files("adjudicator.templates") / f"board/{name}.css" for name in ("palette", "theme", "board"))
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(
            f"<!DOCTYPE html><style>{''.join(x.read_text() for x in styles)}</style>"
            f"<div id=frame style='height: 100vh'></div><script>{joined(BOARD_MODULES)}\n"
            f"const board = new Board(byId('frame'), {json.dumps(art(STANDARD, ['Mountains']))},"
            " (place, about) => { window.tapped = [place, about]; });</script>"
        )
        yield page


def shown(tab, scene, height=420, motion="no-preference"):
    tab.set_viewport_size({"width": 375, "height": height})
    tab.emulate_media(reduced_motion=motion)
    tab.evaluate("scene => board.show(scene)", scene)
    return tab


def tap(page, point):
    at = "([x, y]) => new DOMPoint(x, y).matrixTransform(byId('frame').firstChild.getScreenCTM()).toJSON()"
    on_screen = page.evaluate(at, list(point))
    page.mouse.click(on_screen["x"], on_screen["y"])
    return page.evaluate("tapped")


def test_a_tap_says_what_is_there(tab):
    board, page = ground.masterboard(STANDARD), shown(tab, MOVE)
    block = next(x for x in board.edges if x.slots["land"] == "4" and x.slots["to"] == "103")
    assert tap(page, board.areas["35"].at) == ["35", {"kind": "land", "land": "35", "terrain": "Desert"}]
    assert tap(page, board.areas["3000"].at) == ["Rd01", {"kind": "legion", "marker": "Rd01", "land": "3000"}]
    assert tap(page, block.at) == [None, {"kind": "sign", "sign": "block", "land": "4", "to": "103"}]

    board, page = ground.battleland(STANDARD.battlelands["Mountains"]), shown(tab, battle(DRAGON))
    cliff = next(x for x in board.edges if (x.slots["top"], x.slots["foot"]) == ("D4", "C3"))
    assert tap(page, cliff.at) == [None, {"kind": "edge", "edge": "cliff", "top": "D4", "foot": "C3"}]
    assert tap(page, board.areas["B1"].at) == [
        "B1",
        {"kind": "hex", "hex": "B1", "ground": "plain", "level": 2},
    ]
    assert tap(page, board.areas["D4"].at)[1].items() >= {"name": "Dragon", "ground": "volcano"}.items()


@pytest.mark.parametrize("height", [240, 330, 395, 420])
@pytest.mark.parametrize("scene", [MOVE, MOVE | {"close": True}, battle(DRAGON, LION)])
def test_no_text_is_under_ten_pixels_on_a_phone(tab, scene, height):
    size = "x => parseFloat(getComputedStyle(x).fontSize) * Math.abs(x.getScreenCTM().a)"
    assert (
        min(shown(tab, scene, height).eval_on_selector_all("#frame > svg text", f"all => all.map({size})"))
        >= 10
    )


def test_a_teleport_dims_exactly_what_is_out_of_reach(tab):
    jumps = [{"at": str(land), "kind": "teleport"} for land in (100, 300)]
    assert shown(tab, MOVE).locator(".dimmed").count() == 0
    assert shown(tab, MOVE | {"targets": jumps}).locator(".dimmed").count() == len(STANDARD.lands) - 3


_PLAY = """async ([scene, motion]) => {
  const played = board.play(scene, motion);
  const counted = () => [document.getAnimations().length, document.querySelectorAll(".counter").length];
  const during = counted();
  board.skip();
  await played;
  return [during, counted()];
}"""


def test_the_slain_leave_as_another_slides_and_a_skip_ends_both(tab):
    slide = [battle(DRAGON | {"hex": "D2"}), {"kind": "move", "path": ["D4", "D2"]}]
    assert shown(tab, battle(DRAGON, LION)).evaluate(_PLAY, slide) == [[2, 2], [0, 1]]
    assert shown(tab, battle(DRAGON, LION), motion="reduce").evaluate(_PLAY, slide) == [[0, 1], [0, 1]]


@pytest.mark.parametrize(
    ("scene", "motion"),
    [
        *((MOVE, {"kind": kind, "marker": "Bu01", "path": [7, 6, 200]}) for kind in ("move", "teleport")),
        (MOVE, {"kind": "muster", "marker": "Bu01", "character": "Ogre"}),
        *(
            (battle(DRAGON, LION), {"kind": x, "path": ["D4", "D5"], "hits": 2})
            for x in ("strike", "rangestrike")
        ),
        (battle(DRAGON, LION), {"kind": "carry", "path": ["D5"], "hits": 1}),
    ],
)
def test_each_motion_moves_something(tab, scene, motion):
    (moving, _), (still, _) = shown(tab, scene).evaluate(_PLAY, [scene, motion])
    assert moving > still == 0
