"""`adjudicator event`: events that run themselves."""

import re
import shlex
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, get_args

import click

from adjudicator.cli import game_new
from adjudicator.cli.game_clock import Duration
from adjudicator.cli.shared import ask_at_a_terminal, at_a_terminal, get_judge, open_database, open_to_play
from adjudicator.errors import OperatorError
from adjudicator.judge.events import creating, desk, entries
from adjudicator.judge.members import spreadsheet
from adjudicator.orders import events as o
from adjudicator.plain_text import clean
from adjudicator.store.database import Database
from adjudicator.store.events import Format

_ONLY_FOR_ONE_GAME = (
    "name",
    "players",
    "gm",
    "position",
    "seed",
    "last_day",
    "anonymous",
    "event",
    "new_event",
)
_SUGGESTION = re.compile(r"`event ([\w-]+)(?: ([^:`]+))?(?:: ([^`]+))?`")

_reason = click.option("--reason", required=True, help="Why. The game's players are told.")
_yes = click.option("--yes", is_flag=True, help="Do not ask first.")


@click.group()
def event() -> None:
    """Run heats, a knockout or a ladder. Put a name with spaces in quotation marks."""


def _command(name: str = "") -> Callable[[Callable[..., None]], click.Command]:
    """A command that changes the event NAME, unless it is given --preview."""

    def add(function: Callable[..., None]) -> click.Command:
        command = event.command(name or None)(click.argument("name")(function))
        meaning = "Check and show, and change nothing."
        command.params.append(click.Option(["--preview"], is_flag=True, help=meaning))
        return command

    return add


def _give(order: o.EventOrder, preview: bool, ask: bool = False) -> None:
    """With `ask`, somebody at a terminal first sees what the order would do."""
    judge, database = get_judge(), open_to_play()
    if preview:
        click.echo(f"Only a preview, so nothing has changed:\n{_preview(database, order)}")
        return
    if ask and at_a_terminal():
        shown = _attempt(database, order, preview=True)
        ask_at_a_terminal(f"{_words(shown)}\nThis cannot be undone. Go ahead?")
        with database.transaction() as session:
            answer = desk.carry_out_as_shown(judge.context(session), None, order, shown)
    else:
        answer = _attempt(database, order, preview=False)
    click.echo(_words(answer))
    judge.await_events(database)


def _attempt(database: Database, order: o.EventOrder, preview: bool) -> desk.Answer:
    with database.transaction() as session:
        return desk.carry_out(get_judge().context(session), None, order, preview)


def _preview(database: Database, order: o.EventOrder) -> str:
    return _words(_attempt(database, order, preview=True))


def _words(answer: desk.Answer) -> str:
    if not answer.order:
        raise OperatorError(_for_a_shell(answer.text))
    return _for_a_shell(answer.text)


def _for_a_shell(text: str) -> str:
    """Rewrites the orders that an answer suggests, which are in a mail's form, as commands."""
    return _SUGGESTION.sub(lambda x: f"`adjudicator event {shlex.join(filter(None, x.groups()))}`", text)


@event.command()
@click.argument("name")
@click.option("--format", type=click.Choice(get_args(Format)), default="heats", show_default=True)
@click.option("--table", type=int, help="Heats: the seats at a table. Some may have one fewer. [default: 4]")
@click.option("--rounds", type=int, help="Heats: how many. [default: 2]")
@click.option(
    "--advance",
    type=int,
    help="Heats: how many go on. More than one table's play semifinals; 0 for no final. [default: one table]",
)
@click.option("--reach", type=int, help="Ladder: how many rungs up a challenge may go. [default: 3]")
@click.option("--round-days", type=int, help="Give each round a last day, so many days after its start.")
@click.option("--pause", type=Duration(), help="The time between rounds. [default: 2 days]")
@click.option("--organiser", metavar="ADDRESS", help="Also each game's GM. Without it, the operator is.")
@click.option("--by-invitation", is_flag=True, help="Take no entries by members' mail.")
def new(name: str, deadline: timedelta, **settings: Any) -> None:
    """Open an event for entries. The options from --variant on are those of each game."""
    with open_database(create=True).transaction() as session:
        about = creating.create(get_judge().context(session), clean(name), settings | {"allowed": deadline})
    click.echo(f"{about}\nNext come `adjudicator event enter` and `adjudicator event start`.")


