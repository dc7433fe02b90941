"""What the judge's layout promises: one door, one owner for each value, and no quiet failure."""

import re
from pathlib import Path

import pytest
from sqlalchemy import text

import adjudicator
from adjudicator.judge import closing, door
from adjudicator.judge.by_mail.report import build_report
from adjudicator.judge.commands.queries import MAX_QUERIES
from adjudicator.judge.members.submissions import Submission
from adjudicator.orders import lobby
from adjudicator.store.database import rows_changed
from tests.support.positions import fates

LEGIONS = {"Rd01": "4 Titan Ogre Ogre Centaur", "Rd02": "20 Lion Lion", "Bu01": "500 Titan Lion"}
OWNERS = {
    "settings": "judge/members/settings.py judge/members/people.py",
    "ahead": "judge/open_game.py",
    "delivery": "judge/members/delivery.py",
    "attendance": "judge/members/attendance.py",
    "submissions": "judge/members/submissions.py",
    "empty_mails": "judge/by_mail/responders.py",
}
SWEEPS = {"judge/across_games/forgetting.py", "judge/time/set_back.py", "store/retention.py"}
"""These go through all that is stored, to remove words or to correct times."""


@pytest.fixture
def game(stage):
    return stage.turn(roll=1, options={"gm": "gm"}, **LEGIONS)


def test_order_text_through_the_door_does_what_a_mail_does(stage, game):
    orders = "move Rd01 to 103\ndone\nmuster none"
    other = stage.turn(roll=1, options={"gm": "gm"}, **LEGIONS)
    by_mail = other.send("Red", orders)
    with game.club.database.transaction() as session:
        opened, now, lines = game.club.open(session, game.name), game.club.now, tuple(orders.splitlines())
        receipt = door.take(
            opened, Submission(opened.player("Red"), lines, now, now, opened.state.moment("Red"))
        )
        closing.close(opened)
    assert (receipt, game.state) == (by_mail, other.state)
    assert game.state.mover == "Blue"


@pytest.mark.parametrize("value", OWNERS)
def test_each_value_of_a_member_is_set_in_one_module(value):
    source = Path(adjudicator.__file__).parent
    setting = re.compile(rf"\b(member|gm|reader|author)\.{value} = ")
    found = [str(x.relative_to(source)) for x in source.rglob("*.py") if setting.search(x.read_text())]
    assert set(found) - SWEEPS == set(OWNERS[value].split())


def test_building_a_report_changes_nothing(game):
    game.play("gm", "press Red: hello")
    with game.club.database.transaction() as session:
        opened = game.club.open(session, game.name)
        before, changed = opened.checkpoint(), rows_changed(session)
        assert build_report(opened, opened.player("Red"), None) == build_report(
            opened, opened.player("Red"), None
        )
        assert (opened.checkpoint(), rows_changed(session)) == (before, changed)


def test_an_order_that_nothing_handles_is_refused(game):
    with game.club.database.transaction() as session:
        assert fates(game.club.judge.command(session, game.name, [lobby.Join("amber")])) == ["refused"]


@pytest.mark.parametrize(
    "damage", ["''", "x'ff00fe'", "substr(text, 1, 500)", "replace(text, 'Centaur', 'Dragon')"]
)
def test_a_damaged_snapshot_is_made_again(game, damage):
    before = game.state
    with game.club.database.transaction() as session:
        session.execute(text(f"UPDATE snapshot SET text = {damage}"))
    assert game.state == before
    assert game.play("Red", "move Rd01 to 103") == ["done"]
    assert game.log.snapshot == game.log.settled.entry


def test_the_gms_look_ups_and_rewinds_are_limited(game):
    receipt = game.send("gm", *(f"log {n % 9 + 1}" for n in range(300)))
    assert (fates(receipt).count("done"), len(receipt.answers)) == (MAX_QUERIES, 1)
    assert "at most 3 rewinds" in game.refusal("gm", *["rewind 2"] * 4, "because so").text
