"""The mails here are standard orders under true and false labels, so no change in reading affects them."""

from benchmarks.reading.cases import Case
from benchmarks.reading.scenes import Scene
from benchmarks.reading.sorting import Verdict, sort


def test_a_wrong_outcome_is_told_from_a_right_one(tmp_path, monkeypatch):
    scene = Scene(tmp_path, "red_splits")

    def verdict(typed, means=""):
        return sort(
            scene, Case(place="", scene="red_splits", typed=typed, means=means, asks=not means)
        ).verdict

    split = "split Rd03 into Rd09: Ogre Ogre\nroll\n"
    assert verdict("split Rd03: Ogre Ogre\nroll", split) is Verdict.AT_ONCE
    assert verdict("split Rd03: Ogre Troll\nroll", split) is Verdict.WRONG
    assert verdict("split Rd03 into Rd10: Ogre Ogre\nroll # not Rd09", split) is Verdict.WRONG
    assert verdict("split Rd03: Ogre Ogre", split) is Verdict.NOT_UNDERSTOOD

    first, second = "move Rd02 to 11\n", "move Rd05 to 25\n"
    assert verdict(f"roll\n{first}{second}done", f"roll\n{second}{first}done") is Verdict.AT_ONCE
    assert verdict("roll", f"roll\n{first}done") is Verdict.WRONG

    assert verdict("press Blue: Peace?") is Verdict.WRONG
    assert verdict("help split") is Verdict.HELD

    monkeypatch.setattr("benchmarks.reading.sorting.ANSWERS", ("split Rd01: Cyclops Cyclops\nroll", "roll"))
    assert verdict("split Rd03: Ogre Ogre", split) is Verdict.AFTER_ANSWER
