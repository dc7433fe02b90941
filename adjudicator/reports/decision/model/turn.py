"""Splits, moves and musters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from adjudicator.captain import battle_odds
from adjudicator.fog import View
from adjudicator.reports.decision.danger import threats_at
from adjudicator.reports.decision.model import Situation
from adjudicator.reports.position.legions import holding
from adjudicator.reports.wording import series, strength
from adjudicator.rules import actions as a
from adjudicator.rules import movement, options
from adjudicator.rules.characters import MAX_HEIGHT
from adjudicator.rules.house import house_of
from adjudicator.rules.masterboard import Land
from adjudicator.rules.mustering import Recruits, Shown, best_recruit
from adjudicator.rules.position import Legion
from adjudicator.rules.threats import ROLLS, Threat


@dataclass(frozen=True)
class Destination:
    """A land where a legion could end the turn, which may be the land that it is in."""

    situation: Situation
    legion: Legion
    land: Land
    walks: Sequence[a.Move] = ()
    teleports: Sequence[a.Teleport] = ()

    @property
    def enemy(self) -> Legion | None:
        return next((x for x in self._others if x.seat != self.legion.seat), None)

    @property
    def in_the_way(self) -> list[str]:
        """The seat's own legions that have to leave first."""
        return [x.marker for x in self._others if x.seat == self.legion.seat]

    @property
    def _others(self) -> list[Legion]:
        return [x for x in self.situation.view.legions_at(self.land.number) if x != self.legion]

    @property
    def odds(self) -> str:
        view, knowledge = self.situation.view, self.situation.knowledge
        if not (self.enemy and self.situation.hints):
            return ""
        return str(battle_odds(view, self.legion.marker, self.enemy.marker, knowledge))

    @cached_property
    def recruits(self) -> Recruits:
        """The recruits, best first, without any whose last counters the seat's held musters will take."""
        view, marker = self.situation.view, self.legion.marker
        taken = [name for other, name in self.situation.held_recruits.items() if other != marker]
        found = options.recruits_at(view, self.legion, self.land.number)
        return best_first(view, marker, {x: found[x] for x in found if view.supply[x] > taken.count(x)})

    @cached_property
    def threats(self) -> list[Threat]:
        now = self.situation
        return threats_at(now.view, self.legion, self.land.number, now.titans) if now.hints else []


def staying(now: Situation, legion: Legion) -> Destination:
    return Destination(now, legion, now.view.rules.lands[legion.land])


def destinations(now: Situation, legion: Legion) -> list[Destination]:
    """Where a legion can go, and then where it could walk if the seat's other legions made way."""
    view = now.view
    walks = [x for x in now.of(a.Move) if x.legion == legion.marker]
    teleports = [x for x in now.of(a.Teleport) if x.legion == legion.marker]
    mobile = {x.legion for x in now.actions if isinstance(x, a.Move | a.Teleport)} - {legion.marker}
    cleared = replace(view, legions={marker: x for marker, x in view.legions.items() if marker not in mobile})
    lands = [*(x.land for x in walks), *options.routes(cleared, legion).moves, *(x.land for x in teleports)]
    return [
        Destination(
            now,
            legion,
            view.rules.lands[land],
            [x for x in walks if x.land == land],
            [x for x in teleports if x.land == land],
        )
        for land in dict.fromkeys(lands)
    ]


def best_first(view: View, marker: str, recruits: Recruits) -> Recruits:
    """The recruits, best first. The first is what `muster best` takes."""
    best = best_recruit(view.rules, recruits, view.contents[marker]) if recruits else None
    names = sorted(recruits, key=lambda name: (name == best, view.rules.value_of([name])))
    return {name: recruits[name] for name in reversed(names)}


def musters(view: View) -> dict[str, Recruits]:
    return {marker: best_first(view, marker, found) for marker, found in options.musters(view).items()}


def next_musters(view: View, legion: Legion, parts: Iterable[Shown]) -> dict[Shown, list[str]]:
    """For each part of a legion: the best recruit of each terrain that some roll reaches, the best first."""
    rules = view.rules
    terrains = {rules.lands[walk[-1]].terrain for walk in movement.walks(rules, legion.land, ROLLS[-1])}
    lands = {rules.lands[x].terrain: x for x in rules.lands if rules.lands[x].terrain in terrains}.values()
    found = {}
    for part in parts:
        alone, half = replace(view, contents={legion.marker: part}), replace(legion, height=len(part))
        offers = filter(None, (options.recruits_at(alone, half, land) for land in lands))
        found[part] = rules.ranked({best_recruit(rules, x, part) for x in offers})
    return found


def reinforcements(view: View) -> Recruits:
    return best_first(view, view.engaged.legions["defender"], options.reinforcements(view))


def about_recruit(view: View, name: str, ways: Iterable[Shown]) -> str:
    shown = series((view.rules.listing(way) or "nothing" for way in ways), "or")
    return f"{strength(view.rules, name)}, {view.supply[name]} left; shows {shown}"


def about_enemy(now: Situation, legion: Legion) -> str:
    known = holding(now.view, legion, now.knowledge)
    return f"{legion.seat}'s {legion.marker} ({legion.height} high{': ' + known if known else ''})"


def too_tall(view: View) -> list[str]:
    """The seat's legions that cannot muster unless they split."""
    return [x.marker for x in options.splittable(view, view.seat or "") if x.height == MAX_HEIGHT]


def split_warning(view: View) -> str:
    return f"Too tall to muster unless split: {series(too_tall(view))}." if too_tall(view) else ""


def duty_to_move(view: View) -> str:
    """Why the moves cannot end yet. Empty if they can."""
    rule, legions = options.must_move(view)
    if rule == "4.2":
        return f"Legions that share a land must part: {series(x.marker for x in legions)}."
    return "At least one legion must move. Only a legion that moves can muster." if legions else ""


def mulligan(view: View) -> str:
    return "roll again" if house_of(view).repeat_mulligans else "roll again, once"
