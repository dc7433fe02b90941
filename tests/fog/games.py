"""Seeded games with random play and a GM's corrections, and every seat's witness of them."""

import hashlib
import random

import pytest

from adjudicator.captain import choose
from adjudicator.fog import Witness
from adjudicator.fog.witness import may_know
from adjudicator.rules import CHARACTERS, LANDS, Game, Refusal, SeededDice, begin, decide, pending
from adjudicator.rules import actions as a
from adjudicator.rules.markers import COLOURS
from adjudicator.rules.referee.start import begin_from
from adjudicator.rules.ruleset import STANDARD


def seeds(short, long):
    return [*range(short), *(pytest.param(n, marks=pytest.mark.long) for n in range(short, long))]


def play(seed, players, variant, actions, meddling=0.1, whim=0.3, setup=None, forgetting=True):
    """Yields each event, with the game and the witnesses just after it.

    `forgetting` lets the GM correct legions in private, after which deduction starts afresh on purpose.
    """
    dice, chance = SeededDice(hashlib.sha256(f"deduction {seed}".encode()).digest()), random.Random(seed)
    game, witnesses = Game(), {seat: Witness.of(seat) for seat in (None, *COLOURS[:players])}
    events = begin_from(setup) if setup else begin(COLOURS[:players], dice, variant)
    for _ in range(actions):
        for event in events:
            event.apply(game)
            for seat, witness in witnesses.items():
                if may_know(seat, event):
                    event.apply(witness.view)
                    witness.ledger.observe(event, STANDARD)
            yield event, game, witnesses
        if game.result:
            return
        luck, witness = chance.random(), witnesses[game.question.seat]
        if luck < meddling:
            events = decide(game, action := ruling(game, chance), dice, overruled=True)
            if isinstance(events, Refusal) or (isinstance(action, a.CorrectLegions) and not forgetting):
                events = []
        elif luck < meddling + whim:
            events = decide(game, any_action(game, chance), dice)
        else:
            events = decide(
                game, choose(witness.view, seed, witness.ledger.knowledge(witness.view), quick=True), dice
            )


def any_action(game, chance):
    actions = pending(game).actions
    kind = chance.choice(list(dict.fromkeys(map(type, actions))))
    return chance.choice([action for action in actions if type(action) is kind])


def ruling(game, chance):
    """A correction, or an order that the GM lets pass. It may well be refused."""
    legion, name = chance.choice(list(game.legions.values())), chance.choice([*CHARACTERS, *["Angel"] * 8])
    other = chance.choice(game.legions_of(legion.seat)).marker
    swapped = {legion.marker: game.contents[other], other: (*game.contents[legion.marker][1:], name)}
    free = game.seats[legion.seat].markers or [legion.marker]
    return chance.choice(
        [
            a.AddCharacter(legion.marker, name),
            a.RemoveCharacter(legion.marker, chance.choice(game.contents[legion.marker] or [name])),
            a.Muster(legion.seat, legion.marker, name),
            a.SetScore(legion.seat, chance.randrange(600)),
            a.EndMoves(game.mover),
        ]
        * 5
        + [
            a.CorrectLegions(tuple(swapped.items())),
            a.CreateLegion(free[0], chance.choice(list(LANDS)), (name, "Ogre")),
            a.DisbandLegion(legion.marker),
        ]
    )
