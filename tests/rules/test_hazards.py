"""The rulings of H2 to H7, which the reference positions leave out or take on trust."""

from itertools import permutations

import pytest

from adjudicator.rules import BATTLELANDS, Blow, blows, reach, targets
from adjudicator.rules import actions as a
from adjudicator.rules import events as e
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.sight import lines_from
from tests.rules.scenes import Scene, pieces


def shots(terrain, attackers, defenders):
    """The first attacker's targets, as (dice, number)."""
    everybody = pieces("attacker", attackers) + pieces("defender", defenders)
    return {hex: x[:2] for hex, x in targets(BATTLELANDS[terrain], everybody, everybody[0], True).items()}


def strikes(terrain, attacker, defenders):
    """The strikes that can be declared on the first defender."""
    everybody = pieces("attacker", attacker) + pieces("defender", defenders)
    return blows(BATTLELANDS[terrain], everybody, everybody[0], everybody[1])


def test_a_walker_cannot_go_down_a_cliff_and_a_flier_can():
    walker, flier = (pieces("attacker", f"{name} D4, Ogre C4, Ogre E3") for name in ("Troll", "Wyvern"))
    assert {"C3", "D3"}.isdisjoint(reach(BATTLELANDS["Desert"], "bottom", walker, walker[0]))
    assert {"C3", "D3"} <= set(reach(BATTLELANDS["Desert"], "bottom", flier, flier[0]))


def test_nothing_shelters_a_native_from_a_warlock():
    assert shots("Brush", "Warlock C2", "Cyclops C4") == {"C4": (2, 2)}
    assert shots("Brush", "Ranger C2", "Cyclops C4") == {"C4": (2, 3)}
    assert shots("Mountains", "Warlock D6", "Dragon D4") == {"D4": (2, 3)}
    assert shots("Mountains", "Ranger D6", "Dragon D4") == {"D4": (2, 4)}


def test_only_a_warlock_shoots_a_neighbour_across_a_cliff():
    assert shots("Desert", "Warlock D3", "Lion D4") == {"D4": (2, 3)}
    assert shots("Desert", "Ranger D3", "Lion D4") == {}


def test_a_shot_takes_the_better_of_two_open_paths():
    # From C1 to D3 the way is by C2 or by the bramble on D2.
    assert shots("Brush", "Ranger C1", "Lion D3") == {"D3": (2, 3)}
    assert shots("Brush", "Ranger D3", "Lion C1") == {"C1": (2, 3)}
    assert shots("Brush", "Ranger C1, Ogre C2", "Lion D3") == {"D3": (2, 4)}


def test_three_slopes_need_one_held_at_each_end():
    assert "D4" in shots("Mountains", "Ranger F1", "Dragon D4")
    assert shots("Mountains", "Ranger F4", "Lion F1") == {}


def test_a_shot_may_cross_two_slopes_of_which_one_is_held():
    assert "A3" in shots("Mountains", "Ranger C5", "Lion A3")
    assert shots("Mountains", "Ranger E4", "Lion E2") == {}


@pytest.mark.parametrize("terrain", BATTLELANDS)
def test_sight_is_mutual(terrain):
    for one, other in permutations(HEXES, 2):
        there, back = (
            lines_from(BATTLELANDS[terrain], one).get(other, ()),
            lines_from(BATTLELANDS[terrain], other).get(one, ()),
        )
        assert {line.blockers for line in there} == {line.blockers for line in back}


def test_dice_are_given_up_for_an_enemy_that_is_easier_to_hit():
    assert strikes("Mountains", "Ogre E3", "Centaur E2, Troll E4") == [
        Blow(7, 6),
        Blow(6, 6, carry_to=("E4",)),
    ]


def test_the_number_is_raised_for_an_enemy_that_allows_more_dice():
    found = strikes("Mountains", "Lion E3", "Ogre E4 5, Centaur E2")
    assert found == [Blow(5, 3), Blow(5, 5, carry_to=("E2",))]


def test_dice_and_number_can_be_given_up_for_two_different_enemies():
    assert strikes("Desert", "Lion D4", "Ogre C4 5, Centaur E3, Troll D5") == [
        Blow(7, 3),
        Blow(7, 5, carry_to=("E3",)),
        Blow(5, 3, carry_to=("D5",)),
        Blow(5, 5, carry_to=("D5", "E3")),
    ]


def test_a_strike_down_a_wall_carries_to_an_enemy_on_the_level():
    assert strikes("Tower", "Angel C3", "Centaur C2, Lion C4") == [Blow(6, 3, carry_to=("C4",))]


def test_nothing_carries_up_a_dune_from_a_target_that_is_not():
    assert strikes("Desert", "Lion C4", "Centaur C3, Centaur D4") == [Blow(5, 5)]
    assert strikes("Desert", "Lion C4", "Centaur D5, Centaur D4") == [Blow(5, 5, carry_to=("D4",))]


def test_every_die_hits_down_a_wall_at_skill_two():
    assert shots("Tower", "Angel C3", "Ogre C2") == {"C2": (6, 1)}


def test_drift_hurts_strangers_of_both_sides_and_one_that_it_slays_still_strikes():
    scene = Scene.battle("Centaur C4 2, Ogre F4", "Lion D3, Troll C5", "Tundra").strike_phase()
    assert [(x.hex, x.slain) for x in scene.seen(e.Drifted)] == [("C4", True), ("D3", False)]
    assert [x.hex for x in scene.seen(e.Struck)] == ["C4"]
    assert scene.holds("Rd01", "Ogre")


def test_a_rangestriker_beside_a_slain_enemy_cannot_shoot():
    scene = Scene.battle("Ranger D3, Ogre C4", "Centaur D4 2, Lion D1")
    scene.do(a.EndManeuver("Red"), a.Strike("Red", "C4", "D4"), face=6)
    assert scene.asked == ("Green", "strike_back")


def test_a_declared_strike_rolls_fewer_dice_and_carries():
    scene = Scene.battle("Ogre E3", "Centaur E2, Troll E4", "Mountains").do(a.EndManeuver("Red"))
    assert scene.refusal(a.Strike("Red", "E3", "E2", dice=5)).rule == "7.6"
    scene.do(a.Strike("Red", "E3", "E2", dice=6), a.Carry("Red", "E4"), face=6)
    assert scene.game.fight.at("E4").hits == 3
