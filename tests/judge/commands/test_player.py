"""Press, memos, draws, keys, addresses, settings, resignations and observers."""

from datetime import timedelta

import pytest

from adjudicator.fog import NumberedEvent
from adjudicator.reports.model import Press
from adjudicator.rules.events import Public
from tests.support.positions import fates
from tests.support.stage import StagedGame


@pytest.fixture
def game(stage):
    return stage.opening(3, gm="gm")


@pytest.fixture
def twins(stage):
    """Red and Blue are one pair. The GM plays Blue."""
    return stage.opening(4, gm="Blue", variant="twins")


def recipients(mails):
    return sorted(mail.to.partition("@")[0] for mail in mails)


def test_press_reaches_those_it_names_and_nobody_else(game):
    def press(who, text):
        return recipients(game.club.reply(game.latest(who), text))

    assert press("Red", "press Blue: peace?") == ["blue", "red"]
    assert game.report("Blue").press == (Press("Red", "Blue", "peace?"),)
    assert press("Red", "press all\nTwo\nlines\nend") == ["blue", "green", "red"]
    assert game.report("Green").press == (Press("Red", "all", "Two\nlines"),)
    assert press("Red", "press gm: a question") == ["gm", "red"]
    assert press("gm", "press Red: an answer") == ["gm", "red"]
    for unsent in ("preview\npress Blue: no", "press Blue: no\nflee", "press Blue\nnever closed"):
        assert press("Red", unsent) == ["red"]
    assert press("Red", f"press Blue: {game.latest('Red').key}") == ["red"]


def test_press_stays_text_and_is_never_read_back_as_orders(stage):
    game = stage.opening(html=True)
    game.play(
        "Red", "press Blue", "<script>x</script>", "resign", "memo planted", "Subject: Your move", "end"
    )
    mail = game.latest("Blue")
    assert "<script>" not in mail.message.get_body(("html",)).get_content()
    assert "Your move" not in mail.subject
    assert game.send("Blue", "Thanks").understood == []


def test_in_twins_no_press_reaches_a_partner(twins):
    for who, to in (("Red", "Blue"), ("Red", "all"), ("Red", "gm"), ("gm", "Red"), ("gm", "all")):
        assert twins.refusal(who, f"press {to}: psst").rule == "11.1"
    twins.play("Red", "press Green: hello")
    twins.operator("end game because it is late")
    twins.play("Red", "press Blue: well played")


def test_a_memo_is_repeated_to_its_writer_until_it_is_dropped(game):
    game.play("Red", "memo Bu01 holds the Titan")
    game.operator("announce News")
    assert (game.report("Red").memo, game.report("Blue").memo) == ("Bu01 holds the Titan", "")
    game.play("Red", "memo off")
    assert not game.report("Red").memo


def test_a_draw_takes_every_vote_and_none_shows_beforehand(game):
    game.play("Red", "draw yes")
    assert "A draw has been proposed" in game.report("Blue").notices[0]
    trials = (["preview", "draw yes"], ["draw yes", "flee"])
    before = [game.send("Green", *lines).understood for lines in trials]
    game.play("Blue", "draw yes")
    assert [game.send("Green", *lines).understood for lines in trials] == before
    game.play("Blue", "draw no")
    game.play("Green", "draw yes")
    assert not game.state.result
    game.play("Blue", "draw yes")
    assert game.state.result.winners == ()


def test_a_vote_lapses_with_time_or_when_a_seat_goes_out(game):
    for seat in ("Red", "Blue"):
        game.play(seat, "draw yes")
    game.operator("eliminate Green because it has gone")
    game.play("Red", "draw yes")
    game.play_until(lambda state: state.turn == 3)
    game.play("Blue", "draw yes")
    assert not game.state.result


def test_a_new_key_has_to_be_confirmed_and_kills_the_old_ones(game):
    stolen = game.latest("Red")
    assert fates(game.send("Red", "new key")) == ["held"]
    asking = game.latest("Red")
    game.club.reply(stolen, "confirm")
    assert fates(game.report("Red").receipt) == ["refused"]
    game.club.reply(asking, "confirm")
    (answer,) = game.club.reply(stolen, "memo mine now")
    assert "No valid key" in answer.subject and not game.member("Red").settings.memo
    game.play("Red", "memo still mine")


