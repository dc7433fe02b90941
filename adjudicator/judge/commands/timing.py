"""The GM's commands about time: extending, pausing, freezing, leave, and the clock's settings."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Any, assert_never

from adjudicator.durations import spell_duration
from adjudicator.judge.members import attendance
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.time import bank, clock, wording
from adjudicator.orders import gm
from adjudicator.rules import Refusal
from adjudicator.store.game_values import Span

Timing = gm.Extend | gm.Pause | gm.Resume | gm.Freeze | gm.SetClock | gm.SetBank | gm.GrantLeave

_LONGEST = timedelta(days=366)


def carry_out(game: OpenGame, order: Timing) -> str:
    """Returns the text of the ruling."""
    row, zone = game.row, game.row.options.timezone
    if game.position.result:
        raise Refusal("", "The game is over.")
    if isinstance(order, gm.Extend | gm.Pause) and not row.options.allowed:
        raise Refusal("", "This game has no deadlines. `freeze` stops play itself.")
    match order:
        case gm.Extend():
            if order.by > _LONGEST:
                raise Refusal("", "A deadline can be extended by a year at most.")
            row.extension += order.by  # the clock takes it once the rest of the mail has run
            return f"The present deadline is extended by {spell_duration(order.by)}."
        case gm.Pause():
            in_range = game.now.date() <= order.until <= (game.now + _LONGEST).date()
            if not in_range or (until := clock.midnight(order.until, zone)) <= game.now:
                raise Refusal("", "A pause has to end after today, and within a year.")
            row.pauses = (*clock.cut_short(row.pauses, game.now), Span(game.now, until))
            return f"The clock is paused until {clock.spell(until, zone)}."
        case gm.Freeze():
            if row.frozen_at:
                raise Refusal("", "The game is frozen already.")
            row.frozen_at = game.now
            return "The game is frozen: nobody plays, not even by a standing order, until it is resumed."
        case gm.Resume():
            return _resume(game)
        case gm.SetClock():
            return _set(game, order)
        case gm.SetBank():
            return _set_bank(game, order)
        case gm.GrantLeave():
            if game.player(order.seat) not in game.people_in_sight:
                raise Refusal("", f"No person plays {order.seat}.")
            attendance.grant(game.player(order.seat), game.now.year, order.days)
            return f"{order.seat} may be away for {order.days} more days in {game.now.year}."
    assert_never(order)


def _resume(game: OpenGame) -> str:
    row, frozen_at = game.row, game.row.frozen_at
    if not (frozen_at or clock.current(row.pauses, game.now)):
        raise Refusal("", "The game is not paused or frozen.")
    row.pauses, row.frozen_at = clock.cut_short(row.pauses, game.now), None
    if not frozen_at:
        return "The pause is over, and the clock runs again."
    row.pauses += (Span(frozen_at, game.now),)
    return "The game is no longer frozen, and play goes on."


def _set(game: OpenGame, order: gm.SetClock) -> str:
    old, value = game.row.options, order.value
    if isinstance(value, timedelta) and value > _LONGEST:
        raise Refusal("", "That can be a year at most.")
    if isinstance(value, date) and not game.now.date() <= value <= (game.now + 100 * _LONGEST).date():
        raise Refusal("", "The last day has to be today or later, and within a hundred years.")
    name = gm.CLOCK_SETTINGS[order.setting]
    change: dict[str, Any] = {name: bool(value) if isinstance(getattr(old, name), bool) else value}
    game.row.options = new = replace(old.with_deadline(old.allowed) if name == "allowed" else old, **change)
    if new.standbys != old.standbys:
        game.row.roll_called = False  # whoever has never answered is warned
        for member in game.players:
            attendance.note_offered(game, member, None)
            attendance.note_warning(member, None)
    if order.setting == "last day":
        game.row.away_waits = ()
    text = f"The clock is changed: {order.words()}."
    # Nobody should be found late under a rule that they had not been told.
    shorter = timedelta() < new.allowed < (old.allowed or timedelta.max)
    offers_sooner = new.standbys and (not old.standbys or new.misses < old.misses)
    counts_more = new.skip_weekends < old.skip_weekends or new.bank != old.bank
    if shorter or offers_sooner or counts_more or new.grace < old.grace or new.when_late != old.when_late:
        clock.restart(game)
        return f"{text} The present decision gets its whole time again."
    return text


def _set_bank(game: OpenGame, order: gm.SetBank) -> str:
    old = game.row.options
    if not order.bank and (not old.bank or order.increment or order.cap):
        raise Refusal(
            "", "A bank needs a time, such as 7 days." if old.bank else "This game has no time bank."
        )
    new = (
        old.with_bank(order.bank, order.increment, order.cap)
        if order.bank
        else old.with_deadline(old.allowed)
    )
    if fault := new.bank_fault():
        raise Refusal("", fault)
    game.row.options = new
    game.row.banks = bank.full(game) if new.bank else None
    clock.restart(game)
    afresh = "Every bank starts afresh." if new.bank else "The present decision gets its whole time again."
    return f"The clock is changed: {wording.in_short(new)}. {afresh}"
