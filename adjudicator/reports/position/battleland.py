"""An engagement's battleland, drawn in letters and listed in words."""

from collections.abc import Iterator

from adjudicator.fog import View
from adjudicator.reports.blocks import Block, Drawing, Listing, Row
from adjudicator.reports.wording import counted, label, whose
from adjudicator.rules.battlelands import EDGES, HEXES, SIDES, WALLED_HEXES, Battleland, Side
from adjudicator.rules.options import coming_battle
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Battle
from adjudicator.rules.ruleset import RuleSet

_PITCH, _TOP = 6, 10
_EFFECTS = {
    "bramble": "slows non-natives and worsens their strikes",
    "drift": "slows non-natives, and wounds them in each strike phase",
    "bog": "closed to non-natives",
    "sand": "slows non-natives that walk",
    "tree": "nobody can stand there",
    "volcano": "only for Dragons, who gain 2 dice",
    "slope": "hinders non-natives going or striking up; natives gain a die striking down",
    "dune": "non-natives lose a die striking up; natives gain 2 striking down",
    "cliff": "no walking or striking across",
    "wall": "slows the climb; strikes need 1 more going up and 1 less going down",
}


def battleland(battle: Battle) -> Drawing:
    grounds = "".join(f", {x[0]} {x}" for x in sorted(set(battle.land.ground.values()) - {"plain"}))
    pieces = "<Attacker>, [defender], with hits taken or X if slain" if battle.pieces else "Each hex's name"
    return Drawing(draw(battle), f"{pieces}{grounds}{', ^level' * any(battle.land.level.values())}.")


def armies(view: View) -> Iterator[Block]:
    for side in SIDES:
        yield _army(view, coming_battle(view), side)


def ground(battle: Battle) -> Iterator[Block]:
    rows = []
    for side in SIDES:
        edge = " ".join(EDGES[battle.entry][side])
        if side == "defender" and battle.terrain == "Tower":
            edge = f"{edge}, but starts inside the walls: {' '.join(WALLED_HEXES)}"
        rows.append(Row(side.title(), f"enters by {edge}"))
    yield Listing("", [*rows, *hazards(battle.land)])


def draw(battle: Battle) -> list[str]:
    """Narrow enough for a phone: each hex is its name, and under that whoever stands there."""
    grid = [[" "] * (6 * _PITCH + 2) for _ in range(_TOP + 2)]
    for hex, (column, height) in HEXES.items():
        level, floor, piece = battle.land.level[hex], battle.land.ground[hex], battle.at(hex)
        name = hex + floor[0] * (floor != "plain") + f"^{level}" * bool(level)
        for row, words in enumerate((name, _counter(battle.rules, piece) if piece else "."), _TOP - height):
            left = _PITCH * column + (8 - len(words)) // 2
            grid[row][left : left + len(words)] = words
    return ["".join(row).rstrip() for row in grid]


def _counter(rules: RuleSet, piece: Piece) -> str:
    name = rules.characters[piece.name].short or piece.name[:3]
    words = name + ("X" if piece.slain else str(piece.hits or ""))
    return f"<{words}>" if piece.side == "attacker" else f"[{words}]"


def _army(view: View, battle: Battle, side: Side) -> Listing:
    seat, marker = view.engaged.seats[side], view.engaged.legions[side]
    pieces = sorted(battle.of(side), key=lambda piece: (not piece.hex, piece.hex, -piece.power))
    worth = view.rules.value_of((piece.name for piece in pieces), view.seats[seat].score)
    size = f"worth {worth}" if pieces else f"{view.legions[marker].height} high"
    title = f"{side.title()}: {whose(seat, view.seat)} {marker}, {size}"
    return Listing(title, [Row(label(x), _state(battle, x)) for x in pieces], seat)


def _state(battle: Battle, piece: Piece) -> str:
    character = battle.rules.characters[piece.name]
    present = {*battle.land.ground.values(), *battle.land.borders.values()}
    notes = [f"power {piece.power}, skill {character.skill}"]
    if piece.hits:
        notes.append("SLAIN" if piece.slain else f"{counted(piece.hits, 'hit')} taken")
    notes += ["flies"] * character.flies + ["shoots"] * character.rangestrikes
    if native := sorted(character.native & present):
        notes.append(f"native to {' and '.join(native)}")
    return ", ".join(notes if piece.hex else [*notes, "outside"])


def hazards(land: Battleland) -> Iterator[Row]:
    for kind in sorted(set(land.ground.values()) - {"plain"}):
        hexes = " ".join(hex for hex in HEXES if land.ground[hex] == kind)
        yield Row(kind.title(), f"{hexes} ({_EFFECTS[kind]})")
    for level in sorted(set(land.level.values()) - {0}):
        yield Row(f"Level {level}", " ".join(hex for hex in HEXES if land.level[hex] == level))
    for kind in sorted(set(land.borders.values())):
        feet: dict[str, list[str]] = {}
        for top, foot in sorted(pair for pair, border in land.borders.items() if border == kind):
            feet.setdefault(top, []).append(foot)
        drops = "; ".join(f"{top} above {' '.join(below)}" for top, below in feet.items())
        yield Row(f"{kind.title()}s", f"{drops} ({_EFFECTS[kind]})")
