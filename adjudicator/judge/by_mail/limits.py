"""How much mail anybody gets answered."""

from datetime import datetime, timedelta

from sqlalchemy import func
from sqlmodel import select

from adjudicator.addresses import mailbox
from adjudicator.judge.open_game import Context
from adjudicator.store.games import KEEP_ANSWERED, Answered

STRANGERS = ("", "strangers", 30, 90)
"""Answers to all unproved addresses together, in an hour and a day, to spare the sending budget."""


def has_room(context: Context, address: str, kind: str, per_hour: int, per_day: int | None = None) -> bool:
    """Whether one more answer of this kind is within the limits. All spellings of a mailbox share them."""

    def answers_since(since: datetime) -> int:
        alike = Answered.address == mailbox(address), Answered.kind == kind
        return context.session.exec(select(func.count()).where(*alike, Answered.at > since)).one()

    if per_day and answers_since(context.now - KEEP_ANSWERED) >= per_day:
        return False
    return answers_since(context.now - timedelta(hours=1)) < per_hour


def may_answer(context: Context, address: str, kind: str, per_hour: int, per_day: int | None = None) -> bool:
    """Like `has_room`, and counts the answer if there is room for it."""
    if not has_room(context, address, kind, per_hour, per_day):
        return False
    context.session.add(Answered(address=mailbox(address), kind=kind, at=context.now))
    return True


def may_answer_keyed(context: Context, address: str) -> bool:
    return may_answer(context, address, "keyed", context.config.answers_per_hour)


def may_answer_keyless(context: Context, address: str) -> bool:
    return may_answer(context, address, *_keyless(context))


def has_room_keyless(context: Context, address: str) -> bool:
    return has_room(context, address, *_keyless(context))


def _keyless(context: Context) -> tuple[str, int, int]:
    limit = context.config.keyless_answers_per_hour
    return "keyless", limit, 4 * limit
