"""`adjudicator standings`: an event's table."""

import click

from adjudicator.archive.standings import as_csv, as_text
from adjudicator.cli.shared import reading
from adjudicator.judge.results.standings import table
from adjudicator.store.events import event_named


@click.command()
@click.argument("event", nargs=-1, required=True)
@click.option("--csv", "csv", is_flag=True, help="For a spreadsheet.")
def standings(event: tuple[str, ...], csv: bool) -> None:
    """Rank an event's players by wins, then by 1000, 100, 10 and 1 points for the first four places."""
    with reading() as context:
        name = " ".join(event)
        if row := event_named(context.session, name):
            # Imported late: they load the rules and the orders, which the table below does not need.
            from adjudicator.judge.events import views, wording
            from adjudicator.judge.events.open_event import OpenEvent

            seen = views.view(OpenEvent(context, row))
            click.echo(wording.standings_csv(seen) if csv else wording.standings(seen), nl=not csv)
            return
        _, rows = table(context, name)
    click.echo(as_csv(rows) if csv else as_text(rows), nl=not csv)
