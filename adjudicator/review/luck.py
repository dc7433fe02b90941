"""What the dice gave each seat: its chance after each throw, less the average over all possible throws."""

from collections import defaultdict
from dataclasses import astuple, replace
from math import comb
from operator import mul
from statistics import fmean

from adjudicator.captain.levels import QUICK
from adjudicator.captain.maneuvers import plan
from adjudicator.captain.stakes import Endings, Outcome
from adjudicator.captain.turns import roll_values
from adjudicator.captain.worlds import Worlds
from adjudicator.review.model import Luck
from adjudicator.rules import Game
from adjudicator.rules import events as e
from adjudicator.rules.battlelands import SIDES, Side
from adjudicator.rules.position import LAST_HALF, Battle


class LuckTally:
    """Dice that the GM fixed are left out, and so is a roll that a mulligan replaced."""

    def __init__(self) -> None:
        self._luck = defaultdict[str, Luck](Luck)
        self._last_roll = 0.0
        self._stakes: _Stakes | None = None

    def weigh(self, event: e.Event, game: Game) -> None:
        """`game` is the position before the event."""
        if isinstance(event, e.Rolled):
            gain = 0 if event.fixed else _gain_from_roll(game, event.value)
            self._luck[event.seat].movement += gain - event.mulligan * self._last_roll
            self._last_roll = gain
        elif isinstance(event, e.BattleBegan):
            self._stakes = _Stakes(game)
        elif isinstance(event, e.Struck) and not event.fixed:
            self._weigh_strike(event, game)

    def totals(self, game: Game) -> dict[str, Luck]:
        return {seat: Luck(*(round(x, 4) for x in astuple(self._luck[seat]))) for seat in game.seats}

    def _weigh_strike(self, strike: e.Struck, game: Game) -> None:
        assert self._stakes
        battle, dice, odds = game.fight, len(strike.rolls), (7 - strike.number) / 6
        hits, victim = sum(roll >= strike.number for roll in strike.rolls), battle.on(strike.target)
        striker, struck = self._luck[strike.seat], self._luck[game.engaged.opponent(strike.seat)]
        striker.hits += hits
        striker.expected_hits += dice * odds
        struck.hits_against += hits
        struck.expected_hits_against += dice * odds

        # Hits beyond the one that slays count for nothing here, although some could be carried.
        most = min(dice, victim.life)
        shares = [comb(dice, n) * odds**n * (1 - odds) ** (dice - n) for n in range(most)]
        shares.append(1 - sum(shares))
        others = tuple(x for x in battle.pieces if x is not victim)
        values = [
            self._stakes.values(replace(battle, pieces=(*others, replace(victim, hits=victim.hits + n))))
            for n in range(most + 1)
        ]
        for side, seat in game.engaged.seats.items():
            # Sorted, since the quick search is rough enough to think now and then that a miss is better.
            by_hits = sorted((x[side] for x in values), reverse=side == victim.side)
            self._luck[seat].battle += by_hits[min(hits, most)] - sum(map(mul, shares, by_hits))


def _gain_from_roll(game: Game, roll: int) -> float:
    values = roll_values(Worlds(game, game.mover, None, 1, confidence=0))
    return values[roll - 1] - fmean(values)


class _Stakes:
    """What a battle's endings are worth to its two seats, as it begins."""

    def __init__(self, game: Game) -> None:
        seats, legions = game.engaged.seats, game.engaged.legions
        self._endings = {x: Endings(Worlds(game, seats[x], None, 1, confidence=0)) for x in SIDES}
        self._aims = {side: endings.stakes() for side, endings in self._endings.items()}
        self._points = {x: game.rules.value_of(game.contents[legions[x]]) for x in SIDES}
        self._falls_with_titan = {x: not game.partners(seats[x]) for x in SIDES}

    def values(self, battle: Battle) -> dict[Side, float]:
        """Each side's chance of winning the game, if the strike phase ended now."""
        living = tuple(replace(x, moved=False, struck=False) for x in battle.pieces if not x.slain)
        after = replace(battle, pieces=living, half=battle.half + 1, stage="maneuver")
        own, enemy = after.active, battle.active
        stands = {side: self._stands(battle, side) for side in SIDES}
        if all(stands.values()) and battle.half < LAST_HALF:
            outcome = plan(after, self._aims[own], QUICK).outcome
        else:
            stands["attacker"] &= not stands["defender"]  # with both standing, its time has run out
            wins = [float(stands[side]) for side in (own, enemy)]
            outcome = Outcome(*wins, *wins)
        own_left = outcome.own_left * self._share_alive(after, own)
        enemy_left = outcome.enemy_left * self._share_alive(after, enemy)
        return {
            own: self._endings[own].value(Outcome(outcome.win, outcome.defeat, own_left, enemy_left)),
            enemy: self._endings[enemy].value(Outcome(outcome.defeat, outcome.win, enemy_left, own_left)),
        }

    def _stands(self, battle: Battle, side: Side) -> bool:
        pieces = battle.of(side)
        has_lost_titan = any(x.slain and x.name == "Titan" for x in pieces)
        return not (all(x.slain for x in pieces) or (has_lost_titan and self._falls_with_titan[side]))

    def _share_alive(self, battle: Battle, side: Side) -> float:
        return min(1, battle.rules.value_of(x.name for x in battle.of(side)) / self._points[side])
