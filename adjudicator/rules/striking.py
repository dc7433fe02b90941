"""Strikes, rangestrikes and carries (H4 to H6)."""

from collections.abc import Collection, Iterable, Iterator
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


class Modifier(NamedTuple):
    """A hazard's change to a strike's dice, or to the number that it needs (H4, H6)."""

    why: str
    number: int = 0
    dice: int = 0


def targets(land: Battleland, pieces: Collection[Piece], striker: Piece, may_shoot: bool) -> dict[str, Blow]:
    """The normal strike on each enemy that a piece may strike or shoot, by hex. `blows` adds the carries."""
    if touching := in_contact(land, pieces, striker):
        return {enemy.hex: normal_strike(land, striker, enemy) for enemy in touching if not enemy.slain}
    if not (may_shoot and striker.hex and land.rules.characters[striker.name].rangestrikes):
        return {}
    return {
        enemy.hex: shot
        for enemy in pieces
        if enemy.side != striker.side and enemy.hex and not enemy.slain
        if (shot := _shot(land, pieces, striker, enemy))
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
        return tuple(sorted(hex for hex, x in others.items() if x.dice >= dice and x.number <= number))

    return [
        Blow(dice, number, carry_to=carry_to(dice, number))
        for dice, number in sorted(strengths, key=lambda strength: (-strength[0], strength[1]))
    ]


def normal_strike(land: Battleland, striker: Piece, target: Piece) -> Blow:
    return _blow(land, striker, target, _in_contact(land, striker, target), ranged=False)


def modifiers(land: Battleland, pieces: Collection[Piece], striker: Piece, target: Piece) -> list[Modifier]:
    """Why a strike or shot at this target differs from what power and skill alone would give."""
    if target.hex in land.contact[striker.hex]:
        return list(_in_contact(land, striker, target))
    return _at_range(land, pieces, striker, target) or []


def _blow(land: Battleland, striker: Piece, target: Piece, changes: Iterable[Modifier], ranged: bool) -> Blow:
    dice = striker.power // 2 if ranged else striker.power
    number = 4 + land.rules.characters[target.name].skill - land.rules.characters[striker.name].skill
    for change in changes:
        dice, number = dice + change.dice, number + change.number
    return Blow(dice, min(number, 6), ranged)


def _in_contact(land: Battleland, striker: Piece, target: Piece) -> Iterator[Modifier]:
    native = land.rules.characters[striker.name].native
    down, up = land.down(striker.hex, target.hex), land.up(striker.hex, target.hex)
    if land.ground[striker.hex] == "bramble" and "bramble" not in native:
        yield Modifier("out of bramble", number=1)
    if up == "wall" or (up == "slope" and up not in native):
        yield Modifier(f"up a {up}", number=1)
    if up == "dune" and up not in native:
        yield Modifier("up a dune", dice=-1)
    if down == "wall":
        yield Modifier("down a wall", number=-1)
    if down and down in native:
        yield Modifier(f"down a {down}", dice={"slope": 1, "dune": 2}[down])
    yield from _shelter(land, striker, target) + _from_volcano(land, striker)


def _shot(land: Battleland, pieces: Collection[Piece], shooter: Piece, target: Piece) -> Blow | None:
    changes = _at_range(land, pieces, shooter, target)
    return None if changes is None else _blow(land, shooter, target, changes, ranged=True)


def _at_range(
    land: Battleland, pieces: Collection[Piece], shooter: Piece, target: Piece
) -> list[Modifier] | None:
    """None if the target cannot be shot."""
    character, distance = land.rules.characters[shooter.name], steps_between(shooter.hex, target.hex) + 1
    if distance > character.skill:
        return None
    if character.magic:
        return _from_volcano(land, shooter)
    clear = [
        (line.walls, 0 if "bramble" in character.native else line.brambles)
        for line in lines_from(land, shooter.hex).get(target.hex, ())
        if line.blockers.isdisjoint(piece.hex for piece in pieces)
    ]
    if target.name in land.rules.lords or not clear:
        return None
    walls, brambles = min(clear, key=sum)
    harder = {"at long range": int(distance == 4), "up a wall": walls, "through bramble": brambles}
    harder["into the volcano"] = int(_at_home(land, target, "volcano"))
    found = [Modifier(why, number) for why, number in harder.items() if number]
    return found + _shelter(land, shooter, target) + _from_volcano(land, shooter)


def _at_home(land: Battleland, piece: Piece, ground: str) -> bool:
    return land.ground[piece.hex] == ground and ground in land.rules.characters[piece.name].native


def _shelter(land: Battleland, striker: Piece, target: Piece) -> list[Modifier]:
    is_native = "bramble" in land.rules.characters[striker.name].native
    applies = _at_home(land, target, "bramble") and not is_native
    return [Modifier("at a native in bramble", number=1)] if applies else []


def _from_volcano(land: Battleland, striker: Piece) -> list[Modifier]:
    return [Modifier("from the volcano", dice=2)] if _at_home(land, striker, "volcano") else []


def unhindered(land: Battleland, striker: Piece, target: Piece) -> Blow:
    """The strike that a GM allows on a target that the rules put out of reach."""
    distance = steps_between(striker.hex, target.hex) + 1
    if distance == 2 or not land.rules.characters[striker.name].rangestrikes:
        return normal_strike(land, striker, target)
    far = distance >= 4 and not land.rules.characters[striker.name].magic
    changes = [Modifier("at long range", number=int(far)), *_from_volcano(land, striker)]
    return _blow(land, striker, target, changes, ranged=True)
