"""`python -m benchmarks.reading scenes DIR | check FILE... | count FILE... [--show]`"""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from textwrap import indent

import click

from adjudicator.store.member_values import Footer
from benchmarks.reading import cases
from benchmarks.reading.scenes import SCENES, Scene
from benchmarks.reading.sorting import BadLabel, Result, Verdict, meant, sort

_paths = click.argument(
    "paths", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)


@click.group()
@click.pass_context
def main(context: click.Context) -> None:
    """Counts how the judge reads labelled mails."""
    folder = Path(context.with_resource(tempfile.TemporaryDirectory()))
    context.obj = cache(partial(Scene, folder))


@main.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.pass_obj
def scenes(scene_named: Callable[[str], Scene], folder: Path) -> None:
    """Writes the report that each scene's player has just received."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in SCENES:
        (folder / f"{name}.txt").write_text(scene_named(name).report, encoding="utf-8")


@main.command()
@_paths
@click.pass_obj
def check(scene_named: Callable[[str], Scene], paths: Sequence[Path]) -> None:
    """Checks that each `means` is legal and changes something. It never sends `typed`."""
    found, faults = [case for path in paths for case in cases.read(path)], 0
    for case in found:
        try:
            if case.means:
                meant(scene_named(case.scene), case)
        except BadLabel as fault:
            faults += 1
            click.echo(f"--- {case.place} ({case.scene}). {fault}")
    if faults:
        raise click.ClickException(f"{faults} of {len(found)} cases need mending.")
    click.echo(f"All {len(found)} cases are well labelled.")


@main.command()
@_paths
@click.option("--show", is_flag=True, help="List the cases that did not run at once, with the answers.")
@click.pass_obj
def count(scene_named: Callable[[str], Scene], paths: Sequence[Path], show: bool) -> None:
    """Sends each mail to the judge, and counts how they fare. Each file's writers are new to the judge."""
    results = []
    for found in map(cases.read, paths):
        footers: dict[str, Footer] = defaultdict(Footer)
        for case in found:
            try:
                result = sort(
                    scene_named(case.scene), case, footers[case.writer], cases.signature_of(case, found)
                )
            except BadLabel as fault:
                raise click.ClickException(f"{case.place} ({case.scene}). {fault}") from None
            footers[case.writer] = result.footer
            results.append(result)
    for verdict in Verdict:
        for result in results:
            if show and result.verdict is verdict is not Verdict.AT_ONCE:
                _show(result)
    _print_counts(results)


def _show(result: Result) -> None:
    case = result.case
    click.echo(f"--- {result.verdict.value}: {case.place} ({case.scene}) {result.remark}")
    for label, text in (("typed", case.typed), ("means", case.means), ("judge", result.report)):
        if text:
            click.echo(f"{label}:\n{indent(text.strip(), '    ')}")


def _print_counts(results: Sequence[Result]) -> None:
    means = Counter(result.verdict for result in results if result.case.means)
    asks = Counter(result.verdict for result in results if result.case.asks)
    traps = Counter(result.verdict for result in results if result.case.trap)
    rows = {verdict.value: [verdict] for verdict in Verdict}
    rows |= {"at once or after one answer": [Verdict.AT_ONCE, Verdict.AFTER_ANSWER], "all": list(Verdict)}
    click.echo(f"{'':34}{'means':>6}{'share':>8}{'asks':>6}{'traps among them':>18}")
    for name, verdicts in rows.items():
        with_means, asking, trapped = (sum(x[verdict] for verdict in verdicts) for x in (means, asks, traps))
        share = with_means / (means.total() or 1)
        click.echo(f"{name:34}{with_means:6}{share:8.1%}{asking:6}{trapped:18}")
    if unproven := sum(result.answer_suffices for result in results):
        click.echo(f"In {unproven} of those after one answer, that answer alone would have done the same.")


if __name__ == "__main__":
    main()
