"""Checks dice against the seed without asking the referee, so that no rules revision excuses a wrong one."""

from collections.abc import Sequence
from dataclasses import dataclass

from adjudicator.log import Entry
from adjudicator.rules import Position, SeededDice, Throw, begin
from adjudicator.rules import actions as a
from adjudicator.rules import events as e
from adjudicator.rules.markers import COLOURS


class Mismatch(Exception):
    """Says what is wrong with the entry that is being checked."""


@dataclass(frozen=True, slots=True)
class Roll:
    throw: Throw
    faces: tuple[int, ...]
    fixed: int
    """How many of the faces, from the first, the GM is said to have fixed."""


def spell(faces: Sequence[int]) -> str:
    return " ".join(map(str, faces)) or "nothing"


def roll_in(event: e.Event, entry: Entry, p: Position) -> Roll | None:
    """The roll that an event records. `p` is the position just before it."""
    if isinstance(event, e.Rolled) and isinstance(entry.action, a.Roll | a.Mulligan):
        attempt = p.mulligans + isinstance(entry.action, a.Mulligan)
        return Roll(Throw(p.turn, p.mover, "move", attempt), (event.value,), int(event.fixed))
    if isinstance(event, e.Struck) and isinstance(entry.action, a.Strike):
        throw = Throw(p.turn, p.mover, "strike", land=p.engaged.land, half=p.fight.half, hex=entry.action.hex)
        return Roll(throw, event.rolls, event.fixed)
    if isinstance(event, e.TieBroken):
        return Roll(Throw(p.turn, p.mover, "tiebreak"), (event.value,), int(event.fixed))
    if isinstance(event, e.Rolled | e.Struck):
        raise Mismatch("it holds a roll, and its action rolls no dice")
    return None


def check_roll(roll: Roll, fixed: tuple[int, ...], dice: SeededDice) -> None:
    """`fixed` is what the GM had fixed for the next roll."""
    fixed = fixed[: len(roll.faces)]
    if roll.fixed != len(fixed):
        raise Mismatch(f"it counts {roll.fixed} of its dice as fixed, but the GM had fixed {spell(fixed)}")
    due = fixed + dice.roll(roll.throw, len(roll.faces))[len(fixed) :]
    if roll.faces != due:
        origin = "the GM's ruling and the seed give" if fixed else "the seed gives"
        raise Mismatch(f"the dice show {spell(roll.faces)}, but {origin} {spell(due)}")


def check_towers(began: e.GameBegan, dice: SeededDice) -> None:
    due = begin(COLOURS[: len(began.seats)], dice, began.variant, house=began.house, rules=began.rules)[0]
    assert isinstance(due, e.GameBegan)
    if _towers(began) != _towers(due):
        raise Mismatch(f"the Towers are {_towers(began)}, but the seed gives {_towers(due)}")


def _towers(began: e.GameBegan) -> str:
    return ", ".join(f"{seat.name} {seat.tower}" for seat in began.seats)
