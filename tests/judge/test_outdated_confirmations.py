"""Whatever is confirmed runs only as it was shown."""

import pytest

from adjudicator.cli import event, game_correcting
from tests.support.club import Club
from tests.support.commands import run
from tests.support.season import Season


def answer(mails):
    (found,) = [x for x in mails if x.headers["Auto-Submitted"] == "auto-replied"]
    return found


@pytest.mark.parametrize("command", ["end game", "eliminate Blue"])
def test_the_end_of_a_game_that_has_changed_is_asked_afresh(tmp_path, command):
    game = Club(tmp_path).start(gm="gm")
    asked = game.write("gm", f"{command} because time is up")
    game.operator("score Blue 50 because of a slip")
    again = answer(game.club.reply(asked, "confirm"))
    assert not game.state.result and again.says("has changed since you were asked")
    game.club.reply(again, "confirm")
    assert game.state.result


def test_a_gms_yes_does_not_overwrite_a_later_ruling(tmp_path):
    game = Club(tmp_path).start(gm="gm")
    offer = game.write("gm", "Please give Red 20 more points because of a slip")
    assert offer.says("score Red 20")
    game.operator("score Red 50 because of another slip")
    again = answer(game.club.reply(offer, "yes"))
    assert game.state.seats["Red"].score == 50
    game.club.reply(again, "yes")
    assert game.state.seats["Red"].score == 20


def test_a_yes_for_all_games_does_not_reach_a_newer_one(tmp_path):
    game = Club(tmp_path).start(gm="gm")
    asked = game.write("gm", "freeze in all games because of the flood\nextend 2 days because of it")
    later = game.club.start("beryl", gm="gm")
    again = answer(game.club.reply(asked, "yes"))
    assert again.says("Those games are now: amber, beryl") and not any(x.ruling for x in later.entries())
    game.club.reply(again, "yes")
    assert any(x.ruling for x in later.entries())


def test_a_join_is_not_for_another_game_of_the_same_name(tmp_path):
    club = Club(tmp_path, "lobby = true")
    club.reply(answer(club.write_afresh("ann", "create jade for 3 players")), "confirm")
    asked = answer(club.write_afresh("bob", "join jade"))
    run(club.config_path, "game", "cancel", "jade")
    club.reply(answer(club.write_afresh("cy", "create jade for 2 players")), "confirm")
    assert answer(club.reply(asked, "confirm")).says("That game has changed")


def test_an_entry_is_not_for_another_event_of_the_same_name(tmp_path):
    cup = Season(tmp_path, "heats", config="lobby = true")
    asked = answer(cup.club.write_afresh("ann", "event enter Cup"))
    cup.do("event end Cup")
    cup.do("event new Cup: knockout")
    assert answer(cup.club.reply(asked, "confirm")).says("Things have changed") and not cup.view.entries


def test_no_preview_shows_the_seed_of_the_die(tmp_path):
    cup = Season(tmp_path, "knockout", 2)
    cup.do("event start Cup")
    asked = answer(cup.club.write_afresh("op", "event end Cup\nevent show Cup"))
    done = answer(cup.club.reply(asked, "confirm"))
    assert done.says(cup.view.seed) and not asked.says(cup.view.seed)


@pytest.mark.parametrize("command", [("event", "void", "Cup"), ("game", "void")])
def test_a_yes_at_the_terminal_lapses_too(tmp_path, monkeypatch, command):
    cup = Season(tmp_path, "knockout", 2)
    cup.do("event start Cup")
    for module in (event, game_correcting):
        monkeypatch.setattr(module, "at_a_terminal", lambda: True)
        monkeypatch.setattr(module, "ask_at_a_terminal", lambda _: cup.award("cup-final", "Ann"))
    said = run(cup.club.config_path, *command, "cup-final", "--reason", "It is stuck", status=1)
    assert "changed since you were asked" in said and not cup.games("void")
