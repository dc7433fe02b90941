"""Send's label, caption and warnings come from every line of the draft, and from what was ordered ahead."""

import pytest

from tests.web.tapping import choice, tap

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


def about_to_acquire(stage, serve, *orders):
    legions = {"Rd01": "3 Titan Ogre Ogre", "Rd02": "42 Troll Troll Ranger", "Bu02": "1 Ogre Ogre"} | BLUE
    game = stage.turn(1, scores={"Red": 90}, **legions)
    game.play("Red", *orders, "move Rd02 to 1", "engage 1")
    game.play("Blue", "concede")
    return game, serve(game).open(game, "Red")


@pytest.mark.parametrize(
    "orders", [["move Rd01 to 4 muster Ogre", "muster Rd02 none"], ["auto muster", "move Rd01 to 4"]]
)
def test_a_muster_ordered_ahead_is_shown_as_what_will_happen(stage, serve, orders):
    game, red = about_to_acquire(stage, serve, *orders)
    tap(red, "acquire Angel")
    send, recruit = red.menu["send"], choice(red.menu, "Rd01")["counters"][-1]
    assert "Rd01 musters Ogre, showing Ogre." in send["final"] and "Rd01" not in str(send.get("warnings"))
    assert (recruit["name"], recruit["ghost"], "opens" in red.menu) == ("Ogre", True, False)
    red.send()
    assert (game.holds("Rd01").count("Ogre"), game.state.mover) == (3, "Blue")


def test_a_held_muster_is_listed_meanwhile_and_can_be_changed(stage, serve):
    game, red = about_to_acquire(stage, serve, "move Rd01 to 4 muster Ogre")
    assert red.menu["notes"] == ["Rd01 will muster an Ogre."]
    tap(red, "acquire Angel", "muster Rd01 none")
    red.send()
    assert (game.holds("Rd01").count("Ogre"), game.state.mover) == (2, "Blue")


def test_a_card_does_not_guess_where_a_titan_is(stage, serve):
    legions = {"Rd01": "3 Titan Ogre Ogre", "Bu01": "500 Titan Angel Lion Lion Ogre Ogre"}
    game = stage.turn(1, {"Blue": 400}, **legions)
    hills = choice(choice(serve(game).open(game, "Red").menu, "Rd01"), "Hills 4")
    assert hills["brief"][-1] == "Risk: teleport on 6" and "Titan (if in Bu01)" in hills["note"]


@pytest.mark.parametrize(
    ("lords", "shown", "card"),
    [("Titan", "Titan", "Shows Titan"), ("Titan Angel", "Angel", "Shows Angel, Titan")],
)
def test_a_teleport_says_which_lord_it_shows(stage, serve, lords, shown, card):
    game = stage.turn(6, Rd01=f"100 {lords} Ogre Ogre", **BLUE)
    red = serve(game).open(game, "Red")
    tower = choice(choice(choice(red.menu, "Rd01"), "Teleport"), "Teleport to Tower 200")
    assert tower["muster"] == "Warlock" and tower["brief"][2] == card
    red.choose([next((x for x in tower.get("choices", ()) if x.get("at") == "200"), tower)])
    words = f"Rd01 teleports, and shows everybody its {shown}."
    assert words in red.menu["send"]["final"] and words in red.draft("teleport Rd01 to 200")["send"]["final"]


def test_the_bar_says_what_musters_will_show(stage, serve):
    game = stage.turn(1, Rd01="3 Titan Ogre Ogre", **BLUE)
    send = serve(game).open(game, "Red").draft("move Rd01 to 4 muster Ogre")["send"]
    assert send["final"] == "1 move and 1 muster will be final, showing Ogre. Your turn ends."


def test_a_weaker_strike_does_not_look_like_the_full_one(stage, serve):
    game = stage.battle("Troll:C3", "Ogre:C4:5 Centaur:D4")
    red = serve(game).open(game, "Red")
    full, weaker = choice(choice(red.menu, "Troll"), "Ogre C4")["choices"]
    assert "weakly" not in red.draft(*full["write"])["send"]["final"]
    assert "Troll C3 strikes weakly: 8 dice needing 6." in red.draft(*weaker["write"])["send"]["final"]
    assert choice(red.menu, "Troll")["brief"] == weaker["brief"][:1]


def test_handing_a_battle_to_the_captain_is_told_in_plain_words(stage, serve):
    _, red = striking_back(stage, serve)
    send = red.draft("auto battle")["send"]
    assert send["label"] == "Let the captain fight" and "auto" not in send["final"]
