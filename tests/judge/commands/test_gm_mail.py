"""Who the GM is, what the GM is shown unasked, and which game a command goes to."""

import re
from datetime import timedelta

import pytest
from sqlmodel import select

from adjudicator.store.games import Received
from adjudicator.store.retention import discard_old_press_and_offers, discard_what_is_old
from tests.support.club import Club
from tests.support.commands import run

DAY = timedelta(days=1)
REPLACE = "replace Red with captain because its player has gone"


def rulings(game):
    return [entry.ruling.text for entry in game.entries() if entry.ruling]


def suggestions(text):
    return re.findall(r"`([^`]+)`", " ".join(text.replace("#", " ").split()))


@pytest.fixture
def appealed(stage):
    def appealed(gm):
        legions = {"Rd01": "1 Titan Ogre Ogre", "Rd02": "20 Lion Lion", "Bu01": "300 Titan Troll"}
        game = stage.turn(roll=1, options={"gm": gm}, **legions)
        game.send("Red", "move Rd01 to 38")
        game.play("Red", "appeal that was legal")
        return game

    return appealed


def test_a_gm_who_plays_sees_an_appeals_refusal_only_by_a_peek(appealed):
    game = appealed("Blue")
    case = game.latest("gm")
    assert case.says("that was legal") and not case.says("Rd01 to 38") and not case.says("mail Red")
    assert not any("peeked" in text for text in rulings(game))
    assert game.write("gm", "peek appeal 1").says("`move Rd01 to 38` was refused")
    assert game.latest("Red").says("peeked: looked at the orders behind appeal 1")


def test_a_gm_who_plays_can_tell_its_two_reports_by_their_subjects(appealed):
    game = appealed("Blue")
    subjects = [game.write(who, "status").subject for who in ("gm", "Blue")]
    assert ["For the GM" in subject for subject in subjects] == [True, False]


@pytest.mark.parametrize("command", ["mail Red 1", "allow Red 1", "uphold 1", "deny 1"])
def test_each_command_that_an_appeal_suggests_runs_as_it_stands(appealed, command):
    game = appealed("gm")
    (suggested,) = [x for x in suggestions(game.report("gm").notices[0]) if x.startswith(command)]
    game.play("gm", suggested)


def test_the_command_suggested_for_a_late_player_runs_as_it_stands(tmp_path):
    game = Club(tmp_path).start(gm="gm", when_late="wait")
    for seat in ("Red", "Blue"):
        game.write(seat, "status")
    game.club.wait(DAY / 2, days=5)
    (command,) = [x for x in suggestions(game.latest("gm").text) if x.startswith("replace")]
    game.write("gm", command)
    assert game.member("Red").address is None


@pytest.fixture(scope="module")
def eight_days_on(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("digest"))
    for name in ("cup-r1-1", "cup-r1-4"):
        club.start(name, gm="gm")
    club.start("other", gm="eve")
    club.wait(DAY, days=8)
    return club.saved()


@pytest.fixture
def digest(tmp_path, eight_days_on):
    club = Club(tmp_path, like=eight_days_on)
    return club, next(x for x in club.mail_to("gm") if "need you" in x.subject)


def replaced(club):
    return [name for name in ("cup-r1-1", "cup-r1-4", "other") if not club.game(name).member("Red").address]


@pytest.mark.parametrize(
    "text",
    [
        f"cup-r1-4\n{REPLACE}",
        f"Game CUP-R1-4:\n\n{REPLACE}",
        f"cup-r1-4: {REPLACE}",
        "replace Red with captain in cup-r1-4 because its player has gone",
    ],
)
def test_a_command_goes_to_the_game_that_it_names(digest, text):
    club, mail = digest
    (answer,) = [x for x in club.reply(mail, text) if x.to == mail.to]
    assert replaced(club) == ["cup-r1-4"] and "cup-r1-4" in answer.subject


@pytest.mark.parametrize("heading", ["cup-r1-4\n", "in cup-r1-4, "])
def test_a_reply_to_one_games_report_can_name_another(digest, heading):
    club, _ = digest
    club.game("cup-r1-1").write("gm", heading + REPLACE)
    assert replaced(club) == ["cup-r1-4"]


@pytest.mark.parametrize(
    "text", [f"cup-r1-44\n{REPLACE}", f"other\n{REPLACE}", f"cup-r1-1\n{REPLACE}\ncup-r1-4\n{REPLACE}"]
)
def test_a_command_for_no_one_game_of_the_gms_is_refused(digest, text):
    club, mail = digest
    (answer,) = club.reply(mail, text)
    assert "Not carried out" in answer.subject and not replaced(club)


def test_commands_whose_game_is_in_doubt_wait_for_its_name_and_run_once(digest):
    club, mail = digest
    assert club.game("cup-r1-1").write("gm", f"{REPLACE} from cup-r1-4").says("cup-r1-1 or cup-r1-4?")
    (question,) = club.reply(mail, "extend 2 days because of the holidays")
    assert not replaced(club)
    for answer in ("Cup-r1-4, please.", "cup-r1-4"):
        club.reply(question, answer)
        assert rulings(club.game("cup-r1-4"))
    assert [len(rulings(club.game(name))) for name in ("cup-r1-1", "cup-r1-4")] == [0, 1]


def test_a_game_with_no_gm_of_its_own_follows_the_operator(tmp_path):
    club = Club(tmp_path)
    club.start("own", gm="gm")
    assert club.start().write("Red", "appeal help").says("No GM of this game reads mail")

    club = Club(tmp_path, 'operator = "olga@example.org"')
    (first,) = [x for x in club.tick() if x.to == "olga@example.org"]
    assert "amber" in first.subject and first.says("Appeal 1, from Red")

    club = Club(tmp_path, 'operator = "blue@example.org"')
    club.reply(first, "deny 1")
    assert not rulings(club.game("amber")) and club.game("amber").latest("Red").says("GM, who plays Blue")
    assert club.game("own").member("gm").address == "gm@example.org"


@pytest.mark.parametrize("peek", ["gm amber peek", "game show amber --as Blue", "game position amber"])
def test_an_operator_whom_the_judge_does_not_know_cannot_peek_unannounced(tmp_path, peek):
    game = Club(tmp_path).start()
    run(game.club.config_path, *peek.split())
    assert ["peeked" in text for text in rulings(game)] == [True]


def test_mail_and_its_press_are_kept_for_thirty_days(tmp_path):
    club = Club(tmp_path)
    game = club.start(gm="gm", allowed=timedelta())
    game.write("Blue", "Tell Red that the walrus snores")
    game.write("Red", "press Blue: the walrus sleeps")

    def kept_after(days):
        club.now += days * DAY
        with club.database.transaction() as session:
            discard_what_is_old(session, club.now)
            discard_old_press_and_offers(session, club.now)
            mails = len(session.exec(select(Received)).all())
        shown = game.write("gm", "mail Red 1")
        return (
            mails,
            len(game.member("Blue").delivery.press_sent),
            shown.says("walrus"),
            shown.says("no longer"),
        )

    assert kept_after(29) == (2, 1, True, False)
    assert kept_after(2) == (0, 0, False, True)
    assert not game.member("Blue").submissions.offer
