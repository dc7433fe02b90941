"""What a GM was shown when asked to confirm. A confirmation holds only while that is still so."""

import hashlib
from collections.abc import Sequence

from adjudicator.errors import OperatorError
from adjudicator.judge.commands import confirming
from adjudicator.judge.members import delivery, identity
from adjudicator.judge.members.submissions import Submission
from adjudicator.judge.open_game import Context, OpenGame
from adjudicator.orders import Order
from adjudicator.play.receipt import Run
from adjudicator.reports.model import Receipt, Understood
from adjudicator.store.games import existing_game

_CHANGED = (
    "The game has changed since you were asked, so nothing was done. If your commands still hold, reply to "
    "this very mail with `confirm`, within a week."
)


def digest(game: OpenGame) -> str:
    """Of public facts only, since a lapse for a hidden step would give that step away."""
    row, view = game.row, game.state.view()
    seats = [(x.handovers, view.seats[x.seat].resigning, bool(x.attendance.leaving)) for x in game.players]
    return hashlib.sha256(repr((row.id, view.log, row.rulings, seats)).encode()).hexdigest()


def of_game(context: Context, name: str) -> str:
    """The digest, for a question at the command line."""
    row = existing_game(context.session, name)
    return digest(OpenGame(context, row)) if row.status in ("running", "ended") else f"{row.id} {row.status}"


def check_unchanged(context: Context, name: str, earlier: str) -> None:
    if earlier and of_game(context, name) != earlier:
        raise OperatorError(f"{name} has changed since you were asked, so nothing was done.")


def is_outdated(game: OpenGame, submission: Submission) -> bool:
    return bool(submission.shown) and submission.shown != digest(game)


def ask_afresh(game: OpenGame, submission: Submission, orders: Sequence[Order]) -> Run | None:
    """Holds a whole mail that confirms commands for a game that has since changed."""
    about_play = [x for x in submission.confirmable if not isinstance(x, confirming.GraveOrder)]
    if not (any(x in about_play for x in orders) and is_outdated(game, submission)):
        return None
    for order in orders:
        delivery.add_to_confirm(game.gm, order)
    delivery.tell(game.gm, _CHANGED, identity.PLEASE_CONFIRM)
    return Run(Receipt(understood=[Understood(str(x), "held", "until you confirm it") for x in orders]))
