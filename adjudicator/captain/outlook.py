"""Evaluates the masterboard: what a land offers a legion, and what threatens the legion there."""

from collections import Counter
from collections.abc import Set
from functools import cached_property, partial

from adjudicator.captain.estimate import might, run_out
from adjudicator.captain.growth import Prospects, joined, prospects
from adjudicator.captain.guessing import Names, best_angel, guesses
from adjudicator.captain.roads import approaches, closeness, reaching
from adjudicator.captain.stakes import Foe, Stakes, value
from adjudicator.captain.weights import Level
from adjudicator.fog import Knowledge, View
from adjudicator.rules.characters import without
from adjudicator.rules.house import house_of
from adjudicator.rules.movement import TELEPORT_ROLL, TITAN_TELEPORT_SCORE
from adjudicator.rules.position import Legion

_IN_THE_WAY = 15
"""What it costs to stand right in front of a partner's legion, which can neither pass nor stop there."""


class Outlook:
    """One seat's evaluation of a position. All values are in points."""

    def __init__(self, view: View, seat: str, knowledge: Knowledge | None, level: Level) -> None:
        self.view, self.seat, self.level, self.strategy = view, seat, level, level.strategy
        self.rules = view.rules
        self.knowledge, self.team = knowledge or Knowledge(), (seat, *view.partners(seat))

    @cached_property
    def foes(self) -> dict[int, Foe]:
        """The enemy legions, by land."""
        view, foes = self.view, {}
        guessed, teleports = guesses(view, self.knowledge, self.level.deals), house_of(view).titan_teleport
        for legion in view.legions.values():
            if legion.seat not in self.team and legion.height:
                score, hands = view.seats[legion.seat].score, guessed[legion.marker]
                titan = sum([x.chance for x in hands if "Titan" in x.names])
                jumps = bool(teleports and titan and score >= TITAN_TELEPORT_SCORE)
                foes[legion.land] = Foe(legion.land, score, hands, titan, jumps)
        return foes

    @cached_property
    def stakes(self) -> Stakes:
        """A seat that is ahead has more to lose with its Titan, and less to gain by an enemy's."""
        view, strategy, worths = self.view, self.strategy, Counter[str]()
        for marker, hands in guesses(view, self.knowledge, self.level.deals).items():
            seat = view.seats[view.legions[marker].seat]
            worths[seat.name] += round(
                sum([x.chance * value(self.rules, x.names, seat.score) for x in hands])
            )
        rivals = [
            worth for x in view.teams if self.seat not in x and (worth := sum(worths[seat] for seat in x))
        ]
        ours, theirs = max(1, sum(worths[seat] for seat in self.team)), max(rivals, default=1)
        lead = min(0.9, max(0.1, 1 / (1 + (theirs / ours) ** strategy.sway)))
        game = (ours + theirs) / 2 + strategy.future
        # Caution wears off as the game drags, or two careful seats would circle each other for ever.
        titan = strategy.titan * game / (1 - lead) / (1 + strategy.haste * (view.turn / 40) ** 2)
        # Harm to one rival of several helps the others as much.
        share = max(1, len(rivals)) ** -0.5
        score, bounty = view.seats[self.seat].score, share * strategy.bounty * game / lead
        return Stakes(
            self.rules, strategy, score, titan, bounty, share * strategy.spite, run_out(view.supply)
        )

    @cached_property
    def partners_roads(self) -> Counter[int]:
        costs: Counter[int] = Counter()
        for legion in (x for seat in self.team[1:] for x in self.view.legions_of(seat)):
            for land, chance in reaching(self.rules, legion.land, 1).items():
                costs[land] += round(_IN_THE_WAY * chance)
        return costs

    @cached_property
    def moved_titan(self) -> tuple[Names, int, set[int]] | None:
        """The Titan's legion once it has moved, its land, and the lands on the enemies' ways to it."""
        for legion in self.view.legions_of(self.seat):
            if legion.moved and "Titan" in (names := self.view.contents[legion.marker]):
                ways = (
                    way for origin in self.foes for way in approaches(self.rules, origin).get(legion.land, ())
                )
                return names, legion.land, {land for _, passed in ways for land in passed}
        return None

    def prospects(self, names: Names) -> Prospects:
        return prospects(self.rules, self.strategy, names, self.stakes.gone)

    def danger(self, names: Names, land: int, screen: Set[int] = frozenset()) -> float:
        """What a legion can expect to lose on a land before its next turn. No enemy passes `screen`."""
        strategy, ground, titan = self.strategy, self.rules.battleland_at(land), "Titan" in names
        by_roll, lurking = [0.0] * 6, 0.0
        for origin, foe in self.foes.items():
            ways = approaches(self.rules, origin).get(land, ())
            later = titan and reaching(self.rules, origin, 2).get(land, 0)
            can_attack = origin != land and (ways or later or foe.teleports)
            if can_attack and (loss := self.stakes.loss(names, ground, foe)):
                lurking = max(lurking, loss * later)
                for steps, passed in ways:
                    cost = loss if screen.isdisjoint(passed) else loss * (1 - strategy.screen)
                    by_roll[steps - 1 :] = [x if x > cost else cost for x in by_roll[steps - 1 :]]
                if foe.teleports:
                    by_roll[TELEPORT_ROLL - 1] = max(by_roll[TELEPORT_ROLL - 1], loss * foe.titan)
        heed = strategy.titans_heed if titan else strategy.heed
        return sum(by_roll) / 6 * heed + strategy.lurking * lurking


