"""The `adjudicator` command. A command's module is imported only when it is run, to keep start-up quick."""

from importlib import import_module
from pathlib import Path
from typing import Any

import click

from adjudicator.cli import terminal
from adjudicator.errors import OperatorError

LONGEST_ARGUMENT = 20_000

# Command name: the module in this package, and the click command in it.
_COMMANDS = {
    "archive": "archive:archive",
    "backup": "backups:backup",
    "check": "check:check",
    "demo": "demo:demo",
    "event": "event:event",
    "game": "game:game",
    "gm": "gm:gm_command",
    "health": "running:health",
    "init": "init:init",
    "mail": "mail:mail",
    "restore": "backups:restore_command",
    "people": "people:people",
    "ratings": "ratings:ratings",
    "serve": "running:serve",
    "standby": "standby:standby",
    "standings": "standings:standings",
    "start-afresh": "backups:start_afresh",
}


class _Commands(click.Group):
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

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, _, name = _COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OperatorError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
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
