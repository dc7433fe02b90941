"""A game's last day: what puts it off, and stopping the game when it is over."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from adjudicator.judge.announcing import announce
from adjudicator.judge.open_game import GameRows, OpenGame
from adjudicator.judge.time import clock, progress
from adjudicator.rules.actions import Stop
from adjudicator.store.values import Span

_DAY = timedelta(days=1)
_LONGEST_DELAY = timedelta(days=60)


def of(game: GameRows) -> date | None:
    """The day that was set, and later by the days that the game has waited for players who were away."""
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
    """A running judge stops a game within minutes, so this is a wrong clock or a judge that was shut down."""
    return has_passed(game, game.now - _LONGEST_DELAY) and not game.row.awaits_ruling


def note_absences(game: OpenGame) -> None:
    """Goes by whom the game is seen to wait for, since whom it has asked is a secret.

    Absences that have yet to begin are noted too, in case the judge is not running when they do.
    """
    row = game.row
    if not row.options.last_day or game.position.result:
        return
    now = progress.of(game)
    absences = (absence for seat in now.awaited for absence in game.player(seat).attendance.away)
    waits = (
        Span(max(absence.start, now.since), absence.end) for absence in absences if absence.end > now.since
    )
    row.away_waits = tuple(dict.fromkeys((*clock.cut_short(row.away_waits, game.now), *waits)))


def stop_if_passed(game: OpenGame, when: datetime | None) -> None:
    """Ending a game publishes its secrets, so one whose last day is long past is left to its GM."""
    if has_passed(game, when) and not (game.position.result or game.row.frozen_at):
        note_absences(game)  # one may have been declared through another game
        if has_passed(game, when) and not is_long_past(game):
            _stop(game)


def _stop(game: OpenGame) -> None:
    """With an appeal open, play stops but the game does not end: the ruling may change the result."""
    row = game.row
    if not any(appeal.open for appeal in row.appeals):
        game.state = game.state.act(Stop(), "judge")
        return
    row.frozen_at, row.awaits_ruling = game.now, True
    text = "The last day is over, and an appeal is open. Play stops, and the game ends once the GM has ruled."
    announce(game, "The judge", text, "")


def after_ruling(game: OpenGame) -> None:
    """Ends the wait for the GM, who has closed the appeals or given the game more time."""
    row = game.row
    still_waits = any(appeal.open for appeal in row.appeals) and has_passed(game, game.now)
    if row.awaits_ruling and not (still_waits and row.frozen_at):
        row.pauses += (Span(row.frozen_at, game.now),) if row.frozen_at else ()
        row.frozen_at, row.awaits_ruling = None, False
        if has_passed(game, game.now) and not game.position.result:
            _stop(game)
