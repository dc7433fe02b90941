"""`serve` and `health`: keeping the judge running."""

import gc
import logging
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Thread

import click

from adjudicator.cli.shared import get_config, get_judge, open_database
from adjudicator.config import Config
from adjudicator.daemon import Daemon
from adjudicator.daemon.locks import having_read_mailbox, only_daemon
from adjudicator.daemon.logs import describe, log_to_stderr
from adjudicator.durations import utc_now
from adjudicator.errors import OperatorError
from adjudicator.store import Database
from adjudicator.upkeep.alerts import Alerts
from adjudicator.upkeep.chores import Chores
from adjudicator.upkeep.health import WITHIN_MINUTES, problems
from adjudicator.web.app import App
from adjudicator.web.server import listen, serving_page

log = logging.getLogger(__name__)


@click.command()
@click.option("--once", is_flag=True, help="Handle what is waiting and exit, for cron.")
def serve(once: bool) -> None:
    """Read the mailbox, judge the orders and send the reports, until stopped."""
    gc.set_threshold(700)  # `__main__` raises this for commands that soon end; garbage would pile up here
    config = get_config()
    log_to_stderr(logging.WARNING if once else logging.INFO)  # cron mails whatever is printed
    with _alerting_on_failure(config):
        database = open_database(create=True)
    with only_daemon(database.path):
        if once:
            _serve_once(config, database)
        else:
            with _alerting_on_failure(config):
                _serve_until_stopped(config, database)


def _serve_once(config: Config, database: Database) -> None:
    daemon = Daemon(config, database, get_judge(), utc_now)
    with _running(daemon):
        try:
            daemon.run_once()
        finally:
            without_page = config.model_copy(update={"web": None})
            Chores(without_page, database, utc_now).do_round(steady_rounds=1)


def _serve_until_stopped(config: Config, database: Database) -> None:
    judge = get_judge()
    daemon = Daemon(config, database, judge, utc_now)

    def when_ready() -> None:
        while_serving.enter_context(having_read_mailbox(database.path))
        if config.web:
            app = App(database, judge, daemon, config.judge.archive, config.web)
            while_serving.enter_context(serving_page(listen(*config.web.host_and_port), app))
            log.info("Serving the board page on %s, for %s", config.web.listen, config.web.url)
        log.info("The mailbox has been read. Serving.")

    with _running(daemon), ExitStack() as while_serving, Chores(config, database, utc_now).in_background():
        daemon.serve(when_ready)


@contextmanager
def _running(daemon: Daemon) -> Iterator[None]:
    with on_signals(daemon.stop):
        try:
            yield
        except Exception as error:
            raise OperatorError(describe(error)) from None
        log.info("Stopped.")


@contextmanager
def _alerting_on_failure(config: Config) -> Iterator[None]:
    try:
        yield
    except OperatorError as error:
        Alerts(config).report([f"The daemon cannot run. {error}"], utc_now())
        raise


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
@click.option(
    "--within",
    metavar="MINUTES",
    type=click.IntRange(2, 10**6),
    default=WITHIN_MINUTES,
    show_default=True,
    help="How long the daemon may be silent, or mail may wait.",
)
def health(within: int) -> None:
    """Exit with status 0 if all is well, or with 1 and a line for each problem."""
    config = get_config()
    database = open_database()
    database.check_integrity()
    found = problems(config, database, utc_now(), within)
    click.echo("\n".join(found) or "OK: the daemon is running and no mail is held up.")
    if found:
        raise SystemExit(1)
