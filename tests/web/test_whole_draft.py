"""Send's label, caption and warnings come from every line of the draft, and from what was ordered ahead."""

import pytest

from tests.web.tapping import tap

BLUE = {"Bu01": "500 Titan Lion Ogre Ogre"}
TITAN_DIES = "Your Titan dies, and you are out of the game."


def striking_back(stage, serve):
    game = stage.battle("Titan:C3 Ogre:D3 Lion:A1", "Ogre:D4 Hydra:C4", half=3)
    if game.asked == ("Blue", "maneuver"):
        game.play("Blue", "done")
    game.play("Blue", "strike D4 C3", "strike C4 C3")
    assert game.asked == ("Red", "strike_back")
    return game, serve(game).open(game, "Red")


def test_a_concession_during_strikes_ends_the_draft(stage, serve):
    _, red = striking_back(stage, serve)
    tap(red, "concede")
    assert not red.menu.get("choices")
    assert red.menu["send"]["final"].startswith("Your legion dies after these strikes.")


@pytest.mark.parametrize(
    "lines",
    [
        ["concede"],
        ["concede", "strike C3 at D4", "strike D3 at D4"],
        ["strike C3 at D4", "strike D3 at D4", "concede"],
        ["strike C3 at D4", "if D4 stands: concede"],
    ],
)
def test_a_concession_anywhere_names_the_button_and_warns_of_the_titan(stage, serve, lines):
    game, red = striking_back(stage, serve)
    send = red.draft(*lines)["send"]
    assert (send["label"], send["warnings"][0], send["fatal"]) == ("Concede", TITAN_DIES, "Lose my Titan")
    red.draft()
    assert red.write("typed", "\n".join(lines))
    box = {"draft": "typed", "revision": red.words["typed"]["revision"], "decision": red.look["decision"]}
    assert red.post("send", **box).status == 422 and game.asked == ("Red", "strike_back")


@pytest.mark.parametrize(
    ("line", "label"),
    [("resign", "Resign"), ("draw yes", "Agree to a draw"), ("propose both die", "Offer terms")],
)
def test_a_line_that_gives_up_is_not_sent_as_strikes(stage, serve, line, label):
    _, red = striking_back(stage, serve)
    send = red.draft("strike C3 at D4", line)["send"]
    assert send["label"] == label and f"“{line}”" in send["final"] and f"“{line}”" in send["warnings"][-1]


def test_a_concession_after_an_attacking_move_warns_of_the_titan(stage, serve):
    game = stage.turn(1, Rd01="42 Titan Ogre", Bu02="1 Angel Troll", **BLUE)
    red = serve(game).open(game, "Red")
    send = red.draft("move Rd01 to 1", "engage 1", "concede")["send"]
    assert (send["label"], send["fatal"]) == ("Concede", "Risk my Titan")


def test_the_bar_tells_of_characters_left_outside(stage, serve):
    game = stage.battle("Ogre Lion Troll", "Ogre:D6")
    red = serve(game).open(game, "Red")
    assert red.draft("enter Lion C1")["send"]["summary"] == "2 still outside"
    send = red.draft("enter Lion C1", "abandon Ogre Troll", "done")["send"]
    assert "You lose Ogre and Troll, left outside." in send["final"]
