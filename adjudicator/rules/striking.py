"""Strikes, rangestrikes and carries (H4 to H6)."""

from collections.abc import Collection
from itertools import product
from math import comb
from typing import NamedTuple

from adjudicator.rules.battlelands import Battleland, steps_between
from adjudicator.rules.pieces import Piece, in_contact
from adjudicator.rules.sight import lines_from


class Blow(NamedTuple):
    """One way to strike one target."""

    dice: int
    number: int
    ranged: bool = False
    carry_to: tuple[str, ...] = ()

    def fits(self, dice: int | None, number: int | None) -> bool:
        return dice in (None, self.dice) and number in (None, self.number)

    def chance(self, hits: int) -> float:
        """The chance of at least this many hits."""
        p = (7 - self.number) / 6
        return sum(comb(self.dice, n) * p**n * (1 - p) ** (self.dice - n) for n in range(hits, self.dice + 1))


def targets(land: Battleland, pieces: Collection[Piece], striker: Piece, may_shoot: bool) -> dict[str, Blow]:
    """The normal strike on each enemy that a piece may strike or shoot, by hex. `blows` adds the carries."""
    if touching := in_contact(land, pieces, striker):
        return {enemy.hex: normal_strike(land, striker, enemy) for enemy in touching if not enemy.slain}
    if not (may_shoot and striker.hex and land.rules.characters[striker.name].rangestrikes):
        return {}
    occupied = {piece.hex for piece in pieces}
    return {
        enemy.hex: shot
        for enemy in pieces
        if enemy.side != striker.side and enemy.hex and not enemy.slain
        if (shot := _shot(land, occupied, striker, enemy))
    }


def blows(land: Battleland, pieces: Collection[Piece], striker: Piece, target: Piece) -> list[Blow]:
    """The normal strike on a target in contact, then each weaker one worth declaring (H5)."""
    normal = normal_strike(land, striker, target)
    if normal.dice <= target.life:  # no hit could be left to carry
        return [normal]
    up_dune = land.up(striker.hex, target.hex) == "dune"
    others = {
        enemy.hex: normal_strike(land, striker, enemy)
        for enemy in in_contact(land, pieces, striker)
        if enemy.hex != target.hex and not enemy.slain
        if up_dune or land.up(striker.hex, enemy.hex) != "dune"
    }
    # Any group's weakest strike is set by two of its members: one for the dice and one for the number.
    weaker = {
        (min(normal.dice, a.dice, b.dice), max(normal.number, a.number, b.number))
        for a, b in product(others.values(), repeat=2)
    }
    strengths = {(normal.dice, normal.number)} | {(dice, n) for dice, n in weaker if dice > target.life}

    def carry_to(dice: int, number: int) -> tuple[str, ...]:
        return tuple(
            sorted(hex for hex, blow in others.items() if blow.dice >= dice and blow.number <= number)
        )

    return [
        Blow(dice, number, carry_to=carry_to(dice, number))
        for dice, number in sorted(strengths, key=lambda strength: (-strength[0], strength[1]))
    ]


def normal_strike(land: Battleland, striker: Piece, target: Piece) -> Blow:
    native = land.rules.characters[striker.name].native
    down, up = land.down(striker.hex, target.hex), land.up(striker.hex, target.hex)
    dice = _volcano_dice(land, striker) + striker.power
    dice += {"slope": 1, "dune": 2}[down] if down and down in native else 0
    dice -= up == "dune" and up not in native
    number = _plain_number(land, striker, target) + _sheltered(land, striker, target)
    number += land.ground[striker.hex] == "bramble" and "bramble" not in native
    number += (up == "slope" and up not in native) + (up == "wall") - (down == "wall")
    return Blow(dice, min(number, 6))


def _shot(land: Battleland, occupied: set[str], shooter: Piece, target: Piece) -> Blow | None:
    character = land.rules.characters[shooter.name]
    distance = steps_between(shooter.hex, target.hex) + 1
    if distance > character.skill:
        return None
    number = _plain_number(land, shooter, target)
    if not character.magic:
        lines = lines_from(land, shooter.hex).get(target.hex, ())
        hindrances = [
            line.walls + (0 if "bramble" in character.native else line.brambles)
            for line in lines
            if line.blockers.isdisjoint(occupied)
        ]
        if target.name in land.rules.lords or not hindrances:
            return None
        number += min(hindrances) + (distance == 4) + _sheltered(land, shooter, target)
        number += _at_home(land, target, "volcano")
    return Blow(shooter.power // 2 + _volcano_dice(land, shooter), min(number, 6), ranged=True)


def _plain_number(land: Battleland, striker: Piece, target: Piece) -> int:
    return 4 + land.rules.characters[target.name].skill - land.rules.characters[striker.name].skill


def _at_home(land: Battleland, piece: Piece, ground: str) -> bool:
    return land.ground[piece.hex] == ground and ground in land.rules.characters[piece.name].native


def _sheltered(land: Battleland, striker: Piece, target: Piece) -> bool:
    return _at_home(land, target, "bramble") and "bramble" not in land.rules.characters[striker.name].native


def _volcano_dice(land: Battleland, striker: Piece) -> int:
    return 2 if _at_home(land, striker, "volcano") else 0


def unhindered(land: Battleland, striker: Piece, target: Piece) -> Blow:
    """The strike that a GM allows on a target that the rules put out of reach."""
    distance = steps_between(striker.hex, target.hex) + 1
    if distance == 2 or not land.rules.characters[striker.name].rangestrikes:
        return normal_strike(land, striker, target)
    number = _plain_number(land, striker, target) + (
        distance >= 4 and not land.rules.characters[striker.name].magic
    )
    return Blow(striker.power // 2 + _volcano_dice(land, striker), min(number, 6), ranged=True)
