"""`backup`, `restore` and `start-afresh`."""

from pathlib import Path

import click

from adjudicator.cli.shared import ask_at_a_terminal, config_path, get_config, open_database
from adjudicator.daemon import only_daemon
from adjudicator.durations import utc_now
from adjudicator.errors import OperatorError
from adjudicator.store import copies
from adjudicator.store.database import has_database, is_judges
from adjudicator.store.notes import judge_row
from adjudicator.upkeep import backups, starting
from adjudicator.upkeep.restore import rebuild_archives, restore

_BESIDE_THE_DATABASE = ("", "-wal", "-shm", ".lock", ".ready", ".unwell")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the database to FILE, even while the daemon runs.

    An earlier backup there is replaced, unless it has games that the database has lost.
    """
    database = open_database()
    live = database.path.resolve()
    if str(file.resolve()) in {f"{live}{suffix}" for suffix in _BESIDE_THE_DATABASE}:
        raise OperatorError(f"{file} is the live database. Name another file.")
    if file.exists() and not (file.is_file() and (file.stat().st_size == 0 or is_judges(file))):
        raise OperatorError(f"{file} exists and is not a backup. Name another file.")
    database.backup(file)
    click.echo(f"Wrote {file}. It holds every secret of every game; {config_path()} is not in it.")


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path), required=False)
@click.option("--yes", is_flag=True, help="Go on although the database has games that the backup lacks.")
def restore_command(file: Path | None, yes: bool) -> None:
    """Put a backup in the database's place: FILE, or else the daemon's newest. Nothing is deleted."""
    config, now = get_config().judge, utc_now()
    named, file = file, file or backups.newest(config, now.date())
    if not file:
        raise OperatorError(f"There is no backup in {config.backups}. Name one: adjudicator restore FILE.")
    with only_daemon(config.database):
        _warn_of_dropped_games(config.database, file, yes)
        for other in backups.daily(config):
            if lacked := copies.games_lost(other, file):
                fuller = f"{other} has games that {file.name} lacks: {', '.join(lacked)}."
                if not named:
                    raise OperatorError(f"{fuller} Name the one that you mean: adjudicator restore {other}")
                click.echo(fuller)
                break
        replaced = restore(config, file, now)
        click.echo(f"Restored {file}.")
        if replaced:
            click.echo(f"The database that it replaces is now {replaced}.")
        for line in rebuild_archives(config, now):
            click.echo(line)
    click.echo(
        "Start the daemon. It reads the mailbox, gives each running game a new seed and tells the players."
    )


def _warn_of_dropped_games(live: Path, backup: Path, yes: bool) -> None:
    if not (is_judges(backup) and is_judges(live) and (dropped := copies.games_lost(live, backup))):
        return
    lacks = f"{backup} lacks these games of the present database: {', '.join(dropped)}."
    if not yes and copies.games_lost(backup, live):
        raise OperatorError(
            f"{lacks} It has others, so it may be another judge's. If it is meant, add --yes."
        )
    click.echo(lacks)
    if not yes:
        ask_at_a_terminal("Restore it all the same?")


@click.command("start-afresh")
def start_afresh() -> None:
    """Begin with an empty database where a judge has run before. Nothing is deleted."""
    config = get_config()
    if not has_database(config.judge.database):
        starting.create(config, mailbox_unchecked=False).close()
    else:
        with open_database(create=True).transaction() as session:
            if not judge_row(session).mailbox_unchecked:
                raise OperatorError(f"The database {config.judge.database} is in use. Move it away first.")
            judge_row(session).mailbox_unchecked = False
    click.echo(f"The judge starts afresh with {config.judge.database}.")
