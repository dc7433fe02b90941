"""Seeded games by mail between players who write anything at all."""

import pytest
from sqlalchemy import delete

from adjudicator.log import line_of_play
from adjudicator.orders.reading.parser import parse
from adjudicator.reports.decision.sheets import sheet
from adjudicator.rules import Game, replay
from adjudicator.store.games import Snapshot
from tests.judge.scrawler import Scrawler

CROWD = {
    "Rd01": "100 Titan Angel Troll Troll Ranger",
    "Rd02": "3 Ogre Ogre Lion Gargoyle",
    "Rd03": "7 Angel Centaur Centaur",
    "Bu01": "200 Titan Angel Cyclops Gorgon",
    "Bu02": "4 Ogre Ogre Centaur Minotaur",
    "Bu03": "8 Lion Lion Ranger",
    "Gr01": "300 Titan Angel Warlock Troll",
    "Gr02": "5 Gargoyle Gargoyle Cyclops",
    "Gr03": "9 Centaur Centaur Ogre Lion",
}
FOURTH = {"Gd01": "400 Titan Angel Lion", "Gd02": "6 Troll Ogre Ogre", "Gd03": "2 Centaur Gargoyle"}


def check_mail(game, seat, lines):
    before, sent = game.log, len(game.club.sent)
    receipt = game.send(seat, *lines)
    after = game.log
    if lines[0] == "preview":
        assert after.head == before.head
    if receipt.refused and all(line.fate != "done" or line.order == "status" for line in receipt.understood):
        # Only what the judge did by itself on the way to the refused line can have stood.
        assert after.game == before.game or after.settled.entry > before.settled.entry
        assert not any(x.source == "order" and x.number > before.head.number for x in after.steps)
    if receipt.returned:
        assert parse(receipt.returned).orders or receipt.refused[0].number is None
    asked = after.game.question and after.game.question.seat
    for mail in game.club.sent[sent:]:
        assert ("Your move" in mail.subject) == (mail.to == f"{asked}@example.org".lower())
    if asked:
        assert game.report(asked).view.moment == after.view(asked).moment, "it has not been asked"


def check_sheet(game, seat):
    before = game.log.view(seat)
    report = game.report(seat)
    lines = sheet(report.view, auto_strike="auto strike" in report.ahead)
    assert game.report(seat).receipt or [x for x in lines if not game.latest(seat).says(x)] == []
    game.play(seat, *lines)
    after = game.log.view(seat)
    assert after.moment != before.moment or after.log > before.log or before.engagement.terms


def check_rebuilding(game):
    kept = game.log
    with game.club.database.transaction() as session:
        session.execute(delete(Snapshot))
    rebuilt = game.log
    events = (event for entry in line_of_play(game.entries()) for event in entry.events)
    assert rebuilt.game == kept.game == replay(events, Game())
    for seat in ("", *kept.game.seats):
        one, other = kept.witness(seat), rebuilt.witness(seat)
        assert (one.view, one.shown) == (other.view, other.shown)
        assert one.ledger.knowledge(one.view) == other.ledger.knowledge(other.view)


def scrawl(stage, seed, mails):
    twins = seed % 2
    options = {"seed": seed, "variant": "twins" if twins else "standard"}
    game, scrawler = stage.turn(options=options, **CROWD | (FOURTH if twins else {})), Scrawler(seed)
    stage.face = None
    for number in range(1, mails + 1):
        match = game.log
        if not match.game.question:
            break
        seat, chance = match.game.question.seat, scrawler.random.random()
        if chance < 0.25:
            check_sheet(game, seat)
        elif chance < 0.995:
            seat = scrawler.random.choice(list(match.game.seats)) if chance > 0.85 else seat
            check_mail(game, seat, scrawler.mail(match.game, match.view(seat)))
        else:
            seat = scrawler.random.choice(list(match.game.seats))
            check_mail(game, seat, ["resign"])
            check_mail(game, seat, ["confirm"])
        if number % 30 == 0:
            check_rebuilding(game)
    return game


@pytest.mark.parametrize("seed", [1])
@pytest.mark.slow
def test_anything_can_be_written(stage, seed):
    assert scrawl(stage, seed, 60).strikes(), "this seed never reaches a battle"


@pytest.mark.long
@pytest.mark.parametrize("seed", [0, *range(2, 14)])
def test_anything_can_be_written_for_long(stage, seed):
    scrawl(stage, seed, 400)
