"""What players get from the captain: odds, lopsided battles, and no wait while it thinks."""

import os
import re
import sqlite3
from contextlib import closing
from datetime import timedelta
from functools import partial

import pytest
from sqlmodel import select

from adjudicator.daemon import Daemon, dispatch
from adjudicator.mail import compose_reply, maildir
from adjudicator.play.state import Puzzle
from adjudicator.store.games import game_named
from adjudicator.store.mail import Incoming, SeenMark
from tests.support.club import Club, address_of

ODDS = r"\d+% to win"
LEGIONS = {
    "Rd01": "100 Titan Lion Lion",
    "Rd02": "42 Hydra Hydra",
    "Bu01": "500 Titan Lion",
    "Bu02": "1 Ogre Ogre",
}


def answer(game, who, order):
    return " ".join(game.send(who, order).answers[0].text.split())


def test_odds_stand_beside_an_attack_and_can_be_asked_for(stage):
    game = stage.turn(roll=1, **LEGIONS)
    beside = re.search(r"ATTACKS Blue's Bu02 .*? side \((.*?)\)", " ".join(game.latest("Red").text.split()))[
        1
    ]
    assert f"If Rd02 attacks Bu02 in Plains 1, your Rd02 is {beside}. " in answer(
        game, "Red", "odds Rd02 Bu02"
    )
    assert "If Bu01 attacks Rd01 in Tower 100, your Rd01 is " in answer(game, "Red", "odds bu1 rd1")


def test_odds_give_no_secret_away(stage):
    swapped = LEGIONS | {"Bu01": "500 Ogre Ogre", "Bu02": "1 Titan Lion"}
    first, second = (answer(stage.turn(roll=1, **x), "Red", "odds Rd02 Bu02") for x in (LEGIONS, swapped))
    assert first == second and "You have not seen all of Bu02" in first


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("odds Rd01 Bu09", "Bu09 is not on the board"),
        ("odds Rd01 Rd02", "Name one"),
        ("odds Bu01 Bu02", "Name one"),
    ],
)
def test_odds_that_cannot_be_given_say_why(stage, order, why):
    assert why in answer(stage.turn(**LEGIONS), "Red", order)


def test_a_defender_is_told_the_odds_before_it_chooses_to_flee(stage):
    game = stage.engagement("Lion Lion Troll", "Troll Troll Ogre")
    told = re.search(r"Odds: (.*?)\.", " ".join(game.latest("Blue").text.split()))[1]
    assert f"If Rd02 attacks Bu02 in Plains 1, your Bu02 is {told}." in answer(game, "Blue", "odds Bu02 Rd02")
    game.play("Blue", "fight")
    assert "has begun" in answer(game, "Blue", "odds Rd02 Bu02")


def test_without_hints_there_are_no_odds(stage):
    game = stage.engagement("Lion Lion", "Troll Troll", options={"hints": False})
    assert not re.search(ODDS, game.latest("Blue").text)
    assert "gives no odds" in answer(game, "Blue", "odds Rd02 Bu02")
    assert not re.search(ODDS, stage.turn(roll=1, options={"hints": False}, **LEGIONS).latest("Red").text)


@pytest.mark.parametrize(
    ("red", "blue", "asked"),
    [
        ("Hydra Hydra", "Ogre Ogre", None),
        ("Ogre Ogre", "Hydra Hydra", None),
        ("Ogre Ogre Ogre Ogre", "Ogre Ogre", "Blue"),
        ("Titan Hydra Hydra", "Ogre Ogre", "Red"),
        ("Hydra Hydra Hydra", "Titan Ogre", "Blue"),
    ],
)
def test_the_captain_gets_lopsided_battles_without_ones_titan(stage, red, blue, asked):
    legions = {"Rd01": f"300 {'Lion' if 'Titan' in red else 'Titan'} Lion", "Rd02": f"42 {red}"}
    legions |= {"Bu01": f"500 {'Lion' if 'Titan' in blue else 'Titan'} Lion", "Bu02": f"1 {blue}"}
    game = stage.turn(roll=1, **legions)
    stage.face = 6
    game.play("Blue", "auto battle over 2x")
    game.play("Red", "auto battle over 2x", "move Rd02 to 1", "done")
    assert (game.asked[0] if game.state.is_fighting("Red") else None) == asked
    assert "auto battle over 2x" in game.report("Red").ahead


