"""Warnings about mail. Each may go to somebody who never wrote, so it is short and rationed."""

from collections.abc import Sequence

from adjudicator.addresses import mailbox, reply_address
from adjudicator.judge.by_mail import limits
from adjudicator.judge.by_mail.incoming import Mail, registered
from adjudicator.judge.by_mail.sending import send_notice
from adjudicator.judge.members import delivery
from adjudicator.judge.open_game import Context, OpenGame
from adjudicator.mail import Reply
from adjudicator.store.games import GameRow, Member
from adjudicator.store.mail import UNFETCHED, Incoming

_NO_KEY = (
    "A mail from your address had no valid key of yours, so nothing was done.",
    "Orders count only as a reply to one of your own reports, sent from this address. Press Reply on the "
    "latest report, or copy its line that begins with the word key into your mail.",
    "If you have since been told that the judge was restored from a backup, reply to that report.",
)
_LOST_KEY = (
    "The judge has been restored from a backup, and has lost the report that you answered. Nothing in that "
    "mail of yours stands now, even if you had a receipt for it.",
    "Each of your running games sends you a report of how it stands. Reply to that with what you still want.",
)
_LAST_ANSWER = (
    "Further mails from you without a valid key get no answer for up to {wait}. "
    "A reply to one of your reports is not limited in that way."
)
_COPIED = (
    "Your mail also went to somebody else. It shows them your orders, your key, and whatever it quoted of "
    "your report, such as hidden legions. They cannot open your board, but with the key they could forge a "
    "mail from you. `new key` stops that."
)


def no_key(mail: Mail, address: str) -> None:
    if mail.came_before_a_restore and mail.reply.keys:
        warn(mail.context, address, "Please send your orders again", _LOST_KEY, mail.reply)
    else:
        warn(mail.context, address, "No valid key", _NO_KEY, mail.reply)


def void_game(mail: Mail) -> None:
    if mail.member:
        text = (
            "You answered a report of a game that the operator has declared void, so nothing was done. "
            "If a new game has its name, reply to a report of that one."
        )
        warn(mail.context, mail.sender, "That game is void", [text], mail.reply)


def key_from_elsewhere(context: Context, address: str, other: str) -> None:
    text = (
        f"A mail with one of your keys came from {other}, so nothing was done. "
        f"Your orders count only from {address}.",
        f"If you sent it, send it again from {address}. Or, to play from {other}, reply from there to your "
        f"latest report with `set address {other}`. You will then be asked here to confirm.",
        "If you did not send it, somebody has seen one of your reports: reply to the latest with `new key`.",
    )
    warn(context, address, "Your key came from another address", text)


def copied(mail: Mail, member: Member) -> None:
    judge = {mailbox(reply_address(mail.context.config.address, key)) for key in (None, *mail.reply.keys)}
    recipients = set(map(mailbox, mail.reply.recipients)) - {mailbox(mail.sender)}
    aliases = 0 if recipients & judge else 1  # the mail came here, so one of its addresses leads here
    if member.role != "observer" and len(recipients - judge) > aliases:
        delivery.tell(member, _COPIED, at_once=False)


def too_many(mail: Mail) -> None:
    context = mail.context
    text = (
        f"You have sent more than {context.config.answers_per_hour} mails in an hour. Those past that "
        "limit are not carried out, and only the first is answered. Send your orders again in an hour."
    )
    delivery.tell(mail.author, text, at_once=False)
    if limits.may_answer(context, mail.sender, "over", 1):
        subject = f"[Titan {context.session.get_one(GameRow, mail.author.game_id).name}] Too many mails"
        send_notice(context, mail.sender, subject, [text], answers=mail.reply.message_id)


def bounced(game: OpenGame, member: Member) -> None:
    seat, subject = member.seat, "Mail has bounced"
    if seat:
        text = f"Mail to {seat} has bounced, so it cannot be found late."
        if game.row.options.standbys and game.row.options.when_late == "captain":
            text += " If the game waits long for it, the seat can be offered to a standby."
        advice = f"`resend {seat}` tries again, and `help as` tells how to correct it."
        delivery.tell(game.gm, f"{text} `players` shows its address, {advice}", subject)
    elif member.role == "observer":
        delivery.tell(game.gm, "Mail to an observer has bounced. `players` shows which.", subject)
    elif member.address != game.context.config.operator:
        text = f"Mail to the GM of {game.row.name} ({member.address}) has bounced."
        command = f"adjudicator gm {game.row.name} set address"
        advice = f"To correct it, run {command}, with the right one after it."
        _alert_operator(game.context, subject, f"{text} {advice}")


def set_aside(context: Context, mail: Incoming) -> None:
    cause = "could not be fetched" if mail.digest.startswith(UNFETCHED) else "made the judge fail"
    if address := registered(context.session, mail.sender):
        text = (
            f"Your mail {cause}, so it has been set aside for the operator and nothing in it was carried "
            "out. You will not be found late meanwhile. You may send your orders again."
        )
        warn(context, address, "Your mail was set aside", [text])
    text = f"Mail in-{mail.id} {cause} and was set aside. See `adjudicator mail list`."
    _alert_operator(context, "A mail was set aside", text)


def warn(
    context: Context, address: str, subject: str, text: Sequence[str], reply: Reply | None = None
) -> None:
    if limits.may_answer_keyless(context, address):
        if wait := limits.keyless_wait(context, address):
            text = [*text, _LAST_ANSWER.format(wait=wait)]
        send_notice(context, address, f"[Titan] {subject}", text, answers=reply.message_id if reply else None)


def _alert_operator(context: Context, subject: str, text: str) -> None:
    operator, limit = context.config.operator, context.config.keyless_answers_per_hour
    if operator and limits.may_answer(context, operator, "alert", limit):
        send_notice(context, operator, f"[Titan] {subject}", [text])
