"""A game that is forming: its seats, those that are kept for the invited, and filling or cancelling it."""

from collections.abc import Sequence

from sqlmodel import col, select

from adjudicator.addresses import mailbox, same_mailbox
from adjudicator.errors import OperatorError
from adjudicator.judge.across_games.overview import games_of
from adjudicator.judge.by_mail import limits, sending
from adjudicator.judge.lobby import new_game
from adjudicator.judge.open_game import Context, OpenGame
from adjudicator.judge.results import reliability
from adjudicator.judge.time import wording
from adjudicator.orders.gm import CAPTAIN
from adjudicator.orders.lobby import Join
from adjudicator.rules.variants import VARIANTS
from adjudicator.store.games import GameRow, Key, game_named, members_of
from adjudicator.store.member_values import Confirmation

MOST_FORMING = 3
"""How many games one address can be waiting in."""


def named(context: Context, name: str) -> GameRow:
    row = game_named(context.session, name) if name.isascii() else None
    if not row:
        raise OperatorError("There is no such game. `games`, or `adjudicator game list`, lists them.")
    if row.status != "forming":
        raise OperatorError("That game has already begun.")
    return row


def is_member(context: Context, address: str) -> bool:
    """Whether an address is on the club's list of members. Without a list, everybody is a member."""
    config = context.config
    return not config.members or any(
        same_mailbox(x, address) for x in (*config.members, config.operator or "")
    )


def free_seats(context: Context, row: GameRow) -> int:
    return row.seats - len(new_game.players_of(context.session, row))


def describe(row: GameRow) -> str:
    options = row.options
    asked = [f"reliability {options.reliability}%"] * bool(options.reliability)
    return ", ".join([VARIANTS[row.variant].title, wording.in_short(options), *options.house, *asked])


def invite(context: Context, row: GameRow, addresses: Sequence[str], host: str) -> None:
    """`host` is a name, or empty."""
    checked = (new_game.person(context, address)[0] for address in addresses)
    row.invited = tuple({mailbox(address): address for address in checked}.values())
    if len(row.invited) > free_seats(context, row):
        raise OperatorError(f"The game has {row.seats} seats, and one of them is yours.")
    for address in row.invited:
        if not is_member(context, address):
            raise OperatorError(f"{address} is not a member of this club.")
        if limits.may_answer_keyless(context, address):
            text = (
                f"{host or 'Somebody'} has kept you a seat in the game {row.name} ({describe(row)}). "
                f"To take it, reply with the word confirm. To turn it down, reply `leave {row.name}`."
            )
            key = sending.issue_key(context, address, _invitation(row)).token
            sending.send_notice(context, address, f"[Titan] An invitation to {row.name}", [text], key)


def check_reliability(context: Context, row: GameRow, address: str) -> None:
    """A newcomer may join, since that is the only way to get a record. So may whoever the host invited."""
    asked = row.options.reliability
    if not asked or any(same_mailbox(x, address) for x in row.invited):
        return
    own = reliability.of(context, address)
    if own.percent is not None and own.percent < asked:
        deadlines = f"kept {own.kept} of {own.deadlines} deadlines, and " * bool(own.deadlines)
        raise OperatorError(
            f"{row.name} asks for a reliability of {asked}%, and yours is {own.percent}%: "
            f"you have {deadlines}finished {own.finished} of {own.games} games."
        )


def join(context: Context, row: GameRow, address: str) -> None:
    if sum(game.row.status == "forming" for game, _ in games_of(context, address, "player")) >= MOST_FORMING:
        raise OperatorError(f"You are already waiting for {MOST_FORMING} games to fill.")
    check_reliability(context, row, address)
    row.invited = _without(row.invited, address)
    new_game.seat(context, row, [address])
    if free_seats(context, row) < len(row.invited):
        raise OperatorError("Its free seats are kept for players who were invited.")


def leave(context: Context, row: GameRow, address: str) -> None:
    """Gives up a seat, or an invitation. When the last player leaves, the game is deleted."""
    players, invited = new_game.players_of(context.session, row), row.invited
    own = [member for member in players if same_mailbox(member.address or "", address)]
    row.invited = _without(invited, address)
    if not own and row.invited == invited:
        raise OperatorError("You have no seat in that game.")
    if own == players:
        _delete(context, row)
    elif own:
        context.session.delete(own[0])


def fill(context: Context, row: GameRow, players: Sequence[str] = ()) -> OpenGame:
    """Starts the game with these players, and with captains in the seats that are left."""
    free = free_seats(context, row)
    if len(players) > free:
        raise OperatorError(f"The free seats in {row.name}: {free}.")
    row.invited = ()
    new_game.seat(context, row, [*players, *[CAPTAIN] * (free - len(players))])
    return new_game.start(context, row)


def cancel(context: Context, row: GameRow) -> None:
    text = f"The operator has cancelled the game {row.name}, which had not begun."
    for address in (*(x.address for x in new_game.players_of(context.session, row)), *row.invited):
        if address:
            sending.send_notice(context, address, f"[Titan {row.name}] Cancelled", [text])
    _delete(context, row)


def _delete(context: Context, row: GameRow) -> None:
    # An invitation must not lead into a stranger's later game of the same name.
    for key in context.session.exec(select(Key).where(col(Key.address).in_(row.invited))).all():
        if key.confirms == _invitation(row):
            key.confirms = Confirmation()
    for member in members_of(context.session, row.id):
        context.session.delete(member)
    context.session.flush()
    context.session.delete(row)


def _invitation(row: GameRow) -> Confirmation:
    return Confirmation((Join(row.name),))


def _without(addresses: Sequence[str], address: str) -> tuple[str, ...]:
    return tuple(x for x in addresses if not same_mailbox(x, address))
