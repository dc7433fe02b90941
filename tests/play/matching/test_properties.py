"""What holds for any mail, in the positions of whole games."""

import cProfile
import pstats
import random
from dataclasses import replace

import pytest

from adjudicator.orders.from_action import order_for
from adjudicator.orders.play import Done
from adjudicator.orders.reading.parser import parse
from adjudicator.play.automatic import captains_step
from adjudicator.play.matching import find, vocabulary
from adjudicator.play.matching.trying import played
from adjudicator.play.preview import as_seen
from adjudicator.rules import CHARACTERS, LANDS, pending
from adjudicator.rules import actions as a
from adjudicator.rules.battlelands import HEXES
from tests.play.rig import guide_at
from tests.support.dice import trial_dice

CUES = sorted(" ".join(phrase) for phrase in vocabulary.CUES)
SIZES = [(1, 400, 2), *(pytest.param(seed, 1500, 12, marks=pytest.mark.long) for seed in range(2, 5))]


def positions(stage, seed, steps, most):
    """At most so many of each kind of decision, from a game between captains."""
    state, kinds = replace(stage.opening(3).now, dice=trial_dice(seed)), []
    for _ in range(steps):
        if not (question := state.game.question):
            return
        if kinds.count(question.kind) < most:
            kinds.append(question.kind)
            yield state, question.seat
        state = state.act(*captains_step(state, question.seat))


@pytest.mark.parametrize(("seed", "steps", "most"), SIZES)
def test_a_standard_order_is_read_as_itself(stage, seed, steps, most):
    draw = random.Random(seed)
    for state, seat in positions(stage, seed, steps, most):
        action = draw.choice(pending(state.view(seat)).actions)
        if isinstance(action, a.EndMoves | a.EndManeuver | a.EndStrikes):
            continue  # a reading may end the phase anyway
        order, seen = order_for(action), as_seen(state, seat)
        found = [[x for x in reading if x != Done()] for reading in find(state, seat, [str(order)]).readings]
        ends = [played(seen, seat, x) for x in ([order], *found)]
        meant, *read = [(x.game, x.ahead) for x in ends]
        assert meant in read, order


@pytest.mark.parametrize(("seed", "steps", "most"), SIZES)
def test_random_words_give_only_standard_orders(stage, seed, steps, most):
    draw, found = random.Random(seed), 0
    for state, asked in positions(stage, seed, steps, most):
        things = [*state.game.legions, *CHARACTERS, *HEXES, *map(str, LANDS), *'123456,,,?"(#x.\u2603']
        sentences = [" ".join(draw.choice(draw.choice([CUES, things])) for _ in range(8)) for _ in range(2)]
        for seat in (asked, *draw.sample(list(state.game.seats), most > 2)):
            for reading in find(state, seat, sentences).readings:
                found += 1
                assert not parse("\n".join(map(str, reading)).splitlines()).mistakes, reading
    assert found


def test_no_secret_and_no_die_changes_a_match(stage):
    class NoDice:
        def roll(self, throw, dice):
            raise AssertionError("the game's dice were looked at")

    mails = [
        "Roll, and on a 1 Cross pounces on the stack with his Titan, done",
        "On any roll hit his Lion stack",
    ]
    matches = []
    for near, far in (("Titan Ogre", "Lion Lion"), ("Lion Lion", "Titan Ogre")):
        game = stage.turn(Rd01="42 Titan Troll Troll Ogre", Bu01=f"1 {near}", Bu02=f"500 {far}")
        state = replace(game.now, dice=NoDice())
        matches.append([find(state, "Red", [text]) for text in mails])
    assert matches[0] == matches[1]
    assert "if roll 1: move Rd01 to 1" in map(str, matches[0][0].readings[0])


def test_the_work_grows_in_proportion_to_the_text():
    state = guide_at("maneuver").now

    def calls(sentences):
        with cProfile.Profile() as profile:
            find(state, "Blue", ["Cyclops to C3, where it hits the Angel"] * sentences)
        return pstats.Stats(profile).total_calls

    assert calls(16) < 2.6 * (eight := calls(8))
    assert calls(100) < eight  # past the limit, nothing is searched
