"""`Member.submissions`: files what a member has sent, and knows which orders a newer mail has overtaken."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlmodel import Session, col, select

from adjudicator.judge.open_game import OpenGame
from adjudicator.keys import mask_keys
from adjudicator.orders import Order, Parsed, Role, ahead, lobby, play
from adjudicator.orders.base import BaseOrder
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.parsed import Playing
from adjudicator.orders.reading.misplaced import Misplaced
from adjudicator.orders.reading.parser import parse
from adjudicator.orders.reading.sender import UNKNOWN, Sender
from adjudicator.play.receipt import Run
from adjudicator.rules.position import Terms
from adjudicator.store.games import Member, Received
from adjudicator.store.member_values import Offer

_SENDS_KEPT = 20
_LONGEST_DELAY = timedelta(days=7)
"""Mail servers give up on a message sooner."""


@dataclass(frozen=True)
class Submission:
    """A member's order text, however it came, and what the member had been shown."""

    member: Member
    lines: tuple[str, ...]
    written_at: datetime
    arrived_at: datetime
    moment: str
    terms: Terms | None = None
    sheet: tuple[str, ...] = ()
    """The order sheet of the report that this answers."""
    confirmable: tuple[Order, ...] = ()
    """The orders that `confirm` stands for."""
    shown: str = ""
    """For a GM who was asked something, a digest of the game as it then stood."""
    problem: str = ""
    """Why the text could not be read."""
    unread: tuple[Misplaced, ...] = ()
    """What stood in a signature or above the marker in a quote."""
    press_from: str = ""
    """Who sent the last press that the member has not answered."""
    by_mail: bool = False
    """Whether it came by mail from the member's own address, and so may concern their other games."""
    offer: int = 0
    """The number of the offer that the answered report or the page showed, if any."""
    sender_name: str = ""
    keeps_decision: bool = False
    """Its standing orders leave the open decision to the player."""

    @property
    def role(self) -> Role:
        return "gm" if self.member.role == "gm" else "player"

    def read(self, writer: Writer, sender: Sender = UNKNOWN) -> Parsed:
        if self.member.role == "observer":
            leaving = parse(self.lines, role="lobby", sender=sender)
            if any(isinstance(line.order, lobby.Unwatch) for line in leaving.orders):
                return leaving
        return parse(self.lines, role=self.role, writer=writer, sender=sender)


def is_overtaken(submission: Submission, order: Order) -> bool:
    """Whether an order on the same subject was written later, and has already been carried out."""
    subject = _subject(order)
    return bool(subject) and any(
        when > submission.written_at and (other.startswith(subject) or subject.startswith(other))
        for other, when in submission.member.submissions.written.items()
    )


def note_carried_out(submission: Submission, orders: Iterable[Order]) -> None:
    member, when = submission.member, submission.written_at
    written = {x: at for x, at in member.submissions.written.items() if at > when - _LONGEST_DELAY}
    written |= dict.fromkeys(filter(None, map(_subject, orders)), when)
    member.submissions = replace(member.submissions, written=written)


def note_send(member: Member, send: str) -> None:
    member.submissions = replace(member.submissions, sends=(*member.submissions.sends, send)[-_SENDS_KEPT:])


def note_offer(member: Member, offer: Offer | None) -> None:
    made = offer.number if offer else member.submissions.offers
    member.submissions = replace(member.submissions, offer=offer, offers=made)


def _subject(order: Order) -> str:
    """What an order is about, as a path. A subject includes every subject that starts with it."""
    match order:
        case ahead.AutoFlee() | ahead.AutoBattle():
            legion = "" if order.legion in (None, ahead.ALL) else f"{order.legion}/"
            return f"{type(order).__name__}/{legion}"
        case BaseOrder() if isinstance(order, play.LegionMove) and order.muster:
            return order.muster.subject()
        case BaseOrder() if order.SUBJECT:
            return order.subject()
    return f"play/{order}/" if isinstance(order, Playing) else ""


def file(game: OpenGame, submission: Submission, run: Run) -> None:
    """Keeps a player's text for appeals and the GM, and gives its refusal a number."""
    member, receipt = submission.member, run.receipt
    old, view = member.submissions, game.state.view(member.seat)
    member.submissions = new = replace(old, mails=old.mails + 1, refusals=old.refusals + bool(run.refusal))
    understood = [f"{line.order} ({line.fate})" for line in receipt.understood]
    understood += [f"{each.line}: {each.text}" for each in receipt.refused] + [receipt.problem]
    if old.offer and receipt.problem:
        understood += [f"On offer: {'; '.join(map(str, choice))}" for choice in old.offer.choices]
    mail = Received(
        member_id=member.id,
        number=new.mails,
        arrived_at=submission.arrived_at,
        text=mask_keys("\n".join(submission.lines)),
        understood="\n".join(understood).strip(),
        log=view.log,
        moment=view.moment,
    )
    if refusal := run.refusal:
        at = max(n for n, each in enumerate(receipt.refused) if each.line == str(run.attempt[-1]))
        receipt.refused[at] = replace(receipt.refused[at], number=new.refusals)
        mail.refusal, mail.refused_order = new.refusals, str(run.attempt[-1])
        mail.rule, mail.why = refusal.rule, refusal.text
        if refusal.waivable:
            mail.attempt = tuple(order for order in run.attempt if isinstance(order, Playing))
    game.session.add(mail)


def refused(session: Session, member: Member, number: int) -> Received | None:
    """The mail that holds one of a member's refusals."""
    found = select(Received).where(Received.member_id == member.id, col(Received.refusal) == number)
    return session.exec(found).first()
