"""The options that set a new game's clock. One that is left out comes from [clock] in the config."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

import click
from click.core import ParameterSource

from adjudicator.cli.shared import get_config
from adjudicator.durations import parse_duration_or_off, spell_duration
from adjudicator.store.game_values import GameOptions

Command = Callable[..., None]

_BUILT_IN = GameOptions()
_OF_THE_BANK = ("bank", "increment", "bank_cap")


class Duration(click.ParamType[timedelta]):
    name = "duration"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> timedelta:
        span = value if isinstance(value, timedelta) else parse_duration_or_off(value)
        if span is None:
            self.fail(f"{value!r} is not a time such as 3d, 12h or 30m.", param, ctx)
        return span


def _is_given(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) is ParameterSource.COMMANDLINE


def _usual(field: str) -> Any:
    """`--deadline` or `--bank off` takes the place of the config's time bank, with its increment and cap."""
    given = click.get_current_context().params  # click reads the options that were typed first
    drops_bank = not given.get("bank") if _is_given("bank") else _is_given("deadline")
    return getattr(
        _BUILT_IN if drops_bank and field in _OF_THE_BANK else GameOptions(**get_config().clock.given()),
        field,
    )


def _option(flag: str, meaning: str, field: str = "", **more: Any) -> Callable[[Command], Command]:
    field = field or flag.partition("/")[0].removeprefix("--").replace("-", "_")
    shown = getattr(_BUILT_IN, field)
    if isinstance(shown, timedelta):
        more["type"], shown = Duration(), spell_duration(shown) if shown else "off"
    elif isinstance(shown, bool):
        shown = "on" if shown else "off"
    return click.option(flag, default=lambda: _usual(field), help=f"{meaning} [default: {shown}]", **more)


_OPTIONS = (
    _option("--deadline", "The time for one decision; off for no clock.", "allowed"),
    _option("--bank", "In place of deadlines, each player has a time bank that starts with this much."),
    _option("--increment", "What each decision adds to a bank."),
    _option("--bank-cap", "The most that a bank can hold. With off, that is what it started with."),
    _option("--skip-weekends/--count-weekends", "No clock runs on Saturdays and Sundays."),
    _option("--reminder", "How long before the deadline a reminder goes out."),
    _option("--grace", "How long after the deadline a player is late."),
    _option(
        "--when-late",
        "The captain plays that turn or half-round, or the game waits and the GM is told.",
        type=click.Choice(["captain", "wait"]),
    ),
    _option("--misses", "Missed deadlines in a row before a seat is offered.", type=click.IntRange(1, 1000)),
    _option("--standbys/--no-standbys", "Offer a silent player's seat to the standby list."),
    _option("--away-days", "Each player's allowance in a calendar year.", type=click.IntRange(0, 366)),
    _option("--appeal-time", "How long an unanswered appeal stops a clock."),
    _option("--replacement-time", "How long a resignation waits for a replacement."),
)


def clock_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
