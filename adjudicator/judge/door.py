"""The one way in for a member's order text. It knows nothing of how the text came."""

from adjudicator.judge import closing, restoring
from adjudicator.judge.across_games import all_games, answers
from adjudicator.judge.commands import (
    after_refusal,
    confirming,
    faults,
    gm_offers,
    late,
    offering,
    queries,
    questions,
    shown,
)
from adjudicator.judge.commands.gm import GmCommands
from adjudicator.judge.commands.player import PlayerOrders
from adjudicator.judge.commands.reading import Reader
from adjudicator.judge.members import attendance, offers, submissions
from adjudicator.judge.members.submissions import Submission
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.standbys import seats
from adjudicator.judge.time import stopping
from adjudicator.orders.anytime import Query
from adjudicator.orders.grammar.tidy import words_of
from adjudicator.orders.parsed import MAX_ORDERS, Parsed, Playing
from adjudicator.orders.spelling import word_set
from adjudicator.play import running
from adjudicator.play.receipt import Run, lines_of
from adjudicator.reports.model import Answer, Receipt
from adjudicator.reports.news.offer import NOT_YET

_MOST_ECHOED = 40
_NO_ORDERS = (
    "The judge found no orders in your mail. Write them above the quoted report, one a line. "
    "Changes made inside the quoted text do not count."
)
_NOT_FOR_THE_GAME = "A reply to a report is about its game, so this mail did nothing."
_ONLY_COURTESIES = "Your mail held no orders, so nothing has changed. Quoted text is not read."
_PROMISES_ORDERS = word_set(
    "order orders move moves turn instructions commands deployment setup strikes answer split splits "
    "below follows ok okay right alright"
)
"""Courtesies with one of these words suggest that their writer takes the mail for an order."""


def take(game: OpenGame, submission: Submission) -> Receipt:
    """Carries out the orders and plays on. The caller closes the game."""
    restoring.reseed_if_restored(game)
    member, seat = submission.member, submission.member.seat
    game.arrived_at = submission.arrived_at
    stopping.stop_if_passed(game, submission.arrived_at)
    reader = Reader(game, submission)
    parsed = reader.read()
    attendance.note_heard(
        game, member, submission.arrived_at, with_orders=bool(parsed.orders or parsed.answer)
    )
    if seat:
        seats.give_back(game, member)
        game.state = running.take_back(game.state, seat)
    answered = _without_orders(reader, parsed) or gm_offers.settle(reader, parsed)
    settled = answered or offering.settle(reader, parsed)
    run = settled if isinstance(settled, Run) else _carry_out(game, reader, settled)
    run.receipt.passed_over = parsed.passed_over[:_MOST_ECHOED]
    run.receipt.answers += _for_the_lobby(game, parsed) if isinstance(settled, Run) else []
    if submission.press_from and _has_only_words(parsed, run.receipt) and not offers.current(game, member):
        run.receipt.problem = ""
        run.receipt.answers.append(_how_to_answer(submission.press_from))
    if seat:
        submissions.file(game, submission, run)
    stopped_at = game.state.moment(seat)
    closing.play_on(game)
    if seat and not _is_open(game, submission, stopped_at):
        closed = lines_of(order for order in run.left if isinstance(order, Playing))
        run.receipt.returned = [row for row in run.receipt.returned if row not in closed]
    elif seat and submission.by_mail:
        after_refusal.follow_up(reader, run)
    if not (submission.problem or len(parsed.orders) > MAX_ORDERS):
        asked = _answer_questions(reader, parsed, run) if isinstance(settled, Run) else []
        queries.answer(game, member, [*(line.order for line in parsed.orders), *asked], run.receipt)
        run.receipt.answers += answers.answers(game, member, run.carried_out)
    run.receipt.offer = offers.shown(game, member) if submission.by_mail else None
    return run.receipt


