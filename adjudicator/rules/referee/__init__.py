"""Decides actions. This is the only part of the rules that needs every secret."""

from collections.abc import Iterable
from typing import TypeVar

from adjudicator.rules import events as e
from adjudicator.rules.actions import Action, SeatAction
from adjudicator.rules.dice import Dice, LoadedDice
from adjudicator.rules.position import Position
from adjudicator.rules.referee import corrections
from adjudicator.rules.referee.flow import advance
from adjudicator.rules.referee.play import RULES, Game, Play
from adjudicator.rules.referee.start import begin
from adjudicator.rules.refusal import Refusal

REVISION = 2
"""Raised whenever a fix makes `decide` give other events for an action that it accepted before."""

_WAITING_FOR = {
    "split": ("3", "split or roll"),
    "move": ("3", "move your legions"),
    "engage": ("6.1", "pick the next engagement"),
    "fight": ("6.2", "fight, flee, concede or propose terms"),
    "terms": ("6.3", "accept or reject the terms"),
    "maneuver": ("7.1", "maneuver"),
    "strike": ("7.4", "strike"),
    "strike_back": ("7.4", "strike back"),
    "carry": ("7.6", "carry your spare hits, if only with `carry none`"),
    "spoils": ("6.8", "take or decline what your win has earned"),
    "muster": ("8.1", "muster, if only with `muster none`"),
    "take": ("11.7", "say how many legions you take"),
    "give": ("11.7", "give legions to your partner"),
}

P = TypeVar("P", bound=Position)


def decide(game: Game, action: Action, dice: Dice, overruled: bool = False) -> list[e.Event] | Refusal:
    """What follows from an action, up to the next decision, or why it is illegal. `game` is not changed.

    No refusal depends on the dice. `overruled` is a GM's word that waivable rules do not hold this time.
    """
    play, rule = Play(game.copy(), dice, overruled), RULES[type(action)]
    try:
        _check_timing(game, action, rule.answers)
        rule.handler(play, action)
    except Refusal as refusal:
        # The action may also break a later rule that cannot be waived.
        if refusal.waivable and isinstance(decide(game, action, LoadedDice(1), overruled=True), Refusal):
            refusal.waivable = False
        return refusal
    advance(play)
    return play.events


def _check_timing(game: Game, action: Action, answers: tuple[str, ...]) -> None:
    if not game.question:
        raise Refusal("9.4", "The game is over.")
    if not isinstance(action, SeatAction):
        return
    if action.seat not in game.seats or game.seats[action.seat].out:
        raise Refusal("9.1", f"{action.seat} is not in the game.")
    if answers and game.question.seat != action.seat:
        raise Refusal("3", "The game is not waiting for you.")
    if answers and game.question.kind not in answers:
        rule, what = _WAITING_FOR[game.question.kind]
        raise Refusal(rule, f"That cannot be done now. The game waits for you to {what}.")


def evolve(position: P, event: e.Event) -> P:
    """The position after an event. The one given is not changed."""
    return replay([event], position)


def replay(events: Iterable[e.Event], position: P) -> P:
    """The position after several events. A game's whole log is replayed onto `Game()`."""
    position = position.copy()
    for event in events:
        event.apply(position)
    return position
