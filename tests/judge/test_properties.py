"""Seeded games by mail between players who write anything at all."""

import random

import pytest
from sqlalchemy import delete

from adjudicator.demo.scribe import _order as order_for
from adjudicator.log import line_of_play
from adjudicator.orders import parse
from adjudicator.reports import sheet
from adjudicator.rules import LANDS, Game, pending, replay
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.ruleset import STANDARD
from adjudicator.store.games import Snapshot

WILD = (
    """
split {legion}: {name} {name}|roll|mulligan|move {legion}|move {legion} to {land}
teleport {legion} to {land}|move {legion} muster best|muster {legion} {name}|muster {legion} best
muster {legion} none|muster none|engage {land}|flee|fight|accept|reject|propose {legion} wins losing {name}
propose {legion} wins|enter {name} at {hex}|move {hex} to {hex}|move {name} to {hex}|abandon {name}|hold
done|done|undo|undo|undo all|summon Angel|summon Angel from {legion} at {hex}|summon none
reinforce {name} at {hex}|reinforce none|strike {hex} at {hex}|strike {name} at {name}
strike {hex} at {hex} or {hex} carry {hex}|carry {name}|carry none|strike {hex} at {hex} needing 6
acquire Angel|acquire none|take 1|give {legion}|strike back:|maneuver:|strikes:
if roll 1, 2, 3: move {legion}|if roll 4, 5, 6: done|if {hex} slain: done
if {name} stands: strike {hex} at {hex}|auto muster|auto muster off|auto strike|auto strike off|auto roll
auto roll off|auto acquire|auto carry off|auto flee all over 2x|auto flee off|auto battle|status
plan;roll;end|plan;if roll 1: move {legion} muster best;end
""".strip()
    .replace("\n", "|")
    .split("|")
)
RARE = ["concede", "propose both die"]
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


class Scrawler:
    """Fills the blanks of an order with things that are near enough to be right now and then."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def wild(self, state, seat):
        pieces = state.battle.pieces if state.battle else ()
        own = [x.marker for x in state.legions_of(seat)]
        blanks = {
            "{legion}": own * 4 + list(state.legions),
            "{name}": [x.name for x in pieces]
            or [x for m in own for x in state.contents[m]]
            or [*STANDARD.characters],
            "{land}": [x.land for x in state.legions.values()] + self.random.sample(list(LANDS), 3),
            "{hex}": [x.hex for x in pieces if x.hex] * 6 + list(HEXES),
        }
        text = self.random.choice(WILD * 3 + RARE)
        for blank, choices in blanks.items():
            while blank in text:
                text = text.replace(blank, str(self.random.choice(choices)), 1)
        return text.split(";")

    def legal(self, view):
        actions = pending(view).actions
        attacks = [x for x in actions if getattr(x, "side", None)]
        return str(order_for(view, self.random.choice(attacks or actions)))

    def mail(self, state, view):
        lines = []
        if view.question:
            lines = self.random.choice([sheet(view), [self.legal(view)], [self.legal(view)], []])
        for _ in range(self.random.choice([0, 1, 1, 2]) if lines else 1):
            at = self.random.randint(0, len(lines))
            lines = [*lines[:at], "\n".join(self.wild(state, view.seat)), *lines[at:]]
        return ["preview"] * (self.random.random() < 0.1) + lines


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
    lines = sheet(game.report(seat).view)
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
def test_anything_can_be_written(stage, seed):
    assert scrawl(stage, seed, 60).strikes(), "this seed never reaches a battle"


@pytest.mark.long
@pytest.mark.parametrize("seed", [0, *range(2, 14)])
def test_anything_can_be_written_for_long(stage, seed):
    scrawl(stage, seed, 400)
