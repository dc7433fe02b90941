import re
from datetime import date

import pytest
from sqlmodel import delete

from adjudicator.fog import NumberedEvent
from adjudicator.log import Ruling
from adjudicator.rules import commitment
from adjudicator.rules import events as e
from adjudicator.store.games import Snapshot
from tests.support.positions import fates

BLOWS = ("hold", "strike C3 at D4", "strike C4 at D4")


@pytest.fixture
def game(stage):
    """A battle with the game's own dice, at Red's maneuver."""
    game = stage.battle("Gargoyle:C3 Centaur:C4 Ogre:A1", "Serpent:D4 Troll:F1", options={"gm": "gm"})
    stage.face = None
    return game


def strike(game):
    """Red's strikes, and the dice that they rolled."""
    before = len(game.entries())
    game.play("Red", *BLOWS)
    events = [event for entry in game.entries()[before:] for event in entry.events]
    return [event.rolls for event in events if isinstance(event, e.Struck) and event.seat == "Red"]


def ruling(game, who="Blue"):
    return next(item for item in reversed(game.report(who).news) if isinstance(item, Ruling)).text


def rewind(game, words):
    game.play("gm", f"rewind {words} because of a dispute")


def test_a_rewind_into_a_battle_restores_it_and_the_same_dice_fall_again(game):
    before, log, entries = game.state, game.log.view().log, game.entries()
    first = strike(game)
    rewind(game, log)
    assert game.state == before
    assert game.entries()[: len(entries)] == entries
    assert f"Red's strike from C3 {' '.join(map(str, first[0]))}" in ruling(game)
    assert strike(game) == first


def test_fresh_dice_fall_otherwise_and_the_old_ones_are_not_promised_again(game):
    log = game.log.view().log
    first = strike(game)
    struck = game.log.view().log
    rewind(game, f"{log} fresh dice")
    second = strike(game)
    assert second != first
    rewind(game, struck)
    rewind(game, log)
    assert "already seen, in order: none" in ruling(game)
    assert strike(game) == second


def test_a_rewind_is_rewound(game):
    log = game.log.view().log
    strike(game)
    later, last = game.state, game.log.view().log
    rewind(game, log)
    rewind(game, last)
    assert game.state == later
    views = [game.log.view(seat) for seat in ("Red", "Blue", "")]
    with game.club.database.transaction() as session:
        session.exec(delete(Snapshot))
    assert game.state == later
    assert [game.log.view(seat) for seat in ("Red", "Blue", "")] == views


def test_every_seat_gets_a_fresh_report_and_older_ones_are_late(game):
    old = {seat: game.latest(seat) for seat in ("Red", "Blue")}
    rewind(game, game.log.view().log)
    assert all(game.latest(seat).key != old[seat].key for seat in old)
    before = game.state
    game.club.reply(old["Red"], "\n".join([*BLOWS, "memo still counts"]))
    assert fates(game.report("Red").receipt) == ["late"] * 3 + ["done"]
    assert game.state == before
    assert "Your move" in game.latest("Red").subject


def test_a_turn_is_named_and_plans_for_the_lost_future_are_dropped(stage):
    game = stage.opening(gm="gm")
    start = game.play_until(lambda state: (state.turn, state.mover) == (2, "Red"))
    game.play_until(lambda state: (state.turn, state.mover) == (3, "Red"))
    game.play("Blue", "plan", "roll", "end")
    rewind(game, "turn 2 Red")
    assert (game.state.legions, game.state.contents) == (start.legions, start.contents)
    assert (game.state.turn, game.asked[0]) == (2, "Red")
    assert "The rewind has dropped your plan." in game.report("Blue").notices
    game.play_until(lambda state: state.mover == "Blue")
    story = game.send("Red", "history 2").answers[0].story
    assert {
        x.event.turn for x in story if isinstance(x, NumberedEvent) and isinstance(x.event, e.TurnBegan)
    } == {2}
    assert sum(isinstance(x, NumberedEvent) and isinstance(x.event, e.Rewound) for x in story) == 1


def test_steps_that_nobody_had_seen_stay_unseen(stage):
    game = stage.turn(
        roll=1, options={"gm": "gm"}, Rd01="1 Titan Ogre", Rd02="20 Lion Lion", Bu01="300 Titan Ogre"
    )
    game.play("Red", "move Rd01 to 2")
    rewind(game, game.log.view().log)
    assert game.land("Rd01") == 1
    assert "Moved(" not in repr(game.send("Blue", "history").answers)


def test_points_throughout_a_game_can_be_rewound_to_and_played_on_from(stage):
    game = stage.opening(gm="gm")
    game.play_until(lambda state: state.turn == 2)
    for log in range(game.log.view().log, 0, -5):
        rewind(game, log)
        game.play_until(lambda state, before=game.state: state != before)


def test_an_ended_game_is_reopened_with_a_new_seed(game):
    log = game.log.view().log
    game.operator("end game because of a slip")
    published = game.report("Red").ending.seed
    assert "ended in that step" in game.refusal("gm", f"rewind {game.log.view().log} because so").text
    rewind(game, log)
    promised = re.search("[0-9a-f]{64}", ruling(game))[0]
    assert game.asked == ("Red", "maneuver") and not game.report("Red").ending
    game.operator("end game because now it is over")
    seed = game.report("Red").ending.seed
    assert seed != published and commitment(bytes.fromhex(seed)) == promised


def test_a_game_reopened_after_its_last_day_stays_open(stage):
    game = stage.opening(gm="gm", last_day=date(2027, 1, 4))
    game.club.wait(days=1)
    assert game.state.result
    rewind(game, 1)
    game.club.wait(hours=2)
    assert not game.state.result


def test_a_rewind_does_not_bring_a_resignation_back_on_its_replacement(stage):
    game = stage.opening(4, gm="gm", variant="twins")
    seat = next(seat for seat in game.state.seats if seat != game.state.mover)
    game.send(seat, "resign")
    game.play(seat, "confirm")
    log = game.log.view().log
    game.play("gm", f"replace {seat} with ann@example.org because it resigned")
    rewind(game, log)
    assert not game.state.seats[seat].resigning
