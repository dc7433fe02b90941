"""Every decision can be made by taps, and what a tap offers is accepted."""

import random

import pytest

from adjudicator.orders.from_action import order_for
from adjudicator.reports.decision.model.engagement import titan_dies
from adjudicator.rules import actions as a
from adjudicator.rules import events as e
from adjudicator.rules import pending
from adjudicator.rules.characters import without
from adjudicator.rules.markers import MARKERS
from tests.web.site import naming
from tests.web.tapping import SENDS, choice, ends_of, play_out, tap, taps_for

BLUE = {"Bu01": "500 Titan Lion Ogre Ogre"}


def assert_complete(tab, view):
    actions = pending(view).actions
    for action in actions[:: len(actions) // 25 + 1]:
        assert tab.menu.get("send") if isinstance(action, SENDS) else taps_for(tab.menu, order_for(action)), (
            action
        )


@pytest.mark.parametrize(
    ("seed", "variant", "players", "turns"),
    [
        (1, "standard", 2, 2),
        *(pytest.param(seed, "standard", 2 + seed % 3, 16, marks=pytest.mark.long) for seed in range(2, 8)),
        *(pytest.param(seed, "twins", 4, 16, marks=pytest.mark.long) for seed in range(2)),
    ],
)
def test_random_taps_reach_every_legal_action_and_none_is_refused(
    stage, serve, seed, variant, players, turns
):
    game, chance = stage.opening(players, variant=variant, seed=seed, turn_limit=turns), random.Random(seed)
    site = serve(game)
    tabs = {seat: site.open(game, seat) for seat in game.state.seats}

    def choose(view):
        assert_complete(tabs[view.seat], view)
        actions = [x for x in pending(view).actions if not isinstance(x, a.Abandon) or chance.random() < 0.05]
        attacks = [x for x in actions if getattr(x, "side", None)]
        kind = chance.choice(list(dict.fromkeys(map(type, attacks or actions))))
        return chance.choice([x for x in attacks or actions if type(x) is kind])

    assert play_out(game, tabs, choose=choose).result


def test_a_destination_shows_its_muster_its_threats_and_the_odds_of_an_attack(stage, serve):
    legions = {"Rd01": "3 Titan Ogre Ogre", "Rd02": "42 Angel Lion", "Bu02": "1 Ogre Ogre"} | BLUE
    for hints in (True, False):
        game = stage.turn(1, options={"hints": hints}, **legions)
        menu = serve(game).open(game, "Red").menu
        hills, attack = choice(choice(menu, "Rd01"), "Hills 4"), choice(choice(menu, "Rd02"), "Plains 1")
        assert hills["muster"] == "Ogre"
        assert ("Bu02" in hills["note"], "symbol" in hills, "Bu02" in attack["note"]) == (hints, hints, True)
        assert ("% to win" in attack["note"]) == hints


def test_a_destination_warns_of_an_enemy_behind_a_third_seats_legion(stage, serve):
    legions = {"Rd01": "4 Titan Ogre Ogre", "Gr01": "106 Titan Ogre", "Bu01": "105 Titan Lion"}
    game = stage.turn(1, **legions, Rd02="11 Lion Lion")
    marsh = choice(choice(serve(game).open(game, "Red").menu, "Rd01"), "Marsh 103")
    assert "possible threat: Gr01 on 3-6 if Bu01 moves" in marsh["note"] and marsh["symbol"] == "danger"


def test_the_last_of_a_kind_is_offered_to_one_legion_only(stage, serve):
    game = stage.turn(1, Rd01="3 Titan Ogre Ogre", Rd02="17 Ogre Ogre", **BLUE)
    game.set_up(
        *[e.CharacterAdded("Bu01", "Ogre"), e.Died("Blue", "Bu01", ("Ogre",), "removed")]
        * (game.state.supply["Ogre"] - 1)
    )
    assert game.state.supply["Ogre"] == 1
    tab = serve(game).open(game, "Red")
    tap(tab, "move Rd01 to 4", "move Rd02 to 18")
    assert tab.lines == ["move Rd01 to 4 muster Ogre", "move Rd02 to 18"]


def test_a_titan_teleport_chooses_its_side_on_the_battleland(stage, serve):
    game = stage.turn(6, scores={"Red": 400}, Rd01="3 Titan Ogre Ogre", Bu02="21 Lion Lion", **BLUE)
    tab = serve(game).open(game, "Red")
    desert = choice(choice(choice(tab.menu, "Rd01"), "Teleport"), "Teleport to Desert 21")
    assert desert["battleland"] == "Desert" and len({x["at"] for x in desert["choices"]}) == 3
    tap(tab, "teleport Rd01 to 21 showing Titan side left")
    tab.send()
    assert (game.asked, game.state.engagement.entry) == (("Blue", "fight"), "left")


def test_flight_terms_and_concession_say_what_they_cost(stage, serve):
    game = stage.engagement("Troll Troll Ranger", "Ogre Ogre", scores={"Red": 90})
    site = serve(game)
    blue = site.open(game, "Blue")
    assert "Red scores 12" in choice(blue.menu, "Flee")["note"]
    assert "% to win" in blue.menu["prompt"]
    ways_out = choice(blue.menu, "Terms")
    assert "Red scores 24" in choice(ways_out, "Concede")["note"]
    assert "no longer flee" in choice(ways_out, "Offer that both")["note"]
    assert blue.draft("flee")["send"]["final"] == "Your legion dies and Red scores 12."
    blue.draft()
    tap(blue, "propose Rd02 wins losing Troll")
    assert blue.menu["send"]["final"] == "If Red accepts, the engagement ends: Rd02 wins, losing Troll."
    blue.send()
    red = site.open(game, "Red")
    assert "The terms are turned down" in red.draft("reject")["send"]["final"]
    red.draft()
    tap(red, "accept")
    red.send()
    tap(red, "acquire Angel")
    assert red.menu["send"]["final"] == "You acquire an Angel. Your turn ends."
    red.send()
    assert game.holds("Rd02") == "Angel Ranger Troll"


def test_a_seat_that_is_not_asked_can_concede_and_is_warned_of_its_titan(stage, serve):
    game = stage.battle("Ogre:C3", "Titan:D6 Lion:E5")
    blue = serve(game).open(game, "Blue")
    tap(blue, "concede")
    assert blue.menu["send"]["warnings"] == ["Your Titan dies, and you are out of the game."]
    blue.send()
    assert game.state.result


@pytest.mark.parametrize("lines", [[], ["abandon Titan"], ["enter Lion C1", "abandon Titan", "done"]])
def test_a_titan_left_outside_is_the_first_warning_and_names_the_button(stage, serve, lines):
    game, words = stage.battle("Titan Lion", "Ogre:D6"), "Your Titan dies, and you are out of the game."
    assert game.latest("Red").says(f"If you leave your Titan outside: {words}")
    game.play("Blue", "propose both die")
    red = serve(game).open(game, "Red")
    send = red.draft(*lines)["send"]
    assert (send["warnings"][0], send["fatal"]) == (words, "Lose my Titan")
    assert "fatal" not in red.draft("enter Titan D1")["send"]


def test_a_titans_death_in_twins_depends_on_the_partners(stage):
    view = stage.opening(4, variant="twins").log.view("Red").copy()
    assert titan_dies(view) == "Your Titan dies, and your pair has only one left."
    view.change_seat(*view.partners("Red"), has_titan=False)
    assert titan_dies(view) == "Your Titan dies, and your pair is out of the game."


def test_terms_leave_a_maneuver_as_it_is_but_for_one_line(stage, serve):
    game = stage.battle("Ogre Lion Troll", "Ogre:D6")
    red = serve(game).open(game, "Red")
    drafts = [], ["enter Lion C1"]
    plain = [red.draft(*lines) for lines in drafts]
    red.draft()
    game.play("Blue", "propose both die")
    red.refresh()
    for lines, before in zip(drafts, plain, strict=True):
        menu = red.draft(*lines)
        *choices, terms = menu["choices"]
        assert (choices, menu["opens"], menu.get("warning")) == (before["choices"], 0, None)
        assert (terms["form"], terms["choices"][0]["write"]) == ("line", ["accept"])


def test_a_maneuver_picks_up_each_character_and_then_one_that_waited(stage, serve):
    game = stage.battle("Lion:A1 Ogre:C1 Troll:C2", "Ogre:D6")
    red = serve(game).open(game, "Red")

    def picked_up(*lines):
        menu = red.draft(*lines)
        return menu["choices"][menu["opens"]]["at"] if "opens" in menu else None

    assert (picked_up(), picked_up("move A1 to A2"), picked_up("move C2 to C3")) == ("A1", "C1", "C1")
    assert picked_up("move C2 to C3", "move C1 to C2") is None


def test_a_weaker_strike_is_offered_with_its_odds_and_its_carry(stage, serve):
    game = stage.battle("Troll:C3", "Ogre:C4:5 Centaur:D4")
    red = serve(game).open(game, "Red")
    full, weaker = choice(choice(red.menu, "Troll"), "Ogre C4")["choices"]
    assert (full["label"], weaker["label"]) == ("8 dice needing 4", "8 dice needing 6")
    assert "77% to kill" in weaker["note"] and "carry to D4" in weaker["note"] and "carry" not in full["note"]
    stage.face = 6
    red.draft(*weaker["write"])
    red.send()
    assert sum(isinstance(x, e.Carried) for entry in game.entries() for x in entry.events) == 1


def test_send_warns_of_a_character_left_outside_and_a_summons_passed_up(stage, serve):
    game = stage.battle("Ogre:C3 Lion", "Lion:F3", first_blood=True, Rd03="11 Angel Ogre")
    red = serve(game).open(game, "Red")
    assert red.menu["send"]["warnings"] == [
        "You summon no Angel.",
        "Left outside, and lost to this legion: Lion.",
    ]
    red.send()
    assert (game.asked, game.holds("Rd02")) == (("Blue", "maneuver"), "Ogre")


def test_a_twins_partner_takes_and_gives(stage, serve):
    game = stage.opening(4, variant="twins")
    taker, (giver,) = "Red", game.state.partners("Red")
    first, *others = MARKERS[giver][:4]
    rest, splits = game.state.contents[first], []
    for land, (marker, name) in enumerate(zip(others, ("Ogre", "Centaur", "Gargoyle"), strict=True), 1):
        rest = without(rest, (name, name))
        splits += [
            e.LegionSplit(giver, first, marker, 2),
            e.Divided((giver,), first, rest, marker, (name, name)),
        ]
        splits.append(e.LegionPlaced(marker, land, None))
    game.set_up(*splits, e.Disbanded(taker, "Rd01"), ask=(taker, "take"))
    site = serve(game)
    tab = site.open(game, taker)
    tap(tab, "take 2")
    assert tab.menu["send"]["final"] == "Your partner is asked to give you 2 legions."
    tab.send()
    tab = site.open(game, giver)
    (path,) = ends_of(tab.menu["choices"])
    tab.choose(path, [0, 2])
    tab.send()
    assert sorted(x.land for x in game.state.legions_of(taker)) == [1, 3]


def test_steps_that_were_sent_can_be_taken_back(stage, serve):
    game = stage.turn(1, Rd01="3 Titan Ogre Ogre", Rd02="10 Lion Lion", **BLUE)
    game.play("Red", "move Rd01 to 4")
    red = serve(game).open(game, "Red")
    tap(red, "undo all")
    red.send()
    assert game.land("Rd01") == 3


def test_typed_lines_are_tried_like_tapped_ones_and_a_bad_one_is_marked(stage, serve):
    game = stage.turn(1, Rd01="3 Titan Ogre Ogre", Rd02="10 Lion Lion", **BLUE)
    red = serve(game).open(game, "Red")
    red.draft("rd01 -> 4\r\npress Blue\nhello\nthere\nend\n", "move Rd02 to 99999", "done")
    assert red.lines[1] == "press Blue\nhello\nthere\nend"
    assert red.answer["fault"]["line"] == 2 and "send" not in red.menu
    assert red.answer["trails"] == [{"kind": "move", "path": [3, 4]}]


def test_a_plan_comes_back_from_the_file_and_runs(stage, serve):
    game = stage.turn(1, Rd01="3 Titan Ogre Ogre", Bu01="500 Titan Angel Lion Ogre Ogre Centaur Centaur")
    blue = serve(game).open(game, "Blue")
    first, *others = blue.plan()["planned_rolls"]
    edited = [line for line in blue.plan()["lines"] if not line.startswith(f"if roll {first}")]
    assert blue.press_send(**naming("plan", blue.plan(lines=edited))) == {"taken": True}
    assert blue.look["has_plan"] and blue.plan()["lines"] == edited
    stage.face = others[0]
    game.play("Red", "move Rd01 to 4 muster none", "done")
    assert game.state.turn == 3 and len(game.state.legions_of("Blue")) == 2
