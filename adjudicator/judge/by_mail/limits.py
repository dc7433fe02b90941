"""How much mail anybody gets answered."""

from datetime import timedelta

from sqlalchemy import bindparam, func
from sqlmodel import select

from adjudicator.judge.open_game import Context
from adjudicator.store.games import KEEP_ANSWERED, Answered

_HOUR = timedelta(hours=1)
_COUNT = select(func.count()).where(
    Answered.address == bindparam("address"),
    Answered.kind == bindparam("kind"),
    Answered.at > bindparam("since"),
)


def may_answer(context: Context, address: str, kind: str, per_hour: int, per_day: int | None = None) -> bool:
    """Whether one more answer of this kind is within the limits. If so, it is counted."""
    session, now = context.session, context.now

    def within(span: timedelta) -> int:
        return session.exec(_COUNT, params={"address": address, "kind": kind, "since": now - span}).one()

    if within(_HOUR) >= per_hour or (per_day and within(KEEP_ANSWERED) >= per_day):
        return False
    session.add(Answered(address=address, kind=kind, at=now))
    return True


def may_answer_keyed(context: Context, address: str) -> bool:
    return may_answer(context, address, "keyed", context.config.answers_per_hour)


def may_answer_keyless(context: Context, address: str) -> bool:
    limit = context.config.keyless_answers_per_hour
    return may_answer(context, address, "keyless", limit, 4 * limit)
