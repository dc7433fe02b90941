"""`adjudicator game`: start, list and show games."""

import click

from adjudicator.cli.lazy import LazyGroup

_COMMANDS = {
    "cancel": ("game_forming:cancel", "Drop a game that is forming."),
    "event": ("game_correcting:event", "Make a game count for another event, or for none."),
    "fill": ("game_forming:fill", "Start a game that is forming, with captains in its free seats."),
    "list": ("game_list:list_games", "List the games, and whatever holds them up."),
    "new": ("game_new:new", "Start a game."),
    "position": ("position:command", "Print a game's position, with every secret. This is a peek."),
    "show": ("game_show:show", "Show what is public in a game."),
    "unpublish": ("game_correcting:unpublish", "Keep a game from visitors for good."),
    "void": ("game_correcting:void", "Make a game count for nothing, and free its name."),
}


@click.group(cls=LazyGroup, subcommands=_COMMANDS)
def game() -> None:
    """Start, list and show games."""
