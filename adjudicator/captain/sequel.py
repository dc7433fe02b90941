"""What follows a whole maneuver: the strikes, the enemy's reply, and the next strikes."""

from math import sqrt

from adjudicator.captain import ground
from adjudicator.captain.field import Aims, Field, Fighter, Places
from adjudicator.captain.ground import OUTSIDE, ROW
from adjudicator.rules.position import LAST_HALF

Roaming = list[tuple[int, float, int]]
"""The enemies that may be free to move next, the chance of it, and where they could go."""


def _strike(aims: list[Aims], vigour: list[float], targets: list[Fighter], hits: list[int]) -> None:
    """Adds each striker's hits to the target that they harm most. Those with no choice go first."""
    choosing = []
    for options, share in zip(aims, vigour, strict=False):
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


class Sequel:
    """The two strike phases after a maneuver, played out with mean hits and the chances of surviving them."""

    def __init__(self, field: Field, places: Places) -> None:
        self.field, self.places = field, places
        self.posts = posts = [field.post(i, hex) for i, hex in enumerate(places)]
        self.dealt = dealt = field.drifting[:]
        self.taken = taken = [x.drifts[hex] for x, hex in zip(field.ours, places, strict=False)]
        self.own = 0
        self.facing: list[Aims] = [[] for _ in dealt]
        for i, post in enumerate(posts):
            self.own |= 1 << places[i]
            for j, hits in post.blows:
                self.facing[j].append((i, hits))
        occupied = self.own | field.held
        aims, self.shots = [post.aims for post in posts], [0] * len(posts)
        for i, post in enumerate(posts):
            if post.shots:
                aims[i] = [
                    (j, n) for j, n, lines in post.shots if not (lines[0] & occupied and lines[-1] & occupied)
                ]
                self.shots[i] = max([n for _, n in aims[i]], default=0)
        _strike(aims, _UNHURT, field.theirs, dealt)
        _strike(self.facing, _UNHURT, field.ours, taken)
        self.alive = [1 - x.slaying[hits] for x, hits in zip(field.ours, taken, strict=False)]
        self.their_alive = [1 - y.slaying[hits] for y, hits in zip(field.theirs, dealt, strict=False)]
        self.standing = [(i, hex) for i, hex in enumerate(places) if self.alive[i] > 0.3]
        self.first_dealt, self.first_taken = dealt[:], taken[:]
        self.roaming = self._roaming() if field.half < LAST_HALF else []
        self.peril = 0.0 if field.titan is None else self._peril(field.titan)
        if field.half < LAST_HALF:
            self._reply()

    def _roaming(self) -> Roaming:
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
        return [(j, chance, field.theirs[j].gait.reach(field.hexes[j], blocked)) for j, chance in free]

    def _peril(self, i: int) -> float:
        """The chance that our Titan is slain, if the enemy thinks of nothing else."""
        field, hex, titan = self.field, self.places[i], self.field.ours[i]
        hits = 2.0 * titan.drifts[hex]
        for j, dealt in self.posts[i].blows:
            hits += dealt * (1 + (field.half < LAST_HALF) * self.their_alive[j] ** 0.7)
        gaps = dict.fromkeys(field.around[hex], 1.0)
        for at, chance in zip(self.places, self.alive, strict=False):
            if at in gaps:
                gaps[at] = 1 - chance
        for j, _ in self.posts[i].blows:
            gaps[field.hexes[j]] = 1 - self.their_alive[j]
        for j, chance, reach in self.roaming:
            table, most, chosen = field.back[j][i], 0.0, OUTSIDE
            for spot, empty in gaps.items():
                if reach >> spot & 1 and (blow := table[ROW * spot + hex] * sqrt(empty * chance)) > most:
                    most, chosen = blow, spot
            gaps.pop(chosen, None)
            hits += most or 6 * field.theirs[j].magic
        return titan.doom(int(hits * field.tactics.peril), field.tactics.lingering)

    def _reply(self) -> None:
        """Each free enemy goes where it does most harm for least, and then all strike again."""
        field, aims = self.field, [post.aims for post in self.posts]
        for j, hits in enumerate(field.drifting):
            self.dealt[j] += hits
        _strike(self.facing, self.their_alive, field.ours, self.taken)
        standing, idle, used = self.standing, 0, 0
        for i, hex in standing:
            used |= 1 << hex
            if not aims[i] or not any(self.their_alive[j] > 0.5 for j, _ in aims[i]):
                idle |= 1 << hex
        for j, chance, reach in self.roaming:
            if chance >= 0.3 and (spot := self._charge(j, chance, reach & ~used, idle)) != OUTSIDE:
                used |= 1 << spot
                idle &= ~field.around_mask[spot]
                self.dealt[j] += field.theirs[j].drifts[spot]
                for i, hex in standing:
                    if blow := field.out[i][j][ROW * hex + spot]:
                        aims[i] = [*aims[i], (j, int(blow * chance))]
        _strike(aims, self.alive, field.theirs, self.dealt)

    def _charge(self, j: int, chance: float, reach: int, idle: int) -> int:
        """Adds one enemy's best strike or shot to the hits taken. Gives the hex where it closes in."""
        field, taken, near, tactics = self.field, self.taken, self.field.around_mask, self.field.tactics
        y, deterrence = field.theirs[j], field.deterrence[j]
        ranges = ground.within_range(y.gait.skill) if y.shoots else None
        most, victim, added, chosen = -deterrence * tactics.compulsion, -1, 0, OUTSIDE
        for i, hex in self.standing:
            x, before = field.ours[i], taken[i]
            if spots := reach & near[hex]:
                table, weight, harms = field.back[j][i], x.weight, x.harm
                for spot in ground.hexes_in(spots):
                    blow = int(table[ROW * spot + hex] * chance)
                    guards = (near[spot] & idle).bit_count() + tactics.lone_guard + y.drifts[spot] / 12
                    if (gain := weight * (harms[before + blow] - harms[before]) - deterrence * guards) > most:
                        most, victim, added, chosen = gain, i, blow, spot
            if ranges and reach & ranges[hex] and not x.lord:
                blow = int(field.plain_back[j][i] * chance * tactics.shots)
                if (gain := x.weight * (x.harm[before + blow] - x.harm[before])) > most:
                    most, victim, added, chosen = gain, i, blow, OUTSIDE
        if victim >= 0:
            taken[victim] += added
        return chosen
