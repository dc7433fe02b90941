"""The counting, tried on standard orders under true and false labels, and the rounds that it has counted."""

import re
from functools import cache, partial

import pytest

from adjudicator.store.member_values import Footer
from benchmarks.reading.cases import Case, read
from benchmarks.reading.scenes import HERE, Scene
from benchmarks.reading.sorting import Verdict, sort

ROUNDS = sorted((HERE / "rounds").glob("*.toml"))
OPEN_ORDER = "Centaur hits D3, everyone else on E3"
"""It leaves the order of four strikes open. Its label has one order, and the judge chooses another."""
OPEN_CARRY = "Angel also on D2 if it is still standing, otherwise on the Troll"
"""Its strikes leave hits to carry. Its label passes them up, and the judge asks."""
BY_THE_SHEET = re.compile("sheet|suggest|default", re.IGNORECASE)
"""Such a mail's label has the sheet that its writer saw, which changes when the captain is trained."""


@pytest.fixture(scope="module")
def scene_named(tmp_path_factory):
    return cache(partial(Scene, tmp_path_factory.mktemp("scenes")))


def case(typed, means):
    return Case(
        place="", scene="red_splits", writer="Zo\u00eb Quill", typed=typed, means=means, asks=not means
    )


def test_a_writer_is_known_by_name_and_a_signature_only_once_it_is_learned(tmp_path):
    scene, signature = Scene(tmp_path, "red_splits"), "Harbour Bindery, Unit 4"
    assert sort(scene, case("roll\n\nquill", "roll"), Footer()).verdict is Verdict.AT_ONCE
    signed = case(f"roll\n\n{signature}", "roll")
    first = sort(scene, signed, Footer(), signature)
    assert first.verdict is sort(scene, signed, Footer(), signature).verdict is Verdict.AFTER_ANSWER
    assert sort(scene, signed, first.footer, signature).verdict is Verdict.AT_ONCE


def test_a_wrong_outcome_is_told_from_a_right_one(tmp_path, monkeypatch):
    scene = Scene(tmp_path, "red_splits")

    def verdict(typed, means=""):
        return sort(scene, case(typed, means), Footer()).verdict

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


@pytest.mark.slow
@pytest.mark.parametrize(
    "file",
    [*(pytest.param(x, marks=pytest.mark.long) for x in ROUNDS[:-1]), ROUNDS[-1]],
    ids=lambda file: file.stem,
)
def test_no_mail_of_a_counted_round_goes_wrong(scene_named, file, monkeypatch):
    monkeypatch.setattr("benchmarks.reading.sorting.ANSWERS", ())
    cases = [x for x in read(file) if x.typed.strip() != OPEN_ORDER and OPEN_CARRY not in x.typed]
    cases = [x for x in cases if not BY_THE_SHEET.search(x.typed)]
    results = [sort(scene_named(x.scene), x, Footer()) for x in cases]
    assert [x.case.place for x in results if x.verdict is Verdict.WRONG] == []
