"""A group that imports a command only when it is run, since most commands take a second or two to import."""

from importlib import import_module
from typing import Any

import click


class LazyGroup(click.Group):
    def __init__(self, *args: Any, subcommands: dict[str, tuple[str, str]], **options: Any) -> None:
        """`subcommands` gives each name's "module:command" in this package, and its line in `--help`."""
        super().__init__(*args, **options)
        self._subcommands = subcommands
        for name in subcommands:  # placeholders, from which click lists the names and corrects a mistyped one
            self.add_command(click.Command(name))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._subcommands:
            return None
        module, _, name = self._subcommands[cmd_name][0].partition(":")
        command: click.Command = getattr(import_module(f"adjudicator.cli.{module}"), name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Click's own would import every command, to read its docstring."""
        with formatter.section("Commands"):
            formatter.write_dl([(name, self._subcommands[name][1]) for name in self.list_commands(ctx)])
