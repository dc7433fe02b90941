"""Each house rule changes what it says, and nothing else."""

import hashlib
from collections import Counter
from dataclasses import fields

import pytest

from adjudicator.captain import choose
from adjudicator.rules import Game, SeededDice, begin, house, options, pending, replay
from adjudicator.rules import actions as a
from adjudicator.rules import events as e
from adjudicator.rules.house import HOUSE_RULES, House
from adjudicator.rules.markers import COLOURS
from adjudicator.rules.places import places
from adjudicator.rules.rulebook import quote, rule_text
from adjudicator.rules.ruleset import STANDARD
from tests.rules.scenes import Scene
from tests.support.games import Table


def under(rule, scene):
    scene.game.house = (rule,) if rule else ()
    return scene


def test_the_table_names_only_what_exists_and_answers_every_question():
    rules = HOUSE_RULES.values()
    assert {key for rule in rules for key in rule.answers} == {x.name for x in fields(House)}
    assert all(rule_text(number) for rule in rules for number in rule.amends)
    assert all(rule.includes or rule.amends for rule in rules)


def test_the_championships_rules():
    assert house.answers(("wbc-two-player",)) == House(
        spaced_towers=True,
        mulligan_rolls=[2, 5],
        repeat_mulligans=True,
        first_turn_tower_to_tower=False,
        mutual_kill_draws=False,
    )


def test_names_are_typed_freely():
    typed = ["Opposite Towers", "NO_DRAW", "reroll 2/5", "no\u2013draws", "opposite-tower"]
    assert house.choose(typed, 2) == ("opposite-towers", "no-draw", "reroll-2-5")


@pytest.mark.parametrize(
    ("names", "seats", "why"),
    [
        (["no-muligan"], 2, "Did you mean no-mulligan?"),
        (["opposite-towers"], 3, "opposite-towers is for 2 players, not 3"),
        (["wbc-two-player"], 4, "wbc-two-player is for 2 players, not 4"),
        (["no-mulligan", "unlimited-mulligans"], 2, "contradict"),
        (["reroll-2-5", "unlimited-mulligans"], 2, "contradict"),
        (["wbc-two-player", "no-mulligan"], 2, "wbc-two-player and no-mulligan contradict"),
    ],
)
def test_a_choice_that_will_not_do(names, seats, why):
    with pytest.raises(ValueError, match=why):
        house.choose(names, seats)


@pytest.mark.parametrize(
    ("rule", "seats", "variant", "gaps"),
    [
        ("opposite-towers", 2, "standard", {(3, 3)}),
        ("balanced-towers", 2, "standard", {(3, 3)}),
        ("balanced-towers", 3, "standard", {(2, 2, 2)}),
        ("balanced-towers", 4, "standard", {(1, 2, 1, 2), (2, 1, 2, 1)}),
        ("balanced-towers", 4, "twins", {(1, 2, 1, 2), (2, 1, 2, 1)}),
        ("balanced-towers", 6, "standard", {(1,) * 6}),
    ],
)
def test_spaced_towers(rule, seats, variant, gaps):
    seen, reds = set(), Counter()
    for seed in range(60):
        dice = SeededDice(hashlib.sha256(bytes([seed])).digest())
        game = replay(begin(COLOURS[:seats], dice, variant, house=[rule]), Game())
        at = sorted(STANDARD.towers.index(seat.tower) for seat in game.seats.values())
        seen.add(tuple((later - one) % 6 for one, later in zip(at, at[1:] + at[:1], strict=True)))
        reds[game.seats["Red"].tower] += 1
    assert seen == gaps and reds.keys() == set(STANDARD.towers)


def opening(rule, roll, turn=1):
    return under(
        rule, Scene(turn=turn, roll=roll, Rd01="600: Titan, Ogre", Gr01="1: Troll", scores={"Red": 400})
    )


@pytest.mark.parametrize(
    ("rule", "first", "again"),
    [
        ("", [1, 2, 3, 4, 5, 6], []),
        ("reroll-2-5", [2, 5], [2, 5]),
        ("unlimited-mulligans", [1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6]),
        ("no-mulligan", [], []),
    ],
)
def test_mulligans(rule, first, again):
    assert [roll for roll in range(1, 7) if opening(rule, roll).listed(a.Mulligan)] == first
    assert not opening(rule, 2, turn=2).listed(a.Mulligan)
    if first:
        after = {roll: opening(rule, 2).do(a.Mulligan("Red"), face=roll) for roll in range(1, 7)}
        assert [roll for roll, scene in after.items() if scene.listed(a.Mulligan)] == again


