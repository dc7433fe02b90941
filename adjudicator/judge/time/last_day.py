"""A game's last day: the day that was set, and the absences that put it off."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from adjudicator.judge.open_game import GameRows, OpenGame
from adjudicator.judge.time import clock, progress
from adjudicator.store.game_values import Span

_DAY = timedelta(days=1)
_LONGEST_DELAY = timedelta(days=60)


def of(game: GameRows) -> date | None:
    """The day that was set, put off by the days that the game has waited for players who were away."""
    row, zone = game.row, game.row.options.timezone
    if not row.options.last_day:
        return None
    length = clock.midnight(row.options.last_day + _DAY, zone) - row.created_at
    end = clock.run_for(row.created_at, length, row.away_waits)
    return (end - timedelta.resolution).astimezone(ZoneInfo(zone)).date()


def end_of(game: GameRows) -> datetime | None:
    day = of(game)
    return clock.midnight(day + _DAY, game.row.options.timezone) if day else None


def has_passed(game: GameRows, when: datetime | None) -> bool:
    end = end_of(game)
    return bool(end and when and end <= when)


def is_long_past(game: GameRows) -> bool:
    """Whether the last day is so long past that the machine's clock is wrong or the judge was shut down."""
    return has_passed(game, game.now - _LONGEST_DELAY) and not game.row.awaits_ruling


def note_absences(game: OpenGame) -> None:
    """Notes the absences of the seats that the game is seen to wait for. Which seat is asked is a secret.

    Absences that have yet to begin are noted too, in case the judge is not running when they do.
    """
    row = game.row
    if not row.options.last_day or game.position.result:
        return
    now = progress.of(game)
    absences = (absence for seat in now.awaited for absence in game.player(seat).attendance.away)
    waits = (Span(max(x.start, now.since), x.end) for x in absences if x.end > now.since)
    row.away_waits = tuple(dict.fromkeys((*clock.cut_short(row.away_waits, game.now), *waits)))
