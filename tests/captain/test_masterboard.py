from dataclasses import replace

import pytest

from adjudicator.captain import choose
from adjudicator.fog import Knowledge
from adjudicator.rules import LANDS
from adjudicator.rules import actions as a
from adjudicator.rules.position import Question, Spoils, Terms
from adjudicator.rules.ruleset import STANDARD
from tests.captain.positions import board, engagement

STRONG = "Hydra Hydra Serpent Serpent Giant Giant Dragon"
FAR_TITAN = (122, "Titan Angel Ogre Ogre")


def test_a_seat_that_is_not_asked_gets_an_error():
    with pytest.raises(ValueError, match="not waiting"):
        choose(replace(board("split"), question=None), 0)


def test_the_secret_varies_the_opening_split():
    view = board("split", turn=1, Rd01=(100, " ".join(STANDARD.starting_legion)))
    assert len({choose(view, secret).characters for secret in range(100)}) == 12


def test_the_secret_varies_later_splits():
    view = board("split", Rd01=(3, "Titan Cyclops Cyclops Cyclops Gargoyle Ogre Centaur"), Bu01=FAR_TITAN)
    assert len({choose(view, secret).characters for secret in range(30)}) > 1


def test_a_full_legion_sheds_its_weakest_to_muster_again():
    view = board("split", Rd01=(3, "Titan Behemoth Behemoth Cyclops Cyclops Ogre Centaur"), Bu01=FAR_TITAN)
    assert choose(view, 0) == a.Split("Red", "Rd01", ("Centaur", "Ogre"))


@pytest.mark.parametrize(("score", "splits"), [(300, True), (400, False)])
def test_the_titans_legion_stays_whole_if_it_cannot_get_out_of_reach(score, splits):
    view = board(
        "split",
        Rd01=(3, "Titan Behemoth Behemoth Cyclops Cyclops Cyclops Gorgon"),
        Bu01=(122, "Titan Angel Ranger Ranger Ranger Troll"),
    )
    view.change_seat("Blue", score=score)
    assert isinstance(choose(view, 0), a.Split) == splits


@pytest.mark.parametrize(("roll", "rejected"), [(2, True), (1, False)])
def test_it_takes_a_mulligan_when_a_legion_could_not_muster(roll, rejected):
    halves = {"Rd01": (100, "Titan Gargoyle Gargoyle"), "Rd02": (100, "Angel Centaur Centaur")}
    view = board("move", turn=1, roll=roll, **halves)
    assert isinstance(choose(view, 0), a.Mulligan) == rejected


@pytest.mark.parametrize(("pair", "land"), [("Gargoyle", 3), ("Ogre", 41), ("Centaur", 101)])
def test_it_moves_to_where_it_can_climb_a_ladder(pair, land):
    view = board("move", roll=1, Rd01=(100, f"Titan {pair} {pair}"), Bu01=FAR_TITAN)
    assert choose(view, 0) == a.Move("Red", "Rd01", land)


def test_the_titan_gives_up_a_muster_to_keep_out_of_reach():
    view = board("move", roll=1, Rd01=(100, "Titan Gargoyle Gargoyle"), Bu01=(2, STRONG), Bu02=FAR_TITAN)
    assert choose(view, 0).land != 3


@pytest.mark.parametrize(("enemy", "attacks"), [("Lion Lion Troll", True), (STRONG, False)])
def test_it_attacks_only_when_stronger(enemy, attacks):
    view = board("move", roll=1, Rd01=(100, "Hydra Hydra Giant Giant Angel"), Bu01=(3, enemy))
    assert (choose(view, 0).land == 3) == attacks


def test_it_heeds_what_the_seat_has_deduced():
    view = board("move", roll=1, Rd01=(100, "Angel Angel Warlock"), Bu01=(3, "Serpent Serpent"))
    view.seats["Blue"] = replace(view.seats["Blue"], has_titan=False)
    view.supply["Centaur"] -= 20
    deduced = Knowledge({"Bu01": view.contents.pop("Bu01")})
    assert choose(view, 0).land == 3
    assert choose(view, 0, deduced).land != 3


