"""Turns reports into letters, through the templates."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PackageLoader,
    StrictUndefined,
    select_autoescape,
)

from adjudicator.fog import Knowledge, View
from adjudicator.reply_marker import MARKER
from adjudicator.reports import layout
from adjudicator.reports.blocks import Block, Image, Section, Sheet
from adjudicator.reports.filters import FILTERS
from adjudicator.reports.model import Letter, Report
from adjudicator.reports.news import head
from adjudicator.reports.wording import result_in_words

MAX_HTML = 80_000
"""Gmail clips a message at 102 KB, and quoted-printable can add a tenth."""
_STORY_LINES = 640


class Reporter:
    """A template in the `overrides` folder is used in place of the built-in one of the same name."""

    def __init__(self, overrides: Path | None = None) -> None:
        built_in = PackageLoader("adjudicator.templates", "")
        self._templates = Environment(
            loader=ChoiceLoader([FileSystemLoader(overrides), built_in]) if overrides else built_in,
            autoescape=select_autoescape(["html.j2"]),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        self._templates.filters.update(FILTERS)
        self._templates.globals["marker"] = MARKER

    def report(self, report: Report) -> Letter:
        page = layout.Layout(report)
        subject = head.subject(report, page.gravest)
        top = {"game": report.game, "subject": subject, "head": head.head(report), "key": report.key}
        room = _STORY_LINES
        while report.html and room:
            sections = page.sections(room)
            html = self._render("report.html.j2", **top, sections=sections)
            if len(html.encode()) <= MAX_HTML:
                text = self._render("report.txt.j2", **top, sections=sections)
                images = {x.cid: x.png for part in sections for x in part.blocks if isinstance(x, Image)}
                return Letter(subject, text, html, images, _only_sheet(sections))
            room = room * 3 // 4 if room > 20 else 0
        # If people's own words alone make the HTML too long, the mail is sent as text only, uncut.
        sections = page.sections(_STORY_LINES)
        text = self._render("report.txt.j2", **top, sections=sections)
        return Letter(subject, text, sheet=_only_sheet(sections))

    def notice(self, subject: str, paragraphs: Sequence[str], key: str = "") -> Letter:
        """A plain mail that shows no game."""
        text = self._render("notice.txt.j2", paragraphs=paragraphs, key=key)
        return Letter(" ".join(subject.split()), text)

    def position(self, game: str, view: View, knowledge: Knowledge | None, places: str = "") -> str:
        """The position as text, with every legion whose contents the view holds."""
        scene = [result_in_words(view.result), places] if view.result else head.state_of_play(view)
        title = f"{head.title(game, view)}, log {view.log}."
        sections = layout.position(view, knowledge)
        return self._render("position.txt.j2", title=title, scene=scene, sections=sections)

    def text(self, blocks: Iterable[Block]) -> str:
        """As a report's text part would show them."""
        parts = [Section("answer", "", tuple(blocks))]
        return self._render("position.txt.j2", title="", scene=(), sections=parts).strip()

    def _render(self, template: str, **values: object) -> str:
        return self._templates.get_template(template).render(values)


def _only_sheet(sections: Sequence[Section]) -> tuple[str, ...]:
    """The order sheet, unless the report also hands lines back, which a player may call "the sheet" too."""
    sheets = [block for part in sections for block in part.blocks if isinstance(block, Sheet)]
    return tuple(sheets[0].lines) if [x.title for x in sheets] == [layout.SHEET] else ()
