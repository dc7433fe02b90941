"""What the page is told so that a player can choose, and a newcomer can learn."""

from datetime import timedelta

import pytest

from adjudicator.rules.ruleset import STANDARD
from adjudicator.web.guide import guide
from tests.web.tapping import choice, tap

BLUE = {"Bu01": "500 Titan Lion Ogre Ogre"}


def names(counters):
    return [x["name"] for x in counters]


def test_a_split_shows_its_counters_and_what_each_half_could_muster(stage, serve):
    game = stage.turn(scores={"Red": 200}, Rd01="3 Titan Lion Lion Ogre Ogre", **BLUE)
    pick = choice(serve(game).open(game, "Red").menu, "Rd01")["pick"]
    assert [x["strength"] for x in pick["counters"]] == ["8-4", "5-3", "5-3", "6-2", "6-2"]
    lions, others = (set(pick["musters"][str(bits)]) for bits in (0b00110, 0b11001))
    assert "Ranger" in lions - others and {"Troll", "Warlock"} <= others - lions


def test_an_attack_first_shows_what_is_known_of_its_target_and_no_more(stage, serve):
    game = stage.turn(1, Rd01="42 Titan Ogre", Bu02="1 Angel Troll", Gr01="600 Titan Lion", **BLUE)
    red = serve(game).open(game, "Red")
    attack = choice(choice(red.menu, "Rd01"), "Plains 1")
    assert attack["shows"] == ["Bu02"] and "write" not in attack
    assert [names(red.answer["legions"][x]) for x in ("Bu02", "Gr01")] == [["", ""], ["Titan", "Lion"]]


def test_teleports_list_towers_and_then_the_best_musters(stage, serve):
    game = stage.turn(6, Rd01="100 Titan Ogre Ogre Lion Lion", **BLUE)
    lands = choice(choice(serve(game).open(game, "Red").menu, "Rd01"), "Teleport")["choices"]
    assert [x["at"] for x in lands[:4]] == ["200", "300", "400", "600"]
    values = [STANDARD.value_of([x["muster"]]) if "muster" in x else 0 for x in lands[4:]]
    assert values == sorted(values, reverse=True) and values[0] > values[-1]
    in_sight = [x for x in lands if not x.get("folded")]
    musters = [x["muster"] for x in in_sight[4:]]
    assert in_sight[:5] == lands[:5] and len(in_sight) <= 9 < len(lands) and len(set(musters)) == len(musters)


def test_the_last_spoil_of_a_turn_is_in_the_preview(stage, serve):
    game = stage.engagement("Troll Troll Lion Ogre Ogre", "Serpent Hydra", {"Red": 190}, Rd03="20 Angel Lion")
    game.play("Blue", "concede")
    red = serve(game).open(game, "Red")
    tap(red, "acquire Angel", "summon Angel from Rd03")
    heights = [red.answer["facts"]["legions"][x]["height"] for x in ("Rd02", "Rd03")]
    assert heights == [7, 1] and names(red.answer["legions"]["Rd02"]).count("Angel") == 2
    red.send()
    assert heights == [game.state.legions[x].height for x in ("Rd02", "Rd03")]


def test_sending_a_carry_does_not_end_the_maneuver_that_follows(stage, serve):
    game = stage.battle("Colossus:C3 Lion:A1", "Centaur:C4 Serpent:D4 Ogre:F4", half=3)
    game.play("Red", "auto carry off", "auto strike off")
    game.play("Blue", "done")
    stage.face = 6
    game.play("Red", "strike C3 at C4")
    red = serve(game).open(game, "Red")
    tap(red, "carry D4")
    assert red.menu["send"]["label"] == "Carry" and choice(red.menu, "Lion")
    red.send()
    assert game.asked == ("Red", "maneuver") and game.state.battle.half == 4


def test_the_best_reinforcement_comes_first(stage, serve):
    game = stage.battle("Ogre:C1", "Lion:D6 Lion:E5 Centaur:F4", half=6)
    serve(game).open(game, "Red").send()
    blue = serve(game).open(game, "Blue")
    offered = [x["counters"][0]["name"] for x in blue.menu["choices"] if x["label"].startswith("Reinforce")]
    assert list(dict.fromkeys(offered)) == ["Ranger", "Lion", "Centaur"]


def test_a_list_counts_the_hits_taken_as_the_counter_does(stage, serve):
    game = stage.battle("Troll:C3", "Ogre:C4:5 Centaur:D4")
    ogre = choice(choice(serve(game).open(game, "Red").menu, "Troll"), "Ogre")
    assert ogre["note"].startswith("5 of 6 hits taken") and ogre["counters"][0]["hits"] == 5