def titan_at_400():
    legion = (3, "Titan Hydra Hydra Serpent Serpent Giant Giant")
    return board("move", roll=6, score=400, Rd01=legion, Bu01=FAR_TITAN)


def test_it_finishes_by_titan_teleport():
    assert choose(titan_at_400(), 0) == a.Teleport("Red", "Rd01", 122, "Titan", "bottom")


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


@pytest.mark.parametrize(("turn", "attacks"), [(5, False), (60, True)])
def test_it_grows_bolder_as_the_game_drags(turn, attacks):
    legions = {"Rd01": (100, "Titan Hydra Hydra Giant"), "Bu01": (101, "Titan Hydra Hydra Giant")}
    assert (choose(board("move", roll=1, turn=turn, **legions), 0).land == 101) == attacks


def test_it_musters_the_big_creature():
    view = board("muster", Rd01=(1000, "Titan Dragon Dragon Lion Lion"))
    view.change_legion("Rd01", moved=True)
    assert choose(view, 0) == a.Muster("Red", "Rd01", "Colossus", ("Dragon", "Dragon"))


def test_in_a_tower_it_completes_a_pair():
    view = board("muster", Rd01=(100, "Angel Gargoyle"))
    view.change_legion("Rd01", moved=True)
    assert choose(view, 0).character == "Gargoyle"


@pytest.mark.parametrize(
    ("red", "alone", "standing_in"),
    [
        ("Ogre Centaur", a.Flee, a.Flee),
        ("Angel Centaur", a.Concede, a.Fight),
        ("Titan Centaur", a.Fight, a.Fight),
        (STRONG, a.Fight, a.Fight),
    ],
)
def test_what_it_does_when_attacked(red, alone, standing_in):
    view = engagement("fight", red, STRONG)
    assert choose(view, 0) == alone("Red")
    assert choose(view, 0, standing_in=True) == standing_in("Red")


@pytest.mark.parametrize(
    ("winner", "losses", "answer"),
    [
        ("Rd01", ("Ogre",), a.Accept),
        ("Rd01", ("Hydra", "Hydra"), a.Reject),
        ("Bu01", (), a.Reject),
        (None, (), a.Reject),
    ],
)
def test_it_accepts_only_a_cheap_win_and_never_as_a_stand_in(winner, losses, answer):
    view = engagement("terms", "Hydra Hydra Giant Ogre", "Hydra Hydra Lion", attacking=True)
    view.change_engagement(terms=Terms("Blue", winner, losses))
    assert choose(view, 0) == answer("Red")
    assert choose(view, 0, standing_in=True) == a.Reject("Red")


def test_it_takes_the_archangel_first():
    view = engagement("spoils", "Titan Hydra", "")
    view.change_engagement(resolved=True, spoils=Spoils("Red", "Rd01", ("Angel", "Archangel"), False, True))
    assert choose(view, 0) == a.Acquire("Red", "Archangel")


def test_in_twins_it_takes_all_that_it_may_and_gives_its_best():
    reds = {"Rd01": (1, "Titan Hydra"), "Rd02": (2, "Ogre"), "Rd03": (3, "Giant"), "Rd04": (4, "Hydra")}
    view = replace(board("give", **reds), variant="twins", teams=(("Red", "Blue"),), taking=2)
    assert choose(view, 0) == a.Give("Red", ("Rd03", "Rd04"))
    assert choose(replace(view, seat="Blue", question=Question("Blue", "take")), 0) == a.Take("Blue", 2)


def test_in_twins_it_keeps_out_of_its_partners_way():
    def move(partners_land):
        view = board("move", roll=1, Rd01=(100, "Titan Guardian"), Bu01=(partners_land, "Titan Ogre"))
        return choose(replace(view, variant="twins", teams=(("Red", "Blue"),)), 0).land

    usual = move(122)
    behind = next(x for x, land in LANDS.items() if x != 100 and land.exits.get(usual) == "triple")
    assert move(behind) != usual
