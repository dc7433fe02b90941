"""The replay page, in a real browser."""

import json
import re

import pytest

from adjudicator.fog import Witness
from adjudicator.log import line_of_play
from adjudicator.rules import Game, replay
from adjudicator.rules import events as e
from adjudicator.rules.ruleset import STANDARD
from tests.archive.browser import CHROMIUM, chromium
from tests.archive.games import MARKUP, captains_game, play
from tests.support.games import Table

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH; .ci/run installs it"),
]


@pytest.fixture(scope="module")
def tab():
    with chromium() as browser:
        yield browser.new_page()


@pytest.fixture
def opened(tab):
    """Opens an archive. The test fails if the page has an error or asks for anything but itself."""
    troubles = []
    listeners = {
        "pageerror": lambda error: troubles.append(error),
        "console": lambda message: troubles.append(message.text),
        "request": lambda request: "/index.html" in request.url or troubles.append(request.url),
    }

    def opened(folder, moment="", width=1200, theme="light"):
        tab.goto("about:blank")
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(color_scheme=theme, reduced_motion="reduce")
        tab.goto(f"{(folder / 'index.html').as_uri()}{moment}")
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield opened
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not troubles


def pairs(page, selector, key, value):
    return dict(page.eval_on_selector_all(selector, f"all => all.map(x => [{key}, {value}])"))


def holdings(page):
    return pairs(page, "#legions li", "x.firstChild.textContent", "x.querySelector('.holds').textContent")


def pieces(page):
    return pairs(page, ".piece", "x.dataset.at", "[x.firstChild.textContent, !!x.querySelector('.hits')]")


def now(page):
    return page.text_content("#story [aria-current]")


def link_from(page):
    page.click("#link")
    return "#" + page.input_value("#address").partition("#")[2]


def in_full(game):
    return {marker: STANDARD.listing(names) for marker, names in game.contents.items()}


def up_to(entries, kind):
    """The line of play to the first entry with such an event."""
    last = next(x for x in entries if any(isinstance(event, kind) for event in x.events))
    return line_of_play(entries[: last.number + 1])


def position_after(entries):
    return replay((event for entry in entries for event in entry.events), Game())


def test_stepping_into_a_battle(opened, troubled):
    page = opened(troubled.folder)
    assert page.is_visible("#masterboard") and not page.is_visible("#battleland")
    page.keyboard.press("b")
    page.keyboard.press("ArrowLeft")
    assert page.is_visible("#masterboard")
    page.click("[aria-label='Next step']")
    assert page.is_visible("#battleland") and "Battle began" in now(page) and not pieces(page)
    assert "Outside: " in page.text_content("#sides")

    line = up_to(troubled.game.entries(), e.Struck)
    events = [event for entry in line[:-1] for event in entry.events] + [line[-1].events[0]]
    for _ in range(60):
        if "rolled" not in now(page):
            page.keyboard.press("ArrowRight")
    battle, drawn = replay(events, Game()).battle, pieces(page)
    shown = {hex: (title.split()[1], is_hit) for hex, (title, is_hit) in drawn.items()}
    assert shown == {x.hex: (x.name, x.hits > 0) for x in battle.pieces if x.hex}
    assert page.get_attribute("#battleland", "aria-label") == f"The {battle.terrain} battleland"
    page.click("#flip")
    assert page.is_visible("#masterboard") and not page.is_visible("#battleland")


def test_a_step_forwards_is_played_and_stays_marked(opened, troubled):
    page = opened(troubled.folder, f"#log={up_to(troubled.game.entries(), e.Moved)[-1].log}")
    page.emulate_media(reduced_motion="no-preference")
    moving = (
        "() => { document.querySelector('[data-go=on]').click(); return document.getAnimations().length; }"
    )
    assert not page.locator(".trail").count()
    assert page.evaluate(moving) == 1 and page.locator(".trail").count()


def test_switching_view(opened, troubled):
    line = up_to(troubled.game.entries(), e.BattleBegan)
    page = opened(troubled.folder, f"#log={line[-1].log_after}")
    assert holdings(page) == in_full(position_after(line))
    tiles = pairs(
        page, "#legions li", "x.id.slice(-4)", "[...x.querySelectorAll('title')].map(t => t.textContent)"
    )
    assert tiles == {
        marker: STANDARD.ranked(names) for marker, names in position_after(line).contents.items()
    }
    for seat in ("Red", "Blue", None):
        witness = Witness.of(seat)
        for entry in line:
            witness.follow(entry)
        page.click(f"[data-view={seat or 'public'}]")
        for marker, names in witness.ledger.knowledge(witness.view).certain.items():
            unknown = witness.view.legions[marker].height - len(names)
            words = filter(None, [STANDARD.listing(names), unknown and f"{unknown} unknown"])
            assert holdings(page)[marker] == ", ".join(words)

    page.keyboard.press("Home")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    assert "split" in now(page) and "kept" not in now(page) and "4 unknown" in holdings(page).values()
    page.keyboard.press("v")
    page.click("[data-view=all]")
    assert "kept" in now(page) and "unknown" not in str(holdings(page))


