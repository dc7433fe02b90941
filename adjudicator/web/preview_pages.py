"""A form's command goes to a preview, which has an address of its own. Its button alone carries it out."""

from typing import cast, get_args

from starlette.responses import RedirectResponse, Response

from adjudicator.judge.by_page import previews
from adjudicator.judge.open_game import Context
from adjudicator.rules import Refusal
from adjudicator.store.people import Person
from adjudicator.store.previews import Command, Preview, Scope
from adjudicator.web import club_pages
from adjudicator.web.requests import Trouble
from adjudicator.web.visit import Visit

_WORDS = ("words1", "words2", "words3")
"""The fields that complete a form's `command`."""
_GONE = "The judge has no such preview of yours. It keeps one for a day."


def make(context: Context, visit: Visit, person: Person, query: str = "") -> Response:
    is_change = "token" in visit.request.path_params
    origin = _named(context, visit, person).origin if is_change else visit.request.scope["path"]
    try:
        return _to(visit, previews.make(context, person, _command(visit), origin.removeprefix("/")), query)
    except Refusal as refusal:
        raise Trouble(429, "busy", refusal.text) from None


def page(context: Context, visit: Visit, person: Person) -> Response:
    preview, query = _named(context, visit, person), visit.request.query_params
    return club_pages.show(
        context,
        visit,
        person,
        "preview",
        preview=preview,
        has_changed="changed" in query,
        was_edited="edited" in query,
        earlier=previews.same_just_run(context, preview),
    )


def carry_out(context: Context, visit: Visit, person: Person) -> Response:
    shown = _named(context, visit, person)
    if visit.field("only_preview"):
        return make(context, visit, person)
    if visit.field("scope") and _command(visit) != shown.command:
        return make(context, visit, person, "?edited")
    try:
        preview = previews.carry_out(context, person, shown)
    except Refusal as refusal:
        raise Trouble(429, "busy", refusal.text) from None
    return _to(visit, preview, "" if preview is shown else "?changed")


def _named(context: Context, visit: Visit, person: Person) -> Preview:
    if not (preview := previews.find(context, person, visit.request.path_params["token"])):
        raise Trouble(404, "unfit", _GONE)
    return preview


def _to(visit: Visit, preview: Preview, query: str = "") -> Response:
    return RedirectResponse(f"{visit.public.root}preview/{preview.token}{query}", 303)


def _command(visit: Visit) -> Command:
    if visit.field("scope") not in get_args(Scope):
        raise Trouble(400, "unfit", "The judge cannot read that form.")
    words = (" ".join(visit.field(name).split()) for name in _WORDS)
    return Command(
        cast(Scope, visit.field("scope")),
        visit.field("game"),
        " ".join(filter(None, (_lines(visit.field("command")), *words))),
        " ".join(visit.field("reason").split()),
        _lines(visit.field("letter")),
        visit.field("matter"),
    )


def _lines(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.strip().splitlines())
