"""What is wrong with a judge, a line for each problem."""

import shutil
from collections.abc import Iterator
from datetime import datetime, timedelta

from sqlmodel import Session, col, func, select

from adjudicator.config import Config
from adjudicator.store import Database
from adjudicator.store.games import GameRow
from adjudicator.store.mail import (
    SENT_BACK,
    Incoming,
    IncomingStatus,
    Outgoing,
    OutgoingStatus,
    Priority,
    Pulse,
)
from adjudicator.upkeep.backups import LOW_DISK_MB
from adjudicator.web import probe

WITHIN_MINUTES = 15


def problems(config: Config, database: Database, now: datetime, within: int = WITHIN_MINUTES) -> list[str]:
    """`within` is for how many minutes the daemon may be silent, or mail may wait."""
    if not database.path.exists():
        return [f"The database {database.path} has gone. Stop the daemon, and run `adjudicator restore`."]
    with database.reading() as session:
        found = [*_daemon_problems(session, now, within), *_mail_problems(session, now, within)]
        troubled = select(GameRow).where(col(GameRow.archive_at).is_not(None), GameRow.archive_trouble != "")
        found += [f"The archive of {x.name} waits. {x.archive_trouble}" for x in session.exec(troubled)]
    found += probe.problems(config.web) if config.web else []
    if (free := shutil.disk_usage(database.path).free // 2**20) < LOW_DISK_MB:
        found.append(f"The database's disk has only {free} MB free.")
    return found


def _daemon_problems(session: Session, now: datetime, within: int) -> Iterator[str]:
    pulses = {pulse.part: pulse for pulse in session.exec(select(Pulse))}
    if not pulses:
        yield "The daemon has never run."
    since = now - timedelta(minutes=within)
    for part, pulse in sorted(pulses.items()):
        if pulse.at < since:
            yield f"{part.capitalize()}: no word from the daemon since {pulse.at:%Y-%m-%d %H:%M} UTC."
        elif pulse.at > now + timedelta(minutes=1):
            yield f"{part.capitalize()}: the clock has been put back, and the daemon has not run since."
        elif pulse.trouble:
            yield f"{part.capitalize()}: {pulse.trouble}"


def _mail_problems(session: Session, now: datetime, within: int) -> Iterator[str]:
    since = now - timedelta(minutes=within)
    incoming, outgoing = select(func.count(col(Incoming.id))), select(func.count(col(Outgoing.id)))
    queries = {
        "Incoming mail set aside": incoming.where(Incoming.status == IncomingStatus.SET_ASIDE),
        "Outgoing mail stuck": outgoing.where(Outgoing.status == OutgoingStatus.STUCK),
        "Outgoing mail sent back because the account may not send for now": outgoing.where(
            Outgoing.status == OutgoingStatus.QUEUED, col(Outgoing.error).startswith(SENT_BACK)
        ),
        f"Incoming mail waiting over {within} minutes": incoming.where(
            Incoming.status == IncomingStatus.WAITING, Incoming.arrived_at < since
        ),
        f"Outgoing mail waiting over {within} minutes": outgoing.where(
            Outgoing.status == OutgoingStatus.QUEUED,
            Outgoing.priority < Priority.DIGEST,
            Outgoing.created_at < since,
        ),
    }
    for problem, query in queries.items():
        if count := session.scalar(query):
            yield f"{problem}: {count}. See `adjudicator mail list`."
