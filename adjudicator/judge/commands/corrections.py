"""The GM's corrections of a position: the action that each one is, and who is told what."""

from adjudicator.orders import gm
from adjudicator.rules import Position
from adjudicator.rules import actions as a
from adjudicator.rules.variants import VARIANTS

_OnLegions = gm.PlaceLegion | gm.Add | gm.Remove | gm.CreateLegion | gm.Disband | gm.Correct
_InBattle = gm.PlaceCharacter | gm.Hits | gm.RemoveAt | gm.Slay
OnPosition = _OnLegions | _InBattle | gm.Score | gm.Dice | gm.Eliminate | gm.EndGame


def action_and_ruling(order: OnPosition, variant: str) -> tuple[a.Correction, str]:
    match order:
        case gm.Correct():
            return _action(order), "What one seat's legions hold is corrected, in private."
        case gm.Dice():
            return a.FixDice(order.rolls), f"The next roll is fixed: {order.words()}."
        case gm.Eliminate() if not VARIANTS[variant].eliminates:
            text = f"{order.seat} is taken from its player. The captain plays it on (rule 11.8)."
            return a.Eliminate(order.seat), text
        case gm.Eliminate():
            return a.Eliminate(order.seat), f"{order.seat} is put out of the game."
        case gm.EndGame() if order.seats:
            how, seats = "as a draw between" if order.draw else "as a win for", " and ".join(order.seats)
            return a.Stop(order.draw, order.seats), f"The game is ended {how} {seats}."
        case gm.EndGame():
            return a.Stop(order.draw), f"The game is ended{' as a draw' if order.draw else ', by rule 9.6'}."
    return _action(order), f"The position is corrected: {order.words()}."


def _action(order: _OnLegions | _InBattle | gm.Score) -> a.Correction:
    match order:
        case gm.PlaceLegion():
            return a.PlaceLegion(order.legion, order.land)
        case gm.Add():
            return a.AddCharacter(order.legion, order.character)
        case gm.Remove():
            return a.RemoveCharacter(order.legion, order.character)
        case gm.CreateLegion():
            return a.CreateLegion(order.legion, order.land, order.characters)
        case gm.Disband():
            return a.DisbandLegion(order.legion)
        case gm.Correct():
            return a.CorrectLegions(order.contents)
        case gm.PlaceCharacter():
            return a.PlacePiece(order.origin, order.to)
        case gm.Hits():
            return a.SetHits(order.hex, order.hits)
        case gm.RemoveAt():
            return a.RemovePiece(order.hex, order.character)
        case gm.Slay():
            return a.SlayPiece(order.hex, order.character)
        case gm.Score():
            return a.SetScore(order.seat, order.points)


def public_words(order: gm.Command) -> str:
    return "correct (in private)" if isinstance(order, gm.Correct) else order.words()


def private_part(p: Position, order: gm.Command) -> tuple[str, str]:
    """The part of a ruling that only one seat is told, and that seat."""
    if isinstance(order, gm.Correct) and (legion := p.legions.get(order.contents[0][0])):
        return f"It was `{order.words()}`.", legion.seat
    return "", ""
