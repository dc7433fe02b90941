import random
from dataclasses import replace

import pytest

from adjudicator.rules import options, threats
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Battle, Legion, Position, Seat
from adjudicator.rules.ruleset import STANDARD
from adjudicator.rules.threats import Threat

SEATS = {"Rd": "Red", "Bu": "Blue", "Gr": "Green", "Gd": "Gold"}


def board(score=0, teams=(), **lands):
    return Position(
        turn=5,
        teams=teams,
        seats={name: Seat(name, 100, (), score) for name in SEATS.values()},
        legions={marker: Legion(marker, SEATS[marker[:2]], land, 3) for marker, land in lands.items()},
    )


def battle(terrain, attackers, defenders, half=2):
    pieces = [
        Piece(side, name, STANDARD.power_of(name), hex)
        for side, text in (("attacker", attackers), ("defender", defenders))
        for name, _, hex in (word.partition(":") for word in text.split())
    ]
    return Battle(terrain, "bottom", tuple(pieces), half)


def names(pieces):
    return [piece.name for piece in pieces]


@pytest.mark.parametrize("teams", [(), (("Red", "Green"), ("Blue", "Gold"))])
def test_a_threat_is_a_move_that_the_rules_would_allow(teams):
    chance, found = random.Random(1), 0
    for _ in range(4):
        markers = [f"{code}0{n}" for code in SEATS for n in range(1, 6)]
        p = board(0, teams, **dict(zip(markers, chance.sample(sorted(STANDARD.lands), 20), strict=True)))
        own = p.legions["Rd01"]
        for land in STANDARD.lands:
            there = p.copy()
            there.legions = {marker: x for marker, x in p.legions.items() if x.land != land}
            there.legions["Rd01"] = replace(own, land=land)
            allowed = {
                x.marker: rolls
                for x in there.legions.values()
                if (rolls := tuple(n for n in range(1, 7) if options.routes(there, x, n).moves.get(land)))
            }
            assert {x.legion: x.rolls for x in threats.on_masterboard(p, own, land, ())} == allowed
            found += len(allowed)
    assert found > 200


@pytest.mark.parametrize("teams", [(), (("Red", "Green"), ("Blue", "Gold"))])
def test_a_possible_threat_is_a_move_that_the_rules_would_allow_once_third_seats_have_made_way(teams):
    chance, found = random.Random(2), 0
    markers = [f"{code}0{n}" for code in SEATS for n in range(1, 8)]
    p = board(0, teams, **dict(zip(markers, chance.sample(sorted(STANDARD.lands), 28), strict=True)))
    p.mover, own = "Blue", p.legions["Rd01"]

    def reach(land, enemy, gone):
        there = replace(p, legions={marker: x for marker, x in p.legions.items() if marker not in gone})
        return next((x.rolls for x in threats.on_masterboard(there, own, land, ()) if x.legion == enemy), ())

    for land in STANDARD.lands.keys() - {x.land for x in p.legions.values()}:
        possible = {x.legion: x for x in threats.possible(p, own, land)}
        for enemy in p.legions.values():
            third = [x.marker for x in p.legions.values() if x.seat not in ("Red", enemy.seat)]
            at_most = reach(land, enemy.marker, third)
            if threat := possible.get(enemy.marker):
                assert reach(land, enemy.marker, ()) != threat.rolls == at_most
                assert reach(land, enemy.marker, threat.behind) == at_most
                found += 1
            else:
                assert reach(land, enemy.marker, ()) == at_most
    assert found > 10


@pytest.mark.parametrize(
    ("score", "titans", "comes"), [(400, ["Bu01"], True), (399, ["Bu01"], False), (400, [], False)]
)
def test_a_titan_may_come_by_teleport(score, titans, comes):
    p = board(score, Rd01=101, Bu01=122)
    p.teleported = True  # in the present turn, which is not the enemy's
    expected = [Threat("Bu01", "Blue", (6,), teleport=True)] * comes
    assert threats.on_masterboard(p, p.legions["Rd01"], 102, titans) == expected


def test_who_can_reach_and_who_can_shoot():
    dangers = threats.in_battle(
        battle("Plains", "Ogre:D1 Angel:A1", "Ranger:D6 Troll:F4 Lion:D5"), "attacker"
    )
    assert {hex: (names(x.strikers), names(x.shooters)) for hex, x in dangers.items()} == {
        "D1": (["Ranger", "Lion"], ["Ranger"]),
        "A1": (["Ranger", "Lion"], []),
    }


def test_an_enemy_in_contact_threatens_only_those_that_it_touches():
    dangers = threats.in_battle(battle("Plains", "Ogre:D3 Lion:D1", "Ranger:D4"), "attacker")
    assert (names(dangers["D3"].strikers), dangers["D1"]) == (["Ranger"], threats.Danger((), ()))


def test_those_outside_are_a_threat_until_time_runs_out():
    entering = battle("Plains", "Centaur Ogre", "Lion:D5", half=1)
    assert names(threats.in_battle(entering, "defender")["D5"].strikers) == ["Centaur"]
    assert threats.in_battle(battle("Plains", "Ogre:D3", "Ranger:D4", half=14), "attacker") == {}


def test_the_hexes_from_which_a_rangestriker_could_shoot():
    field = battle("Plains", "Ranger:D1 Ogre:A1", "Lion:D6")
    aims = threats.aims(field, field.on("D1"))
    assert (aims["D3"]["D6"].number, aims["D4"]["D6"].number) == (4, 3)
    assert not {"D1", "D2"} & aims.keys() and aims["D4"]["D6"].ranged and not aims["D5"]["D6"].ranged
    assert not threats.aims(field, field.on("A1"))
