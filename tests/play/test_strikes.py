"""Strikes that the dice make needless or that cannot be made, and questions that a mail did not foresee."""

import pytest

from adjudicator.rules import Piece
from adjudicator.rules.events import Carried
from adjudicator.rules.position import Battle
from adjudicator.rules.ruleset import STANDARD
from adjudicator.rules.strike_faults import strike_fault
from tests.support.positions import fates


@pytest.mark.parametrize(
    ("terrain", "own", "enemies", "reason"),
    [
        ("Plains", "Ranger:D2", "Ogre:D4 Lion:D3", "cannot shoot while it touches the Lion on D3"),
        ("Plains", "Ranger:D2 Troll:D3", "Ogre:D4", "blocked by the Troll on D3"),
        ("Plains", "Ranger:D1", "Ogre:D6", "the range is 6, and its longest is 4"),
        ("Plains", "Ranger:D2", "Angel:D4", "only a Warlock"),
        ("Plains", "Troll:D2", "Ogre:D4", "no rangestrike"),
        ("Woods", "Ranger:C2", "Ogre:C4", "the tree on C3"),
        ("Desert", "Troll:D4", "Ogre:D3", "a cliff lies between"),
        ("Tower", "Ranger:D2", "Ogre:D4", "the wall between D2 and D3"),
    ],
)
def test_the_reason_for_an_impossible_strike_is_named(terrain, own, enemies, reason):
    sides = {"attacker": own, "defender": enemies}
    words = [(side, *word.split(":")) for side, text in sides.items() for word in text.split()]
    pieces = tuple(Piece(side, name, STANDARD.power_of(name), hex) for side, name, hex in words)
    target = next(x.hex for x in pieces if x.side == "defender")
    assert reason in strike_fault(Battle(terrain, "bottom", pieces, 2, "strike"), pieces[0].hex, target).text


def test_or_falls_through_to_the_first_legal_target(stage):
    game = stage.battle("Ranger:D2 Troll:D3", "Ogre:D4 Lion:F1")
    game.play("Red", "shoot D2 at D4 or F1")
    assert game.strikes()[0] == "D2>F1"


@pytest.mark.parametrize("others", ["", " Troll:C5"])
def test_a_line_that_the_dice_made_needless_is_skipped(stage, others):
    game = stage.battle("Ranger:D2" + others, "Centaur:F2:2 Ogre:D4 Lion:D6 Lion:B4")
    stage.face = 6
    lines = ["if F2 stands: shoot D2 at F2", "if F2 slain: shoot D2 at D4"]
    assert game.play("Red", *lines) == ["done", "skipped"]


def test_moves_are_skipped_if_the_strike_backs_end_the_battle(stage):
    game = stage.battle("Troll:C3 Ogre:A1", "Centaur:C4:2 Centaur:D4:2", half=3)
    assert game.asked == ("Red", "strike_back")
    stage.face = 6
    receipt = game.send("Red", "Troll hits C4, carry D4", "Ogre A1 to B2", "move A1 to B1", "done")
    assert (fates(receipt), game.state.battle) == (["done", "skipped", "skipped", "done"], None)


def test_a_carry_can_be_written_before_its_strike(stage):
    game = stage.battle("Troll:D4", "Centaur:C3:2 Ogre:C4 Ogre:D5 Lion:A1")
    stage.face = 6
    assert game.play("Red", "carry D5", "strike D4 at C3") == ["held", "done"]
    events = [event for entry in game.entries() for event in entry.events]
    assert [event.target for event in events if isinstance(event, Carried)][:1] == ["D5"]


@pytest.fixture
def round_three(stage):
    """After Red's maneuver and strikes, Blue strikes back and is then offered a Lion."""
    return stage.battle("Troll:C3 Ogre:D5", "Lion:C4 Centaur:D4 Centaur:F1", half=6)


BLUES_MAIL = ["strike back:", "C4 x C3", "D4 x C3", "maneuver:", "F1-F2", "strikes:", "C4 x C3", "D4 x C3"]


def test_an_unforeseen_reinforcement_is_a_question(round_three):
    game = round_three
    game.play("Red", "strike C3 at C4", "strike D5 at C4")
    receipt = game.send("Blue", *BLUES_MAIL)
    assert not (receipt.refused or receipt.problem)
    assert receipt.understood[-1].note == "first answer the reinforcement"
    assert game.asked == ("Blue", "maneuver") and game.state.battle.at("F2")
    game.play("Blue", *receipt.returned, "reinforce Lion at F4")
    assert game.state.battle.at("F4").name == "Lion"


@pytest.mark.parametrize(
    ("ahead", "lions"), [("reinforce Lion at F4", 2), ("auto reinforce", 2), ("reinforce none", 1)]
)
def test_a_reinforcement_can_be_answered_ahead(round_three, ahead, lions):
    game = round_three
    game.play("Blue", ahead)
    game.play("Red", "strike C3 at C4", "strike D5 at C4")
    assert set(game.play("Blue", *BLUES_MAIL)) == {"done"}
    assert sum(bool(x.name == "Lion" and x.hex) for x in game.state.battle.pieces) == lions
    assert game.asked == ("Red", "strike_back")


@pytest.mark.parametrize(("ahead", "hex"), [("summon the Angel to B1", "B1"), ("auto summon", "")])
def test_a_summons_can_be_answered_with_the_strikes_that_lead_to_it(stage, ahead, hex):
    game = stage.battle("Troll:C3 Ogre:A3", "Centaur:C4:2 Ogre:F4 Ogre:F1", Rd03="5 Angel Ogre")
    stage.face = 6
    game.play("Red", "strike C3 at C4", ahead)
    game.play("Blue", "hold")
    assert [x.hex for x in game.state.battle.pieces if x.name == "Angel"] == [hex]
    assert game.holds("Rd03") == "Ogre"
