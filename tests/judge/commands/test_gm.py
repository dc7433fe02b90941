"""The GM's commands, by mail and as the operator gives them."""

from collections import Counter

import pytest

from adjudicator.fog import NumberedEvent
from adjudicator.log import Ruling
from adjudicator.rules import events as e
from tests.support.positions import fates

WITH_GM = {"gm": "gm"}
LEGIONS = {"Rd01": "1 Titan Ogre Ogre", "Rd02": "20 Lion Lion", "Bu01": "300 Titan Troll Troll"}


@pytest.fixture
def game(stage):
    return stage.turn(roll=1, options=WITH_GM, **LEGIONS)


@pytest.fixture
def battle(stage):
    return stage.battle("Titan:A1 Ogre:C4", "Lion:D4 Troll:F1", options=WITH_GM)


@pytest.fixture(params=["by mail", "as the operator"])
def command(request):
    def give(game, *lines):
        return game.send("gm", *lines) if request.param == "by mail" else game.operator("\n".join(lines))

    return give


def rulings(game, who):
    return [item for item in game.report(who).news if isinstance(item, Ruling)]


def counters(state):
    return Counter(state.supply) + Counter(name for held in state.contents.values() for name in held)


def test_corrections_change_the_position_and_keep_the_supply_true(game, command):
    before = counters(game.state)
    lines = ["place Bu01 at 42", "add Troll to Rd01", "remove Ogre from Rd01", "score Red 215"]
    assert fates(command(game, *lines, "because I misread a mail")) == ["done"] * 4
    assert (game.land("Bu01"), game.holds("Rd01")) == (42, "Ogre Titan Troll")
    assert game.state.seats["Red"].score == 215
    assert counters(game.state) == before
    for seat in ("Red", "Blue"):
        assert [(x.number, x.reason) for x in rulings(game, seat)] == [
            (number, "I misread a mail") for number in (1, 2, 3, 4)
        ]
    game.play("Red", "move Rd01 to 2")


def test_a_ruling_names_its_author_and_stays_in_the_history(game):
    game.play("gm", "score Red 5 because one")
    game.operator("score Red 6 because two")
    (answer,) = game.send("Blue", "history").answers
    assert [(x.author, x.reason) for x in answer.story if isinstance(x, Ruling)] == [
        ("The GM", "one"),
        ("The operator", "two"),
    ]


def test_a_battle_is_corrected_and_goes_on(battle, command, stage):
    command(battle, "hits D4 2", "place F1 at E1", "dice 6 6 6", "because of a slip")
    assert battle.hits("D4") == 2
    assert battle.state.battle.at("E1").name == "Troll"
    battle.play("Red", "hold", "strike C4 at D4")
    (struck,) = [x for entry in battle.entries() for x in entry.events if isinstance(x, e.Struck)][:1]
    assert (struck.rolls[:4], struck.fixed, struck.slain) == ((6, 6, 6, stage.face), 3, True)


def test_a_battle_can_be_fought_out_after_characters_come_and_go(battle):
    battle.play("gm", "add Ranger to Rd02", "add Ogre to Bu02", "remove Lion from Bu02", "because of a slip")
    assert [piece.name for piece in battle.state.battle.outside("attacker")] == ["Ranger"]
    assert not battle.state.battle.at("D4")
    battle.play("Red", "auto battle")
    battle.play("Blue", "auto battle")
    assert not battle.state.battle


REFUSED = [
    ("add Titan to Rd02", "two Titans"),
    ("remove Titan from Rd01", "cannot be removed"),
    ("remove Troll from Rd01", "holds no Troll"),
    ("place Rd01 at 20", "is taken"),
    ("place Gr01 at 20", "not on the board"),
    ("hits C3 2", "No battle"),
    ("score Gold 10", "not in the game"),
    ("resume", "not paused"),
    ("pause until 2020-01-01", "after today"),
    ("pause until 9999-12-31", "within a year"),
    ("extend 999 weeks", "a year at most"),
    ("uphold 1", "not open"),
    ("allow Red 1", "0 refusals"),
    ("mail Red 9", "0 mails"),
    ("resend Gold", "not in this game"),
    ("replace Red with blue@example.org", "already holds Blue"),
    ("rewind 9999", "The log runs"),
    ("rewind turn 9 Red", "no turn 9"),
    ("observer remove eve@example.org", "not watching"),
]


def test_what_would_break_the_game_is_refused_with_the_cause(game):
    for line, cause in REFUSED:
        assert cause in game.refusal("gm", f"{line} because I say so").text
    assert not any(entry.ruling for entry in game.entries())


def test_an_eighth_character_and_an_empty_supply_are_refused(game):
    assert "eighth" in game.refusal("gm", *["add Troll to Rd01"] * 5, "because of this").text
    lines = [f"add Archangel to {x}" for x in ("Rd01", "Rd02") for _ in range(4)]
    assert "no Archangel left" in game.refusal("gm", *lines, "because of that").text


