"""The organiser's page, and the preview through which each of its commands goes."""

import re
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from lxml.html import tostring

from adjudicator.judge.across_games import forgetting
from adjudicator.rules import ordinary_moves
from tests.archive.games import MARKUP
from tests.judge import fog_stories
from tests.support.club import Club
from tests.web.forms import Browser, code_in
from tests.web.site import WEB

GM, RED, RUN = "gm@example.org", "red@example.org", "Carry it out"


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path, f'operator = "op@example.org"\n{WEB}')


def begun(club, name="amber", players=3, gm="gm", **options):
    game = club.start(name, players, gm=gm, **options)
    for seat in game.state.seats:
        game.write(seat, "status")
    return game


def rulings(game):
    return [(x.ruling.author, x.ruling.text, x.ruling.reason) for x in game.entries() if x.ruling]


def preview(browser, command, reason="it is fair", game="amber"):
    return browser.go("organise").tap("Preview", "one-game", game=game, command=command, reason=reason)


def can_run(browser):
    return bool(browser.page.xpath("//form[@id='run']"))


def test_an_appeal_stands_beside_its_commands_and_is_settled_as_by_mail(club, serve):
    by_page, by_mail = begun(club), begun(club, "beryl")
    for game in (by_page, by_mail):
        game.write("Blue", "appeal The roll was wrong.")
    by_mail.write("gm", "deny 1 because the log shows a 3")
    gm = Browser(serve(by_page), GM).go("organise")
    assert "Appeal 1, from Blue" in gm.text("needs") and "The roll was wrong." in gm.text("needs")
    assert "beryl" not in gm.text("needs")

    gm.tap("Deny", reason="the log shows a 3")
    assert "Appeal 1, from Blue, is denied." in gm.text("outcome")
    assert not rulings(by_page) and not club.tick()
    gm.tap(RUN)
    assert rulings(by_page) == rulings(by_mail) != []
    assert {x.to for x in club.tick() if x.says("is denied")} >= {RED, "blue@example.org"}
    assert "Nothing waits for you" in gm.go("organise").text("needs")


def test_a_late_seat_is_given_to_a_newcomer_once_there_is_a_reason(club, serve):
    game = begun(club, when_late="wait")
    late = game.state.mover
    club.wait(days=4)
    gm = Browser(serve(game), GM).go("organise")
    assert f"{late} is late" in gm.text("needs")
    assert "needs a reason" in gm.tap("Give to the captain").text("outcome") and not can_run(gm)
    assert "played by the captain" in gm.tap("Preview", reason="gone").text("outcome")
    gm.go("organise").tap("Give the seat to a person", words1="eve@example.org", reason="gone").tap(RUN)
    assert game.member(late).address == "eve@example.org"


def test_more_time_counts_from_today_however_late_the_seat_is(club, serve):
    game = begun(club, when_late="wait")
    club.wait(timedelta(days=1), days=10)
    gm = Browser(serve(game), GM).go("organise").tap("Give more time", reason="she was ill").tap(RUN)
    club.wait(timedelta(days=1), days=1)
    assert "Nothing waits for you" in gm.go("organise").text("needs")


def test_a_refused_order_and_an_application_have_their_own_buttons(tmp_path, serve):
    club = Club(tmp_path, f"lobby = true\n{WEB}")
    game = begun(club)
    (legion,) = game.state.legions_of(seat := game.state.mover)
    game.write(seat, f"split {legion.marker}: Angel, Centaur, 2 Ogres")
    game.write(seat, f"move {legion.marker} to 20")
    game.write(seat, "appeal The map misled me.")
    gm = Browser(site := serve(game), GM).go("organise")
    assert "As received" in gm.tap("Read its mail").text("outcome")
    gm.go("organise").tap("Allow the refused order", reason="it is right").tap(RUN)
    assert game.state.legions[legion.marker].land == 20

    game.operator("replace Red with captain because Red has left")
    club.start("beryl", ["eve", "Blue"])
    Browser(site, "eve@example.org").go("club").tap("Ask for Red").tap(RUN)
    gm.go("organise").tap("Approve").tap(RUN)
    assert game.member("Red").address == "eve@example.org"


def test_forgetting_somebody_deletes_the_previews_that_may_name_them(club, serve):
    game = begun(club)
    gm = preview(Browser(serve(game), GM), "replace Red with eve@example.org")
    with club.database.transaction() as session:
        forgetting.forget(club.judge.context(session), "eve@example.org")
    assert gm.go(gm.path).status == 404


def test_a_browser_that_opens_only_this_page_stays_signed_in(club, serve):
    gm = Browser(serve(begun(club)), GM)
    for _ in range(2):
        club.now += timedelta(days=100)
        assert gm.go("organise").path == "organise"
        gm.go("organise", "form=preview&scope=club")  # a form waits for the writing that a look has put off


