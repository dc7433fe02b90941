"""A person against captains on the board page, on this machine alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from adjudicator.daemon import Daemon, only_daemon
from adjudicator.demo.table import GAME, address_of, write_config
from adjudicator.durations import utc_now
from adjudicator.judge.by_page import browsers
from adjudicator.judge.judge import Judge
from adjudicator.judge.members import people
from adjudicator.rules.markers import COLOURS
from adjudicator.store import Database
from adjudicator.store.game_values import GameOptions
from adjudicator.web.app import App
from adjudicator.web.server import listen, serving_page


@contextmanager
def against_captains(
    folder: Path, variant: str, players: int, seed: int | None, level: str
) -> Iterator[tuple[Daemon, str]]:
    """Serves the page, and gives the daemon that is to run and a link that signs the first seat in."""
    with listen("127.0.0.1", 0) as listener:
        place = f"127.0.0.1:{listener.getsockname()[1]}"
        config = write_config(folder, f'\n[web]\nlisten = "{place}"\nurl = "http://{place}/"\n', level)
        with Database(config.judge.database) as database, only_daemon(database.path):
            judge, seats = Judge(config, utc_now), [address_of(COLOURS[0]), *["captain"] * (players - 1)]
            with database.transaction() as session:
                options = GameOptions(allowed=timedelta())
                judge.new_game(session, GAME, seats, variant=variant, seed=seed, options=options)
                token = browsers.sign_in(judge.context(session), people.at(session, seats[0]), "The demo")
            assert config.web
            daemon = Daemon(config, database, judge, utc_now)
            app = App(database, judge, daemon, config.judge.archive, config.web)
            link = app.add_demo_link(token, GAME)
            with serving_page(listener, app):
                yield daemon, link
