"""Files that go with a report."""

from collections.abc import Iterator

from adjudicator.fog import News, View
from adjudicator.mail import Attachment
from adjudicator.orders import gm
from adjudicator.reports.model import Report
from adjudicator.reports.news.story import is_cut
from adjudicator.reports.telling import chapters

LONG_STORY = 200
"""In lines. A longer story may be shortened in the report, so it is attached whole."""
STORY_FILE = "story.txt"


def position_files(report: Report) -> list[Attachment]:
    """The answer to `peek position` as a file, since the report's line wrapping would spoil it."""
    answers = report.receipt.answers if report.receipt else ()
    texts = dict.fromkeys(x.text for x in answers if x.title == gm.Peek(position=True).words())
    return [Attachment(f"{report.game}.toml", text.encode(), "text/plain; charset=utf-8") for text in texts]


def whole_story(report: Report) -> Attachment | None:
    """All that a report tells, uncut, if that is a lot."""
    stories = {x.title: x.story for x in (report.receipt.answers if report.receipt else ()) if x.story}
    if report.full_detail or is_cut(report):
        stories["What happened"] = report.news
    lines = [line for title, news in stories.items() for line in _lines(title, news, report.view)]
    if len(lines) <= LONG_STORY:
        return None
    return Attachment(STORY_FILE, "\n".join([*lines, ""]).encode(), "text/plain; charset=utf-8")


def _lines(title: str, news: News, view: View) -> Iterator[str]:
    if story := chapters(news, view.seat, view.rules):
        yield f"\n=== {title} ==="
    for chapter in story:
        yield f"\n{chapter.title}"
        yield from (f"  [{line.log}] {line.text}" for line in chapter.lines)
