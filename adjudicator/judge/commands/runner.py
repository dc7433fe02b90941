"""What the runners of a player's orders and of the GM's share: checkpoints, and going back to them."""

from collections.abc import Sequence

from adjudicator.judge.open_game import OpenGame
from adjudicator.orders import Order


class GameRunner:
    def __init__(self, game: OpenGame, outer: "GameRunner | None" = None) -> None:
        """`outer` is the runner of the GM's command that these orders are a part of."""
        self.game, self.points = game, 0
        self.preview: bool = bool(outer and outer.preview)
        self._outer = outer
        self._start = self._kept = game.checkpoint()

    def keep(self) -> None:
        self._kept = self.game.checkpoint()
        if self._outer:
            self._outer.keep()

    def pass_point(self) -> None:
        self.points += 1
        if self._outer:
            self._outer.points += 1
        self.keep()

    def go_back(self, not_run: Sequence[Order]) -> None:
        self.game.go_back(self._kept)
