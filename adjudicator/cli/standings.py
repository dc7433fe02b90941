"""`adjudicator standings`: an event's table."""

import click

from adjudicator.archive.standings import as_csv, as_text
from adjudicator.cli.shared import get_judge, open_database
from adjudicator.judge.results import events


@click.command()
@click.argument("event", nargs=-1, required=True)
@click.option("--csv", "csv", is_flag=True, help="For a spreadsheet.")
def standings(event: tuple[str, ...], csv: bool) -> None:
    """Rank an event's players by wins, then by 1000, 100, 10 and 1 points for the first four places."""
    with open_database().reading() as session:
        _, rows = events.table(get_judge().context(session), " ".join(event))
    click.echo(as_csv(rows) if csv else as_text(rows), nl=not csv)