def test_a_double_tap_a_reload_and_a_second_browser_run_a_command_once(club, serve):
    game = begun(club)
    site = serve(game)
    first, second = (preview(Browser(site, GM), "press Red: Are you there?") for _ in range(2))
    for browser in (first, first, second):
        assert "Done" in browser.go(browser.path, "form=run").text()
    assert not can_run(first.go(first.path))
    assert sum(x.text.count("Are you there?") for x in club.tick()) == 1


def test_each_tab_runs_the_command_that_it_shows(club, serve):
    game = begun(club)
    site = serve(game)
    first = preview(Browser(site, GM), "score Red 10")
    preview(Browser(site, GM), "score Red 99")
    first.tap(RUN)
    assert game.state.seats["Red"].score == 10


def test_a_preview_that_the_game_has_overtaken_runs_nothing_and_is_shown_anew(club, serve):
    game = begun(club)
    gm = preview(Browser(serve(game), GM), "extend 2 days")
    stale = gm.path
    game.first_moves(1)
    for _ in range(2):
        assert "things had changed" in gm.go(stale, "form=run").text("outcome")
    assert not rulings(game)
    gm.tap(RUN).go(stale, "form=run")
    assert len(rulings(game)) == 1


def test_a_preview_is_its_makers_alone_and_lapses(club, serve):
    game = begun(club)
    site = serve(game)
    gm = preview(Browser(site, GM), "freeze")
    path = gm.path
    assert Browser(site, RED).go(path).status == Browser(site, RED).go(path, "form=run").status == 404
    assert "nothing was changed" in Browser(site).go(path, "form=run").text("said")
    assert gm.fetch(path, "form=run", Origin="https://other.example.org").status == 403
    club.wait(days=1)
    assert gm.go(path, "form=run").status == 404
    assert not rulings(game)


@pytest.mark.parametrize("who", [RED, "op@example.org"])
def test_only_a_games_own_gm_commands_it(club, serve, who):
    game = begun(club)
    club.start("beryl")
    form = {"form": "preview", "scope": "game", "game": "amber", "command": "peek"}
    browser = Browser(serve(game), who).go("organise", urlencode(form))
    assert "no such game" in browser.text("outcome") and not can_run(browser)


def test_the_operator_sees_which_games_wait_for_other_gms_but_not_the_appeal(club, serve):
    game = begun(club)
    game.write("Blue", "appeal My Titan is in Bu01.")
    operator = Browser(serve(game)).go()
    (mail,) = operator.ask("op@example.org")  # who is in no game
    operator.submit("code", code=code_in(mail)).go("organise")
    assert "amber: appeal" in operator.text("others") and "Bu01" not in operator.text()


def test_set_board_off_closes_a_game_to_the_page(club, serve):
    game = begun(club)
    game.write("Blue", "appeal My Titan is in Bu01.")
    game.write("gm", "set board off")
    gm = Browser(serve(game), GM).go("organise")
    assert "Bu01" not in gm.text()
    assert "set board on" in preview(gm, "peek").text("outcome") and "Titan" not in gm.text("outcome")


def test_a_pause_of_all_games_is_ruled_on_by_each(club, serve):
    amber, beryl, coral = begun(club), begun(club, "beryl"), begun(club, "coral", gm="other")
    dusk = begun(club, "dusk", ["gm", "Blue"], away_days=0)
    gm = Browser(serve(amber), GM).go("organise").tap("Pause", words1="2027-02-01", reason="of the holidays")
    assert gm.page.xpath("//*[@id='outcome']//h3/text()") == ["amber", "beryl", "dusk"]
    assert "held until another player consents" in gm.text("outcome") and not rulings(amber)
    gm.tap(RUN)
    assert all("is paused until" in rulings(x)[0][1] for x in (amber, beryl)) and not rulings(coral)
    assert "only if another player sends `consent 1`" in rulings(dusk)[0][1]
    gm.go("organise").tap("Another command", command="eliminate Red", reason="why not")
    assert "can be for all games" in gm.text("outcome") and not can_run(gm)


@pytest.mark.parametrize("command", ["end game draw", "eliminate Red", "as Red: resign"])
def test_the_preview_warns_of_a_games_end_and_stands_for_its_confirmation(club, serve, command):
    game = begun(club, players=2)
    gm = preview(Browser(serve(game), GM), command)
    assert "publishes every secret" in gm.text("outcome") and not game.state.result
    assert "The game is over" in gm.tap(RUN).text("outcome") and game.state.result


