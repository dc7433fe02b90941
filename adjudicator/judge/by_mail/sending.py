"""Puts the mail that is due in the outbox."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from adjudicator.judge.by_mail import attachments, postponing
from adjudicator.judge.by_mail.postponing import Acknowledgement
from adjudicator.judge.by_mail.report import build_report
from adjudicator.judge.by_page.browsers import board_address
from adjudicator.judge.commands import shown
from adjudicator.judge.members import delivery, offers
from adjudicator.judge.open_game import Context, OpenGame, PlainMail
from adjudicator.judge.time import clock, deadlines
from adjudicator.mail import Attachment, compose
from adjudicator.reports.model import Letter
from adjudicator.store.games import Key, Member
from adjudicator.store.mail import Outgoing, Priority
from adjudicator.store.member_values import Confirmation

_ABOUT_THE_ARCHIVE = (
    "The attachment {} is a replay of the whole game, with every secret. Unpack it, and open index.html "
    "in a browser. It needs no connection."
)


def send_reports(game: OpenGame, answering: Acknowledgement | None, archive: Attachment | None) -> None:
    """With an `archive`, everybody gets a last mail. Until then, an ended game sends only answers."""
    for member in game.members:
        answers = postponing.take_postponed(game, member)
        answers += [answering] if answering and answering.member is member else []
        for answer in answers if member.address else ():
            _send_report(game, member, answer, [])
        if member.address and archive:
            delivery.tell(member, _ABOUT_THE_ARCHIVE.format(archive.filename))
            _send_report(game, member, None, [archive])
        elif game.row.last_mail_due or answers:
            continue
        elif member.address and delivery.is_due(game, member):
            _send_report(game, member, None, [])
        elif member.role == "observer" and not game.row.digest_at and delivery.has_news(game, member):
            game.row.digest_at = game.now + deadlines.DIGEST_EVERY


def postpone_reports(game: OpenGame, answering: Acknowledgement | None) -> None:
    """In place of `send_reports` while the captain plays. What is due stays due."""
    if answering and postponing.can_wait(answering):
        postponing.postpone(answering)
    elif answering and answering.member.address:
        _send_report(game, answering.member, answering, [])


def send_plain_mail(game: OpenGame) -> None:
    for mail in game.plain_mail:
        send_plain(game.context, mail, f"[Titan {game.row.name}]" if mail.names_game else "[Titan]")
    game.plain_mail = ()


def send_plain(context: Context, mail: PlainMail, tag: str = "[Titan]") -> None:
    has_key = mail.keyed_to or mail.confirms.standby
    key = issue_key(context, mail.address, mail.confirms, mail.keyed_to).token if has_key else ""
    send_notice(context, mail.address, f"{tag} {mail.subject}", [mail.text], key)


def _send_report(
    game: OpenGame, member: Member, answering: Acknowledgement | None, files: list[Attachment]
) -> None:
    assert member.address
    context, view, thread = game.context, game.state.view(member.seat), member.delivery.thread
    asks_gm = member.role == "gm" and (member.delivery.to_confirm or offers.current(game, member))
    asked = Confirmation(member.delivery.to_confirm, shown=shown.digest(game) if asks_gm else "")
    key = issue_key(context, member.address, asked, member)
    key.moment, key.terms = view.moment, delivery.terms_in(view)
    report = build_report(game, member, answering.receipt if answering else None, key.token)
    if context.board_url and member.settings.board:
        report = replace(report, board_link=board_address(context.board_url, game.row.name))
    files = [*files, *attachments.position_files(report)]
    if whole := attachments.whole_story(report):
        notice = f"There is much to tell. The attached {whole.filename} has all of it."
        report, files = replace(report, notices=(*report.notices, notice)), [*files, whole]
    unhurried = Priority.DIGEST if member.role == "observer" else Priority.ANSWER
    letter = context.reporter.report(report)
    key.sheet, key.offer = "\n".join(letter.sheet), report.offer.number if report.offer else 0
    queued = _send(
        context,
        member.address,
        letter,
        key.token,
        answering.message_id if answering else None,
        thread,
        files,
        game=game.row.name,
        priority=Priority.TURN if view.question else unhurried,
    )
    delivery.note_report(game, member, queued.message_id)
    refuses = bool(report.receipt and (report.receipt.refused or report.receipt.problem))
    clock.note_letter(game, member, queued.id, report.headline == deadlines.REMINDER, refuses)
    if report.headline == deadlines.REMINDER:
        deadlines.note_reminder(game, member, queued.id)


def send_notice(
    context: Context,
    address: str,
    subject: str,
    paragraphs: Sequence[str],
    key: str = "",
    answers: str | None = None,
) -> None:
    """A plain mail that shows no game."""
    _send(context, address, context.reporter.notice(subject, paragraphs, key), key, answers)


def _send(
    context: Context,
    address: str,
    letter: Letter,
    key: str,
    answers: str | None,
    thread: Sequence[str] = (),
    files: Sequence[Attachment] = (),
    **columns: Any,
) -> Outgoing:
    """`answers` is the Message-ID of the mail that this answers: "" if it had none, or None if no mail."""
    config, now = context.config, context.now
    mail = compose(
        sender=config.address,
        sender_name=config.name,
        recipient=address,
        subject=letter.subject,
        text=letter.text,
        date=now,
        key=key or None,
        plus_addressing=config.plus_addressing,
        html=letter.html,
        images=letter.images,
        attachments=files,
        in_reply_to=answers or "".join(thread[-1:]),
        references=thread,
        answer=answers is not None,
    )
    row = Outgoing(message_id=mail.message_id, recipient=address, created_at=now, raw=mail.raw, **columns)
    context.session.add(row)
    context.session.flush()
    return row


def issue_key(context: Context, address: str, confirms: Confirmation, member: Member | None = None) -> Key:
    key = Key(token=context.new_key(), address=address, issued_at=context.now, confirms=confirms)
    if member:
        key.member_id, key.generation = member.id, member.generation
    context.session.add(key)
    return key
