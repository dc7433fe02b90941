"""Dice that can be checked once the seed is published."""

import hashlib
import hmac
from dataclasses import dataclass
from itertools import count
from typing import Literal, Protocol


@dataclass(frozen=True, slots=True)
class Throw:
    """Identifies one throw. It has no target or log position, so a rewind cannot be used to roll again."""

    turn: int
    seat: str
    """The seat drawing a Tower, or else the one whose turn it is."""
    purpose: Literal["tower", "move", "strike", "tiebreak"]
    attempt: int = 0
    land: int = 0
    half: int = 0
    hex: str = ""


class Dice(Protocol):
    def roll(self, throw: Throw, dice: int) -> tuple[int, ...]: ...


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


@dataclass(frozen=True, slots=True, repr=False)
class SeededDice:
    seed: bytes
    epoch: int = 0

    def roll(self, throw: Throw, dice: int) -> tuple[int, ...]:
        return tuple(self._die(self.label(throw, index)) for index in range(dice))

    def label(self, throw: Throw, index: int) -> str:
        t = throw
        parts = (self.epoch, t.turn, t.seat, t.purpose, t.attempt, t.land, t.half, t.hex or "-", index)
        return "titan-dice-1/" + "/".join(map(str, parts))

    def _die(self, label: str) -> int:
        # 252 is the largest multiple of 6 in a byte; skipping the rest leaves no bias.
        digests = (hmac.digest(self.seed, (label + "+" * n).encode(), "sha256") for n in count())
        return next(byte % 6 + 1 for digest in digests for byte in digest if byte < 252)


@dataclass(frozen=True, slots=True)
class LoadedDice:
    """Dice that always show one face, for trying out what would happen."""

    face: int

    def roll(self, throw: Throw, dice: int) -> tuple[int, ...]:
        return (self.face,) * dice
