"""The present time, and lengths of time as people write and read them."""

import re
from datetime import UTC, datetime, timedelta

_MINUTES = {"w": 7 * 1440, "d": 1440, "h": 60, "m": 1}
_DURATION = re.compile(r"([0-9]{1,4}) ?(w|weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?)")


def utc_now() -> datetime:
    return datetime.now(UTC)


def parse_duration(text: str) -> timedelta | None:
    """The time that "3d", "12 hours" or the like stands for. None if the text is no such thing."""
    found = _DURATION.fullmatch(text.strip().lower())
    return timedelta(minutes=int(found[1]) * _MINUTES[found[2][0]]) if found else None


def parse_duration_or_off(text: str) -> timedelta | None:
    return timedelta() if text.strip().lower() in ("0", "off", "none") else parse_duration(text)


def spell_duration(span: timedelta) -> str:
    """To the minute, in the largest unit that fits exactly: "3 days", "36 hours"."""
    minutes = round(span / timedelta(minutes=1))
    unit = next(unit for unit in ("day", "hour", "minute") if minutes % _MINUTES[unit[0]] == 0)
    count = minutes // _MINUTES[unit[0]]
    return f"{count} {unit}{'' if count == 1 else 's'}"
