"""Over whole games, nothing that a seat or the public deduces is ever wrong."""

from collections import Counter

import pytest
from pydantic import TypeAdapter

from adjudicator.fog.deduction import Ledger
from adjudicator.rules import events as e
from adjudicator.rules.setup import setup_of
from tests.fog.games import play, seeds
from tests.support.commands import under_two_hash_seeds
from tests.support.games import Table

LEDGER = TypeAdapter(Ledger)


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
    # A game of random moves may be over before its sixth turn.
    games = (play(seed + 100 * n, 4, variant, 3000, 0, 0) for n in range(3))
    game, witnesses = next(x[1:] for steps in games for x in steps if x[1].turn == 6)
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
        "from tests.fog.games import play\n"
        "for _, _, witnesses in play(1, 4, 'twins', 120, whim=0.9):\n"
        "    print(witnesses[None].ledger, witnesses[None].ledger.knowledge(witnesses[None].view))"
    )
    first, second = under_two_hash_seeds(script)
    assert b"Pool(" in first
    assert first == second