def test_markup_stays_text(opened, troubled, standard, office):
    page = opened(troubled.folder, "#ruling=1")
    assert MARKUP in now(page)
    assert page.evaluate("[window.hacked, document.images.length]") == [None, 0]
    office.keep("</title><script>window.hacked = 1</script>", standard)
    page = opened(office.export("</title><script>window.hacked = 1</script>", into=office.folder / "out"))
    assert page.text_content("h1") == "</title><script>window.hacked = 1</script>"
    assert page.evaluate("[window.hacked, document.scripts.length]") == [None, 3]


def test_rewound_play_is_shown_and_marked(opened, troubled):
    page = opened(troubled.folder, "#log=20")
    assert page.text_content("#moment").startswith("Rewound: ")
    assert page.locator("#story .abandoned[aria-current]").count() == 1
    page.keyboard.press("r")
    page.keyboard.press("ArrowRight")
    assert "rewound to log 6" in now(page) and not page.text_content("#moment").startswith("Rewound")
    assert holdings(page) == in_full(position_after(up_to(troubled.game.entries(), e.Rewound)))
    page.keyboard.press("End")
    assert holdings(page) == in_full(troubled.game.state)


def test_the_timeline_the_charts_and_links(opened, troubled):
    entries, page = troubled.game.entries(), opened(troubled.folder)
    marks = {kind: page.locator(f"#marks .{kind}").count() for kind in ("battle", "ruling", "abandoned")}
    assert marks["ruling"] == sum(bool(entry.ruling) for entry in entries)
    assert marks["battle"] == 1 and marks["abandoned"] >= 3
    last = json.loads(page.text_content("#replay"))["totals"][-1]
    seats, result = troubled.game.state.seats, troubled.game.state.result
    assert last["scores"] == [seat.score for seat in seats.values()]
    for seat, score, value in zip(seats, last["scores"], last["values"], strict=True):
        assert score + value == result.totals.get(seat, score + value)
    assert page.locator("#values polyline").count() == 2

    page.click("#marks .battle")
    assert "Battle began" in now(page)
    page.fill("#slider", "40")
    page.click("[data-view=Blue]")
    assert page.locator("#values polyline").count() == 1
    link, moment = link_from(page), (now(page), holdings(page))
    page = opened(troubled.folder, link)
    assert (page.input_value("#slider"), now(page), holdings(page)) == ("40", *moment)


def test_a_whole_game_ends_as_it_did(opened, standard, office):
    office.keep("amber", standard)
    page = opened(office.export("amber"))
    page.click("[aria-label=End]")
    assert int(page.input_value("#slider")) > 200
    assert holdings(page) == in_full(standard.game)


def test_a_running_game_offers_only_the_views_that_it_holds(opened, troubled):
    assert opened(troubled.midway[None]).locator("#views button").all_text_contents() == ["Public"]
    page = opened(troubled.midway["Blue"])
    assert page.locator("#views button").all_text_contents() == ["Blue", "Public"]
    page.keyboard.press("End")
    shown, link = (holdings(page), pieces(page)), link_from(page)
    page = opened(troubled.folder, link)
    assert shown[1] and (holdings(page), pieces(page)) == shown


def test_it_fits_a_phone(opened, troubled):
    page = opened(troubled.folder, "#log=5", width=375)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    controls, board = (page.locator(part).bounding_box() for part in ("footer", "#masterboard"))
    assert board["y"] + board["height"] <= controls["y"] and controls["y"] + controls["height"] <= 801


def test_a_running_game_without_deduction_plays_past_unseen_splits(opened, office):
    table = play(Table(seed=4), until=lambda game: game.turn == 3)
    office.keep("amber", table, deduction=False)
    page = opened(office.export("amber"))
    for _ in range(int(page.get_attribute("#slider", "max"))):
        page.keyboard.press("ArrowRight")
    legions = table.view(None).legions
    assert len(legions) >= 4 and holdings(page) == {x: f"{legions[x].height} unknown" for x in legions}


def test_only_the_all_seeing_view_looks_ahead(opened, troubled):
    page = opened(troubled.folder, "#log=2")
    assert page.locator("#story .later").count() > 20 and page.get_attribute("#scores polyline", "points")
    for view in ("Red", "public"):
        page.click(f"[data-view={view}]")
        assert "rolled" not in page.text_content("#story") + page.text_content("footer")
        assert not page.get_attribute("#scores polyline", "points").partition(" ")[2]


def test_a_rewound_ruling_says_so_unless_it_outlasts_the_rewind(opened, troubled):
    page, rewound = opened(troubled.folder), {}
    for ruling in (entry.ruling for entry in troubled.game.entries() if entry.ruling):
        page.keyboard.press("r")
        rewound[ruling.text] = "Later rewound" in now(page) and "Later rewound" in page.text_content("#now")

    def fates(words):
        return [fate for text, fate in rewound.items() if words in text]

    assert fates("score Red 30") == fates("dice 3") == [True]
    assert fates("played by a new player") == fates("dice 6 6") == [False]
    assert not any(fates("Play is rewound"))


