"""`adjudicator game new`: start a game."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Literal

import click

from adjudicator.cli import position as position_files
from adjudicator.cli.game_clock import clock_options
from adjudicator.cli.game_correcting import new_event
from adjudicator.cli.shared import get_judge, open_database
from adjudicator.durations import utc_now
from adjudicator.judge.results import events
from adjudicator.orders import anytime
from adjudicator.orders.reading.parser import parse
from adjudicator.rules.house import HOUSE_RULES
from adjudicator.rules.markers import COLOURS
from adjudicator.rules.variants import VARIANTS
from adjudicator.store.game_values import GameOptions

_USUAL = GameOptions()


def _zone(_: click.Context, __: click.Parameter, name: str) -> str:
    for line in parse([f"set timezone {name}"]).orders:
        if isinstance(line.order, anytime.SetTimezone):
            return line.order.zone
    raise click.BadParameter(f"{name!r} is not a time zone such as Europe/Oslo.")


@click.command()
@click.argument("name")
@click.option(
    "--player",
    "players",
    multiple=True,
    metavar="WHO",
    help='Once for each seat: a member\'s name, an address, "Ann Smith <ann@example.org>" or "captain".',
)
@click.option("--variant", type=click.Choice(list(VARIANTS), case_sensitive=False), default="standard")
@click.option("--gm", metavar="WHO", help="The GM. Without it, the operator is.")
@position_files.option
@click.option("--seed", type=int, help="Fix the Towers and dice, for a trial. The players are told.")
@clock_options
@click.option(
    "--turn-limit", type=click.IntRange(1, 10**6), help="Stop after this turn, and score by rule 9.6."
)
@click.option("--last-day", type=click.DateTime(["%Y-%m-%d"]), help="Likewise at the end of this day.")
@click.option(
    "--timezone",
    default=_USUAL.timezone,
    show_default=True,
    callback=_zone,
    help="The game's, and each player's until they set their own.",
)
@click.option("--house", multiple=True, metavar="RULE", help=f"Once for each of: {', '.join(HOUSE_RULES)}.")
@click.option("--note", default="", metavar="TEXT", help="Your own words, for the first mail.")
@click.option("--anonymous", is_flag=True, help="Show nobody's name.")
@click.option(
    "--event", default="", metavar="NAME", help="The tournament or league that the game counts for."
)
@new_event
@click.option("--hints/--no-hints", default=True, help="Spell out each legal choice in reports.")
@click.option("--deduction/--no-deduction", default=True, help="List what is known of enemy legions.")
def new(
    name: str,
    players: tuple[str, ...],
    variant: str,
    gm: str | None,
    position: Path | None,
    seed: int | None,
    deadline: timedelta,
    when_late: Literal["captain", "wait"],
    last_day: datetime | None,
    new_event: bool,
    **others: Any,
) -> None:
    """Start a game. The players are Red, Blue, Green, Gold, Black and Brown, in the order given."""
    day = last_day.date() if last_day else None
    if day and not utc_now().date() <= day <= utc_now().date() + timedelta(days=36500):
        raise click.ClickException("--last-day has to be today or later, and within a hundred years.")
    options = GameOptions(allowed=deadline, when_late=when_late, last_day=day, **others)
    setup = position_files.read(position, variant) if position else None
    variant = setup.variant if setup and variant == "standard" else variant
    database = open_database(create=True)
    with database.reading() as session:
        remark = events.check_new(session, options.event, new_event)
    judge = get_judge()
    with database.transaction() as session:
        row = judge.new_game(
            session, name, players, variant=variant, gm=gm, seed=seed, options=options, position=setup
        )
    judge.await_captain(database, row.name)
    colours = setup.colours if setup else COLOURS
    seats = ", ".join(f"{colour} {player}" for colour, player in zip(colours, players, strict=False))
    click.echo(f"Started {row.name}: {seats}. `adjudicator serve` sends the first reports.")
    if remark:
        click.echo(remark)