@pytest.mark.parametrize("undo", ["auto battle over off", "auto battle off", "auto battle Bu02 off"])
def test_a_lopsided_battle_can_be_kept(stage, undo):
    game = stage.turn(roll=1, **LEGIONS)
    game.play("Blue", "auto battle over 2x", undo)
    game.play("Red", "move Rd02 to 1", "done")
    assert game.asked == ("Blue", "fight")
    game.play("Blue", "auto battle off", "auto battle over 2x")
    assert game.asked == ("Red", "maneuver")


def is_locked(club):
    with closing(sqlite3.connect(club.config.judge.database, timeout=0)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path, captain="full")


@pytest.fixture
def thoughts(club, monkeypatch):
    """For each time that the captain thinks, whether the database was locked."""
    locked, solve = [], Puzzle.solve
    monkeypatch.setattr(Puzzle, "solve", lambda *args: locked.append(is_locked(club)) or solve(*args))
    return locked


@pytest.mark.parametrize("disturbed", [False, True])
def test_the_captain_thinks_once_while_the_database_is_free_and_plays_the_same(club, thoughts, disturbed):
    with club.database.transaction() as session:
        club.judge.new_game(session, "amber", ["captain", "captain"], seed=1)
    tries = []

    def attend(session):
        tries.append(session)
        club.judge.attend(session, game_named(session, "amber").id, None)
        return club.open(session, "amber").position

    def disturb(game):
        with club.database.transaction() as session:
            session.add(SeenMark(mark=str(len(thoughts))))

    thoughts.clear()
    with club.database.transaction() as session:
        within_the_lock = attend(session)
        session.rollback()
    expected = [False] * len(thoughts)
    thoughts.clear()
    assert club.database.write(attend, disturb if disturbed else None) == within_the_lock
    assert expected and (thoughts, len(tries)) == (expected, 2 + disturbed)


def test_a_new_games_captains_think_while_the_database_is_free(club, thoughts):
    club.database.write(lambda session: club.judge.new_game(session, "amber", ["captain", "captain"]))
    assert thoughts and not any(thoughts)


def test_a_mail_that_the_captain_answers_is_judged_once(club, thoughts):
    game, tries = club.start(players=["Red", "captain"]), []
    thoughts.clear()

    def handle(session, raw):
        tries.append(raw)
        club.judge.handle(
            session, Incoming(digest="", sender="", size=len(raw), arrived_at=club.now, raw=raw)
        )

    for _ in range(4):
        orders = "\n".join(game.scripted("Red").orders())
        raw = compose_reply(game.latest("Red").raw, address_of("Red"), orders, club.now)
        club.database.write(partial(handle, raw=raw))
        club.tick()
    assert thoughts and not any(thoughts) and len(tries) == len(set(tries))


def test_another_games_mail_is_answered_while_the_captain_thinks(club, monkeypatch):
    monkeypatch.setattr(dispatch, "THINKING_ALONE_SECONDS", 0)
    slow, other = club.start("slow", ["Red", "captain"]), club.start("other", ["Blue", "Green"])
    slow.play_until(lambda state: state.question.kind == "move" and state.turn == 2)
    for game, sender, orders in ((slow, "Red", slow.scripted("Red").orders()), (other, "Blue", ["status"])):
        raw = compose_reply(game.latest("Red").raw, address_of(sender), "\n".join(orders), club.now)
        club.now += timedelta(minutes=1)
        os.utime(maildir.deliver(club.config.maildir.inbox, raw), (club.now.timestamp(),) * 2)
    Daemon(club.config, club.database, club.judge, lambda: club.now).run_once()
    with club.database.reading() as session:
        senders = session.exec(select(Incoming.sender).order_by(Incoming.position)).all()
    assert senders == [address_of("Blue"), address_of("Red")]
    assert (slow.state.turn, slow.state.mover) == (3, "Red")
