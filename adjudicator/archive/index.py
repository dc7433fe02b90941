"""The page that lists a folder's archives, with the standings of their events.

What the page needs of each record is cached in a file beside the page, so only new or changed records are
read.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from adjudicator.archive.folders import write
from adjudicator.archive.pages import templates
from adjudicator.archive.record import (
    PAGE,
    RECORD,
    ArchiveError,
    FinishedRecord,
    RunningRecord,
    entries_of,
    read,
    scores_of,
)
from adjudicator.archive.standings import COLUMNS, Placing, standings

CACHE = ".index-3.json"
"""Raise its number when `Listing` or the template of a row changes."""


class Listing(NamedTuple):
    stamp: tuple[int, int]
    """The record's time and size."""
    fault: str = ""
    """Why the archive is left out of the list, if it is."""
    game: str = ""
    row: str = ""
    """HTML."""
    ended: float | None = None
    event: str = ""
    placings: tuple[Placing, ...] = ()


_LISTINGS = TypeAdapter(dict[str, Listing])


def write_index(folder: Path) -> list[str]:
    """Lists the archives directly inside a folder on its index.html. Returns why any were left out."""
    found = listings(folder)
    cached = {name: listing for name, listing in found.items() if not listing.fault and name.isprintable()}
    write(folder, {PAGE: index_page(found.values()), CACHE: _LISTINGS.dump_json(cached)})
    for outdated in set(folder.glob(".index-*.json")) - {folder / CACHE}:
        outdated.unlink()  # it would keep the name of a person who is forgotten
    return [listing.fault for listing in found.values() if listing.fault]


def listings(folder: Path) -> dict[str, Listing]:
    """By the name of each archive's folder."""
    cached: dict[str, Listing] = {}
    with suppress(OSError, ValueError):
        cached = _LISTINGS.validate_json((folder / CACHE).read_bytes())
    found = {}
    for record in sorted(folder.glob(f"*/{RECORD}")):
        with suppress(OSError):
            name, status = record.parent.name, record.stat()
            stamp = status.st_mtime_ns, status.st_size
            fresh = name in cached and cached[name].stamp == stamp
            found[name] = cached[name] if fresh else _listing(record.parent, stamp)
    return found


def index_page(games: Iterable[Listing]) -> bytes:
    """Running games come first, then those that ended last."""
    listed = sorted((x for x in games if not x.fault), key=lambda x: (x.ended is not None, -(x.ended or 0)))
    events: dict[str, list[Placing]] = {}
    for listing in listed:
        if listing.event and listing.placings:
            events.setdefault(listing.event, [])[:0] = listing.placings
    page = templates().get_template("archive/index.html.j2")
    tables = {
        event: [row[: len(COLUMNS)] for row in standings(placings)] for event, placings in events.items()
    }
    rows = "".join(x.row for x in listed)
    return page.render(rows=rows, events=tables, columns=COLUMNS).encode(errors="replace")


def _listing(folder: Path, stamp: tuple[int, int]) -> Listing:
    try:
        game = read(folder / RECORD)
        if isinstance(game, RunningRecord) and game.view:
            raise ArchiveError(f"{folder / RECORD} holds {game.view}'s secrets.")
    except ArchiveError as error:
        return Listing(stamp, str(error))
    row = templates().get_template("archive/index_row.html.j2").render(folder=folder.name, game=game)
    if not isinstance(game, FinishedRecord):
        return Listing(stamp, "", game.name, row)
    try:
        placings = _placings(game) if game.options.event and not game.void else ()
    except Exception:  # events trust their position, so a forged log can raise any exception
        return Listing(stamp, f"{folder / RECORD} cannot be replayed.")
    return Listing(stamp, "", game.name, row, game.ended.timestamp(), game.options.event, placings)


def _placings(game: FinishedRecord) -> tuple[Placing, ...]:
    people = {x.colour: x for x in game.seats if x.held_by == "person"}
    return tuple(
        Placing(people[seat].entrant, people[seat].name, game.name, seat, score)
        for seat, score in scores_of(entries_of(game), game.seats).items()
        if seat in people and people[seat].entrant
    )