def test_the_chart_marks_what_the_readers_legions_could_muster(stage, serve):
    game = stage.turn(Rd01="3 Titan Ogre Ogre", Rd02="10 Ranger Lion", **BLUE)
    chart = {x["terrain"]: x["rungs"] for x in serve(game).open(game, "Red").look["chart"]}
    assert [(x["name"], x["needs"], x["legions"]) for x in chart["Marsh"]] == [
        ("Ogre", 0, ["Rd01", "Rd02"]),
        ("Troll", 2, ["Rd01", "Rd02"]),
        ("Ranger", 2, ["Rd02"]),
    ]


def test_the_guide_has_everything_that_can_be_tapped_and_follows_the_rule_set():
    words, data = guide(STANDARD), STANDARD.data
    for land in STANDARD.battlelands.values():
        assert {*land.ground.values(), *land.borders.values()} <= words.hazards.keys()
    assert {sign for land in STANDARD.lands.values() for sign in land.exits.values()} == words.signs.keys()
    assert "2 Ogres muster Trolls in Marsh" in words.characters["Ogre"].text
    data["characters"]["Ogre"] |= {"power": 7, "native": ["drift"]}
    changed = guide(STANDARD.of(data))
    assert "Power 7" in changed.characters["Ogre"].text
    assert "Ogre" in changed.hazards["drift"].text and "Ogre" not in changed.hazards["bog"].text


def test_a_first_game_has_one_hint_for_each_kind_of_decision(stage, serve):
    game = stage.turn(Rd01="3 Titan Ogre Ogre Lion", **BLUE)
    site = serve(game)
    red = site.open(game, "Red")
    assert "split" in red.look["hint"]
    red.send()
    assert "rolled" in red.look["hint"]
    tap(red, "move Rd01 to 4")
    red.send()
    game.play("Blue", "roll", "move Bu01 to 27 muster none", "done")
    red.refresh()
    assert red.look["asked"] and not red.look["hint"]
    second = game.club.start("second")
    first_to_move = site.open(second, second.state.mover)
    assert first_to_move.look["asked"] and not first_to_move.look["hint"]


def test_a_waiting_seat_sees_whose_turn_it_is_and_the_time_left(stage, serve):
    game = stage.turn(Rd01="3 Titan Ogre", **BLUE)
    for seat in ("Red", "Blue"):
        game.play(seat, "status")
    blue = serve(game).open(game, "Blue")
    assert [x["name"] for x in blue.look["seats"] if x["is_mover"]] == ["Red"]
    assert (blue.look["task"], blue.look["time_left"]) == ("Red's turn", "72 hours left")
    game.club.now += timedelta(days=2)
    assert blue.ask("poll")["stamp"] != blue.look["stamp"]
    assert blue.ask("look")["time_left"] == "24 hours left"


def test_each_seat_sees_its_own_time_bank(stage, serve):
    game = stage.turn(options={"bank": timedelta(days=6)}, Rd01="3 Titan Ogre Ogre Lion", **BLUE)
    for seat in ("Red", "Blue"):
        game.play(seat, "status")
    game.club.now += timedelta(days=1)
    site = serve(game)
    red, blue = (site.open(game, seat).look for seat in ("Red", "Blue"))
    assert (red["time_left"], red["due"]) == ("5 days left", "Answer by Sun 10 Jan 2027, 12:00 UTC.")
    assert "Your time bank is in use. It held 6 days on Mon 4 Jan 2027, 12:00 UTC." in red["scene"]
    assert "Your time bank holds 6 days." in blue["scene"]


@pytest.mark.parametrize("legion", ["Ogre Ogre", "Angel Ogre"])
def test_the_heading_is_the_same_whether_or_not_flight_is_open(stage, serve, legion):
    game = stage.engagement("Troll Troll Ranger", legion)
    red = serve(game).open(game, "Red")
    assert red.look["task"] == "Waiting for Blue to defend"


def test_the_heading_names_who_has_to_answer_the_readers_terms(stage, serve):
    game = stage.engagement("Troll Troll Ranger", "Ogre Ogre")
    game.play("Blue", "propose both die")
    assert serve(game).open(game, "Blue").look["task"] == "Waiting for Red"


@pytest.mark.parametrize(("legion", "words"), [("Ogre Ogre", "that flees"), ("Angel Ogre", "cannot flee")])
def test_the_hint_explains_flight_only_to_a_legion_that_can_flee(stage, serve, legion, words):
    game = stage.engagement("Troll Troll Ranger", legion)
    assert words in serve(game).open(game, "Blue").look["hint"]