def test_each_mulligan_has_a_die_and_a_moment_of_its_own():
    table = Table(house=["unlimited-mulligans"])
    seat, moments = table.game.mover, set()
    table.do(pending(table.game).actions[0])
    table.do(a.Roll(seat))
    rolls = set()
    for _ in range(30):
        rolls.add(table.do(a.Mulligan(seat))[0].value)
        moments.add(table.view(seat).moment)
    assert rolls == {1, 2, 3, 4, 5, 6} and len(moments) == 30


@pytest.mark.parametrize(
    ("rule", "turn", "kinds"),
    [
        ("", 1, {"tower", "land", "titan"}),
        ("no-first-turn-teleport", 1, set()),
        ("no-first-turn-teleport", 2, {"tower", "land", "titan"}),
        ("no-first-turn-tower-to-tower", 1, {"land", "titan"}),
        ("no-first-turn-tower-to-tower", 2, {"tower", "land", "titan"}),
        ("no-tower-teleport", 2, {"titan"}),
        ("no-titan-teleport", 2, {"tower", "land"}),
    ],
)
def test_teleports(rule, turn, kinds):
    teleports = opening(rule, 6, turn).listed(a.Teleport)
    assert {
        "titan" if x.side else "tower" if x.land in STANDARD.towers else "land" for x in teleports
    } == kinds


@pytest.mark.parametrize(
    ("rule", "turn", "may"), [("", 1, 1), ("no-first-turn-warlock", 1, 0), ("no-first-turn-warlock", 2, 1)]
)
def test_a_first_turn_warlock(rule, turn, may):
    scene = opening(rule, 6, turn).do(a.Teleport("Red", "Rd01", 100), a.EndMoves("Red"))
    assert list(options.musters(scene.game)["Rd01"]) == ["Centaur", "Gargoyle", "Ogre", *["Warlock"] * may]
    if not may:
        assert "House rule no-first-turn-warlock" in scene.refusal(a.Muster("Red", "Rd01", "Warlock")).text


@pytest.mark.parametrize(
    ("rule", "action"),
    [
        ("reroll-2-5", a.Mulligan("Red")),
        ("no-first-turn-teleport", a.Teleport("Red", "Rd01", 42)),
        ("no-first-turn-tower-to-tower", a.Teleport("Red", "Rd01", 100)),
        ("no-titan-teleport", a.Teleport("Red", "Rd01", 1, side="left")),
    ],
)
def test_a_refusal_quotes_the_house_rule(rule, action):
    refusal = opening(rule, 6).refusal(action)
    assert HOUSE_RULES[rule].text in refusal.text and refusal.rule in HOUSE_RULES[rule].amends


@pytest.mark.parametrize(("face", "winner"), [(1, "Red"), (3, "Red"), (4, "Green"), (6, "Green")])
def test_a_die_settles_a_mutual_kill(face, winner):
    scene = under("no-draw", Scene(Rd01="1: Titan", Gr01="1: Titan"))
    scene.do(a.Engage("Red", 1), a.Propose("Green", None), a.Accept("Red"), face=face)
    assert scene.seen(e.TieBroken) == [e.TieBroken(face, winner)]
    assert scene.game.result.winners == (winner,)
    assert sorted(places(scene.game).values()) == [1, 2] and places(scene.game)[winner] == 1


def test_a_die_settles_it_between_pairs_too():
    scene = under(
        "no-draw",
        Scene(
            twins=True,
            titanless=["Blue", "Gold"],
            Rd01="1: Titan",
            Gr01="1: Titan",
            Bu01="3: Ogre",
            Gd01="5: Ogre",
        ),
    )
    scene.do(a.Engage("Red", 1), a.Propose("Green", None), a.Accept("Red"), face=5)
    assert scene.game.result.winners == ("Green", "Gold")


def test_rule_quotes_the_house_rules_of_that_game():
    wbc, reroll = ("wbc-two-player",), HOUSE_RULES["reroll-2-5"].text
    assert all(reroll in quote(cited, wbc) for cited in ("2.3", "2", "house", "reroll-2-5", "wbc-two-player"))
    assert quote("2.2", wbc) == rule_text("2.2") and quote("2.3", ()) == rule_text("2.3")
    assert quote("1", wbc) == rule_text("1")
    assert quote("no-draw", ()).startswith("no-draw is not a house rule of this game.")
    assert "not a house rule" not in quote("no-draw", wbc)


@pytest.mark.parametrize("rule", HOUSE_RULES)
def test_the_captain_obeys(rule):
    """`do` raises at a refusal. Each game's first roll is a 6, which is when most house rules bite."""
    for seed in range(2):
        table = Table(seed, house=[rule])
        table.do(a.FixDice((6,)))
        table.do(a.SetScore(table.game.mover, 400))
        for _ in range(60):
            if table.game.turn == 1:
                table.do(choose(table.view(table.game.question.seat), seed, quick=True))
        assert table.game.turn == 2 or table.game.engagement
