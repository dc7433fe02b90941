"""`adjudicator mail`: the mail that is held up, and what to do with it."""

from collections.abc import Sequence
from pathlib import Path

import click
from sqlmodel import Session, col, select

from adjudicator.cli.mail_read import read
from adjudicator.cli.shared import open_database
from adjudicator.durations import utc_now
from adjudicator.errors import OperatorError, file_errors
from adjudicator.mail.transport import quote
from adjudicator.store.mail import Incoming, IncomingStatus, Outgoing, OutgoingStatus

Held = Incoming | Outgoing
_GIVEN_UP = IncomingStatus.SET_ASIDE, OutgoingStatus.STUCK


@click.group()
def mail() -> None:
    """Read a saved message, or deal with mail that is held up."""


mail.add_command(read)


@mail.command("list")
def list_() -> None:
    """List incoming mail that is set aside or waiting, and outgoing mail that is stuck or queued."""
    with open_database().reading() as session:
        rows = _with_status(session, *_GIVEN_UP, IncomingStatus.WAITING, OutgoingStatus.QUEUED)
        click.echo("\n".join(map(_line, rows)) or "No mail is held up.")


@mail.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="All that is set aside or stuck.")
def retry(names: tuple[str, ...], everything: bool) -> None:
    """Try set-aside or stuck mail again. A NAME is as `mail list` gives it, such as in-12 or out-7."""
    with open_database().transaction() as session:
        rows = _chosen(session, names, everything)
        for row in rows:
            if not row.raw and isinstance(row, Outgoing):
                raise OperatorError(f"{_name(row)} is too old: its text is no longer kept. Drop it.")
            row.attempts, row.error, row.discard_at = 0, None, None
            if isinstance(row, Incoming):
                row.status, row.failures = IncomingStatus.WAITING, 0
            else:
                row.status, row.next_attempt_at = OutgoingStatus.QUEUED, None
    click.echo(f"To be tried again: {', '.join(map(_name, rows)) or 'nothing'}.")


@mail.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="All that is set aside or stuck.")
def drop(names: tuple[str, ...], everything: bool) -> None:
    """Give up set-aside or stuck mail for good. Nobody is told."""
    with open_database().transaction() as session:
        rows = _chosen(session, names, everything)
        for row in rows:
            row.discard_at = utc_now()
            if isinstance(row, Incoming):
                row.status = IncomingStatus.HANDLED
            else:
                row.status = OutgoingStatus.DROPPED
    click.echo(f"Dropped: {', '.join(map(_name, rows)) or 'nothing'}.")


@mail.command()
@click.argument("name")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def save(name: str, file: Path) -> None:
    """Save a set-aside or stuck message as FILE. It may hold a key and a player's secrets."""
    with open_database().reading() as session:
        raw = _chosen(session, [name], everything=False)[0].raw
    with file_errors(f"write {file}"):
        file.touch(mode=0o600, exist_ok=False)
        file.write_bytes(raw)
    click.echo(f"Wrote {file}.")


def _with_status(session: Session, *statuses: IncomingStatus | OutgoingStatus) -> list[Held]:
    rows: list[Held] = []
    for status in statuses:
        table = Incoming if isinstance(status, IncomingStatus) else Outgoing
        rows += session.scalars(select(table).where(col(table.status) == status).order_by(col(table.id)))
    return rows


def _chosen(session: Session, names: Sequence[str], everything: bool) -> list[Held]:
    if bool(names) == everything:
        raise OperatorError("Name the mail, as in in-12 or out-7, or else give --all.")
    rows = _with_status(session, *_GIVEN_UP)
    held = {_name(row): row for row in rows}
    for name in names:
        if name.lower() not in held:
            raise OperatorError(f"No set-aside or stuck mail is called {quote(name)}. See `mail list`.")
    return rows if everything else [held[name.lower()] for name in names]


def _name(row: Held) -> str:
    return f"in-{row.id}" if isinstance(row, Incoming) else f"out-{row.id}"


def _line(row: Held) -> str:
    if isinstance(row, Incoming):
        when, who = row.arrived_at, f"from {row.sender or 'nobody'}"
    else:
        when, who = row.created_at, f"to {row.recipient}" + (f" (game {row.game})" if row.game else "")
    if row.status in (IncomingStatus.WAITING, OutgoingStatus.QUEUED) and not row.error:
        who = ""  # an operator who plays must not see who writes to whom
    status, error = row.status.replace("_", " "), quote(row.error or "")
    return f"{_name(row):<9} {status:<9} {when:%Y-%m-%d %H:%M} UTC  {quote(who)}  {error}".rstrip()
