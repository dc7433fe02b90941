"""Orders that end with `in all games`: what they do beyond the game that they were sent to."""

from dataclasses import replace
from datetime import datetime

from adjudicator.judge.across_games.overview import games_of
from adjudicator.judge.members import attendance
from adjudicator.judge.members.submissions import Submission
from adjudicator.judge.open_game import Context, GameRows, OpenGame
from adjudicator.judge.time import clock
from adjudicator.orders import Order
from adjudicator.orders import anytime as o
from adjudicator.play.receipt import Run
from adjudicator.rules import Refusal
from adjudicator.store.games import Member
from adjudicator.store.people import Person


def check(order: Order, submission: Submission | None) -> None:
    """One game's GM has no say in another game."""
    if isinstance(order, o.ForAllGames) and order.all_games and not submission:
        raise Refusal("", "`in all games` works only from the person whose games they are.")


def carry_out(game: OpenGame, submission: Submission, run: Run) -> None:
    """Applies the absences that this game accepted to the other games, and notes how on the receipt."""
    member = submission.member
    if not (member.address and (person := member.person)):
        return
    for order in (x for x in run.carried_out if isinstance(x, o.Away | o.AwayOff) and x.all_games):
        refusals = declare(game.context, person, order, submission.arrived_at, member.zone, apart_from=member)
        notes = [
            f"NOT in {name} ({refusal.text.removesuffix('.')})" if refusal else f"also in {name}"
            for name, refusal in refusals.items()
        ]
        note = "; ".join([*notes, "also in any game that you join later"])
        lines = run.receipt.understood
        run.receipt.understood = [replace(x, note=note) if x.order == str(order) else x for x in lines]


def declare(
    context: Context,
    person: Person,
    order: o.Away | o.AwayOff,
    arrived_at: datetime,
    zone: str,
    apart_from: Member | None = None,
) -> dict[str, Refusal | None]:
    """For the person's present and later games. Returns, by game, the refusal if there was one."""
    if isinstance(order, o.Away):
        span = attendance.span_of(order, arrived_at, zone)
        person.away = tuple(x for x in dict.fromkeys((*person.away, span)) if x.end > context.now)
    else:
        person.away = clock.cut_short(person.away, context.now)
    seats = [x for x in games_of(context, person.mailbox, "player") if x[1] is not apart_from]
    return {game.row.name: _follow(order, game, member, arrived_at) for game, member in seats}


def _follow(
    order: o.Away | o.AwayOff, game: GameRows, member: Member, arrived_at: datetime
) -> Refusal | None:
    try:
        attendance.follow(game, member, order, arrived_at)
    except Refusal as refusal:
        return refusal
    if game.row.status == "running":
        game.row.due_at = game.now  # so that its clock is set again, and those who wait are told
    return None
