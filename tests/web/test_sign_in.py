"""The sign-in mail, its code and its link."""

import logging
import re
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from adjudicator.judge.by_page import signing_in
from adjudicator.judge.time import set_back
from adjudicator.store.retention import discard_what_is_old
from tests.support.club import JUDGE
from tests.web.forms import Browser, code_in
from tests.web.site import Site, link_in

RED = "red@example.org"


@pytest.fixture
def game(stage):
    return stage.turn(Rd01="3 Titan Angel Ogre Ogre", Bu01="500 Titan Lion")


@pytest.fixture
def site(game, serve):
    return serve(game)


def everything_in(club):
    with closing(sqlite3.connect(club.config.judge.database)) as database:
        return list(database.iterdump())


def another(code):
    return f"{(int(code[0]) + 1) % 10}{code[1:]}"


def test_a_reports_link_and_a_code_lead_to_that_game_and_no_secret_is_kept(game, site, caplog):
    caplog.set_level(logging.DEBUG, "adjudicator")
    assert link_in(game.latest("Red")) == link_in(game.latest("Blue")) == "play/amber/"
    phone = Browser(site).follow(game.latest("Red"))
    (mail,) = phone.ask(RED)
    assert mail.to == RED and "#" not in mail.text and phone.plays() is None
    phone.follow(game.latest("Red"))  # back from the mail app, to a tab that is loaded afresh
    phone.submit("code", code=code_in(mail))
    assert (phone.path, phone.plays()) == ("play/amber/", "Red") and b'id="board"' in phone.replies[-2].body
    (token,) = phone.cookies.values()
    assert token not in "".join(everything_in(game.club)) + caplog.text
    assert "Safari on iPhone" in phone.go().text("browsers")


@pytest.mark.parametrize(
    ("url", "name", "attributes"),
    [
        ("https://Example.org:443/", "__Host-titan-443", {"Path=/", "Secure"}),
        ("https://example.org/club/titan", "__Secure-titan", {"Path=/club/titan/", "Secure"}),
        ("http://localhost:81", "titan-81", {"Path=/"}),
    ],
)
def test_the_cookie_is_hidden_from_scripts_and_kept_to_the_pages_address(game, url, name, attributes):
    with Site(game.club, url) as site:
        phone = Browser(site).go()
        (mail,) = phone.ask(RED)
        assert phone.submit("code", code=code_in(mail)).is_signed_in
    (cookie,) = [x for reply in phone.replies for x in reply.cookies if x.startswith(f"{name}=")]
    assert set(cookie.split("; ")[1:]) == {"HttpOnly", "SameSite=lax", "Max-Age=31104000", *attributes}


def test_addresses_and_codes_are_taken_as_people_type_them(game, site):
    addresses = (" Red@Example.ORG ", "Smith, Ann <red@example.org>", "mailto:red@example.org", f"'{RED}'.")
    addresses += ("red @ example.org\u200b", "red\uff20example.org")
    forms = ("{}{}", " {}-{}\n", "{}\u00a0{}.", "[Titan] Your sign-in code is {} {}", "{} {}", "\u202a{} {}")
    for address, form in zip(addresses, forms, strict=True):
        game.club.now += timedelta(hours=1)
        phone = Browser(site).go()
        (mail,) = phone.ask(address)
        assert phone.submit("code", code=form.format(*code_in(mail).split())).is_signed_in, (address, form)
    for address in ("red", "red@", f"{RED}, blue@example.org", "<b>\0\u00e9@" + "\U0001f600" * 3000):
        phone = Browser(site).go()
        assert not phone.ask(address)
        assert "not a mail address" in phone.text("said") and len(phone.replies[-2].cookies[0]) < 4000


def test_a_code_works_once_in_the_browser_that_asked_within_its_tries_and_life(game, site):
    phone, other = Browser(site).go(), Browser(site).go()
    (mail,), _ = phone.ask(RED), other.ask(RED)
    assert not other.submit("code", code=code_in(mail)).is_signed_in
    assert "that had 3" in phone.submit("code", code="123").text("said")
    for _ in range(signing_in.TRIES - 1):
        assert "wrong" in phone.submit("code", code=another(code_in(mail))).text("said")
    other.cookies = dict(phone.cookies)
    assert phone.submit("code", code=code_in(mail)).is_signed_in
    assert not other.submit("code", code=code_in(mail)).is_signed_in

    (mail,) = (guesser := Browser(site).go()).ask("blue@example.org")
    for code in [another(code_in(mail))] * signing_in.TRIES + [code_in(mail)]:
        assert not guesser.submit("code", code=code).is_signed_in
    (mail,) = guesser.ask("blue@example.org")
    game.club.now += timedelta(minutes=31)
    assert not guesser.submit("code", code=code_in(mail)).is_signed_in


@pytest.mark.parametrize("address", ["gm@example.org", "watcher@example.org"])
def test_the_gm_and_an_observer_sign_in_as_a_player_does(stage, serve, address):
    game = stage.turn(options={"gm": "gm"}, Rd01="3 Titan Angel", Bu01="500 Titan Lion")
    game.operator("observer add watcher@example.org because it asked")
    phone = Browser(serve(game)).follow(game.club.mail_to(address)[-1])
    (mail,) = phone.ask(address)
    assert (phone.submit("code", code=code_in(mail)).path, phone.plays()) == ("play/amber/", "")


def test_after_asking_twice_the_first_code_still_works(site):
    phone = Browser(site).go()
    (first,), _ = phone.ask(RED), phone.ask(RED)
    assert phone.submit("code", code=code_in(first)).is_signed_in


