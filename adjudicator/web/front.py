"""The front page of a person who is signed in: their games, their settings and their browsers."""

import re
import zoneinfo
from datetime import date
from functools import cache

from starlette.responses import JSONResponse, Response

from adjudicator.judge.by_page import browsers, club, my_games, profile
from adjudicator.judge.open_game import Context
from adjudicator.judge.time import clock
from adjudicator.orders import anytime as o
from adjudicator.rules import Refusal
from adjudicator.store.browsers import LONGEST_UNUSED, Browser
from adjudicator.store.people import Person
from adjudicator.web.access import SIGNED_IN
from adjudicator.web.visit import Visit

_CITY = re.compile(r"(Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)/.+")
_SAVED = {
    o.SetName: "Your name is saved.",
    o.SetTimezone: "Your time zone is saved.",
    o.Away: "Your absence is noted.",
    o.AwayOff: "Your absences are over.",
}


def page(context: Context, visit: Visit, browser: Browser) -> Response:
    """At the address of a game that is not this person's, it says so, whether or not the game exists."""
    person = context.session.get_one(Person, browser.person_id)
    games = my_games.of(context, person, ("forming", "running", "ended"))
    zone = profile.zone_of(context, person)
    return visit.page(
        "games",
        404 if visit.game else 200,
        person=person,
        games=games,
        organises=club.organises(context, person),
        absences=profile.absences(context, person),
        zone=zone,
        zones=sorted({*_cities(), zone, "UTC"}),
        today=context.now.astimezone(zoneinfo.ZoneInfo(zone)).date(),
        browsers=browsers.of_person(context, person),
        this_browser=browser,
        longest_unused=LONGEST_UNUSED.days,
        public_archives=context.public_archives,
        spell=clock.spell,
        time_left=lambda deadline: clock.time_left(deadline - context.now),
    )


def next_game(context: Context, visit: Visit) -> Response:
    """For the board page: the other games that wait for this person, the most urgent first."""
    browser = browsers.with_token(context, visit.token)
    person = browser and context.session.get_one(Person, browser.person_id)
    games = my_games.of(context, person, ("running",)) if person else []
    waiting = [x.seen.name for x in games if x.waits_for_me and x.has_board]
    return JSONResponse([name for name in waiting if name != visit.game])


def change(context: Context, visit: Visit) -> Response:
    if not (browser := browsers.with_token(context, visit.token)):
        return signed_out(visit)
    try:
        order = _order(visit)
        notes = profile.change(context, context.session.get_one(Person, browser.person_id), order)
    except Refusal as refusal:
        return visit.say(refusal.text, is_fault=True)
    if isinstance(order, o.SetName):
        notes = [f"But {note}." for note in notes]
    return visit.say(" ".join([_SAVED[type(order)], *notes]), is_fault=bool(notes))


def sign_out(context: Context, visit: Visit) -> Response:
    if not (this := browsers.with_token(context, visit.token)):
        return signed_out(visit)
    for browser in browsers.of_person(context, context.session.get_one(Person, this.person_id)):
        if browser.digest == visit.field("browser"):
            browsers.sign_out(context, browser)
    if this.digest != visit.field("browser"):
        return visit.say("That browser is signed out.")
    response = visit.say("You are signed out.")
    visit.public.drop_cookie(response, SIGNED_IN)
    return response


def signed_out(visit: Visit) -> Response:
    return visit.say("This browser had been signed out, so nothing was changed.", is_fault=True)


def _order(visit: Visit) -> profile.Order:
    match visit.field("form"):
        case "name":
            return o.SetName(visit.field("name").strip())
        case "zone" if visit.field("zone") in _zones():
            return o.SetTimezone(visit.field("zone"))
        case "zone":
            raise Refusal("", "Choose a time zone from the list.")
        case "back":
            return o.AwayOff()
    try:
        first, last = (date.fromisoformat(visit.field(day).strip()) for day in ("first", "last"))
    except ValueError:
        raise Refusal("", "Give the first and the last day, each as year-month-day.") from None
    return o.Away(first, last)


@cache
def _zones() -> set[str]:
    return zoneinfo.available_timezones() - {"localtime", "Factory"}


def _cities() -> list[str]:
    return list(filter(_CITY.fullmatch, _zones()))
