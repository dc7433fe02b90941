"""All that templates/board/ needs to draw a rule set in a browser."""

from collections.abc import Iterable
from typing import Any

from adjudicator.drawing import ground
from adjudicator.drawing.shapes import likeness, seat_colours, shapes, sprites
from adjudicator.rules.markers import MARKERS
from adjudicator.rules.masterboard import ENTRY_SIDES
from adjudicator.rules.ruleset import RuleSet


def art(rules: RuleSet, terrains: Iterable[str]) -> dict[str, Any]:
    """Only the battlelands of `terrains` are included."""
    board = ground.masterboard(rules)
    lands = {number: {"terrain": land.terrain} for number, land in rules.lands.items()}
    battlelands = {name: rules.battlelands[name] for name in sorted(terrains)}
    return {
        "sprites": list(sprites().values()),
        "shapes": {name: shape.children for name, shape in shapes().items()},
        "masterboard": vars(board) | {"lands": lands},
        "battlelands": {
            name: vars(ground.battleland(land)) | {"key": ground.key(land)}
            for name, land in battlelands.items()
        },
        "entries": {side: vars(ground.entry(side)) for side in ENTRY_SIDES},
        "seats": {seat: seat_colours(seat) for seat in MARKERS},
        "characters": {name: _character(rules, name) for name in rules.characters},
    }


def _character(rules: RuleSet, name: str) -> dict[str, Any]:
    x = rules.characters[name]
    traits = {"flies": x.flies, "shoots": x.rangestrikes, "lord": name in rules.lords}
    return {
        "plural": x.plural,
        "power": x.power,
        "skill": x.skill,
        **traits,
        "likeness": likeness(rules, name),
    }
