"""An action as the order that brings it about."""

from dataclasses import astuple

from adjudicator.orders import anytime
from adjudicator.orders import play as o
from adjudicator.rules import Piece
from adjudicator.rules import actions as a


def order_for(action: a.SeatAction) -> o.PlayOrder | anytime.Resign:  # noqa: C901 - one flat table
    """
    >>> str(order_for(a.Move("Red", "Rd01", 42, "left")))
    'move Rd01 to 42 side left'
    """
    match action:
        case a.Split():
            return o.Split(action.parent, action.characters, action.child)
        case a.Move():
            return o.Move(action.legion, action.land, action.side)
        case a.Teleport():
            return o.Teleport(action.legion, action.land, action.lord, action.side)
        case a.Muster():
            return o.Muster(action.legion, action.character or o.NONE, next(iter(action.shown or ()), None))
        case a.Enter():
            return o.Enter(action.character, (action.hex,))
        case a.Step():
            return o.BattleMove(action.origin, action.hex)
        case a.Abandon():
            return o.Abandon((action.character,))
        case a.Strike():
            return o.Strike(action.hex, (action.target,), action.number, action.dice)
        case a.Carry():
            return o.Carry((action.target,))
        case a.Summon():
            return o.Summon(action.character, action.donor)
        case a.Reinforce():
            return o.Reinforce(action.character, next(iter(action.shown or ()), None))
        case a.Acquire():
            return o.Acquire((action.character,))
        case a.Decline():
            return o.DECLINING[action.what]
        case a.EndMoves() | a.EndManeuver() | a.EndStrikes():
            return o.Done()
        case a.Resign():
            return anytime.Resign()
    # Any other action has an order of the same name, with the same fields after the seat.
    order: o.PlayOrder = getattr(o, type(action).__name__)(*astuple(action)[1:])
    return order


def piece_move(piece: Piece, hex: str) -> o.PieceMove:
    return o.BattleMove(piece.hex, hex) if piece.hex else o.Enter(piece.name, (hex,))
