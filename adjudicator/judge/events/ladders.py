"""Challenges on a ladder."""

from datetime import timedelta

from adjudicator.errors import OperatorError
from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.store.events import Table

REMATCH_AFTER = timedelta(days=7)
"""Gives others the chance to challenge either of the two."""


def challenge(event: OpenEvent, challenger: int, holder: int) -> str:
    """Whoever is on a ladder has agreed to be challenged, so the game starts at once."""
    if event.plan.format != "ladder" or event.row.status != "running":
        raise OperatorError(f"{event.name} is not a ladder that is in play.")
    if why := refusal(event, challenger, holder):
        within_reach = opponents(event, challenger)
        others = f" You can challenge {' or '.join(map(event.called, within_reach))}." if within_reach else ""
        raise OperatorError(why + others)
    event.change_round(0, tables=(*event.row.rounds[0].tables, Table((challenger, holder))))
    return f"You challenge {event.called(holder)} in {event.name}, and the game starts at once."


def opponents(event: OpenEvent, challenger: int) -> list[int]:
    return [holder for holder in _above(event, challenger) if not refusal(event, challenger, holder)]


def _above(event: OpenEvent, challenger: int) -> list[int]:
    withdrawn = event.withdrawn
    rungs = [entry for entry in event.schedule.order() if entry not in withdrawn]
    return rungs[: rungs.index(challenger)][-event.plan.reach :] if challenger in rungs else []


def refusal(event: OpenEvent, challenger: int, holder: int) -> str:
    if holder not in _above(event, challenger):
        return f"A challenge goes to somebody above you, by {event.plan.reach} rungs at most."
    for table in event.row.rounds[0].tables:
        if table.state in ("waiting", "playing") and (busy := {challenger, holder} & {*table.entries}):
            return f"{event.called(min(busy))} is in a game of this ladder already."
        is_recent = table.ended_at and event.now < table.ended_at + REMATCH_AFTER
        if is_recent and {*table.entries} == {challenger, holder}:
            return f"You two can meet again {REMATCH_AFTER.days} days after your last game."
    return ""