def _without_orders(reader: Reader, parsed: Parsed) -> Run | None:
    game, submission = reader.game, reader.submission
    if submission.problem:
        return Run(Receipt(problem=submission.problem))
    if len(parsed.orders) > MAX_ORDERS:
        problem = f"A mail holds at most {MAX_ORDERS} orders, so none of these was carried out."
        return Run(Receipt(problem=problem))
    if parsed.orders or (parsed.answer and (submission.offer or not game.position.result)):
        return None
    if game.position.result and not any(x.meant or x.text not in parsed.about_play for x in parsed.mistakes):
        return Run()  # thanks for the game
    if own := {x.text for x in parsed.doubts} - reader.signed(parsed):
        # Taken as prose, `event withdraw Cup` would be offered as a flight.
        is_for_the_lobby = len(own) == 1 and _for_the_lobby(game, parsed)
        return Run(Receipt(problem=_NOT_FOR_THE_GAME)) if is_for_the_lobby else None
    said = {word for text in parsed.passed_over for word in words_of(text)}
    if said and said.isdisjoint(_PROMISES_ORDERS) and not any(x.startswith(">") for x in parsed.passed_over):
        return Run(Receipt(answers=[Answer("no orders", _ONLY_COURTESIES)]))
    return Run(Receipt(problem=_NO_ORDERS))


def _for_the_lobby(game: OpenGame, parsed: Parsed) -> list[Answer]:
    return answers.for_the_lobby(game.context, [x.text for x in parsed.doubts])


def _answer_questions(reader: Reader, parsed: Parsed, run: Run) -> list[Query]:
    """For a mail that did not run. One that only asks has not failed, so it is not told so."""
    unread = [x.text for x in parsed.unread]
    if reader.submission.press_from or not any(map(questions.is_question, unread)):
        return []
    found = questions.lookups(unread, reader.view)
    has_gm = bool(reader.seat) and any(x.role == "gm" for x in reader.game.members)
    run.receipt.answers.append(questions.how_to_ask(bool(found), has_gm))
    only_asks = all(questions.only_asks(x.text, reader.writer) for x in parsed.doubts) and not parsed.orders
    if only_asks and run.receipt.problem != NOT_YET and not parsed.answer:
        run.receipt.problem, run.receipt.unread = "", []
    return found


def _has_only_words(parsed: Parsed, receipt: Receipt) -> bool:
    has_words = parsed.passed_over or receipt.unread or receipt.refused
    return bool(has_words) and not (parsed.orders or receipt.understood)


def _how_to_answer(sender: str) -> Answer:
    to = "gm" if sender == "GM" else sender
    text = f"Your words went to nobody: a reply reaches only the judge. To answer {sender}, write:"
    return Answer("press", f"{text}\n\n  press {to}: your words")


def _is_open(game: OpenGame, submission: Submission, stopped_at: str) -> bool:
    """Whether the seat is still being asked the decision at which its mail's play orders stopped."""
    seat = submission.member.seat
    view = game.state.view(seat)
    return bool(view.question and view.question.seat == seat and view.moment == stopped_at)


def _carry_out(game: OpenGame, reader: Reader, parsed: Parsed) -> Run:
    submission = reader.submission
    reader.note_that_it_runs()
    orders = confirming.expand((line.order for line in parsed.orders), submission.confirmable)
    if held := shown.ask_afresh(game, submission, orders) or faults.refuse_before_dice(reader, parsed):
        return held
    timely, too_late = late.sort_out(game, submission, orders)
    member = submission.member
    runner = GmCommands(game, submission) if member.role == "gm" else PlayerOrders(game, member, submission)
    run = runner.run_all(timely)
    if not runner.points:
        faults.add_later_faults(reader, parsed, run)
    submissions.note_carried_out(submission, run.carried_out)
    all_games.carry_out(game, submission, run)
    run.receipt.understood[:0], run.receipt.problem = too_late.understood, too_late.problem
    return run
