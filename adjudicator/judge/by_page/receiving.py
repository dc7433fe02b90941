"""What the board page may ask that changes something."""

from dataclasses import replace

from adjudicator.judge import closing, door
from adjudicator.judge.by_mail import limits
from adjudicator.judge.members import delivery
from adjudicator.judge.members.submissions import Submission
from adjudicator.judge.open_game import OpenGame
from adjudicator.reports.model import Receipt
from adjudicator.store.games import Member
from adjudicator.store.notes import note_play_on_the_page

FROM_THE_PAGE = "# Sent from the board page."


def orders(game: OpenGame, member: Member, text: str, offer: int, keeps_decision: bool) -> Receipt:
    """The caller has checked that the page was showing the present decision."""
    most = game.context.config.answers_per_hour
    if not limits.may_answer(game.context, member.address or "", "page", most):
        return Receipt(problem=f"The judge takes at most {most} Sends an hour. Try again later.")
    view, ahead = game.state.view(member.seat), game.state.ahead[member.seat]
    lines = (FROM_THE_PAGE, *text.splitlines())
    shown = Submission(member, lines, game.now, game.now, view.moment, delivery.terms_in(view), offer=offer)
    receipt = door.take(game, replace(shown, keeps_decision=keeps_decision))
    later = game.state.view(member.seat)
    if (view, ahead) != (later, game.state.ahead[member.seat]) or not member.settings.board:
        delivery.make_due(member)
    delivery.note_send(member)
    if not (view.question or later.result):
        delivery.hold_back(game, member)
    closing.close(game)
    note_play_on_the_page(game.session, game.now)
    return receipt


def was_taken(receipt: Receipt) -> bool:
    """Whether any of the orders had an effect, so that sending them again would be wrong."""
    failed = receipt.problem or receipt.refused
    return any(line.fate in ("done", "held") for line in receipt.understood) or not failed
