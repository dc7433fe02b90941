"""`adjudicator game list`: how every game stands."""

import json
from datetime import datetime

import click
from pydantic import TypeAdapter
from rich.console import Console
from rich.table import Table

from adjudicator.cli.shared import get_config, open_database, utc_now
from adjudicator.judge import Judge
from adjudicator.judge.club.overview import Overview, all_games

_COLUMNS = (
    "Game",
    "Variant",
    "Seats",
    "Status",
    "Standing",
    "Awaited",
    "Since (UTC)",
    "Deadline",
    "Misses",
    "Flags",
    "For the GM",
)


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print a list of objects instead of a table.")
def list_games(as_json: bool) -> None:
    """List the games: who is awaited, since when, the deadline, and whatever holds them up."""
    config = get_config()
    with open_database(config).reading() as session:
        games = all_games(Judge(config, utc_now).context(session))
    if as_json:
        click.echo(json.dumps(TypeAdapter(list[Overview]).dump_python(games, mode="json"), indent=2))
    elif games:
        table = Table(*_COLUMNS, box=None)
        for game in games:
            table.add_row(*_cells(game))
        Console(width=1000, color_system=None, markup=False, emoji=False, highlight=False).print(table)
    else:
        click.echo("There are no games. `adjudicator game new` starts one.")


def _cells(game: Overview) -> list[str]:
    waiting = game.notices + game.appeals
    return [
        game.name,
        game.variant,
        str(game.seats),
        game.status,
        game.progress,
        game.awaited_in_words(),
        _time(game.since),
        _time(game.deadline),
        game.misses_in_words(),
        game.flags_in_words(),
        f"{waiting} waiting" if waiting else "",
    ]


def _time(when: datetime | None) -> str:
    return f"{when:%Y-%m-%d %H:%M}" if when else ""
