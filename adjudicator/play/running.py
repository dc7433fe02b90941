"""Plays on until the game needs a person."""

from collections.abc import Callable

from adjudicator.play import plans
from adjudicator.play.automatic import captains_step, next_step
from adjudicator.play.delegating import waits_for_captain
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
        if ahead.late_for and not ahead.late_for.startswith(state.view(seat).turn_moment):
            state = state.with_ahead(seat, late_for="")
    return state


def play_captains(state: State, level: str, time_is_up: Callable[[], bool]) -> State:
    """Like `play_on`, with the captain's moves too. Never stops halfway through a person's decision."""
    state = play_on(state)
    while (question := state.game.question) and waits_for_captain(state):
        state = play_on(state.act(*captains_step(state, question.seat, level)))
        if time_is_up() and not (state.log.steps and state.is_playing(question.seat)):
            break
    return state


def stand_in(state: State, seat: str, missed_before: bool) -> tuple[State, str]:
    """Hands the captain the turn or half-round that a player is late with. Also returns that in words.

    One who has not written since the last miss would hold up every half-round, so the captain gets them all.
    """
    view = state.view(seat)
    assert view.question
    if view.question.kind in ("terms", "take", "give"):
        rest, words = "", "made that one decision"
    elif view.is_fighting(seat) and view.question.kind != "spoils" and not missed_before:
        rest, words = view.half_round_moment, "plays this half-round"
    else:
        rest, words = view.turn_moment, "plays the rest of this turn"
    return state.with_ahead(seat, late=view.moment, late_for=rest), words


def take_back(state: State, seat: str) -> State:
    """A late player who has written is asked again from the next decision on."""
    return state.with_ahead(seat, late_for="") if state.ahead[seat].late_for else state
