"""What an archive costs, for a usual game and for one ten times as long."""

import time
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from adjudicator.log import Entry, Ruling, digest, dump
from adjudicator.rules.events import Rewound
from tests.archive.browser import chromium
from tests.archive.games import Office, captains_game
from tests.support.commands import invoke

_PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"


def _replayed(entries: Sequence[Entry], times: int) -> list[Entry]:
    """The game is rewound to its start just short of its end, over and over."""
    longer = list(entries[:1])

    def add(entry: Entry) -> None:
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


def _opening_seconds(browser: Browser, page: Path) -> float:
    with browser.new_page() as tab:
        tab.goto(f"{page.as_uri()}#log=999999")
        return float(tab.evaluate(_PAINTED)) / 1000


def measure(folder: Path) -> Iterator[tuple[str, float]]:
    office, table = Office(folder), captains_game(seed=1, players=6, variant="standard")
    usual = table.entries
    for key, times in ("archive", 1), ("long_archive", 10):
        table.entries = _replayed(usual, times)
        office.keep(f"x{times}", table)
        start = time.process_time()
        archive = office.export(f"x{times}")
        exported = time.process_time()
        verdict = invoke("archive", "verify", archive)
        assert verdict.exit_code == 0, verdict.output
        yield f"{key}_verify_s", time.process_time() - exported
        yield f"{key}_export_s", exported - start
        yield f"{key}_entries", len(table.entries)
        yield f"{key}_kb", sum(len(zlib.compress(path.read_bytes())) for path in archive.iterdir()) / 1000
        with chromium() as browser:
            yield (
                f"{key}_opens_s",
                median(_opening_seconds(browser, archive / "index.html") for _ in range(5)),
            )
