"""Choices that any sound training gets right. Close ones are left to the benchmarks."""

from dataclasses import replace

import pytest

from adjudicator.captain import choose
from adjudicator.captain.worlds import chances
from adjudicator.fog import Knowledge
from adjudicator.rules import actions as a
from adjudicator.rules.position import Question, Spoils, Terms
from adjudicator.rules.ruleset import STANDARD
from tests.captain.positions import battle, board, engagement

STRONG = "Hydra Hydra Serpent Serpent Giant Giant Dragon"
FAR_TITAN = (122, "Titan Angel Ogre Ogre")
TITANS = {
    "Rd09": (30, "Titan Angel Hydra Hydra Ranger Ranger"),
    "Bu09": (12, "Titan Angel Hydra Ranger Ranger"),
}
"""They give a built engagement an open game around it."""


def test_a_seat_that_is_not_asked_gets_an_error():
    with pytest.raises(ValueError, match="not waiting"):
        choose(replace(board("split"), question=None), 0)


def test_the_chances_add_up_and_favour_the_stronger_seat():
    found = chances(board("split", Rd01=(3, "Titan Hydra Hydra Giant Ranger"), Bu01=FAR_TITAN))
    assert sum(found.values()) == pytest.approx(1) and found["Red"] > 0.7


def test_the_secret_varies_the_opening_split():
    start = " ".join(STANDARD.starting_legion)
    view = board("split", turn=1, Rd01=(100, start), Bu01=(400, start))
    assert len({choose(view, secret, quick=True).characters for secret in range(100)}) >= 6


def test_a_full_legion_sheds_its_weakest_to_muster_again():
    full = (3, "Behemoth Behemoth Cyclops Gorgon Gorgon Gargoyle Gargoyle")
    view = board("split", Rd01=full, Rd02=(30, "Titan Angel Ranger Ranger Troll"), Bu09=TITANS["Bu09"])
    assert choose(view, 0).characters.count("Gargoyle") == 2


@pytest.mark.parametrize(("roll", "rejected"), [(2, True), (3, False)])
def test_it_takes_a_mulligan_when_its_legions_could_not_muster(roll, rejected):
    halves = {"Rd01": (100, "Titan Gargoyle Gargoyle Ogre"), "Rd02": (100, "Angel Centaur Centaur Ogre")}
    blue = {"Bu01": (400, "Titan Gargoyle Gargoyle Ogre"), "Bu02": (400, "Angel Centaur Centaur Ogre")}
    assert isinstance(choose(board("move", turn=1, roll=roll, **halves, **blue), 0), a.Mulligan) == rejected


@pytest.mark.parametrize(("pair", "land"), [("Gargoyle", 3), ("Ogre", 41), ("Centaur", 101)])
def test_it_moves_to_where_it_can_climb_a_ladder(pair, land):
    view = board("move", roll=1, Rd01=(100, f"Titan {pair} {pair}"), Bu01=FAR_TITAN)
    assert choose(view, 0) == a.Move("Red", "Rd01", land)


def test_the_titan_gives_up_a_muster_to_keep_out_of_reach():
    view = board("move", roll=1, Rd01=(100, "Titan Gargoyle Gargoyle"), Bu01=(2, STRONG), Bu02=FAR_TITAN)
    assert choose(view, 0).land != 3


def attacks(view, knowledge=None):
    """Whether Rd01, in Tower 100 with a roll of 1, goes for Brush 3."""
    return choose(view, 0, knowledge) == a.Move("Red", "Rd01", 3, "right")


@pytest.mark.parametrize(("enemy", "is_weaker"), [("Lion Lion Troll Ranger", True), (STRONG, False)])
def test_it_attacks_only_when_stronger(enemy, is_weaker):
    view = board(
        "move", roll=1, Rd01=(100, "Titan Hydra Hydra Ranger Angel"), Bu01=(3, enemy), Bu09=TITANS["Bu09"]
    )
    assert attacks(view) == is_weaker


def test_it_heeds_what_the_seat_has_deduced():
    view = board(
        "move", roll=1, Rd01=(100, "Titan Angel Warlock"), Bu01=(3, "Colossus Colossus"), Bu02=FAR_TITAN
    )
    view.supply["Centaur"] -= 20
    deduced = Knowledge({"Bu01": view.contents.pop("Bu01")})
    assert attacks(view) and not attacks(view, deduced)


def test_a_leader_does_not_stake_its_titan_on_an_even_battle():
    even = "Titan Angel Ranger Ranger Troll"
    view = board(
        "move", roll=1, Rd01=(100, even), Bu01=(3, even), Rd02=(30, "Hydra Hydra Ranger Ranger Troll")
    )
    while not isinstance(action := choose(view, 0), a.EndMoves):
        assert not action.side
        view.change_legion(action.legion, land=action.land, moved=True)