def test_a_phone_shows_the_whole_of_a_strike(opened, troubled):
    page = opened(troubled.folder, f"#log={up_to(troubled.game.entries(), e.Struck)[-1].log + 1}", width=375)
    assert re.search("rolled .* hit", page.text_content("#now"))
    assert page.eval_on_selector("#now", "x => x.scrollHeight <= x.clientHeight")


def seen(page):
    return [float(number) for number in page.get_attribute(".board > svg", "viewBox").split()]


def test_the_board_zooms_and_pans(opened, troubled):
    page = opened(troubled.folder, "#log=5", width=375)
    usual = seen(page)
    page.click("[aria-label='Zoom in']")
    near = seen(page)
    assert near[2] == pytest.approx(usual[2] / 1.5)
    page.mouse.move(200, 300)
    page.mouse.down()
    page.mouse.move(170, 300, steps=2)
    page.mouse.up()
    dragged = seen(page)
    assert dragged[0] > near[0]
    page.keyboard.press("ArrowLeft")
    assert seen(page)[0] < dragged[0] and "log=5" in page.url
    page.keyboard.press("0")
    assert seen(page)[2] >= usual[2]

    def fingers(kind, *xs):
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 300} for x in xs]}
        )

    whole, touch = seen(page), page.context.new_cdp_session(page)
    for kind, *xs in [
        ("touchStart", 160, 200),
        ("touchMove", 130, 230),
        ("touchMove", 100, 260),
        ("touchEnd",),
    ]:
        fingers(kind, *xs)
    assert seen(page)[2] < whole[2] / 2


def test_what_can_be_tapped_is_as_big_as_a_finger(opened, troubled):
    page = opened(troubled.folder, width=375)
    boxes = [x.bounding_box() for x in page.locator("button:visible, #marks, #slider").all()]
    assert len(boxes) > 10 and min(min(box["width"], box["height"]) for box in boxes) >= 44
    mark = page.locator("#marks .battle").bounding_box()
    assert mark["width"] < 20
    page.mouse.click(mark["x"] + mark["width"] / 2, mark["y"] + mark["height"] - 1)
    assert "Battle began" in now(page)
    page.click("#flip")
    tag = page.locator(".legion").first
    box = tag.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert " in " in page.text_content("#now") and page.locator("#legions .chosen").count() == 1


def test_a_tap_near_a_battles_mark_finds_it(opened, standard, office):
    office.keep("amber", standard)
    page = opened(office.export("amber"), width=375)
    mark = page.locator("#marks .battle").first.bounding_box()
    page.mouse.click(mark["x"] + mark["width"] / 2 - 21, mark["y"] - 22)
    assert "Battle began" in now(page)


def test_it_follows_the_readers_theme(opened, troubled):
    def brightness(theme):
        page = opened(troubled.folder, theme=theme)
        colours = page.eval_on_selector(
            "body", "x => ['backgroundColor', 'color'].map(c => getComputedStyle(x)[c])"
        )
        return [max(map(int, re.findall(r"\d+", colour))) for colour in colours]

    (paper, ink), (dark_paper, dark_ink) = brightness("light"), brightness("dark")
    assert max(ink, dark_paper) < 60 and min(paper, dark_ink) > 200


def test_twins_pairs_are_always_in_sight(opened, office):
    table = captains_game(seed=1, players=4, variant="twins", turn_limit=1)
    office.keep("amber", table)
    page = opened(office.export("amber"), "#log=30")
    (a, b), (c, d) = table.game.teams
    assert page.inner_text("#pairs") == f"{a} and {b} against {c} and {d}"
    assert f"{a} 0 points, partner of {b}" in page.text_content("#legions")
    page.click(f"[data-view={a}]")
    marked = page.locator(".legion:has([href='#icon-partner']) > title").all_text_contents()
    assert {title.partition("'")[0] for title in marked} == {b}


def test_asking_for_a_link_shows_it(opened, troubled):
    page = opened(troubled.folder, "#log=5&view=Red")
    assert not page.is_visible("#address") and not page.is_visible("#damaged")
    assert link_from(page) == "#view=Red&log=5" and page.is_visible("#address")
    assert page.wait_for_selector("#copied-note:not(:empty)").inner_text().endswith(("copied.", "link."))


@pytest.mark.parametrize("link", ["#log=5&view=Pink", "#log=5&vie", "#log=x", "#view=", "#ruling=99", "#Red"])
def test_a_damaged_link_says_so_and_shows_no_secret(link, opened, troubled):
    page = opened(troubled.folder, link)
    assert page.is_visible("#damaged") and page.text_content("#views [aria-pressed=true]") == "Public"
