"""A kill at any point starts no game twice, and loses none."""

from collections import Counter
from contextlib import contextmanager, suppress
from itertools import count

import pytest
from sqlalchemy import event

from adjudicator.judge.events import desk
from tests.support.season import Season


class Killed(BaseException):
    pass


@contextmanager
def killed_at(database, step, every_statement):
    """Dies before a commit or a write. SQLite undoes the open transaction, as it would after a real kill."""
    steps, engine = count(1), database._engine

    def at_commit(_):
        if next(steps) == step:
            raise Killed

    def at_statement(connection, _, statement, *rest):
        if every_statement and statement.startswith(("INSERT", "UPDATE")):
            at_commit(connection)

    event.listen(engine, "commit", at_commit)
    event.listen(engine, "before_cursor_execute", at_statement)
    with suppress(Killed):
        yield
    event.remove(engine, "commit", at_commit)
    event.remove(engine, "before_cursor_execute", at_statement)


def start(season):
    with season.club.database.transaction() as session:
        desk.give(season.club.judge.context(session), None, "event start Cup")
    season.club.judge.await_events(season.club.database)


def close_round(season):
    season.club.judge.await_events(season.club.database)


@pytest.mark.parametrize(
    "every_statement",
    [pytest.param(False, marks=pytest.mark.slow), pytest.param(True, marks=pytest.mark.long)],
)
@pytest.mark.parametrize("work", [start, close_round])
def test_each_game_starts_once_and_each_letter_goes_once(tmp_path, work, every_statement):
    first = Season(tmp_path, "table 2, pause off", 4)
    if work is close_round:
        first.do("event start Cup")
        first.award("cup-1-1", "Ann")
        first.club.judge.games_due = lambda *_: []  # so the event has yet to see the last result
        first.award("cup-1-2", "Bob")
    outcomes = []
    for step in count(1):
        season, was_killed = Season(tmp_path / str(step), like=first.club.saved()), True
        with killed_at(season.club.database, step, every_statement):
            work(season)
            was_killed = False
        if season.view.status == "open":  # the organiser saw the command die, and gives it again
            start(season)
        season.club.tick()
        letters = Counter((x.to, x.subject.partition("]")[0]) for x in season.club.sent)
        outcomes.append((season.games("running"), letters))
        if not was_killed:
            break
    heat = 1 if work is start else 2
    assert outcomes[-1][0] == [f"cup-{heat}-1", f"cup-{heat}-2"]
    assert len(outcomes) > 3 and all(outcome == outcomes[-1] for outcome in outcomes)
