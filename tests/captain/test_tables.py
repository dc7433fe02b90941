"""The engine's tables, and its imagined moves, say what the rules do."""

import random

import pytest
from adjudicator.captain._engine import ffi, lib

from adjudicator.captain.ground import INDEX, ground_of
from adjudicator.captain.levels import QUICK
from adjudicator.captain.maneuvers import plan
from adjudicator.captain.stakes import stakes
from adjudicator.captain.tables import tables_of
from adjudicator.captain.worlds import Worlds
from adjudicator.rules import BATTLELANDS, CHARACTERS, LANDS, Piece, options, targets
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.lookahead import moved
from adjudicator.rules.maneuvering import can_stand
from adjudicator.rules.position import Battle
from adjudicator.rules.ruleset import STANDARD, RuleSet
from tests.captain.positions import board


@pytest.mark.parametrize("terrain", BATTLELANDS)
def test_strikes_and_shots_agree_with_the_rules(terrain):
    land, chance, tables = BATTLELANDS[terrain], random.Random(terrain), tables_of(STANDARD)
    ground, names = ground_of(tables, land), chance.sample(list(CHARACTERS), 8)
    ground.prepare(names, names)
    for _ in range(300):
        (name, enemy), (here, there) = chance.choices(names, k=2), chance.sample(list(HEXES), 2)
        piece = Piece("attacker", name, 8, here)
        blow = targets(land, [piece, Piece("defender", enemy, 5, there)], piece, True).get(there)
        found = [
            (dice + blows.extra_dice[INDEX[here]][INDEX[there]], number)
            for dice, by_kinds in ((8, ground.compiled.strikes), (4, ground.compiled.shots))
            if (blows := by_kinds[tables.kinds[name]][tables.kinds[enemy]])
            if (number := blows.number[INDEX[here]][INDEX[there]])
        ]
        assert found == ([(blow.dice, max(1, blow.number))] if blow else [])


@pytest.mark.parametrize("terrain", BATTLELANDS)
def test_every_planned_maneuver_can_be_walked(terrain):
    land, chance = BATTLELANDS[terrain], random.Random(terrain)
    names, steps = chance.sample(list(CHARACTERS), 5), 0
    for _ in range(20):
        places = zip(["attacker"] * 6 + ["defender"] * 3, chance.sample(list(HEXES), 9), strict=True)
        pieces = [(side, chance.choice(names), hex) for side, hex in places]
        standing = tuple(Piece(side, x, 6, hex * can_stand(land, x, hex)) for side, x, hex in pieces)
        battle = Battle(terrain, "bottom", standing, half=4)
        for piece, hex in plan(battle, stakes(0, 0.2, 0.2), QUICK).steps:
            assert hex in options.reach(battle, piece)
            battle, steps = moved(battle, piece, hex), steps + 1
        assert not any(options.reach(battle, x) for x in battle.outside("attacker"))
    assert steps > 20


@pytest.mark.parametrize("roll", range(1, 7))
def test_imagined_moves_agree_with_the_rules(roll):
    chance, moves = random.Random(roll), ffi.new("Move[]", lib.MOST_LANDS)
    for _ in range(30):
        lands = [100, *chance.sample([x for x in LANDS if x != 100], 19)]
        legions = {f"{('Rd', 'Bu')[n % 2]}{n // 2 + 1:02}": (x, "Ogre") for n, x in enumerate(lands)}
        view = board("move", roll=roll, score=400, **legions | {"Rd01": (100, "Titan Ogre")})
        worlds = Worlds(view, "Red", None, 1)
        for legion in view.legions_of("Red"):
            count = lib.imagined_moves(worlds.player, worlds.compiled, worlds.legions[legion.marker], moves)
            routes = options.routes(view, legion)
            imagined = {list(LANDS)[x.land]: x.teleports for x in moves[0:count]}
            assert imagined == dict.fromkeys(routes.teleports, True) | dict.fromkeys(routes.moves, False)


def test_a_character_is_read_by_its_traits_and_not_by_its_name():
    renamed = RuleSet(STANDARD.text.replace("Cyclops", "Yeti").replace("Ranger", "Scout"))
    ours, theirs = (tables_of(x) for x in (STANDARD, renamed))
    assert ours.kinds["Cyclops"] == theirs.kinds["Yeti"]
    assert bytes(ffi.buffer(ours.compiled)) == bytes(ffi.buffer(theirs.compiled))


def test_a_rule_set_too_large_for_the_tables_is_refused():
    data = STANDARD.data
    data["characters"] |= {f"Ogre {n}": data["characters"]["Ogre"] for n in range(lib.MOST_KINDS)}
    with pytest.raises(ValueError, match=f"at most {lib.MOST_KINDS} characters and {lib.MOST_LANDS} lands"):
        RuleSet.of(data)
