"""Whose mail this is, and what is done with it. From proves nothing without a key."""

import logging
from collections.abc import Callable
from typing import NamedTuple

from adjudicator.addresses import same_mailbox
from adjudicator.judge.by_mail import receiving, responders, sent_back, standby_mail, visitors, warnings
from adjudicator.judge.by_mail.incoming import Mail
from adjudicator.judge.by_mail.limits import may_answer_keyed

logger = logging.getLogger(__name__)


class Rule(NamedTuple):
    name: str
    fits: Callable[[Mail], object]
    handle: Callable[[Mail], None] = lambda mail: None


RULES = (
    Rule("the provider's refusal to send", lambda mail: mail.reply.senders_fault, sent_back.send_again_later),
    Rule("a failure notice", lambda mail: mail.reply.failed, receiving.bounce),
    Rule("a machine's mail", lambda mail: mail.reply.kind != "orders"),
    Rule("mail with no single sender", lambda mail: not mail.sender),
    Rule("the judge's own mail", lambda mail: same_mailbox(mail.sender, mail.context.config.address)),
    Rule("a reply in a void game", lambda mail: mail.holder and mail.is_for_void_game, warnings.void_game),
    Rule("mail from an offered address", lambda mail: mail.takes_up_offer, receiving.new_address),
    Rule("a key from another address", lambda mail: mail.holder and not mail.member, receiving.stray_key),
    Rule("mail about the standby list", standby_mail.fits, standby_mail.handle),
    Rule("mail without a member's key", lambda mail: not mail.member, visitors.without_a_seat),
    Rule("mail from a new address", lambda mail: mail.sender != mail.author.address, receiving.new_address),
    Rule("over the hourly limit", lambda x: not may_answer_keyed(x.context, x.sender), warnings.too_many),
    Rule("an unmarked responder", responders.should_ignore),
    Rule("a reply to a report that a restore lost", lambda x: x.answers_a_lost_report, receiving.lost_report),
    # It may have been handled once, and then taken back by a reply that the restore has made unreadable.
    Rule("mail from before a restore", lambda mail: mail.came_before_a_restore, receiving.before_a_restore),
    Rule("a member's orders", lambda mail: True, receiving.orders),
)
"""The first that fits decides."""


def admit(mail: Mail) -> None:
    rule = next(rule for rule in RULES if rule.fits(mail))
    if rule is not RULES[-1]:  # the log must not show when anybody plays or sends press
        logger.info("Mail in-%s is taken as %s.", mail.row.id, rule.name)
    rule.handle(mail)
