"""The orders that may come at any time: settings, press, absences, and orders given ahead."""

from datetime import datetime

from adjudicator.judge.commands import appeals, confirming, draws, own_time
from adjudicator.judge.members import attendance, delivery, identity, settings
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.standbys import roster
from adjudicator.orders import Order, ahead, lobby
from adjudicator.orders import anytime as o
from adjudicator.orders.anytime import Query
from adjudicator.play.plans import file_plan
from adjudicator.play.receipt import DONE, Outcome
from adjudicator.play.standing_orders import set_standing_order
from adjudicator.rules import Refusal
from adjudicator.store.games import Member
from adjudicator.store.member_values import Message

MAX_PRESS = 10_000

_WhilePlaying = o.Away | o.AwayOff | o.Draw | o.Consent | ahead.Plan | ahead.CancelPlan | ahead.StandingOrder


def carry_out(game: OpenGame, member: Member, order: Order, arrived_at: datetime, by_gm: bool) -> Outcome:
    """Carries out a player's or the GM's order. Any order that no other handler took is refused here."""
    seat = member.seat
    gone = game.position.result or member.attendance.leaving or not game.state.is_playing(seat)
    may_reopen = isinstance(order, o.Consent) and game.position.result and game.row.awaits_consent
    if isinstance(order, _WhilePlaying) and gone and not may_reopen:
        raise Refusal("9.4", "You are no longer playing in this game.")
    match order:
        case _ if isinstance(order, Query | o.Preview | lobby.Games | lobby.Standings | lobby.Ratings):
            pass  # these are answered once the mail has run
        case _ if isinstance(order, settings.Setting):
            return "done", settings.change(game, member, order, by_gm)
        case o.Press():
            _send_press(game, member, order)
        case o.Standby() if not (by_gm and seat):
            return _standby(game, member, order)
        case o.Confirm():
            raise confirming.nothing_to_confirm()
        case o.Away() | o.AwayOff():
            attendance.follow(game, member, order, arrived_at)
        case o.Appeal() if seat:
            return "done", appeals.lodge(game, member, order.text, arrived_at, by_gm)
        case o.Consent() if seat:
            return "done", own_time.consent(game, member, order.ruling, by_gm)
        case o.Draw():
            return "done", draws.vote(game, member, order.agree)
        case ahead.Plan():
            game.state = file_plan(game.state, seat, order)
        case ahead.CancelPlan():
            game.state = game.state.with_ahead(seat, plan=None)
        case _ if isinstance(order, ahead.StandingOrder):
            game.state = set_standing_order(game.state, seat, order)
        case _:
            raise Refusal("", "That is not an order that you can give in this game. `help` lists them.")
    return DONE


def carry_out_for_observer(game: OpenGame, member: Member, order: Order) -> Outcome:
    if isinstance(order, lobby.Unwatch) and member.address:
        identity.remove_observer(game, member.address)
    elif isinstance(order, o.Standby):
        return _standby(game, member, order)
    elif isinstance(order, o.SetTimezone | o.SetReports | o.SetDetail | o.SetUpdates | o.SetBoard):
        settings.change(game, member, order)
    elif not isinstance(order, Query | lobby.Games | lobby.Standings | lobby.Ratings):
        raise Refusal("", "Observers have status, history, help, rule, map, chart, show, set and unwatch.")
    return DONE


def _standby(game: OpenGame, member: Member, order: o.Standby) -> Outcome:
    if not (member.address and (person := member.person)):
        raise Refusal("", "That is for a person with an address. `adjudicator standby` keeps the list.")
    if not order.on:
        roster.leave(person)
        return "done", roster.LEFT
    game.plain_mail += tuple(roster.join(game.context, person, member.address))
    return "done", roster.JOINED


def _send_press(game: OpenGame, member: Member, press: o.Press) -> None:
    if len(press.text) > MAX_PRESS:
        raise Refusal("", f"Press holds at most {MAX_PRESS} characters.")
    if press.to == "all":
        readers = [x for x in game.players if x is not member]
    else:
        readers = [game.gm if press.to == "gm" else game.player(press.to)]
    # A GM who plays is bound by the rule too.
    partners = () if game.position.result else game.position.partners(member.seat or game.gms_own_seat)
    if any((reader.seat or game.gms_own_seat) in partners for reader in readers):
        raise Refusal("11.1", "The judge carries no press that would reach your partner.")
    if not any(reader.address for reader in readers):
        raise Refusal("", "Nobody there reads mail: the captain does not, nor a GM who has no address.")
    message = Message(member.seat or "GM", press.to, press.text, game.now)
    for reader in readers:
        if reader.address:
            delivery.add_press(reader, message)
    if member not in readers:
        delivery.note_in_conversations(member, message)
