"""The board page: what a tap costs beside a mail, what is loaded first, and what clients do to the mail."""

import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from sqlmodel import select

from adjudicator.demo.players import HABITS
from adjudicator.judge.by_page import browsers
from adjudicator.mail import compose_reply
from adjudicator.mail.maildir import deliver
from adjudicator.store.games import GameRow, Member
from adjudicator.store.people import person_at
from adjudicator.web.server import listen
from benchmarks.mid_game import FROM_TURN, MAILS, seconds_to_judge
from benchmarks.scale import GAMES, SETTINGS, USUAL_LENGTH, age, club_of, peak_mb, reopen
from tests.archive.browser import chromium
from tests.support.club import Club, ClubGame
from tests.support.post_offices import eventually
from tests.web.phone import Phone
from tests.web.site import URL, WEB, Site, Tab, fetch

PAGES = 50
_FLOODERS = 32


def _signed_in(club: Club, member: Member) -> tuple[str, str]:
    """A browser's token, and the name of the member's game."""
    with club.database.transaction() as session:
        token = browsers.sign_in(club.context(session), person_at(session, member.address), "A benchmark")
        return token, session.get_one(GameRow, member.game_id).name


class _Daemon:
    """Takes a `Tab`'s requests to the page that another process serves."""

    def __init__(self, port: int) -> None:
        self._port = port

    def post(self, name: str, token: str, game: str, **fields: object):
        headers = {"Origin": URL.rstrip("/"), "Cookie": f"__Host-titan={token}"}
        return fetch(self._port, f"/play/{game}/api/{name}", json.dumps(fields), headers)


def _mid_game(folder: Path) -> ClubGame:
    game = Club(folder, f"{SETTINGS}\n{WEB}").start(players=4, seed=0)
    game.play_until(lambda state: state.turn >= FROM_TURN and state.question.kind == "move", HABITS)
    for seat in game.state.seats:
        game.write(seat, "set reports html")
    return game


def _taps_and_mails(game: ClubGame) -> tuple[float, float]:
    """Each decision's orders are first posted as a draft, one more line each time, and then sent by mail."""
    club, taps, mails = game.club, [], []
    with Site(club) as site:
        tabs = {seat: site.open(game, seat) for seat in game.state.seats}
        while len(mails) < MAILS and game.state.question:
            seat = game.state.question.seat
            lines = game.scripted(seat, HABITS).orders()
            for length in range(len(lines) + 1):
                start = time.perf_counter()
                menu = tabs[seat].draft(*lines[:length])
                taps.append(time.perf_counter() - start)
                if not menu.get("choices"):
                    break
            mails.append(seconds_to_judge(game, seat, "\n".join(lines)))
    return median(taps), median(mails)


def _first_load(game: ClubGame) -> float:
    """All that Chromium fetches, headers included, until it shows a seat's moves."""
    with Site(game.club) as site, chromium() as browser:
        phone, fetched = Phone(browser, site), []
        phone.page.on("requestfinished", fetched.append)
        phone.open(game.latest(game.state.question.seat))
        assert phone.menu["choices"]
        sizes = [request.sizes() for request in fetched]
    return sum(x["responseHeadersSize"] + x["responseBodySize"] for x in sizes) / 1000


@contextmanager
def _meanwhile(work: list) -> Iterator[None]:
    """Repeats each piece of work until the block ends, in a process apart from the one that is timed."""
    forking = get_context("fork")
    stop = forking.Event()

    def repeat(piece) -> None:
        while not stop.is_set():
            piece()

    def run() -> None:
        with ThreadPoolExecutor(len(work)) as pool:
            list(pool.map(repeat, work))

    clients = forking.Process(target=run)
    clients.start()
    try:
        yield
    finally:
        stop.set()
        clients.join()
    assert clients.exitcode == 0


def _reader(tab: Tab):
    """Taps every four seconds on average, and steps through the news now and then."""
    rounds = count()

    def read() -> None:
        time.sleep(random.uniform(0, 8))
        if not next(rounds) % 10:
            tab.refresh(), tab.ask("film", since=max(tab.look["log"] - 40, 0))
        tab.ask("poll"), tab.edit(lines=[])

    return read


def _flooder(tab: Tab):
    def flood() -> None:
        with suppress(OSError):
            tab.post("draft", **tab.shown, lines=[])

    return flood


def _mail_seconds(club: Club, game: ClubGame) -> float:
    """The median time from a `status` mail's reaching the inbox to its answer's reaching the player."""
    report, seconds = game.latest("Red"), []
    mailbox = club.config.maildir.outbox / report.to / "new"
    for _ in range(MAILS):
        time.sleep(random.random() / 10)  # out of step with the daemon's looks at its inbox
        before = len(list(mailbox.glob("*")))
        deliver(
            club.config.maildir.inbox,
            compose_reply(report.raw, report.to, f"status\n# {time.time()}", club.now),
        )
        start = time.perf_counter()
        while len(list(mailbox.glob("*"))) == before:
            time.sleep(0.005)
        seconds.append(time.perf_counter() - start)
    return median(seconds)


def _under_load(folder: Path) -> dict[str, float]:
    with listen("127.0.0.1", 0) as listener:
        port = listener.getsockname()[1]
    club = reopen(folder, f'{WEB}\nlisten = "127.0.0.1:{port}"')
    game = ClubGame(club, "amber")
    with club.database.reading() as session:
        others = session.exec(select(Member).where(Member.seat == "Red").limit(PAGES - 4)).all()
    seats = [_signed_in(club, member) for member in (*map(game.member, game.state.seats), *others)]
    log = folder / "daemon.log"
    command = [sys.executable, "-m", "adjudicator", "--config", club.config_path, "serve"]
    with ExitStack() as stack:
        daemon = stack.enter_context(subprocess.Popen(command, stderr=stack.enter_context(log.open("w"))))
        stack.callback(daemon.terminate)
        eventually(lambda: "board page" in log.read_text(), seconds=60)
        tabs = [Tab(_Daemon(port), *seat) for seat in seats]
        alone = _mail_seconds(club, game)
        with _meanwhile([_reader(tab) for tab in tabs]):
            with_pages = _mail_seconds(club, game)
        memory = peak_mb(daemon.pid)
        with _meanwhile([_flooder(tabs[0])] * _FLOODERS):
            flooded = _mail_seconds(club, game)
    return {
        "daemon_rss_with_pages_mb": memory,
        "mail_with_pages_ratio": with_pages / alone,
        "mail_in_flood_ratio": flooded / alone,
        "mail_alone_ms": 1000 * alone,
    }


def measure(folder: Path) -> dict[str, float]:
    usual, long = _mid_game(folder / "page-usual"), _mid_game(folder / "page-long")
    first_load = _first_load(usual)
    age(long.club, long.name, 10 * USUAL_LENGTH)
    (tap, mail), (long_tap, long_mail) = _taps_and_mails(usual), _taps_and_mails(long)
    return {
        "tap_vs_mail": tap / mail,
        "tap_vs_mail_long_game": long_tap / long_mail,
        "tap_ms": 1000 * tap,
        "first_load_kb": first_load,
        **_under_load(club_of(folder / "page-crowded", GAMES, USUAL_LENGTH)),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps({key: round(value, 3) for key, value in measure(Path(scratch)).items()}))
