"""Nobody's fate is settled, and no game is held up, without a mail to those concerned."""

import json

import pytest

from adjudicator.archive import exporting
from adjudicator.fog import NumberedEvent
from adjudicator.log import Ruling
from adjudicator.rules import events as e
from adjudicator.store.games import game_named


def told(game, seat, kind):
    return any(isinstance(x, NumberedEvent) and isinstance(x.event, kind) for x in game.report(seat).news)


@pytest.mark.parametrize("defender", ["Lion Lion", "Titan Lion"])
def test_a_seat_hears_that_its_terms_were_accepted(stage, defender):
    game = stage.engagement("Ogre Ogre", defender, Gr01="600 Titan Ogre")
    game.play("Blue", "propose Rd02 wins losing Ogre")
    game.play("Red", "accept")
    assert told(game, "Blue", e.Resolved)


def test_a_seat_hears_which_legions_its_partner_gave_it(stage):
    game = stage.turn(
        roll=1,
        options={"variant": "twins"},
        Rd01="42 Titan Ogre Ogre",
        Bu01="300 Titan Ogre",
        Bu02="20 Lion Lion",
        Bu03="30 Troll Troll",
        Gr01="1 Titan Angel Ogre Ogre",
        Gd01="400 Titan Angel Ogre Ogre",
    )
    game.send("Red", "move Rd01 to 1", "done")
    game.play("Red", "concede")
    game.play("Blue", "give Bu02")
    assert told(game, "Red", e.HandedOver)


@pytest.mark.parametrize("first_day", ["2027-01-04", "2027-01-06"])
def test_those_who_wait_hear_of_an_absence_once(stage, first_day):
    game = stage.opening(3, gm="gm")
    seat = game.asked[0]
    for each in game.state.seats:
        game.send(each, "status")
    game.play(seat, f"away {first_day} to 2027-01-20")
    game.club.wait(days=2)
    game.send(seat, "status")
    for other in {*game.state.seats, "gm"} - {seat}:
        assert sum(x.says(f"wait for {seat}, who is away until") for x in game.club.mail_to(other)) == 1


def test_a_twins_seat_that_the_gm_takes_away_is_the_captains(stage):
    game = stage.opening(4, variant="twins", gm="gm")
    answer = game.write("gm", "eliminate Green because of silence")
    for mail in (answer, game.latest("Red")):
        assert mail.says("The captain plays it on") and not (mail.says("put out") or mail.says("resigned"))

    def holders():
        with game.club.database.reading() as session:
            record = json.loads(exporting.files(session, game_named(session, game.name))["game.json"])
        return [seat["held_by"] for seat in record["seats"]]

    assert holders() == ["person", "person", "captain", "person"]
    game.play("gm", "replace Green with ann@example.org because Ann asked")
    assert holders() == ["person"] * 4


def test_an_allowed_order_reads_as_sentences_and_later_rulings_follow_it_in_the_log(stage):
    game = stage.battle("Titan:A1 Ogre:A2", "Lion:F1", options={"gm": "gm"})
    game.refusal("Red", "move A2 to E4")
    game.play("gm", "allow Red 1 because the map misled")
    assert game.latest("Red").says("despite rule 7.3. It was `move A2 to E4`. Reason: the map misled")
    game.play("gm", "hits F1 1 because of a miscount")
    game.send("Blue", "history")
    story = game.report("Blue").receipt.answers[0].story
    assert [x.log for x in story] == sorted(x.log for x in story)
    assert sum(isinstance(x, Ruling) for x in story) == 2


@pytest.mark.parametrize("variant", ["twins", "standard"])
def test_the_welcome_tells_partners_that_they_may_not_confer(stage, variant):
    game = stage.opening(4, variant=variant)
    for seat in game.state.seats:
        assert game.club.mail_to(game.member(seat).address)[0].says("may not confer") == (variant == "twins")
