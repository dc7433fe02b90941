"""A transaction that lets go of the write lock ends as if it had held it."""

import pytest
from sqlmodel import func, select

from adjudicator.store.mail import SeenMark
from adjudicator.store.unlocking import kept, unlock


def marks(rig):
    return sorted(row.mark for row in rig.rows(SeenMark))


@pytest.mark.parametrize("wrote_first", [False, True])
@pytest.mark.parametrize("disturbed", [False, True])
@pytest.mark.parametrize("goes_on_by", ["query", "flush", "returning"])
def test_it_starts_again_only_if_it_must(rig, wrote_first, disturbed, goes_on_by):
    tries = []

    def work(session):
        tries.append(kept(session, "first", len(tries)))
        count = session.scalar(select(func.count()).select_from(SeenMark))
        session.add(SeenMark(mark=f"saw {count}"))
        if wrote_first:
            session.flush()
        unlock(session, 1)
        if goes_on_by == "query":
            assert f"saw {count}" in session.exec(select(SeenMark.mark)).all()
        elif goes_on_by == "flush":
            session.flush()
        return count

    def disturb(game):
        with rig.database.transaction() as session:
            session.add(SeenMark(mark="other"))

    assert rig.database.write(work, disturb if disturbed else None) == disturbed
    assert marks(rig) == (["other", "saw 1"] if disturbed else ["saw 0"])
    assert tries == [0] * (1 + (wrote_first or disturbed))


def test_it_can_let_go_again_and_again(rig):
    def work(session):
        for _ in range(3):
            unlock(session, 1)
            with rig.database.transaction():  # it would not nest
                pass
            session.exec(select(SeenMark)).all()
        session.add(SeenMark(mark="done"))

    rig.database.write(work)
    assert marks(rig) == ["done"]


def test_a_fault_without_the_lock_keeps_nothing_and_blocks_nobody(rig):
    def work(session):
        session.add(SeenMark(mark="lost"))
        unlock(session, 1)
        raise KeyError

    with pytest.raises(KeyError):
        rig.database.write(work)
    rig.database.write(lambda session: session.add(SeenMark(mark="next")))
    assert marks(rig) == ["next"]
