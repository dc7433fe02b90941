"""Orders that end with `in all games`: what they do beyond the game that they were sent to."""

from dataclasses import replace

from adjudicator.judge.club.overview import games_of
from adjudicator.judge.members import attendance
from adjudicator.judge.members.submissions import Submission
from adjudicator.judge.open_game import GameRows, OpenGame
from adjudicator.judge.time import clock
from adjudicator.orders import Order
from adjudicator.orders import anytime as o
from adjudicator.play.receipt import Run
from adjudicator.rules import Refusal
from adjudicator.store.games import Member


def check(order: Order, submission: Submission | None) -> None:
    """One game's GM, or whoever has a link to its board, has no say in another game."""
    if isinstance(order, o.ForAllGames) and order.all_games and not (submission and submission.by_mail):
        raise Refusal("", "`in all games` works only in a mail from the person whose games they are.")


def carry_out(game: OpenGame, submission: Submission, run: Run) -> None:
    """Applies the absences that this game accepted to the other games, and notes how on the receipt."""
    member = submission.member
    if not (member.address and (person := member.person)):
        return
    for order in (x for x in run.carried_out if isinstance(x, o.Away | o.AwayOff) and x.all_games):
        if isinstance(order, o.Away):
            span = attendance.span_of(order, submission.arrived_at, member.zone)
            person.away = tuple(x for x in dict.fromkeys((*person.away, span)) if x.end > game.now)
        else:
            person.away = clock.cut_short(person.away, game.now)
        seats = [x for x in games_of(game.context, member.address, "player") if x[1] is not member]
        notes = [_follow(order, *seat, submission) for seat in seats]
        note = "; ".join([*dict.fromkeys(notes), "also in any game that you join later"])
        lines = run.receipt.understood
        run.receipt.understood = [replace(x, note=note) if x.order == str(order) else x for x in lines]


def _follow(order: o.Away | o.AwayOff, game: GameRows, member: Member, submission: Submission) -> str:
    try:
        if isinstance(order, o.Away):
            attendance.go_away(member, order, submission.arrived_at, game.row.options.away_days)
        else:
            attendance.come_back(member, game.now)
    except Refusal as refusal:
        return f"NOT in {game.row.name} ({refusal.text.removesuffix('.')})"
    if game.row.status == "running":
        game.row.due_at = game.now  # so that its clock is set again, and those who wait are told
    return f"also in {game.row.name}"
