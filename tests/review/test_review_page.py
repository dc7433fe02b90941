"""The review on the replay page, in a real browser."""

from dataclasses import replace

import pytest

from adjudicator.archive import folders
from adjudicator.archive.exporting import files_of
from adjudicator.archive.pages import review_in
from adjudicator.archive.record import read
from tests.archive.games import MARKUP, Office
from tests.archive.test_page import opened, pytestmark, tab  # noqa: F401
from tests.review.games import ambush, unguarded

# ruff: noqa: F811 - the fixtures are imported


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("review") / "office")
    office.keep("ambush", ambush())
    return office.export("ambush")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_on_a_phone_a_choice_shows_the_board_with_both_plays(opened, folder, theme):
    page, choice = opened(folder, width=375, theme=theme), review_in(folder).choices[0]
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert all(x.bounding_box()["height"] >= 44 for x in page.locator("#review button").all())
    page.click("[data-choice='0']")
    page.wait_for_url(f"**log={choice.log}")
    assert choice.better.text in page.inner_text("#advice")
    assert 0 <= page.locator("#frame").bounding_box()["y"] < 100
    assert page.locator("#frame .trail").count() == 2 * len(choice.played.trails + choice.better.trails)


def test_a_choice_can_be_seen_as_its_player_saw_it_and_left_by_keyboard(opened, folder):
    page = opened(folder)
    page.press("[data-choice='0']", "Enter")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    assert "unknown" in page.text_content("#legion-Bu01") and page.is_visible("#advice")
    assert page.is_hidden("#chances") and page.is_visible("#review-withheld")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    assert page.evaluate("document.activeElement.dataset.choice") == "0"
    page.keyboard.press("ArrowRight")
    assert page.is_hidden("#advice")


def test_a_maneuver_is_shown_as_the_captain_would_make_it_or_as_it_was_played(opened, tmp_path):
    office = Office(tmp_path / "office")
    office.keep("unguarded", unguarded())
    page = opened(folder := office.export("unguarded"))
    number, choice = next(x for x in enumerate(review_in(folder).choices) if x[1].seat == "Blue")
    page.click(f"[data-choice='{number}']")
    for play in (choice.better, choice.played):
        taken = page.eval_on_selector_all("#frame .counter.piece", "all => all.map(x => x.dataset.at)")
        assert sorted(taken) == sorted(trail.path[-1] for trail in play.trails) != []
        page.click("text=As played")


def test_the_chart_and_the_turning_points_open_their_moments(opened, folder):
    page, review = opened(folder), review_in(folder)
    box = page.locator("#chances").bounding_box()
    page.mouse.click(box["x"] + box["width"] - 2, box["y"] + box["height"] / 2)
    assert "Blue 100%" in page.inner_text("#chances-now") and "Blue won" in page.inner_text("#now")
    page.click("button[data-turning='0']")
    page.wait_for_url(f"**log={review.turning_points[0].log}")
    page.press("#chances", "Home")
    visited = []
    for _ in review.moments:
        page.press("#chances", "ArrowRight")
        visited.append(int(page.get_attribute("#chances", "aria-valuenow")))
    assert visited == list(range(len(review.moments)))


def test_a_rule_sets_words_stay_text(opened, folder, tmp_path):
    review = review_in(folder)
    choice = review.choices[0]
    marked = replace(review, choices=[replace(choice, better=replace(choice.better, text=MARKUP))])
    folders.write(tmp_path, files_of(read(folder), marked))
    page = opened(tmp_path)
    page.click("[data-choice='0']")
    assert MARKUP in page.inner_text("#advice") and not page.evaluate("window.hacked")
    assert review_in(tmp_path) == marked
