"""The game's printed matter: the boards, the muster chart and the characters."""

from itertools import pairwise

from adjudicator.fog import View
from adjudicator.reports import maps
from adjudicator.reports.blocks import Blocks, Drawing, Image, Listing, Paragraph, Row
from adjudicator.reports.maps.battle import battleland_map
from adjudicator.reports.position.battleland import battleland, hazards
from adjudicator.reports.wording import one, series
from adjudicator.rules.battlelands import EDGES, WALLED_HEXES
from adjudicator.rules.masterboard import EntrySide
from adjudicator.rules.position import Battle
from adjudicator.rules.ruleset import RuleSet

_SIGNS = {"triple": ">>>", "arrow": ">", "arch": ")", "block": "]"}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven")


def masterboard(view: View, hints: bool, html: bool) -> Blocks:
    if html:
        yield Image.of("masterboard", maps.masterboard_map(view, [], hints))
    lines = []
    for number, land in sorted(view.rules.lands.items()):
        lines.append(f"{land!s:<15}{' '.join(f'{_SIGNS[sign]}{to}' for to, sign in land.exits.items())}")
        lines += [f"  here: {x.seat}'s {x.marker}, {x.height} high" for x in view.legions_at(number)]
    key = "Each land's exits. >>> and > lead on, ) may start a move, and ] must start it."
    yield Drawing(lines, key)
    yield Paragraph("For a battleland, name its terrain or a land, as in `map Marsh` or `map 42`.")


def terrain_map(rules: RuleSet, terrain: str, land: int | None, html: bool) -> Blocks:
    """With a land, also which of its neighbours leads to each side."""
    if html:
        yield Image.of("battleland", battleland_map(rules, terrain))
    yield battleland(Battle(terrain, "bottom", (), rules=rules))
    any_land = land or next(number for number in rules.lands if rules.lands[number].terrain == terrain)
    entries = [_entry(rules, terrain, side, land) for side in rules.entry_sides(any_land)]
    yield Listing("The attacker's entry sides", entries)
    if rows := list(hazards(rules.battlelands[terrain])):
        yield Listing("The ground", rows)
    yield Listing("Musters", [_ladder(rules, terrain)])


def _entry(rules: RuleSet, terrain: str, side: EntrySide, land: int | None) -> Row:
    attacker, defender = (" ".join(hexes) for hexes in EDGES[side].values())
    in_tower = f"starts inside the walls, on {' '.join(WALLED_HEXES)}"
    defence = in_tower if terrain == "Tower" else f"by {defender}"
    origins = [rules.lands[x] for x, by in rules.lands[land].sides.items() if by == side] if land else []
    coming = f", coming from {series(origins, 'or')}," * bool(origins)
    return Row(side.title(), f"the attacker{coming} enters by {attacker}; the defender {defence}")


def chart(view: View) -> Blocks:
    terrains = (*sorted(view.rules.ladders), "Tower")
    yield Listing("What each terrain musters", [_ladder(view.rules, terrain) for terrain in terrains])
    yield Paragraph(
        "One creature musters its like, or any before it in its row. A legion musters only if it has moved, "
        "and is under seven high."
    )
    if gone := [name for name, count in sorted(view.supply.items()) if not count and name != "Titan"]:
        yield Paragraph(f"None is left of: {series(gone)}.")


def _ladder(rules: RuleSet, terrain: str) -> Row:
    if terrain == "Tower":
        lords = (x for x in rules.tower_musters if x not in rules.tower_creatures)
        special = (f"{x} for {who_may(rules, x)}" for x in lords)
        return Row(terrain, "; ".join([f"{series(rules.tower_creatures, 'or')} for any legion", *special]))
    rungs = pairwise(rules.ladders[terrain])
    steps = (f"{rules.listing([below] * n)} > {name}" for (below, _), (name, n) in rungs)
    return Row(terrain, "; ".join(steps))


def who_may(rules: RuleSet, name: str) -> str:
    """Which legions can muster a character in a Tower."""
    by, alike = rules.tower_musters[name]
    if alike:
        return f"{_NUMBERS[alike]} creatures alike, {by and f'{one(by)} '}or {one(name)}"
    return f"{one(by)} or {one(name)}" if by else "any legion"


def character(name: str, view: View) -> Blocks:
    facts = view.rules.characters[name]
    power, skill = facts.power, facts.skill
    powers = ["flies"] * facts.flies + ["rangestrikes"] * facts.rangestrikes
    rows = [
        Row("Strength", f"{power}-{skill}: power {power}, skill {skill}, worth {power * skill}"),
        Row("Kind", ", ".join([facts.rank.title(), *powers])),
        Row("Native to", series(sorted(facts.native)) or "no hazard"),
    ]
    if name != "Titan":
        rows.append(Row("In the supply", f"{view.supply[name]} of {facts.counters}"))
    if name in view.rules.tower_musters:
        rows.append(Row("Mustered in", f"a Tower, by {who_may(view.rules, name)}"))
    yield Listing(name, rows)
    terrains = sorted(terrain for terrain, ladder in view.rules.ladders.items() if name in dict(ladder))
    if ladders := [_ladder(view.rules, terrain) for terrain in terrains]:
        yield Listing("Where it musters and is mustered", ladders)
    if name == "Titan":
        yield Paragraph("Its power grows by 1 for each 100 points. A seat has one, and can get no other.")
    if points := view.rules.angels.get(name):
        yield Paragraph(f"A winning legion earns one at each {points} points. An attacker can summon it.")
    if facts.magic:
        yield Paragraph("Its rangestrike needs no line of sight, is never hindered, and can hit a Lord.")
