"""What is done with each kind of mail that `admission` tells apart."""

import logging
from dataclasses import replace

from sqlmodel import select

from adjudicator.addresses import same_mailbox
from adjudicator.judge import closing, door, restoring
from adjudicator.judge.by_mail import every_game, limits, named_game, sending, visitors, warnings
from adjudicator.judge.by_mail.incoming import Mail
from adjudicator.judge.by_mail.postponing import Acknowledgement
from adjudicator.judge.commands import confirming
from adjudicator.judge.members import delivery, identity, people
from adjudicator.judge.open_game import Context, GameRows, OpenGame
from adjudicator.orders import anytime
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.reading.parser import parse
from adjudicator.reports.model import Understood
from adjudicator.rules import Refusal
from adjudicator.store.games import GameRow, Member
from adjudicator.store.member_values import Confirmation

logger = logging.getLogger(__name__)


def orders(mail: Mail) -> None:
    key = mail.key
    assert key
    if mail.author.role == "gm" and every_game.take(mail):
        return
    # The submission is made first, because noting the reply forgets the press that it answers.
    addressed = named_game.addressed(mail) if mail.author.role == "gm" else (mail.game, mail.submission)
    if not addressed:
        return
    game, submission = addressed
    member = submission.member
    delivery.note_reply(member)
    warnings.copied(mail, member)
    receipt = door.take(game, submission)
    settled = {line.order for line in receipt.understood if line.fate in ("done", "skipped")}
    if any(str(order) in settled for order in key.confirms.orders):
        key.confirms = Confirmation()
    closing.close(game, Acknowledgement(member, receipt, mail.reply.message_id))


def lost_report(mail: Mail) -> None:
    _hand_back(mail, restoring.LOST_REPORT)


def before_a_restore(mail: Mail) -> None:
    _hand_back(mail, restoring.EARLIER_MAIL)


def _hand_back(mail: Mail, why: str) -> None:
    game, submission = mail.game, mail.submission
    receipt = door.take(game, replace(submission, problem=why))
    parsed = submission.read(Writer(rules=mail.game.position.rules))
    receipt.understood = [Understood(str(line.order), "not run") for line in parsed.orders]
    closing.close(game, Acknowledgement(mail.author, receipt, mail.reply.message_id))


def new_address(mail: Mail) -> None:
    key, member = mail.any_key, mail.holder
    assert key and member
    game = OpenGame.of(mail.context, member)
    try:
        parsed = mail.read_without_a_game("player")
        confirms = any(isinstance(line.order, anytime.Confirm) for line in parsed.orders)
        if (
            parsed.doubts
            or not (confirms or (parsed.answer and parsed.answer.yes))
            or game.now > key.issued_at + confirming.TIME_TO_CONFIRM
        ):
            raise Refusal("", "Nothing was done. The judge needs the word confirm alone, within a week.")
        identity.change_address(game, member, mail.sender)
    except Refusal as refusal:
        warnings.warn(mail.context, mail.sender, "Your address is not changed", [refusal.text], mail.reply)
    else:
        if key.confirms.all_games:
            _change_in_other_games(game, member)
        closing.play_on_and_close(game)


def _change_in_other_games(game: OpenGame, member: Member) -> None:
    assert member.address
    others = select(GameRow, Member).join(Member).where(Member.person_id == member.person_id)
    for row, place in game.session.exec(others.where(Member.id != member.id)).all():
        try:
            if row is game.row:
                identity.change_address(game, place, member.address)
            elif row.status != "running":
                identity.set_address(rows := GameRows(game.context, row), place, member.address)
                people.link(rows)
            else:
                other = OpenGame(game.context, row)
                identity.change_address(other, place, member.address)
                closing.play_on_and_close(other)
        except Refusal as refusal:
            delivery.tell(member, f"Your address in {row.name} is NOT changed. {refusal.text}")


def stray_key(mail: Mail) -> None:
    context, member, other = mail.context, mail.holder, mail.sender
    assert member and member.address
    may_write = limits.has_room_keyless(context, member.address)
    orders = [line.order for line in parse(mail.reply.lines).orders] if may_write else []
    if not any(isinstance(x, anytime.SetAddress) and same_mailbox(x.address.lower(), other) for x in orders):
        warnings.key_from_elsewhere(context, member.address, other)
        visitors.without_a_seat(mail)
    elif limits.may_answer_keyless(context, member.address):
        # Only somebody who reads the old address and writes from the new can take this up.
        token = sending.issue_key(context, member.address, Confirmation(offered_to=other), member).token
        text = (
            f"A mail from {other} with one of your keys asks for that game's mail to go there. If you sent "
            f"it, reply to this very mail from {other} with the word confirm, within a week.",
            "If you did not, show this mail to nobody, and reply to your latest report with `new key`.",
        )
        sending.send_notice(context, member.address, f"[Titan] {identity.PLEASE_CONFIRM}", text, token)


def bounce(mail: Mail) -> None:
    key, member = mail.any_key, mail.holder
    undeliverable(mail.context, member if key and member and key.address == member.address else None)


def undeliverable(context: Context, member: Member | None) -> None:
    if not member:
        logger.warning("A bounce names no report, so nothing was done.")
        return
    game = OpenGame.of(context, member)
    if game.row.status == "void":
        return
    logger.warning("Mail to a member of a game has bounced. Its GM is told.")
    if not member.delivery.bounced:
        delivery.note_bounce(member)
        warnings.bounced(game, member)
    closing.play_on_and_close(game)
