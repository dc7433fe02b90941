"""`adjudicator game list`: how every game stands."""

import json
from datetime import datetime

import click
from pydantic import TypeAdapter

from adjudicator.archive import tables
from adjudicator.cli.shared import reading
from adjudicator.judge.across_games.overview import Overview, all_games


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print a list of objects instead of a table.")
def list_games(as_json: bool) -> None:
    """List the games: who is awaited, since when, the deadline, and whatever holds them up."""
    with reading(create=True) as context:
        games = all_games(context)
    if as_json:
        click.echo(json.dumps(TypeAdapter(list[Overview]).dump_python(games, mode="json"), indent=2))
    elif games:
        headings, rows = list(_cells(games[0])), [tuple(_cells(game).values()) for game in games]
        click.echo(tables.as_text(headings, rows, left=range(len(headings))))
    else:
        click.echo("There are no games. `adjudicator game new` starts one.")


def _cells(game: Overview) -> dict[str, str]:
    """By the column's heading."""
    waiting = game.notices + game.appeals
    return {
        "Game": game.name,
        "Variant": game.variant,
        "Seats": str(game.seats),
        "Status": game.status,
        "Progress": game.progress,
        "Awaited": game.awaited_in_words(),
        "Since (UTC)": _time(game.since),
        "Deadline": _time(game.deadline),
        "Misses": game.misses_in_words(),
        "Flags": game.flags_in_words(),
        "For the GM": f"{waiting} waiting" if waiting else "",
    }


def _time(when: datetime | None) -> str:
    return f"{when:%Y-%m-%d %H:%M}" if when else ""
