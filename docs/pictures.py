"""Makes the README's pictures from a seeded game: `python docs/pictures.py`. It needs Chromium."""

import base64
import io
import itertools
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent))

from adjudicator.reports.maps import battle_map
from adjudicator.reports.reporter import Reporter
from tests.reports.scenes import played

DOCS = Path(__file__).parent
SEED, PLAYERS = 3, 3
PHONE, SCREEN, GAP = 375, 812, 24


def screenshot(letter, width):
    """The whole of a letter's HTML part, at twice the given width in pixels."""
    html = letter.html
    for cid, png in letter.images.items():
        html = html.replace(f"cid:{cid}", f"data:image/png;base64,{base64.b64encode(png).decode()}")
    chromium = shutil.which("chromium") or sys.exit("Chromium is not on the PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": width, "height": SCREEN}, device_scale_factor=2)
        page.set_content(html)
        return Image.open(io.BytesIO(page.screenshot(full_page=True)))


def side_by_side(page, screens):
    """A long page's first screens, next to each other."""
    height = 2 * SCREEN
    picture = Image.new("RGB", (screens * (page.width + GAP) + GAP, height + 2 * GAP), "#8a94a3")
    for n in range(screens):
        screen = page.crop((0, n * height, page.width, min(page.height, (n + 1) * height)))
        picture.paste(screen, (GAP + n * (page.width + GAP), GAP))
    return picture


def main():
    reports = played(SEED, PLAYERS).reports
    split, move = next(
        pair
        for pair in itertools.pairwise(reports)
        if [x.view.question.kind for x in pair] == ["split", "move"]
        and pair[1].view.turn >= 5
        and Reporter().report(pair[1]).text.count("threat: ") >= 3
    )
    letter = Reporter().report(replace(move, news=split.news + move.news, html=True))
    screens = side_by_side(screenshot(letter, PHONE), 3)
    screens.quantize(256, Image.Quantize.FASTOCTREE).save(DOCS / "report.png", optimize=True)

    def liveliness(report):
        view = report.view
        wounded = sum(piece.hits > 0 for piece in view.battle.pieces)
        return bool(view.battle.land.borders), len(view.battle.pieces) + wounded + len(report.news)

    fight = max((report for report in reports if report.view.question.kind == "strike"), key=liveliness)
    (DOCS / "battle.png").write_bytes(battle_map(fight.view, fight.news).png)


if __name__ == "__main__":
    main()
