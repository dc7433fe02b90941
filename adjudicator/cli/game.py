"""`adjudicator game`: start, list and show games."""

from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Literal

import click

from adjudicator.cli import position as position_files
from adjudicator.cli.game_correcting import event, new_event, unpublish, void
from adjudicator.cli.game_forming import cancel, fill
from adjudicator.cli.game_list import list_games
from adjudicator.cli.shared import SEAT, get_judge, open_database, open_to_play
from adjudicator.durations import parse_duration, utc_now
from adjudicator.judge import GameOptions
from adjudicator.judge.results import events
from adjudicator.orders import anytime, parse
from adjudicator.rules.house import HOUSE_RULES
from adjudicator.rules.markers import COLOURS
from adjudicator.rules.variants import VARIANTS

Command = Callable[..., None]

_USUAL = GameOptions()


class _Duration(click.ParamType[timedelta]):
    name = "duration"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> timedelta:
        span = timedelta() if str(value).strip().lower() in ("0", "off", "none") else parse_duration(value)
        if span is None:
            self.fail(f"{value!r} is not a time such as 3d, 12h or 30m.", param, ctx)
        return span


def _duration(flag: str, usual: timedelta, meaning: str) -> Callable[[Command], Command]:
    default = f"{usual // timedelta(hours=1)}h"
    return click.option(flag, type=_Duration(), default=default, show_default=True, help=meaning)


def _zone(_: click.Context, __: click.Parameter, name: str) -> str:
    for line in parse([f"set timezone {name}"]).orders:
        if isinstance(line.order, anytime.SetTimezone):
            return line.order.zone
    raise click.BadParameter(f"{name!r} is not a time zone such as Europe/Oslo.")


@click.group()
def game() -> None:
    """Start, list and show games."""


for command in (list_games, fill, cancel, void, event, unpublish, position_files.command):
    game.add_command(command)


@game.command()
@click.argument("name")
@click.option(
    "--player",
    "players",
    multiple=True,
    metavar="ADDRESS",
    help='Once for each seat: an address, "Ann Smith <ann@example.org>" or "captain".',
)
@click.option("--variant", type=click.Choice(list(VARIANTS), case_sensitive=False), default="standard")
@click.option("--gm", metavar="ADDRESS", help="The GM. Without it, the operator is.")
@position_files.option
@click.option("--seed", type=int, help="Fix the Towers and dice, for a trial. The players are told.")
@_duration("--deadline", _USUAL.allowed, "The time for one decision; off for no clock.")
@_duration("--reminder", _USUAL.reminder, "How long before the deadline a reminder goes out.")
@_duration("--grace", _USUAL.grace, "How long after the deadline a player is late.")
@click.option(
    "--when-late",
    type=click.Choice(["captain", "wait"]),
    default=_USUAL.when_late,
    show_default=True,
    help="The captain makes that one decision, or the game waits and the GM is told.",
)
@click.option(
    "--misses",
    type=click.IntRange(1, 1000),
    default=_USUAL.misses,
    show_default=True,
    help="Missed deadlines in a row before the GM is told.",
)
@click.option(
    "--away-days",
    type=click.IntRange(0, 366),
    default=_USUAL.away_days,
    show_default=True,
    help="Each player's allowance in a calendar year.",
)
@_duration("--appeal-time", _USUAL.appeal_time, "How long an unanswered appeal stops a clock.")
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
@_duration("--replacement-time", _USUAL.replacement_time, "How long a resignation waits for a replacement.")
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


@game.command()
@click.argument("name")
@click.option("--as", "seat", type=SEAT, help="Show this seat's view, secrets included.")
def show(name: str, seat: str | None) -> None:
    """Show what is public in a game."""
    database = open_to_play() if seat else open_database()  # a peek is announced
    with database.transaction() as session:
        position = get_judge().show(session, name, seat)
    click.echo(position)