def test_a_change_needs_a_reason(game):
    for line in ("score Red 5", "rewind 1", "as Red: move Rd01 to 2", "extend 1 day", "eliminate Red"):
        assert "needs a reason" in game.operator(line).refused[0].text


def test_a_mail_is_all_or_nothing(game, command):
    before, sent = game.entries(), len(game.club.mail_to("Red"))
    lines = ["score Red 5", "replace Red with ann@example.org", "observer add eve@example.org", "deny 9"]
    receipt = command(game, *lines, "score Red 6", "because why not")
    assert fates(receipt) == ["not run", "not run", "not run", "refused", "not run"]
    assert game.entries() == before
    assert len(game.club.mail_to("Red")) == sent
    assert not game.club.mail_to("ann") + game.club.mail_to("eve")
    command(game, "score Red 7 because of this")
    assert [x.number for x in rulings(game, "Red")] == [1]


def test_what_came_before_dice_stands(stage, command):
    game = stage.turn(options=WITH_GM, Rd01="1 Titan Ogre Ogre Lion", Bu01="300 Titan Troll")
    receipt = command(game, "dice 4", "as Red: roll", "score Red 5", "deny 9", "because Red asked")
    assert fates(receipt) == ["done", "done", "not run", "refused"]
    assert (game.state.roll, game.state.seats["Red"].score) == (4, 0)


@pytest.mark.parametrize("first", ["preview", "as Red: preview"])
def test_a_preview_changes_nothing_and_tells_nobody(game, command, first):
    before, sent = game.entries(), len(game.club.mail_to("Red"))
    lines = ["as Red: move Rd01 to 2", "score Red 5", "rewind 1", "replace Red with captain", "extend 1 day"]
    assert set(fates(command(game, first, *lines))[1:]) == {"previewed"}
    assert game.entries() == before
    assert len(game.club.mail_to("Red")) == sent
    assert game.member("Red").address


def test_only_its_own_seat_learns_what_the_gm_ordered_for_it(game, command):
    command(game, "as Red: move Rd01 to 2", "as Red: memo my secret", "because Red phoned")
    assert game.land("Rd01") == 2
    assert rulings(game, "Red")[0].detail == "move Rd01 to 2; memo"
    assert [(x.text, x.detail) for x in rulings(game, "Blue")] == [("The GM has acted for Red.", "")]
    assert game.report("Blue").view.legions["Rd01"].land == 1


def test_the_gm_sees_only_what_is_public_until_it_peeks(game, command):
    (log,) = command(game, "log").answers
    assert log.story and all(isinstance(x.event, e.Public) for x in log.story if isinstance(x, NumberedEvent))
    game.send("gm", "status")
    assert "Rd01" not in game.report("gm").view.contents
    assert command(game, "peek Rd01").answers[0].text == "Rd01 holds Titan, 2 Ogres."
    assert "Troll" in command(game, "peek").answers[0].text
    assert "Ogre" in command(game, "as Red: status").answers[0].text
    assert not any(entry.ruling for entry in game.entries())


def test_log_starts_at_the_number_given(game):
    last = game.log.view().log
    assert [x.log for x in game.send("gm", f"log {last - 1}").answers[0].story] == [last - 1, last]


def test_a_mail_is_shown_as_received_and_as_understood(game, command):
    key = game.latest("Red").key
    game.send("Red", "Good evening", f"key {key}", "Move cross to 38.")
    text = command(game, "mail Red 1").answers[0].text
    for part in ("Good evening", "Move cross to 38.", "move Rd01 to 38 (refused)", "Refusal 1"):
        assert part in text
    assert key not in text


def test_resend_repeats_what_the_seat_may_have_missed(game, command):
    game.send("Red", "status")
    game.operator("announce Happy new year")
    game.send("Blue", "press Red: peace?")
    command(game, "resend Red")
    assert [x.text for x in game.report("Red").press] == ["peace?"]
    assert [x.text for x in rulings(game, "Red")] == ["Announcement: Happy new year"]
    assert "Your move" in game.latest("Red").subject


@pytest.mark.parametrize("order", ["replace Red with {}", "observer add {}", "as Red: set address {}"])
def test_the_judges_own_address_gets_no_place(game, order):
    assert "can write to" in game.refusal("gm", order.format("Judge@example.org") + " because of a slip").text


def test_a_newcomer_gets_the_seats_history_and_the_old_keys_die(game, command):
    old = game.latest("Red")
    game.play("Red", "memo the old player's own", "auto roll")
    command(game, "replace Red with Ann@Example.org because red@example.org has gone")
    report = game.report("Red")
    assert game.latest("Red").to == "ann@example.org"
    assert report.welcome and not report.memo and report.ahead == ("auto carry",)
    assert any(isinstance(x.event, e.Divided) for x in report.news if isinstance(x, NumberedEvent))
    assert rulings(game, "Blue")[0].reason == "[address] has gone"
    assert "replaced" in game.club.mail_to("Red")[-1].subject
    assert game.club.reply(old, "move Rd01 to 2") == []
    assert game.land("Rd01") == 1
    game.play("Red", "move Rd01 to 2")


