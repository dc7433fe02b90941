"""Sends a labelled mail to the judge, and says how it fared."""

from dataclasses import dataclass
from enum import Enum

from adjudicator.rules.markers import MARKERS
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


def sort(scene: Scene, case: Case, signature: str = "") -> Result:
    """The writer has signed earlier mails with `signature`."""
    goal, named = meant(scene, case) if case.means else (None, MARKERS[scene.seat])
    before = outcome_of(scene, named)
    with scene.trying():
        _sign_earlier_mails(scene, signature)
        is_harmless = outcome_of(scene, named) == before  # a `done` can close many mails too
    with scene.trying():
        _sign_earlier_mails(scene, signature * is_harmless)
        scene.reply(case.typed)
        outcome, report = outcome_of(scene, named), scene.answer
        if outcome == goal:
            return Result(case, Verdict.AT_ONCE, report)
        if outcome.final != before.final:
            parts = ", ".join(outcome.differences(goal or before))
            return Result(case, Verdict.WRONG, report, f"not as meant: {parts}")
        if not goal:
            return Result(case, Verdict.HELD, report)
        answer = next((x for x in ANSWERS if _after(scene, x, named) == goal), None)
    if not answer:
        return Result(case, Verdict.NOT_UNDERSTOOD, report)
    return Result(case, Verdict.AFTER_ANSWER, report, answer, _after(scene, answer, named) == goal)


def _sign_earlier_mails(scene: Scene, signature: str) -> None:
    """The judge learns a footer by itself: from a mail that needs a `yes`, and that `yes`."""
    if signature and scene.game.send(scene.seat, f"set detail brief\n\n{signature}").offer:
        scene.reply(f"yes\n\n{signature}")


def _after(scene: Scene, text: str, named: set[str]) -> Outcome:
    with scene.trying():
        scene.reply(text)
        return outcome_of(scene, named)
