"""The standby list: who is on it, which seats they may take, and the mail that offers one."""

from sqlalchemy import func
from sqlmodel import Session, col, select

from adjudicator.addresses import mailbox
from adjudicator.judge.open_game import Context, GameRows, PlainMail
from adjudicator.judge.time import wording
from adjudicator.orders.lobby import Join
from adjudicator.rules.variants import VARIANTS
from adjudicator.store.games import GameRow, Key, Member
from adjudicator.store.member_values import Confirmation
from adjudicator.store.notes import was_forgotten
from adjudicator.store.people import Person

JOINED = "you are on the standby list, and will be offered the seats of players who fall silent"
LEFT = "you are not on the standby list now"


def everybody(session: Session) -> list[Person]:
    return list(session.exec(select(Person).where(Person.standby != "").order_by(col(Person.mailbox))))


def join(context: Context, person: Person, address: str) -> list[PlainMail]:
    """Returns the offers of the seats that are open already."""
    person.standby = address
    games = [game for game in games_with_offers(context) if may_take(game, person)]
    return [_offer(game, member, person) for game in games for member in offered(game)]


def games_with_offers(context: Context) -> list[GameRows]:
    is_offered = func.json_extract(col(Member.attendance), "$.offered_at").is_not(None)
    rows = select(GameRow).join(Member).where(GameRow.status == "running", is_offered).distinct()
    return [GameRows(context, row) for row in context.session.exec(rows).all()]


def leave(person: Person) -> None:
    person.standby = ""


def offered(game: GameRows) -> list[Member]:
    """The seats that the captain holds for a silent player, and that a standby can take."""
    out = game.row.progress.out if game.row.progress else ()
    held = [x for x in game.players if x.attendance.offered_at and x.address and x.seat not in out]
    return held if game.row.status == "running" else []


def offers(game: GameRows, member: Member) -> list[PlainMail]:
    return [_offer(game, member, person) for person in everybody(game.session) if may_take(game, person)]


def may_take(game: GameRows, person: Person) -> bool:
    """Nobody may who plays in the game, or could have seen what one of its seats keeps secret."""
    row, config = game.row, game.context.config
    # A game gets a second seed when it goes on after its archive, with every secret, may have been sent out.
    was_opened = len(row.seeds) > 1
    insiders = [x for x in game.members if was_opened or x.role in ("player", "gm")]
    # Keys show everybody who has had a seat's or the GM's mail, in a game of any release.
    keyed = select(Key.address).where(col(Key.member_id).in_([x.id for x in insiders])).distinct()
    addresses = (*game.session.exec(keyed), *(x.address for x in insiders), config.operator)
    codes = {x.person.code for x in insiders if x.person} | {x.code for x in row.former_holders}
    has_seen = person.code in codes or any(
        mailbox(x) in (person.mailbox, *person.former_mailboxes) for x in addresses if x
    )
    has_forgotten = row.people or "" in codes  # that person's keys are gone, and they may have come back
    has_seen |= bool(has_forgotten) and was_forgotten(game.session, person.mailbox)
    is_member = not config.members or person.mailbox in map(mailbox, config.members)
    return bool(person.standby) and is_member and not (has_seen or (was_opened and row.options.public))


def _offer(game: GameRows, member: Member, person: Person) -> PlainMail:
    row = game.row
    stage = f", now at {row.progress.words}" if row.progress else ""
    kind = ", ".join([VARIANTS[row.variant].title, f"{row.seats} seats", *row.options.house])
    text = (
        f"{member.seat}'s player has fallen silent in the game {row.name} ({kind}){stage}. "
        f"Its clock: {wording.in_short(row.options)}. To take the seat, reply with the word yes, within a "
        "week. The first to do so gets it, unless its player comes back before. If you then lose, that does "
        "not count against you. Otherwise do nothing, or reply `standby off` to get no more offers."
    )
    confirms = Confirmation((Join(row.name, member.seat),), standby=True)
    subject = f"A seat for a standby: {member.seat} in {row.name}"
    return PlainMail(person.standby, subject, text, confirms=confirms, names_game=False)
