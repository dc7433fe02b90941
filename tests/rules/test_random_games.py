"""Seeded random games, with concessions, terms, resignations, corrections and overrules thrown in."""

from collections import Counter
from typing import get_args

import pytest

from adjudicator.rules import actions as a
from adjudicator.rules.position import QuestionKind
from adjudicator.rules.referee.play import RULES
from tests.rules.rowdy import Rowdy


def play(seeds):
    tally = Counter()
    for seed in seeds:
        table = Rowdy(seed)
        try:
            table.play(steps=600)
        except Exception as error:
            error.add_note(f"seed {seed}, after {[entry.action for entry in table.entries[-4:]]}")
            raise
        tally += table.tally
    return tally


@pytest.mark.slow
def test_random_games_stay_sound():
    tally = play(range(32))
    assert {kind for kind in get_args(QuestionKind) if not tally[kind]} == set()
    assert {kind for kind in RULES if not tally[kind, False]} <= {a.Stop}


@pytest.mark.long
@pytest.mark.parametrize("first", range(1000, 3000, 200))
def test_many_more_random_games_stay_sound(first):
    tally = play(range(first, first + 200))
    assert all(tally[kind, True] for kind in (a.Move, a.Teleport, a.EndMoves, a.Muster, a.Step, a.Strike))
