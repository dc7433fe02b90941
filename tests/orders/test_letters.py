"""Sentences as they are written to a human moderator: what each means, and what the grammar must not take."""
# ruff: noqa: E501

import pytest

from adjudicator.orders.grammar.play import is_request, read_play
from adjudicator.orders.grammar.words import Misread
from adjudicator.orders.grammar.writer import Writer
from tests.play.rig import guide_at, read

# " | " is a line break. After "=>" come the standard orders, or "?" if the judge has to ask.
CASES = {
    "opening": """\
Titan keeps the gargs and one centaur, the rest go under Eagle => split Rd01 into Rd02: Angel Centaur Ogre Ogre
Titan with 2 Centaurs and an Ogre, Angel with the rest => split Rd01: Angel Gargoyle Gargoyle Ogre
Split my legion as follows: | Stack 2: Angel, 2 Ogres, Centaur => split Rd01 into Rd02: Angel Ogre Ogre Centaur
Titan stack: Titan, 2 Ogres, Centaur | Angel stack: Angel, 2 Gargs, Centaur => split Rd01: Angel Gargoyle Gargoyle Centaur
Rd01 gets the Titan, two Ogres and a Centaur | Rd03 gets the rest => split Rd01 into Rd03: Angel Centaur Gargoyle Gargoyle
titan + 2 ogres + centaur, angel + 2 gargs + centaur => split Rd01: Angel Gargoyle Gargoyle Centaur
Rd03 gets the rest => ?
Titan with 2 Centaurs and an Ogre, Troll with the rest => ?
""",
    "first_move": """\
RED, TURN 1 - MOVEMENT (roll of 6) | Eagle marches six spaces to the marsh => move Rd02 to 117
Eagle marches four spaces to the marsh => ?
Cross reveals the Titan and teleports to 100 => teleport Rd01 to 100 showing Titan
Have Eagle go down to 117, show 2 Ogres and grab a Troll => move Rd02 to 117 muster Troll with Ogre
01-25, 02-117. Recruit a Troll and a Centaur => move Rd01 to 25; move Rd02 to 117; muster Rd02 Troll; muster Rd01 Centaur
Rd01 to 25, Rd02 to 29. Recruit an Ogre and a Centaur => ?
""",
    "second_move": """\
No attacks. Eagle to 22 w/ Troll, the rest can stay where they are => move Rd02 to 22 muster Troll; done
move Rd02 to 22 muster Troll with Troll => move Rd02 to 22 muster Troll with Troll
Legion From To Recruit | Rd02 117 22 Troll => move Rd02 to 22 muster Troll
No attacks. Eagle to 114 => ?
Eagle to 22. I'll send my musters later => move Rd02 to 22
""",
    "attacked": """\
I'm not running. I'll send my positions tomorrow => fight
Offer to Red: I win and lose both Gargoyles => propose Bu02 wins losing Gargoyle Gargoyle
One Gargoyle flies to C3, the other to B2 => enter Gargoyle at C3 B2
A1 - Angel | Gargoyles on B2 and C3, and the Centaur on A3 => enter Angel at A1; enter Gargoyle at B2 C3; enter Centaur at A3
""",
    "strike_back": """\
Return strike on the Angel please, 4 dice needing 5s => strike C3 at C4 needing 5 with 4 dice
Hit the Angel, 6 dice needing 2s => ?
Hit the wounded Angel => ?
""",
    "maneuver": """\
Angel, A1 to B3, where it hits C4. Nobody else moves. => move A1 to B3; hold; strike B3 at C4
B2-C3, A1-B3. B3 hits the Angel, and C3 hits it too => move B2 to C3; move A1 to B3; strike B3 at C4; strike C3 at C4
Gargoyle to C3 and hit the Centaur. Angel B3 => move B2 to C3; move A1 to B3; strike C3 at D4
Angel to B3 and hits it => ?
""",
}
ROWS = [(scene, *row.split(" => ")) for scene, rows in CASES.items() for row in rows.splitlines()]


@pytest.mark.parametrize(("scene", "typed", "meant"), ROWS)
def test_a_sentence_runs_if_all_that_it_says_fits(scene, typed, meant):
    orders, faults = read(guide_at(scene).now, typed)
    if meant == "?":
        assert faults
    else:
        assert ("; ".join(orders), faults) == (meant, [])


@pytest.mark.parametrize(
    "text",
    [
        "No, flee.",
        "No, summon the Angel",
        "No - move Rd01",
        "Hold everything!",
        "Hold fire",
        "The rest can wait",
        "I'll send the rest later",
        "I'll send my moves tomorrow",
        "Well done",
        "You can concede",
        "I'd like you to concede",
        "Could you please concede?",
        "Would you attack Bu02 with Rd02?",
        "Can you teleport Rd01 to 100?",
        "Next move Rd01 to 24",
        "Sorry, hit the Centaur",
        "Rd01 to 24 instead",
        "I propose I win and you lose two Ogres",
    ],
)
def test_what_may_be_a_correction_a_question_or_a_taunt_is_no_order(text):
    with pytest.raises(Misread):
        read_play(text, Writer("Red", asked="move"))


def test_only_a_request_may_end_in_a_question_mark():
    assert is_request("Hi, could you move Rd01 to 24?", Writer().lexicon) and is_request(
        "Can you please roll?", Writer().lexicon
    )
    assert not is_request("Move Rd01 to 24?", Writer().lexicon) and not is_request(
        "Can you roll again?", Writer().lexicon
    )
