import re
from dataclasses import replace

import pytest

from adjudicator.fog import Knowledge, Pool
from adjudicator.reports.decision.danger import may_hold_titan
from adjudicator.reports.decision.model.battle import strikes
from adjudicator.reports.layout import PLAN, PREVIEWED, SHEET
from adjudicator.rules import decide
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Battle
from tests.reports.scenes import asked, said, sheet_in

BOARD = {"Rd01": "4 Titan Ogre Ogre", "Rd02": "11 Lion Lion", "Bu01": "106 Titan Lion"}
HINTS = ("threat", "Threat", "could shoot", "On a 1", PLAN, "needing")


def pictures(mail):
    return [part["Content-ID"] for part in mail.message.walk() if part["Content-ID"]]


def test_each_destination_and_each_legion_has_its_threats(stage):
    game = stage.turn(1, **BOARD)
    mail = game.latest("Red")
    assert mail.says("Marsh 103 can muster Troll or Ogre; threat: Bu01 on 3-6 Staying no threat")
    assert game.write("Red", "move Rd01").says("Has moved threat: Bu01 on 3-6")
    assert game.write("Red", "muster none\ndone").says("Titan, 2 Ogres; threat: Bu01 on 3-6")


def test_a_shield_that_may_move_away_is_no_promise(stage):
    mail = stage.turn(1, **BOARD | {"Rd02": "105 Lion Lion"}).latest("Red")
    assert mail.says("Ogre; possible threat: Bu01 on 3-6 if Rd02 moves")


def test_a_shield_that_has_moved_stays(stage):
    game = stage.turn(1, **BOARD | {"Rd02": "5 Lion Lion", "Bu01": "107 Titan Lion"})
    assert game.latest("Red").says("Marsh 103 can muster Troll or Ogre; threat: Bu01 on 4-6")
    assert game.write("Red", "move Rd02 to 106").says("Marsh 103 can muster Troll or Ogre; no threat")


def test_an_enemy_behind_a_third_seats_legion_is_a_possible_threat(stage):
    legions = BOARD | {"Bu01": "105 Titan Lion Lion Lion", "Gr01": "106 Titan Ogre"}
    game = stage.turn(**legions | {"Rd02": "11 Lion Lion Lion Lion"})
    warning = "threat: Bu01 on 2-6; possible threat: Gr01 on 3-6 if Bu01 moves"
    assert game.latest("Red").says(f"On a 1 Marsh 103 (Troll; {warning})")
    assert game.write("Red", "roll").says(f"Marsh 103 can muster Troll or Ogre; {warning}")
    assert game.write("Red", "move Rd01 muster none\ndone").says(f"Titan, 2 Ogres; {warning}")


def test_the_table_of_rolls_has_the_musters_of_a_legion_that_must_split_first(stage):
    mail = stage.turn(**BOARD | {"Rd01": "4 Titan Ogre Ogre Lion Lion Centaur Centaur"}).latest("Red")
    assert mail.says("The musters shown for Rd01 need a split first") and mail.says(
        "On a 1 Marsh 103 (Troll;"
    )


def test_a_titan_teleport_is_a_threat_from_every_legion_that_may_hold_the_titan(stage):
    legions = BOARD | {"Bu01": "500 Titan Lion", "Bu02": "600 Ogre Ogre"}
    assert (
        stage.turn(1, {"Blue": 400}, **legions)
        .latest("Red")
        .says("Blue's Titan (if in Bu01 or Bu02) by teleport")
    )


def test_where_a_titan_may_be():
    view = asked("split").view
    blue = {"Bu01", "Bu02"}
    assert may_hold_titan(view, None) >= blue
    assert may_hold_titan(view, Knowledge({"Bu02": ("Titan",)})) & blue == {"Bu02"}
    assert may_hold_titan(view, Knowledge({"Bu02": ("Ogre",) * view.legions["Bu02"].height})) & blue == {
        "Bu01"
    }
    assert may_hold_titan(view, Knowledge({}, (Pool(("Bu01",), ("Titan",)),))) & blue == {"Bu01"}


def test_a_battle_report_has_shots_and_threats(stage):
    mail = stage.battle("Ranger:D1 Ogre:A1", "Lion:D6 Gorgon:F4").latest("Red")
    assert re.search(
        r"Lion D6 from [^;]*D4 [^;]*needing 3; from [^;]*D3 [^;]*needing 4 \(\+1 at long range\)",
        " ".join(mail.text.split()),
    )
    assert mail.says("Ogre A1 shot by Gorgon F4 Ranger D1 shot by Gorgon F4")


