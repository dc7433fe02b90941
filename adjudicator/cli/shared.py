"""What commands have in common. Any OperatorError that they raise is printed as one line."""

import sys
from datetime import UTC, datetime
from pathlib import Path

import click

from adjudicator.config import Config, load_config
from adjudicator.daemon import Daemon
from adjudicator.daemon.locks import daemon_has_read_mailbox
from adjudicator.errors import OperatorError
from adjudicator.rules.markers import COLOURS
from adjudicator.store.database import Database
from adjudicator.upkeep import starting

SEAT = click.Choice(COLOURS, case_sensitive=False)


def config_path() -> Path:
    path: Path = click.get_current_context().find_root().params["config"]
    return path


def get_config() -> Config:
    return load_config(config_path())


def open_database(config: Config, *, create: bool = True) -> Database:
    """The judge's database, which is closed when the command ends. It is never made where a judge has run."""
    if not (create or starting.has_database(config)):
        starting.refuse_where_a_judge_has_run(config)
        raise OperatorError(f"There is no database at {config.judge.database} yet.")
    return click.get_current_context().with_resource(starting.open_or_create(config))


def open_to_play(config: Config) -> Database:
    """For a command that may roll a die: first the mailbox has to show whether the disk was rolled back."""
    from adjudicator.judge import Judge  # here, so that monitoring does not load the whole judge

    database = open_database(config, create=False)
    if not daemon_has_read_mailbox(database.path):
        try:
            Daemon(config, database, Judge(config, utc_now), utc_now).read_mailbox()
        except OperatorError as error:
            raise OperatorError(
                f"Nothing was done, since the mailbox has to be read first. {error}"
            ) from None
    return database


def ask_at_a_terminal(question: str) -> None:
    """Stops the command unless the answer is yes. Without a terminal, it goes ahead unasked."""
    if sys.stdin.isatty():
        click.confirm(question, abort=True)


def utc_now() -> datetime:
    return datetime.now(UTC)
