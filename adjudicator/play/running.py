"""Plays on until the game needs a person."""

from collections.abc import Callable

from adjudicator.play import plans
from adjudicator.play.automatic import captains_step, next_step, waits_for_captain
from adjudicator.play.state import State


def play_on(state: State) -> State:
    """Takes every step that needs neither a person nor the captain's slow thinking."""
    while True:
        if plans.is_due(state):
            state = plans.run_plan(state)
        elif step := next_step(state):
            state = state.act(*step)
        else:
            break
    for seat, ahead in state.ahead.items():
        # Otherwise the captain would play for the seat again after a rewind to that moment.
        if ahead.late and ahead.late != state.moment(seat):
            state = state.with_ahead(seat, late="")
    return state


def play_captains(state: State, quick: bool, time_is_up: Callable[[], bool]) -> State:
    """Like `play_on`, with the captain's moves too. Never stops halfway through a person's decision."""
    state = play_on(state)
    while (question := state.game.question) and waits_for_captain(state):
        state = play_on(state.act(*captains_step(state, question.seat, quick)))
        if time_is_up() and not (state.log.steps and state.is_playing(question.seat)):
            break
    return state


def stand_in(state: State, seat: str) -> State:
    """Hands the captain the one decision that a player is late with."""
    return state.with_ahead(seat, late=state.moment(seat))
