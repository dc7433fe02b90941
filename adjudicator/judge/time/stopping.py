"""Stops a game whose last day is over, and reopens one that a wrong clock has stopped."""

from datetime import datetime, timedelta

from adjudicator.judge.announcing import announce
from adjudicator.judge.commands import resigning
from adjudicator.judge.commands.rewinding import rewind
from adjudicator.judge.members import delivery
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.time.last_day import has_passed, is_long_past, note_absences
from adjudicator.log import line_of_play
from adjudicator.orders.gm import Rewind
from adjudicator.rules.actions import Stop
from adjudicator.store.values import Span

WAIT_AFTER_RESTORE = timedelta(days=3)
"""A restore may have lost a later last day, an appeal or an absence. This is the time to give them again."""
_STOPPED_EARLY = (
    "The judge's clock was ahead, and stopped this game before its last day. That result does not count, "
    "and the game is frozen until the GM rules."
)
_WHAT_THE_GM_CAN_DO = (
    "Every player has been sent the archive, which shows all legions. `resume because we play on` lets the "
    "game go on to its last day, and `end game because all legions are known` scores it as it stands."
)


def stop_if_passed(game: OpenGame, when: datetime | None) -> None:
    """Ending a game publishes its secrets, so one whose last day is long past is left to its GM."""
    if game.row.restored_at and game.now < game.row.restored_at + WAIT_AFTER_RESTORE:
        return
    if has_passed(game, when) and not (game.position.result or game.row.frozen_at):
        note_absences(game)  # an absence may have been declared through another game
        if has_passed(game, when) and not is_long_past(game):
            _stop(game)


def _stop(game: OpenGame) -> None:
    """With an appeal open, play stops but the game does not end: the ruling may change the result."""
    row = game.row
    if not any(appeal.open for appeal in row.appeals):
        resigning.end_waits(game, game_is_ending=True)
        if not game.position.result:
            game.state = game.state.act(Stop(), "judge")
        return
    row.frozen_at, row.awaits_ruling = game.now, True
    text = "The last day is over, and an appeal is open. Play stops, and the game ends once the GM has ruled."
    announce(game, "The judge", text, "")


def reopen_if_early(game: OpenGame) -> None:
    """The players have seen every legion by now, so the GM decides whether they play on."""
    if not game.position.result or not game.row.options.last_day or has_passed(game, game.now):
        return
    for entry in line_of_play(game.entries()):
        if entry.action == Stop() and entry.source == "judge" and entry.at > game.now:
            rewind(game, Rewind(entry.log, reason="the judge's clock was wrong"), "The judge")
            game.row.frozen_at = game.now
            for member in (*game.people_in_sight, game.gm):
                delivery.tell(member, _STOPPED_EARLY, "Stopped by a wrong clock")
            delivery.tell(game.gm, _WHAT_THE_GM_CAN_DO)


def after_ruling(game: OpenGame) -> None:
    """Unfreezes a game that waited for a ruling, once the GM has closed the appeals or given it more time."""
    row = game.row
    still_waits = any(appeal.open for appeal in row.appeals) and has_passed(game, game.now)
    if row.awaits_ruling and not (still_waits and row.frozen_at):
        row.pauses += (Span(row.frozen_at, game.now),) if row.frozen_at else ()
        row.frozen_at, row.awaits_ruling = None, False
        if has_passed(game, game.now) and not game.position.result:
            _stop(game)
