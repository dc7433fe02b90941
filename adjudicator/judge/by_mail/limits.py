"""How much mail anybody gets answered."""

from datetime import timedelta

from sqlalchemy import bindparam, func
from sqlmodel import select

from adjudicator.addresses import mailbox
from adjudicator.judge.open_game import Context
from adjudicator.store.games import KEEP_ANSWERED, Answered

_HOUR = timedelta(hours=1)
_COUNT = select(func.count()).where(
    Answered.address == bindparam("address"),
    Answered.kind == bindparam("kind"),
    Answered.at > bindparam("since"),
)


def has_room(context: Context, address: str, kind: str, per_hour: int, per_day: int | None = None) -> bool:
    """Whether one more answer of this kind is within the limits. All spellings of a mailbox share them."""

    def within(span: timedelta) -> int:
        parameters = {"address": mailbox(address), "kind": kind, "since": context.now - span}
        return context.session.exec(_COUNT, params=parameters).one()

    return within(_HOUR) < per_hour and not (per_day and within(KEEP_ANSWERED) >= per_day)


def may_answer(context: Context, address: str, kind: str, per_hour: int, per_day: int | None = None) -> bool:
    """The same, and if so the answer is counted."""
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
