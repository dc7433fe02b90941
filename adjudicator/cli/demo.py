"""`adjudicator demo`: a whole game by mail, with no account needed."""

import logging
import sys
import webbrowser
from contextlib import suppress
from datetime import datetime
from email import message_from_bytes
from email.policy import default
from itertools import count
from pathlib import Path
from threading import Thread

import click
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from adjudicator.cli.running import on_signals
from adjudicator.daemon.logs import log_to_stderr
from adjudicator.demo.on_the_page import against_captains
from adjudicator.demo.players import game_log, subject_of
from adjudicator.demo.table import GAME, DemoTable, address_of
from adjudicator.fog import View
from adjudicator.mail import compose_reply
from adjudicator.reports.decision.sheets import sheet
from adjudicator.rules.variants import VARIANTS

_OWN_SEAT = "Red"
_PROMPT = (
    "Type your orders, one a line, and then an empty line to send them. "
    "`sheet` stands for the order sheet, and `quit` leaves."
)


class _Quit(Exception):
    pass


@click.command()
@click.option(
    "--dir",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where to leave the config, the mail and the archive.  [default: titan-demo]",
)
@click.option("--variant", type=click.Choice(list(VARIANTS), case_sensitive=False), default="standard")
@click.option("--players", type=click.IntRange(2, 6), help="[default: the fewest that the variant allows]")
@click.option("--seed", type=int, help="Fix the Towers and the dice.")
@click.option("--play", is_flag=True, help=f"Play {_OWN_SEAT} yourself, in the terminal.")
@click.option("--web", is_flag=True, help=f"Play {_OWN_SEAT} yourself against captains, on the board page.")
@click.option(
    "--captain",
    "level",
    type=click.Choice(["easy", "full"], case_sensitive=False),
    default="easy",
    show_default=True,
    help="How well the captains of --web play.",
)
def demo(
    folder: Path | None,
    variant: str,
    players: int | None,
    seed: int | None,
    play: bool,
    web: bool,
    level: str,
) -> None:
    """Play a whole game by mail, on this machine alone."""
    rules = VARIANTS[variant]
    if players and players not in rules.seat_counts:
        raise click.ClickException(f"{rules.title} needs {rules.seat_counts[0]} players.")
    if play and web:
        raise click.UsageError("Choose either --play or --web.")
    if web:
        return _play_on_the_page(
            folder or _unused_folder(), variant, players or rules.seat_counts[0], seed, level
        )
    table = DemoTable(folder or _unused_folder(), variant, players or rules.seat_counts[0], seed)
    with table.database:
        if play:
            _play(table)
        else:
            _watch(table)
        view = game_log(table.database, GAME).view()
    _sum_up(table, view)
    if not (view.result or play):
        raise click.ClickException("The game came to a halt. The players' last mails say why.")


def _unused_folder() -> Path:
    names = (Path("titan-demo" if number == 1 else f"titan-demo-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def _watch(table: DemoTable) -> None:
    with Progress(SpinnerColumn(), TimeElapsedColumn(), TextColumn("{task.description}")) as progress:
        task, turn = progress.add_task("Setting up"), 0
        for view in table.play():
            scores = ", ".join(f"{x.name} {'out' if x.out else x.score}" for x in view.seats.values())
            summary = f"Turn {view.turn}: {scores}; {table.mails} mails"
            progress.update(task, description=summary)
            if view.turn != turn and not progress.console.is_terminal:
                click.echo(summary)
            turn = view.turn


def _play(table: DemoTable) -> None:
    def answer(report: bytes, now: datetime) -> bytes | None:
        body = message_from_bytes(report, policy=default).get_body(("plain",))
        assert body
        click.echo(f"\nSubject: {subject_of(report)}\n\n{body.get_content()}")
        if "Your move" not in subject_of(report):
            return None
        suggested = sheet(game_log(table.database, GAME).view(_OWN_SEAT))
        return compose_reply(report, address_of(_OWN_SEAT), "\n".join(_typed(suggested)), now)

    table.players[_OWN_SEAT] = answer
    with suppress(_Quit):
        for _ in table.play():
            pass


def _play_on_the_page(folder: Path, variant: str, players: int, seed: int | None, level: str) -> None:
    log_to_stderr(logging.WARNING)
    with against_captains(folder, variant, players, seed, level) as (daemon, link), on_signals(daemon.stop):
        click.echo(f"You are {_OWN_SEAT}. Play in your browser, and stop the judge with Ctrl+C:\n\n{link}\n")
        if level == "easy":
            click.echo("The captain is playing easy. For its best game, add --captain full.")
        click.echo(f"The mail that you would get is in {folder / 'mail' / address_of(_OWN_SEAT)}.")
        Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        daemon.serve()
    click.echo(f"To go on with this game: adjudicator --config {folder / 'config.toml'} serve")


def _typed(suggested: list[str]) -> list[str]:
    click.echo("\n".join([f"You are {_OWN_SEAT}. The order sheet again:", *suggested, "", _PROMPT]))
    lines: list[str] = []
    while line := sys.stdin.readline():
        word = line.strip().lower()
        if word == "quit":
            raise _Quit
        if lines and not word:
            break
        lines += suggested if word == "sheet" else line.splitlines() if word else []
    if not lines:
        raise _Quit
    return lines


def _sum_up(table: DemoTable, view: View) -> None:
    folder = table.folder
    if view.result:
        outcome = f"{' and '.join(view.result.winners)} won" if view.result.winners else "The game was drawn"
        click.echo(f"{outcome} on turn {view.turn}, after {table.mails} mails.")
    click.echo(f"Each player has a Maildir under {folder / 'mail'}; their replies are in {folder / 'inbox'}.")
    click.echo(f"Read it with any mail program, such as: mutt -f {folder / 'mail' / address_of(_OWN_SEAT)}")
    if view.result:
        click.echo(f"Replay the game in a browser: {(folder / 'archive' / GAME / 'index.html').resolve()}")