class LandEvaluator:
    """What each land is worth to one legion, or to a part of it."""

    def __init__(self, outlook: Outlook, legion: Legion) -> None:
        self.outlook, view = outlook, outlook.view
        others = [x for x in view.legions_of(outlook.seat) if x is not legion]
        self.friends = frozenset(x.land for x in others)
        spare = (view.contents[x.marker] for x in others if "Titan" not in view.contents[x.marker])
        self.summons = best_angel(view.rules, spare)
        self._prey: dict[Names, list[tuple[int, float]]] = {}

    def move_value(self, names: Names, land: int) -> float:
        outlook, worth, onward = self.outlook, 0.0, 1.0
        if foe := outlook.foes.get(land):
            worth, chance, toll = outlook.stakes.attack(names, self.summons, foe)
            # There is no next turn to think of after a defeat, and perhaps none after a Titan's death.
            onward = outlook.strategy.aftermath * chance * (1 - foe.titan)
            weakest = sorted(without(names, ["Titan"]), key=partial(might, outlook.rules))
            names = without(names, weakest[: min(round(toll * len(names)), len(names) - 1)])
        gain, recruit = outlook.prospects(names).musters.get(outlook.rules.lands[land].terrain, (0, ""))
        if gain > 0:
            names, worth = joined(names, recruit), worth + onward * gain
        return worth + onward * self.position_value(names, land) if onward > 0.01 else worth

    def position_value(self, names: Names, land: int) -> float:
        """The musters and attacks that a land leads to in the next turns, less the enemy's threats there."""
        outlook, near = self.outlook, closeness(self.outlook.rules, land)
        musters = outlook.strategy.next_turn * outlook.prospects(names).ahead(land, outlook.level.turns)
        hunt = max([worth * near[at] for at, worth in self._hunted(names) if at != land], default=0)
        return musters + hunt - outlook.danger(names, land, self.friends) - outlook.partners_roads[land]

    def screen_value(self, land: int) -> float:
        """How much danger the Titan is spared if this legion stands on the land, in the enemy's way."""
        if not (titan := self.outlook.moved_titan) or land not in titan[2]:
            return 0
        danger = partial(self.outlook.danger, *titan[:2])
        return danger(self.friends) - danger(self.friends | {land})

    def _hunted(self, names: Names) -> list[tuple[int, float]]:
        if names not in self._prey:
            outlook, strategy = self.outlook, self.outlook.strategy
            self._prey[names] = [
                (land, worth * (strategy.hunt + foe.titan * (strategy.titan_hunt - strategy.hunt)))
                for land, foe in outlook.foes.items()
                if land not in self.friends
                and (worth := outlook.stakes.attack(names, self.summons, foe).worth) > 0
            ]
        return self._prey[names]
