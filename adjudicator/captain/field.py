"""A battle as the maneuvering side sees it: tables for each character, and what each hex offers."""

from functools import lru_cache
from typing import NamedTuple, Self

from adjudicator.captain import ground
from adjudicator.captain.estimate import at_home, reinforcement
from adjudicator.captain.ground import INDEX, OUTSIDE, ROW
from adjudicator.captain.harm import death_chance, harm, health
from adjudicator.captain.weights import Tactics
from adjudicator.rules.battlelands import EDGES, Battleland, Side, opposite
from adjudicator.rules.masterboard import EntrySide
from adjudicator.rules.position import Battle

Places = tuple[int, ...]
"""A hex for each character of the side that is maneuvering, in the battle's order."""
Aims = list[tuple[int, int]]
"""A striker's possible targets, each as its index and the mean hits."""


class Fighter:
    """A character in the battle, with the tables that the search looks up for it."""

    def __init__(self, field: "Battlefield", side: Side, name: str, power: int, life: int) -> None:
        self.name, self.power, self.life, tactics = name, power, life, field.tactics
        self.worth = tactics.titan * power if name == "Titan" else _worth(tactics, name, field.land)
        self.left = self.worth * health(power, life, tactics.last_hit)
        self.harm, self.death_chance = harm(power, life, tactics.last_hit), death_chance(life)
        self.movement = ground.movement(field.land, name, field.entry, side)
        self.drifts = ground.drifts(field.land, name)
        self.footing, self.at_home = ground.footing(field.land, name), at_home(name, field.land)
        self.shoots = field.land.rules.characters[name].rangestrikes
        self.magic, self.lord = field.land.rules.characters[name].magic, name in field.land.rules.lords
        self.weight = self.worth
        """How much the other side values harm to this character when it picks targets."""

    def death_risk(self, hits: int, lingering: float) -> float:
        """A Titan's chance of dying of these hits, now or later."""
        wounded = min(1, 1 - (self.life - hits / 6) / self.power)
        return 1 - (1 - self.death_chance[hits]) * (1 - lingering * wounded * wounded)


@lru_cache(maxsize=1024)
def _worth(tactics: Tactics, name: str, land: Battleland) -> float:
    character = land.rules.characters[name]
    bonus = tactics.wings * character.flies + tactics.rangestrike * character.rangestrikes
    skill = {2: tactics.skill_two, 3: tactics.skill_three}.get(character.skill, 1)
    return land.rules.value_of([name]) * skill * (1 + bonus + tactics.native * at_home(name, land))


class Placement(NamedTuple):
    """What our character could strike and suffer on one hex, wherever our others stand."""

    aims: Aims
    blows: Aims
    """The enemies in contact, each with the mean hits of its strike."""
    shots: list[tuple[int, int, tuple[int, ...]]]
    heuristic: float
    """A rough value of the placement. The search tries hexes in this order."""


class Scene(NamedTuple):
    """What stays the same through the steps of one maneuver."""

    land: Battleland
    entry: EntrySide
    half: int
    ours: tuple[tuple[str, int, int], ...]
    """Each character's name, power and remaining life."""
    theirs: tuple[tuple[str, int, int, int], ...]
    """Each enemy's name, power, remaining life and hex."""
    summons: str | None

    @classmethod
    def of(cls, battle: Battle, summons: str | None) -> Self:
        ours = tuple((x.name, x.power, x.life) for x in battle.of(battle.active) if not x.slain)
        theirs = tuple((x.name, x.power, x.life, INDEX[x.hex]) for x in battle.of(opposite(battle.active)))
        return cls(battle.land, battle.entry, battle.half, ours, theirs, summons)


