"""Seating and brackets, for every number of entrants from 2 to 200."""

from collections import Counter
from itertools import combinations
from math import comb
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adjudicator.judge.events import seating

EVERY_COUNT = range(2, 201)


def repeats(tables, earlier):
    met = Counter(frozenset(pair) for table in earlier for pair in combinations(table, 2))
    return sum(met[frozenset(pair)] for table in tables for pair in combinations(table, 2))


def unavoidable(first):
    """Each table of the first heat is at best spread evenly over those of the second."""
    spread = (divmod(len(table), len(first)) for table in first)
    return sum(more * comb(each + 1, 2) + (len(first) - more) * comb(each, 2) for each, more in spread)


def check(tables, entries):
    assert sorted(x for table in tables for x in table) == sorted(entries)
    assert max(map(len, tables)) - min(map(len, tables)) <= 1
    playing = [table for table in tables if table[1:]]
    strongest = [x for x in entries if (x,) not in tables][: len(playing)]
    assert all(len({*table} & {*strongest}) == 1 for table in playing)


@pytest.mark.parametrize("size", [3, 4])
def test_tables_are_of_three_or_four_wherever_the_number_allows(size):
    for count in EVERY_COUNT:
        tables = seating.heat(range(count), size, [])
        check(tables, range(count))
        assert set(map(len, tables)) <= ({count} if count in (2, 5) else {3, 4}), count


@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_second_heat_has_no_repeat_meeting_that_could_be_avoided(size):
    for count in EVERY_COUNT:
        first, order = seating.heat(range(count), size, []), Random(count).sample(range(count), count)
        second = seating.heat(order, size, first)
        check(second, order)
        assert repeats(second, first) == unavoidable(first), count


@settings(max_examples=25, deadline=None)
@given(st.integers(2, 200), st.integers(2, 6), st.integers(1, 4), st.randoms(use_true_random=True))
def test_every_heat_seats_everybody_once_whoever_withdraws(count, size, rounds, random):
    entries, earlier = list(range(count)), []
    for _ in range(rounds):
        tables = seating.heat(entries, size, earlier)
        check(tables, entries)
        assert max(map(len, tables)) <= 6
        assert sum(len(table) == 1 for table in tables) == (size == 2 and len(entries) % 2)
        if len(tables) >= 4 * size:
            assert repeats(tables, earlier) == 0
        earlier += tables
        entries = random.sample(entries, max(2, len(entries) - random.randrange(3)))


def test_nobody_has_a_second_bye_before_all_have_had_one():
    earlier = []
    for _ in range(7):
        earlier += seating.heat(range(7), 2, earlier)
    assert [table for table in earlier if len(table) == 1] == [(x,) for x in range(6, -1, -1)]


def test_a_bracket_gives_the_byes_to_the_best_and_keeps_them_apart():
    for count in EVERY_COUNT:
        tables = seating.bracket(range(count))
        assert sorted(x for table in tables for x in table) == list(range(count))
        assert sorted(table[0] for table in tables if len(table) == 1) == list(range(2 * len(tables) - count))
        while len(tables) > 1:
            winners = list(map(min, tables))
            assert sorted(winners) == list(range(len(tables)))
            tables = seating.pairs(winners)
        assert tables == [(0, 1)]