@pytest.mark.parametrize("gm", ["gm", "Blue"])
def test_by_mail_a_resignation_for_one_of_the_last_two_seats_needs_confirming(club, gm):
    game = begun(club, players=2, gm=gm)
    game.write("gm", "as Red: resign because she asked me to")
    assert not game.state.result and not rulings(game)
    game.write("gm", "confirm")
    assert game.state.result and rulings(game)[0][2] == "she asked me to"


def test_any_other_way_to_end_a_game_is_foreseen_too(club, serve):
    game = begun(club, players=2)
    command = "as Red: draw yes\nas Blue: draw yes"
    game.write("gm", f"{command}\nbecause both asked me to")
    assert not game.state.result and not rulings(game)
    gm = preview(Browser(serve(game), GM), command)
    assert "publishes every secret" in gm.text("outcome") and not game.state.result
    assert "The game is over" in gm.tap(RUN).text("outcome")


def test_a_card_whose_matter_is_gone_runs_nothing(club, serve):
    game = begun(club, when_late="wait")
    club.wait(days=4)
    site = serve(game)
    tabs = [Browser(site, GM).go("organise") for _ in range(3)]
    tabs[2].tap("Give more time", reason="ill")
    game.first_moves(1)
    tabs[0].tap("Give more time", reason="ill")
    tabs[1].tap("Give the seat to a person", words1="eve@example.org", reason="ill")
    tabs[2].tap(RUN)
    assert all("out of date" in x.text("outcome") and not can_run(x) for x in tabs) and not rulings(game)


def test_an_extension_says_whose_deadline_it_moves_and_to_when(club, serve):
    game = begun(club)
    gm = preview(Browser(serve(game), GM), "extend 2 days")
    said = re.search(rf"waits for {game.state.mover}, now until (.*?)\.", gm.text("outcome"))
    assert said[0] in gm.tap(RUN).text("outcome")
    assert f"Deadline: {said[1]}." in gm.go("organise").text("games")


def test_a_card_says_what_needs_a_reason_and_enter_picks_no_button(club, serve):
    game = begun(club, when_late="wait")
    club.wait(days=4)
    game.write("Blue", "appeal The roll was wrong.")
    gm = Browser(serve(game), GM).go("organise")
    assert "required for “Give more time” and “Give to the captain”" in gm.text("needs")
    assert "It has had no refusal." in gm.text("needs")
    assert "disabled" in gm.page.xpath("//form[.//button='Uphold']//button")[0].attrib
    assert "Red's new player is eve@example.org" in preview(gm, "replace Red with eve@example.org").text()


def test_time_away_is_not_counted_out_in_thousands_of_minutes(club):
    game = begun(club, players=2, gm="Red")
    assert game.write("gm", "extend 2465 minutes because of work").says("about 41 hours away")


def test_an_edit_is_previewed_whichever_button_is_pressed(club, serve):
    game = begun(club)
    gm = preview(Browser(serve(game), GM), "score Red 100").tap("Preview").tap(RUN, command="score Red 10")
    assert "you had changed the command" in gm.text("outcome") and not rulings(game)
    gm.tap(RUN)
    assert game.state.seats["Red"].score == 10


def test_a_preview_says_that_the_same_command_has_just_run(club, serve):
    gm = Browser(serve(begun(club)), GM)
    assert "a moment ago" not in preview(gm, "extend 2 days").text() + gm.tap(RUN).text()
    again = preview(gm, "Extend 2 days", "another reason").text("outcome")
    assert "a moment ago" in again and "Nothing has been done yet" not in again
    assert "a moment ago" not in preview(gm, "extend 3 days").text()


def test_a_new_address_still_needs_the_mailbox(club, serve):
    game = begun(club)
    preview(Browser(serve(game), GM), "set address thief@example.org", "").tap(RUN)
    assert [x.to for x in club.tick()] == [GM]


@pytest.mark.parametrize("typed", ["extnd 2 days", "freeze\nand make it snappy", "yes", "thanks"])
def test_nothing_is_guessed_and_what_was_typed_is_kept(club, serve, typed):
    gm = preview(Browser(serve(begun(club)), GM), typed)
    assert not can_run(gm) and gm.page.xpath("//textarea")[0].value == typed


def test_users_text_stays_text(club, serve):
    game = begun(club)
    game.write("Blue", f"appeal {MARKUP}")
    gm = Browser(serve(game), GM).go("organise")
    assert gm.page.xpath("//blockquote/text()") == [MARKUP]
    reason = f"{MARKUP} #1. Freeze"
    gm.tap("Uphold", reason=f"{reason}\neliminate Red")
    assert not gm.page.xpath("//script | //img")
    gm.tap(RUN)
    assert [x[2] for x in rulings(game)] == [f"{reason} eliminate Red"]


