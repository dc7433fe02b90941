"""What mails in prose are taken to mean."""

import pytest

from adjudicator.play.matching import find
from tests.play.rig import guide_at


def readings(game, seat, text, **more):
    match = find(game.now, seat, text.splitlines(), **more)
    return ["; ".join(map(str, reading)) for reading in match.readings]


BOTH = "move Rd01 to 24 muster Cyclops; move Rd02 to 22 muster Troll"
SWAPPED = "move Rd02 to 22 muster Troll; move Rd01 to 24 muster Cyclops"
SPLIT = "split Rd01 into Rd02: Angel Centaur Ogre Ogre"
STANDS_OUT = [
    ("opening", "Titan keeps the gargs and one centaur, everything else goes under Eagle.", SPLIT),
    ("opening", "Angel, Ogres and a Gargoyle to Rd02.\nSorry, a Centaur instead of the Gargoyle.", SPLIT),
    ("opening", "Angel, Ogres and a Gargoyle to Rd02.\nSwap the Gargoyle for a Centaur.", SPLIT),
    ("first_move", "Ugh, a six.\nGive me another roll.", "mulligan"),
    ("second_turn", "Peel the Ogres off Eagle, but don't roll yet.", "split Rd02: Ogre Ogre"),
    ("second_turn", "Split the Ogres off Eagle and roll.\nOn second thought, leave Eagle whole.", "roll"),
    (
        "second_turn",
        "Roll.\nOn a 5 the Titan heads for Brush 24 and a Cyclops, and that's it.",
        "roll; if roll 5: move Rd01 to 24 muster Cyclops; if roll 5: done",
    ),
    ("second_move", "Gargoyles slide to the brush for a Cyclpos; Eagle M22, grab a Troll", BOTH),
    ("second_move", "Eagle to 22 for a Troll.\nCross to 28.\nActually Cross to 24, Cyclops.", SWAPPED),
    ("second_move", "I would like Cross to go to 24 for a Cyclops, and Eagle to go to 22 for a Troll.", BOTH),
    ("second_move", "Red can reach 28 on a six.\nCross 24 Cyclops, Eagle 22 Troll.", BOTH),
    ("second_move", "Cross 24 Cyclops, Eagle 22 Ogre.\nMake that a Troll.", BOTH),
    ("second_move", 'Blue wrote "Eagle to 114, I dare you".\nCross 24 Cyclops, Eagle 22 Troll.', BOTH),
    ("second_move", "I was going to attack with Eagle, but Cross 24 Cyclops, Eagle 22 Troll.", BOTH),
    ("second_move", "Eagle hits Blue, Cross to 24.\nDone.\nOh, forget the attack.", "move Rd01 to 24; done"),
    ("attacked", "Here's a deal: I win and lose both gargs.", "propose Bu02 wins losing Gargoyle Gargoyle"),
    ("attacked", "Let the computer fight this one.", "auto battle"),
    ("entering", "This was a mistake.\nI give up.", "concede"),
    ("strike_back", "Hit the Angel\nSorry, I meant the Centaur", "strike C3 at D4"),
    (
        "strike_back",
        "The dead garg bites the Angel.\nThen Cyclops to C3, where it attacks the Centaur.",
        "strike back:; strike C3 at C4; maneuver:; move A2 to C3; strikes:; strike C3 at D4",
    ),
    (
        "maneuver",
        "Cyclops lumbers to C3 and whacks the Angel if it's still alive, otherwise the Centaur.",
        "move A2 to C3; strike C3 at C4 or D4",
    ),
    (
        "maneuver",
        "Cyclops attacks the Centaur from C3, spillover onto the Angel.",
        "move A2 to C3; strike C3 at D4 carry C4",
    ),
    ("maneuver", "Nobody budges.", "hold"),
]


@pytest.mark.parametrize(("scene", "text", "meant"), STANDS_OUT)
def test_one_reading_stands_out(scene, text, meant):
    game = guide_at(scene)
    assert readings(game, game.asked[0], text)[0] in (meant, f"{meant}; done")


def test_a_reading_with_no_doubt_in_it_stands_alone():
    assert (
        len(readings(guide_at("second_move"), "Red", "Lovely weather.\nCross 24 Cyclops, Eagle 22 Troll."))
        == 1
    )


@pytest.mark.parametrize(
    ("afterthought", "meant"),
    [
        ("P.S. Let the Titan be spared such an ordeal.", "move Rd02 to 22 muster Troll; done"),
        ("Oops, the marsh is unwholesome.", "move Rd01 to 24 muster Cyclops; done"),
    ],
)
def test_an_afterthought_in_unknown_words_may_take_an_order_back(afterthought, meant):
    assert meant in readings(
        guide_at("second_move"), "Red", f"Cross 24 Cyclops, Eagle 22 Troll. Done.\n{afterthought}"
    )


