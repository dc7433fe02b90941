"""What a person sets on the front page: the same as `set name`, `set timezone` and `away in all games`."""

from sqlmodel import select

from adjudicator.judge.across_games import all_games
from adjudicator.judge.across_games.overview import games_of
from adjudicator.judge.by_mail import limits
from adjudicator.judge.members import attendance, settings
from adjudicator.judge.open_game import Context
from adjudicator.orders import anytime as o
from adjudicator.rules import Refusal
from adjudicator.store.games import Member
from adjudicator.store.people import Person

Order = o.SetName | o.SetTimezone | o.Away | o.AwayOff


def change(context: Context, person: Person, order: Order) -> list[str]:
    """Returns notes on whatever did not go as asked."""
    most = context.config.answers_per_hour
    if not limits.may_answer(context, person.mailbox, "page", most):
        raise Refusal("", f"The judge takes at most {most} changes and Sends an hour. Try again later.")
    if isinstance(order, o.SetName | o.SetTimezone):
        return list(filter(None, [settings.change_person(context, person, order)]))
    refusals = all_games.declare(context, person, order, context.now, zone_of(context, person))
    return [f"Not in {game}: {refusal.text}" for game, refusal in refusals.items() if refusal]


def zone_of(context: Context, person: Person) -> str:
    """Until the person chooses a time zone, that of the first game."""
    member = context.session.exec(select(Member).where(Member.person_id == person.id)).first()
    return person.zone or (member.zone if member else "UTC")


def absences(context: Context, person: Person) -> dict[o.Away, list[str]]:
    """The absences that are not over, the earliest first, each with the games in which it stops the clock."""
    declared = attendance.as_orders(person.away, zone_of(context, person), context.now)
    games: dict[o.Away, list[str]] = {away: [] for away in declared}
    for game, member in games_of(context, person.mailbox, "player"):
        for away in attendance.absences(member, context.now):
            games.setdefault(away, []).append(game.row.name)
    return dict(sorted(games.items(), key=lambda item: item[0].first))
