"""The `adjudicator` command."""

from importlib import import_module
from pathlib import Path
from typing import Any

import click

from adjudicator.cli import terminal
from adjudicator.cli.lazy import LazyGroup
from adjudicator.errors import OperatorError

LONGEST_ARGUMENT = 20_000

_COMMANDS = {
    "archive": ("archive:archive", "Export, verify, import and list games."),
    "backup": ("backups:backup", "Copy the database to a file, even while the daemon runs."),
    "check": ("check:check", "Try the config, the database and the mail servers."),
    "demo": ("demo:demo", "Play a whole game by mail, on this machine alone."),
    "event": ("event:event", "Run heats, a knockout or a ladder."),
    "game": ("game:game", "Start, list and show games."),
    "gm": ("gm:gm_command", "Give a GM's command."),
    "health": ("running:health", "Exit with status 0 if all is well, or else with 1."),
    "init": ("init:init", "Write a config file, and beside it the files for a server."),
    "mail": ("mail:mail", "Read a saved message, or deal with mail that is held up."),
    "people": ("people:people", "Import or list the club's members, or forget one."),
    "ratings": ("ratings:ratings", "Show each player's rating and reliability."),
    "restore": ("backups:restore_command", "Put a backup in the database's place."),
    "serve": ("running:serve", "Read the mailbox, judge the orders and send the reports."),
    "standby": ("standby:standby", "Keep the list of those who are offered a silent player's seat."),
    "standings": ("standings:standings", "Rank an event's players."),
    "start-afresh": ("backups:start_afresh", "Begin with an empty database where a judge has run before."),
}


class _Commands(LazyGroup):
    def main(self, *args: Any, **options: Any) -> Any:
        with terminal.guarded():
            return super().main(*args, **options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            import_module("fcntl")
        except ImportError:
            raise click.ClickException(
                "The judge needs Linux, macOS or another Unix. On Windows, use WSL."
            ) from None
        if any(len(str(arg)) > LONGEST_ARGUMENT for arg in args):
            raise click.ClickException(f"An argument has at most {LONGEST_ARGUMENT:,} characters.")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OperatorError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, subcommands=_COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--config",
    type=click.Path(dir_okay=False, path_type=Path),
    default="config.toml",
    show_default=True,
    help="The judge's settings.",
)
@click.version_option(package_name="titan-adjudicator")
def main(config: Path) -> None:
    """A play-by-email judge for the board game Titan."""
