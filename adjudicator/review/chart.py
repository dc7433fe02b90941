"""Each seat's chance through the game, with every legion known, and the moments at which it changed most."""

from adjudicator.captain.worlds import chances
from adjudicator.log import Entry
from adjudicator.review.model import MARGIN_OF_ERROR, Moment, TurningPoint
from adjudicator.review.stretches import Stretch
from adjudicator.rules import Game
from adjudicator.rules import events as e
from adjudicator.rules.actions import Correction

_TURNING_POINTS = 5
_LEAST_SWING = 3 * MARGIN_OF_ERROR


class Chart:
    def __init__(self) -> None:
        self.moments: list[Moment] = []
        self._swings: list[TurningPoint] = []
        self._stretch = Stretch()

    def follow(self, event: e.Event, game: Game, log: int) -> None:
        """`game` is the position after the event."""
        self._stretch.note(event, game, log)
        if isinstance(event, e.GameEnded):
            self._add(game, log, self._shares(game))
        elif _is_a_moment(event, game) and _is_open(game):
            self._add(game, log, chances(game))

    def end_entry(self, entry: Entry, game: Game) -> None:
        """A correction gets a moment of its own, so that no player's move is credited with it."""
        if isinstance(entry.action, Correction) and self._stretch.corrected and _is_open(game):
            self._add(game, entry.log_after, chances(game))

    def turning_points(self) -> list[TurningPoint]:
        largest = sorted(self._swings, key=lambda x: -abs(x.after - x.before))[:_TURNING_POINTS]
        return sorted(largest, key=lambda x: x.log)

    def _add(self, game: Game, log: int, exact: dict[str, float]) -> None:
        now, stretch = {seat: round(chance, 4) for seat, chance in exact.items()}, self._stretch
        if self.moments:
            last = self.moments[-1]
            # Of two seats that change alike, as in a game of two, the one that gains is named.
            seat = max(now, key=lambda x: abs(now[x] - last.chances[x] + 0.001))
            if abs(now[seat] - last.chances[seat]) >= _LEAST_SWING:
                change = seat, last.chances[seat], now[seat]
                self._swings.append(TurningPoint(stretch.log or log, last.turn, stretch.text(), *change))
        self.moments.append(Moment(log, game.turn, now))
        self._stretch = Stretch(game.mover)

    def _shares(self, game: Game) -> dict[str, float]:
        """Of a game that was stopped or awarded, the chances are left as they stood on the board."""
        assert game.result
        last = self.moments[-1].chances
        if game.result.reason in ("stopped", "awarded"):
            return last
        left = [seat for seat in last if not game.seats[seat].out] or [seat for seat in last if last[seat]]
        sharing = game.result.winners or game.result.drawn or left
        teams = [team for team in game.teams if not set(team).isdisjoint(sharing)]
        return {seat: any(seat in team for team in teams) / len(teams) for seat in last}


def _is_a_moment(event: e.Event, game: Game) -> bool:
    """The captain judges best at the start of a turn. Within one, only each engagement is set apart."""
    if isinstance(event, e.MovesEnded | e.EngagementClosed):
        return bool(game.engagements())
    return isinstance(event, e.TurnBegan)


def _is_open(game: Game) -> bool:
    """Whether the game goes on, with no engagement half settled."""
    teams = sum(any(game.seats[seat].has_titan for seat in team) for team in game.teams)
    return teams > 1 and not (game.result or game.engagement)
