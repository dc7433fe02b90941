"""`Member.delivery`: what waits to be told, and whether a report is due."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from adjudicator.fog import View
from adjudicator.judge.open_game import OpenGame
from adjudicator.orders import Order
from adjudicator.play.delegating import waits_for_captain
from adjudicator.rules import events as e
from adjudicator.rules.position import Terms
from adjudicator.store.games import Member
from adjudicator.store.member_values import Bookmark, Decision, Delivery, HeldBack, Message, PostponedAnswer

_PRESS_KEPT = 20
_CONVERSATION_KEPT = 100
IDLE_AT_THE_BOARD = timedelta(minutes=10)
LONGEST_HELD_BACK = timedelta(hours=1)
"""A clock starts with its report, so a run of Sends must not put the report off for ever."""


def _change(member: Member, **changes: Any) -> None:
    member.delivery = replace(member.delivery, **changes)


def make_due(*members: Member) -> None:
    for member in members:
        _change(member, due=True)


def tell(member: Member, notice: str, headline: str = "", at_once: bool = True) -> None:
    old = member.delivery
    notices = tuple(dict.fromkeys((*old.notices, notice)))
    _change(member, notices=notices, headline=headline or old.headline, due=old.due or at_once)


def lead_with(member: Member, headline: str) -> None:
    _change(member, headline=headline, due=True)


def drop_notices(member: Member, *notices: str) -> None:
    _change(member, notices=tuple(x for x in member.delivery.notices if x not in notices))


def add_press(member: Member, message: Message) -> None:
    _change(member, press=(*member.delivery.press, message), due=True)
    note_in_conversations(member, message)


def note_in_conversations(member: Member, message: Message) -> None:
    _change(member, conversations=(*member.delivery.conversations, message)[-_CONVERSATION_KEPT:])


def add_to_confirm(member: Member, order: Order) -> None:
    _change(member, to_confirm=(*member.delivery.to_confirm, order))


def start_new_thread(member: Member) -> None:
    _change(member, thread=(), due=True)


def pass_on(member: Member, with_notices: bool) -> None:
    """Resets the delivery for a new GM, who is welcomed and is told the news since the last report."""
    member.delivery = Delivery(told=member.delivery.told, notices=member.delivery.notices * with_notices)


def note_bounce(member: Member) -> None:
    _change(member, bounced=True)


def retell(member: Member) -> None:
    """Has the next report repeat whatever was sent since the member last wrote."""
    old, welcomed = member.delivery, member.attendance.heard
    press = old.press_sent + old.press
    _change(member, told=old.surely_told, welcomed=welcomed, bounced=False, press=press, press_sent=())


def note_reply(member: Member) -> None:
    if member.delivery.bounced:
        retell(member)
    _change(member, surely_told=member.delivery.told, press_sent=())


def note_play(game: OpenGame) -> None:
    """Notes which members have to be told of the play that is not saved yet."""
    state = game.state
    for seat, start, end in state.repeats:
        member = game.player(seat)
        if (told := member.delivery.told).event >= start:
            _change(member, told=replace(told, event=max(told.event, end)))
    for seat in state.untold:
        _change(game.player(seat), untold=True)
    for notice in state.notices:
        tell(game.player(notice.seat), notice.text, at_once=notice.at_once)
    for entry in state.log.new_entries:
        if entry.ruling:
            make_due(*game.players)
        for event in entry.events:
            if isinstance(event, e.Eliminated):
                make_due(game.player(event.seat))
                if game.player(event.seat).attendance.resigned:
                    tell(game.gm, f"{event.seat} has resigned, and is out.", "A player has resigned")
            elif isinstance(event, e.Vacated):
                tell(game.gm, f"{event.seat}'s player has left. The captain plays it until you replace it.")
            elif isinstance(event, e.GameEnded):
                make_due(*game.members)
    _note_end_of_turn(game)
    for member in game.players:
        if member.delivery.asked and not _question(game, member):
            _change(member, asked=None)


def _note_end_of_turn(game: OpenGame) -> None:
    events = (event for entry in game.state.log.new_entries for event in entry.events)
    ended = any(isinstance(event, e.TurnBegan) for event in events)
    for member in game.members:
        if ended and member.settings.updates:
            _change(member, turn_ended=True)


def postpone(member: Member, answer: PostponedAnswer) -> None:
    _change(member, postponed=(*member.delivery.postponed, answer), due=True)


def take_postponed(member: Member) -> tuple[PostponedAnswer, ...]:
    if postponed := member.delivery.postponed:
        _change(member, postponed=())
    return postponed


def note_send(member: Member) -> None:
    _change(member, at_the_board=True)


def hold_back_after_sends(game: OpenGame) -> None:
    """A player at the board page who is asked again is left to go on there, without a mail."""
    for member in game.players:
        if member.delivery.at_the_board:
            _change(member, at_the_board=False)
            if game.state.view(member.seat).question:
                hold_back(game, member)


def hold_back(game: OpenGame, member: Member) -> None:
    old = member.delivery.held_back
    since = old.since if old and old.until > game.now else game.now
    until = min(game.now + IDLE_AT_THE_BOARD, since + LONGEST_HELD_BACK)
    _change(member, held_back=HeldBack(since, until, member.generation, decision_of(game, member)))


def held_back_until(game: OpenGame, member: Member) -> datetime | None:
    """A reminder, a request to confirm or any other mail with a headline never waits."""
    held = member.delivery.held_back
    if not (held and member.settings.board) or held.until <= game.now or member.delivery.headline:
        return None
    is_unchanged = (held.generation, held.showing) == (member.generation, decision_of(game, member))
    return held.until if is_unchanged else None


def is_due(game: OpenGame, member: Member) -> bool:
    if held_back_until(game, member):
        return False
    if member.delivery.due or _question(game, member) not in (None, member.delivery.asked):
        return True
    if member.attendance.offered_at:
        return False
    # Where a slice of the captain's play ends depends on secret steps, so an update waits until it is done.
    if member.delivery.turn_ended and not waits_for_captain(game.state):
        return True
    # Automatic steps for a seat are reported when its engagement ends, not after every half-round.
    seat = member.seat
    return member.delivery.untold and not game.position.is_fighting(seat) and game.state.is_playing(seat)


def has_news(game: OpenGame, member: Member) -> bool:
    return member.delivery.told != Bookmark(game.state.log.witness(member.seat).shown, game.row.rulings)


def note_report(game: OpenGame, member: Member, message_id: str) -> None:
    """Records that everything waiting has gone into a report."""
    old, witness = member.delivery, game.state.log.witness(member.seat)
    _change(
        member,
        welcomed=True,
        told=Bookmark(max(old.told.event, witness.shown), game.row.rulings),
        moment=witness.view.moment,
        log=witness.view.log,
        notices_sent=old.notices,
        held_back=None,
        asked=_question(game, member),
        due=False,
        untold=False,
        turn_ended=False,
        headline="",
        notices=(),
        to_confirm=(),
        press=(),
        press_sent=(*old.press_sent, *old.press)[-_PRESS_KEPT:],
        thread=(*old.thread[:1], message_id),
    )


def terms_in(view: View) -> Terms | None:
    return view.engagement.terms if view.engagement else None


def decision_of(game: OpenGame, member: Member) -> Decision:
    view = game.state.view(member.seat)
    return Decision(view.moment, terms_in(view), bool(view.result))


def _question(game: OpenGame, member: Member) -> Decision | None:
    question = game.position.question
    if not (question and question.seat == member.seat and game.state.is_playing(member.seat)):
        return None
    return None if member.attendance.leaving or waits_for_captain(game.state) else decision_of(game, member)
