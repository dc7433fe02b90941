"""Whole games with their own dice. The first holds the worked dispute of the GM's guide, with its seed."""

from datetime import timedelta

import pytest

from adjudicator.archive.record import read
from adjudicator.archive.verifying import verify
from tests.support.club import Club

OPENING = [
    ("Blue", "split Bu01: Angel Centaur Gargoyle Gargoyle; roll"),
    ("Blue", "mulligan"),
    ("Blue", "move Bu02 to 127; done; muster Bu02 Cyclops"),
    ("Green", "split Gr01: Centaur Gargoyle Gargoyle Titan; roll"),
    ("Green", "move Gr02 to 25; done; muster Gr02 Centaur"),
    ("Red", "split Rd01: Centaur Ogre Ogre Titan; roll"),
    ("Red", "mulligan"),
    ("Red", "move Rd01 to 17; move Rd02 to 13; done; muster Rd02 Troll; muster Rd01 Cyclops"),
    ("Blue", "roll"),
    ("Blue", "move Bu01 to 126; move Bu02 to 123; done; muster Bu01 Troll; muster Bu02 Cyclops with Cyclops"),
    ("Green", "roll"),
    ("Green", "move Gr01 to 21; done"),
    ("Red", "roll"),
    ("Red", "move Rd01 to 21 side bottom; done; engage 21"),
    ("Green", "fight; enter Angel at E5; enter Centaur at D5; enter Ogre at D6; enter Ogre at F4; done"),
]
ATTACK = (
    "enter Angel at D4; enter Centaur at C4; enter Gargoyle at C3; enter Gargoyle at A2; enter Cyclops at C2;"
    "done; strike C4 at D5; strike D4 at D5"
)


@pytest.mark.slow
def test_a_game_survives_a_dispute_and_a_silent_player(tmp_path):
    club = Club(tmp_path)
    game = club.start(players=3, gm="gm", seed=41, turn_limit=3, misses=1)
    for seat, orders in OPENING:
        game.write(seat, orders.replace(";", "\n"))
    log, old_report = game.log.view().log, game.latest("Red")
    assert game.state.battle.at("D5").name == "Centaur"
    game.write("Red", ATTACK.replace(";", "\n"))
    assert game.state.battle.at("D5").slain

    game.write("Green", "appeal I typed D5 for C5, and said so before Red moved. Red agrees.")
    assert game.latest("gm").says("Appeal 1, from Green")
    assert game.write("gm", f"mail Green {game.member('Green').submissions.mails - 1}\nlog {log - 3}").says(
        "Centaur at D5"
    )
    ruling = f"rewind {log}\nplace D5 at C5\nuphold 1\nbecause both players agree that C5 was meant"
    game.write("gm", f"preview\n{ruling}")
    assert game.state.battle.at("D5").slain
    game.write("gm", ruling)
    assert (game.state.battle.half, game.state.battle.at("C5").hits) == (2, 0)
    for seat in ("Red", "Blue", "Green"):
        assert game.latest(seat).says("both players agree that C5 was meant")
        assert game.latest(seat).says("Rolls already seen")
    (answer,) = club.reply(old_report, "enter Angel at D4")
    assert answer.says("too late") and not game.state.battle.at("D4")

    game.play_until(lambda state: state.question.seat == "Blue")
    club.wait(timedelta(hours=12), days=3, hours=12)
    assert game.latest("gm").says("Blue has missed")
    game.write("gm", "replace Blue with ann@example.org because Blue has gone silent")
    assert game.latest("Blue").says("A game of Titan began")

    assert game.play_until().result
    for who in ("Red", "ann", "Green", "gm"):
        assert club.mail_to(who)[-1].says(game.log.head_hash)
    assert "replaced" in club.mail_to("Blue")[-1].subject
    assert len(verify(read(club.config.judge.archive / "amber")).interventions) >= 4


@pytest.mark.slow
def test_a_story_too_long_for_a_report_is_attached_whole(tmp_path):
    def attached(mail):
        (story,) = [x for x in mail.message.iter_attachments() if x.get_filename() == "story.txt"]
        assert mail.says("only the main events") and mail.says("story.txt")
        return story.get_content()

    game = Club(tmp_path).start(players=["captain"] * 6, gm="gm", turn_limit=16)
    seat = next(seat.name for seat in game.state.seats.values() if not seat.out)
    game.write("gm", f"rewind turn 16 {seat}\nreplace {seat} with ann@example.org\nbecause Ann wants to try")
    own = attached(game.latest(seat))
    assert all(f"Turn {turn}, {seat}" in own for turn in range(1, 17))
    assert attached(game.write(seat, "history")).count("You rolled") == own.count("You rolled") >= 16
    assert "You " not in attached(game.write("gm", "log 1"))
    assert not list(game.write(seat, "history 2").message.iter_attachments())
