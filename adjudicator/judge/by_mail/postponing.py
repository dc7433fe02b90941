"""Stores the answer to a player's mail until the captain has replied, so that one report holds both."""

from dataclasses import dataclass

from adjudicator.judge.commands import queries
from adjudicator.judge.members import delivery
from adjudicator.judge.open_game import OpenGame
from adjudicator.reports.model import Answer, Receipt
from adjudicator.store.games import Member
from adjudicator.store.member_values import PostponedAnswer


@dataclass(frozen=True)
class Acknowledgement:
    member: Member
    receipt: Receipt
    message_id: str


def can_wait(answering: Acknowledgement) -> bool:
    """A preview or an offer shows a position that is not stored, and has not started the captain anyway."""
    receipt = answering.receipt
    return bool(answering.member.seat) and not (receipt.offer or any(x.view for x in receipt.answers))


def postpone(answering: Acknowledgement) -> None:
    receipt = answering.receipt
    postponed = PostponedAnswer(
        message_id=answering.message_id,
        understood=tuple(receipt.understood),
        passed_over=tuple(receipt.passed_over),
        refused=tuple(receipt.refused),
        returned=tuple(receipt.returned),
        problem=receipt.problem,
        unread=tuple(receipt.unread),
        answers=tuple((x.title, x.text, (x.query,) if x.query else ()) for x in receipt.answers),
    )
    delivery.postpone(answering.member, postponed)


def take_postponed(game: OpenGame, member: Member) -> list[Acknowledgement]:
    """Removes and returns the member's postponed answers, oldest first."""
    return [
        Acknowledgement(member, _receipt(game, member, x), x.message_id)
        for x in delivery.take_postponed(member)
    ]


def _receipt(game: OpenGame, member: Member, stored: PostponedAnswer) -> Receipt:
    receipt = Receipt(
        understood=list(stored.understood),
        passed_over=list(stored.passed_over),
        refused=list(stored.refused),
        returned=list(stored.returned),
        problem=stored.problem,
        unread=list(stored.unread),
    )
    for title, text, query in stored.answers:
        if query:
            queries.answer(game, member, query, receipt)
        else:
            receipt.answers.append(Answer(title, text))
    return receipt
