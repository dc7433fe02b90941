"""Whom to strike, how hard, and where spare hits go."""

from functools import cache

from adjudicator.captain._engine import lib
from adjudicator.captain.tables import tables_of
from adjudicator.fog import View
from adjudicator.rules import options
from adjudicator.rules.actions import Carry, Strike
from adjudicator.rules.pieces import Piece, in_contact
from adjudicator.rules.position import Battle
from adjudicator.rules.striking import Blow

_TITAN = 110
"""What an enemy Titan counts for, in points."""
_SURE_DEATH = 10**6
"""Sixths of a hit."""


def choose_strike(view: View, owed_only: bool = False) -> Strike | Carry | None:
    """The seat's next strike or carry, or None if it has none. `owed_only` leaves out rangestrikes."""
    battle = view.battle
    if not battle or battle.stage == "maneuver" or view.engaged.seats[battle.acting] != view.seat:
        return None
    if carries := options.carries(battle):
        targets = _Targets(battle)
        return Carry(view.seat, max(carries, key=lambda hex: targets.harm(hex, battle.spare_hits)))
    strikes = options.owed_strikes(battle) if owed_only else options.strikes(battle)
    if not strikes:
        return None
    # Strikers with fewest targets go first, so that the others see what is left to do.
    striker = min(strikes, key=lambda hex: (len(strikes[hex]), -battle.on(hex).power, hex))
    aims = [(target, blow) for target, blows in strikes[striker].items() for blow in blows]
    target, blow = aims[0]
    if aims[1:]:
        targets, others = _Targets(battle), [x for hex, x in strikes.items() if hex != striker]
        target, blow = max(aims, key=lambda aim: targets.merit(aim[0], aim[1], others))
    if blow == strikes[striker][target][0]:
        return Strike(view.seat, striker, target)
    return Strike(view.seat, striker, target, blow.dice, blow.number)


def preferences(battle: Battle) -> dict[str, list[str]]:
    """Every striker in turn with its targets, the best first, for orders written before any die is rolled."""
    strikes, targets = options.strikes(battle), _Targets(battle)
    waiting = sorted(strikes, key=lambda hex: (len(strikes[hex]), -battle.on(hex).power, hex))
    ranked = {}
    for striker in waiting:
        aims, others = strikes[striker], [x for hex, x in strikes.items() if hex != striker]
        merits = {hex: targets.merit(hex, aims[hex][0], others) if len(aims) > 1 else 0 for hex in aims}
        ranked[striker] = best, *_ = sorted(aims, key=merits.__getitem__, reverse=True)
        strikes[striker] = {best: aims[best]}
    return ranked


class _Targets:
    """What harm to each enemy is worth."""

    def __init__(self, battle: Battle) -> None:
        self.pieces = {x.hex: x for x in battle.pieces if x.side != battle.acting and not x.slain}
        self.worths = {hex: _worth(battle, x) for hex, x in self.pieces.items()}

    def harm(self, hex: str, hits: int, to_come: int = 0) -> float:
        """The worth of `hits` on a hex, plus that of later strikes whose mean is `to_come` sixths."""
        x = self.pieces[hex]
        share: float = lib.harm_of(x.power, x.life, _SURE_DEATH)
        if (left := x.life - hits) > 0:
            share += lib.harm_of(x.power, left, to_come) - lib.harm_of(x.power, left, _SURE_DEATH)
        return self.worths[hex] * share

    def merit(self, target: str, blow: Blow, others: list[dict[str, list[Blow]]]) -> float:
        """The expected harm of the rest of the strike phase, if this blow is struck next."""
        life, merit = self.pieces[target].life, 0.0
        for hits, chance in enumerate(_hit_distribution(blow.dice, blow.number)):
            if chance > 0.002:
                done = {target: hits}
                if hits > life and blow.carry_to:
                    done[max(blow.carry_to, key=lambda hex: self.harm(hex, hits - life))] = hits - life
                merit += chance * self._after(done, others)
        return merit

    def _after(self, done: dict[str, int], others: list[dict[str, list[Blow]]]) -> float:
        aimed = dict.fromkeys(self.pieces, 0)
        harms = {hex: self.harm(hex, done.get(hex, 0)) for hex in aimed}
        for aims in others:
            then = {x: self.harm(x, done.get(x, 0), aimed[x] + _sixths(aims[x][0])) for x in aims}
            hex = max(then, key=lambda x: then[x] - harms[x])
            aimed[hex], harms[hex] = aimed[hex] + _sixths(aims[hex][0]), then[hex]
        return sum(harms.values())


def _worth(battle: Battle, piece: Piece) -> float:
    if piece.name == "Titan":
        return _TITAN
    at_our_titan = any(x.name == "Titan" for x in in_contact(battle.land, battle.pieces, piece))
    # Might alone would undervalue weak characters, which pin and screen as well as strong ones.
    worth = 10 * tables_of(battle.rules).might[piece.name] + battle.rules.value_of([piece.name]) / 2
    return 2 * worth if at_our_titan else worth


def _sixths(blow: Blow) -> int:
    return blow.dice * (7 - blow.number)


@cache
def _hit_distribution(dice: int, number: int) -> list[float]:
    """The chance of each number of hits."""
    blow = Blow(dice, number)
    return [blow.chance(hits) - blow.chance(hits + 1) for hits in range(dice + 1)]