def test_the_captain_takes_a_seat_and_plays_at_once(game, command):
    command(game, "replace Red with captain because Red has gone")
    assert game.asked[0] == "Blue"
    assert "reads no mail" in command(game, "resend Red").refused[0].text


def test_a_seat_is_eliminated_in_mid_battle(stage, command):
    game = stage.battle("Titan:C3", "Lion:D4", options=WITH_GM, Gr01="100 Titan Ogre Ogre Ogre")
    command(game, "eliminate Red because of cheating")
    assert game.state.seats["Red"].out and not game.state.battle
    assert game.asked[0] != "Red"


def test_a_player_cannot_give_the_gms_commands(game):
    before = game.entries()
    game.send("Red", "score Red 900 because I like it")
    game.club.reply(game.latest("gm"), "score Red 900 because I like it", sender="Red")
    assert game.entries() == before


def test_a_new_key_from_the_command_line_reaches_the_gm(game):
    old = game.latest("gm")
    game.operator("new key")
    assert game.latest("gm").key != old.key
    game.play("gm", "log")


def _troll_far_from_red(stage):
    return stage.battle("Titan:C3 Ogre:A1", "Lion:D4 Troll:F4", options=WITH_GM)


def _carrying(stage):
    game = stage.battle("Titan:C3 Ogre:A1", "Centaur:D4:2 Lion:C4 Troll:F4", options=WITH_GM)
    stage.face = 6
    game.play("Red", "auto carry off", "hold", "strike C3 at D4")
    stage.face = 1
    return game


def _moving(stage):
    return stage.turn(roll=1, options=WITH_GM, **LEGIONS)


def _split(stage):
    game = stage.turn(options=WITH_GM, Rd01="1 Titan Ogre Ogre Lion", Bu01="300 Titan Troll")
    game.play("Red", "split Rd01: Ogre Ogre", "roll")
    return game


def _attacking(stage):
    return stage.turn(roll=1, options=WITH_GM, Rd01="1 Titan Ogre Ogre", Bu01="2 Titan Troll")


def _mustering(stage):
    game = stage.turn(
        roll=1, options=WITH_GM, Rd01="42 Titan Lion", Rd02="20 Ogre Ogre", Bu01="300 Titan Troll"
    )
    game.play("Red", "move Rd01 to 1", "done")
    return game


def _ranger(stage):
    return stage.battle("Ranger:A1 Ogre:A2", "Lion:F4 Troll:C3", options=WITH_GM)


def _no_legal_strike(stage):
    return stage.battle("Ranger:A1", "Lion:F4", options=WITH_GM)


def _two_foes(stage):
    return stage.battle("Titan:C3", "Lion:D4 Troll:C4", options=WITH_GM)


@pytest.mark.parametrize(
    ("position", "orders", "event"),
    [
        (_moving, "move Rd01 to 38", e.Moved),
        (_moving, "teleport Rd01 to 38", e.Moved),
        (_moving, "done", e.MovesEnded),
        (_split, "done", e.Rejoined),
        (_moving, "move Rd01 to 2\nmuster Rd01 Hydra", e.Mustered),
        (_attacking, "move Rd01 to 2 side right", e.Moved),
        (_mustering, "muster Rd01 Ranger", e.Mustered),
        (_mustering, "muster Rd02 Troll", e.Mustered),
        (_troll_far_from_red, "move A1 to F1", e.Stepped),
        (_troll_far_from_red, "move C3 to B2", e.Stepped),
        (_troll_far_from_red, "hold\nstrike C3 at F4", e.Struck),
        (_ranger, "hold\nstrike A1 at F4", e.Struck),
        (_no_legal_strike, "move A1 to A2\nstrike A2 at F4", e.Struck),
        (_two_foes, "strikes:\ndone", e.StrikesBegan),
        (_carrying, "carry F4", e.Carried),
    ],
)
def test_allow_carries_out_each_kind_of_order_that_can_be_waived(stage, position, orders, event):
    game = position(stage)
    refused = game.send("Red", orders).refused[0]
    game.play("gm", f"allow Red {refused.number} because the map misled Red")
    (overruled,) = [entry for entry in game.entries() if entry.overruled]
    assert any(isinstance(each, event) for each in overruled.events)
    (public,) = rulings(game, "Blue")
    assert f"despite rule {refused.rule}" in public.text and not public.detail
    assert rulings(game, "Red")[0].detail == f"It was `{orders.splitlines()[-1]}`."
    assert game.asked


def test_allow_cannot_waive_what_a_sound_game_needs(game):
    game.send("Red", "move Rd01 to 20")
    assert "cannot be overruled" in game.refusal("gm", "allow Red 1 because I can").text


def test_allow_names_the_rewind_that_it_needs_and_then_works(game, command):
    game.send("Red", "move Rd01 to 38")
    game.play("Red", "move Rd01 to 2", "muster none", "done")
    rewind = command(game, "allow Red 1 because Red was right").refused[0].text.split("`")[1]
    assert fates(command(game, rewind, "allow Red 1", "because Red was right")) == ["done", "done"]
    assert game.land("Rd01") == 38