def test_a_doubtful_move_is_also_shown_with_its_recruit():
    text = "Cross 24 Cyclops.\nEagle 22, and one of those green brutes.\nOops, I nearly forgot.\nDone."
    assert any(x.startswith(BOTH) for x in readings(guide_at("second_move"), "Red", text))


def test_a_mail_that_leaves_the_end_of_the_moves_open_gets_both():
    found = readings(guide_at("second_move"), "Red", "Let Eagle wander over to the marsh.")
    assert found == ["move Rd02 to 22; done", "move Rd02 to 22"]


def test_close_readings_are_all_given():
    assert readings(guide_at("opening"), "Red", "Angel and the Ogres in Rd02") == [
        SPLIT,
        "split Rd01 into Rd02: Angel Gargoyle Ogre Ogre",
    ]


@pytest.mark.parametrize("text", ["Red says I should concede.", "What does Red get if I concede?"])
def test_talk_of_conceding_is_not_offered_as_a_concession(text):
    assert "concede" not in readings(guide_at("attacked"), "Blue", text)


def test_small_talk_and_a_signature_have_no_reading():
    sentences = ["It has rained all week.", "Acme, 24 Tower Road, Suite 22", "+1 555 0114"]
    match = find(guide_at("second_move").now, "Red", sentences)
    assert (match.readings, match.unplaced) == ((), tuple(sentences))


def test_a_proviso_is_named_as_unplaced():
    sentences = ["Eagle jumps Blue.", "That's assuming he has no Angel."]
    assert find(guide_at("second_move").now, "Red", sentences).unplaced == (sentences[1],)


def test_an_illegal_order_is_explained_and_the_phase_stays_open():
    match = find(guide_at("second_move").now, "Red", ["Cross strolls to 24, Eagle to 25, and I'm done"])
    assert [list(map(str, x)) for x in match.readings] == [["move Rd01 to 24"]]
    assert "`move Rd02 to 25` is not possible" in match.question
    assert "Marsh 22" in match.question


def test_a_mail_may_correct_its_sheet():
    sheet = "move Rd01 to 24 muster best  # Cyclops\nmove Rd02 to 22 muster Ogre\n# move Rd02 to 114\ndone"
    text = "Your suggestions look good, only I'd like a Troll with Eagle."
    found = readings(guide_at("second_move"), "Red", text, sheet=sheet.splitlines())
    assert found[0] in (BOTH, f"{BOTH}; done")


def test_a_mail_may_correct_the_moves_of_an_earlier_one():
    game = guide_at("second_move")
    game.play("Red", "move Rd01 to 28")
    assert readings(game, "Red", "Oops, Cross should have gone to 24.\nDone.")[:1] == [
        "undo all; move Rd01 to 24; done"
    ]


def test_a_seat_that_is_not_asked_gets_a_plan():
    (found,) = readings(
        guide_at("second_turn"), "Blue", "Next turn just roll, and on a 1 Bat goes to 113, done."
    )
    assert found == "plan\nroll\nif roll 1: move Bu02 to 113\nif roll 1: done\nend"


def test_a_standing_order_can_be_asked_for():
    assert readings(guide_at("second_turn"), "Blue", "From now on roll for me.") == ["auto roll"]


def test_a_summoned_angel_is_placed_and_strikes(stage):
    game = stage.battle("Ogre:C3", "Lion:D4", half=4, first_blood=True, Rd03="7 Angel Ogre")
    text = "Yes please, bring the Angel over and drop it on D3.\nIt attacks the Lion."
    assert readings(game, "Red", text)[0].startswith("summon Angel from Rd03 at D3; strike D3 at D4")


def test_an_unclear_answer_gets_the_few_choices(stage):
    game = stage.engagement("Troll Troll", "Lion Centaur")
    assert readings(game, "Blue", "Two Trolls, goodness.") == ["fight", "flee"]


def test_a_thought_that_may_be_withdrawn_is_shown_with_and_without():
    text = "I took a long look at Blue in 114 with Eagle, but I am too old.\nCross to 24.\nDone."
    assert "move Rd01 to 24; done" in readings(guide_at("second_move"), "Red", text)


def test_a_correction_that_changes_no_earlier_step_undoes_nothing():
    game = guide_at("entering")
    game.play("Red", "enter Ogre at F2 F4")
    found = readings(game, "Red", "Angel to E2, sorry, E4.")
    assert found == ["enter Angel at E4"]