def titan_at_400():
    legion = (3, "Titan Hydra Hydra Serpent Serpent Giant Giant")
    return board("move", roll=6, score=400, Rd01=legion, Bu01=FAR_TITAN)


def test_it_finishes_by_titan_teleport():
    action = choose(titan_at_400(), 0)
    assert action == a.Teleport("Red", "Rd01", 122, "Titan", action.side)


def test_a_stand_in_does_not_attack_with_the_titan():
    assert choose(titan_at_400(), 0, standing_in=True).side is None


def test_a_stand_in_gives_up_another_legion_sooner_than_attack_with_the_titan():
    view = board(
        "move",
        roll=1,
        Rd01=(3, "Titan Hydra Hydra Serpent Serpent"),
        Bu01=(4, "Titan"),
        Bu02=(100, "Ogre"),
        Rd02=(102, "Ogre Ogre"),
        Bu03=(101, STRONG),
    )
    assert choose(view, 0).legion == "Rd01"
    assert choose(view, 0, standing_in=True).legion == "Rd02"


def test_a_stand_in_attacks_with_the_titan_when_the_rules_force_it():
    view = board("move", roll=1, Rd01=(102, "Titan Ogre"), Bu01=(101, STRONG))
    assert choose(view, 0, standing_in=True) == a.Move("Red", "Rd01", 101, "left")


def test_it_musters_the_big_creature():
    view = board("muster", Rd01=(1000, "Titan Dragon Dragon Lion Lion"), Bu09=TITANS["Bu09"])
    view.change_legion("Rd01", moved=True)
    assert choose(view, 0) == a.Muster("Red", "Rd01", "Colossus", ("Dragon", "Dragon"))


@pytest.mark.parametrize(
    ("red", "alone", "standing_in"),
    [
        ("Ogre Centaur", a.Flee, a.Flee),
        ("Angel", a.Concede, a.Fight),
        ("Titan Centaur", a.Fight, a.Fight),
        (STRONG, a.Fight, a.Fight),
    ],
)
def test_what_it_does_when_attacked(red, alone, standing_in):
    view = engagement(
        "fight", red, STRONG, **{x: TITANS[x] for x in ["Bu09", *["Rd09"] * ("Titan" not in red)]}
    )
    assert choose(view, 0) == alone("Red")
    assert choose(view, 0, standing_in=True) == standing_in("Red")


@pytest.mark.parametrize(
    ("winner", "losses", "answer"),
    [
        ("Rd01", (), a.Accept),
        ("Rd01", ("Giant", "Hydra", "Hydra"), a.Reject),
        ("Bu01", (), a.Reject),
        (None, (), a.Reject),
    ],
)
def test_it_accepts_only_terms_that_beat_the_battle_and_never_as_a_stand_in(winner, losses, answer):
    view = engagement("terms", "Hydra Hydra Giant Ogre", "Hydra Lion Lion", attacking=True, **TITANS)
    view.change_engagement(terms=Terms("Blue", winner, losses))
    assert choose(view, 0) == answer("Red")
    assert choose(view, 0, standing_in=True) == a.Reject("Red")


@pytest.mark.parametrize(("own", "enemy", "accepts"), [("", ":9", False), (":9", "", True)])
def test_in_a_battle_it_weighs_terms_by_the_wounds(own, enemy, accepts):
    view = battle("maneuver", f"Hydra:D2{own} Hydra:C2{own}", f"Hydra:D5{enemy} Hydra:E4{enemy}", **TITANS)
    view.change_engagement(terms=Terms("Blue", None))
    assert isinstance(choose(view, 0), a.Accept) == accepts


def test_it_takes_the_archangel_first():
    view = engagement("spoils", "Titan Hydra", "")
    view.change_engagement(resolved=True, spoils=Spoils("Red", "Rd01", ("Angel", "Archangel"), False, True))
    assert choose(view, 0) == a.Acquire("Red", "Archangel")


def test_in_twins_it_takes_all_that_it_may_and_gives_its_best():
    reds = {"Rd01": (1, "Titan Hydra"), "Rd02": (2, "Ogre"), "Rd03": (3, "Giant"), "Rd04": (4, "Hydra")}
    view = replace(board("give", **reds), variant="twins", teams=(("Red", "Blue"),), taking=2)
    assert choose(view, 0) == a.Give("Red", ("Rd03", "Rd04"))
    assert choose(replace(view, seat="Blue", question=Question("Blue", "take")), 0) == a.Take("Blue", 2)
