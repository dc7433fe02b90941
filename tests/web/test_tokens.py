"""Who can open the page, and for how long."""

import logging
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from tests.support.stage import Stage
from tests.web.site import Tab, link_in

LEGIONS = {"Rd01": "3 Titan Angel Ogre Ogre", "Bu01": "500 Titan Lion"}


def everything_in(club):
    with closing(sqlite3.connect(club.config.judge.database)) as database:
        return list(database.iterdump())


def assert_shut(site, token, moment=""):
    """No request with this token shows or changes anything."""
    before = everything_in(site.club)
    asked = {name: {} for name in ("open", "link", "art", "look", "poll", "film")}
    asked |= {"draft": {"lines": []}, "plan": {"lines": []}, "send": {"lines": ["roll"], "moment": moment}}
    stranger = site.post("look", token="id-tk" + "a" * 22)
    assert stranger.status == 403
    for name, fields in asked.items():
        reply = site.post(name, token=token, **fields)
        assert (reply.status, reply.body) == (403, stranger.body), name
    assert everything_in(site.club) == before


def test_without_the_web_section_a_report_has_no_link(tmp_path):
    game = Stage(tmp_path).turn(**LEGIONS)
    assert "http" not in game.latest("Red").text
    assert not [row for row in everything_in(game.club) if row.startswith('INSERT INTO "board')]


def test_no_token_nor_the_mail_key_opens_anything(stage, serve):
    game = stage.turn(**LEGIONS)
    site, report = serve(game), game.latest("Red")
    assert report.key not in link_in(report)
    for token in ("", report.key, f"id-{report.key}", "' OR 1=1 --", "%"):
        assert_shut(site, token, game.log.view("Red").moment)
    assert site.post("look").status == 400


def test_a_link_is_no_tabs_token(stage, serve):
    game = stage.turn(**LEGIONS)
    assert serve(game).post("look", token=link_in(game.latest("Red"))).status == 403


def test_another_seats_token_gives_no_order_for_this_one(stage, serve):
    game = stage.turn(**LEGIONS)
    blue, before = serve(game).open(game, "Blue"), game.state
    assert blue.look["seat"] == "Blue" and not blue.menu.get("choices")
    assert blue.draft("split Rd01: Ogre Ogre") and "not waiting for you" in blue.answer["fault"]["text"]
    for moment in (blue.look["moment"], game.log.view("Red").moment):
        assert not blue.type("split Rd01: Ogre Ogre", "roll", moment=moment)["taken"]
    assert game.state == before


def test_a_link_goes_stale_with_a_later_moment_but_its_tab_plays_on(stage, serve):
    game = stage.turn(**LEGIONS)
    site, first = serve(game), link_in(game.latest("Red"))
    tab = site.open(game, "Red")
    game.play("Red", "status")
    assert site.post("open", token=first).status == 200
    game.play("Red", "roll")
    stale = site.post("open", token=first)
    assert (stale.status, stale.json["trouble"]) == (403, "stale")
    assert not any(word in stale.body.decode() for word in ("amber", "Red", "@"))
    tab.refresh()
    assert "you rolled 1" in tab.look["task"]


def test_a_stale_link_has_a_fresh_one_mailed_to_the_registered_address(stage, serve):
    game = stage.turn(**LEGIONS)
    site, old = serve(game), link_in(game.latest("Red"))
    game.play("Red", "roll")
    answers = [site.post("link", token=old) for _ in range(4)]
    mails = game.club.tick()
    assert [x.status for x in answers] == [200, 200, 200, 429]
    assert [x.to for x in mails] == ["red@example.org"] * 3
    assert link_in(mails[0]).encode() not in answers[0].body
    assert Tab(site, site.post("open", token=link_in(mails[0])).json["token"]).look["seat"] == "Red"
    assert site.post("open", token=link_in(game.latest("Red"))).status == 200


def test_a_tab_lasts_until_it_has_been_idle_for_twelve_hours(stage, serve):
    game = stage.turn(**LEGIONS)
    site = serve(game)
    used, polling = site.open(game, "Red"), site.open(game, "Red")
    game.club.now += timedelta(hours=11)
    used.draft()
    polling.ask("poll")
    site.open(game, "Blue")  # queues behind the noting of that use
    game.club.now += timedelta(hours=1, minutes=1)
    assert used.ask("poll")
    assert_shut(site, polling.token)


def new_key(game):
    game.play("Red", "new key")
    game.play("Red", "confirm")


def new_address(game):
    game.play("Red", "set address moved@example.org")
    game.play("Red", "confirm")
    game.club.reply(game.club.mail_to("moved@example.org")[-1], "confirm")


def replacement(game):
    game.operator("replace Red with heir@example.org because it left")


@pytest.mark.parametrize("change", [new_key, new_address, replacement])
def test_these_kill_every_token(stage, serve, change):
    game = stage.turn(**LEGIONS)
    site, link = serve(game), link_in(game.latest("Red"))
    tab = site.open(game, "Red")
    tab.type("auto muster")  # holds the next report back, which must not outlast the change
    change(game)
    for token in (link, tab.token):
        assert_shut(site, token, tab.look["moment"])
    assert site.open(game, "Red").look["seat"] == "Red"


@pytest.mark.parametrize("on_the_page", [False, True])
def test_set_board_off_stops_the_links_and_kills_the_old_ones(stage, serve, on_the_page):
    game = stage.turn(**LEGIONS)
    site, link = serve(game), link_in(game.latest("Red"))
    tab = site.open(game, "Red")
    game.play("Red", "preview", "set board off")
    if on_the_page:
        tab.ask("send", moment="", lines=["set board off"])
        game.club.tick()
    else:
        game.play("Red", "set board off")
    assert not link_in(game.latest("Red"))
    game.play("Red", "set board on")
    for token in (link, tab.token):
        assert_shut(site, token)
    assert site.open(game, "Red").look["seat"] == "Red"


def test_an_observer_and_the_gm_see_the_public_view_and_send_nothing(stage, serve):
    game = stage.turn(options={"gm": "gm", "deduction": False}, **LEGIONS)
    game.operator("observer add watcher@example.org because it asked")
    site = serve(game)
    for who in ("gm", "observer"):
        tab = site.open(game, who)
        assert (tab.look["seat"], tab.menu) == ("", {})
        assert tab.answer["facts"]["holds"] == {"public": {"Rd01": "4 unknown", "Bu01": "2 unknown"}}
        assert site.post("send", token=tab.token, moment="", lines=["peek"]).status == 403
    game.operator("observer remove watcher@example.org because it asked")
    assert_shut(site, tab.token)


def test_looking_changes_nothing_and_logs_no_token(stage, serve, caplog):
    game = stage.turn(**LEGIONS)
    site, link = serve(game), link_in(game.latest("Red"))
    for logger in (None, "adjudicator"):  # a command that ran earlier has set the second's level
        caplog.set_level(logging.DEBUG, logger)
    tab, blue = site.open(game, "Red"), site.open(game, "Blue")
    before = everything_in(game.club)
    for path in ("/", "/games/", "/static/page/page.js", f"/?{link}", f"/{link}"):
        site.fetch(path)
    for name in ("open", "link", "send"):
        assert site.fetch(f"/api/{name}?token={link}&lines=roll").status == 405
    tab.draft("split Rd01: Ogre Ogre", "roll")
    tab.ask("film")
    blue.ask("plan", lines=[], start="suggested")
    assert everything_in(game.club) == before
    tab.type("roll")
    assert everything_in(game.club) != before
    assert not any(word in caplog.text for word in ("Red", game.name))
    assert link not in caplog.text and tab.token not in caplog.text
