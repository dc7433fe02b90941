"""Times an archive of a usual game and of one ten times as long: `python -m tests.archive.timing`."""

import statistics
import tempfile
import time
import zlib
from dataclasses import replace
from pathlib import Path

from adjudicator.log import Entry, Ruling, digest, dump
from adjudicator.rules.events import Rewound
from tests.archive.browser import chromium
from tests.archive.games import Office, captains_game
from tests.support.commands import invoke

PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"


def replayed(entries, times):
    """The game is rewound to its start just short of its end, over and over."""
    longer = list(entries[:1])

    def add(entry):
        last = longer[-1]
        longer.append(replace(entry, number=len(longer), log=last.log_after, previous=digest(dump(last))))

    for number in range(1, times):
        for entry in entries[1:-1]:
            add(entry)
        ruling = Ruling(number, longer[-1].log_after, "The GM", "Play is rewound.", "")
        add(Entry(0, entries[0].at, "", 0, "gm", events=(Rewound(1, False),), resumes=0, ruling=ruling))
    for entry in entries[1:]:
        add(entry)
    return longer


def timed(task, *words):
    start = time.process_time()
    return task(*words), time.process_time() - start


def opening(browser, page):
    """Seconds on the clock, and of the tab's CPU."""
    with browser.new_page() as tab:
        tools = tab.context.new_cdp_session(tab)
        tools.send("Performance.enable")
        tab.goto(f"{page.as_uri()}#log=999999")
        painted = tab.evaluate(PAINTED) / 1000
        metrics = {x["name"]: x["value"] for x in tools.send("Performance.getMetrics")["metrics"]}
        return painted, metrics["ProcessTime"]


def main(folder):
    office, table = Office(folder / "office"), captains_game(seed=1, players=6, variant="standard")
    usual = table.entries
    for times in (1, 10):
        table.entries = replayed(usual, times)
        office.keep(f"x{times}", table)
        archive, export = timed(office.export, f"x{times}")
        verdict, verify = timed(invoke, "archive", "verify", archive)
        assert verdict.exit_code == 0, verdict.output
        with chromium() as browser:
            loads = [opening(browser, archive / "index.html") for _ in range(5)]
        opens, cpu = map(statistics.median, zip(*loads, strict=True))
        zipped = sum(len(zlib.compress(path.read_bytes())) for path in archive.iterdir())
        print(
            f"{len(table.entries)} entries: export {export:.1f} s, verify {verify:.1f} s, "
            f"zipped {zipped / 1000:.0f} kB, the page opens in {opens:.1f} s ({cpu:.2f} s of CPU)"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
