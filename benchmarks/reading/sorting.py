"""Sends a labelled mail to the judge, and says how it fared."""

from dataclasses import dataclass, replace
from enum import Enum

from adjudicator.rules.markers import MARKERS
from adjudicator.store.member_values import Footer
from benchmarks.reading.cases import Case
from benchmarks.reading.outcomes import Outcome, markers_named, outcome_of
from benchmarks.reading.scenes import Scene

ANSWERS = ("yes", "1", "2", "3", "4", "5")


class Verdict(Enum):
    AT_ONCE = "ran at once as meant"
    AFTER_ANSWER = "as meant after one yes or number"
    HELD = "rightly held"
    NOT_UNDERSTOOD = "not understood"
    WRONG = "WRONG"


@dataclass(frozen=True)
class Result:
    case: Case
    verdict: Verdict
    report: str
    """The judge's answer to the mail."""
    footer: Footer
    """What the judge now knows of the writer's signature."""
    remark: str = ""
    answer_suffices: bool = False
    """The yes or the number has the same outcome with no mail before it, so it proves no understanding."""


class BadLabel(Exception):
    """A case's `means` is not legal, or changes nothing."""


def meant(scene: Scene, case: Case) -> tuple[Outcome, set[str]]:
    """The outcome of a case's `means`, and the markers that the judge is not free to choose."""
    named = set(scene.game.state.legions)
    before = outcome_of(scene, named)
    with scene.trying():
        try:
            scene.game.play(scene.seat, *case.means.splitlines())
        except AssertionError:
            raise BadLabel(f"The judge does not take its `means`:\n{scene.answer}") from None
        named |= markers_named(case.typed, outcome_of(scene, named).unnamed)
        outcome = outcome_of(scene, named)
        if outcome == before:
            raise BadLabel(f"Its `means` changes nothing:\n{scene.answer}")
    return outcome, named


def sort(scene: Scene, case: Case, footer: Footer, signature: str = "") -> Result:
    """`footer` is what the judge has learned from earlier mails. The `signature` closes an answer too."""
    goal, named = meant(scene, case) if case.means else (None, MARKERS[scene.seat])
    before = outcome_of(scene, named)

    def answering(answer: str) -> tuple[Outcome, Footer]:
        with scene.trying():
            scene.reply(case.writer, f"{answer}\n\n{signature}")
            return outcome_of(scene, named), scene.footer

    with scene.trying():
        scene.footer = footer
        scene.reply(case.writer, case.typed)
        outcome = outcome_of(scene, named)
        result = Result(case, Verdict.NOT_UNDERSTOOD, scene.answer, scene.footer)
        if outcome == goal:
            return replace(result, verdict=Verdict.AT_ONCE)
        if outcome.final != before.final:
            parts = ", ".join(outcome.differences(goal or before))
            return replace(result, verdict=Verdict.WRONG, remark=f"not as meant: {parts}")
        if not goal:
            return replace(result, verdict=Verdict.HELD)
        for answer in ANSWERS:
            outcome, footer = answering(answer)
            if outcome == goal:
                break
        else:
            return result
    return Result(case, Verdict.AFTER_ANSWER, result.report, footer, answer, answering(answer)[0] == goal)
