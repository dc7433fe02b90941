"""Strikes that are declared, and then rolled together. Dice never make a choice for the player."""

from tests.web.tapping import choice, tap

OGRES = "Ogre:C3 Ogre:D3 Ogre:E3"
"""Each touches D4. C3 also touches C4 and B3, and E3 touches E4 and F3."""


def striking(stage, serve, attacker, defender, **options):
    game = stage.battle(attacker, defender, **options)
    red = serve(game).open(game, "Red")
    if game.asked == ("Red", "maneuver"):
        red.send()
    assert game.asked == ("Red", "strike")
    return game, red


def own(game):
    return [x for x in game.strikes() if x[:2] in ("C3", "D3", "E3", "C1")]


def test_they_show_on_the_board_and_are_rolled_in_their_order(stage, serve):
    game, red = striking(stage, serve, OGRES, "Hydra:D4 Hydra:C4 Hydra:E4")
    tap(red, "strike E3 E4", "strike C3 D4")
    assert [x["path"] for x in red.answer["trails"]] == [["E3", "E4"], ["C3", "D4"]]
    assert red.menu["send"]["label"] == "Roll 3 strikes"
    assert "The 1 with no choice comes last" in red.menu["send"]["final"] and not game.strikes()
    tap(red, "strike E3 D4")
    assert red.lines == ["strike E3 at D4", "strike C3 at D4"]
    assert "Spare hits carry if just one can take them" in red.menu["send"]["final"]
    red.send()
    assert own(game) == ["E3>D4", "C3>D4", "D3>D4"]


def test_one_can_be_rolled_alone(stage, serve):
    game, red = striking(stage, serve, OGRES, "Hydra:D4 Hydra:C4 Hydra:E4")
    tap(red, "strike E3 E4")
    red.send()
    assert (game.strikes(), game.asked) == (["E3>E4"], ("Red", "strike"))


def test_a_striker_whose_target_has_fallen_is_asked_again(stage, serve):
    game, red = striking(stage, serve, OGRES, "Ogre:D4 Hydra:E4 Hydra:F3")
    tap(red, "strike D3 D4", "strike E3 D4")
    stage.face = 6
    red.send()
    assert (game.strikes(), game.asked) == (["D3>D4"], ("Red", "strike"))
    assert not red.lines and not red.answer["leftover"]


def test_a_strike_that_is_dropped_is_told_of(stage, serve):
    _, red = striking(stage, serve, OGRES, "Ogre:D4 Hydra:E4 Hydra:F3")
    tap(red, "strike D3 D4", "strike E3 D4")
    stage.face = 6
    notes = red.press_send(**red.shown)["notes"]
    assert notes == ["“strike E3 at D4” was not rolled: its target was already slain."]


def test_the_heading_names_who_has_to_strike_back(stage, serve):
    game, red = striking(stage, serve, "Ogre:C3 Ogre:D3", "Hydra:D4 Hydra:C4")
    game.play("Red", "strike C3 at C4", "strike D3 at D4")
    red.refresh()
    assert (game.asked, red.look["task"]) == (("Blue", "strike_back"), "Waiting for Blue")
    assert not any("your turn" in line for line in red.look["scene"])


def test_a_shot_is_never_passed_up_or_turned_on_another(stage, serve):
    for lines in (["strike D3 D4"], ["strike D3 D4", "strike C1 D4"]):
        stage.face = 1
        game, red = striking(stage, serve, "Ogre:D3 Ranger:C1", "Ogre:D4 Lion:B3")
        red.draft(*lines)
        stage.face = 6
        red.send()
        assert (game.strikes(), game.asked) == (["D3>D4"], ("Red", "strike"))


def test_a_carry_stops_them_and_the_possible_ones_come_back(stage, serve):
    defender = "Ogre:D4:5 Ogre:C4:4 Troll:B3 Hydra:E4 Hydra:F3"
    game, red = striking(stage, serve, OGRES, defender)
    red.draft("strike C3 at D4", "strike D3 at D4", "strike E3 at E4")
    stage.face = 6
    red.send()
    assert (game.strikes(), game.asked, game.hits("B3")) == (["C3>D4"], ("Red", "carry"), 0)
    assert not red.answer["leftover"]
    assert choice(red.menu, "Ogre C4")["write"] == ["carry C4"]  # three hits are still spare
    red.choose([choice(red.menu, "Troll B3")])
    assert red.lines == ["carry B3", "strike E3 at E4"] and red.menu["send"]["label"] == "Roll 1 strike"
    red.send()
    assert (own(game), game.hits("B3")) == (["C3>D4", "E3>E4"], 5)


def test_send_says_where_a_carry_goes(stage, serve):
    game, red = striking(stage, serve, OGRES, "Ogre:D4:5 Ogre:C4:4 Troll:B3 Hydra:E4 Hydra:F3")
    stage.face = 6
    game.play("Red", "strike C3 at D4")
    assert red.draft("carry B3")["send"]["final"].startswith("The spare hits go to B3.")
    assert red.draft("carry none")["send"]["final"].startswith("The spare hits are lost.")


def test_a_strike_back_whose_target_has_fallen_does_not_run_on_into_the_maneuver(stage, serve):
    game = stage.battle("Ogre:C3 Ogre:D3 Lion:A1", "Ogre:D4 Hydra:C4", half=3)
    if game.asked == ("Blue", "maneuver"):
        game.play("Blue", "done")
    game.play("Blue", "strike D4 C3")
    red = serve(game).open(game, "Red")
    tap(red, "strike C3 D4", "strike D3 D4")
    stage.face = 6
    red.send()
    assert (own(game), game.asked) == (["C3>D4"], ("Red", "maneuver"))


def test_a_typed_line_among_them_is_shown_as_text(stage, serve):
    _, red = striking(stage, serve, OGRES, "Hydra:D4 Hydra:C4 Hydra:E4")
    red.draft("strike C3 at D4")
    assert "needs_text" not in red.answer
    for more in ("done", "strike C3 at C4", "concede", "auto strike"):
        red.draft("strike C3 at D4", more)
        assert red.answer["needs_text"]


def test_targets_are_suggested_only_with_hints(stage, serve):
    _, red = striking(stage, serve, OGRES, "Hydra:D4 Hydra:C4 Ogre:E4:5")
    tap(red, "strike C3 C4")
    red.choose([choice(red.menu, "Suggest")])
    assert sorted(red.lines) == ["strike C3 at C4", "strike D3 at D4", "strike E3 at E4"]
    _, red = striking(stage, serve, OGRES, "Hydra:D4 Hydra:C4 Ogre:E4:5", options={"hints": False})
    assert "Suggest" not in str(red.menu) and "to kill" not in str(red.menu)
