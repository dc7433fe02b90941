"""`adjudicator game void`, `game event` and `game unpublish`: for a game that was set up wrongly."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import click

from adjudicator.cli.shared import ask_at_a_terminal, at_a_terminal, get_judge, open_to_play
from adjudicator.errors import OperatorError
from adjudicator.judge import archiving
from adjudicator.judge.commands import shown
from adjudicator.judge.commands.gm import MAX_REASON
from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.judge.open_game import GameRows
from adjudicator.judge.results import events, voiding
from adjudicator.plain_text import clean
from adjudicator.store.events import event_named
from adjudicator.store.games import existing_game

new_event = click.option(
    "--new-event", is_flag=True, help="Start the event, though its name is like another's."
)


@contextmanager
def _changing(name: str) -> Iterator[GameRows]:
    with open_to_play().transaction() as session:
        yield GameRows(get_judge().context(session), existing_game(session, name))


def _write_archive_again(game: GameRows) -> None:
    if game.row.status != "forming":
        archiving.write_again(game.session, game.row, game.context.config.archive)


def _check_not_playing_in_its_event(game: GameRows) -> None:
    row = event_named(game.session, game.row.options.event)
    if row and OpenEvent(game.context, row).entrant_at(game.context.config.operator):
        raise OperatorError(
            f"You play in {row.name}, so that needs consent. `adjudicator event void` asks for it."
        )


@click.command()
@click.argument("name")
@click.option("--reason", required=True, help="Why. Its players are told.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def void(name: str, reason: str, yes: bool) -> None:
    """Make a game count for nothing, and free its name. One that is running stops for good."""
    if len(reason) > MAX_REASON or not clean(reason):
        raise OperatorError(f"A reason holds 1 to {MAX_REASON:,} characters.")
    seen = ""
    if not yes and at_a_terminal():
        with _changing(name) as game:
            seen = shown.of_game(game.context, name)
        ask_at_a_terminal(f"This cannot be undone. Void the game {name}?")
    with _changing(name) as game:
        shown.check_unchanged(game.context, name, seen)
        _check_not_playing_in_its_event(game)
        voiding.void(game.context, game.row, clean(reason))
    click.echo(f"{name} is void, and its name is free. It is kept as {game.row.name}.")


@click.command()
@click.argument("name")
@click.argument("event", nargs=-1)
@click.option("--none", is_flag=True, help="Take it out of its event.")
@new_event
def event(name: str, event: tuple[str, ...], none: bool, new_event: bool) -> None:
    """Make a game count for EVENT, in place of the one that it had."""
    if bool(wanted := " ".join(event).strip()) == none:
        raise click.UsageError("Name an event, or else give --none.")
    with _changing(name) as game:
        remark = events.check_new(game.session, wanted, new_event, but=game.row)
        events.move(game, wanted)
        _write_archive_again(game)
    click.echo(f"{game.row.name} counts for {game.row.options.event or 'no event'}. {remark}".strip())


@click.command()
@click.argument("name")
def unpublish(name: str) -> None:
    """Keep a game from visitors for good, although it began under public_archives."""
    with _changing(name) as game:
        game.row.options = replace(game.row.options, public=False)
        _write_archive_again(game)
    click.echo(f"Visitors cannot see {game.row.name}.")
