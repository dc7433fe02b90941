"""Reads days as people write them, such as "10 to 14 January" or "Friday"."""

import re
from datetime import date, timedelta

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_NUMBERS = {name: n for n, month in enumerate(_MONTHS, 1) for name in (month, month[:3], month[:4])}
_MONTH = rf"(?:{'|'.join(_NUMBERS)})\b"
_DAY = (
    rf"(?:the )?(?:({_MONTH})\.? (?:the )?)?(\d\d?)(?:st|nd|rd|th)?\b"
    rf"(?: (?:of )?({_MONTH}))?(?:,? (\d{{4}}))?"
)
_UNTIL = r"(?: (?:to|until|till|through|and) |,? (?:and )?back (?:on )?| ?[-\u2013] ?)"
_SPAN = re.compile(rf"\b{_DAY}{_UNTIL}{_DAY}", re.IGNORECASE)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
ONE_DAY = (
    rf"\d{{4}}-\d\d?-\d\d?|(?:(?:next |this )?(?:{'|'.join(_WEEKDAYS)}),? )?"
    rf"(?=(?:the )?(?:{_MONTH}|\d\d?(?:st|nd|rd|th|(?: of)? {_MONTH}))){_DAY}"
    rf"|(?:next |this )?(?:{'|'.join(_WEEKDAYS)})|tomorrow"
)


def full_date(day: str, today: date) -> str:
    """A match of `ONE_DAY` as year-month-day: the next such day. Whether there is one is not checked."""
    if re.match(r"\d{4}-", day := day.lower()):
        return day
    if not (found := re.search(_DAY, day)):
        name = day.split()[-1]
        ahead = (_WEEKDAYS.index(name) - today.weekday() - 1) % 7 if name in _WEEKDAYS else 0
        return str(today + timedelta(days=ahead + 1))
    number = int(found[2])
    month = _NUMBERS.get(found[1] or found[3] or "") or (today.month - (number > today.day)) % 12 + 1
    return f"{found[4] or today.year + ((month, number) < (today.month, today.day))}-{month}-{number}"


def with_full_dates(text: str, today: date) -> str:
    """With no year, it is the next such span that is not yet over."""
    return _SPAN.sub(lambda found: _span(found, today), text)


def _span(found: re.Match[str], today: date) -> str:
    months = [_NUMBERS.get((found[x] or found[x + 2] or "").lower(), 0) for x in (1, 5)]
    if not any(months) and re.search(r"\d(?:st|nd|rd|th)", found[0]):  # "from the 4th to the 9th"
        months[0] = (today.month - (int(found[2]) >= today.day)) % 12 + 1
        months[1] = (months[0] - (int(found[6]) >= int(found[2]))) % 12 + 1
    first, last = (months[0] or months[1], int(found[2])), (months[1] or months[0], int(found[6]))
    if first > last and not all(months):
        return found[0]
    year = today.year + (last < (today.month, today.day))
    year = int(found[8]) if found[8] else int(found[4]) + (first > last) if found[4] else year
    try:
        return f"{date(int(found[4] or year - (first > last)), *first)} to {date(year, *last)}"
    except ValueError:
        return found[0]
