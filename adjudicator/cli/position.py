"""Position files on the command line."""

from pathlib import Path

import click

from adjudicator.cli.shared import get_judge, open_to_play
from adjudicator.judge import position_file
from adjudicator.orders import gm
from adjudicator.rules.setup import Setup

option = click.option(
    "--position",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Start from this position. The players take its seats in order.",
)


def read(path: Path, variant: str) -> Setup:
    try:
        with path.open(encoding="utf-8") as file:
            return position_file.read(file.read(position_file.LONGEST + 1), variant)
    except UnicodeDecodeError:
        raise click.ClickException(f"{path} is not UTF-8 text. Save it as that.") from None


@click.command("position")
@click.argument("name")
def command(name: str) -> None:
    """Print a game's position, with every secret, as `game new --position` reads it. This is a peek."""
    with open_to_play().transaction() as session:
        (answer,) = get_judge().command(session, name, [gm.Peek(position=True)]).answers
    click.echo(answer.text, nl=False)
