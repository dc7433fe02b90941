"""Mails that need no second try: the sheet by name, and a turn as a moderator would be told it."""

import pytest

LEGIONS = {
    "Rd01": "7 Titan Lion Lion Ogre",
    "Rd02": "12 Angel Troll Troll Ranger",
    "Rd05": "110 Cyclops Cyclops Gargoyle",
    "Bu01": "300 Titan Angel Ogre",
    "Bu02": "15 Centaur Centaur Ogre",
}


def understood(receipt):
    assert not (receipt.refused or receipt.problem), receipt
    return [line.order for line in receipt.understood]


def sheet_of(game, seat):
    """The live lines of the sheet, as the mail prints them."""
    rows = game.latest(seat).text.partition("then change what you like):")[2].partition("-" * 60)[0]
    return [order for row in rows.splitlines() if (order := row.partition("#")[0].strip())]


def changes_nothing(game, seat, text):
    before = game.state
    game.write(seat, text)
    return game.state == before


@pytest.fixture
def moving(stage):
    stage.collector.text_only |= {"Red", "Blue"}
    game = stage.turn(roll=3, **LEGIONS)
    game.send("Red", "status")
    assert sheet_of(game, "Red") == ["move Rd01 to 4 muster best", "move Rd02 to 111 muster best", "done"]
    return game


def test_as_on_the_sheet_is_the_sheet_of_the_report_that_is_answered(stage, moving):
    report, sheet = moving.latest("Red"), sheet_of(moving, "Red")
    moving.play("Red", "move Rd05 to 107")
    moving.play("Red", "move Rd01 to 10")
    assert sheet_of(moving, "Red") != sheet
    moving.club.reply(report, "As on the sheet, please.")
    assert stage.receipts[-1].refused[0].line == sheet[0]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("As on the sheet. That's all.", "move Rd01 to 4 muster best; move Rd02 to 111 muster best; done"),
        (
            "As per the sheet, but Cross to Brush 10 instead",
            "move Rd02 to 111 muster best; move Rd01 to 10; done",
        ),
        ("The sheet is fine, except Eagle stays put", "move Rd01 to 4 muster best; hold Rd02; done"),
        (
            "Heart to the desert.\nAs on the sheet, but no muster for Cross",
            "move Rd01 to 4; move Rd02 to 111 muster best; move Rd05 to 107; muster Rd01 none; done",
        ),
    ],
)
def test_a_change_replaces_the_line_for_its_legion_or_is_added(moving, typed, meant):
    assert "; ".join(understood(moving.send("Red", typed))) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "As on the sheet, but Heart to 107 instead",
        "As on the sheet, except",
        "As on the sheet, but no musters",
        "Rd01 to 4. Heart to 107 instead. Done",
        "Rd01 to 10. Done. Also move Heart to 107.",
        "Don't move Cross and muster an Ogre",
        "Over to Blue",
    ],
)
def test_what_could_mean_two_things_does_not_run(moving, typed):
    assert changes_nothing(moving, "Red", typed)


def test_a_report_that_also_hands_lines_back_has_no_one_sheet(moving):
    assert moving.send("Red", "move Rd01 to 42", "done").returned
    assert changes_nothing(moving, "Red", "As on the sheet")


@pytest.mark.parametrize(
    ("typed", "strikes"),
    [
        ("As on the sheet", ["D3>D4", "E2>F2", "F1>F2"]),
        ("As on the sheet, but the Ogre stays", ["D3>D4", "F1>F2"]),
        ("As on the sheet, but the Troll goes to E3 and hits the Centaur", ["E2>F2", "F1>F2", "E3>F2"]),
    ],
)
def test_a_character_that_goes_elsewhere_loses_the_sheets_strike(stage, typed, strikes, monkeypatch):
    def suggested(view, seat, entering_only):
        return None, [(view.fight.on(x), to) for x, to in {"D2": "D3", "D1": "E2", "B2": "F1"}.items()]

    game = stage.battle("Troll:D2 Ogre:D1 Ranger:B2", "Lion:D4 Centaur:F2")
    with monkeypatch.context() as patch:
        patch.setattr("adjudicator.captain.suggestions.maneuver", suggested)
        game.send("Red", "status")
    understood(game.send("Red", typed))
    assert game.strikes()[: len(strikes)] == strikes


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            "Eagle goes to swamp (111), reveals a troll, and musters a troll",
            "move Rd02 to 111 muster Troll with Troll",
        ),
        ("Cross goes to brush (10), and Eagle and Heart both hold", "move Rd01 to 10; hold Rd02; hold Rd05"),
        ("I'll send Heart over to the desert. Everyone else stays put. Your move.", "move Rd05 to 107; done"),
    ],
)
def test_a_turn_as_a_moderator_would_be_told_it(moving, typed, meant):
    assert "; ".join(understood(moving.send("Red", typed))).startswith(meant)
    assert (moving.state.mover == "Blue") == ("Troll" not in meant)


def test_signing_off_after_a_roll_does_not_end_the_moves(stage):
    game = stage.turn(**LEGIONS)
    understood(game.send("Red", "No splits. That's all."))
    assert game.asked == ("Red", "move")