def test_a_gm_who_does_not_play_reads_a_peek_at_once(club, serve):
    game = begun(club)
    gm = preview(Browser(serve(game), GM), "peek Bu01", "")
    assert "Bu01 holds" in gm.text("outcome") and not can_run(gm) and not rulings(game)


def test_a_gm_who_plays_sees_a_peek_only_once_it_is_announced(club, serve):
    by_page, by_mail = begun(club, gm="Red"), begun(club, "beryl", gm="Red")
    by_mail.write("gm", "peek Bu01")
    gm = preview(Browser(serve(by_page), RED), "peek Bu01", "")
    assert "holds" not in gm.text() and "every player is told" in gm.text() and not rulings(by_page)
    assert "Bu01 holds" in gm.tap(RUN).text("outcome")
    assert rulings(by_page) == rulings(by_mail) != []


def test_a_gm_who_plays_can_try_a_correction_at_the_price_of_its_announcement(club, serve):
    game = begun(club, gm="Red")
    gm = preview(Browser(serve(game), RED), "preview\nscore Blue 5", "").tap(RUN)
    assert "only tried" in gm.text("outcome") and game.state.seats["Blue"].score == 0
    assert [x[1] for x in rulings(game)] == ["The GM has peeked: tried `score Blue 5`."]


def test_the_preview_of_an_order_for_a_seat_tells_what_it_would_do(club, serve):
    game = begun(club)
    (legion,) = game.state.legions_of(seat := game.state.mover)
    game.write(seat, f"split {legion.marker}: Angel, Centaur, 2 Ogres")
    land = min(ordinary_moves(legion.land, game.state.roll, [], []))
    gm = preview(Browser(serve(game), GM), f"as {seat}: move {legion.marker} to {land}")
    assert "moved" in gm.text("outcome") and "Nothing has been changed" not in gm.text("outcome")
    assert game.state.legions[legion.marker].land != land
    gm.tap(RUN)
    assert game.state.legions[legion.marker].land == land


TRIED = [
    "peek",
    "peek appeal 1",
    "mail Red 1",
    "remove Lion from Rd01",
    "preview\nremove Lion from Rd01",
    "extend 1 day\nremove Ogre from Rd01",
    "as Red: status",
    "as Red: split Rd01 into Rd03: Ogre Ogre",
    "allow Red 1",
    "end game",
    "end game\npeek\nstatus\nhistory",
    "eliminate Red\neliminate Blue\nas Red: history",
    "extend 2 days",
    "rewind 1",
    "replace Red with captain",
    "status\nlog\nplayers\ngames",
]


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] * (name != "whether_a_defender_can_flee"))
        for name, (_, watchers, _) in fog_stories.STORIES.items()
        if {"Green", "gm"} <= set(watchers)
    ],
)
def test_games_that_differ_in_a_secret_give_a_gm_who_plays_the_same_pages(stage, serve, monkeypatch, name):
    play, _, variants = fog_stories.STORIES[name]
    # A new dict, since the scenes that other tests have built are found again by comparing the old one.
    monkeypatch.setattr(fog_stories, "OPTIONS", fog_stories.OPTIONS | {"gm": "Green"})
    stage.collector.text_only = {"Red", "Blue", "Green", "gm", "observer"}

    def shown(game, secret):
        game.write("Red", f"muster {secret} with Rd09")
        game.write("Red", "appeal That was legal.")
        before, gm = rulings(game), Browser(serve(game), "green@example.org")
        pages = [tostring(gm.go("organise").page), tostring(gm.go("club").page)]
        pages += [tostring(preview(gm, command).page) for command in TRIED]
        assert rulings(game) == before
        return [re.sub(rb"(preview/|cancelled=)[\w-]+", b"", page) for page in pages]

    secrets = ("Hydra", "Serpent", "Dragon", "Giant")
    first, *others = [shown(play(stage, x), secret) for x, secret in zip(variants, secrets, strict=False)]
    assert b"That was legal." in first[0] and others and all(other == first for other in others)


def test_cancel_keeps_what_was_typed(club, serve):
    game = begun(club)
    gm = preview(Browser(serve(game), GM), "score Red 50", reason="of a <long> story")
    (link,) = gm.page.xpath("//a[.='Cancel']/@href")
    gm.go(link[link.index("organise") :])
    assert not rulings(game)
    gm.tap("Preview", "cancelled").tap(RUN)
    assert game.state.seats["Red"].score == 50 and "a <long> story" in rulings(game)[-1][2]


def test_a_lapsed_preview_runs_nothing_from_a_tab_that_was_left_open(club, serve):
    game = begun(club)
    gm = preview(Browser(serve(game), GM), "score Red 50")
    club.now += timedelta(days=1)
    assert gm.tap(RUN).status == 404 and "keeps one for a day" in gm.text() and not rulings(game)
