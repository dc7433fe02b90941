"""`adjudicator archive`: export, verify, review, import and list games."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import click

from adjudicator.archive.exporting import files_of, record_of
from adjudicator.archive.folders import write
from adjudicator.archive.importing import import_game, usable_name
from adjudicator.archive.index import write_index
from adjudicator.archive.record import PAGE, RECORD, ArchiveError, FinishedRecord, entries_of, read
from adjudicator.archive.scoring import outcome
from adjudicator.archive.verifying import VerifiedGame, verify
from adjudicator.cli.shared import get_config, get_judge, open_database, open_to_play
from adjudicator.errors import OperatorError, file_errors
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.time import progress
from adjudicator.plain_text import printable
from adjudicator.reports.wording import ranking
from adjudicator.review import wording
from adjudicator.review.model import Review
from adjudicator.review.reviewing import review_of
from adjudicator.rules.markers import COLOURS
from adjudicator.rules.variants import VARIANTS
from adjudicator.store.games import existing_game

_FOLDER = click.Path(file_okay=False, path_type=Path)
_ARCHIVE = click.Path(path_type=Path)


@click.group()
def archive() -> None:
    """Export, verify, review, import and list games."""


@archive.command()
@click.argument("game")
@click.argument("folder", metavar="DIR", type=_FOLDER)
@click.option(
    "--as",
    "seat",
    type=click.Choice(COLOURS, case_sensitive=False),
    help="For a running game: this seat's view, secrets included.",
)
def export(game: str, folder: Path, seat: str | None) -> None:
    """Write a game's record and its replay page into DIR."""
    database = open_to_play() if seat else open_database()  # a peek is announced
    with database.reading() as session:
        row = existing_game(session, game)
        _spare_another_game(folder, row.name)
        record, running = record_of(session, row, seat), not row.ended_at
    review = None
    if isinstance(record, FinishedRecord):
        try:
            review = _review(record)
        except OperatorError as error:
            click.echo(f"Warning: {error}", err=True)
    made = files_of(record, review)
    if running and seat:
        with database.transaction() as session:
            get_judge().operator_peeks(session, game, seat)
    with file_errors(f"write in {folder}"):
        write(folder, made)
    click.echo(f"Wrote {folder / RECORD} and {folder / PAGE}.")
    if running:
        held = f"{seat}'s view, secrets included" if seat else "only what is public"
        click.echo(f"The game is still running, so they hold {held}.")
    elif seat:
        click.echo("The game has ended, so they hold every seat's view.")


def _spare_another_game(folder: Path, name: str) -> None:
    with suppress(ArchiveError):
        if (other := read(folder).name) != name:
            raise OperatorError(f"{folder} holds the game {other!r}. Give each game a folder of its own.")


@archive.command("verify")
@click.argument("folder", metavar="DIR", type=_ARCHIVE)
def verify_command(folder: Path) -> None:
    """Check a finished game's seed, hashes, dice and orders. Needs no config or database."""
    for line in _account(verify(read(folder))):
        click.echo(printable(line))


def _account(found: VerifiedGame) -> Iterator[str]:
    game = found.game
    title = VARIANTS[game.variant].title
    ending = f"{outcome(game.result, game.variant)} in turn {game.turns}"
    yield f"{game.name}: {title}, {len(game.seats)} seats, {ending}."
    yield ranking(found.places)
    if game.void:
        yield "The game is void: it counts for nothing."
    if game.options.house:
        yield f"House rules: {', '.join(game.options.house)}."
    if found.from_position:
        yield "It began from a position that the operator entered: compare it with your first mail."
    if game.trial:
        yield "This was a trial: the operator chose the first seed."
    lists = {
        "GM interventions": found.interventions,
        "Fixed dice": found.fixed_dice,
        "Warnings": found.warnings,
    }
    for heading, lines in lists.items():
        yield f"{heading}:" if lines else f"{heading}: none."
        yield from (f"  {line}" for line in lines)
    for number, seed in enumerate(game.seeds):
        source = "the ruling that announced it" if number else "your first mail"
        yield f"Seed:       {seed.seed}"
        yield f"Commitment: {seed.commitment} (compare with {source})"
    changed = "words have been removed from this copy's rulings, so it is not the one in your last mail"
    yield f"Last hash:  {game.last_hash} ({changed if game.redacted else 'compare with your last mail'})"
    but = ", but for the warnings above" if found.warnings else ""
    yield (
        f"Verified: {len(game.log)} entries are chained, {found.dice} dice follow from the seed, "
        f"and {found.actions} actions follow the rules{but}."
    )


@archive.command("review")
@click.argument("folder", metavar="DIR", type=_ARCHIVE)
@click.option("--json", "as_json", is_flag=True, help="For programs.")
def review_command(folder: Path, as_json: bool) -> None:
    """The captain's opinion of a finished game: chances, luck and costly choices. Needs no config."""
    game = read(folder)
    if not isinstance(game, FinishedRecord):
        raise OperatorError(
            f"{game.name} was still running when this record was made. Only a finished game is reviewed."
        )
    review = _review(verify(game).game)
    if as_json:
        click.echo(json.dumps(asdict(review)))
    else:
        click.echo("\n".join(map(printable, wording.in_full(review))))


def _review(game: FinishedRecord) -> Review:
    try:
        return review_of(entries_of(game))
    except Exception as error:  # such as a rule set that is larger than the captain's tables
        raise ArchiveError(f"The captain cannot review {game.name}: {error!r}.") from error


@archive.command("import")
@click.argument("folder", metavar="DIR", type=_ARCHIVE)
@click.option("--name", help="Its name here, if its own is taken.")
def import_command(folder: Path, name: str | None) -> None:
    """Verify a finished game, and keep it in this judge's database."""
    found = verify(read(folder))
    name = usable_name(found.game.name if name is None else name)
    with open_database(create=True).transaction() as session:
        row = import_game(session, found, name)
        # Kept, so that lists and standings need not replay the game.
        row.progress = progress.of(OpenGame(get_judge().context(session), row))
    for warning in found.warnings:
        click.echo(f"Warning: {printable(warning)}")
    game = found.game
    click.echo(f"Imported {name}, {outcome(game.result, game.variant)} in turn {game.turns}.")


@archive.command()
@click.argument("folder", metavar="[DIR]", type=_FOLDER, required=False)
def index(folder: Path | None) -> None:
    """Write a page that lists the archives in DIR, by default the judge's archive folder."""
    folder = folder or get_config().judge.archive
    if not folder.is_dir():
        raise OperatorError(f"There is no folder {folder}.")
    if (folder / RECORD).exists():
        raise OperatorError(f"{folder} is one game's archive. Name the folder that holds the games' folders.")
    with file_errors(f"write in {folder}"):
        for reason in write_index(folder):
            click.echo(f"Left out: {reason}", err=True)
    click.echo(f"Wrote {folder / PAGE}.")
