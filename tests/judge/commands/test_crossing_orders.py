"""Orders that meet: out of turn, in the wrong sequence, or several of the GM's in one mail."""

from datetime import timedelta

import pytest

from adjudicator.mail import compose_reply
from tests.support.club import START
from tests.support.positions import fates

PLAN = "plan\nroll\nend"


@pytest.mark.parametrize("vote_first", [True, False])
def test_a_resignation_is_no_vote_for_a_draw(stage, vote_first):
    game = stage.turn(Rd01="4 Titan Ogre Ogre", Bu01="500 Titan Lion")
    steps = [lambda: game.play("Red", "draw yes"), lambda: game.resign("Blue")]
    for step in steps if vote_first else reversed(steps):
        step()
    assert game.play_until().result.winners == ("Red",)


@pytest.mark.parametrize("command", ["replace Blue with captain", "eliminate Green"])
def test_votes_for_a_draw_fall_when_the_voters_change(stage, command):
    game = stage.opening(3)
    game.play("Red", "draw yes")
    game.play("Blue" if "Green" in command else "Green", "draw yes")
    game.operator(f"{command} because of silence")
    assert not game.state.result


@pytest.mark.parametrize("before", ["", "rewind 2", "replace Red with ann@example.org", "score Red 5"])
@pytest.mark.parametrize("extend_first", [False, True])
def test_an_extension_holds_whatever_else_the_mail_does(stage, before, extend_first):
    game = stage.opening(gm="gm")
    for seat in ("Blue", "Red"):
        game.send(seat, "status")
    lines = [before, "extend 2 days"]
    game.play("gm", *(reversed(lines) if extend_first else lines), "because of a holiday")
    game.send("Red", "status")
    assert game.report("Red").deadline == START + timedelta(days=5)


@pytest.mark.parametrize("order", ["concede", "propose Bu02 wins losing nothing"])
def test_a_reply_to_the_newest_report_is_not_late_for_what_is_still_legal(stage, order):
    game = stage.engagement("Ogre Ogre", "Lion Lion")
    game.play("Blue", "fight")
    assert game.play("Red", order) == ["done"]


def test_a_concession_never_lands_on_another_engagement(stage):
    game = stage.engagement("Ogre Ogre", "Lion Lion")
    old = game.latest("Red")
    game.play("Blue", "flee")
    before = game.state
    game.club.reply(old, "concede")
    assert (fates(stage.receipts[-1]), game.state) == (["late"], before)


@pytest.mark.parametrize(
    ("older", "newer", "stands"),
    [
        (PLAN, "cancel plan", lambda member: member.ahead.plan is None),
        ("cancel plan", PLAN, lambda member: member.ahead.plan is not None),
        ("auto muster", "auto muster off", lambda member: "muster" not in member.ahead.standing.habits),
        (
            "auto flee Bu01 over 2x",
            "auto flee off",
            lambda member: not any(member.ahead.standing.flee.values()),
        ),
        ("draw yes", "draw no", lambda member: member.ahead.draw_vote is None),
        ("memo: old", "memo: new", lambda member: member.settings.memo == "new"),
        ("away 2027-02-01 to 2027-02-03", "away off", lambda member: not member.attendance.away),
    ],
)
def test_an_overtaken_mail_does_not_undo_a_newer_one(stage, older, newer, stands):
    game = stage.turn(Rd01="4 Titan Ogre Ogre", Bu01="500 Titan Lion")
    club, report = game.club, game.latest("Blue")
    delayed = compose_reply(
        report.raw, report.to, f"{older}\n\nset reports text", START + timedelta(minutes=1)
    )
    club.now += timedelta(minutes=2)
    game.play("Blue", newer)
    club.deliver(delayed, report.to)
    assert fates(stage.receipts[-1]) == ["late", "done"]
    assert stands(game.member("Blue"))


def test_mails_that_come_in_sequence_overrule_each_other_whatever_the_senders_clock_says(stage):
    game = stage.turn(Rd01="4 Titan Ogre Ogre", Bu01="500 Titan Lion")
    report = game.latest("Blue")
    game.club.deliver(compose_reply(report.raw, report.to, PLAN, START + timedelta(days=400)), report.to)
    game.club.now += timedelta(minutes=2)
    report = game.latest("Blue")
    game.club.deliver(compose_reply(report.raw, report.to, "cancel plan", game.club.now), report.to)
    assert game.member("Blue").ahead.plan is None
