"""Time banks: whose is running, and what a decision adds. `clock` measures the time that is used.

Others can work a bank out from its deadlines, so nothing here looks at which question is open. A muster or
terms, which are asked in secret, neither start a bank nor add to one: the game looks as if the player who
is seen to be on move were still thinking.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import timedelta

from adjudicator.judge.open_game import OpenGame
from adjudicator.log import Entry
from adjudicator.rules import events as e
from adjudicator.store.game_values import Banks, GameOptions


def cap(options: GameOptions) -> timedelta:
    return max(options.bank_cap, options.bank)


def full(game: OpenGame) -> Banks:
    left = {member.seat: game.row.options.bank for member in game.players}
    return Banks(left, _running(game), game.now, game.state.view().log)


def has_moved_on(game: OpenGame, banks: Banks) -> bool:
    return (banks.log, banks.running) != (game.state.view().log, _running(game))


def after(game: OpenGame, banks: Banks, used: timedelta) -> Banks:
    """The banks as of now: `used` comes out of the one that ran, and each new decision adds to its seat's."""
    options, left = game.row.options, dict(banks.left)
    if banks.running:
        left[banks.running] = max(left[banks.running] - used, timedelta())
    for seat in _decisions(game.state.log.new_entries, banks.log):
        # The GM's `extend` may have filled a bank past its cap.
        left[seat] = max(left[seat], min(left[seat] + options.increment, cap(options)))
    return Banks(left, _running(game), game.now, game.state.view().log)


def with_time(banks: Banks, seat: str, left: timedelta) -> Banks:
    return replace(banks, left=banks.left | {seat: left})


def _running(game: OpenGame) -> str:
    """The seat that is on move. Empty if it may be either of two, or if that seat gets no mail."""
    view = game.state.view()
    engagement, seat = view.engagement, view.mover
    if view.result or not all(view.legions_of(x.name) for x in view.seats.values() if not x.out):
        return ""
    if view.battle:
        # Who strikes back follows from the battle alone, though the others see it only with the first die.
        seat = view.engaged.seats[game.position.fight.acting]
    elif engagement and not engagement.resolved:
        seat = engagement.seats["defender"]
    elif engagement and engagement.legions["defender"] in view.legions:
        return ""  # whether the defender is offered spoils is a secret
    return "" if game.player(seat).delivery.bounced else seat


def _decisions(entries: Iterable[Entry], after_log: int) -> Iterator[str]:
    """The seat of each split, move, defence and half-round that has begun, even if nobody was asked."""
    for entry in entries:
        public = (event for event in entry.events if isinstance(event, e.Public))
        for log, event in enumerate(public, entry.log + 1):
            if log > after_log and isinstance(event, e.TurnBegan | e.Rolled | e.ManeuverBegan):
                yield event.seat
            elif log > after_log and isinstance(event, e.Engaged):
                yield event.defender
