"""From submitting an order to having fetched its answer, for the judge and for a bare echo responder."""

import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

from adjudicator.config import load_config
from benchmarks.echo import log_in, next_mail
from tests.support.live import LiveGame
from tests.support.post_offices import LightPostOffice, light_post_office

ONE_LINE = b"Subject: echo\r\n\r\nThank you.\r\n"
PAUSE = 0.25
"""Between orders, so that each finds the responder back in IDLE."""


class Player:
    """Somebody whose mail from the judge's post office lands in an IMAP mailbox on another."""

    def __init__(self, stack: ExitStack, folder: Path) -> None:
        folder.mkdir(parents=True)
        self.office: LightPostOffice = stack.enter_context(light_post_office())
        home = stack.enter_context(light_post_office())
        self.office.forward_to = home
        self._client = log_in(load_config(home.write_config(folder)).imap)
        self._uid = 0

    def fetch(self) -> bytes:
        self._uid, raw = next_mail(self._client, self._uid)
        return raw

    def ask(self, raw: bytes) -> tuple[float, bytes]:
        time.sleep(PAUSE)
        start = time.perf_counter()
        self.office.submit(raw)
        answer = self.fetch()
        return time.perf_counter() - start, answer


@contextmanager
def _echoing(config: Path, answer: Path) -> Iterator[None]:
    with subprocess.Popen([sys.executable, "-m", "benchmarks.echo", config, answer]) as responder:
        try:
            yield
        finally:
            responder.kill()


def measure(folder: Path, orders: int) -> dict[str, float]:
    """Each order goes to the judge, then twice to the echo: for one line, and for the same report."""
    seconds, canned = defaultdict(list), folder / "answer"
    with ExitStack() as stack:
        player, caller = Player(stack, folder / "player"), Player(stack, folder / "caller")
        stack.enter_context(_echoing(caller.office.write_config(folder / "caller"), canned))
        options = ("--player", "captain", "--seed", 1)
        game = stack.enter_context(LiveGame(player.office, folder, *options, players=1))
        report = player.fetch()
        while len(seconds["latency_ms"]) < orders and game.state.question:
            if not (reply := game.players[0].answer(report, datetime.now(UTC))):
                report = player.fetch()
                continue
            before = game.state
            took, report = player.ask(reply)
            assert b"image/png" in report and game.state != before
            seconds["latency_ms"].append(took)
            for key, answer in (("echo_ms", ONE_LINE), ("echo_with_report_ms", report)):
                canned.write_bytes(answer)
                seconds[key].append(caller.ask(reply)[0])
    medians = {key: 1000 * median(each) for key, each in seconds.items()}
    return {
        "latency_vs_echo": medians["latency_ms"] / medians["echo_ms"],
        "latency_vs_echo_with_report": medians["latency_ms"] / medians["echo_with_report_ms"],
        **medians,
    }
