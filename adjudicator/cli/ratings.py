"""`adjudicator ratings`: everybody's rating and reliability."""

import click

from adjudicator.cli.shared import get_judge, open_database
from adjudicator.judge.results import ratings as rated


@click.command()
@click.option("--csv", "csv", is_flag=True, help="For a spreadsheet.")
def ratings(csv: bool) -> None:
    """Rate the players over all finished games, and show how reliable each has been."""
    with open_database().reading() as session:
        rows = rated.table(get_judge().context(session))
    click.echo(rated.as_csv(rows) if csv else rated.as_text(rows), nl=not csv)
