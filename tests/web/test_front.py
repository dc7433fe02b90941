"""The front page: my games, and what I set there."""

from datetime import timedelta

import pytest
from lxml.html import tostring

from tests.archive.games import MARKUP
from tests.judge.fog_stories import STORIES
from tests.support.club import Club
from tests.web.forms import Browser
from tests.web.site import WEB

RED = "red@example.org"


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path, WEB)


def heard_from_all(game):
    for seat in game.state.seats:
        game.write(seat, "status")
    return game


def names_in(browser, section):
    return browser.page.xpath(f"//*[@id='{section}']//h3/a/text()")


def test_new_press_shows_to_its_reader_until_it_is_answered(club, serve):
    game = heard_from_all(club.start("amber", ["Red", "Blue", "Green"]))
    site = serve(game)

    def press(address):
        return Browser(site, address).go().page.xpath("//*[@class='press']/text()")

    game.write("Blue", "press Red\nA truce?\nend")
    assert press(RED) == ["✉ New press from Blue"]
    assert not press("blue@example.org") and not press("green@example.org")
    game.write("Red", "press Blue\nGladly.\nend")
    assert not press(RED)


def test_games_that_wait_come_first_by_time_left_and_the_next_is_offered(club, serve):
    heard_from_all(club.start("amber", allowed=timedelta(days=3)))
    heard_from_all(club.start("beryl", allowed=timedelta(hours=20)))
    club.start("coral", ["Bea Jones <blue@example.org>", "Red"], gm="Red").operator(f"observer add {RED}")
    club.start("dusk", ["Blue", "Red"], anonymous=True)
    club.start("ember", ["Blue", "Green"])
    club.wait(hours=2)
    red = Browser(serve(club.game("amber")), RED).go()
    assert (names_in(red, "waiting"), names_in(red, "others")) == (["beryl", "amber"], ["coral", "dusk"])
    assert "18 hours left" in red.text("waiting") and "70 hours left" in red.text("waiting")
    coral, dusk = red.text("others").split("dusk")
    assert "Blue, GM, watching" in coral and "Waiting for Red (Bea Jones)" in coral
    assert "Waiting for Red." in dusk and red.plays("coral") == "Blue"
    assert [red.fetch(f"play/{x}/next").json for x in ("beryl", "dusk")] == [["amber"], ["beryl", "amber"]]


def test_a_replay_is_for_those_who_were_in_the_game_while_it_is_over(club, serve):
    game, path = club.start(gm="gm"), "play/amber/replay/index.html"
    club.start("beryl", ["Green", "Gold"])
    site = serve(game)
    red, green = Browser(site, RED), Browser(site, "green@example.org")
    game.first_moves(1)
    assert red.fetch(path).status == 404
    game.operator("end game because it is late")
    assert f"/{path}" in red.go().page.xpath("//*[@id='finished']//a/@href")
    replay, policy = red.fetch(path), red.replies[-1].headers["content-security-policy"]
    assert replay.body == (club.config.judge.archive / "amber" / "index.html").read_bytes()
    assert policy.startswith("sandbox allow-scripts; default-src 'none'") and "form-action 'none'" in policy
    assert (green.fetch(path).status, Browser(site).fetch(path).status) == (303, 303)
    assert red.fetch("play/amber/replay/..").status == 404
    game.operator("rewind 1 because it was not late")
    assert red.fetch(path).status == 404


def test_name_and_time_zone_are_set_as_by_mail(club, serve):
    game = club.start(players=["Red", "Bea <blue@example.org>"])
    red = Browser(serve(game), RED).go()
    assert "could pass for" in red.submit("name", name="The GM").text("said")
    assert red.page.get_element_by_id("name-field").value == "The GM" and not game.person("Red").name
    assert "you are Bea 2" in red.submit("name", name=" Bea ").text("said")
    assert not red.go().text("said")
    red.submit("name", name="Zo\u00eb <b>; roll")
    assert game.person("Red").name == "Zo\u00eb <b>; roll" == red.page.get_element_by_id("name-field").value
    assert not red.submit("name", name=MARKUP).page.xpath("//script | //img")
    red.submit("name", name="").submit("zone", zone="Asia/Tokyo")
    assert "from the list" in red.submit("zone", zone="../../etc/passwd").text("said")
    assert (game.person("Red").name, game.person("Red").zone) == ("", "Asia/Tokyo")


def test_an_absence_stops_each_clock_as_far_as_its_game_allows(club, serve):
    amber, beryl = heard_from_all(club.start("amber")), club.start("beryl", away_days=3)
    red = Browser(serve(amber), RED).go()
    assert "on or after today" in red.submit("away", first="2027-01-09", last="2027-01-05").text("said")
    assert "year-month-day" in red.submit("away", last="soon").text("said")
    said = red.submit("away", first="2027-01-04", last="2027-01-10").text("said")
    assert "Not in beryl: That makes 7 days away in 2027, and this game allows 3" in said
    assert "4 Jan 2027 to 10 Jan 2027, in amber End" in red.text("back") and "9 days left" in red.text()
    assert any(x.to == "blue@example.org" and x.says("Red, who is away") for x in club.tick())
    assert not beryl.member("Red").attendance.away and club.start("coral").member("Red").attendance.away
    assert "2027" not in red.submit("back").text("back") and "72 hours left" in red.text()


def test_changes_count_against_the_hourly_limit(tmp_path, serve):
    game = Club(tmp_path, f"answers_per_hour = 2\n{WEB}").start()
    red = Browser(serve(game), RED).go()
    for name in ("Ann", "Anna", "Annie"):
        red.submit("name", name=name)
    assert "at most 2" in red.text("said") and game.person("Red").name == "Anna"


@pytest.mark.parametrize(
    "name",
    [pytest.param(x, marks=[pytest.mark.slow] * (x != "a_muster_impossible_or_declined")) for x in STORIES],
)
def test_the_front_page_keeps_every_secret_that_the_mail_keeps(stage, serve, name):
    play, watchers, variants = STORIES[name]
    stage.collector.text_only = {"Red", "Blue", "Green", "gm", "observer"}

    def shown(game):
        site = serve(game)
        browsers = [Browser(site, game.member(who).address).go() for who in watchers]
        for browser in browsers:
            del browser.page.xpath("//button[@name='browser']")[0].attrib["value"]  # it is random
        return [(tostring(x.page), x.fetch("play/other/next").body) for x in browsers]

    first, *others = [shown(play(stage, variant)) for variant in variants]
    assert all(other == first for other in others)


def test_who_is_asked_in_an_engagement_shows_to_that_player_alone(stage, serve):
    game = stage.engagement("Titan Ogre Ogre", "Lion Lion", options={"gm": "gm"})
    site = serve(game)
    pages = {who: Browser(site, game.member(who).address).go() for who in ("Red", "Blue", "gm")}
    assert [who for who, page in pages.items() if names_in(page, "waiting")] == [game.asked[0]]
    assert "Waiting for Red or Blue" in pages["gm"].text()
