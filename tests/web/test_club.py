"""Events, the lobby, the standby list and the ratings, on the pages."""

from urllib.parse import urlencode

import pytest

from tests.archive.games import MARKUP
from tests.support.club import address_of
from tests.support.season import Season
from tests.web.forms import Browser, code_in
from tests.web.site import WEB

RUN = "Carry it out"


@pytest.fixture
def season_with(tmp_path, serve):
    def make(settings="heats, table 3, rounds 1", entrants=6, config=""):
        season = Season(tmp_path, settings, entrants, f"lobby = true\n{config}\n{WEB}")
        season.site = serve(season)
        return season

    return make


def signed_in(season, who, path):
    browser = Browser(season.site).go()
    (mail,) = browser.ask(address_of(who))
    return browser.submit("code", code=code_in(mail)).go(path)


def seating(browser):
    return [sorted(x.xpath("p/text()")) for x in browser.page.xpath("//ul[@class='tables']/li")]


def test_the_organiser_sees_the_seating_swaps_two_and_starts(season_with):
    season = season_with()
    before, organiser = season.seating(), signed_in(season, "op", "organise")
    assert seating(organiser) == before and "Entries so far: 6" in organiser.text("needs")
    one, other = (table.seats[0].entry for table in season.view.rounds[0].tables)
    organiser.tap("Swap two seats", words1=one, words2=f"and {other}")
    assert season.seating() == before
    assert all(f"No. {x} is " in organiser.text("outcome") for x in (one, other))
    organiser.tap(RUN)
    swapped = season.seating()
    organiser.go(organiser.path, "form=run")  # a second swap would undo the first
    assert season.seating() == swapped != before
    organiser.go("organise").tap("Start it")
    assert not season.club.tick() and not season.games()
    organiser.tap(RUN)
    season.club.tick()
    assert [sorted(season.seats(name)) for name in season.games("running")] == swapped


def test_a_start_is_previewed_again_if_somebody_has_entered_since(season_with):
    season = season_with()
    organiser = signed_in(season, "op", "organise").tap("Start it")
    season.do("event enter Cup: Zed <zed@example.org>")
    assert "things had changed" in organiser.tap(RUN).text("outcome") and "Zed" in organiser.text("outcome")
    assert season.view.status == "open"


def test_the_operator_opens_an_event_and_enters_people(season_with):
    season = season_with(None, 0)
    operator = signed_in(season, "op", "organise")
    operator.tap("Open an event", words1="Cup", words3="table 3, rounds 1").tap(RUN)
    operator.go("organise").tap("Enter people", words1="Ann <ann@example.org>, bob@example.org").tap(RUN)
    assert "1 heat at tables of 3" in season.view.about and season.view.entries == 2


def test_a_button_for_an_earlier_stage_of_an_event_runs_nothing(season_with):
    season = season_with()
    organiser = signed_in(season, "op", "organise")
    event, rounds = organiser.page.xpath("//*[@id='needs']//input[@name='matter']/@value")[0].split("/")
    organiser.tap("Start it", matter=f"{event}/{int(rounds) - 1}")
    assert "out of date" in organiser.text("outcome") and RUN not in organiser.text()


def test_a_letter_and_a_reason_stay_text(season_with):
    season = season_with()
    season.do("event start Cup")
    letter = f"{MARKUP}\nend\n\nevent end Cup\n# 1"
    organiser = signed_in(season, "op", "organise").tap("Write to everybody", letter=letter)
    assert "#|" not in organiser.text()
    assert not organiser.page.xpath("//script | //img")
    organiser.tap(RUN)
    assert sum(x.says("end event end Cup 1") for x in season.club.tick()) == 6
    organiser.go("organise").tap("Forfeit somebody's game", words1=1, reason="of rule #4").tap(RUN)
    assert any(x.says("rule #4") for x in season.club.tick()) and season.view.status == "running"


def test_a_void_game_that_was_to_send_somebody_on_is_put_to_the_organiser(season_with):
    season = season_with("knockout", 4)
    season.do("event start Cup")
    name = season.games()[0]
    organiser = signed_in(season, "op", "organise").tap("Void a game", words1=name, reason="of a leak")
    assert not season.games("void")
    assert "was to decide who goes on" in organiser.tap(RUN).go("organise").text("needs")
    organiser.tap("Replay: plays it again").tap(RUN)
    season.club.tick()
    assert len(season.games("running")) == 2 and len(season.games("void")) == 1
    season.award_all()
    organiser.go("organise").tap("Start it now").tap(RUN)
    season.club.tick()
    season.award_all()
    assert "Cup" in organiser.go("club").text("events")
    assert f"The winner is {season.view.winner}" in organiser.go("events/1").text()


