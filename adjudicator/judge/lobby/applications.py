"""Asking for a vacant seat in a running game, which the GM approves or declines."""

from dataclasses import replace

from adjudicator.addresses import same_mailbox
from adjudicator.judge.across_games.overview import vacant_seats
from adjudicator.judge.members import delivery
from adjudicator.judge.open_game import GameRows, OpenGame, PlainMail
from adjudicator.rules import Refusal
from adjudicator.store.game_values import Application

MAX_OPEN = 10


def seat_for(game: GameRows, wanted: str | None) -> str:
    vacant = vacant_seats(game) if game.row.status == "running" else []
    if not vacant:
        raise Refusal("", "That game has already begun, and has no vacant seat.")
    if wanted in vacant or (not wanted and len(vacant) == 1):
        return wanted or vacant[0]
    raise Refusal("", f"Name a vacant seat: {' or '.join(f'`join {game.row.name} as {x}`' for x in vacant)}.")


def lodge(game: OpenGame, application: Application) -> None:
    row, waiting = game.row, [x for x in game.row.applications if x.open]
    if game.seat_of(application.address):
        raise Refusal("", "You have had a seat in that game. Only its GM can seat you again.")
    if len(waiting) >= MAX_OPEN or any(same_mailbox(x.address, application.address) for x in waiting):
        raise Refusal("", "The GM has yet to answer earlier applications.")
    row.applications += (application,)
    delivery.lead_with(game.gm, "An application")


def waiting_for_gm(game: GameRows) -> list[str]:
    return [
        f"Application {number}: {(not game.row.options.anonymous and x.name) or 'somebody'} asks for "
        f"{x.seat}. `players` shows the address. Answer with `approve {number}` or `decline {number}`."
        for number, x in enumerate(game.row.applications, 1)
        if x.open
    ]


def close(game: OpenGame, number: int, approved: bool) -> Application:
    applications = list(game.row.applications)
    if not (1 <= number <= len(applications) and (application := applications[number - 1]).open):
        raise Refusal("", f"Application {number} is not open.")
    applications[number - 1] = replace(application, open=False)
    game.row.applications = tuple(applications)
    if not approved:
        text = f"The GM has not given you {application.seat}, or it is no longer vacant."
        game.plain_mail += (PlainMail(application.address, "Your application", text),)
    return application


def close_those_for_no_seat(game: OpenGame) -> None:
    for number, application in enumerate(game.row.applications, 1):
        if application.open and application.seat not in vacant_seats(game):
            close(game, number, approved=False)
