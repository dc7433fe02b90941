"""Moving in a battle: a search over whole maneuvers, of which the first step is taken."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from adjudicator.captain import ground
from adjudicator.captain.features import Evaluator
from adjudicator.captain.field import Places, Scene
from adjudicator.captain.ground import INDEX, LABELS, OUTSIDE
from adjudicator.captain.guessing import best_angel
from adjudicator.captain.weights import Level
from adjudicator.fog import View
from adjudicator.rules.actions import EndManeuver, Enter, Step
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Battle


class PlannedStep(NamedTuple):
    """One character's part in a maneuver."""

    piece: Piece
    hex: str


def plan(battle: Battle, level: Level, summons: str | None = None) -> list[PlannedStep]:
    """The rest of the maneuver, in an order that can be walked. `summons` is what first blood may bring."""
    search = Search(battle, level, summons)
    return search.legs(search.best())


def maneuver(view: View, seat: str, level: Level) -> Enter | Step | EndManeuver:
    legs = plan(view.fight, level, likely_summons(view, seat))
    return step(seat, legs[0]) if legs else EndManeuver(seat)


def step(seat: str, planned: PlannedStep) -> Enter | Step:
    return (
        Step(seat, planned.piece.hex, planned.hex)
        if planned.piece.hex
        else Enter(seat, planned.piece.name, planned.hex)
    )


def likely_summons(view: View, seat: str) -> str | None:
    """A defender supposes that an attacker with other legions has an Angel in one."""
    attacker, legion = view.engaged.seats["attacker"], view.engaged.legions["attacker"]
    others = [x.marker for x in view.legions_of(attacker) if x.marker != legion]
    if (view.battle and view.battle.first_blood) or attacker in view.summoners or not others:
        return None
    if seat != attacker:
        return view.rules.least_angel
    return best_angel(view.rules, (view.contents[marker] for marker in others))


_evaluator = lru_cache(maxsize=4)(Evaluator)


class Search:
    def __init__(self, battle: Battle, level: Level, summons: str | None) -> None:
        side = battle.active
        evaluator = _evaluator(level.tactics[side], level.networks[side], Scene.of(battle, summons))
        self.field = field = evaluator.field
        self.worth, self.effort, self.left = evaluator.worth, level.effort, level.effort.positions
        self.pieces = [x for x in battle.of(battle.active) if not x.slain]
        self.start = start = tuple(INDEX[x.hex] for x in self.pieces)
        self.deploying = battle.terrain == "Tower" and battle.half == 1
        free = [i for i, x in enumerate(self.pieces) if not x.moved and not field.placement(i, start[i]).aims]
        # The slow have the fewest hexes to choose from, so they choose first.
        self.movers = sorted(
            free, key=lambda i: (i != field.titan, field.ours[i].movement.skill, -field.ours[i].worth)
        )
        self.fixed = field.enemy_mask | sum(1 << hex for i, hex in enumerate(start) if i not in free)
        self.choices: dict[int, list[int]] = {}
        """Where each mover could end if the other movers made way, the most promising first."""
        for i in self.movers:
            hexes = ground.hexes_in(self._reach(i, self.fixed) | 1 << start[i])
            self.choices[i] = sorted(hexes, key=lambda hex: -field.placement(i, hex).heuristic)

    def _reach(self, i: int, occupied: int) -> int:
        if self.deploying:
            return ground.WALLED & ~occupied
        return self.field.ours[i].movement.reach(self.start[i], occupied)

    def order(self, places: Places) -> list[int] | None:
        """An order in which the movers can get to these places, found from the last step backwards."""
        start, order = self.start, []
        waiting = [i for i in self.movers if places[i] != start[i]]
        occupied = self.fixed | sum(1 << places[i] for i in self.movers if places[i] != OUTSIDE)
        while waiting:
            for i in waiting:
                origin, others = (start[i] != OUTSIDE) << start[i], occupied ^ 1 << places[i]
                if not others & origin and self._reach(i, others) >> places[i] & 1:
                    break
            else:
                return None
            occupied = others | origin
            waiting.remove(i)
            order.append(i)
        return order[::-1]

    def legs(self, places: Places) -> list[PlannedStep]:
        return [PlannedStep(self.pieces[i], LABELS[places[i]]) for i in self.order(places) or ()]

    def best(self) -> Places:
        if not self.movers:
            return self.start
        drafts = sorted(dict.fromkeys(self._drafts()), key=self.worth, reverse=True)
        return max(map(self._improved, drafts[: self.effort.openings]), key=self.worth)

    def _drafts(self) -> Iterator[Places]:
        """Starting points for the search: holding back, charging, and ganging up on each enemy."""
        field = self.field
        holding = self.start
        for i in self.movers:
            if holding[i] == OUTSIDE:
                holding = self._entered(holding, i)
        yield holding
        fighters = [i for i in self.movers if i != field.titan]
        yield self._charging(holding, fighters, -1)
        if self.effort.openings > 1:
            yield self._charging(holding, self.movers, -1)
            for j, hex in enumerate(field.hexes):
                if hex != OUTSIDE:
                    yield self._charging(holding, self.movers if j == field.their_titan else fighters, hex)

    def _entered(self, places: Places, i: int) -> Places:
        """The places with character `i` entered, out of contact if possible. It may displace a friend."""
        hexes = sorted(self.choices[i], key=lambda hex: bool(self.field.placement(i, hex).aims))
        if i == self.field.titan:
            hexes.sort(key=lambda hex: -self.worth(_with(places, i, hex)))
        for hex in hexes:
            if hex not in places and self.order(tried := _with(places, i, hex)) is not None:
                return tried
        for k in self.movers:
            for hex in self.choices[k] if places[k] in hexes else ():
                if hex not in places and self.order(tried := _with(_with(places, i, places[k]), k, hex)):
                    return tried
        return places

    def _charging(self, places: Places, fighters: list[int], target: int) -> Places:
        """Puts each fighter on its most promising hex, next to the `target` hex where it can."""
        near = self.field.around_mask[target]
        for i in fighters:
            for hex in sorted(self.choices[i], key=lambda hex: not near >> hex & 1):
                if hex == places[i]:
                    break
                if hex not in places and self.order(tried := _with(places, i, hex)) is not None:
                    places = tried
                    break
        return places

    def _improved(self, places: Places) -> Places:
        """Hill climbing: moves one character at a time, or swaps two, for as long as that helps."""
        worth, settled = self.worth, 0
        for i in (self.movers[1:] + self.movers[:1]) * 4:
            if settled == len(self.movers) or (self.left <= 0 and places[i] != OUTSIDE):
                break
            changes = list(self.changes(places, i))
            self.left -= len(changes)
            better = sorted((x for x in changes if worth(x) > worth(places) + 1e-6), key=worth, reverse=True)
            best = next((x for x in better if self.order(x) is not None), None)
            places, settled = (best, 1) if best else (places, settled + 1)
        return places

    def changes(self, places: Places, i: int) -> Iterator[Places]:
        wide = i == self.field.titan or places[i] == OUTSIDE
        for hex in self.choices[i][: None if wide else self.effort.width]:
            if hex not in places:
                yield _with(places, i, hex)
            elif (k := places.index(hex)) != i and places[i] in self.choices.get(k, ()):
                yield _with(_with(places, i, hex), k, places[i])


def _with(places: Places, i: int, hex: int) -> Places:
    return (*places[:i], hex, *places[i + 1 :])