def test_a_confirmation_comes_too_late_after_a_week(game):
    game.send("Red", "resign")
    game.club.now += timedelta(days=8)
    assert "over a week ago" in game.refusal("Red", "confirm").text


def test_a_new_address_is_confirmed_from_both(game):
    club = game.club
    game.send("Red", "set address ann@example.org")
    assert not club.mail_to("ann")
    old = game.write("Red", "confirm")
    (asking,) = club.mail_to("ann")
    club.reply(asking, "confirm", sender="Red")
    club.reply(asking, "status")
    assert game.member("Red").address == "red@example.org"
    assert not any(mail.says("Rd01") for mail in club.mail_to("ann"))
    assert recipients(club.reply(asking, "Confirm.")) == ["ann", "red"]
    assert club.reply(old, "status") == []
    assert game.write("Red", "status").to == "ann@example.org"


def test_the_gm_changes_an_address_at_once(game):
    assert "already holds" in game.refusal("gm", "as Red: set address blue@example.org because so").text
    game.play("gm", "as Red: set address ann@example.org because Red lost the old one")
    assert game.latest("Red").to == "ann@example.org"
    assert "ann@" not in repr(game.entries())


def test_reports_come_as_text_or_html(game):
    assert game.write("Red", "set reports html").message.get_body(("html",))
    assert not game.write("Red", "set reports text").message.get_body(("html",))


def test_history_tells_one_turn(game):
    game.play_until(lambda state: state.turn == 2)
    whole, first, second, ninth = game.send("Red", "history", "history 1", "history 2", "history 9").answers
    assert whole.story == first.story + second.story and first.story and second.story
    assert ninth.text == "There has been no turn 9."


def test_one_person_plays_in_several_games(stage):
    amber = stage.opening()
    beryl = StagedGame(amber.club, amber.club.start("beryl", ["ann", "Red"]).name, stage)
    amber.play("Red", "memo for amber")
    beryl.play("Blue", "memo for beryl")
    beryl.send("Blue", "new key")
    beryl.play("Blue", "confirm")
    amber.play("Red", "status")
    assert (amber.report("Red").memo, beryl.report("Blue").memo) == ("for amber", "for beryl")


def test_a_resignation_out_of_turn_is_secret_until_it_takes_effect(game):
    game.send("Blue", "resign")
    assert recipients(game.club.reply(game.latest("Blue"), "confirm")) == ["blue", "gm"]
    assert game.play_until(lambda state: state.turn == 2).seats["Blue"].out


def test_a_twins_seat_that_resigns_goes_to_the_captain_or_a_replacement(twins):
    def resign(seat):
        twins.send(seat, "resign")
        twins.play(seat, "confirm")

    resign("Green")
    assert "Green's player has left" in twins.report("gm").notices[0]
    assert not twins.play_until(lambda state: state.turn == 2).seats["Green"].out
    twins.play("gm", "replace Green with ann@example.org because Green resigned")
    resign("Gold")
    assert not twins.state.result
    resign("Green")
    assert set(twins.state.result.winners) == {"Red", "Blue"}


def test_an_observer_gets_the_public_story_as_a_digest(game):
    club = game.club
    game.play("gm", "observer add eve@example.org")
    game.play("Red", "press all: between us")
    game.play_until(lambda state: state.turn == 2)
    assert len(club.mail_to("eve")) == 1
    club.wait(timedelta(days=1), days=1)
    report = game.report("observer")
    assert report.news and all(
        isinstance(x.event, Public) for x in report.news if isinstance(x, NumberedEvent)
    )
    assert not report.press
    club.wait(timedelta(days=1), days=1)
    assert len(club.mail_to("eve")) == 2
    assert "Observers have" in game.refusal("observer", "press Red: Blue is weak").text
    assert recipients(club.reply(game.latest("observer"), "unwatch")) == ["eve"]
    game.operator("end game because it is late")
    assert "No more digests" in club.mail_to("eve")[-1].subject
