"""What phones, Gmail and Outlook do to a report, and what operators' templates rely on."""

import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import lxml.html
import pytest

from adjudicator.reports.position.battleland import draw
from adjudicator.reports.reporter import Reporter
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Battle
from adjudicator.rules.ruleset import STANDARD
from tests.reports.scenes import KEY, REPORTER, asked, flat, seeing
from tests.support.club import Club

RELEASED = Path(__file__).parents[1] / "released" / "templates"
LINK = "https://titan.example/#" + "x" * 80


def words(text):
    return set(re.findall(r"\w+", text))


def test_each_picture_has_a_content_id_of_its_own():
    first, second = (asked(scene, html=True) for scene in ("first_move", "second_move"))
    ids = [tuple(REPORTER.report(x).images) for x in (first, second, replace(first, memo="the same map"))]
    assert ids[0] == ids[2] != ids[1]


def test_a_link_works_even_with_its_line_breaks_turned_into_spaces(stage):
    def tap(game, seat, separator):
        page = lxml.html.fromstring(game.latest(seat).message.get_body(("html",)).get_content())
        (url,) = page.xpath("//a[starts-with(., 'Open this sheet')]/@href")
        (body,) = parse_qs(urlsplit(url).query)["body"]
        game.club.write_afresh(seat, body.replace("\r\n", separator))
        receipt = stage.receipts[-1]
        assert len(receipt.understood) > 0 and not (receipt.refused or receipt.passed_over or receipt.problem)
        return receipt.understood

    def taps(separator):
        legions = {"Rd01": "4 Titan Ogre Ogre", "Rd02": "11 Centaur Centaur", "Bu01": "500 Titan Lion"}
        turn = stage.turn(1, **legions, options={"html": True})
        found = [tap(turn, "Blue", separator), tap(turn, "Red", separator)]
        return [
            *found,
            tap(stage.battle("Lion:D3 Ogre", "Ogre:D6", options={"html": True}), "Red", separator),
        ]

    assert taps(" ") == taps("\n")


@pytest.mark.parametrize("kind", ["move", "fight"])
def test_no_layout_rests_on_what_outlook_ignores(kind):
    page = lxml.html.fromstring(REPORTER.report(asked(kind, html=True, memo="a", board_link=LINK)).html)
    styles = [(x.tag, x.get("style")) for x in page.xpath("//*[@style]")]
    assert {tag for tag, style in styles if "padding" in style} == {"td"}
    assert not [style for _, style in styles if "inline-block" in style or "text-indent" in style]
    assert {link.getparent().tag for link in page.xpath("//a")} == {"td"}


def test_the_link_to_the_board_is_whole_and_near_the_top():
    letter = REPORTER.report(seeing(asked("move", html=True, board_link=LINK), question=None))
    assert LINK in letter.text.splitlines()[:14]
    assert lxml.html.fromstring(letter.html).xpath("//a[.='Open the board']/@href") == [LINK]


@pytest.mark.parametrize("terrain", STANDARD.battlelands)
def test_the_text_battleland_fits_a_phone_and_shows_wounds(terrain):
    sides = ("attacker", "defender")
    pieces = tuple(Piece(sides[n % 2], "Serpent", 18, hex, hits=17) for n, hex in enumerate(HEXES))
    lines = draw(Battle(terrain, "bottom", pieces))
    assert max(map(len, lines)) <= 38
    assert "".join(lines).count("Ser17") == len(HEXES) and all(hex in "".join(lines) for hex in HEXES)


def test_the_lobby_does_not_quote_its_own_words(tmp_path):
    (answer,) = Club(tmp_path, "lobby = true").write_afresh("ann", "games")
    assert "There are no games. `create NAME` starts one." in answer.text.splitlines()


@pytest.mark.parametrize("kept", ["*", "blocks.*", "report.*"])
def test_templates_copied_from_the_last_release_still_show_everything(tmp_path, kept):
    for template in RELEASED.glob(kept):
        (tmp_path / template.name).write_text(template.read_text())
    reporter = Reporter(tmp_path)
    waiting = seeing(asked("split"), question=None)
    for report in (asked("second_move"), asked("strike_back"), waiting):
        report = replace(report, html=True, board_link=LINK)
        own, built_in = reporter.report(report), REPORTER.report(report)
        assert words(built_in.text) - words(own.text) <= {"Open", "board"}
        assert LINK in own.text and LINK in own.html and own.images == built_in.images
    assert "Hello" in reporter.notice("Hi", ["Hello"], KEY).text
    assert flat(reporter.position("amber", report.view, None)) == flat(
        REPORTER.position("amber", report.view, None)
    )
