"""Mail without a member's key. Anybody can send it, so it is parsed only if it may be answered."""

import re

from adjudicator.judge import closing
from adjudicator.judge.across_games.overview import games_of
from adjudicator.judge.by_mail import event_mail, limits, sending, warnings
from adjudicator.judge.by_mail.incoming import Mail, registered
from adjudicator.judge.lobby import requests
from adjudicator.judge.lobby.visit import Visit
from adjudicator.judge.members import identity
from adjudicator.orders import Parsed, anytime, lobby
from adjudicator.orders.grammar.lines import VERBS
from adjudicator.orders.reading.parser import parse
from adjudicator.store.member_values import Confirmation

_LOBBY_VERB = re.compile("|".join(VERBS["lobby"]), re.IGNORECASE)
_MOST_TRIED = 20
"""How many lines with a lobby verb are parsed, in search of an order for the lobby."""


def without_a_seat(mail: Mail) -> None:
    """The mail's key, if it has one, is from the lobby or an event."""
    if event_mail.takes(mail):
        return
    known_as = registered(mail.context.session, mail.sender)
    if mail.context.config.lobby and mail.key:
        _with_lobby_key(mail)
    elif mail.context.config.lobby and (parsed := _first_request(mail, known=bool(known_as))):
        _visit(mail, parsed)
    elif known_as:  # a stranger gets no answer: its From may be anybody's
        warnings.no_key(mail, known_as)


def _with_lobby_key(mail: Mail) -> None:
    if not limits.has_room_keyed(mail.context, mail.sender):
        return
    parsed = _read(mail)
    # A responder's text may hold the line "Help".
    wants_more = bool(parsed.answer and mail.key and mail.key.confirms.orders) or any(
        not isinstance(line.order, anytime.Help) for line in parsed.orders
    )
    if limits.may_answer_reply(mail.context, mail.sender, wants_more and not parsed.mistakes):
        _visit(mail, parsed)


def _first_request(mail: Mail, known: bool) -> Parsed | None:
    """The orders of a keyless mail, if they are for the lobby and within the limits on answers."""
    context, lines = mail.context, mail.reply.lines
    if not (
        limits.has_room_keyless(context, mail.sender)
        and (known or limits.has_room(context, *limits.STRANGERS))
    ):
        return None
    likely = [line for line in lines if _LOBBY_VERB.search(line)][:_MOST_TRIED]
    is_looking = _is_looking(mail, known)
    if not (is_looking or (likely and _is_for_lobby(parse(likely, role="lobby"), known))):
        return None
    # Counted before the whole is parsed, so that the limits bound that work too.
    limits.may_answer_keyless(context, mail.sender)
    if not known:
        limits.may_answer(context, *limits.STRANGERS)
    parsed = _read(mail)
    return parsed if is_looking or _is_for_lobby(parsed, known) else None


def _is_looking(mail: Mail, known: bool) -> bool:
    """A member's words about a game may be a reply that lost its key, which gets a warning instead."""
    if known and mail.reply.keys:
        return False
    own = (game for role in ("player", "gm") for game, _ in games_of(mail.context, mail.sender, role))
    plays = known and any(game.row.status != "forming" for game in own)
    return requests.is_looking(mail.context.session, mail.reply.lines, plays)


def _read(mail: Mail) -> Parsed:
    return mail.read_without_a_game("lobby")


def _is_for_lobby(parsed: Parsed, known: bool) -> bool:
    """A bare `help` from a known address is taken to be about a game, in a reply that lost its key."""
    wanted = lobby.LobbyOrder if known else lobby.LobbyOrder | anytime.Help
    attempted = any(x.text.lower().startswith(("create", "join", "leave", "watch")) for x in parsed.mistakes)
    return attempted or any(isinstance(line.order, wanted) for line in (*parsed.orders, *parsed.suggested))


def _visit(mail: Mail, parsed: Parsed) -> None:
    context = mail.context
    visit = Visit(context, mail.sender)
    visit.run(parsed, mail.key)
    asked = Confirmation(tuple(visit.to_confirm), shown=visit.basis(visit.to_confirm))
    token = sending.issue_key(context, mail.sender, asked).token
    subject = f"[Titan] {identity.PLEASE_CONFIRM if visit.to_confirm else 'Games'}"
    said = [*visit.said, *limits.last_answer_notice(context, mail.sender, keyed=bool(mail.key))]
    sending.send_notice(context, mail.sender, subject, said, token, mail.reply.message_id)
    for game in visit.changed:
        closing.play_on_and_close(game)
