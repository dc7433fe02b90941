"""`adjudicator game fill` and `game cancel`: for a game that is forming in the lobby."""

import click

from adjudicator.cli.shared import get_judge, open_database, open_to_play
from adjudicator.judge import closing
from adjudicator.judge.lobby import forming


@click.command()
@click.argument("name")
@click.option(
    "--player", "players", multiple=True, metavar="WHO", help="For a free seat, in place of a captain."
)
def fill(name: str, players: tuple[str, ...]) -> None:
    """Start a game that is forming, with captains in its free seats."""
    judge, database = get_judge(), open_to_play()
    with database.transaction() as session:
        context = judge.context(session)
        game = forming.fill(context, forming.named(context, name), players)
        closing.play_on_and_close(game)
    judge.await_captain(database, game.row.name)
    click.echo(f"Started {game.row.name}. `adjudicator serve` sends the first reports.")


@click.command()
@click.argument("name")
def cancel(name: str) -> None:
    """Drop a game that is forming, and tell those who had joined it."""
    with open_database().transaction() as session:
        context = get_judge().context(session)
        forming.cancel(context, forming.named(context, name))
    click.echo(f"Cancelled {name}.")
