"""`python -m benchmarks [--quick] [--json]`"""

import json
import operator
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table

from benchmarks import (
    archives,
    latency,
    library,
    long_archive,
    mailbox,
    mid_game,
    page,
    reports,
    results,
    scale,
    silence,
    waits,
)
from benchmarks.captain import measures as captain

TARGETS: dict[str, tuple[str, float]] = {
    "waits_vs_par": ("at most", 1.15),
    "waits_vs_par_with_plans": ("at most", 0.75),
    "silent_deadlines_per_turn": ("at most", 1),
    "latency_ms": ("at most", 250),
    "report_lines_median": ("at most", 110),
    "report_lines_longest": ("at most", 220),
    "sheet_within_45_lines": ("at least", 0.9),
    "game_mb": ("at most", 36.5),
    "long_game_ratio": ("at most", 1.3),
    "many_games_ratio": ("at most", 1.3),
    "standings_seconds": ("at most", 1),
    "many_archives_ratio": ("at most", 1.3),
    "old_imap_ratio": ("at most", 1.3),
    "old_maildir_ratio": ("at most", 1.3),
    "daemon_rss_mb": ("at most", 200),
    "first_load_kb": ("at most", 200),
    "daemon_rss_with_pages_mb": ("at most", 200),
    "captain_slowest_ms": ("at most", 1000),
    "captain_vs_last_release": ("at least", 0.68),
    "captain_one_against_three": ("at least", 0.38),
    "captain_twins": ("at least", 0.62),
    "captain_even_battles": ("at least", 0.48),
    "chance_error": ("at most", 0.05),
    "odds_error": ("at most", 0.06),
    "move_cases_per_second": ("at least", 15_800),
    "maneuver_cases_per_second": ("at least", 7_000),
    "strike_cases_per_second": ("at least", 17_800),
}
_HOLDS: dict[str, Callable[[float, float], bool]] = {"at most": operator.le, "at least": operator.ge}


def _measurements(folder: Path, quick: bool) -> Iterator[tuple[str, float]]:
    games = 2 if quick else 6
    yield from waits.measure(folder, games).items()
    yield from silence.measure(folder, games).items()
    yield from mid_game.measure(folder, games // 2).items()
    yield from latency.measure(folder / "latency", 20 if quick else 40).items()
    yield from reports.measure(folder / "reports").items()
    yield from scale.measure(folder, 250 if quick else scale.GAMES).items()
    yield from results.measure(folder / "results").items()
    yield from page.measure(folder).items()
    yield from archives.measure(folder).items()
    yield from long_archive.measure(folder / "long archive")
    yield from mailbox.look_ratios(folder / "mailbox").items()
    yield from mailbox.growth(folder / "growth").items()
    yield "captain_slowest_ms", captain.slowest_ms(1 if quick else 3)
    for measure, size in () if quick else captain.LONG.values():
        yield from measure(size)
    yield from library.speeds().items()


@click.command()
@click.option("--quick", is_flag=True, help="Fewer games, and none of the captain's long measures.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object instead of a table.")
def main(quick: bool, as_json: bool) -> None:
    figures = {}
    with tempfile.TemporaryDirectory() as folder:
        for key, value in _measurements(Path(folder), quick):
            figures[key] = round(value, 3)
            click.echo(f"measured {key}", err=True)
    if as_json:
        click.echo(json.dumps(figures))
        return
    table = Table("Key", "Measured", "Target", "")
    for key, value in figures.items():
        bound, target = TARGETS.get(key, ("", 0))
        verdict = ("met" if _HOLDS[bound](value, target) else "MISSED") if bound else ""
        table.add_row(key, f"{value:,.2f}", f"{bound} {target:,}" if bound else "", verdict)
    Console().print(table)


if __name__ == "__main__":
    main()
