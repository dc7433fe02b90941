"""Ends the exchange with a responder that answers every report and does not mark its mail."""

import hashlib
from dataclasses import replace
from datetime import timedelta

from adjudicator.judge.by_mail.incoming import Mail, slips_in_play
from adjudicator.judge.members import delivery
from adjudicator.orders import anytime
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.parsed import Playing
from adjudicator.orders.reading.sender import Sender
from adjudicator.store.member_values import EmptyMails

MOST_EMPTY_MAILS = 10
"""After this many in a row, the judge takes their sender for a machine."""
_PROMPTLY = timedelta(hours=1)
_SECOND_THOUGHTS = timedelta(minutes=10)
_LAST_ANSWER = "Further mail like this is not answered. Send another order, such as `status`."


def should_ignore(mail: Mail) -> bool:
    """Counts this mail, and says whether to leave it unanswered."""
    assert mail.key
    member, arrived_at = mail.author, mail.submission.arrived_at
    count = _counted(mail, member.empty_mails)
    # A responder answers each report once, so whoever answers the same report again later is a person.
    last = count.unanswered_at
    person = last and mail.key.issued_at <= last <= arrived_at - _SECOND_THOUGHTS
    ignored = count.in_a_row > MOST_EMPTY_MAILS and not person
    member.empty_mails = replace(count, unanswered_at=arrived_at if ignored else None)
    if count.in_a_row == MOST_EMPTY_MAILS:
        delivery.tell(member, _LAST_ANSWER)
    return ignored


def _counted(mail: Mail, old: EmptyMails) -> EmptyMails:
    """A mail is empty if it has no order, repeats the last orders, or has no new attempt at play."""
    assert mail.key
    submission, writer = mail.submission, Writer(rules=mail.game.position.rules)
    parsed = submission.read(writer)
    if submission.offer and submission.read(writer, Sender(was_offered=True)).answer and not parsed.doubts:
        new, empty = replace(old, slips=""), False
    elif parsed.mistakes or not parsed.orders:
        slips = [mistake.text for mistake in parsed.doubts]
        empty = _digest(slips) == old.slips or not slips_in_play(parsed)
        new = replace(old, slips=_digest(slips))
    else:
        orders, prose = [line.order for line in parsed.orders], bool(parsed.passed_over or parsed.unread)
        moment = submission.moment if any(isinstance(order, Playing) for order in orders) else ""
        new = replace(old, orders=_digest([*map(str, orders), moment, prose]))
        # People repeat `status` too, but not in a letter that comes straight back.
        straight_back = prose and submission.arrived_at - mail.key.issued_at < _PROMPTLY
        only_help = all(isinstance(order, anytime.Help) for order in orders)
        empty = new.orders == old.orders and (straight_back or only_help)
    return replace(new, in_a_row=old.in_a_row + 1 if empty else 0)


def _digest(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()
