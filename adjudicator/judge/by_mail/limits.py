"""How much mail anybody gets answered."""

from datetime import datetime, timedelta

from sqlalchemy import func
from sqlmodel import col, delete, select

from adjudicator.addresses import mailbox, same_mailbox
from adjudicator.judge.open_game import Context
from adjudicator.store.games import KEEP_ANSWERED, Answered
from adjudicator.store.people import person_at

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


def has_room_keyed(context: Context, address: str) -> bool:
    return has_room(context, address, "keyed", context.config.answers_per_hour)


def may_answer_reply(context: Context, address: str, has_orders: bool) -> bool:
    """For a reply with a key. As in a game, a long run without orders is taken for a responder's."""
    if has_orders:
        run = col(Answered.address) == mailbox(address), col(Answered.kind) == "empty"
        context.session.exec(delete(Answered).where(*run))
    return (has_orders or may_answer(context, address, *_empty(context, address))) and may_answer_keyed(
        context, address
    )


def last_answer_notice(context: Context, address: str, keyed: bool) -> list[str]:
    """What to add to an answer that has been counted, if it is the last that a limit allows."""
    return (_last_reply_notice if keyed else _last_keyless_notice)(context, address)


def _last_reply_notice(context: Context, address: str) -> list[str]:
    if has_room(context, address, *_empty(context, address)):
        return []
    return ["Further replies are answered only if they hold an order that the judge can read."]


def keyless_wait(context: Context, address: str) -> str:
    """In words, how long mail without a key may now go unanswered. Empty if the next is answered."""
    if has_room_keyless(context, address):
        return ""
    kind, _, per_day = _keyless(context)
    return "an hour" if has_room(context, address, kind, per_day, per_day) else "a day"


def _last_keyless_notice(context: Context, address: str) -> list[str]:
    if not (wait := keyless_wait(context, address)):
        return []
    return [
        f"Further new mails from you get no answer for up to {wait}. "
        "A reply to this mail is not limited in that way, so send your next orders as a reply."
    ]


def may_answer_keyless(context: Context, address: str) -> bool:
    return may_answer(context, address, *_keyless(context))


def has_room_keyless(context: Context, address: str) -> bool:
    return has_room(context, address, *_keyless(context))


def _empty(context: Context, address: str) -> tuple[str, int, int]:
    """For replies in a row that hold no order. A stranger's first mail may have been forged."""
    is_known = person_at(context.session, address) or same_mailbox(address, context.config.operator or "")
    limit = 10 if is_known else 4
    return "empty", limit, limit


def _keyless(context: Context) -> tuple[str, int, int]:
    limit = context.config.keyless_answers_per_hour
    return "keyless", limit, 4 * limit
