"""Keeps a GM who plays from gaining by commands. Time counts as days away; a larger gain needs consent."""

from datetime import datetime, timedelta

from adjudicator.addresses import same_mailbox
from adjudicator.durations import spell_duration
from adjudicator.judge.announcing import announce, gm_title
from adjudicator.judge.commands import rulings
from adjudicator.judge.commands.corrections import OnPosition, public_words
from adjudicator.judge.commands.timing import Timing
from adjudicator.judge.members import attendance, delivery, identity
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.time import clock, progress
from adjudicator.orders import gm
from adjudicator.play.receipt import Outcome
from adjudicator.rules import Refusal
from adjudicator.store.events import event_named
from adjudicator.store.game_values import AwaitedConsent, Span
from adjudicator.store.games import Member

TIME_TO_CONSENT = timedelta(days=3)


def rule(game: OpenGame, order: rulings.Ruled, author: str, own: Member | None) -> Outcome:
    """Carries out the command of a GM who plays the seat `own`, or asks for consent to it."""
    if identity.gm_has_left(game) and _seats_the_gm(game, order):
        return _return_of_the_gm(game, order, author)
    if own and _can_decide(order, own) and is_rival_in_an_event(game, own):
        start = game.checkpoint()
        rulings.rule(game, order, author)  # so that nobody is asked about a command that would be refused
        game.go_back(start)
        _ask(game, order, author, own.seat, f"could decide this game of {game.row.options.event}")
        return "held", "until another player consents, since you play in this game of an event"
    if own and not own.address and isinstance(order, Timing):
        # Otherwise the GM could lend its seat to the captain, stop the clock, and take the seat back.
        attendance.note_gm_left(own)
    if not (own and own in game.people_in_sight and _others(game, own)):
        return "done", rulings.rule(game, order, author)
    start = game.checkpoint()
    late_at, unlimited = _late_at(game, own), _gives_unlimited_time(game, own, order)
    text = rulings.rule(game, order, author)
    if isinstance(order, gm.Extend) and not _is_awaited(game, own):
        # Otherwise the rest of the mail could pass the extension on to the GM's own decision.
        clock.update(game)
        game.row.extension = timedelta()
    new_late_at = None if own.attendance.gm_left else _late_at(game, own)  # a newcomer's clock is no gain
    gain = new_late_at - max(late_at, game.now) if late_at and new_late_at else timedelta()
    left = attendance.time_left(own, game.now.year, game.row.options.away_days)
    if not unlimited and gain <= max(left, timedelta()):
        if gain > timedelta():
            attendance.put_off(own, game.now.year, gain)
            text += f" That counts as {_roughly(gain)} away for {own.seat}."
        return "done", text
    game.go_back(start)
    if not isinstance(order, Timing):
        advice = f"Make your move first, or ask the others for `grant {own.seat} 5 days because I need them`."
        raise Refusal(
            "", f"That would start your own clock again, and you have too few days away left. {advice}"
        )
    _ask(game, order, author, own.seat, f"would give {own.seat} more time than its days away allow")
    return "held", "until another player consents, since it gives you more time than your days away allow"


def is_rival_in_an_event(game: OpenGame, own: Member) -> bool:
    """Then the GM's commands must be no way round the consent that an organiser who plays needs."""
    return bool(event_named(game.session, game.row.options.event) and _others(game, own))


def _can_decide(order: rulings.Ruled, own: Member) -> bool:
    if isinstance(order, gm.Eliminate | gm.Replace):
        return order.seat != own.seat
    is_last_day = isinstance(order, gm.SetClock) and order.setting == "last day"
    return is_last_day or isinstance(order, OnPosition | gm.Rewind | gm.RewindTurn)


def _roughly(span: timedelta) -> str:
    hour = timedelta(hours=1)
    is_odd = span > 2 * hour and span % hour
    return f"about {spell_duration(round(span / hour) * hour)}" if is_odd else spell_duration(span)


def _seats_the_gm(game: OpenGame, order: rulings.Ruled) -> bool:
    address = order.player if isinstance(order, gm.Replace) else ""
    if isinstance(order, gm.Approve) and not order.declined:
        address = next(
            (x.address for n, x in enumerate(game.row.applications, 1) if n == order.application), ""
        )
    return bool(game.gm.address and same_mailbox(address, game.gm.address))


def _return_of_the_gm(game: OpenGame, order: rulings.Ruled, author: str) -> Outcome:
    """The others may have waited for a replacement, or through a pause, while the GM had no limits."""
    start = game.checkpoint()
    text = rulings.rule(game, order, author)
    if not _others(game, game.player(seat := game.row.gm_seat)):
        return "done", text
    game.go_back(start)
    _ask(game, order, author, seat, f"would give {seat} to the GM, who has given up a seat in this game")
    return "held", "until another player consents, since you have given up a seat in this game"


