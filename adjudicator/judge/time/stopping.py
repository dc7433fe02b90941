"""Stops a game whose last day is over, and reopens one that a wrong clock has stopped."""

from datetime import datetime, timedelta

from adjudicator.judge.announcing import announce
from adjudicator.judge.commands import resigning
from adjudicator.judge.commands.rewinding import rewind
from adjudicator.judge.members import delivery
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.time import clock
from adjudicator.judge.time.last_day import has_passed, is_long_past, note_absences
from adjudicator.log import line_of_play
from adjudicator.orders.gm import Rewind
from adjudicator.rules.actions import Stop
from adjudicator.store import gaps
from adjudicator.store.game_values import Span

WAIT_AFTER_RESTORE = timedelta(days=3)
"""A restore may have lost a later last day, an appeal or an absence. This is the time to give them again.
Play goes on meanwhile. After a gap in the clock it stops instead, since the last day is most likely over."""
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
    row = game.row
    if reason := _reason_to_wait(game):
        row.frozen_at, row.awaits_ruling = game.now, True
        announce(game, "The judge", reason, "")
        delivery.lead_with(game.gm, "The last day is over")
        return
    resigning.end_waits(game, game_is_ending=True)
    if not game.position.result:
        game.state = game.state.act(Stop(), "judge")


def _reason_to_wait(game: OpenGame) -> str:
    """Why play stops at the last day without the game's ending, if it does."""
    row = game.row
    if any(appeal.open for appeal in row.appeals):
        return "The last day is over, and an appeal is open. Play stops; the game ends once the GM has ruled."
    has_waited = row.frozen_at and game.now >= row.frozen_at + gaps.TIME_TO_NOTICE
    if gaps.is_recent(game.session, game.now) and not has_waited:
        return (
            f"By the judge's clock it is {clock.spell(game.now, row.options.timezone)}, and the last day is "
            "over. But the judge had not run for days, so its clock may be wrong: if so, tell the operator. "
            f"Play stops, and the game ends in {gaps.TIME_TO_NOTICE.days} days, or by the GM's `end game`."
        )
    return ""


def reopen_if_early(game: OpenGame) -> None:
    """The players have seen every legion by now, so the GM decides whether they play on."""
    was_stopped = game.position.result and game.position.result.reason == "stopped"
    if not (was_stopped and game.row.options.last_day) or has_passed(game, game.now):
        return
    for entry in line_of_play(game.entries()):
        if entry.action == Stop() and entry.source == "judge" and entry.at > game.now:
            rewind(game, Rewind(entry.log, reason="the judge's clock was wrong"), "The judge")
            game.row.frozen_at = game.now
            for member in (*game.people_in_sight, game.gm):
                delivery.tell(member, _STOPPED_EARLY, "Stopped by a wrong clock")
            delivery.tell(game.gm, _WHAT_THE_GM_CAN_DO)


def after_ruling(game: OpenGame) -> None:
    """Ends a game that waited at its last day once it need not, or unfreezes it if it has more time."""
    row = game.row
    if row.awaits_ruling and not (row.frozen_at and has_passed(game, game.now) and _reason_to_wait(game)):
        row.pauses += (Span(row.frozen_at, game.now),) if row.frozen_at else ()
        row.awaits_ruling = False
        if has_passed(game, game.now) and not game.position.result:
            _stop(game)
        elif not game.position.result:
            row.frozen_at = None
            announce(game, "The judge", "The last day is yet to come, so play goes on.", "")
