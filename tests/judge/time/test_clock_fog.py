"""The clocks show no hidden question: games that differ only in one look alike to others, hour by hour."""

from datetime import timedelta

import pytest

from adjudicator.judge.across_games.overview import overview
from adjudicator.judge.time import bank
from adjudicator.mail import mask_keys
from adjudicator.rules.actions import Muster
from tests.judge.fog_stories import BLUE, THIRD, watched

DAY, STEP = timedelta(days=1), timedelta(hours=12)
BANK = {"gm": "gm", "bank": 5 * DAY, "increment": 6 * timedelta(hours=1), "bank_cap": 9 * DAY}


class Outsider:
    """Notes all that Green and the GM can learn of the clocks."""

    def __init__(self, game):
        self.game, self.seen = game, []

    def wait(self, days):
        for _ in range(int(days * 2)):
            self.game.club.wait(STEP, hours=12)
            with self.game.club.database.reading() as session:
                opened = self.game.club.open(session, self.game.name)
                # In time, anybody can work out each bank from when its player is late.
                self.seen.append((overview(opened), opened.row.banks and opened.row.banks.left))

    def everything(self):
        mails = [self.game.write(who, "status\ngames") for who in ("Green", "gm")]
        return self.seen, [mask_keys(mail.text) for mail in mails]


def a_muster(stage, is_asked):
    """Red takes two days: over the move, or over a muster that it then declines."""
    parts = ("Ogre Ogre", "Titan Lion") if is_asked else ("Titan Lion", "Ogre Ogre")
    game = watched(stage.turn(1, options=BANK, Rd01=f"4 {parts[0]}", Rd02=f"11 {parts[1]}", **BLUE | THIRD))
    green = Outsider(game)
    game.play("Red", "move Rd01", *["done"] * is_asked)
    assert game.asked == ("Red", "muster" if is_asked else "move")
    green.wait(2)
    game.play("Red", "muster none" if is_asked else "done")
    green.wait(1)
    return green.everything()


def terms(stage, is_asked):
    """Half a day of Red's maneuver goes in thought, or in waiting for an answer to terms."""
    game = watched(
        stage.battle("Ogre:C3 Ogre:A1", "Troll:D4 Troll:D5", options=BANK | {"grace": DAY}, **THIRD)
    )
    green = Outsider(game)
    if is_asked:
        game.play("Red", "propose mutual")
    green.wait(0.5)
    if is_asked:
        game.play("Blue", "reject")
    green.wait(6)
    return green.everything()


@pytest.mark.parametrize("story", [a_muster, terms])
def test_a_bank_neither_runs_nor_gains_differently_for_a_hidden_question(stage, story):
    assert story(stage, True) == story(stage, False)


def test_a_bank_that_gained_for_a_muster_would_be_caught(stage, monkeypatch):
    def gains_for_it(game, banks, used):
        mustered = any(isinstance(x.action, Muster) for x in game.state.log.new_entries)
        return honest(game, banks, used - game.row.options.increment * mustered)

    honest = bank.after
    monkeypatch.setattr(bank, "after", gains_for_it)
    assert a_muster(stage, True) != a_muster(stage, False)


def test_no_bank_runs_while_a_defender_may_be_asked_about_spoils(stage):
    game = watched(stage.engagement("Ogre Ogre", "Lion Lion", scores={"Blue": 99}, options=BANK, **THIRD))
    game.play("Blue", "fight")
    game.play("Red", "concede")
    assert game.asked == ("Blue", "spoils") and game.report("Blue").deadline == game.club.now + 3 * DAY
    green = Outsider(game)
    green.wait(2)
    game.play_until(lambda state: not state.engagement)
    green.wait(0.5)
    (before, left), *_, (_, after) = green.seen
    assert before.deadline is None and before.awaited == ["Red", "Blue"]
    assert after["Red"] == left["Red"] and after["Blue"] >= left["Blue"]


@pytest.mark.parametrize("options", [BANK, {"gm": "gm"}], ids=["bank", "deadlines"])
def test_a_late_turn_takes_as_long_whether_or_not_a_muster_is_asked(stage, options):
    def waits(army):
        game = watched(stage.turn(options=options, Rd01=f"4 Titan Angel {army}", **BLUE | THIRD))
        green = Outsider(game)
        green.wait(7)
        asked = any(isinstance(x.action, Muster) and x.action.seat == "Red" for x in game.entries())
        return asked, green.seen

    (asked, one), (not_asked, other) = waits("Ogre Ogre"), waits("Warlock Warlock")
    assert asked and not not_asked and one == other
