"""The one way in for a member's order text. It knows nothing of how the text came."""

from adjudicator.judge import closing, restoring
from adjudicator.judge.club import all_games, answers
from adjudicator.judge.commands import confirming, late, queries
from adjudicator.judge.commands.faults import Faults
from adjudicator.judge.commands.gm import GmCommands
from adjudicator.judge.commands.player import PlayerOrders
from adjudicator.judge.members import attendance, submissions
from adjudicator.judge.members.submissions import Submission
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.time import last_day
from adjudicator.orders.grammar.writer import ANYBODY, Writer
from adjudicator.orders.parsed import MAX_ORDERS, Playing
from adjudicator.play import as_on_sheet
from adjudicator.play.receipt import Run, lines_of
from adjudicator.reports.model import Answer, Receipt

_MOST_ECHOED = 40
_NO_ORDERS = (
    "The judge found no orders in your mail. Write them above the quoted report, one a line. "
    "Changes made inside the quoted text do not count."
)


def take(game: OpenGame, submission: Submission) -> Receipt:
    """Carries out the orders and plays on. The caller closes the game."""
    restoring.carry_on(game)
    member, seat = submission.member, submission.member.seat
    writer = Writer.of(seat, game.state.view(seat)) if seat and not game.position.result else ANYBODY
    parsed = as_on_sheet.spelled_out(submission.read(writer), submission.sheet, game.state.view(seat))
    attendance.note_heard(member, with_orders=bool(parsed.orders))
    last_day.stop_if_passed(game, submission.arrived_at)
    faults = Faults(game, submission, parsed, writer)
    unrun = _without_orders(game, submission, faults) or faults.refuse_whole()
    run = Run(unrun) if unrun else _carry_out(game, submission, faults)
    run.receipt.passed_over = parsed.passed_over[:_MOST_ECHOED]
    run.receipt.answers += answers.for_the_lobby(game.context, run.receipt.passed_over)
    if submission.press_from and not parsed.orders and (parsed.passed_over or parsed.mistakes):
        run.receipt.answers.append(_how_to_answer(submission.press_from))
    if seat:
        submissions.file(game, submission, run)
    stopped_at = game.state.moment(seat)
    closing.play_on(game)
    if seat and not _is_open(game, submission, stopped_at):
        closed = lines_of(order for order in run.left if isinstance(order, Playing))
        run.receipt.returned = [row for row in run.receipt.returned if row not in closed]
    if not unrun:
        queries.answer(game, member, [line.order for line in parsed.orders], run.receipt)
        run.receipt.answers += answers.answers(game, member, run.carried_out, submission.by_mail)
    return run.receipt


def _without_orders(game: OpenGame, submission: Submission, faults: Faults) -> Receipt | None:
    parsed = faults.parsed
    if submission.problem:
        return Receipt(problem=submission.problem)
    if len(parsed.orders) + len(parsed.mistakes) > MAX_ORDERS:
        return Receipt(problem=f"A mail holds at most {MAX_ORDERS} orders, so none of these was carried out.")
    if game.position.result and not parsed.orders and not any(x.side or x.meant for x in faults.mistakes):
        return Receipt()  # thanks for the game
    if parsed.orders or faults.mistakes:
        return None
    return Receipt(problem="" if submission.press_from and parsed.passed_over else _NO_ORDERS)


def _how_to_answer(sender: str) -> Answer:
    to = "gm" if sender == "GM" else sender
    text = f"Your words went to nobody: a reply reaches only the judge. To answer {sender}, write:"
    return Answer("press", f"{text}\n\n  press {to}: your words")


def _is_open(game: OpenGame, submission: Submission, stopped_at: str) -> bool:
    """Whether the decision at which a mail's play orders stopped is still its seat's to make."""
    seat = submission.member.seat
    view = game.state.view(seat)
    return bool(view.question and view.question.seat == seat and view.moment == stopped_at)


def _carry_out(game: OpenGame, submission: Submission, faults: Faults) -> Run:
    orders = confirming.expand((line.order for line in faults.parsed.orders), submission.confirmable)
    timely, too_late = late.sort_out(game, submission, orders)
    member = submission.member
    runner = GmCommands(game, submission) if member.role == "gm" else PlayerOrders(game, member, submission)
    run = runner.run_all(timely)
    faults.add_to(run, runner.points)
    submissions.note_carried_out(submission, run.carried_out)
    all_games.carry_out(game, submission, run)
    run.receipt.understood[:0], run.receipt.problem = too_late.understood, too_late.problem
    return run
