"""What a GET can fetch: the page's own files, and the public copies of finished games."""

import mimetypes
from functools import cache
from importlib.resources import files
from pathlib import Path

from sqlmodel import col, select
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, HTMLResponse, Response

from adjudicator.archive.folders import PUBLIC
from adjudicator.archive.index import Listing, index_page, listings
from adjudicator.archive.record import PAGE, RECORD
from adjudicator.judge.judge import Judge
from adjudicator.store import Database
from adjudicator.store.games import GameRow

# A replay is one file with its script inside. In the sandbox it can neither read nor post as the player.
_ARCHIVE = {
    "Content-Security-Policy": "sandbox allow-scripts; default-src 'none'; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
}


@cache
def _own_files() -> dict[str, bytes]:
    folders = {name: files("adjudicator.templates") / name for name in ("board", "page")}
    return {f"{name}/{x.name}": x.read_bytes() for name, folder in folders.items() for x in folder.iterdir()}


def own_file(name: str) -> Response:
    if name not in _own_files():
        raise HTTPException(404)
    return Response(_own_files()[name], media_type=mimetypes.guess_type(name)[0])


def archive_file(folder: Path, name: str) -> Response:
    if not (name in (PAGE, RECORD) and (folder / name).is_file()):
        raise HTTPException(404)
    return FileResponse(folder / name, headers=_ARCHIVE)


class Archives:
    def __init__(self, folder: Path, database: Database, judge: Judge) -> None:
        self._folder, self._database, self._judge = folder / PUBLIC, database, judge

    def index(self) -> Response:
        return HTMLResponse(index_page(self._finished().values()), headers=_ARCHIVE)

    def file(self, game: str, name: str) -> Response:
        if game not in self._finished():
            raise HTTPException(404)
        return archive_file(self._folder / game, name)

    def _finished(self) -> dict[str, Listing]:
        """The database decides, since the folder is written a little later than a game changes."""
        with self._database.reading() as session:
            if not self._judge.context(session).public_archives:
                raise HTTPException(404)
            over = select(col(GameRow.name), col(GameRow.options)).where(
                col(GameRow.status).in_(["ended", "imported"])
            )
            games = dict(session.exec(over).all())
        # Standings that lacked some of an event's games would be wrong.
        incomplete = {options.event for options in games.values() if not options.public}
        return {
            name: listing._replace(placings=()) if listing.event in incomplete else listing
            for name, listing in listings(self._folder).items()
            if name in games and games[name].public
        }