class Battlefield:
    def __init__(self, tactics: Tactics, scene: Scene) -> None:
        land, entry, half, ours, theirs, summons = scene
        self.tactics, self.land, self.entry = tactics, land, entry
        self.half, self.round, self.attacking = half, (half + 1) // 2, half % 2 == 0
        side: Side = "attacker" if self.attacking else "defender"
        self.ours = [Fighter(self, side, *x) for x in ours]
        self.theirs = [
            Fighter(self, opposite(side), name, power, max(1, life)) for name, power, life, _ in theirs
        ]
        self.hexes = [x[3] for x in theirs]
        self.enemy_mask = sum(1 << hex for hex in self.hexes if hex != OUTSIDE)
        self.around, self.around_mask = ground.contacts(land), ground.contact_masks(land)
        self.titan, self.their_titan = (
            next((n for n, x in enumerate(side) if x.name == "Titan"), None)
            for side in (self.ours, self.theirs)
        )
        self.strength, self.their_strength = self._weighed(self.ours), self._weighed(self.theirs)
        self.our_hits = [
            [ground.strikes(land, x.name, x.power, y.name) for y in self.theirs] for x in self.ours
        ]
        self.their_hits = [
            [ground.strikes(land, y.name, y.power, x.name) for x in self.ours] for y in self.theirs
        ]
        self.their_open_ground_hits = [[open_ground_hits(y, x) for x in self.ours] for y in self.theirs]
        self.drifting = [x.drifts[hex] for x, hex in zip(self.theirs, self.hexes, strict=True)]
        self.heaviest_first = sorted(range(len(theirs)), key=lambda j: -self.theirs[j].worth)
        self.deterrence = [
            tactics.deterrence
            * y.weight
            * sum([y.harm[open_ground_hits(x, y)] for x in self.ours])
            / (len(ours) or 1)
            for y in self.theirs
        ]
        attackers, defenders = (self.ours, self.theirs) if self.attacking else (self.theirs, self.ours)
        self.rate = 1 + sum([open_ground_hits(x, y) for x in attackers for y in defenders]) / (
            len(defenders) or 1
        )
        """The hits that the attacker deals in a strike phase, if all are in contact."""
        recruit = self.round < 4 and reinforcement(tuple(x.name for x in defenders), land)
        self.reinforcement = _worth(tactics, recruit, land) if recruit else 0
        self.summons = _worth(tactics, summons, land) if summons else 0
        t = tactics
        self._pace = self._by_round(t.pace_1, t.pace_2, t.pace_3, t.pace_4)
        self._home = self._by_round(t.home_1, t.home_2, t.home_3)
        self._footing = (
            t.tower_footing if land.terrain == "Tower" else t.late_footing if half > 4 else t.early_footing
        )
        self.way_home = ground.distances(land, land.rules.least_angel, INDEX[EDGES[entry]["defender"][1]])
        self._gaps = {x.name: self._gaps_of(x.name) for x in self.ours}
        self._placements: list[list[Placement | None]] = [[None] * ROW for _ in ours]

    def _by_round(self, *weights: float) -> float:
        return weights[min(self.round, len(weights)) - 1]

    def _weighed(self, fighters: list[Fighter]) -> float:
        """Returns a side's strength, and sets each character's `weight` to its share of that strength."""
        strength = sum(x.left for x in fighters) + self.tactics.reserve
        for x in fighters:
            x.weight = x.worth / strength + self.tactics.titan_target * (x.name == "Titan")
        return strength

    def _gaps_of(self, name: str) -> list[int]:
        """The steps from each hex to the nearest enemy."""
        distances = [ground.distances(self.land, name, at) for at in self.hexes if at != OUTSIDE]
        return list(map(min, zip(*distances, strict=True))) or [0] * ROW

    def gap(self, x: Fighter, hex: int) -> int:
        return self._gaps[x.name][hex] if hex != OUTSIDE else 0

    def placement(self, i: int, hex: int) -> Placement:
        if placement := self._placements[i][hex]:
            return placement
        x, near = self.ours[i], self.around_mask[hex]
        aims: Aims = []
        blows: Aims = []
        shots, dealt, hits = [], 0.0, 0
        for j, at in enumerate(self.hexes) if near & self.enemy_mask else ():
            if near >> at & 1:
                aims.append((j, self.our_hits[i][j][ROW * hex + at]))
                blows.append((j, blow := self.their_hits[j][i][ROW * at + hex]))
                hits += blow
        for j, at in enumerate(self.hexes) if x.shoots and not aims else ():
            blow, lines = ground.shot(self.land, x.name, hex, self.theirs[j].name, at)
            if blow:
                shots.append((j, blow, lines))
        for j, blow, *_ in aims or shots:
            dealt = max(dealt, self.theirs[j].weight * self.theirs[j].harm[blow])
        placing = self._placing(x, hex) if hex != OUTSIDE else 0
        heuristic = placing / self.strength + dealt - x.weight * x.harm[hits // 2 + 2 * x.drifts[hex]] / 2
        placement = self._placements[i][hex] = Placement(aims, blows, shots, heuristic)
        return placement

    def _placing(self, x: Fighter, hex: int) -> float:
        tactics, pace, home = self.tactics, self._pace, self._home
        if x.name == "Titan":
            pace *= 1 if self.attacking and self.round >= 4 else tactics.titans_pace
            home += tactics.titans_home
        share = self._footing * x.footing[hex] - tactics.openness * len(self.around[hex])
        share -= tactics.drift * x.drifts[hex] / 12 / x.power + pace * self.gap(x, hex)
        return x.worth * (share if self.land.terrain == "Tower" else share - home * self.way_home[hex])


def open_ground_hits(striker: Fighter, target: Fighter) -> int:
    """The mean hits of a strike on open ground."""
    return min(ground.HEAVIEST, striker.power * (3 + striker.movement.skill - target.movement.skill))
