"""What each land, sign, hazard and character does, and the muster chart, from the game's rule set."""

from functools import cache
from itertools import pairwise

from pydantic import BaseModel

from adjudicator.fog import View
from adjudicator.reports.reference.tables import who_may
from adjudicator.reports.wording import join, series
from adjudicator.rules import options
from adjudicator.rules.characters import Character
from adjudicator.rules.masterboard import Land, Sign
from adjudicator.rules.ruleset import RuleSet

_SIGNS: dict[Sign, tuple[str, str]] = {
    "triple": ("Triple arrow", "A move may start this way, and a legion that passes through goes on by it."),
    "arrow": ("Arrow", "A move may start this way, and a legion that passes through may go on by it."),
    "arch": ("Arch", "A move may start this way. A legion that passes through cannot take it."),
    "block": ("Block", "A move from this land must start this way. A legion passing through cannot take it."),
}
_HAZARDS = {
    "plain": "A step here costs 1 of a character's skill.",
    "bramble": "Non-natives pay 2 to enter it. They need 1 more to strike out of it or at a native in it, "
    "and for each bramble that a shot crosses.",
    "drift": "Non-natives pay 2 to enter it, and take a hit there in every strike phase.",
    "bog": "Non-natives cannot stop here, and only fliers among them can cross.",
    "sand": "Non-natives that walk pay 2 to enter it.",
    "tree": "Nobody can stand here. Fliers can cross, and it blocks shots.",
    "volcano": "Only natives can enter or cross it. They gain 2 dice there, and shots at them need 1 more.",
    "slope": "Non-natives pay 2 to walk up, and need 1 more to strike up. Natives gain a die striking down.",
    "dune": "Non-natives lose a die striking up. Natives gain 2 dice striking down.",
    "cliff": "Nobody can walk or strike across it. Fliers can cross.",
    "wall": "Walkers pay 2 to climb it. A strike needs 1 more going up, and 1 less going down.",
}


class Entry(BaseModel):
    title: str
    text: str


class Guide(BaseModel):
    lands: dict[int, Entry]
    signs: dict[Sign, Entry]
    hazards: dict[str, Entry]
    characters: dict[str, Entry]


class Rung(BaseModel):
    name: str
    needs: int
    """How many of the rung before muster it. 0 where there is no ladder to climb."""
    left: int
    legions: list[str]
    """The reader's legions that could muster it in this terrain."""


class Ladder(BaseModel):
    terrain: str
    rungs: list[Rung]


@cache
def guide(rules: RuleSet) -> Guide:
    return Guide(
        lands={number: _land(rules, land) for number, land in rules.lands.items()},
        signs={sign: Entry(title=title, text=text) for sign, (title, text) in _SIGNS.items()},
        hazards={kind: _hazard(rules, kind) for kind in _HAZARDS},
        characters={name: _character(rules, x) for name, x in rules.characters.items()},
    )


def _land(rules: RuleSet, land: Land) -> Entry:
    first, onward = (series((rules.lands[x] for x in to), "or") for to in (land.first_steps, land.onward))
    tower = ""
    if land.number in rules.towers:
        lords = (x for x in rules.tower_musters if x not in rules.tower_creatures)
        special = (f"{x} for {who_may(rules, x)}" for x in lords)
        tower = join("; ", "On a 6, a legion with a Lord can teleport from here", *special) + "."
    text = join(" ", f"A move starts to {first}.", onward and f"A passing legion goes on to {onward}.", tower)
    return Entry(title=str(land), text=text)


def _hazard(rules: RuleSet, kind: str) -> Entry:
    natives = series(sorted(name for name, x in rules.characters.items() if kind in x.native))
    return Entry(title=kind.title(), text=join(" ", _HAZARDS[kind], natives and f"Natives: {natives}."))


def _character(rules: RuleSet, x: Character) -> Entry:
    steps = {
        f"{rules.listing([below] * n)} muster {rules.characters[name].plural} in {terrain}."
        for terrain, ladder in rules.ladders.items()
        for (below, _), (name, n) in pairwise(ladder)
        if below == x.name
    }
    growth = ", and 1 more for each 100 points" * (x.name == "Titan")
    sentences = [
        f"Power {x.power}{growth}: its dice, and the hits that slay it.",
        f"Skill {x.skill}: its steps in battle, and how well it strikes and defends.",
        "It flies." * x.flies,
        "It can shoot, with half its dice." * x.rangestrikes,
        "Its shot needs no line of sight, and can hit a Lord." * x.magic,
        f"Native to {series(sorted(x.native))}." * bool(x.native),
        f"A win earns one at each {rules.angels.get(x.name)} points." * (x.name in rules.angels),
        *sorted(steps),
    ]
    return Entry(title=x.name + f", {x.rank.title()}" * (x.rank != "creature"), text=join(" ", *sentences))


def chart(view: View) -> list[Ladder]:
    rules, own = view.rules, view.legions_of(view.seat or "")
    ladders = []
    for terrain, land in sorted({x.terrain: x.number for x in rules.lands.values()}.items()):
        recruits = {x.marker: options.recruits_at(view, x, land) for x in own}
        needs = dict(rules.ladders.get(terrain, ())[1:])
        rungs = [
            Rung(
                name=name,
                needs=needs.get(name, 0),
                left=view.supply[name],
                legions=sorted(marker for marker in recruits if name in recruits[marker]),
            )
            for name in rules.offered_in(terrain)
        ]
        ladders.append(Ladder(terrain=terrain, rungs=rungs))
    return ladders
