"""Whole games. `Table.do` raises on any illegal action."""

import contextlib

import pytest

from adjudicator.captain import choose
from adjudicator.rules import CHARACTERS, LANDS, Refusal, pending
from adjudicator.rules import actions as a
from adjudicator.rules.battlelands import HEXES
from benchmarks.captain import players as captains
from benchmarks.captain.games import wins
from tests.support.commands import under_two_hash_seeds
from tests.support.games import Table


def captains_action(table, standing_in=False, quick=True):
    witness = table.witnesses[table.game.question.seat]
    return choose(witness.view, 7, witness.ledger.knowledge(witness.view), standing_in, quick=quick)


def finishes(seed, players, variant, quick=True):
    table = Table(seed, players, variant)
    while not table.game.result and table.game.turn < 150:
        table.do(captains_action(table, quick=quick))
    return table.game.result is not None


@pytest.mark.parametrize(("players", "variant"), [(2, "standard"), (4, "twins")])
def test_captains_finish_a_game(players, variant):
    assert finishes(1, players, variant)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2, 8))
@pytest.mark.parametrize(("players", "variant"), [*((n, "standard") for n in range(2, 7)), (4, "twins")])
def test_captains_finish_many_games(seed, players, variant):
    assert finishes(seed, players, variant, quick=False)


def meddling(table):
    """A GM's correction or a seat's terms, which may well be refused."""
    pick, game = table.random.choice, table.game
    legion, hexes = pick(list(game.legions)), list(HEXES)
    return pick(
        [
            a.PlaceLegion(legion, pick(list(LANDS))),
            a.AddCharacter(legion, pick(list(CHARACTERS))),
            a.RemoveCharacter(legion, pick(game.contents[legion] or ["Ogre"])),
            a.SetScore(pick(list(game.seats)), pick(range(900))),
            a.SetHits(pick(hexes), pick(range(7))),
            a.PlacePiece(pick(hexes), pick(hexes)),
            a.Propose(game.legions[legion].seat, legion),
        ]
    )


def recklessness(table, action):
    """Whether an action is one that a stand-in has promised not to take."""
    game = table.game

    def titan_attacks(x):
        return bool(getattr(x, "side", None)) and "Titan" in game.contents[x.legion]

    if titan_attacks(action):
        return not all(titan_attacks(x) or isinstance(x, a.Mulligan) for x in pending(game).actions)
    return isinstance(action, a.Concede | a.Accept | a.Propose | a.Resign)


@pytest.mark.parametrize(
    "seed", [0, 1, 2, 3, *(pytest.param(n, marks=pytest.mark.long) for n in range(4, 60))]
)
def test_a_stand_in_picks_up_wherever_players_and_a_gm_left_off(seed):
    table = Table(seed, 4, "twins" if seed % 2 else "standard")
    while not table.game.result and len(table.entries) < 700:
        luck = table.random.random()
        if luck < 0.15:
            with contextlib.suppress(Refusal):
                table.do(meddling(table))
        elif luck < 0.45:
            table.do(table.random_action())
        else:
            action = captains_action(table, standing_in=True)
            assert not recklessness(table, action)
            table.do(action)


def test_it_leaves_the_view_as_it_was_and_needs_no_memory():
    table = Table(2)
    while not table.game.result and len(table.entries) < 300:
        view = table.view(table.game.question.seat)
        before = view.copy()
        action = choose(view, 7)
        assert view == before
        assert choose(before, 7) == action
        table.do(action)


def test_other_processes_play_the_same_game():
    script = (
        "from benchmarks.captain import games, players\n"
        "print(games.play(5, {'Red': players.full, 'Blue': players.quick}).game)"
    )
    first, second = under_two_hash_seeds(script)
    assert first == second


def test_the_easy_captain_is_easy():
    assert sum(wins(captains.easy, captains.quick, 2, "standard", number) for number in range(20)) <= 6
