"""The page and the mail say the same of a decision, since both take it from one model."""

from adjudicator.rules import events as e
from tests.web.tapping import choice, tap

BLUE = {"Bu01": "500 Titan Lion Ogre Ogre"}


def shown(serve, game, seat="Red"):
    return game.latest(seat), serve(game).open(game, seat).menu


def test_a_titan_enters_with_the_power_that_its_score_gives_it(stage, serve):
    game = stage.engagement("Ogre Ogre", "Titan Lion", scores={"Blue": 300})
    blue = serve(game).open(game, "Blue")
    tap(blue, "fight")
    assert choice(blue.menu, "Enter Titan")["note"] == "9-4 · 1 outside"


def test_the_last_round_is_announced_and_no_other(stage, serve):
    for half, seat, words in (
        (12, "Red", None),
        (13, "Blue", "This is the last round. An attacker that has not won by its end dies."),
        (14, "Red", "This is the last round. Unless you have won by its end, your legion dies."),
    ):
        mail, menu = shown(serve, stage.battle("Ogre:C1", "Lion:D6", half=half), seat)
        assert menu.get("warning") == words and mail.says(words or "the last round") == bool(words)
        assert menu["send"]["warnings"] == ["You have moved no character.", *[words] * (half == 14)]


def test_the_last_round_is_announced_with_the_strikes_too(stage, serve):
    game = stage.battle("Titan:C3", "Lion:C4 Ogre:D4", half=14)
    mail, menu = shown(serve, game)
    assert (
        game.asked == ("Red", "strike")
        and "your Titan dies, and you are out" in menu["warning"]
        and mail.says(menu["warning"])
    )


def test_terms_that_kill_ones_own_titan_are_warned_of(stage, serve):
    game, words = stage.engagement("Ogre Ogre", "Titan Lion"), "Your Titan dies, and you are out of the game."
    assert game.latest("Blue").says(f"If your legion loses by terms: {words}")
    blue = serve(game).open(game, "Blue")
    ways = choice(blue.menu, "Terms")
    assert (
        words in choice(ways, "Offer that Rd02")["note"] and words in choice(ways, "Offer that both")["note"]
    )
    assert choice(ways, "Offer that Rd02")["pick"]["legal"] == [0, 1, 2]
    for line, warnings in {"both die": [words], "Rd02 wins": [words], "Bu02 wins losing Lion": None}.items():
        assert blue.draft(f"propose {line}")["send"].get("warnings") == warnings
    assert "send" not in blue.draft("propose Rd02 wins losing Ogre Ogre")
    game.play("Red", "propose both die")
    send = blue.draft("accept")["send"]
    assert (send["final"], send["warnings"]) == ("The engagement ends: both legions die.", [words])


def test_what_a_standing_order_adds_to_a_send_is_said(stage, serve):
    game = stage.battle("Ogre:C1", "Lion:D6")
    game.play("Red", "auto strike")
    mail, menu = shown(serve, game)
    words = "After the maneuver, the captain strikes for you."
    assert mail.says(words) and words in menu["send"]["final"]
    game = stage.turn(1, Rd01="42 Titan Ogre Ogre", Bu01="1 Titan Lion")
    game.play("Red", "auto battle all")
    red = serve(game).open(game, "Red")
    assert "The captain then fights for you." in red.draft("move Rd01 to 1")["send"]["final"]
    assert "captain" not in red.draft("move Rd01 to 37")["send"]["final"]


def test_an_attack_has_the_enemy_the_muster_and_the_threats(stage, serve):
    game = stage.turn(
        1, Rd01="4 Titan Ogre Ogre", Bu01="106 Titan Lion", Gr01="103 Titan Ogre", Rd02="11 Lion Lion"
    )
    mail, menu = shown(serve, game)
    note = choice(choice(menu, "Rd01"), "Marsh 103")["note"]
    for words in ("Green's Gr01 (2 high: Titan, Ogre)", "muster Troll", "hreat: Bu01 on 3-6"):
        assert words in note and mail.says(words)


def test_the_best_muster_is_the_one_that_muster_best_takes(stage, serve):
    game = stage.turn(Rd01="3 Centaur Centaur Angel Lion", Rd02="10 Titan Lion", **BLUE)
    assert game.latest("Red").says("Tower 100 (Centaur")


def test_the_last_of_a_kind_is_promised_to_one_legion_only(stage, serve):
    game = stage.turn(1, Rd01="3 Titan Ogre Ogre", Rd02="17 Ogre Ogre", **BLUE)
    dead = [e.CharacterAdded("Bu01", "Ogre"), e.Died("Blue", "Bu01", ("Ogre",), "removed")]
    game.set_up(*dead * (game.state.supply["Ogre"] - 1))
    game.play("Red", "move Rd01 to 4 muster best")
    mail, menu = shown(serve, game)
    assert mail.says("Hills 18 no muster") and "No muster" in choice(choice(menu, "Rd02"), "Hills 18")["note"]


def test_giving_up_a_titan_names_no_score(stage, serve):
    mail, menu = shown(serve, stage.engagement("Ogre Ogre", "Titan Lion"), "Blue")
    words = "Your Titan dies, and you are out of the game."
    assert mail.says(f"send `concede`. {words}") and choice(choice(menu, "Terms"), "Concede")["note"] == words


def test_a_chance_is_never_rounded_to_a_certainty(stage, serve):
    mail, menu = shown(serve, stage.battle("Troll:C3", "Ogre:C4:5 Troll:D4"))
    notes = str(choice(menu, "Troll"))
    assert all(words in notes and mail.says(words) for words in ("over 99% to kill", "under 1% to kill"))


def test_an_enemy_that_could_strike_or_shoot_is_named_for_both(stage, serve):
    mail, menu = shown(serve, stage.battle("Ogre:D3", "Ranger:D6"))
    words = "reached by Ranger D6; shot by Ranger D6"
    assert mail.says(words) and words in choice(menu, "Ogre")["prompt"]


def test_a_shot_after_moving_has_its_modifiers(stage, serve):
    mail, menu = shown(serve, stage.battle("Ranger:D1", "Lion:D6"))
    words = "needing 4 (+1 at long range)"
    assert mail.says(words) and words in choice(choice(menu, "Ranger"), "D3")["note"]


def test_a_summoned_angel_has_its_way_in(stage, serve):
    mail, menu = shown(serve, stage.battle("Ogre:C1", "Lion:D6", 4, first_blood=True, Rd01="300 Titan Angel"))
    words = choice(menu, "Summon Angel")["note"].rpartition(" · ")[2]
    assert words.startswith("can enter at A1") and mail.says(words)
