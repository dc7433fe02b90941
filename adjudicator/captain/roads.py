"""Where the masterboard's signs lead from each land."""

from functools import cache

from adjudicator.rules.movement import ordinary_moves, walks
from adjudicator.rules.ruleset import RuleSet
from adjudicator.rules.threats import ROLLS


@cache
def landings(rules: RuleSet, origin: int) -> tuple[tuple[int, ...], ...]:
    """Where each roll leads on an empty board."""
    return tuple(tuple(ordinary_moves(origin, roll, (), (), rules=rules)) for roll in ROLLS)


@cache
def approaches(rules: RuleSet, origin: int) -> dict[int, list[tuple[int, frozenset[int]]]]:
    """For each land within a move, each way there, the shortest first: its steps, and the lands passed."""
    found: dict[int, list[tuple[int, frozenset[int]]]] = {}
    for walk in walks(rules, origin, max(ROLLS)):
        found.setdefault(walk[-1], []).append((len(walk), frozenset(walk[:-1])))
    return found


@cache
def reaching(rules: RuleSet, origin: int, turn: int) -> dict[int, float]:
    """The chance of being able to attack each land in the given turn from now, which is 1, 2 or 3."""
    if turn == 1:
        return {land: (7 - ways[0][0]) / 6 for land, ways in approaches(rules, origin).items()}
    chances: dict[int, float] = {}
    for stops in landings(rules, origin):
        best: dict[int, float] = {}
        for stop in stops:
            best |= {land: x for land, x in reaching(rules, stop, turn - 1).items() if x > best.get(land, 0)}
        for land, chance in best.items():
            chances[land] = chances.get(land, 0) + chance / 6
    return chances


@cache
def closeness(rules: RuleSet, origin: int) -> dict[int, float]:
    """How well placed a legion is to attack each land: 1 from next door, and halved for each extra turn."""
    first, second, third = (reaching(rules, origin, turn) for turn in (1, 2, 3))
    return {x: max(first.get(x, 0), second.get(x, 0) / 2, third.get(x, 0) / 4) for x in rules.lands}
