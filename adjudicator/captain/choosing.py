"""Hands each kind of question to the part of the captain that answers it."""

import hashlib
from collections.abc import Mapping
from typing import Any

from adjudicator.captain import engagements, maneuvers, recruiting, splits, strikes, turns
from adjudicator.captain.levels import EASY, FULL, QUICK, Level
from adjudicator.captain.worlds import Worlds
from adjudicator.fog import Knowledge, View
from adjudicator.rules import options
from adjudicator.rules.actions import Acquire, Decline, EndStrikes, SeatAction, Split, Take

_OPENING_SECRECY, _SECRECY = 0.02, 0.002
"""The chance of winning that it may give up, so that nobody can be sure what a split took."""


def choose(
    view: View,
    secret: int,
    knowledge: Knowledge | None = None,
    standing_in: bool = False,
    *,
    quick: bool = False,
    easy: bool = False,
) -> SeatAction:
    """The next action of the seat that is being asked. It is legal, and the same for the same arguments.

    `secret` varies the splits. `knowledge` is what the seat has deduced about other legions. A captain that
    is `standing_in` for a person concedes nothing, accepts no terms, and attacks with the Titan's legion only
    if no other move is legal. The `quick` captain searches less, and the `easy` one also makes slips.
    """
    if not view.question:
        raise ValueError("The game is not waiting for this seat.")
    seat, level = view.question.seat, EASY if easy else QUICK if quick else FULL
    match "terms" if _is_offered_terms(view, seat) else view.question.kind:
        case "strike" | "strike_back" | "carry":
            return strikes.choose_strike(view) or EndStrikes(seat)
        case "take":
            return Take(seat, options.takes(view, seat)[-1])
        case "give":
            return splits.give(view, seat)
        case "spoils" if angels := options.acquisitions(view):
            return Acquire(seat, next(iter(angels)))
    worlds = Worlds(view, seat, knowledge, level.deals)
    if values := values_of(worlds, level, standing_in):
        return _best(values, view, secret, level)
    if view.question.kind == "engage":
        return engagements.engage(worlds)
    return maneuvers.maneuver(worlds, level) if view.battle else Decline(seat, "acquire")


def _is_offered_terms(view: View, seat: str) -> bool:
    terms = view.engagement and view.engagement.terms
    return bool(
        terms and terms.by != seat and view.question and view.question.kind in ("fight", "terms", "maneuver")
    )


def values_of(worlds: Worlds, level: Level, standing_in: bool = False) -> Mapping[Any, float]:
    """The chance of winning the game after each action that is worth a look. Empty for a battle's steps."""
    view = worlds.view
    assert isinstance(view, View) and view.question
    match "terms" if _is_offered_terms(view, worlds.seat) else view.question.kind:
        case "split":
            return splits.split_values(worlds, level)
        case "move":
            return turns.move_values(worlds, level, standing_in)
        case "fight":
            return engagements.defence_values(worlds, standing_in)
        case "terms":
            return engagements.terms_values(worlds, standing_in)
        case "maneuver" | "spoils":
            return recruiting.newcomer_values(worlds)
        case "muster":
            return recruiting.muster_values(worlds)
    return {}


def _best(values: Mapping[SeatAction, float], view: View, secret: int, level: Level) -> SeatAction:
    def noise(action: SeatAction) -> float:
        """From -0.5 to 0.5. Nobody can work it out without the secret."""
        return (
            int.from_bytes(hashlib.sha256(repr((secret, view.turn, action)).encode()).digest()[:4]) / 2**32
            - 0.5
        )

    def merit(action: SeatAction) -> float:
        secrecy = isinstance(action, Split) * (_SECRECY if view.turn > 1 else _OPENING_SECRECY)
        spread = max(level.slips, secrecy)
        return values[action] + (spread and spread * noise(action))

    return max(values, key=merit)