def test_two_members_enter_as_a_pair(season_with):
    season = season_with("heats, twins", 0)
    season.club.start("amber", ["ann", "bob"])
    signed_in(season, "ann", "club").tap("Enter as a pair", words1="bob@example.org").tap(RUN)
    season.club.tick()
    assert "You are in it" in signed_in(season, "bob", "club").tap("Enter").tap(RUN).go("club").text("events")


def test_a_member_sees_tables_standings_and_ratings_and_a_visitor_no_name(season_with):
    season = season_with()
    season.do("event start Cup")
    season.award_all()
    ann = signed_in(season, "ann", "events/1")
    shown = [x.text.strip() for x in ann.page.xpath("//*[@id='standings']//td[@class='who']")]
    assert shown == season.column("Player") and "cup-1-1" in ann.text("tables")
    assert not ann.text("organiser") and "Organise" not in ann.text()
    assert "Ann" in ann.go("ratings").page.xpath("//tr[@class='own']")[0].text_content()
    for path in ("organise", "club", "events/1", "events/2", "ratings"):
        visitor = Browser(season.site).go(path)
        assert visitor.path == "" and "Ann" not in visitor.text() and "Cup" not in visitor.text()


def test_a_member_has_none_of_the_organisers_commands_or_addresses(season_with):
    season = season_with()
    season.do("event enter Cup: nameless@example.org")
    ann = signed_in(season, "ann", "club")
    assert not any("nameless" in ann.go(path).text() for path in ("club", "events/1", "organise"))
    ann.go("club", urlencode({"form": "preview", "scope": "club", "command": "event start Cup"}))
    assert "Only the organiser" in ann.text("outcome")
    ann.go(ann.path, "form=run")
    assert season.view.status == "open"


def test_somebody_outside_the_list_of_members_sees_no_event_and_no_lobby(season_with):
    season = season_with(entrants=2, config='members = ["ann@example.org", "bob@example.org"]')
    season.club.start("amber")
    red = signed_in(season, "red", "club")
    assert "Cup" not in red.text() and not red.text("lobby") and red.go("events/1").status == 404
    red.go("club", urlencode({"form": "preview", "scope": "standby", "command": "standby on"}))
    assert "for the club's members" in red.text("outcome")


def test_a_member_withdraws_from_a_ladder_enters_it_and_challenges(season_with):
    season = season_with("ladder", 3)
    season.do("event start Cup")
    ann = signed_in(season, "ann", "club").tap("Withdraw").tap(RUN)
    assert "Ann" not in season.column("Player")
    ann.go("club").tap("Enter").tap(RUN)
    *_, above, last = season.column("Player")
    ann.go("club").tap(f"Challenge {above}").tap(RUN)
    season.club.tick()
    assert last == "Ann" and [set(season.seats(x)) for x in season.games()] == [{"Ann", above}]


def test_members_open_join_and_leave_a_game(season_with):
    season = season_with()
    ann, bob, cy = (signed_in(season, who, "club") for who in ("ann", "bob", "cy"))
    ann.tap("Open a game", words1="jade", words2="for 3 players").tap(RUN)
    bob.go("club").tap("Join").tap(RUN)
    assert "2 of 3 seats" in cy.go("club").text("lobby") and "Ann" not in cy.text("lobby")
    assert "last seat" in cy.tap("Join").text("outcome") and not season.games("running")
    bob.go("club").tap("Leave").tap(RUN)
    assert "things had changed" in cy.tap(RUN).text("outcome")
    cy.tap(RUN)
    bob.go("club").tap("Join").tap(RUN)
    assert {x.to for x in season.club.tick()} >= set(map(address_of, ("ann", "bob", "cy")))
    assert season.games("running") == ["jade"]


def test_a_standby_takes_a_seat_of_an_anonymous_game_and_learns_no_name(season_with):
    season = season_with()
    game = season.club.start("amber", ["bob", "cy"], anonymous=True)
    game.write("Red", "status")
    ann = signed_in(season, "ann", "club").tap("Join the list").tap(RUN)
    season.club.wait(days=7)
    organiser = signed_in(season, "op", "organise")
    assert "Blue is silent" in organiser.text("needs") and "Cy" not in organiser.text("needs")
    assert "Cy" not in ann.go("club").text("standby") + ann.text("lobby")
    ann.tap("Take the seat")
    assert game.member("Blue").address == "cy@example.org"
    ann.tap(RUN)
    assert game.member("Blue").address == "ann@example.org"
    ann.go("club").tap("Leave the list").tap(RUN)
    assert not game.person("Blue").standby
