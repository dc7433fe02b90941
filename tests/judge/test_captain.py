"""What players get from the captain: odds, lopsided battles, and no wait while it thinks."""

import os
import re
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from sqlmodel import select

from adjudicator import captain
from adjudicator.daemon import Daemon
from adjudicator.judge import captains, restoring
from adjudicator.judge.judge import Judge
from adjudicator.mail import compose_reply, maildir
from adjudicator.rules import SeededDice
from adjudicator.store.games import game_named
from adjudicator.store.mail import Incoming, Outgoing
from tests.support.club import Club, address_of
from tests.support.stage import Collector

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
def game(club, monkeypatch):
    """Red is about to end a turn, and the captain will save after every step of its own."""
    monkeypatch.setattr(captains, "SLICE_SECONDS", 0)
    game = club.start(players=["Red", "captain"], gm="gm")
    game.play_until(lambda state: state.question.kind == "move" and state.turn == 2)
    return game


def reply(game, sender, orders):
    return compose_reply(game.latest(sender).raw, address_of(sender), "\n".join(orders), game.club.now)


def handle_only(game, sender, orders):
    """Without the work between mails, which `Club.deliver` would do."""
    raw, club = reply(game, sender, orders), game.club
    with club.database.transaction() as session:
        club.judge.handle(
            session, Incoming(digest="", sender="", size=len(raw), arrived_at=club.now, raw=raw)
        )
        return game_named(session, game.name).id


def while_thinking(monkeypatch, work):
    choose = captain.choose

    def choose_after_work(view, *args, quick, **level):
        if not quick:
            work()
        return choose(view, *args, quick=quick, **level)

    monkeypatch.setattr(captain, "choose", choose_after_work)


def test_the_captain_thinks_while_the_database_is_free(club, game, monkeypatch):
    locked = []
    while_thinking(monkeypatch, lambda: locked.append(is_locked(club)))
    game.play_until(lambda state: state.turn == 3)
    assert locked and not any(locked)


def test_one_mail_holds_the_receipt_and_the_captains_turn_even_after_a_restart(club, game):
    before = len(club.mail_to("Red"))
    handle_only(game, "Red", ["chart", "history", "games", *game.scripted("Red").orders()])
    assert game.state.mover == "Blue"
    reporter = Collector()
    club.judge = Judge(club.config, lambda: club.now, reporter=reporter)
    club.tick()
    (mail,) = club.mail_to("Red")[before:]
    report = reporter.reports[mail.key]
    receipt = report.receipt
    assert (game.state.turn, report.view.question.seat) == (3, "Red")
    assert mail.message["Auto-Submitted"] == "auto-replied"
    assert {line.fate for line in receipt.understood} <= {"done", "held"} and len(receipt.understood) > 3
    assert [(x.title, bool(x.blocks), bool(x.story)) for x in receipt.answers] == [
        ("chart", True, False),
        ("history", False, True),
        ("games", False, False),
    ]


@pytest.mark.parametrize("command", ["freeze because so", "replace Blue with blue@example.org because so"])
def test_the_captains_moves_are_dropped_if_the_game_has_moved(club, game, monkeypatch, command):
    game_id, heads = handle_only(game, "Red", game.scripted("Red").orders()), []

    def head():
        with club.database.reading() as session:
            return club.open(session, game.name).state.log.head_hash

    def interfere():
        handle_only(game, "gm", [command])
        heads.append(head())

    while_thinking(monkeypatch, interfere)
    club.judge.attend(club.database, game_id, None)
    assert heads == [head()]


def test_a_captain_that_fails_keeps_the_answer_back_for_a_short_time_only(club, game, monkeypatch):
    game_id = handle_only(game, "Red", game.scripted("Red").orders())
    while_thinking(monkeypatch, lambda: 1 / 0)
    for postponed in (1, 0):
        with pytest.raises(ZeroDivisionError):
            club.judge.attend(club.database, game_id, None)
        assert len(game.member("Red").delivery.postponed) == postponed
        club.now += captains.LONGEST_WAIT


def test_a_restored_game_rolls_no_die_until_it_has_a_new_seed(club, game):
    with club.database.transaction() as session:
        game_named(session, game.name).from_backup = True
        opened = club.open(session, game.name)
        with pytest.raises(RuntimeError, match="new seed"):
            opened.state.dice.roll(None, 1)
        restoring.reseed_if_restored(opened)
        assert opened.state.dice == SeededDice(bytes.fromhex(opened.row.seeds[1]), opened.row.epoch)


def test_another_games_mail_is_answered_while_the_captain_thinks(club, game):
    other = club.start("other", ["Blue", "Green"])
    status = compose_reply(other.latest("Red").raw, address_of("Blue"), "status", club.now)
    for raw in (reply(game, "Red", game.scripted("Red").orders()), status):
        club.now += timedelta(seconds=1)
        os.utime(maildir.deliver(club.config.maildir.inbox, raw), (club.now.timestamp(),) * 2)
    Daemon(club.config, club.database, club.judge, lambda: club.now).run_once()
    with club.database.reading() as session:
        recipients = session.exec(select(Outgoing.recipient).where(Outgoing.game != "").order_by(Outgoing.id))
        assert recipients.all()[-2:] == [address_of("Blue"), address_of("Red")]
    assert (game.state.turn, game.state.mover) == (3, "Red")