@pytest.mark.parametrize(
    ("terrain", "striker", "target", "words"),
    [
        ("Jungle", "Lion D4", "Gargoyle C3", " (+1 out of bramble, +1 at a native in bramble)"),
        ("Tower", "Angel C3", "Ogre C2", " (-1 down a wall)"),
        ("Tower", "Ogre C2", "Angel C3", " (+1 up a wall)"),
        ("Mountains", "Ranger D6", "Dragon D4", " (+1 into the volcano)"),
        ("Mountains", "Dragon D4", "Ogre D5", " (+1 die down a slope, +2 dice from the volcano)"),
        ("Mountains", "Warlock D6", "Dragon D4", ""),
    ],
)
def test_a_strike_names_its_modifiers(terrain, striker, target, words):
    sides = {"attacker": striker.split(), "defender": target.split()}
    pieces = tuple(Piece(side, name, 6, hex) for side, (name, hex) in sides.items())
    battle = Battle(terrain, "bottom", pieces, half=2, stage="strike")
    assert strikes(battle)[pieces[0]][0].reasons == words


def test_a_preview_shows_the_board_that_it_leads_to(stage):
    game = stage.turn(1, **BOARD, options={"html": True})
    before, preview = game.latest("Red"), game.write("Red", "preview\nmove Rd01 muster Troll")
    assert len(pictures(preview)) == 1 and pictures(preview) != pictures(before)
    assert "Rd01 (3 high) in Marsh 103" in preview.message.get_body(("html",)).get_content()
    assert preview.says("Has moved threat: Bu01 on 3-6") and game.land("Rd01") == 4
    game.play("Red", *sheet_in(preview.text, PREVIEWED))
    assert game.land("Rd01") == 103


def test_a_preview_can_undo_what_was_sent_earlier(stage):
    game = stage.turn(1, **BOARD)
    game.play("Red", "move Rd01 muster Troll")
    preview = game.write("Red", "preview\nundo\nmove Rd02")
    assert preview.says("Marsh 103 can muster Troll or Ogre") and game.land("Rd01") == 103


def test_a_preview_is_played_on_a_game_without_the_secrets(stage, monkeypatch):
    game, held = stage.turn(**BOARD | {"Rd02": "11 Lion Lion Lion Lion", "Bu02": "500 Ogre Ogre"}), []

    def watched(position, *others):
        held.append(position.contents["Bu01"])
        return decide(position, *others)

    monkeypatch.setattr("adjudicator.play.state.decide", watched)
    assert game.write("Red", "preview\nroll").says("the preview stops here")
    assert set(held) == {()} and game.asked == ("Red", "split")


def test_a_preview_shows_the_strikes_then_open(stage):
    game = stage.battle("Lion:D3", "Ogre:D6")
    assert not game.latest("Red").says("can strike")
    preview = game.write("Red", "preview\nmove D3 to D5")
    assert preview.says("Your Lion D5 can strike Ogre D6 needing 3 with 5 dice")
    rows = preview.text.splitlines()
    assert "<Lio>" in rows[next(n for n, row in enumerate(rows) if " D5 " in row and "." in row) + 1]
    assert game.state.battle.at("D3")


def test_a_waiting_seat_gets_a_plan_until_it_has_one_and_status_has_the_rolls(stage):
    game = stage.turn(1, **BOARD | {"Bu01": "106 Titan Lion Lion Lion Ogre Ogre Centaur"})
    mail = game.latest("Blue")
    plan = sheet_in(mail.text, PLAN)
    assert plan[1].startswith("split Bu01") and not mail.says("On a 1")
    assert not game.write("Blue", "\n".join(plan)).says(PLAN)
    assert game.write("Blue", "status").says("On a 3 Desert 7 (Griffon")
    game.play("Red", "move Rd01 muster none", "done")
    assert len(game.state.legions_of("Blue")) == 2 and game.state.mover == "Red"


def test_without_hints_nothing_looks_ahead(stage):
    def shown(hints):
        turn = stage.turn(1, **BOARD, options={"hints": hints})
        battle = stage.battle("Ranger:D1 Lion:D3", "Ogre:D6", options={"hints": hints})
        mails = [*turn.club.sent, turn.write("Blue", "status"), turn.write("Red", "preview\nmove Rd01")]
        mails += [battle.latest("Red"), battle.write("Red", "preview\nmove D3 to D5")]
        return {hint for hint in HINTS if any(mail.says(hint) for mail in mails)}

    assert (shown(True), shown(False)) == (set(HINTS), set())


