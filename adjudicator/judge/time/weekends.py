"""The weekends of a game that leaves them out."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from adjudicator.store.game_values import Span

_DAY = timedelta(days=1)
_SATURDAY = 5


def between(start: datetime, end: datetime, zone: str) -> list[Span]:
    """From Saturday's first moment to Monday's. A weekend that `start` falls in is included."""
    local = ZoneInfo(zone)
    day = start.astimezone(local).date()
    first = day + (_SATURDAY - day.weekday()) * _DAY
    saturdays = (first + 7 * week * _DAY for week in range((end - start).days // 7 + 2))
    return [
        Span(*(datetime.combine(x, time(), local).astimezone(UTC) for x in (saturday, saturday + 2 * _DAY)))
        for saturday in saturdays
    ]


def earlier(end: datetime, by: timedelta, zone: str) -> datetime:
    """So much time before `end`, not counting weekends."""
    start = end - by
    for weekend in reversed(between(end - 2 * by - 7 * _DAY, end, zone)):
        if start < weekend.end and weekend.start < end:
            start -= min(weekend.end, end) - weekend.start
    return start
