"""Who sits with whom. Entries are numbers, and a list of them has the strongest first."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations
from math import ceil
from random import Random

Seating = list[tuple[int, ...]]

_PATIENCE = 400
"""Swaps in a row that may bring no gain before the search for fewer repeat meetings gives up."""
_CHANCE_SWAPS = 0.05
"""The share of swaps that are made at random, so that the search leaves a dead end."""


def table_count(entries: int, size: int) -> int:
    """Tables differ by one seat at most. They grow past `size` rather than leave two alone at one."""
    return ceil(entries / 2) if size == 2 else max(1, min(ceil(entries / size), entries // 3))


def snake(entries: Sequence[int], size: int) -> Seating:
    """Deals the entries to the tables, forth and back. At tables of two, the strongest may be left alone."""
    tables = table_count(len(entries), size)
    dealt: list[list[int]] = [[] for _ in range(tables)]
    for start in range(0, len(entries), tables):
        row = entries[start : start + tables]
        for table, entry in zip(dealt[::-1] if start // tables % 2 else dealt, row, strict=False):
            table.append(entry)
    return list(map(tuple, dealt))


def heat(entries: Sequence[int], size: int, earlier: Iterable[tuple[int, ...]]) -> Seating:
    """One of the strongest heads each table, and the others meet as few earlier opponents as can be found.

    At tables of two, a bye goes to the weakest of those who have had the fewest.
    """
    earlier, bye = list(earlier), []
    if size == 2 and len(entries) % 2:
        alone = min(reversed(entries), key=lambda entry: earlier.count((entry,)))
        entries, bye = [x for x in entries if x != alone], [(alone,)]
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    return [*_fewest_repeats(snake(entries, size), met), *bye]


def _fewest_repeats(start: Seating, met: Counter[tuple[int, int]]) -> Seating:
    """Again and again, somebody who faces an earlier opponent makes the best swap that there is for them."""
    tables, chance = list(map(list, start)), Random(0)
    seats = [(table, at) for table in tables for at in range(len(table))]

    def repeats(entry: int, table: list[int], at: int) -> int:
        return sum(met.get((entry, other), 0) for place, other in enumerate(table) if place != at)

    def change(one: tuple[list[int], int], other: tuple[list[int], int]) -> int:
        a, b = one[0][one[1]], other[0][other[1]]
        return repeats(a, *other) + repeats(b, *one) - repeats(a, *one) - repeats(b, *other)

    best, above_best, idle = start, 0, 0
    while len(tables) > 1 and idle < _PATIENCE:
        if not (unhappy := [(table, at) for table, at in seats if repeats(table[at], table, at)]):
            break
        one = table, at = chance.choice(unhappy)
        # The heads of the tables swap only with each other, which keeps them apart.
        others = [x for x in seats if x[0] is not table and (x[1] == 0) == (at == 0)]
        chance.shuffle(others)
        other = others[0] if chance.random() < _CHANCE_SWAPS else min(others, key=lambda x: change(one, x))
        above_best, idle = above_best + change(one, other), idle + 1
        table[at], other[0][other[1]] = other[0][other[1]], table[at]
        if above_best < 0:
            best, above_best, idle = list(map(tuple, tables)), 0, 0
    return best


def bracket(entries: Sequence[int]) -> Seating:
    """A knockout's first round. The strongest have the byes, and meet each other as late as can be."""
    order = [0, 1]
    while len(order) < len(entries):
        order = [place for seed in order for place in (seed, 2 * len(order) - 1 - seed)]
    return pairs([entries[seed] if seed < len(entries) else None for seed in order])


def pairs(winners: Sequence[int | None]) -> Seating:
    """Neighbours in a bracket meet. None stands for a place that nobody fills."""
    return [tuple(x for x in winners[at : at + 2] if x is not None) for at in range(0, len(winners), 2)]
