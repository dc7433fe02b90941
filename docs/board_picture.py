"""Makes the README's picture of the board page from a set position: `python docs/board_picture.py`."""

import io
import os
import sys
import tempfile
from importlib.resources import files
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.archive.browser import chromium
from tests.support.stage import Stage
from tests.web.phone import Phone
from tests.web.site import WEB, Site

SCREEN, GAP = {"width": 390, "height": 730}, 24
LEGIONS = {
    "Rd01": "36 Titan Warlock Ranger Ranger Lion Lion",
    "Rd02": "200 Angel Cyclops Cyclops Troll Troll Ogre",
    "Rd03": "141 Gorgon Cyclops Gargoyle",
    "Bu01": "500 Titan Warlock Lion Lion",
    "Bu02": "12 Angel Minotaur Minotaur Ranger Gorgon Warbear",
    "Bu03": "3000 Troll Troll Ogre",
    "Gr01": "42 Titan Lion Lion Centaur Centaur Ogre Ogre",
    "Gr02": "115 Angel Cyclops Cyclops",
    "Gd01": "122 Titan Troll Ranger",
    "Gd02": "102 Angel Griffon Lion Lion",
}


def screens(stage, game, site, browser):
    def opened(seat, theme="light"):
        phone = Phone(browser, site, viewport=SCREEN, device_scale_factor=1.5, color_scheme=theme)
        return phone.open(game.latest(seat))

    def picture_of(phone):
        phone.wait()
        return Image.open(io.BytesIO(phone.page.screenshot(animations="disabled")))

    red, green = opened("Red"), opened("Green", "dark")
    red.tap_board("Rd02")
    green.tap("#to-plan")
    green.tap("#clear")
    green.tap_board("Gr01")
    for lion in (1, 2):
        green.tap(f"#pick-{lion}")
    move, split = picture_of(red), picture_of(green)
    stage.face = None
    game.play("Red", "move Rd02 to 12", "done")
    while (question := game.state.question).kind != "strike_back":
        game.write(question.seat, "\n".join(game.scripted(question.seat).orders()))
    return [move, picture_of(opened(question.seat)), split]


def use_roboto(folder):
    """The page has no font of its own, so the picture would depend on this machine's."""
    config = folder / "fonts.conf"
    fonts = files("fontpkg_roboto") / "files"
    config.write_text(f"<fontconfig><include>/etc/fonts/fonts.conf</include><dir>{fonts}</dir></fontconfig>")
    os.environ["FONTCONFIG_FILE"] = str(config)


def main(folder):
    use_roboto(folder)
    stage = Stage(folder, WEB)
    game = stage.turn(3, scores={"Red": 84, "Blue": 157, "Green": 96, "Gold": 40}, **LEGIONS)
    for seat in game.state.seats:
        game.play(seat, "status")  # once all have been heard from, there is a deadline
    with Site(game.club) as site, chromium() as browser:
        three = screens(stage, game, site, browser)
    width, height = three[0].size
    picture = Image.new("RGB", (3 * (width + GAP) + GAP, height + 2 * GAP), "#3b3833")
    for n, screen in enumerate(three):
        picture.paste(screen, (GAP + n * (width + GAP), GAP))
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(
        Path(__file__).with_name("board.png"), optimize=True
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
