"""Which games a browser can open, and what ends that."""

from datetime import timedelta
from urllib.parse import parse_qs, unquote, urlsplit

import lxml.html
import pytest

from adjudicator.judge.across_games import forgetting
from adjudicator.judge.by_page.browsers import MOST_BROWSERS
from adjudicator.store.notes import judge_row
from tests.support.stage import Stage
from tests.web.forms import Browser, code_in
from tests.web.site import link_in
from tests.web.test_sign_in import RED, everything_in

LEGIONS = {"Rd01": "3 Titan Angel Ogre Ogre", "Bu01": "500 Titan Lion"}


@pytest.fixture
def game(stage):
    return stage.turn(options={"gm": "gm", "deduction": False}, **LEGIONS)


def test_without_the_web_section_a_report_has_no_link(tmp_path):
    assert "http" not in Stage(tmp_path).turn(**LEGIONS).latest("Red").text


def test_nothing_in_a_report_opens_anything(game, serve):
    site, report, before = serve(game), game.latest("Red"), everything_in(game.club)
    for token in ("", report.key, f"id-{report.key}", "' OR 1=1 --", "%"):
        for name in ("art", "look", "poll", "film"):
            assert site.post(name, token).status == 403
        assert Browser(site).go(f"sign-in/id-{report.key}", "form=link").status == 404
    assert everything_in(game.club) == before


def test_an_offered_reading_waits_for_its_one_tap_mail_whatever_is_opened(stage, serve):
    game = stage.turn(1, Rd01="42 Titan Ogre Ogre", Bu01="300 Titan Lion")
    game.write("Red", "set reports html")
    game.send("Red", "move Rd01 to 1\nMy cat has walked over the board.")
    offer, site = game.latest("Red"), serve(game)
    assert Browser(site, RED).follow(offer).plays() == "Red" and game.land("Rd01") == 42
    page = lxml.html.fromstring(offer.message.get_body(("html",)).get_content())
    link = urlsplit(page.xpath("//a[.='yes']/@href")[0])
    body = parse_qs(link.query)["body"][0]
    game.club.deliver(f"From: {RED}\nTo: {unquote(link.path)}\nSubject: amber\n\n{body}".encode())
    assert (link.scheme, game.land("Rd01")) == ("mailto", 1)


def test_anothers_game_looks_like_no_game(game, serve):
    game.club.start("beryl", ["Blue", "Green"])
    red = Browser(serve(game), RED)
    assert (red.plays("amber"), red.plays("beryl")) == ("Red", None)
    for path in ("", "next", "replay/game.json"):
        theirs, none = (red.fetch(f"play/{name}/{path}") for name in ("beryl", "coral"))
        assert (theirs.status, theirs.body.replace(b"beryl", b"coral")) == (none.status, none.body)
    assert "No board of beryl is open to red@example.org" in red.go("play/beryl/").text()


def test_an_observer_and_the_gm_see_the_public_view_and_send_nothing(game, serve):
    game.operator("observer add watcher@example.org because it asked")
    site = serve(game)
    for who in ("gm", "observer"):
        tab = site.open(game, who)
        assert (tab.look["seat"], tab.menu) == ("", {})
        assert tab.answer["facts"]["holds"] == {"public": {"Rd01": "4 unknown", "Bu01": "2 unknown"}}
        assert tab.post("send", order="peek", decision=tab.look["decision"]).status == 403
    game.operator("observer remove watcher@example.org because it asked")
    assert tab.post("look").status == 403


def new_key(game):
    game.play("Red", "new key")
    game.play("Red", "confirm")


def new_address(game):
    game.play("Red", "set address moved@example.org")
    game.play("Red", "confirm")
    game.club.reply(game.club.mail_to("moved@example.org")[-1], "confirm")


def forgotten(game):
    with game.club.database.transaction() as session:
        forgetting.forget(game.club.judge.context(session), RED)
    game.club.start("coral", ["Gold", "Brown"])  # a new person may get the same id


def restored(game):
    with game.club.database.transaction() as session:
        judge_row(session).rolled_back = True


def recovered(game):
    restored(game)
    with game.club.database.transaction() as session:
        game.club.judge.recover(session)


@pytest.mark.parametrize("change", [new_key, new_address, forgotten, restored, recovered])
def test_these_sign_out_every_browser_and_cancel_the_sign_in_mails(game, serve, change):
    game.club.start("beryl", ["Red", "Green"])
    site = serve(game)
    phone, blue, asking = Browser(site, RED), Browser(site, "blue@example.org"), Browser(site).go()
    (mail,) = asking.ask(RED)
    opened = Browser(site).follow(mail)
    assert (phone.plays("amber"), phone.plays("beryl")) == ("Red", "Red")
    change(game)
    assert (phone.plays("amber"), phone.plays("beryl"), phone.is_signed_in) == (None, None, False)
    assert not asking.submit("code", code=code_in(mail)).is_signed_in
    assert not opened.submit("link").is_signed_in
    assert blue.is_signed_in == (change not in (restored, recovered))


