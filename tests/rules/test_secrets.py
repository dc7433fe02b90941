"""Section 10, as far as events and refusals go."""

import pytest

from adjudicator.fog.witness import may_know
from adjudicator.rules import Refusal, decide
from adjudicator.rules import actions as a
from adjudicator.rules import events as e
from adjudicator.rules.ruleset import STANDARD
from tests.rules.rowdy import Rowdy
from tests.rules.scenes import Scene


def flight(possible):
    scene = Scene(Rd01="1: Ogre", Gr01="1: Guardian" if possible else "1: Angel").do(a.Engage("Red", 1))
    assert bool(scene.listed(a.Flee)) == possible
    return scene.do(a.Propose("Red", None), a.Reject("Green"))


def declining(scene, possible, decline):
    assert (decline in scene.listed(type(decline))) == possible
    return scene.do(decline) if possible else scene


def summons_in_battle(possible):
    scene = Scene.battle(
        "Ogre D3", "Centaur D4, Troll F4", half=3, Rd02="9: Angel" if possible else "9: Ogre"
    )
    return declining(scene.strike_phase(Red=6), possible, a.Decline("Red", "summon")).strike_phase()


def summons_after_winning(possible):
    scene = Scene(Rd01="1: Ogre", Gr01="1: Troll", Rd02="9: Angel" if possible else "9: Ogre")
    return declining(scene.do(a.Engage("Red", 1), a.Concede("Green")), possible, a.Decline("Red", "summon"))


def reinforcement_in_battle(possible):
    scene = Scene.battle("Ogre A1", "Centaur D5", half=6, supply={"Centaur": int(possible)}).strike_phase()
    return declining(scene, possible, a.Decline("Green", "reinforce")).strike_phase()


def reinforcement_after_winning(possible):
    scene = Scene(Rd01="1: Ogre", Gr01="1: Centaur", supply={"Centaur": int(possible)})
    scene.do(a.Engage("Red", 1), a.Propose("Red", "Gr01"), a.Accept("Green"))
    return declining(scene, possible, a.Decline("Green", "reinforce"))


def angel(possible):
    scene = Scene(Rd01="1: Ogre", Gr01="1: Troll", scores={"Red": 99}, supply={"Angel": int(possible)})
    return declining(scene.do(a.Engage("Red", 1), a.Flee("Green")), possible, a.Decline("Red", "acquire"))


def muster(possible):
    scene = Scene(roll=1, Rd01="1: Centaur" if possible else "1: Ogre")
    scene.do(a.Move("Red", "Rd01", 2), a.EndMoves("Red"))
    return declining(scene, possible, a.Muster("Red", "Rd01", None))


def muster_after_an_engagement(possible):
    scene = Scene(roll=1, Rd01="1: Centaur" if possible else "1: Ogre", Rd02="9: Ogre", Gr01="9: Troll")
    scene.do(a.Move("Red", "Rd01", 2), a.EndMoves("Red"), a.Engage("Red", 9), a.Flee("Green"))
    return declining(scene, possible, a.Muster("Red", "Rd01", None))


@pytest.mark.parametrize(
    ("choice", "others"),
    [
        (flight, [None]),
        (summons_in_battle, [None, "Green"]),
        (summons_after_winning, [None, "Green"]),
        (reinforcement_in_battle, [None, "Red"]),
        (reinforcement_after_winning, [None, "Red"]),
        (angel, [None, "Green"]),
        (muster, [None, "Green"]),
        (muster_after_an_engagement, [None, "Green"]),
    ],
)
def test_others_see_the_same_whether_a_choice_was_impossible_or_declined(choice, others):
    """The public's events are those that log numbers count. A seat is left out if it has seen the legion."""
    declined, impossible = choice(True), choice(False)
    assert any(isinstance(event, e.Public) for event in declined.events)
    for seat in others:
        assert [x for x in declined.events if may_know(seat, x)] == [
            x for x in impossible.events if may_know(seat, x)
        ]


def otherwise(table, seat):
    """The same game for all that a seat knows: other seats' secrets are dealt out afresh."""
    game, view = table.game.copy(), table.view(seat)
    for other in game.seats.keys() - {seat}:
        unknown = [x for x in game.legions_of(other) if x.marker not in view.contents]
        unknown = [x for x in unknown if game.contents[x.marker] != STANDARD.starting_legion]
        pool = [name for legion in unknown for name in game.contents[legion.marker]]
        table.random.shuffle(pool)
        for legion in unknown:
            game.contents[legion.marker] = tuple(sorted(pool.pop() for _ in range(legion.height)))
        if game.variant == "standard":
            game.change_seat(other, resigning=False)
    if game.question.seat != seat:
        kind = table.random.choice(["split", "fight", "spoils", "muster", "maneuver", "carry"])
        game.question = type(game.question)(game.question.seat, kind)
    return game


def answer(game, action, dice):
    found = decide(game, action, dice)
    return (str(found), found.waivable) if isinstance(found, Refusal) else "carried out"


@pytest.mark.parametrize("seed", range(8))
def test_no_refusal_depends_on_another_seats_secrets(seed):
    table, compared = Rowdy(seed), 0
    while not table.game.result and len(table.entries) < 250:
        for action in (table.wild_action() for _ in range(8)):
            if isinstance(action, a.SeatAction) and action.seat in table.game.seats:
                ours, theirs = table.game, otherwise(table, action.seat)
                assert answer(ours, action, table.dice) == answer(theirs, action, table.dice), action
                compared += ours.contents != theirs.contents
        table.do(table.legal_action())
    assert compared > 20
