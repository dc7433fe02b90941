"""News cut to a length that mail programs will show."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from adjudicator.reports.blocks import Block, Paragraph, Story
from adjudicator.reports.model import Report
from adjudicator.reports.news.summary import in_short
from adjudicator.reports.telling import Chapter, chapters

SHORT_STORY, LONGEST_NEWS = 45, 80
"""In lines. Past `LONGEST_NEWS`, older news is cut to its main events, unless the reader wants detail."""
_MOST_HIGHLIGHTS = 40


def length(story: Sequence[Chapter]) -> int:
    return sum(len(chapter.lines) + 1 for chapter in story)


def news_of(report: Report) -> list[Chapter]:
    """The news, as fully as its reader wants it. A long story gives up the dice of finished battles first."""
    if report.full_detail:
        return chapters(report.news, report.view.seat, report.view.rules, report.view.has_pairs)
    story = in_short(report)
    return story if length(story) <= SHORT_STORY else in_short(report, own_battles=False)


def is_cut(report: Report) -> bool:
    return len(report.news) > LONGEST_NEWS and length(news_of(report)) > LONGEST_NEWS


def told(story: Sequence[Chapter], room: int, turn: int) -> Iterator[Block]:
    """The latest chapters that fit into `room` lines, after the main events of those before them.

    `turn` is the present one, for news that names none.
    """
    cut = len(story)
    while cut and (room := room - length(story[cut - 1 : cut])) >= 0:
        cut -= 1
    if older := story[:cut]:
        turn = next((chapter.turn for chapter in story if chapter.turn), turn)
        first = older[0].turn or max(1, turn - 1)
        last = older[-1].turn or turn
        others = f", and so on up to turn {last}" if last > first else ""
        yield Paragraph(
            f"There is too much to tell in one mail, so up to log {older[-1].lines[-1].log} these are only "
            f"the main events. Send `history {first}` for all of turn {first}{others}."
        )
        yield Story(_highlights(older))
    if story[cut:]:
        yield Story(story[cut:])


def _highlights(older: Sequence[Chapter]) -> list[Chapter]:
    """The last few of the main events, and every ruling."""
    major = [(chapter, line) for chapter in older for line in chapter.lines if line.major]
    short: list[Chapter] = []
    for age, (chapter, line) in enumerate(major, -len(major)):
        if line.ruling or age >= -_MOST_HIGHLIGHTS:
            if not short or short[-1].turn != chapter.turn:
                title = f"Turn {chapter.turn}, in short" if chapter.turn else ""
                short.append(replace(chapter, title=title, lines=[]))
            short[-1].lines.append(line)
    return short