def consent(game: OpenGame, member: Member, ruling: int, by_gm: bool) -> str:
    if by_gm:
        raise Refusal("", "Consent has to come from the player, and cannot be given with `as`.")
    awaited = game.row.awaits_consent
    if not awaited or awaited.ruling != ruling or _has_lapsed(game, awaited, game.arrived_at):
        raise Refusal("", f"Ruling {ruling} asks for no consent, or does so no longer.")
    if member not in _others(game, game.player(awaited.gm_seat)):
        raise Refusal("", "That needs the consent of a player who is not on the GM's side.")
    assert isinstance(awaited.command, rulings.Ruled)
    game.row.awaits_consent = None
    delivery.make_due(game.gm)
    author = f"{gm_title(game, by_mail=True)}, with {member.seat}'s consent"
    return rulings.rule(game, awaited.command, author)


def drop_lapsed_request(game: OpenGame, read_until: datetime | None) -> None:
    if read_until and (awaited := game.row.awaits_consent) and _has_lapsed(game, awaited, read_until):
        game.row.awaits_consent = None
        if not game.position.result:
            delivery.tell(game.gm, f"Nobody consented to ruling {awaited.ruling} in time, so it has lapsed.")


def _has_lapsed(game: OpenGame, awaited: AwaitedConsent, when: datetime) -> bool:
    has_moved_on = awaited.moment not in ("", game.state.view().moment)
    has_moved_on |= bool(game.position.result) and not isinstance(awaited.command, gm.Rewind | gm.RewindTurn)
    return has_moved_on or not awaited.until or awaited.until <= when


def _ask(game: OpenGame, order: rulings.Ruled, author: str, seat: str, why: str) -> None:
    number, until = game.row.rulings + 1, game.now + TIME_TO_CONSENT
    is_about_now = isinstance(order, gm.Extend | gm.Freeze | OnPosition | gm.Rewind | gm.RewindTurn)
    moment = game.state.view().moment if is_about_now else ""
    game.row.awaits_consent = AwaitedConsent(number, seat, order, until, moment)
    command = public_words(order) if isinstance(order, OnPosition) else order.words()
    command = f"replace {order.seat}" if isinstance(order, gm.Replace) else command
    text = (
        f"`{command}` {why}. It takes effect only if another player sends `consent {number}` by "
        f"{clock.spell(until, game.row.options.timezone)}{', and before play has moved on' * bool(moment)}."
    )
    announce(game, author, text, order.reason)


def _others(game: OpenGame, own: Member) -> list[Member]:
    own_side = (own.seat, *game.position.partners(own.seat))
    people = [x for x in game.players if x.address] if game.position.result else game.people_in_sight
    return [member for member in people if member.seat not in own_side]


def _is_awaited(game: OpenGame, own: Member) -> bool:
    return own.seat in progress.of(game).awaited


def _late_at(game: OpenGame, own: Member) -> datetime | None:
    """When the seat would be late if the game waited for it, judging only by what is public."""
    options, now = game.row.options, progress.of(game)
    if game.position.result or not options.allowed:
        return None
    start, time = game.now, options.allowed + options.grace
    banks = clock.banks_now(game)
    if banks and banks.running == own.seat:
        start = max(banks.since, game.row.all_heard_at or game.now)
        time = banks.left[own.seat] + game.row.extension + options.grace
    elif banks and (banks.running or own.seat not in now.awaited):
        time = banks.left[own.seat] + options.grace
    elif own.seat in now.awaited:
        start = max(now.since, game.row.all_heard_at or game.now)
        time += now.extension + game.row.extension
    frozen = [Span(game.row.frozen_at, game.now)] if game.row.frozen_at else []
    return clock.run_for(start, time, [*clock.stops(game, own), *frozen])


def _gives_unlimited_time(game: OpenGame, own: Member, order: rulings.Ruled) -> bool:
    options = game.row.options
    match order:
        case _ if not options.allowed:
            return False
        case gm.Freeze():
            return _is_awaited(game, own)
        case gm.GrantLeave():
            return order.seat == own.seat
        case gm.SetClock(setting="deadline"):
            return not order.value
        case gm.SetClock(setting="when late"):
            return options.when_late != order.value == "wait"
        case gm.SetClock(setting="away days", value=int(days)):
            return days > options.away_days
        case gm.SetClock(setting="appeal time", value=timedelta() as time):
            return time > options.appeal_time
        case gm.SetClock(setting="replacement time", value=timedelta() as time):
            return time > options.replacement_time
        case gm.SetClock(setting="standbys"):
            return options.standbys and not order.value
        case gm.SetClock(setting="misses", value=int(misses)):
            return options.standbys and misses > options.misses
        case gm.SetBank(increment=timedelta() as time):
            return time > max(options.increment, options.allowed)
    return False
