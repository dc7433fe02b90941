"""What can be looked up by mail."""

import lxml.html
import pytest

from adjudicator.fog import story
from adjudicator.orders.help import help_text
from adjudicator.orders.help.topics import TOPICS
from adjudicator.reports.reference import prose, tables
from adjudicator.reports.reference.legion import known_of
from adjudicator.rules.ruleset import STANDARD
from tests.play.rig import guide_at
from tests.reports.scenes import REPORTER, flat, long_game

BOARD = {"Rd01": "4 Titan Ogre Ogre", "Rd02": "11 Lion Lion", "Bu01": "500 Titan Lion"}


def test_a_battleland_comes_with_its_entry_sides(stage):
    game = stage.turn(1, **BOARD, options={"html": True})
    marsh, land = game.write("Blue", "map Marsh"), game.write("Blue", "map 41")
    assert marsh.says("Left the attacker enters by A3 B4 C5 D6; the defender by D1 E1 F1")
    assert marsh.says("Bog A3 C2 C3 D5 E1 E3") and marsh.raw.count(b"image/png") == 1
    assert land.says("Left the attacker, coming from Tower 100, enters by A3")


def test_the_masterboard_comes_as_a_picture_and_in_words(stage):
    answer = stage.turn(1, **BOARD, options={"html": True}).write("Blue", "map")
    assert answer.says("Hills 4 >>>5 ]103 here: Red's Rd01, 3 high") and answer.raw.count(b"image/png") == 1


def test_the_chart_and_a_character_by_mail_and_on_the_command_line(stage):
    game = stage.turn(1, **BOARD)
    answer = game.write("Blue", "chart\nhelp trolls")
    assert answer.says("Marsh 2 Ogres > Troll; 2 Trolls > Ranger") and answer.says("Native to bog and drift")
    assert "power 8, skill 2, worth 16" in game.operator("help Troll").answers[0].text


def test_every_terrain_and_character_can_be_looked_up():
    view = guide_at("second_turn").now.view()
    for terrain in STANDARD.terrains:
        assert ("Left" in REPORTER.text(tables.terrain_map(STANDARD, terrain, None, True))) == (
            terrain != "Tower"
        )
    for name, facts in STANDARD.characters.items():
        assert f"power {facts.power}, skill {facts.skill}" in REPORTER.text(tables.character(name, view))


@pytest.mark.parametrize("deduction", [True, False])
def test_show_tells_what_is_known_and_how(stage, deduction):
    game = stage.turn(1, **BOARD, options={"deduction": deduction})
    game.play("Red", "move Rd01 muster Troll", "done")
    answer = game.write("Blue", "show Rd02\nshow Rd07")
    text = flat(answer.text.partition('"show Rd02"')[2].partition("===\n")[2].partition("\n===")[0])
    assert "Red's Rd02 (Eagle) Now Woods 11, 2 high" in text and answer.says("has the marker Rd07")
    evidence = [
        "hold between them",
        "Red split Rd02 (2 high) off Rd01",
        "Troll in Marsh 103, showing 2 Ogres",
    ]
    assert [words in text for words in evidence] == [deduction] * 3 and "Bu01" not in text


def test_every_legion_of_a_long_game_can_be_shown():
    table = long_game().table
    witness = table.witnesses[None]
    history, knowledge = story(table.entries, witness), witness.ledger.knowledge(witness.view)
    for marker in witness.view.legions:
        *_, told = known_of(marker, witness.view, knowledge, history)
        assert any(marker in line.text for line in told.chapters[0].lines)


def test_set_detail_full_gives_every_die(stage):
    game = stage.battle("Troll:C3 Ranger:A3", "Centaur:C4", Gr01="600 Titan Ogre")
    game.play("Green", "set detail full")
    stage.face = 6
    game.play("Red", "auto strike", "strike C3 at C4")
    game.write("Green", "status")
    assert any(mail.says("and rolled 6 6") for mail in game.club.mail_to("Green"))
    game.play("Green", "set detail brief")
    assert not game.member("Green").settings.full_detail


def test_help_sets_each_example_apart_from_its_meaning(stage):
    page = stage.turn(1, **BOARD, options={"html": True}).write("Blue", "help").message.get_body(("html",))
    (entry,) = lxml.html.fromstring(page.get_content()).xpath("//div[code='move Rd01 to 42']")
    assert entry.find("br").tail == "move a legion"


@pytest.mark.parametrize("role", ["player", "gm"])
def test_no_word_of_help_is_lost_in_the_laying_out(role):
    def words(text):
        return {word.strip("():#") for word in text.split()}

    for topic in (None, *(x.name for x in TOPICS)):
        text = help_text(topic, role)
        assert words(text) - {""} <= words(REPORTER.text(prose.paragraphs(text)))
