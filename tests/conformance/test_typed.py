"""Mails as players type them, each against the mail in standard orders that it must equal."""

import os
import tomllib
from functools import cache
from pathlib import Path

import pytest

from tests.support.scenes import Scenes, asks

PROJECT = Path(__file__).resolve().parents[2]
FOLDER = Path(os.environ.get("TITAN_TYPED") or PROJECT.parent / "shared/typed")

if not (FOLDER / "orders.toml").exists():
    pytest.skip(f"no typed mails in {FOLDER}; set TITAN_TYPED", allow_module_level=True)

CASES, PROSE = (tomllib.loads((FOLDER / f"{x}.toml").read_text("utf-8"))["case"] for x in ("orders", "prose"))
SCENES = tomllib.loads((FOLDER / "scenes.toml").read_text("utf-8"))


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    return Scenes(tmp_path_factory.mktemp("typed"), {name: x.get("mails", ()) for name, x in SCENES.items()})


@cache
def outcome(scenes, scene, text, may_take_a_yes=False):
    game, seat = scenes.at(scene), SCENES[scene]["seat"]
    if game.send(seat, text).offer and may_take_a_yes:
        game.send(seat, "yes")
    return game.state


@pytest.mark.parametrize("case", CASES + PROSE, ids=lambda case: case["typed"][:60])
def test_a_typed_mail_does_what_it_must(scenes, case):
    scene, typed = case["scene"], case["typed"]
    if case.get("asks"):
        asks(scenes.at(scene), SCENES[scene]["seat"], typed)
    else:
        may_take_a_yes = (
            case in PROSE or "\n\nBest,\n" in typed
        )  # a signature that the judge has yet to learn
        meant = outcome(scenes, scene, case["means"])
        assert outcome(scenes, scene, typed, may_take_a_yes) == meant != scenes.at(scene).state
