"""Hands each kind of question to the part of the captain that answers it."""

from adjudicator.captain import engagements, maneuvers, moves, recruiting, splits, strikes
from adjudicator.captain.outlook import Outlook
from adjudicator.captain.weights import FULL, QUICK, Level
from adjudicator.fog import Knowledge, View
from adjudicator.rules import options
from adjudicator.rules.actions import EndStrikes, SeatAction, Take


def choose(
    view: View,
    secret: int,
    knowledge: Knowledge | None = None,
    standing_in: bool = False,
    *,
    quick: bool = False,
) -> SeatAction:
    """The next action of the seat that is being asked. It is legal, and the same for the same arguments.

    `secret` varies the splits. `knowledge` is what the seat has deduced about other legions. A captain that
    is `standing_in` for a person concedes nothing, accepts no terms, and attacks with the Titan's legion only
    if no other move is legal. The `quick` captain searches less, for tests and suggestions.
    """
    return choose_at(QUICK if quick else FULL, view, secret, knowledge, standing_in)


def choose_at(
    level: Level, view: View, secret: int, knowledge: Knowledge | None, standing_in: bool = False
) -> SeatAction:
    if not view.question:
        raise ValueError("The game is not waiting for this seat.")
    seat = view.question.seat
    outlook = Outlook(view, seat, knowledge, level)
    if view.engagement and view.engagement.terms and view.engagement.terms.by != seat:
        return engagements.answer_terms(outlook, standing_in)
    match view.question.kind:
        case "split":
            return splits.split_or_roll(outlook, secret)
        case "move":
            return moves.move(outlook, standing_in)
        case "engage":
            return engagements.engage(outlook)
        case "fight" | "terms":
            return engagements.fight_or_flee(outlook, standing_in)
        case "maneuver":
            return recruiting.newcomer(outlook) or maneuvers.maneuver(view, seat, level)
        case "strike" | "strike_back" | "carry":
            return strikes.choose_strike(view) or EndStrikes(seat)
        case "spoils":
            return recruiting.spoils(outlook)
        case "muster":
            return recruiting.muster(outlook)
        case "take":
            return Take(seat, options.takes(view, seat)[-1])
        case "give":
            return splits.give(view, seat)