new.params += [x for x in game_new.new.params if x.name not in _ONLY_FOR_ONE_GAME]


@_command()
@click.argument("people", nargs=-1)
@click.option("--file", type=click.Path(path_type=Path), help="A CSV of names or addresses, or both.")
def enter(name: str, people: tuple[str, ...], file: Path | None, preview: bool) -> None:
    """Enter PEOPLE, each an address or a member's name. In Titan Twins, each two in a row are a pair."""
    if not (people or file):
        raise click.UsageError("Name somebody, or give --file.")
    if file:
        with open_database().reading() as session:
            listed = spreadsheet.read(context := get_judge().context(session), file, members_by_name=True)
            people += tuple(entries.from_list(context, listed))
    _give(o.EnterEvent(name, people), preview)


@event.command()
@click.argument("name", nargs=-1)
def show(name: tuple[str, ...]) -> None:
    """Show an event's tables, its standings, and what waits for you."""
    click.echo(_preview(open_database(), o.ShowEvent(" ".join(name))))


@event.command("list")
def list_events() -> None:
    """List the events."""
    click.echo(_preview(open_database(), o.ListEvents()))


@_command()
def start(name: str, preview: bool) -> None:
    """Start the event, or start its next round now. `adjudicator serve` does the rest."""
    _give(o.StartEvent(name), preview)


@_command()
def hold(name: str, preview: bool) -> None:
    """Keep the next round from starting until `event start`."""
    _give(o.HoldEvent(name), preview)


@_command()
@click.argument("one")
@click.argument("other")
def swap(name: str, one: str, other: str, preview: bool) -> None:
    """Swap two entrants' seats in the round that is to start. Each is a name, an address or a number."""
    _give(o.Swap(name, one, other), preview)


@_command("last-day")
@click.argument("day", type=click.DateTime(["%Y-%m-%d"]))
def last_day(name: str, day: datetime, preview: bool) -> None:
    """Set the last day of the round that is in play, or is to start."""
    _give(o.RoundLastDay(name, day.date()), preview)


@_command()
@click.argument("who")
def withdraw(name: str, who: str, preview: bool) -> None:
    """Leave an entrant out of the rounds to come."""
    _give(o.Withdraw(name, who), preview)


@_command()
@click.argument("who")
@_reason
@_yes
def forfeit(name: str, who: str, reason: str, yes: bool, preview: bool) -> None:
    """Put an entrant out of their game, last and with no points."""
    _give(o.Forfeit(name, who, clean(reason)), preview, ask=not yes)


@_command()
@click.argument("game")
@_reason
@click.option("--replay", is_flag=True, help="And play it again.")
@_yes
def void(name: str, game: str, reason: str, replay: bool, yes: bool, preview: bool) -> None:
    """Make one of the event's games count for nothing."""
    _give(o.VoidTable(name, game, clean(reason), replay), preview, ask=not yes)


@_command()
@click.argument("game")
def replay(name: str, game: str, preview: bool) -> None:
    """Play a void game again, at the same table."""
    _give(o.Replay(name, game), preview)


@_command()
def keep(name: str, preview: bool) -> None:
    """After a void or a rewind, go on with the seats as they are."""
    _give(o.KeepRounds(name), preview)


@_command()
@_yes
def reseat(name: str, yes: bool, preview: bool) -> None:
    """After a void or a rewind, seat those who have now advanced. A game that this changes is void."""
    _give(o.Reseat(name), preview, ask=not yes)


@_command()
@click.argument("text")
def write(name: str, text: str, preview: bool) -> None:
    """Write to every entrant."""
    _give(o.WriteToAll(name, "\n".join(map(clean, text.strip().splitlines()))), preview)


@_command()
@_yes
def end(name: str, yes: bool, preview: bool) -> None:
    """End an event as it stands. One that has not begun is dropped, and its name is free again."""
    _give(o.EndEvent(name), preview, ask=not yes)
