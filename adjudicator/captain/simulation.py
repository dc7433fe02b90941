"""Simulates what follows a whole maneuver: the strikes, the enemy's reply, and the next strikes."""

from math import sqrt

from adjudicator.captain import ground
from adjudicator.captain.field import Aims, Battlefield, Fighter, Places
from adjudicator.captain.ground import OUTSIDE, ROW
from adjudicator.rules.position import LAST_HALF

FreeEnemies = list[tuple[int, float, int]]
"""The enemies that may be free to move next, the chance of it, and where they could go."""


def _strike(aims: list[Aims], alive: list[float], targets: list[Fighter], hits: list[int]) -> None:
    """Adds each striker's hits to the target that they harm most. Strikers with one target go first."""
    choosing = []
    for options, share in zip(aims, alive, strict=False):
        if len(options) == 1:
            hits[options[0][0]] += int(options[0][1] * share)
        elif options:
            choosing.append((options, share))
    for options, share in choosing:
        most, chosen, added = -1.0, 0, 0
        for n, blow in options:
            target, blow = targets[n], int(blow * share)
            gain = target.weight * (target.harm[hits[n] + blow] - target.harm[hits[n]])
            if gain > most:
                most, chosen, added = gain, n, blow
        hits[chosen] += added


_UNHURT = [1.0] * 16


class Simulation:
    """The two strike phases after a maneuver, played out with mean hits and the chances of surviving them."""

    def __init__(self, field: Battlefield, places: Places) -> None:
        self.field, self.places = field, places
        self.placements = placements = [field.placement(i, hex) for i, hex in enumerate(places)]
        self.dealt = dealt = field.drifting[:]
        self.taken = taken = [x.drifts[hex] for x, hex in zip(field.ours, places, strict=False)]
        self.own = 0
        self.facing: list[Aims] = [[] for _ in dealt]
        for i, placement in enumerate(placements):
            self.own |= 1 << places[i]
            for j, hits in placement.blows:
                self.facing[j].append((i, hits))
        occupied = self.own | field.enemy_mask
        aims, self.shots = [placement.aims for placement in placements], [0] * len(placements)
        for i, placement in enumerate(placements):
            if placement.shots:
                aims[i] = [
                    (j, n)
                    for j, n, lines in placement.shots
                    if not (lines[0] & occupied and lines[-1] & occupied)
                ]
                self.shots[i] = max([n for _, n in aims[i]], default=0)
        _strike(aims, _UNHURT, field.theirs, dealt)
        _strike(self.facing, _UNHURT, field.ours, taken)
        self.alive = [1 - x.death_chance[hits] for x, hits in zip(field.ours, taken, strict=False)]
        self.their_alive = [1 - y.death_chance[hits] for y, hits in zip(field.theirs, dealt, strict=False)]
        self.survivors = [(i, hex) for i, hex in enumerate(places) if self.alive[i] > 0.3]
        self.first_dealt, self.first_taken = dealt[:], taken[:]
        self.free_enemies = self._free_enemies() if field.half < LAST_HALF else []
        self.titan_risk = 0.0 if field.titan is None else self._titan_risk(field.titan)
        if field.half < LAST_HALF:
            self._reply()

    def _free_enemies(self) -> FreeEnemies:
        field, alive, free, blocked = self.field, self.alive, [], 0
        for hex, chance in zip(self.places, alive, strict=False):
            if chance > 0.8:
                blocked |= 1 << hex
        for j in field.heaviest_first:
            chance = self.their_alive[j]
            for i, _ in self.facing[j]:
                chance *= 1 - alive[i]
            if chance > 0.1:
                free.append((j, chance))
            elif self.their_alive[j] > 0.8:
                blocked |= 1 << field.hexes[j]
        return [(j, chance, field.theirs[j].movement.reach(field.hexes[j], blocked)) for j, chance in free]

    def _titan_risk(self, i: int) -> float:
        """The chance that our Titan is slain, if the enemy thinks of nothing else."""
        field, hex, titan = self.field, self.places[i], self.field.ours[i]
        hits = 2.0 * titan.drifts[hex]
        for j, dealt in self.placements[i].blows:
            hits += dealt * (1 + (field.half < LAST_HALF) * self.their_alive[j] ** 0.7)
        gaps = dict.fromkeys(field.around[hex], 1.0)
        for at, chance in zip(self.places, self.alive, strict=False):
            if at in gaps:
                gaps[at] = 1 - chance
        for j, _ in self.placements[i].blows:
            gaps[field.hexes[j]] = 1 - self.their_alive[j]
        for j, chance, reach in self.free_enemies:
            table, most, chosen = field.their_hits[j][i], 0.0, OUTSIDE
            for spot, empty in gaps.items():
                if reach >> spot & 1 and (blow := table[ROW * spot + hex] * sqrt(empty * chance)) > most:
                    most, chosen = blow, spot
            gaps.pop(chosen, None)
            hits += most or 6 * field.theirs[j].magic
        return titan.death_risk(int(hits * field.tactics.peril), field.tactics.lingering)

    def _reply(self) -> None:
        """Each free enemy moves to where it does most harm at least risk. Then both sides strike."""
        field, aims = self.field, [placement.aims for placement in self.placements]
        for j, hits in enumerate(field.drifting):
            self.dealt[j] += hits
        _strike(self.facing, self.their_alive, field.ours, self.taken)
        idle, used = 0, 0
        for i, hex in self.survivors:
            used |= 1 << hex
            if not aims[i] or not any(self.their_alive[j] > 0.5 for j, _ in aims[i]):
                idle |= 1 << hex
        for j, chance, reach in self.free_enemies:
            if chance >= 0.3 and (spot := self._charge(j, chance, reach & ~used, idle)) != OUTSIDE:
                used |= 1 << spot
                idle &= ~field.around_mask[spot]
                self.dealt[j] += field.theirs[j].drifts[spot]
                for i, hex in self.survivors:
                    if blow := field.our_hits[i][j][ROW * hex + spot]:
                        aims[i] = [*aims[i], (j, int(blow * chance))]
        _strike(aims, self.alive, field.theirs, self.dealt)

    def _charge(self, j: int, chance: float, reach: int, idle: int) -> int:
        """Adds enemy `j`'s best strike or shot to the hits taken. Returns the hex where it closes in."""
        field, taken, near, tactics = self.field, self.taken, self.field.around_mask, self.field.tactics
        y, deterrence = field.theirs[j], field.deterrence[j]
        ranges = ground.within_range(y.movement.skill) if y.shoots else None
        most, victim, added, chosen = -deterrence * tactics.compulsion, -1, 0, OUTSIDE
        for i, hex in self.survivors:
            x, before = field.ours[i], taken[i]
            if spots := reach & near[hex]:
                table, weight, harms = field.their_hits[j][i], x.weight, x.harm
                for spot in ground.hexes_in(spots):
                    blow = int(table[ROW * spot + hex] * chance)
                    guards = (near[spot] & idle).bit_count() + tactics.lone_guard + y.drifts[spot] / 12
                    if (gain := weight * (harms[before + blow] - harms[before]) - deterrence * guards) > most:
                        most, victim, added, chosen = gain, i, blow, spot
            if ranges and reach & ranges[hex] and not x.lord:
                blow = int(field.their_open_ground_hits[j][i] * chance * tactics.shots)
                if (gain := x.weight * (x.harm[before + blow] - x.harm[before])) > most:
                    most, victim, added, chosen = gain, i, blow, OUTSIDE
        if victim >= 0:
            taken[victim] += added
        return chosen
