"""Over whole games, nothing that a seat or the public deduces is ever wrong."""

import hashlib
import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from adjudicator.captain import choose
from adjudicator.fog import Witness
from adjudicator.fog.deduction import Ledger
from adjudicator.fog.witness import may_know
from adjudicator.rules import CHARACTERS, LANDS, Game, Refusal, SeededDice, begin, decide, pending
from adjudicator.rules import actions as a
from adjudicator.rules import events as e
from adjudicator.rules.markers import COLOURS
from adjudicator.rules.referee.start import begin_from
from adjudicator.rules.ruleset import STANDARD
from adjudicator.rules.setup import setup_of
from tests.support.games import Table

LEDGER = TypeAdapter(Ledger)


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


def assert_true(witness, game):
    knowledge = witness.ledger.knowledge(witness.view)
    assert list(knowledge.certain) == list(game.legions)
    for marker, names in knowledge.certain.items():
        assert Counter(names) <= Counter(game.contents[marker])
    for pool in knowledge.pools:
        held = Counter(name for marker in pool.legions for name in game.contents[marker])
        singly = Counter(name for marker in pool.legions for name in knowledge.certain[marker])
        assert singly < Counter(pool.characters) <= held


def assert_accounted_for(ledger, game):
    """Each character on the board is written once in each tree, and nothing else is kept."""
    assert sorted(marker for family in ledger.families for marker in family[0].legions) == sorted(
        game.legions
    )
    for family in ledger.families:
        markers = family[0].legions
        assert len(family) <= max(2, len(markers))
        for tree in family:
            written = sorted(name for part in tree.walk() for name in part.characters)
            assert written == sorted(name for marker in markers for name in game.contents[marker])
            assert len(list(tree.walk())) <= 2 * len(markers)


def check(moments):
    """Gives the kinds of event that were met."""
    kinds, checked = set(), {}
    for event, game, witnesses in moments:
        kinds.add(type(event))
        if isinstance(event, e.LegionSplit | e.ArmyCorrected) or not game.turn:
            continue  # Only the next event says how the game's own contents were divided.
        contents = dict(game.contents)
        for seat, witness in witnesses.items():
            if checked.get(seat) != (witness.ledger, contents):
                checked[seat] = witness.ledger.copy(), contents
                assert_true(witness, game)
                assert_accounted_for(witness.ledger, game)
    return kinds


@pytest.mark.slow
def test_it_is_never_wrong_whatever_happens():
    kinds = set()
    for seed in range(7):
        kinds |= check(play(seed, 4, "twins" if seed % 2 else "standard", 1500))
    assert kinds >= {
        *(e.Acquired, e.BattleBegan, e.CharacterAdded, e.CharacterRemoved, e.Eliminated, e.GameEnded),
        *(e.HandedOver, e.Reinforced, e.Rejoined, e.SentBack, e.Summoned),
        *(e.ArmyCorrected, e.LegionCreated, e.LegionRemoved),
    }


@pytest.mark.parametrize("seed", seeds(1, 20))
def test_it_is_never_wrong_in_a_game_that_is_brought_over(seed):
    variant = "standard" if seed % 2 else "twins"
    game, witnesses = next(x[1:] for x in play(seed, 4, variant, 3000, 0, 0) if x[1].turn == 6)
    shown = witnesses[None].ledger.knowledge(witnesses[None].view).certain
    assert {e.PositionSet, e.Mustered} <= check(play(seed, 4, variant, 200, setup=setup_of(game, shown)))


@pytest.mark.long
@pytest.mark.parametrize("seed", range(100, 130))
@pytest.mark.parametrize(("players", "variant"), [(2, "standard"), (6, "standard"), (4, "twins")])
def test_it_is_never_wrong_in_many_games(seed, players, variant):
    assert e.Mustered in check(play(seed, players, variant, 3000, whim=(0.02, 0.3, 0.9)[seed % 3]))


def test_a_ledger_goes_on_from_a_snapshot_and_leaves_its_copies_alone():
    table, saved = Table(3, 3), []
    while not table.game.result and len(table.entries) < 150:
        table.do(table.random_action())
        for witness in table.witnesses.values():
            stored = LEDGER.dump_json(witness.ledger)
            assert LEDGER.validate_json(stored) == witness.ledger
            witness.ledger = LEDGER.validate_json(stored)
            saved.append((witness.ledger.copy(), stored))
    assert len({stored for _, stored in saved}) > 20
    assert all(LEDGER.dump_json(ledger) == stored for ledger, stored in saved)


def test_other_processes_deduce_the_same():
    script = (
        "from tests.fog.test_deduction_games import play\n"
        "for _, _, witnesses in play(1, 4, 'twins', 120, whim=0.9):\n"
        "    print(witnesses[None].ledger, witnesses[None].ledger.knowledge(witnesses[None].view))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=Path(__file__).parents[2],
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
        )
        for hash_seed in "12"
    )
    assert b"Pool(" in first
    assert first == second
