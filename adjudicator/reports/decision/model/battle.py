"""Newcomers, maneuvers and strikes."""

from typing import NamedTuple

from adjudicator.fog import View
from adjudicator.reports.decision.model import Situation
from adjudicator.reports.decision.model.engagement import titan_warning
from adjudicator.reports.wording import label
from adjudicator.rules import options, striking, threats
from adjudicator.rules.lookahead import joined, moved
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import LAST_HALF, Battle
from adjudicator.rules.striking import Blow, Modifier


class Strike(NamedTuple):
    """One way to strike or shoot one target."""

    target: Piece
    blow: Blow
    modifiers: list[Modifier]
    declared: bool
    """Whether the strike is weaker than the normal one, so that more hits can carry."""

    @property
    def reasons(self) -> str:
        """To follow the number needed: " (+1 up a wall)". Empty on open ground."""
        words = [f"{_change(x)} {x.why}" for x in self.modifiers]
        return f" ({', '.join(words)})" if words else ""

    @property
    def odds(self) -> str:
        """The chance of a kill in words, never rounded to a certainty."""
        if self.blow.dice < self.target.life:
            return "no chance to kill"
        chance = self.blow.chance(self.target.life)
        percent = "under 1%" if chance < 0.01 else "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"
        return f"{percent} to kill"


def _change(x: Modifier) -> str:
    return f"{x.dice:+} {'die' if abs(x.dice) == 1 else 'dice'}" if x.dice else f"{x.number:+}"


def strikes(battle: Battle) -> dict[Piece, list[Strike]]:
    """For each character that has yet to strike. On each target, the normal strike comes first."""
    return {
        battle.on(hex): [
            Strike(battle.on(target), blow, [], True) if n else _normal(battle, hex, target, blow)
            for target, blows in targets.items()
            for n, blow in enumerate(blows)
        ]
        for hex, targets in options.strikes(battle).items()
    }


def strikes_after_moving(battle: Battle, piece: Piece) -> dict[str, list[Strike]]:
    """The normal strikes from each hex on which a character could end its maneuver."""
    return {
        hex: [_normal(moved(battle, piece, hex), hex, target, blow) for target, blow in blows.items()]
        for hex, blows in threats.aims(battle, piece).items()
    }


def _normal(battle: Battle, hex: str, target: str, blow: Blow) -> Strike:
    modifiers = striking.modifiers(battle.land, battle.pieces, battle.on(hex), battle.on(target))
    return Strike(battle.on(target), blow, modifiers or [], False)


def dangers(now: Situation, battle: Battle) -> dict[str, str]:
    """By hex, which enemies could get at each of the seat's characters in their next half-round."""
    found = {}
    for hex, danger in sorted(threats.in_battle(battle, battle.acting).items()) if now.hints else ():
        ways = {"reached": danger.strikers, "shot": danger.shooters}
        words = [f"{how} by {', '.join(dict.fromkeys(map(label, by)))}" for how, by in ways.items() if by]
        found[hex] = "; ".join(words)
    return found


def last_round_warning(view: View) -> str:
    if view.fight.round != LAST_HALF // 2:
        return ""
    if view.engaged.seats["attacker"] != view.seat:
        return "This is the last round. An attacker that has not won by its end dies."
    loss = (titan_warning(view) or "Your legion dies.").removeprefix("Your ")
    return f"This is the last round. Unless you have won by its end, your {loss}"


def way_in(now: Situation, name: str) -> str:
    """For a summoned or mustered character that would join the battle."""
    if not (now.view.battle and now.hints):
        return ""
    hexes = options.reach(*joined(now.view.battle, name))
    return f"can enter at {' '.join(hexes)}" if hexes else "has no way in as things stand"