def test_a_link_does_nothing_until_its_button_and_leaves_the_code_alive(game, site):
    phone = Browser(site).follow(game.latest("Red"))
    (mail,) = phone.ask(RED)
    before, mail_app, latecomer = (
        everything_in(game.club),
        Browser(site).follow(mail),
        Browser(site).follow(mail),
    )
    assert RED in mail_app.text() and not mail_app.cookies and everything_in(game.club) == before
    assert mail_app.submit("link").path == "play/amber/" and mail_app.plays() == "Red"
    assert mail_app.follow(mail).path == "play/amber/"
    assert "has been used" in latecomer.submit("link").text() and latecomer.plays() is None
    assert phone.submit("code", code=code_in(mail)).plays() == "Red"


def test_an_old_link_signs_nobody_in(game, site):
    (mail,) = Browser(site).go().ask(RED)
    phone = Browser(site).follow(mail)
    game.club.now += timedelta(minutes=31)
    assert not phone.submit("link").is_signed_in and RED not in phone.text()
    game.club.wait(days=7)
    assert phone.submit("again").status == 404 and not game.club.tick()


def test_lifetimes_follow_a_clock_that_is_put_back_and_then_nothing_is_kept(game, site):
    def kept_after(**time):
        game.club.now += timedelta(**time)
        with game.club.database.transaction() as session:
            set_back.mend(session, game.club.now)
            discard_what_is_old(session, game.club.now)
        rows = "".join(everything_in(game.club))
        return [table for table in ("browser", "sign_in_mail") if f'INSERT INTO "{table}"' in rows]

    game.club.now += timedelta(days=300)
    Browser(site, RED), Browser(site).go().ask(RED)
    assert kept_after(days=-300) == kept_after(days=6) == ["browser", "sign_in_mail"]
    assert (kept_after(days=2), kept_after(days=171), kept_after(days=2)) == (["browser"], ["browser"], [])


def test_members_and_strangers_are_answered_alike_past_every_limit(site):
    def answers(address):
        browser = Browser(site).go()
        for _ in range(signing_in.PER_HOUR + 1):
            browser.ask(address)
        for _ in range(signing_in.TRIES + 1):
            browser.submit("code", code="0000 0000")
        return [
            (
                x.status,
                x.headers
                | {"date": "", "set-cookie": [re.sub(r"\w", "x", c.replace("-", "x")) for c in x.cookies]},
                x.body.replace(address.encode(), b""),
            )
            for x in browser.replies
        ]

    assert answers(RED) == answers("rex@example.org")
    assert not site.club.mail_to("rex")


def test_a_stranger_can_neither_flood_a_member_nor_lock_one_out(game, site, monkeypatch):
    stranger, mails = Browser(site).go(), []
    for hour in range(3):
        mails += [mail for _ in range(4) for mail in stranger.ask(RED)]
        assert len(mails) == (3, 6, 6)[hour]
        game.club.now += timedelta(hours=1)
    phone = Browser(site).follow(mails[-1]).submit("again")
    (fresh,) = game.club.tick()
    assert phone.submit("code", code=code_in(fresh)).plays() == "Red"
    assert [Browser(site).follow(mails[0]).submit("again").status for _ in range(3)] == [200, 200, 429]
    game.club.tick()

    monkeypatch.setattr(signing_in, "_ALL_TOGETHER", ("", "sign-in", 5, 5))  # which Red's mails have used up
    assert [len(stranger.ask("blue@example.org")) for _ in range(2)] == [1, 0]


def test_a_reply_to_the_mail_or_its_bounce_does_no_harm(game, site):
    phone, before = Browser(site).go(), game.state
    (mail,) = phone.ask(RED)
    (answer,) = game.club.reply(mail, "roll")
    assert answer.to == RED and "No valid key" in answer.subject
    bounce = (
        f"From: MAILER-DAEMON@example.org\nTo: {JUDGE}\nSubject: Undelivered Mail Returned to Sender\n"
        f"X-Failed-Recipients: {RED}\n\n550 5.1.1 User unknown\n\n"
    )
    assert not game.club.deliver(bounce.encode() + mail.raw)
    assert game.state == before and not game.member("Red").delivery.bounced
    assert phone.submit("code", code=code_in(mail)).is_signed_in


def test_the_last_releases_links_lead_to_the_sign_in(site):
    token = "id-tk" + "a" * 22
    for path in ("", f"%23{token}", "play/amber", "play/Amber/replay/index.html"):
        assert "Mail me a code" in Browser(site).go(path).text("ask")


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "null", "http://127.0.0.1:1", ""])
def test_no_other_site_can_post(game, site, origin):
    phone, visitor = Browser(site, RED).go(), Browser(site).go()
    (mail,) = visitor.ask(RED)
    own = phone.page.xpath("//button[@name='browser']/@value")[0]
    before = everything_in(game.club)
    replies = [
        phone.fetch("play/amber/api/send", '{"order": "roll"}', Origin=origin),
        phone.fetch("", f"form=browsers&browser={own}", Origin=origin),
        phone.fetch("", "form=name&name=Fool", Origin=origin),
        visitor.fetch("", f"form=code&code={code_in(mail)}", Origin=origin),
        visitor.fetch("", f"form=ask&address={RED}", Origin=origin),
        visitor.fetch(link_in(mail), "form=link", Origin=origin),
    ]
    assert {(x.status, x.cookies) for x in replies} == {(403, ())}
    phone.go(f"?form=browsers&browser={own}")
    assert everything_in(game.club) == before
