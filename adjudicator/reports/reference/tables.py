"""The game's printed matter: the boards, the muster chart and the characters."""

from collections.abc import Iterator
from itertools import pairwise

from adjudicator.fog import View
from adjudicator.reports import maps
from adjudicator.reports.blocks import Block, Drawing, Image, Listing, Paragraph, Row
from adjudicator.reports.maps.battle import battleland_map
from adjudicator.reports.position.battleland import battleland, hazards
from adjudicator.reports.wording import series, stats
from adjudicator.rules.battlelands import BATTLELANDS, EDGES, WALLED_HEXES
from adjudicator.rules.characters import CHARACTERS, listing, value_of
from adjudicator.rules.masterboard import LANDS, EntrySide
from adjudicator.rules.mustering import LADDERS, TOWER_CREATURES
from adjudicator.rules.position import Battle
from adjudicator.rules.ruleset import RuleSet

Blocks = Iterator[Block]

_SIGNS = {"triple": ">>>", "arrow": ">", "arch": ")", "block": "]"}
_IN_A_TOWER = dict.fromkeys(TOWER_CREATURES, "any legion") | {
    "Warlock": "the Titan or a Warlock",
    "Guardian": "three creatures alike, or a Guardian",
}
_OTHERWISE = {
    "Titan": "Its power grows by 1 for each 100 points. A seat has one, and can get no other.",
    "Angel": "A winning legion earns one at each 100 points. An attacker can summon it.",
    "Archangel": "A winning legion earns one at each 500 points. An attacker can summon it.",
    "Warlock": "Its rangestrike needs no line of sight, is never hindered, and can hit a Lord.",
}


def masterboard(view: View, hints: bool, html: bool) -> Blocks:
    if html:
        yield Image.of("masterboard", maps.masterboard_map(view, [], hints))
    lines = []
    for number, land in sorted(LANDS.items()):
        lines.append(f"{land!s:<15}{' '.join(f'{_SIGNS[sign]}{to}' for to, sign in land.exits.items())}")
        lines += [f"  here: {x.seat}'s {x.marker}, {x.height} high" for x in view.legions_at(number)]
    key = "Each land's exits. >>> and > lead on, ) may start a move, and ] must start it."
    yield Drawing(lines, key)
    yield Paragraph("For a battleland, name its terrain or a land, as in `map Marsh` or `map 42`.")


def terrain_map(rules: RuleSet, terrain: str, land: int | None, html: bool) -> Blocks:
    """With a land, also which of its neighbours leads to each side."""
    if html:
        yield Image.of("battleland", battleland_map(rules, terrain))
    yield battleland(Battle(terrain, "bottom", ()))
    any_land = land or next(number for number in LANDS if LANDS[number].terrain == terrain)
    yield Listing(
        "The attacker's entry sides", [_entry(terrain, x, land) for x in rules.entry_sides(any_land)]
    )
    if rows := list(hazards(BATTLELANDS[terrain])):
        yield Listing("The ground", rows)
    yield Listing("Musters", [_ladder(terrain)])


def _entry(terrain: str, side: EntrySide, land: int | None) -> Row:
    attacker, defender = (" ".join(hexes) for hexes in EDGES[side].values())
    defence = (
        f"starts inside the walls, on {' '.join(WALLED_HEXES)}" if terrain == "Tower" else f"by {defender}"
    )
    origins = [LANDS[x] for x, by in LANDS[land].sides.items() if by == side] if land else []
    coming = f", coming from {series(origins, 'or')}," * bool(origins)
    return Row(side.title(), f"the attacker{coming} enters by {attacker}; the defender {defence}")


def chart(view: View) -> Blocks:
    yield Listing("What each terrain musters", [_ladder(terrain) for terrain in (*sorted(LADDERS), "Tower")])
    yield Paragraph(
        "One creature musters its like, or any before it in its row. A legion musters only if it has moved, "
        "and is under seven high."
    )
    if gone := [name for name, count in sorted(view.supply.items()) if not count and name != "Titan"]:
        yield Paragraph(f"None is left of: {series(gone)}.")


def _ladder(terrain: str) -> Row:
    if terrain == "Tower":
        special = (f"{name} for {who}" for name, who in _IN_A_TOWER.items() if name not in TOWER_CREATURES)
        return Row(terrain, "; ".join([f"{series(TOWER_CREATURES, 'or')} for any legion", *special]))
    rungs = pairwise(LADDERS[terrain])
    return Row(terrain, "; ".join(f"{listing([below] * n)} > {name}" for (below, _), (name, n) in rungs))


def character(name: str, view: View) -> Blocks:
    facts = CHARACTERS[name]
    powers = ["flies"] * facts.flies + ["rangestrikes"] * facts.rangestrikes
    rows = [
        Row("Strength", f"{stats(name)}: power {facts.power}, skill {facts.skill}, worth {value_of([name])}"),
        Row("Kind", ", ".join([facts.rank.title(), *powers])),
        Row("Native to", series(sorted(facts.native)) or "no hazard"),
    ]
    if name != "Titan":
        rows.append(Row("In the supply", f"{view.supply[name]} of {facts.counters}"))
    rows += [Row("Mustered in", f"a Tower, by {_IN_A_TOWER[name]}")] if name in _IN_A_TOWER else []
    yield Listing(name, rows)
    if ladders := [_ladder(terrain) for terrain in sorted(LADDERS) if name in dict(LADDERS[terrain])]:
        yield Listing("Where it musters and is mustered", ladders)
    if name in _OTHERWISE:
        yield Paragraph(_OTHERWISE[name])
