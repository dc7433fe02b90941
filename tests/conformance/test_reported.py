"""Small mails after faults that people have reported in other products."""

import os
from pathlib import Path

import pytest

from adjudicator.judge.position_file import read

PROJECT = Path(__file__).resolve().parents[2]
FOLDER = Path(os.environ.get("TITAN_REPORTED") or PROJECT.parent / "shared/reported")

if not (FOLDER / "moves.toml").exists():
    pytest.skip(f"no reported mails in {FOLDER}; set TITAN_REPORTED", allow_module_level=True)


def text(name):
    return (FOLDER / name).read_text("utf-8")


@pytest.fixture
def game(stage):
    game = stage.opening(position=read(text("moves.toml")))
    stage.face = 3
    game.play("Red", "roll")
    return game


def test_a_legion_that_the_seat_does_not_have_is_asked_about(game):
    before, receipt = game.state, game.send("Red", text("unknown-legion.txt"))
    assert game.state == before
    assert receipt.offer.question or all("to 26" in "".join(choice) for choice in receipt.offer.choices)


def test_a_muster_written_with_what_it_reveals(game):
    receipt = game.send("Red", text("reveal-first.txt"))
    assert [(x.order, x.fate) for x in receipt.understood] == [
        ("move Rd02 to 111 muster Troll with Troll", "done")
    ]


def test_several_legions_all_hold(game):
    game.play("Red", text("all-hold.txt"))
    assert [game.land(x) for x in ("Rd01", "Rd02", "Rd05", "Rd07")] == [10, 12, 110, 400]


def test_a_planned_attack_stops_if_its_target_has_left(stage):
    stage.face = 1
    game = stage.opening(position=read(text("plan.toml")))
    game.play("Red", text("plan-target-gone.txt"))
    stage.face = 3
    game.play("Blue", "move Bu02 to 14", "muster none", "done")
    assert (game.land("Rd05"), game.asked) == (110, ("Red", "move"))
