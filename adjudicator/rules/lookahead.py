"""Positions that have not come yet, imagined from one seat's view and so without touching a secret."""

from dataclasses import fields, replace

from adjudicator.rules.actions import SeatAction
from adjudicator.rules.dice import LoadedDice
from adjudicator.rules.events import Asked, TurnBegan
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import LAST_HALF, Battle, Position
from adjudicator.rules.referee import Game, P, decide, replay
from adjudicator.rules.refusal import Refusal


def imagine(view: Position) -> Game:
    """A game that holds what the view does and no more, in which its seat's orders can be tried."""
    game = Game(**{field.name: getattr(view, field.name) for field in fields(Game)}).copy()
    game.turn_limit = None  # scoring a stopped game would look into every legion
    game.fixed_dice = ()  # the GM fixed them for the next real throw, which may be another seat's
    return game


def at_next_turn(game: P, seat: str) -> P:
    """The start of a seat's next turn, if nothing were to happen before it."""
    order = list(game.seats)
    turn = game.turn + (order.index(seat) <= order.index(game.mover))
    later = replay([TurnBegan(turn, seat), Asked((seat,), seat, "split")], game)
    later.engagement = later.battle = None
    return later


def after(view: P, action: SeatAction, face: int = 1, overruled: bool = False) -> P:
    """The position after an action, if every die showed `face`. Raises the `Refusal` of an illegal one."""
    game = imagine(view)
    # An action may run on into another seat's play and look at its legions, so unknown legions are empty.
    game.contents = dict.fromkeys(game.legions, ()) | game.contents
    events = decide(game, action, LoadedDice(face), overruled)
    if isinstance(events, Refusal):
        raise events
    later = replay(events, view)
    if later.question and later.question.seat != action.seat:
        later.question = None  # as in a view, which cannot say what another seat may do
    return later


def next_maneuver(battle: Battle) -> Battle | None:
    """The maneuver of the side that is striking back, should its strikes slay nobody."""
    living = tuple(replace(piece, moved=False, struck=False) for piece in battle.pieces if not piece.slain)
    if battle.stage != "strike_back" or battle.half == LAST_HALF or len({x.side for x in living}) < 2:
        return None
    return replace(battle, pieces=living, half=battle.half + 1, stage="maneuver", spare_hits=0, carry_to=())


def moved(battle: Battle, piece: Piece, hex: str) -> Battle:
    pieces = list(battle.pieces)
    pieces[pieces.index(piece)] = replace(piece, hex=hex, moved=True)
    return replace(battle, pieces=tuple(pieces))


def joined(battle: Battle, name: str) -> tuple[Battle, Piece]:
    """The battle with a summoned or mustered character waiting outside, and that character."""
    piece = Piece(battle.active, name, battle.rules.power_of(name), newcomer=True)
    return replace(battle, pieces=(*battle.pieces, piece)), piece
