"""A position as the replay and the board page draw it. templates/board/facts.js reads it as JSON."""

from dataclasses import dataclass, is_dataclass
from typing import Any

from adjudicator.drawing.captions import chief_of, round_of
from adjudicator.reports.wording import strength
from adjudicator.rules.battlelands import Side
from adjudicator.rules.position import Battle, Position

_PHASES = {"split": "splits", "move": "moves", "engage": "engagements", "muster": "musters"}
_STAGES = {"maneuver": "maneuvers", "strike": "strikes", "strike_back": "strikes back"}


@dataclass
class SeatFacts:
    score: int
    out: bool
    partner: str


@dataclass
class LegionFacts:
    seat: str
    land: int
    height: int
    moved: bool
    chief: str
    """Its best character, if the position knows what it holds."""


@dataclass
class PieceFacts:
    side: str
    name: str
    strength: str
    hex: str
    hits: int
    slain: bool


@dataclass
class BattleFacts:
    terrain: str
    where: str
    when: str
    entry: str
    seats: dict[Side, str]
    legions: dict[Side, str]
    pieces: dict[int, PieceFacts]


@dataclass
class Facts:
    turn: int
    caption: str
    seats: dict[str, SeatFacts]
    legions: dict[str, LegionFacts]
    holds: dict[str, dict[str, str]]
    """By view and then by marker: what the legion is known to hold, in words."""
    battle: BattleFacts | None


def facts_of(p: Position, holds: dict[str, dict[str, str]], battle: Battle | None) -> Facts:
    """`battle` may be one that has not begun, and then its ground is shown without pieces."""
    seats = {x.name: SeatFacts(x.score, x.out, "".join(p.partners(x.name))) for x in p.seats.values()}
    legions = {
        x.marker: LegionFacts(x.seat, x.land, x.height, x.moved, chief_of(p, x.marker))
        for x in p.legions.values()
    }
    pieces = {
        n: PieceFacts(x.side, x.name, strength(p.rules, x.name, x.power), x.hex, x.hits, x.slain)
        for n, x in enumerate(p.battle.pieces if p.battle else ())
    }
    ground = None
    if battle:
        where = str(p.rules.lands[p.engaged.land])
        ground = BattleFacts(
            battle.terrain, where, round_of(p), battle.entry, p.engaged.seats, p.engaged.legions, pieces
        )
    return Facts(p.turn, _caption(p), seats, legions, holds, ground)


def _caption(p: Position) -> str:
    if p.battle:
        stage = f"{p.engaged.seats[p.battle.acting]} {_STAGES[p.battle.stage]}"
        return f"Turn {p.turn}, {p.rules.lands[p.engaged.land]}: round {p.battle.round}, {stage}"
    if not p.turn or p.result:
        return f"Turn {p.turn}: the end" if p.turn else "The start"
    roll = f", roll {p.roll}" if p.phase == "move" else ""
    return f"Turn {p.turn}: {p.mover}'s {_PHASES[p.phase]}{roll}"


def merge_patch(before: Any, after: Any) -> Any:
    """What changed, as a JSON merge patch (RFC 7386): only the keys that differ, and None for those gone."""
    old, new = (vars(x) if is_dataclass(x) else x for x in (before or {}, after))
    if not isinstance(new, dict):
        return new
    changed = {key: merge_patch(old.get(key), value) for key, value in new.items() if old.get(key) != value}
    return changed | {key: None for key in old if key not in new}
