"""Letters that the judge's own provider accepted and then sent back. Their recipients are not to blame."""

import logging
from collections.abc import Iterator
from datetime import timedelta

from sqlmodel import col, select

from adjudicator.judge.by_mail import limits
from adjudicator.judge.by_mail.incoming import Mail
from adjudicator.store.mail import ALL_WAITS, SENT_BACK, Outgoing, OutgoingStatus, sending_paused_until

logger = logging.getLogger(__name__)

PAUSE = timedelta(minutes=30)
MOST_PAUSES = 3
"""The most pauses a day that one recipient's letters can cause, since a recipient could forge the notice."""
WAIT_ALONE = timedelta(hours=2)


def send_again_later(mail: Mail) -> None:
    context, words = mail.context, mail.reply.senders_fault
    letter = next(_letters_named(mail), None)
    if not (letter and letter.status == OutgoingStatus.SENT and letter.raw):
        logger.warning("A notice says that the account may not send, but names no recent letter: %s", words)
        return
    until = sending_paused_until(context.session, context.now)
    if not until and limits.may_answer(context, letter.recipient, "pause", MOST_PAUSES, MOST_PAUSES):
        until = context.now + PAUSE
    # Without `sent_at`, the letter starts no clock.
    letter.status, letter.sent_at, letter.discard_at = OutgoingStatus.QUEUED, None, None
    letter.next_attempt_at = until or context.now + WAIT_ALONE
    letter.error = f"{ALL_WAITS if until else SENT_BACK} until {letter.next_attempt_at:%H:%M} UTC: {words}"
    logger.warning("Mail out-%d was %s", letter.id, letter.error)


def _letters_named(mail: Mail) -> Iterator[Outgoing]:
    """The letters that a notice may mean, likeliest first. The key finds one whose ID was replaced."""
    message_id = col(Outgoing.message_id)
    by_id = [message_id == each for each in mail.reply.bounced_ids[:1]]
    by_key = [message_id.between(f"<{key}.", f"<{key}/") for key in mail.reply.keys]
    for named in (*by_id, *by_key):
        yield from mail.context.session.exec(select(Outgoing).where(named))
