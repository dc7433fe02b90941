"""`games`, `standings`, `ratings` and `players`, and the GM's weekly review."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from adjudicator.archive.standings import as_text
from adjudicator.errors import OperatorError
from adjudicator.judge.across_games.overview import games_of, is_asked, overview
from adjudicator.judge.events import views, wording
from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.judge.open_game import Context, GameRows, OpenGame, PlainMail
from adjudicator.judge.results import ratings
from adjudicator.judge.results.standings import table
from adjudicator.judge.standbys import roster as standby_list
from adjudicator.judge.time import clock
from adjudicator.orders import Order, lobby
from adjudicator.orders.events import EventOrder
from adjudicator.orders.reading.event_orders import is_event_order
from adjudicator.orders.reading.parser import parse
from adjudicator.reports.model import Answer
from adjudicator.store.events import event_named
from adjudicator.store.games import Member, game_named
from adjudicator.store.member_values import Confirmation
from adjudicator.store.people import person_at

REVIEW_EVERY = timedelta(days=7)
_REVIEW = "For the GM: Games that need you"
_MOST_STANDINGS = 3
_MOST_RATED = 100
_ABOUT_A_GAME = lobby.Join | lobby.Leave | lobby.Watch | lobby.Fill | lobby.Cancel


def answers(game: OpenGame, member: Member, orders: Iterable[Order]) -> list[Answer]:
    asked = list(dict.fromkeys(orders))
    tables = [order for order in asked if isinstance(order, lobby.Standings)][:_MOST_STANDINGS]
    found = [Answer(str(x), standings(game.context, x.event or game.row.options.event)) for x in tables]
    if lobby.Ratings() in asked:
        found.append(Answer("ratings", rating_list(game.context, member.address or "", is_member=True)))
    if lobby.Games() in asked:
        own = own_games(game.context, member.address or "")
        found.append(Answer("games", "\n".join(own) or "You are in no game."))
    return found


def for_the_lobby(context: Context, passed_over: Sequence[str]) -> list[Answer]:
    """A reply to a report is about its game, so a lobby order in it is taken for prose."""
    lines = passed_over if context.config.lobby else list(filter(is_event_order, passed_over))
    for line in parse(lines, role="lobby").orders:
        if isinstance(line.order, lobby.Create | EventOrder) or (
            isinstance(line.order, _ABOUT_A_GAME) and game_named(context.session, line.order.name)
        ):
            text = f"`{line.order}` was not carried out. Send it to {context.config.address} in a new mail."
            return [Answer("lobby", text)]
    return []


def standings(context: Context, event: str) -> str:
    if row := event_named(context.session, event):
        seen = views.view(OpenEvent(context, row))
        return f"{wording.headline(seen)}\n\n{wording.standings(seen)}".strip()
    try:
        name, rows = table(context, event)
    except OperatorError as error:
        return str(error)
    return f"{name}\n\n{as_text(rows, narrow=True)}" if rows else f"No game of {name} has ended yet."


def rating_list(context: Context, address: str, is_member: bool = False) -> str:
    """The best players, and the reader. It names people, so it is not for a stranger to the club."""
    person = person_at(context.session, address)
    if not (person or is_member):
        return "The ratings are for the club's members and players."
    rows = ratings.table(context)
    shown = [x for n, x in enumerate(rows) if n < _MOST_RATED or (person and x.code == person.code)]
    more = [f"And {len(rows) - len(shown)} more."] * (len(rows) > len(shown))
    return "\n".join([ratings.as_text(shown, narrow=True), *more])


def own_games(context: Context, address: str) -> list[str]:
    """A line for each of a person's games. Those in which it is their move come first."""
    seats = sorted(games_of(context, address, "player"), key=lambda x: not is_asked(*x))
    ruled = [overview(game).in_words(gm.zone) for game, gm in games_of(context, address, "gm")]
    return [*(_for_player(*seat) for seat in seats), *(f"As GM of {line}" for line in ruled)]


def roster(game: GameRows) -> str:
    lines = []
    for member in game.members:
        title = member.seat or {"gm": "GM", "observer": "Observer"}.get(member.role)
        if title and member.address:
            who = _with_address(member.name, member.address)
            lines.append(f"{title}: {who}, {member.zone}{', bounced' * member.delivery.bounced}")
        elif member.seat:
            lines.append(f"{title}: the captain")
    for number, x in enumerate(game.row.applications, 1):
        lines += [f"Application {number}: {_with_address(x.name, x.address)}"] * x.open
    return "\n".join(lines)


def _with_address(name: str, address: str) -> str:
    return f"{name} <{address}>" if name else address


def review(game: OpenGame) -> None:
    """Once a week, while this game needs its GM, sends one mail about all that do."""
    row, gm = game.row, game.gm
    if not (gm.address and row.review_at and row.review_at <= game.now):
        return
    row.review_at = game.now + REVIEW_EVERY
    if not overview(game).needs_attention:
        return
    lines = []
    for other, _ in games_of(game.context, gm.address, "gm"):
        if (seen := overview(other)).needs_attention:
            other.row.review_at = row.review_at
            lines.append(seen.in_words(gm.zone))
    if len(lines) == 1:
        lines.append(f"A reply to this mail gives commands for {row.name}.")
        mail = PlainMail(gm.address, _REVIEW, "\n\n".join(lines), gm)
    else:
        lines.append(
            "To give commands, reply with one game's name on the first line and the commands below it."
        )
        mail = PlainMail(
            gm.address, _REVIEW, "\n\n".join(lines), gm, Confirmation(which_game=True), names_game=False
        )
    game.plain_mail += (mail,)


def _for_player(game: GameRows, member: Member) -> str:
    title = f"{game.row.name}, as {member.seat}" if member.seat else game.row.name
    if member in standby_list.offered(game):
        return f"{title}: the captain holds your seat. Reply to that game's last report to have it back."
    if is_asked(game, member):
        deadline = clock.deadline(game, member)
        return f"{title}: YOUR MOVE" + (f", by {clock.spell(deadline, member.zone)}." if deadline else ".")
    seen = overview(game)
    seen.awaited = [seat for seat in seen.awaited if seat != member.seat]
    stopped = [flag for flag in ("frozen", "paused") if flag in seen.flags]
    waiting = [f"waiting for {seen.awaited_in_words()}"] if seen.awaited else []
    return f"{title}: {'; '.join([seen.progress, *waiting, *stopped])}."
