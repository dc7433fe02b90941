"""The organiser's page, and the members' pages: the club, one event, and the ratings."""

from functools import partial
from zoneinfo import ZoneInfo

from starlette.responses import Response

from adjudicator.judge.by_page import club, gm_games, previews, profile
from adjudicator.judge.by_page.club_orders import address_of
from adjudicator.judge.events import desk
from adjudicator.judge.lobby import forming
from adjudicator.judge.open_game import Context
from adjudicator.judge.results import ratings
from adjudicator.judge.standbys import roster
from adjudicator.judge.time import clock
from adjudicator.store.people import Person
from adjudicator.web.requests import Trouble
from adjudicator.web.visit import Visit


def show(context: Context, visit: Visit, person: Person, template: str, **values: object) -> Response:
    zone = profile.zone_of(context, person)
    left = previews.find(context, person, visit.request.query_params.get("cancelled", ""))
    return visit.page(
        template,
        cancelled=left.command if left and not left.result else None,
        person=person,
        organises=club.organises(context, person),
        when=partial(clock.spell, zone=zone),
        today=context.now.astimezone(ZoneInfo(zone)).date(),
        **values,
    )


def organise(context: Context, visit: Visit, person: Person) -> Response:
    address = address_of(context, person)
    is_operator = desk.is_operator(context, address)
    own = (x for x in club.events(context, address) if x.is_run_by(address) and not x.is_over)
    return show(
        context,
        visit,
        person,
        "organise",
        games=gm_games.of(context, person),
        events=[club.my_event(event, address) for event in own],
        is_operator=is_operator,
        others=gm_games.of_other_gms(context, person) if is_operator else [],
        standbys=len(roster.everybody(context.session)),
    )


def members(context: Context, visit: Visit, person: Person) -> Response:
    address = address_of(context, person)
    events, is_member = club.events(context, address), forming.is_member(context, address)
    return show(
        context,
        visit,
        person,
        "club",
        events=[club.my_event(event, address) for event in events if not event.is_over],
        past={event.row.id: event.name for event in events if event.is_over},
        is_member=is_member,
        is_operator=desk.is_operator(context, address),
        lobby=club.lobby(context, address) if context.config.lobby and is_member else None,
        on_offer=club.seats_on_offer(context, person),
    )


def event(context: Context, visit: Visit, person: Person) -> Response:
    address, wanted = address_of(context, person), visit.request.path_params["event"]
    if not (found := next((x for x in club.events(context, address) if x.row.id == wanted), None)):
        raise Trouble(404, "unfit", "There is no such event.")
    return show(context, visit, person, "event", event=club.my_event(found, address))


def rating_list(context: Context, visit: Visit, person: Person) -> Response:
    return show(context, visit, person, "ratings", rated=ratings.table(context), none_yet=ratings.NONE_YET)
