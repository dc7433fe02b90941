"""`serve`, `backup` and `health`: keeping the judge running."""

import gc
import logging
import shutil
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from pathlib import Path
from threading import Thread

import click
from sqlmodel import Session, col, func, select

from adjudicator.cli.shared import config_path, get_config, open_database, utc_now
from adjudicator.errors import OperatorError
from adjudicator.store.database import is_judges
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
from adjudicator.web import probe

log = logging.getLogger(__name__)

_LOW_DISK_MB = 100


@click.command()
@click.option("--once", is_flag=True, help="Handle what is waiting and exit, for cron.")
def serve(once: bool) -> None:
    """Read the mailbox, judge the orders and send the reports, until stopped."""
    # Imported here, so that monitoring does not load the whole judge.
    from adjudicator.daemon import Daemon, only_daemon
    from adjudicator.daemon.logs import describe, log_to_stderr
    from adjudicator.judge import Judge

    config = get_config()
    log_to_stderr(logging.WARNING if once else logging.INFO)  # cron mails whatever is printed
    database = open_database(config)
    judge = Judge(config, utc_now)
    daemon = Daemon(config, database, judge, utc_now)
    with only_daemon(database.path), on_signals(daemon.stop), ExitStack() as page:
        if config.web and not once:
            from adjudicator.web.app import App
            from adjudicator.web.server import listen, serving_page

            listener = listen(*config.web.host_and_port)
            page.enter_context(serving_page(listener, App(database, judge, daemon, config.judge.archive)))
            log.info("Serving the board page on %s, for %s", config.web.listen, config.web.url)
        gc.freeze()  # or every full collection would go through all that the imports made
        log.info("Serving %s.", config.judge.address)
        try:
            daemon.run_once() if once else daemon.serve()
        except Exception as error:
            raise OperatorError(describe(error)) from None
        log.info("Stopped.")


@contextmanager
def on_signals(stop: Callable[[], None]) -> Iterator[None]:
    def handler(*_: object) -> None:
        Thread(target=stop).start()  # the interrupted thread may hold a lock that `stop` needs

    before = {number: signal.signal(number, handler) for number in (signal.SIGTERM, signal.SIGINT)}
    try:
        yield
    finally:
        for number, previous in before.items():
            signal.signal(number, previous)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the database to FILE, even while the daemon runs. An earlier backup there is replaced."""
    database = open_database(get_config(), create=False)
    live = database.path.resolve()
    if str(file.resolve()) in {f"{live}{suffix}" for suffix in ("", "-wal", "-shm", ".lock", ".sent")}:
        raise OperatorError(f"{file} is the live database. Name another file.")
    if file.exists() and not (file.is_file() and (file.stat().st_size == 0 or is_judges(file))):
        raise OperatorError(f"{file} exists and is not a backup. Name another file.")
    database.backup(file)
    click.echo(f"Wrote {file}. It holds every secret of every game; {config_path()} is not in it.")


@click.command()
@click.option(
    "--within",
    metavar="MINUTES",
    type=click.IntRange(2, 10**6),
    default=15,
    show_default=True,
    help="How long the daemon may be silent, or mail may wait.",
)
def health(within: int) -> None:
    """Exit with status 0 if all is well, or with 1 and a line for each problem."""
    config = get_config()
    database = open_database(config, create=False)
    with database.reading() as session:
        problems = [*_daemon_problems(session, within), *_mail_problems(session, within)]
        troubled = select(GameRow).where(col(GameRow.archive_at).is_not(None), GameRow.archive_trouble != "")
        problems += [f"The archive of {x.name} waits. {x.archive_trouble}" for x in session.exec(troubled)]
    problems += probe.problems(config.web) if config.web else []
    if (free := shutil.disk_usage(database.path).free // 2**20) < _LOW_DISK_MB:
        problems.append(f"The database's disk has only {free} MB free.")
    click.echo("\n".join(problems) or "OK: the daemon is running and no mail is held up.")
    if problems:
        raise SystemExit(1)


def _daemon_problems(session: Session, within: int) -> Iterator[str]:
    pulses = {pulse.part: pulse for pulse in session.exec(select(Pulse))}
    if not pulses:
        yield "The daemon has never run."
    since = utc_now() - timedelta(minutes=within)
    for part, pulse in sorted(pulses.items()):
        if pulse.at < since:
            yield f"{part.capitalize()}: no word from the daemon since {pulse.at:%Y-%m-%d %H:%M} UTC."
        elif pulse.trouble:
            yield f"{part.capitalize()}: {pulse.trouble}"


def _mail_problems(session: Session, within: int) -> Iterator[str]:
    since = utc_now() - timedelta(minutes=within)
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
