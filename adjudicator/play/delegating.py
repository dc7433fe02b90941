"""Which questions are left to the captain."""

from adjudicator.orders.ahead import ALL
from adjudicator.play.ahead import PRESENT_BATTLE
from adjudicator.play.state import State


def waits_for_captain(state: State) -> bool:
    """Whether the open question is the captain's: for its own seat, a late player or `auto battle`."""
    game = state.game
    if not game.question:
        return False
    seat = game.question.seat
    ahead, moment = state.ahead[seat], state.moment(seat)
    if not state.is_playing(seat) or state.is_late(seat):
        return True
    in_battle = game.battle and game.question.kind in ("maneuver", "strike", "strike_back", "carry")
    if not in_battle or game.engaged.terms or moment in (ahead.must_ask, ahead.by_hand):
        return False
    return is_delegated(state, seat)


def is_delegated(state: State, seat: str) -> bool:
    """Whether `auto battle` covers the seat's present engagement."""
    engaged, battles = state.game.engaged, state.ahead[seat].standing.battles
    legion = engaged.legions[engaged.side_of(seat)]
    return next((battles[x] for x in (PRESENT_BATTLE, legion, ALL) if x in battles), False)
