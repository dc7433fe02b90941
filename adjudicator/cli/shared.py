"""What commands have in common. Any OperatorError that they raise is printed as one line."""

import sys
from pathlib import Path
from typing import cast

import click

from adjudicator.config import Config, load_config
from adjudicator.daemon import Daemon
from adjudicator.daemon.locks import daemon_has_read_mailbox
from adjudicator.durations import utc_now
from adjudicator.errors import OperatorError
from adjudicator.judge import Judge
from adjudicator.rules.markers import COLOURS
from adjudicator.store.database import Database
from adjudicator.upkeep import starting

SEAT = click.Choice(COLOURS, case_sensitive=False)


def config_path() -> Path:
    path: Path = click.get_current_context().find_root().params["config"]
    return path


def get_config() -> Config:
    """Read once for each command."""
    kept = click.get_current_context().meta
    if "config" not in kept:
        kept["config"] = load_config(config_path())
    return cast(Config, kept["config"])


def get_judge() -> Judge:
    return Judge(get_config(), utc_now)


def open_database(*, create: bool = False) -> Database:
    """The judge's database, which is closed when the command ends. It is never made where a judge has run."""
    config = get_config()
    if not (create or starting.has_database(config)):
        starting.refuse_where_a_judge_has_run(config)
        raise OperatorError(f"There is no database at {config.judge.database} yet.")
    return click.get_current_context().with_resource(starting.open_or_create(config))


def open_to_play() -> Database:
    """For a command that may roll a die: first the mailbox has to show whether the disk was rolled back."""
    database = open_database()
    if not daemon_has_read_mailbox(database.path):
        try:
            Daemon(get_config(), database, get_judge(), utc_now).read_mailbox()
        except OperatorError as error:
            raise OperatorError(
                f"Nothing was done, since the mailbox has to be read first. {error}"
            ) from None
    return database


def ask_at_a_terminal(question: str) -> None:
    """Stops the command unless the answer is yes. Without a terminal, it goes ahead unasked."""
    if sys.stdin.isatty():
        click.confirm(question, abort=True)
