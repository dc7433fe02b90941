"""`adjudicator ratings`: everybody's rating and reliability."""

import click

from adjudicator.cli.shared import reading
from adjudicator.judge.results import ratings as rated


@click.command()
@click.option("--csv", "csv", is_flag=True, help="For a spreadsheet.")
def ratings(csv: bool) -> None:
    """Rate the players over all finished games, and show how reliable each has been."""
    with reading() as context:
        rows = rated.table(context)
    click.echo(rated.as_csv(rows) if csv else rated.as_text(rows), nl=not csv)
