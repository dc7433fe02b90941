"""A missing database is made only where no judge has run, since an empty one would hide the loss."""

from contextlib import closing
from pathlib import Path

from adjudicator.archive.record import RECORD
from adjudicator.config import Config
from adjudicator.daemon.intake import NOTES_IN_MAILBOX, WHAT_TO_DO
from adjudicator.daemon.service import post_office
from adjudicator.errors import OperatorError
from adjudicator.mail.transport import NOTE_WORD
from adjudicator.store import Database
from adjudicator.store.database import has_database
from adjudicator.store.notes import judge_row
from adjudicator.upkeep import backups


def open_or_create(config: Config) -> Database:
    if has_database(config.judge.database):
        return Database(config.judge.database)
    refuse_where_a_judge_has_run(config)
    try:
        with closing(post_office(config)[0]) as mailbox:
            has_notes: bool | None = mailbox.has_subject(NOTE_WORD)
    except OperatorError:
        has_notes = None  # the daemon asks again, before it does anything else
    if has_notes:
        raise _missing(config, NOTES_IN_MAILBOX)
    return create(config, mailbox_unchecked=has_notes is None)


def create(config: Config, *, mailbox_unchecked: bool) -> Database:
    database = Database(config.judge.database)
    with database.transaction() as session:
        judge_row(session).mailbox_unchecked = mailbox_unchecked
    Path(f"{database.path.resolve()}.lock").touch(mode=0o600)  # a trace, should the database go
    return database


def refuse_where_a_judge_has_run(config: Config) -> None:
    """For a database that is missing. Looks only at the disk."""
    judge = config.judge
    beside = [Path(f"{judge.database.resolve()}{suffix}") for suffix in (".lock", "-wal")]
    traces = (*backups.kept(judge), *judge.archive.glob(f"*/{RECORD}"), *filter(Path.exists, beside))
    if traces:
        raise _missing(config, f"{traces[0]} shows that a judge has run here")


def _missing(config: Config, evidence: str) -> OperatorError:
    return OperatorError(
        f"The database {config.judge.database} is missing or empty, but {evidence}. {WHAT_TO_DO}"
    )