def test_a_preview_or_an_unconfirmed_order_signs_nobody_out(game, serve):
    phone = Browser(serve(game), RED)
    game.play("Red", "new key")
    game.write("gm", "preview\nas Red: new key because I wonder")
    assert phone.plays() == "Red"


@pytest.mark.parametrize(
    "order", ["replace Red with {} because it left", "as Red: set address {} because I say so"]
)
def test_whoever_is_given_a_seat_gains_no_other_game(game, serve, order):
    game.club.start("beryl", ["Red", "Green"])
    site = serve(game)
    red, gm = Browser(site, RED), Browser(site, "gm@example.org")
    game.write("gm", order.format("gm@example.org"))
    assert (red.plays(), gm.plays(), gm.plays("beryl")) == (None, "Red", None)
    assert "beryl" not in gm.go().text()
    game.write("gm", order.format(RED))
    game.write("gm", "as Red: set address gm@example.org in all games because I say so")
    assert (gm.plays("beryl"), Browser(site, "gm@example.org").plays("beryl")) == (None, None)
    assert Browser(site, RED).plays("beryl") == "Red"


def test_a_forged_mail_with_a_forwarded_key_gains_no_board(game, serve):
    forwarded, site = game.latest("Red"), serve(game)
    game.club.start("beryl", ["Green", "Gold"])
    for orders in ("set address green@example.org in all games", "confirm"):
        for sender in (RED, "green@example.org"):
            assert {x.to for x in game.club.reply(forwarded, orders, sender) if "amber" in x.text} <= {RED}
    assert Browser(site, "green@example.org").plays() is None


def test_set_board_off_closes_that_game_alone_until_it_is_on_again(game, serve):
    game.club.start("beryl", ["Red", "Green"])
    phone = Browser(serve(game), RED)
    game.play("Red", "set board off")
    assert (link_in(game.latest("Red")), phone.plays(), phone.plays("beryl")) == (None, None, "Red")
    assert "set board on" in phone.go().text()
    game.play("Red", "set board on")
    assert phone.follow(game.latest("Red")).plays() == "Red"


def test_a_browser_lasts_until_it_has_been_unused_for_180_days(game, serve):
    site = serve(game)
    used, unused = Browser(site, RED), Browser(site, RED)
    game.club.now += timedelta(days=179)
    assert used.fetch("play/amber/").cookies
    Browser(site).go().submit("ask", address="nobody@example.org")  # queues behind the noting of that use
    game.club.now += timedelta(days=2)
    assert (used.plays(), unused.plays()) == ("Red", None)


def test_a_person_signs_out_any_browser_of_their_own_and_no_other(game, serve):
    site = serve(game)
    phone, laptop, blue = Browser(site, RED), Browser(site, RED), Browser(site, "blue@example.org")
    this, other = phone.go().page.xpath("//button[@name='browser']/@value")
    assert blue.go().submit("browsers", browser=other) and laptop.plays() == "Red"
    phone.submit("browsers", browser=other)
    assert (phone.plays(), laptop.plays()) == ("Red", None)
    laptop.cookies = dict(phone.cookies)
    assert "You are signed out" in phone.submit("browsers", browser=this).text("said")
    assert not phone.cookies and laptop.plays() is None


def test_one_browser_too_many_signs_out_the_longest_unused(game, serve):
    site, browsers = serve(game), []
    for _ in range(MOST_BROWSERS + 1):
        game.club.now += timedelta(minutes=1)
        browsers.append(Browser(site, RED))
    assert [x.plays() for x in browsers[:2]] == [None, "Red"]


@pytest.mark.parametrize(
    ("headers", "is_told"),
    [
        ("To: {judge}\nCc: Friend <friend@example.org>", True),
        ("To: titan@club.example, friend@example.org", True),
        ("To: {judge}\nCc: judge@example.org, Red@example.org", False),
        ("To: titan@club.example", False),
    ],
)
def test_a_player_who_copies_somebody_is_told_what_that_shows(game, headers, is_told):
    report = game.latest("Red")
    to = headers.format(judge=report.message["Reply-To"])
    (answer,) = game.club.deliver(
        f"From: {RED}\n{to}\nSubject: Re: {report.subject}\n\nroll\n\n> key {report.key}\n".encode()
    )
    assert game.state.roll and answer.says("Your mail also went to somebody else") == is_told


def test_a_gm_who_copies_somebody_is_told_too(stage):
    game = stage.turn(options={"gm": "gm"}, Rd01="3 Titan Angel", Bu01="500 Titan Lion")
    report = game.latest("gm")
    head = f"From: gm@example.org\nTo: {report.message['Reply-To']}\nCc: {RED}\nSubject: Re: {report.subject}"
    (answer,) = game.club.deliver(f"{head}\n\nstatus\n\n> key {report.key}\n".encode())
    assert answer.says("Your mail also went to somebody else")
