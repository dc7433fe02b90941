"""The replay page, one file that needs nothing else."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pydantic import TypeAdapter

from adjudicator.archive.frames import ALL, PUBLIC, Film, Step
from adjudicator.archive.record import PAGE, FinishedRecord, Happening, Record
from adjudicator.archive.scoring import outcome
from adjudicator.drawing.art import art
from adjudicator.review import wording
from adjudicator.review.model import Review
from adjudicator.rules.variants import VARIANTS

_BOARD = "dom shapes pictures trails masterboard battleland motion overview zoom board facts"
BOARD_MODULES = tuple(f"board/{name}" for name in _BOARD.split())
_MODULES = (*BOARD_MODULES, *(f"archive/{name}" for name in ("film", "panels", "review", "controls")))
"""The replay page's JavaScript, each module after those that it imports."""
_REVIEW = re.compile(r'<script id="review-data" type="application/json">([^<]*)</script>')


@cache
def joined(modules: tuple[str, ...]) -> Markup:
    """The modules as one script, since a page that is opened from a file cannot load modules."""
    sources = (files("adjudicator.templates").joinpath(f"{name}.js").read_text("utf-8") for name in modules)
    return Markup(re.sub(r"(?m)^(import|export \{) .*\n|^export ", "", "\n".join(sources)))


@cache
def templates() -> Environment:
    pages = Environment(
        loader=PackageLoader("adjudicator.templates", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    pages.globals |= {"variants": VARIANTS, "outcome": outcome}
    return pages


def review_in(folder: Path) -> Review | None:
    """The review on an archive's page, so that the page can be written again without the wait for one."""
    with suppress(OSError, ValueError):
        if found := _REVIEW.search((folder / PAGE).read_text("utf-8")):
            return TypeAdapter(Review).validate_json(found[1])
    return None


def replay_page(game: Record, happenings: Sequence[Happening], review: Review | None = None) -> bytes:
    """A review is shown only if the game is over and has not gone on since the review was made."""
    if not (isinstance(game, FinishedRecord) and review and review.entries == len(game.log)):
        review = None
    if isinstance(game, FinishedRecord):
        views = [ALL, PUBLIC, *(player.colour for player in game.seats)]
    else:
        views = [game.view, PUBLIC] if game.view else [PUBLIC]
    film = Film(happenings, views, game.options.deduction)
    replay = {
        "views": views,
        "seats": list(film.position.seats),
        "partners": {seat: film.position.partners(seat) for seat in film.position.seats},
        "totals": [asdict(totals) for totals in film.totals],
        "steps": TypeAdapter(list[Step]).dump_python(film.steps, exclude_defaults=True),
        "art": art(film.position.rules, film.terrains),
    }
    page = templates().get_template("archive/replay.html.j2")
    pairs = [team for team in film.position.teams if len(team) > 1]
    reviewed = {"review": review, "review_data": review and asdict(review), "words": wording}
    return page.render(game=game, replay=replay, pairs=pairs, script=joined(_MODULES), **reviewed).encode()
