"""The order of entries and of rounds, from results alone."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from adjudicator.judge.events import ranking
from adjudicator.judge.events.schedule import Schedule
from adjudicator.store.events import EventPlan, Result, Round, Table

POINTS = (1000, 100, 10, 1, 0, 0)


def table(*entries, titans=(), day=1):
    """The entries in the order of their places."""
    results = tuple(Result(x, n + 1, n == 0, POINTS[n], titans.count(x)) for n, x in enumerate(entries))
    return Table(entries, "over", day, results, ended_at=datetime(2027, 1, day, tzinfo=UTC))


def heat(*tables):
    return Round("heat", tables, begun=True)


def test_a_win_counts_for_more_than_any_points():
    shared = Table((2, 3), "over", results=(Result(2, 1, points=550), Result(3, 1, points=550)))
    rounds = [heat(table(1, 4), shared), heat(shared)]
    assert ranking.by_heats([4, 3, 2, 1], rounds, None) == [1, 3, 2, 4]


def test_points_come_before_titans_and_titans_before_opponents():
    first = heat(table(1, 2, 3, titans=(3, 3)), table(4, 5, 6, titans=(5,)))
    assert ranking.by_heats(range(1, 7), [first], None)[2:] == [5, 2, 3, 6]


def test_the_stronger_opponents_decide_before_the_die():
    rounds = [heat(table(1, 2), table(3, 4)), heat(table(4, 5), table(6, 2))]
    for seed in "abcdefgh":
        order = ranking.by_heats(range(1, 7), rounds, seed)
        assert order.index(3) < order.index(1)  # 4 has won a game, and 2 has not


def test_the_die_is_the_published_hash_and_favours_nobody():
    assert ranking.die("seed", 2, 7) == "7eb102a6"  # printf %s seed/2/7 | sha256sum
    rounds = [heat(table(1, 2), table(3, 4))]
    firsts = [ranking.by_heats([1, 2, 3, 4], rounds, str(seed))[0] for seed in range(200)]
    assert firsts == [max(1, 3, key=lambda x: ranking.die(str(seed), 1, x)) for seed in range(200)]
    assert 70 < firsts.count(1) < 130


def test_a_knockout_tie_goes_to_the_titans_slain_and_never_to_the_absent():
    def winner(*results):
        return ranking.knockout_winner(Table((1, 2), "over", results=results), "seed", 1)

    assert [winner(Result(1, 1, titans=n), Result(2, 1, titans=1 - n)) for n in (0, 1)] == [2, 1]
    assert winner(Result(1, 1, absent=True), Result(2, 2)) == 2
    assert winner(Result(1, 2, absent=True), Result(2, 2, absent=True)) is None


def test_a_ladder_follows_its_results_in_the_order_in_which_they_came():
    won, lost = table(4, 2, day=2), replace(table(1, 4, day=3), entries=(4, 1))
    assert ranking.ladder([1, 2, 3, 4], [lost, won]) == [1, 4, 2, 3]
    assert ranking.ladder([1, 2, 3, 4], [table(3, 2, day=5), won]) == [1, 4, 3, 2]


@pytest.mark.parametrize(
    "plan",
    [
        EventPlan(),
        EventPlan(advance=16),
        EventPlan(table=3, advance=9, rounds=1),
        EventPlan(table=2, advance=4),
        EventPlan("knockout", table=2),
    ],
    ids=str,
)
def test_any_number_of_entrants_comes_to_one_last_table_that_the_best_wins(plan):
    for count in (*range(2, 20), 23, 64, 65, 200):
        schedule = Schedule(plan, "seed", tuple(range(1, count + 1)), ())
        while following := schedule.next_round(()):
            played = tuple(table(*sorted(x.entries), titans=(1,)) for x in following.tables)
            schedule = replace(
                schedule, rounds=(*schedule.rounds, replace(following, tables=played, begun=True))
            )
        assert (len(schedule.rounds[-1].tables), schedule.order()[0]) == (1, 1), count
        assert not any(schedule.disputed())
