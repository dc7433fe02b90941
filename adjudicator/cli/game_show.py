"""`adjudicator game show`: a game's position as text."""

import click

from adjudicator.cli.shared import get_judge, open_database, open_to_play
from adjudicator.rules.markers import COLOURS


@click.command()
@click.argument("name")
@click.option(
    "--as",
    "seat",
    type=click.Choice(COLOURS, case_sensitive=False),
    help="Show this seat's view, secrets included.",
)
def show(name: str, seat: str | None) -> None:
    """Show what is public in a game."""
    database = open_to_play() if seat else open_database()  # a peek is announced
    with database.transaction() as session:
        position = get_judge().show(session, name, seat)
    click.echo(position)
