"""A scripted player's orders: the captain's choices, from that seat's view, as a person would type them."""

from collections.abc import Iterator
from dataclasses import dataclass

from adjudicator import captain
from adjudicator.fog import Knowledge, View
from adjudicator.orders import Order
from adjudicator.orders import play as o
from adjudicator.orders.from_action import order_for
from adjudicator.rules import Game, options
from adjudicator.rules import actions as a
from adjudicator.rules.lookahead import after, imagine

_BLIND = a.Roll | a.Mulligan | a.Engage | a.Flee | a.Concede | a.Accept | a.Reject | a.Take | a.Give
"""After one of these, a player cannot know what comes next."""
_ONE_MAIL = {"fight": ("maneuver", "strike"), "maneuver": ("strike",), "move": ("engage", "muster")}
"""The later questions that can be answered along with each."""


@dataclass(frozen=True)
class Scribe:
    view: View
    knowledge: Knowledge
    secret: int

    def orders(self, strikes: bool = True) -> list[str]:
        """One mail's answer to the open decision. Without `strikes`, those are left to `auto strike`."""
        game = imagine(self.view)
        if game.question and game.question.kind == "carry":
            return [str(_order(game, self._choose(game)))]
        return [str(order) for order, _ in self.steps(game, 1, strikes)]

    def _choose(self, game: Game) -> a.SeatAction:
        return captain.choose(
            View(**vars(game), seat=self.view.seat), self.secret, self.knowledge, quick=True
        )

    def steps(self, game: Game, face: int, strikes: bool = True) -> Iterator[tuple[Order, Game]]:
        """Each order with the position before it, supposing that every strike misses."""
        assert game.question
        seat, first, half = game.question.seat, game.question.kind, game.battle.half if game.battle else 1
        kinds = {first, *_ONE_MAIL.get(first, ())} - (set() if strikes else {"strike"}) | {first}
        while game.question and game.question.seat == seat and game.question.kind in kinds:
            if game.battle and game.battle.half != half:
                return
            action = self._choose(game)
            yield _order(game, action), game
            if isinstance(action, _BLIND):
                return
            game = after(game, action, face)


def _order(game: Game, action: a.SeatAction) -> Order:
    """A strike also names its other targets and its carries, so that it holds whatever the dice do."""
    if not isinstance(action, a.Strike):
        return order_for(action)
    aims = options.strikes(game.fight)[action.hex]
    targets = action.target, *(hex for hex in aims if hex != action.target)
    blow = next(blow for blow in aims[action.target] if blow.fits(action.dice, action.number))
    return o.Strike(action.hex, targets, action.number, action.dice, blow.carry_to or None)
