"""What commands have in common. Any OperatorError that they raise is printed as one line.

The judge, the daemon and `starting` are slow to load, so only the functions that use them import them.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, cast

import click

from adjudicator.config import Config, load_config
from adjudicator.durations import utc_now
from adjudicator.errors import OperatorError
from adjudicator.judge.context import Context
from adjudicator.store.database import Database, has_database

if TYPE_CHECKING:
    from adjudicator.judge.judge import Judge


def config_path() -> Path:
    path: Path = click.get_current_context().find_root().params["config"]
    return path


def get_config() -> Config:
    """Read once for each command."""
    kept = click.get_current_context().meta
    if "config" not in kept:
        kept["config"] = load_config(config_path())
    return cast(Config, kept["config"])


def get_judge() -> "Judge":
    from adjudicator.judge.judge import Judge

    return Judge(get_config(), utc_now)


def open_database(*, create: bool = False) -> Database:
    """The judge's database, which is closed when the command ends. It is never made where a judge has run."""
    config = get_config()
    if has_database(config.judge.database):
        return click.get_current_context().with_resource(Database(config.judge.database))
    from adjudicator.upkeep import starting

    if not create:
        starting.refuse_where_a_judge_has_run(config)
        raise OperatorError(f"There is no database at {config.judge.database} yet.")
    return click.get_current_context().with_resource(starting.open_or_create(config))


@contextmanager
def reading(*, create: bool = False) -> Iterator[Context]:
    """For a command that only looks things up, and so needs no `Judge`."""
    with open_database(create=create).reading() as session:
        yield Context.of(get_config(), session, utc_now())


def open_to_play() -> Database:
    """For a command that may roll a die: first the mailbox has to show whether the disk was rolled back."""
    from adjudicator.daemon import Daemon
    from adjudicator.daemon.locks import daemon_has_read_mailbox

    database = open_database()
    if not daemon_has_read_mailbox(database.path):
        try:
            Daemon(get_config(), database, get_judge(), utc_now).read_mailbox()
        except OperatorError as error:
            raise OperatorError(
                f"Nothing was done, since the mailbox has to be read first. {error}"
            ) from None
    return database


def at_a_terminal() -> bool:
    return sys.stdin.isatty()


def ask_at_a_terminal(question: str) -> None:
    """Stops the command unless the answer is yes. Without a terminal, it goes ahead unasked."""
    if at_a_terminal():
        click.confirm(question, abort=True)