def striking_back(stage, half):
    """Blue has a choice of strike-backs."""
    game = stage.battle("Ogre:C3 Ogre:D5 Lion:A1", "Troll:D4 Centaur:F1 Centaur:F2", half=half)
    game.play("Red", "strike C3 at D4", "strike D5 at D4")
    assert game.asked == ("Blue", "strike_back")
    return game


def test_a_strike_back_mail_leads_with_the_reinforcement_and_its_sheet_takes_it(stage):
    game = striking_back(stage, half=6)
    mail = game.latest("Blue")
    assert "Your move: strike back, then reinforce" in mail.subject
    assert mail.says("Your move: strike back. You may take a reinforcement in the maneuver that follows.")
    game.play("Blue", *(line.removeprefix("# ") for line in sheet_in(mail.text)))
    assert "Lion" in game.holds("Bu02") and game.asked[0] == "Red"


def test_an_open_summons_is_in_the_headline(stage):
    mail = stage.battle("Ogre:C1", "Lion:D6", half=4, first_blood=True, Rd01="300 Titan Angel").latest("Red")
    assert "Your move: summon and maneuver" in mail.subject and mail.says("strike. You may summon an Angel.")


def test_no_maneuver_is_promised_after_a_concession(stage):
    game = striking_back(stage, half=2)
    assert game.latest("Blue").says("Your own maneuver comes next")
    game.play("Red", "concede")
    status = game.write("Blue", "status")
    assert "strike back" in status.subject and not status.says("maneuver comes next")
    assert "maneuver:" not in sheet_in(status.text)


def test_proposing_terms_is_said_to_give_up_flight(stage):
    warning = "Once you propose, you can no longer flee."
    assert stage.engagement("Ogre Ogre", "Lion Troll").latest("Blue").says(warning)
    assert not stage.engagement("Ogre Ogre", "Angel Troll").latest("Blue").says(warning)


@pytest.mark.parametrize(
    ("defender", "words"),
    [
        ("Lion Lion", "in round 4, or on winning: Ranger, Lion or Centaur, if the survivors qualify"),
        ("Centaur " + "Ogre " * 6, "on winning: Centaur, if you have lost a character and"),
        ("Ogre Ogre", "No reinforcement will come"),
    ],
)
def test_the_attacked_are_told_of_their_reinforcement(stage, defender, words):
    assert stage.engagement("Troll Troll", defender).latest("Blue").says(words)


def test_terms_come_with_the_points_and_the_odds(stage):
    game = stage.engagement("Ogre Ogre Troll", "Lion Lion Centaur")
    odds = re.search(
        r"your Rd02 is (\d.*?)\.",
        " ".join(game.write("Red", "odds Rd02 Bu02").text.replace("#|", "").split()),
    )[1]
    game.play("Blue", "propose Rd02 wins losing Ogre")
    assert game.latest("Red").says(
        f"Accept Red scores 42. Reject Odds: {odds}. A win scores 42 for you or 40 for Blue."
    )


def test_terms_in_a_battle_count_its_dead_and_say_what_the_odds_leave_out(stage):
    game = stage.battle("Titan:C1 Ogre:C2", "Lion:D6:2", half=4, first_blood=True)
    game.play("Blue", "propose both die")
    mail = game.latest("Red")
    assert mail.says("Accept Your Titan dies.") and mail.says("if the survivors began afresh and unhurt")
    assert mail.says("A win scores 27 for you or 36 for Blue (and slays a Titan).")


def test_what_the_enemy_just_did_stands_above_the_sheet_of_a_battle(stage):
    text = striking_back(stage, half=2).latest("Blue").text
    assert text.index("Red's Ogre at D5 struck") < text.index(SHEET)
    assert text.count("Red's Ogre at D5 struck") == 1


def test_news_from_before_a_battle_stays_below_its_sheet(stage):
    game = stage.turn(1, **BOARD | {"Bu02": "103 Lion Lion"})
    game.play("Red", "move Rd01", "done")
    game.play("Blue", "enter Lion at D6 E5")
    report = game.report("Red")
    game.write("Red", "history")
    whole = game.report("Red").receipt.answers[0].story
    text = said(replace(report, news=whole))
    assert text.index("entered at D6") < text.index(SHEET) < text.index("You rolled 1")
