import pytest

from adjudicator.captain import choose, choose_strike
from adjudicator.rules import actions as a
from adjudicator.rules import options
from adjudicator.rules.battlelands import steps_between
from adjudicator.rules.events import Stepped
from tests.captain.positions import battle, board

BRUSH, MOUNTAINS, TOWER, TUNDRA = 3, 1000, 100, 2000


def maneuvered(view):
    """Red's pieces once the captain has ended its maneuver."""
    while not isinstance(action := choose(view, 0), a.EndManeuver):
        origin = getattr(action, "origin", "")
        name = view.fight.at(origin).name if origin else action.character
        Stepped("Red", name, origin, action.hex).apply(view)
    return view.fight.of(view.fight.active)


@pytest.mark.parametrize("land", [1, BRUSH, MOUNTAINS, TOWER, TUNDRA])
@pytest.mark.parametrize("attacking", [True, False])
def test_a_whole_legion_gets_in(land, attacking):
    red = "Titan Cyclops Cyclops Troll Lion Lion Centaur"
    view = battle(
        "maneuver", red, "Ogre:D6" if attacking else "Ogre", attacking=attacking, land=land, round=1
    )
    assert all(piece.hex for piece in maneuvered(view))


def test_the_titan_runs_from_enemies_that_could_slay_it():
    view = battle("maneuver", "Titan:D4", "Serpent:D2 Serpent:C2", attacking=False)
    (titan,) = maneuvered(view)
    assert min(steps_between(titan.hex, hex) for hex in ("D2", "C2")) > 3


def test_the_titan_leaves_bait_alone_when_slaying_it_would_let_an_enemy_through():
    view = battle("maneuver", "Titan Cyclops Cyclops Cyclops", "Centaur:D3 Titan:D4", round=1)
    titan = next(piece for piece in maneuvered(view) if piece.name == "Titan")
    assert steps_between(titan.hex, "D3") > 1


def test_an_attacker_closes_in_before_time_runs_out():
    (titan,) = maneuvered(battle("maneuver", "Titan:D1", "Cyclops:D5", round=7))
    assert steps_between(titan.hex, "D5") == 1


def test_it_gangs_up_on_the_enemy_titan():
    view = battle("maneuver", "Lion:D1 Lion:C1 Lion:E1", "Titan:D3 Ogre:B3")
    assert [steps_between(piece.hex, "D3") for piece in maneuvered(view)] == [1, 1, 1]


def test_a_native_awaits_a_flyer_in_the_brambles():
    view = battle("maneuver", "Cyclops:E4", "Griffon:D2", attacking=False, land=BRUSH)
    (cyclops,) = maneuvered(view)
    assert view.fight.land.ground[cyclops.hex] == "bramble"


def test_a_stranger_gets_out_of_the_drift():
    view = battle("maneuver", "Lion:E4", "Ogre:D1", attacking=False, land=TUNDRA)
    (lion,) = maneuvered(view)
    assert view.fight.land.ground[lion.hex] == "plain"


def test_a_rangestriker_moves_up_for_a_shot():
    view = battle("maneuver", "Hydra:D6 Troll:C1", "Lion:D1:2", attacking=False)
    hydra, _ = maneuvered(view)
    (blow,) = options.strikes(view.fight)[hydra.hex]["D1"]
    assert blow.ranged


def test_it_summons_an_angel():
    view = battle("maneuver", "Hydra:D2", "Lion:D5", Rd02=(20, "Angel Ogre"))
    view.change_battle(offer="summon")
    assert choose(view, 0) == a.Summon("Red", "Angel", "Rd02")


def test_it_leaves_a_threatened_titan_its_angel():
    others = {"Rd02": (20, "Titan Angel Ogre"), "Bu02": (19, "Lion Lion Lion")}
    view = battle("maneuver", "Hydra:D2", "Lion:D5", **others)
    view.change_battle(offer="summon")
    assert choose(view, 0) == a.Decline("Red", "summon")


def test_it_reinforces():
    view = battle("maneuver", "Lion:D5 Lion:D4", "Ogre:D1", attacking=False, round=4)
    view.change_battle(offer="reinforce")
    assert choose(view, 0) == a.Reinforce("Red", "Ranger", ("Lion", "Lion"))


def test_it_strikes_the_titan_before_anything_else():
    assert choose_strike(battle("strike", "Hydra:D3", "Ogre:D2 Titan:D4")).target == "D4"


def test_it_finishes_off_the_wounded():
    assert choose_strike(battle("strike", "Lion:D3", "Troll:D2 Troll:D4:6")).target == "D4"


def test_it_declares_a_weaker_strike_to_keep_a_carry_open():
    view = battle("strike", "Colossus:D3", "Ogre:D2:5 Archangel:D4")
    assert choose_strike(view) == a.Strike("Red", "D3", "D2", 10, 4)


def test_it_carries_to_where_the_hits_slay():
    view = battle("carry", "Hydra:D3", "Ogre:D2:6 Troll:D4 Lion:C3:3")
    view.change_battle(spare_hits=2, carry_to=("C3", "D4"))
    assert choose_strike(view) == choose(view, 0) == a.Carry("Red", "C3")


def test_a_rangestrike_is_not_owed():
    view = battle("strike", "Ranger:D1", "Ogre:D3")
    assert choose_strike(view) == a.Strike("Red", "D1", "D3")
    assert choose_strike(view, owed_only=True) is None


def test_there_is_no_strike_outside_the_seats_own_strike_phase():
    assert choose_strike(board("move")) is None
    assert choose_strike(battle("maneuver", "Lion:D3", "Ogre:D2")) is None
    assert choose_strike(battle("strike_back", "Lion:D3", "Ogre:D2")) is None
