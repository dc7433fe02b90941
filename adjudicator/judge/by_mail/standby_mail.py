"""Mail about the standby list from outside any game. It is answered whether or not the club has a lobby."""

import re

from adjudicator.judge import closing
from adjudicator.judge.by_mail import limits, sending
from adjudicator.judge.by_mail.incoming import Mail
from adjudicator.judge.commands import confirming
from adjudicator.judge.lobby import forming
from adjudicator.judge.members import identity, people
from adjudicator.judge.open_game import OpenGame, PlainMail
from adjudicator.judge.standbys import roster, seats
from adjudicator.orders import Order, Parsed, anytime, lobby
from adjudicator.orders.reading.parser import parse
from adjudicator.rules import Refusal
from adjudicator.store.games import game_named
from adjudicator.store.member_values import Confirmation
from adjudicator.store.people import person_at

_WORD = re.compile(r"stand[- ]?by", re.IGNORECASE)
_DEED = r"(?:help out|help|play|step in|do it|take it|take over|take the seat)"
_ACCEPTING = re.compile(
    r"\b(?:yes|yeah|yep|sure|ok|okay|of course|absolutely|certainly|gladly|with pleasure|count me in|i'm in"
    rf"|(?:(?:i'm|i am|i'd|i would)(?: be)? )?(?:happy|glad|delighted|love) to(?: {_DEED})?"
    rf"|i accept|(?:i'll|i will|i can) {_DEED})\b"
)
_POLITE = re.compile(r"\b(?:please|thanks|thank you)\b|[\s,.!-]")
_MOST_TRIED = 5
_ORDERS = "`standby on` puts you on the standby list, and `standby off` takes you off it."


def fits(mail: Mail) -> bool:
    """A stranger cannot join the list, since a standby gets a seat's secrets without the GM's approval."""
    context = mail.context
    if mail.holder:
        return False
    if mail.key and mail.key.confirms.standby:
        typed = _orders(mail)
        return not context.config.lobby or all(_belongs_here(mail, order) for order in typed)
    likely = [line for line in mail.reply.lines if _WORD.search(line)][:_MOST_TRIED]
    is_known = likely and (context.config.members or person_at(context.session, mail.sender))
    if not (is_known and forming.is_member(context, mail.sender)):
        return False
    if not (mail.key or limits.has_room_keyless(context, mail.sender)):
        return False
    asks = any(isinstance(x.order, anytime.Standby) for x in parse(likely, role="lobby").orders)
    return asks and all(isinstance(order, anytime.Standby) for order in _orders(mail))


def handle(mail: Mail) -> None:
    context, parsed = mail.context, mail.read_without_a_game("lobby")
    awaited = confirming.awaited(mail.key, context.now) if mail.key and mail.key.confirms.standby else ()
    typed = [line.order for line in parsed.orders if _belongs_here(mail, line.order)]
    is_offer = any(isinstance(order, lobby.Join) for order in awaited)
    accepts = is_offer and not typed and _only_accepts(parsed)
    typed = typed or [anytime.Confirm()] * bool(accepts or (parsed.answer and parsed.answer.yes))
    is_clear = mail.key and (accepts or not parsed.doubts) and (typed or parsed.answer)
    if not (limits.may_answer_keyed if is_clear else limits.may_answer_keyless)(context, mail.sender):
        return
    wanted = confirming.expand(typed, awaited)[-1:]
    if is_clear:
        text, offers = _carry_out(mail, wanted[0], awaited) if wanted else ("Nothing was done.", [])
        _answer(mail, text)
        for offer in offers:
            sending.send_plain(context, offer)
    elif wanted := [x for x in wanted or awaited if not isinstance(x, anytime.Confirm)]:
        text = f"Nothing has been done yet. To `{wanted[0]}`, reply to this mail with the word yes alone."
        _answer(mail, f"{text} If you did not ask, do nothing.", *wanted)
    else:
        _answer(mail, f"Nothing was done. {_ORDERS}")


def _only_accepts(parsed: Parsed) -> bool:
    """Such as "Yes please, happy to!". The first answer gets the seat, so asking again could cost it."""
    text = " ".join(x.text for x in parsed.doubts).lower().replace("\u2019", "'")
    rest, found = _ACCEPTING.subn("", text)
    return bool(found) and not _POLITE.sub("", rest) and (not parsed.answer or parsed.answer.yes)


def _orders(mail: Mail) -> list[Order]:
    return [line.order for line in mail.read_without_a_game("lobby").orders]


def _belongs_here(mail: Mail, order: Order) -> bool:
    return isinstance(order, anytime.Standby | anytime.Confirm) or bool(
        mail.key and order in mail.key.confirms.orders
    )


def _carry_out(mail: Mail, order: Order, awaited: tuple[Order, ...]) -> tuple[str, list[PlainMail]]:
    context = mail.context
    person = people.at(context.session, mail.sender)
    if order == anytime.Standby(on=True):
        return f"Done: {roster.JOINED}. `standby off` ends that.", roster.join(context, person, mail.sender)
    if isinstance(order, anytime.Standby):
        roster.leave(person)
        return f"Done: {roster.LEFT}.", []
    if not (isinstance(order, lobby.Join) and order.seat and order in awaited):
        return "Nothing was done: that mail asked nothing, or did so over a week ago. " + (
            "`standby on` has the seats that are still open offered to you again."
        ), []
    row = game_named(context.session, order.name)
    try:
        if not (row and row.status == "running"):
            raise Refusal("", "That game is over.")
        game = OpenGame(context, row)
        seats.check_may_take(game, order.seat, person)
    except Refusal as refusal:
        return f"You have NOT been given {order.seat} in {order.name}. {refusal.text}", []
    with closing.changing(game):
        seats.take(game, order.seat, person)
    return f"You play {order.seat} in {order.name}. Its first report comes in a mail of its own.", []


def _answer(mail: Mail, text: str, *to_confirm: Order) -> None:
    key = sending.issue_key(mail.context, mail.sender, Confirmation(to_confirm, standby=True)).token
    subject = f"[Titan] {identity.PLEASE_CONFIRM if to_confirm else 'The standby list'}"
    sending.send_notice(mail.context, mail.sender, subject, [text], key, mail.reply.message_id)
